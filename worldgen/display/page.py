"""A page of headings, facts, tables and paragraphs. All of it is plain text, never markup."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

Tone: TypeAlias = Literal["plain", "aloud", "secret", "warning", "quiet"]


class Heading(NamedTuple):
    title: str
    aside: str = ""


class Facts(NamedTuple):
    """Labels and values. One whose value is None or empty is left out."""

    pairs: Sequence[tuple[str, object]]

    def given(self) -> list[tuple[str, str]]:
        return [(label, cell(value)) for label, value in self.pairs if cell(value)]


class Table(NamedTuple):
    headers: Sequence[str]
    rows: Sequence[Sequence[object]]

    def columns(self) -> list[tuple[str, bool, list[str]]]:
        """Each column that holds anything: its header, whether it is numeric, and its cells."""
        found = []
        for header, values in zip(self.headers, zip(*self.rows, strict=True), strict=False):
            cells = [cell(value) for value in values]
            if any(cells):
                found.append((header, all(_is_number(text) for text in cells), cells))
        return found


class Lines(NamedTuple):
    lines: Sequence[str]
    tone: Tone = "plain"
    label: str = ""


Block: TypeAlias = Heading | Facts | Table | Lines
Page: TypeAlias = list[Block]


def cell(value: object) -> str:
    match value:
        case None | False:
            return ""
        case True:
            return "yes"
        case float():
            return f"{value:.1f}".removesuffix(".0")
        case list() | tuple():
            return ", ".join(map(cell, value))
    return str(value)


def _is_number(text: str) -> bool:
    return not text.strip("0123456789+-.,%")


def counted(number: float, thing: str, things: str = "") -> str:
    return f"{cell(number)} {thing if number == 1 else things or thing + 's'}"
