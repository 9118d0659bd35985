"""Hex addresses: `12.07` is column 12, row 7. A grown map runs on through 00 to w1, w2 and n1, n2."""

import re

from travel.hexes import Hex, col_row

_DOTTED = re.compile(r"(w?\d{1,4})\s*[.,]\s*(n?\d{1,4})", re.ASCII)
_FOUR_DIGITS = re.compile(r"(\d\d)(\d\d)", re.ASCII)


def column_label(col: int) -> str:
    return f"w{-col}" if col < 0 else f"{col:02}"


def row_label(row: int) -> str:
    return f"n{-row}" if row < 0 else f"{row:02}"


def address(col: int, row: int) -> str:
    return f"{column_label(col)}.{row_label(row)}"


def parse_address(text: str) -> tuple[int, int] | None:
    """The column and row of `12.07`, `12.7`, `1207` or `w1.n2`; None for any other text."""
    typed = text.strip().lower()
    found = _DOTTED.fullmatch(typed) or _FOUR_DIGITS.fullmatch(typed)
    if not found:
        return None
    return int(found[1].replace("w", "-")), int(found[2].replace("n", "-"))


def address_of(place: Hex) -> str:
    return address(*col_row(place))
