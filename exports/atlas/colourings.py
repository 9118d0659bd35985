"""The ways that the atlas can colour the hexes."""

from bisect import bisect_right
from typing import NamedTuple

import polars as pl

from exports.columns import has_values
from exports.gis.paint import realm_colours
from exports.style.palette import CLIMATES, DANGERS, GLOWS, HEIGHTS, TOP_BANDS
from exports.view import View


class Colouring(NamedTuple):
    column: str
    colours: list[str | None]
    """For each of the column's distinct values, in order."""

    legend: list[tuple[str, str]]


def colourings(view: View, hexes: pl.DataFrame) -> dict[str, dict[str, object]]:
    biomes = {biome: look.colour for biome, look in view.looks.items()}
    named = {"biome": biomes, "danger": DANGERS, "realm": realm_colours(view), "climate": CLIMATES}
    banded = {
        "elevation": (HEIGHTS, TOP_BANDS["elevation"]),
        "bioluminescence": (GLOWS, TOP_BANDS["bioluminescence"]),
    }
    found = [
        *(_by_name(hexes[name], colours) for name, colours in named.items() if has_values(hexes, name)),
        *(_by_band(hexes[name], *bands) for name, bands in banded.items() if has_values(hexes, name)),
    ]
    return {colouring.column.capitalize(): colouring._asdict() for colouring in found}


def _by_name(column: pl.Series, colours: dict[str, str]) -> Colouring:
    values = column.drop_nulls().unique().sort().to_list()
    legend = [(name, colour) for name, colour in colours.items() if name in values]
    return Colouring(column.name, [colours.get(value) for value in values], legend)


def _by_band(column: pl.Series, under: dict[int, str], highest: str) -> Colouring:
    bounds, colours = [*under], [*under.values(), highest]
    labels = [*(f"up to {bound - 1:,}" for bound in bounds), f"{bounds[-1]:,} and over"]
    values = column.drop_nulls().unique().sort()
    chosen: list[str | None] = [colours[bisect_right(bounds, value)] for value in values]
    return Colouring(column.name, chosen, list(zip(labels, colours, strict=True)))
