"""Finds the hex or the site that a user means."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any

from travel.errors import fold
from worldgen.base import limits
from worldgen.base.errors import WorldgenError
from worldgen.grid.addresses import address, parse_address
from worldgen.grid.window import Window

if TYPE_CHECKING:
    import polars as pl


_MOST_LISTED = 8
_H3_ID = re.compile(r"8[0-9a-f]{14}")


def locate(window: Window, tables: Mapping[str, pl.DataFrame], place: object) -> tuple[int, int]:
    typed = as_text(place)
    found = parse_address(typed)
    if found is None:
        return find_named(lambda: tables["hexes"], lambda: tables["sites"], typed)
    if not window.holds(*found):
        raise WorldgenError(f"Hex {address(*found)} is off the map, which runs from {window.span}.")
    return found


def find_named(
    hexes: Callable[[], pl.DataFrame], sites: Callable[[], pl.DataFrame], typed: str
) -> tuple[int, int]:
    """The column and row of an H3 id, or of a site's name."""
    rows = _by_id(hexes(), typed) if _H3_ID.fullmatch(typed.lower()) else _by_name(sites(), typed)
    return rows["col"][0], rows["row"][0]


def names_a_site(sites: pl.DataFrame, place: object) -> bool:
    return not _named(sites, as_text(getattr(place, "site_id", place))).is_empty()


def find_site(window: Window, tables: Mapping[str, pl.DataFrame], place: object) -> pl.DataFrame:
    import polars as pl

    typed = as_text(getattr(place, "site_id", place))
    sites = _named(tables["sites"], typed)
    if sites.is_empty():
        col, row = locate(window, tables, typed)
        sites = tables["sites"].filter(pl.col("col") == col, pl.col("row") == row)
        if sites.is_empty():
            raise WorldgenError(f"Hex {address(col, row)} holds no site.")
    if sites.height > 1:
        listed = _listing(
            f"{name} at {at} ({id_})" for name, at, id_ in sites["name", "address", "site_id"].rows()
        )
        raise WorldgenError(f"{typed!r} could be {listed}. Give the name or the id of one.")
    return sites


def placed_options(find: Callable[[object], tuple[int, int]], options: Mapping[str, Any]) -> dict[str, Any]:
    """A picture's options, with the hexes that they name turned into columns and rows."""
    placed = dict(options)
    if placed.get("around") is not None:
        placed["around"] = find(placed["around"])
    marked = placed.get("highlight")
    columns = getattr(marked, "columns", ())
    if marked is not None and not {"col", "row"} <= set(columns):
        if naming := next((name for name in ("address", "hex_id") if name in columns), None):
            marked = marked[naming]
        several = isinstance(marked, Iterable) and not isinstance(marked, str)
        placed["highlight"] = [find(place) for place in (marked if several else [marked])]
    return placed


def as_text(place: object) -> str:
    place = getattr(place, "address", place)
    if isinstance(place, float):
        raise WorldgenError(
            f"Give a hex as text in quotes, not the number {place}: 12.1 could be 12.01 or 12.10."
        )
    if isinstance(place, tuple) and len(place) == 2:
        return address(*(limits.whole_number(part, "A column or row", -9999, 9999) for part in place))
    if isinstance(place, int) and 0 <= place < 1 << 64:
        return f"{place:x}" if place > 1 << 32 else str(place)
    return limits.text(place, "The hex")


def _by_id(hexes: pl.DataFrame, hex_id: str) -> pl.DataFrame:
    rows = hexes.filter(hex_id=hex_id.lower())
    if rows.is_empty():
        raise WorldgenError(f"The H3 cell {hex_id} is not on the map, whose hexes are of resolution 6.")
    return rows


def _named(sites: pl.DataFrame, typed: str) -> pl.DataFrame:
    bare = fold(typed).removeprefix("the ")
    wanted = (bare, f"the {bare}")
    names = [name for name in sites["name"] if fold(name) in wanted]
    return sites.filter(sites["name"].is_in(names) | (sites["site_id"] == typed.lower()))


def _by_name(every: pl.DataFrame, typed: str) -> pl.DataFrame:
    sites = _named(every, typed).unique("address", keep="first", maintain_order=True)
    if sites.height > 1:
        listed = _listing(f"the {kind} at {at}" for kind, at in sites["kind", "address"].rows())
        raise WorldgenError(f"{typed!r} could be {listed}. Give the address of one.")
    if sites.is_empty():
        spellings = {fold(name): name for name in every["name"]}
        nearest = get_close_matches(fold(typed), spellings, n=1, cutoff=0.75)
        remedy = (
            f"Did you mean {spellings[nearest[0]]!r}?"
            if nearest
            else "Give a site's name, or an address such as 12.07."
        )
        raise WorldgenError(f"No place on the map is called {typed!r}. {remedy}")
    return sites


def _listing(choices: Iterable[str]) -> str:
    listed = list(choices)
    more = f" or {len(listed) - _MOST_LISTED} more" if len(listed) > _MOST_LISTED else ""
    return " or ".join(listed[:_MOST_LISTED]) + more
