"""Colours for any column of the hexes, chosen to stay apart for colour-blind readers."""

import math
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import polars as pl

from exports.canvas import fields
from exports.canvas.layout import Array
from exports.errors import ExportError
from exports.picture.terrain.ground import terrain_colours
from exports.picture.terrain.land import Land
from exports.picture.terrain.ways import NEIGHBOURS
from exports.style.palette import CATEGORIES, SCALE
from exports.style.themes import WHITE, Colour, Theme, mix, rgb

_ORDERS = (("Safe", "Wild", "Dangerous", "Deadly"), ("Cold", "Temperate", "Hot"))
_TITLES = {"elevation": "elevation in metres"}
_STEPS, _MOST_LISTED = 6, 24


@dataclass(frozen=True)
class Colouring:
    title: str
    of_hexes: Array
    legend: list[tuple[str, Colour]]


def _column(hexes: pl.DataFrame, name: str) -> str:
    usable = [column for column, kind in hexes.schema.items() if not kind.is_nested()]
    for column in usable:
        if column.lower() == str(name).strip().lower():
            return column
    raise ExportError(f"This map has no column {name!r} to colour by. Choose from {', '.join(usable)}.")


def _scale(theme: Theme, shares: Array) -> Array:
    colours = [rgb(colour) for colour in SCALE] if theme.washed else [WHITE, (150, 150, 150)]
    return fields.shades(list(zip(np.linspace(0, 1, len(colours)).tolist(), colours, strict=True)), shares)


def _by_number(values: pl.Series, shown: pl.Series, theme: Theme) -> tuple[Array, list[tuple[str, Colour]]]:
    span = shown.cast(pl.Float64).to_numpy()
    low, high = span.min(), span.max()
    digits = 1 - math.floor(math.log10(high - low))
    digits = min(digits, 0) if values.dtype.is_integer() else digits
    marks = np.linspace(low, high, _STEPS).round(digits) + 0.0
    colours = _scale(theme, (marks - low) / (high - low)).tolist()
    legend = [
        (f"{mark:,.{max(0, digits)}f}", tuple(colour)) for mark, colour in zip(marks, colours, strict=True)
    ]
    return _scale(theme, (values.cast(pl.Float64).fill_null(low).to_numpy() - low) / (high - low)), legend


def _unlike_neighbours(land: Land, found: Array, count: int, colours: int) -> Array:
    """A colour for each of `count` values. Once colours must repeat, those that touch differ if they can."""
    here, own = land.surroundings()
    beside = land.hex_at(here[:, None] + NEIGHBOURS)
    values = np.append(found, -1)
    one, other = np.broadcast_arrays(values[own, None], values[beside])
    touching: dict[int, list[int]] = defaultdict(list)
    for pair in np.unique((one * count + other)[(one > other) & (other >= 0)]).tolist():
        touching[pair // count].append(pair % count)
    chosen: list[int] = []
    for value in range(count):
        taken = {chosen[earlier] for earlier in touching[value]}
        in_turn = [(value + step) % colours for step in range(colours)]
        chosen.append(next((colour for colour in in_turn if colour not in taken), in_turn[0]))
    return np.array(chosen, int)


def _by_name(
    land: Land, values: pl.Series, shown: pl.Series, theme: Theme
) -> tuple[Array, list[tuple[str, Colour]]]:
    # The palest colours come first, and go to the commonest values.
    counted = shown.rename("name").value_counts().sort("count", "name", descending=[True, False])["name"]
    names = (counted.sort() if shown.dtype.is_numeric() else counted).cast(pl.String).to_list()
    order = next((list(order) for order in _ORDERS if names and set(names) <= set(order)), None)
    names = order or names
    found = (
        values.cast(pl.String)
        .replace_strict(names, range(len(names)), default=-1, return_dtype=pl.Int64)
        .to_numpy()
    )
    if order or shown.dtype.is_numeric():
        palette = _scale(theme, np.linspace(0, 1, len(names)))
    else:
        greys = _scale(theme, np.array([0.2, 0.8, 0.4, 1, 0.6]))
        choices = np.array([rgb(colour) for colour in CATEGORIES]) if theme.washed else greys
        palette = choices[_unlike_neighbours(land, found, len(names), len(choices))]
    # A list of hundreds would tell nobody anything.
    legend = list(zip(names, map(tuple, palette.tolist()), strict=True)) if len(names) <= _MOST_LISTED else []
    return np.vstack([palette, theme.paper]).astype(np.uint8)[found], legend


def colouring(land: Land, column_name: str, theme: Theme) -> Colouring:
    """Land takes the colour of its value, or is left blank if it has none. The sea stays as it is."""
    column, sea = _column(land.hexes, column_name), land.showing("sea")
    hexes = land.hexes
    if hexes[column].dtype.is_float():
        hexes = hexes.with_columns(pl.when(pl.col(column).is_finite()).then(pl.col(column)))
    values, shown = hexes[column], hexes[column].filter(~sea[:-1] & land.in_picture).drop_nulls()
    continuous = values.dtype.is_numeric() and shown.n_unique() > _STEPS
    colours, legend = _by_number(values, shown, theme) if continuous else _by_name(land, values, shown, theme)
    colours[values.is_null().to_numpy()] = theme.paper
    colours = np.vstack([colours, theme.paper]).astype(np.uint8)
    if theme.glows:
        colours = (np.array(theme.paper) * 0.4 + colours * 0.6).round().astype(np.uint8)
        legend = [(name, mix(theme.paper, colour, 0.6)) for name, colour in legend]
    colours[sea] = terrain_colours(land, theme)[sea]
    return Colouring(_TITLES.get(column, column.replace("_", " ")), colours, legend)
