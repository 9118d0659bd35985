"""The hexes of a view, spread over a coarse raster of the picture.

Washes, shading, coasts and fog are all smooth, so they are worked out on cells of several pixels and
enlarged. Each cell looks up its hex from a slightly displaced point, which makes edges wander.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from PIL import Image

from exports.picture import fields
from exports.picture.layout import Array, Layout, hex_under
from exports.picture.themes import Colour, mix, rgb
from exports.view import View

_MARGIN = 3
WATERS = ("sea", "lake")


@dataclass(frozen=True)
class Cover:
    """What the ground looks like: a biome, or a landscape that changes its look."""

    name: str
    colour: Colour
    symbol: str


# By landscape and the biome's symbol: the symbol instead, and a colour to lean towards, by how much.
_LANDSCAPES = {
    ("Tundra", "grass"): ("tundra", rgb("#e0e4dc"), 0.78),
    ("Jungle", "conifers"): ("palms", rgb("#2f9160"), 0.6),
    ("Snow & Ice", "peaks"): ("snow", rgb("#edf2f7"), 0.8),
}


def _cover(view: View, biome: str, landscape: str) -> Cover:
    look = view.looks[biome]
    if (landscape, look.symbol) not in _LANDSCAPES:
        return Cover(biome, rgb(look.colour), look.symbol)
    symbol, tint, share = _LANDSCAPES[landscape, look.symbol]
    return Cover(f"{biome} ({landscape.lower()})", mix(rgb(look.colour), tint, share), symbol)


def within(frame: pl.DataFrame, layout: Layout, margin: int = 0) -> pl.DataFrame:
    """The rows whose hex is in the picture, or within a margin of it."""
    return frame.filter(
        pl.col("col").is_between(layout.first_col - margin, layout.last_col + margin),
        pl.col("row").is_between(layout.first_row - margin, layout.last_row + margin),
    )


def flag(frame: pl.DataFrame, column: str) -> pl.Expr:
    """A true-or-false column that a view may leave out."""
    return pl.col(column).fill_null(False) if column in frame.columns else pl.repeat(False, pl.len())


class Land:
    """Hexes are referred to by their position in `hexes`; -1 is an unknown one."""

    def __init__(self, view: View, layout: Layout) -> None:
        self.layout = layout
        self.hexes = within(view.hexes, layout, _MARGIN)
        self.cell_pixels = min(4, max(2, layout.hex_pixels // 8))
        self.cells_per_hex = layout.hex_pixels / self.cell_pixels
        self.size = math.ceil(layout.width / self.cell_pixels), math.ceil(layout.height / self.cell_pixels)

        shape = (layout.last_col - layout.first_col + 1, layout.last_row - layout.first_row + 1)
        self._table = np.full(np.add(shape, 2 * _MARGIN), -1, np.int32)
        slots = self._slots(self.hexes["col"].to_numpy(), self.hexes["row"].to_numpy())
        self._table.flat[slots] = np.arange(self.hexes.height)

        kinds = self.hexes.select("biome", "landscape", kind=pl.struct("biome", "landscape").rank("dense"))
        covers = [_cover(view, *pair) for *pair, _ in kinds.unique("kind").sort("kind").iter_rows()]
        self.covers = list(dict.fromkeys(covers))
        numbers = np.array([-1, *(self.covers.index(cover) for cover in covers)], np.int16)
        self.cover_of = np.append(numbers[kinds["kind"].to_numpy()], np.int16(-1))

        self.grain = self.noise(0.27, 1)
        self._wandering = self._slots_under(
            0.15 * self.noise(0.8, 2) + 0.06 * self.grain,
            0.15 * self.noise(0.8, 3) + 0.06 * self.noise(0.3, 4),
        )
        self._guessed = _spread(self._table)
        self.under: Array = self._guessed.take(self._wandering)
        """The hex whose terrain each cell shows."""

    def _slots(self, cols: Array, rows: Array) -> Array:
        columns, height = self._table.shape
        across = np.clip(cols - (self.layout.first_col - _MARGIN), 0, columns - 1)
        return np.asarray(across * height + np.clip(rows - (self.layout.first_row - _MARGIN), 0, height - 1))

    def _slots_under(self, east: Array | float, south: Array | float) -> Array:
        across, down = (
            (np.arange(cells, dtype=np.float32) + 0.5) / self.cells_per_hex for cells in self.size
        )
        origin = self.layout.origin
        return self._slots(
            *hex_under(across[None, :] + origin.real + east, down[:, None] + origin.imag + south)
        )

    def hex_at(self, cols: Array, rows: Array) -> Array:
        return self._table.take(self._slots(cols, rows))

    @cached_property
    def exactly_under(self) -> Array:
        """The hex that each cell truly lies in."""
        return self._guessed.take(self._slots_under(0.0, 0.0))

    @cached_property
    def unknown(self) -> Array:
        """The cells in fog. The half hexes round the picture's edge go with their neighbours inside."""
        inside = self._table[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN] < 0
        return np.asarray(np.pad(inside, _MARGIN, mode="edge").take(self._wandering))

    @cached_property
    def fog(self) -> Array:
        """How thick the fog is in each cell, from 0 to 1."""
        return fields.blurred(self.unknown, 0.2 * self.cells_per_hex)

    def showing(self, *symbols: str) -> Array:
        """For each hex, whether it is drawn with one of these symbols."""
        return np.array([*(cover.symbol in symbols for cover in self.covers), False])[self.cover_of]

    def numbers(self, column: str) -> Array:
        """For each hex, a column of numbers; zero where the view has none."""
        if column not in self.hexes.columns:
            return np.zeros(self.hexes.height + 1, np.float32)
        return np.append(self.hexes[column].fill_null(0).to_numpy(), 0).astype(np.float32)

    def groups(self, column: str) -> Array:
        """For each hex, a number from 1 that it shares with those of equal value; zero for no value."""
        if column not in self.hexes.columns:
            return np.zeros(self.hexes.height + 1, np.int64)
        return np.append(self.hexes[column].rank("dense").fill_null(0).to_numpy(), 0).astype(np.int64)

    def noise(self, hexes_across: float, salt: int) -> Array:
        start = self.layout.origin
        end = start + complex(*self.size) / self.cells_per_hex
        return fields.noise(start / hexes_across, end / hexes_across, self.size, salt)

    def sample(self, field: Array, pixels: Array) -> Array:
        """A field's values at points of the picture."""
        across = np.clip((pixels.real / self.cell_pixels).astype(np.int32), 0, self.size[0] - 1)
        down = np.clip((pixels.imag / self.cell_pixels).astype(np.int32), 0, self.size[1] - 1)
        return np.asarray(field[down, across])

    def enlarged(self, cells: Image.Image) -> Image.Image:
        width, height = self.layout.width, self.layout.height
        box = (0, 0, width / self.cell_pixels, height / self.cell_pixels)
        return cells.resize((width, height), Image.Resampling.BILINEAR, box)


def _spread(table: Array) -> Array:
    """Unknown hexes take after a known neighbour, so that the ground runs on under fog and frame."""
    for _ in range(2):
        padded = np.pad(table, 1, mode="edge")
        for neighbour in (padded[1:-1, 2:], padded[1:-1, :-2], padded[2:, 1:-1], padded[:-2, 1:-1]):
            table = np.where(table < 0, neighbour, table)
    return table
