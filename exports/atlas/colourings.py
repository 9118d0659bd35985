"""The ways to tint the hexes. The colours are those that the painted map gives to the same column."""

from base64 import b64encode
from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from exports.canvas.layout import Area, Array, Layout
from exports.columns import has_values
from exports.picture.terrain.colouring import colouring
from exports.picture.terrain.land import Land
from exports.style.themes import theme_named
from exports.view import View

_COLUMNS = ("danger", "realm", "biome", "climate", "elevation", "bioluminescence")


def colourable(view: View) -> list[str]:
    return [column for column in _COLUMNS if has_values(view.hexes, column)]


def tint(view: View, bounds: Area, column: str, theme: str) -> dict[str, Any]:
    land, colours = Land(view, Layout(*bounds, 1)), theme_named(theme)
    found, values = colouring(land, column, colours), land.hexes[column]
    paints = found.of_hexes[:-1, :3].astype(np.uint32) @ np.array([1 << 16, 1 << 8, 1], np.uint32)
    shown = values.is_not_null().to_numpy(writable=True) & land.in_picture
    # The painting leaves the sea as it is. A tint lets it show through, so the sea can have its value too.
    legend = {name: int.from_bytes(bytes(colour[:3])) for name, colour in found.legend}
    sea = land.showing("sea")[:-1]
    listed = values.cast(str).replace_strict(legend, default=-1, return_dtype=pl.Int64).to_numpy()
    paints, shown = np.where(sea, listed, paints), shown & ~(sea & (listed < 0))
    palette, codes = np.unique(paints[shown], return_inverse=True)
    kept = palette[:: 1 + len(palette) // 255]
    return packed(
        bounds,
        land.hexes["col"].to_numpy()[shown],
        land.hexes["row"].to_numpy()[shown],
        np.searchsorted(kept, palette).clip(max=len(kept) - 1)[codes] + 1,
        [None, *(f"#{paint:06x}" for paint in kept.tolist())],
    ) | {"legend": [(name, f"#{paint:06x}") for name, paint in legend.items()]}


def packed(
    bounds: Area, cols: Array, rows: Array, codes: Array | int, colours: Sequence[str | None]
) -> dict[str, Any]:
    """A byte for each hex of the sheet, column by column, which is its place among the colours."""
    grid = np.zeros((bounds[2] - bounds[0] + 1, bounds[3] - bounds[1] + 1), np.uint8)
    grid[cols - bounds[0], rows - bounds[1]] = codes
    return {"bounds": bounds, "codes": b64encode(grid.tobytes()).decode(), "colours": colours}
