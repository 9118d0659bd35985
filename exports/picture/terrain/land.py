"""The hexes of a view, spread over a coarse raster of the picture.

Washes, shading, coasts and fog are all smooth, so they are worked out on cells of several pixels and
enlarged. Each cell looks up its hex from a slightly displaced point, which makes edges wander.
"""

import math
from collections.abc import Iterable
from functools import cached_property

import numpy as np
import polars as pl
from PIL import Image, ImageDraw

from exports.canvas import fields
from exports.canvas.layout import Array, Layout, hex_under, on_plane
from exports.picture.terrain.covers import Cover, cover_of
from exports.view import View

_MARGIN, _BAND_CELLS = 3, 48
_HUGE_PIXELS = 14_000_000
"""A picture so large is seen from afar, and its cells would take hundreds of megabytes."""
_SMOOTH = Image.Resampling.BILINEAR
WATERS = ("sea", "lake", "ice")
LEAST_HEX_BY_HEX_PIXELS = 24
"""Smaller hexes are not shown as such: there is no grid, and the terrain runs together."""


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
        self.hex_by_hex = layout.hex_pixels >= LEAST_HEX_BY_HEX_PIXELS
        finest = 3 if layout.width * layout.height > _HUGE_PIXELS and layout.hex_pixels >= 12 else 2
        self.cell_pixels = min(4, max(finest, layout.hex_pixels // 7))
        self.cells_per_hex = layout.hex_pixels / self.cell_pixels
        self.size = math.ceil(layout.width / self.cell_pixels), math.ceil(layout.height / self.cell_pixels)

        shape = (layout.last_col - layout.first_col + 1, layout.last_row - layout.first_row + 1)
        self._table: Array = np.full(np.add(shape, 2 * _MARGIN), -1, np.int32)
        cols, rows = self.hexes["col"].to_numpy(), self.hexes["row"].to_numpy()
        self._table.flat[self._slots(cols, rows)] = np.arange(self.hexes.height)

        kinds = self.hexes.select("biome", "landscape", kind=pl.struct("biome", "landscape").rank("dense"))
        covers = [
            cover_of(biome, view.looks[biome], landscape)
            for biome, landscape, _ in kinds.unique("kind").sort("kind").iter_rows()
        ]
        self.covers = list(dict.fromkeys(covers))
        numbers = np.array([-1, *(self.covers.index(cover) for cover in covers)], np.int16)
        self.cover_of = np.append(numbers[kinds["kind"].to_numpy()], np.int16(-1))

        self.centres = layout.pixels(on_plane(cols, rows))
        self.in_picture = (cols >= layout.first_col) & (cols <= layout.last_col)
        self.in_picture &= (rows >= layout.first_row) & (rows <= layout.last_row)

        self.grain = self.noise(0.27, 1)
        self._wandering = self._slots_under(
            0.11 * self.noise(0.8, 2) + 0.05 * self.grain,
            0.11 * self.noise(0.8, 3) + 0.05 * self.noise(0.3, 4),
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

    def surroundings(self) -> tuple[Array, Array]:
        """The centre of every hex in and round the picture, and the known hex that it is or takes after."""
        cols, rows = np.indices(self._table.shape).reshape(2, -1) - _MARGIN
        return on_plane(cols + self.layout.first_col, rows + self.layout.first_row), self._guessed.ravel()

    def hex_at(self, points: Array) -> Array:
        return np.asarray(self._guessed.take(self._slots(*hex_under(points.real, points.imag))))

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

    @cached_property
    def covered(self) -> Array:
        """The number of each cell's cover, and -1 in fog."""
        return np.where(self.unknown, np.int16(-1), self.cover_of.take(self.under))

    def covers_shown(self) -> list[Cover]:
        numbers = np.flatnonzero(np.bincount(self.cover_of[:-1][self.in_picture]))
        return [self.covers[number] for number in numbers.tolist()]

    def showing(self, *symbols: str) -> Array:
        """For each hex, whether it is drawn with one of these symbols."""
        return np.array([*(cover.symbol in symbols for cover in self.covers), False])[self.cover_of]

    def numbers(self, column: str) -> Array:
        """For each hex, a column of numbers; zero where the view has none."""
        if column not in self.hexes.columns:
            return np.zeros(self.hexes.height + 1, np.float32)
        return np.pad(self.hexes[column].fill_null(0).to_numpy(), (0, 1)).astype(np.float32)

    def groups(self, column: str) -> Array:
        """For each hex, a number from 1 that it shares with those of equal value; zero for no value."""
        if column not in self.hexes.columns:
            return np.zeros(self.hexes.height + 1, np.int64)
        return np.pad(self.hexes[column].rank("dense").fill_null(0).to_numpy(), (0, 1)).astype(np.int64)

    def noise(self, hexes_across: float, salt: int) -> Array:
        start = self.layout.origin
        end = start + complex(*self.size) / self.cells_per_hex
        return fields.noise(start / hexes_across, end / hexes_across, self.size, salt)

    def sample(self, field: Array, pixels: Array) -> Array:
        """A field's values at points of the picture."""
        down, across = ((part / self.cell_pixels).astype(np.intp) for part in (pixels.imag, pixels.real))
        return np.asarray(field.take(np.ravel_multi_index((down, across), field.shape, mode="clip")))

    def cells_along(self, lines: Iterable[Array]) -> Array:
        """The cells that lines pass through or, where the scale has room, close by."""
        cells = np.zeros(self.size[::-1], bool)
        for pieces in lines:
            points = np.append(pieces, (pieces[:, 1:] + pieces[:, :-1]) / 2) / self.cell_pixels
            x, y = np.floor(points.real).astype(int), np.floor(points.imag).astype(int)
            inside = (x >= 0) & (y >= 0) & (x < self.size[0]) & (y < self.size[1])
            cells[y[inside], x[inside]] = True
        for facing in (cells, cells.T) if self.layout.hex_pixels > 20 else ():
            facing[1:] |= facing[:-1]
            facing[:-1] |= facing[1:]
        return cells

    def cells_round(self, discs: Iterable[tuple[complex, float]]) -> Array:
        """The cells within discs, each a centre and a radius in pixels."""
        cells = Image.new("1", self.size)
        draw = ImageDraw.Draw(cells)
        for centre, radius in discs:
            draw.circle(
                (centre.real / self.cell_pixels, centre.imag / self.cell_pixels), radius / self.cell_pixels, 1
            )
        return np.asarray(cells)

    def enlarged(self, cells: Image.Image) -> Image.Image:
        """A wash of cells as pixels. It has no edges, so its last doubling can be the quick kind."""
        size, cell_pixels, resampling = (self.layout.width, self.layout.height), self.cell_pixels, _SMOOTH
        if cell_pixels == 4:
            cells = cells.resize((2 * cells.width, 2 * cells.height), _SMOOTH)
            cell_pixels, resampling = 2, Image.Resampling.NEAREST
        return cells.resize(size, resampling, (0, 0, size[0] / cell_pixels, size[1] / cell_pixels))

    def paint(self, image: Image.Image, codes: Array, palette: Array) -> None:
        """Lay translucent colours over the image, by a code from 0 (clear) to 255 in each cell.

        The codes are enlarged before they become colours, so a step in the palette is a crisp contour.
        """
        cells, scale = Image.fromarray(codes.astype(np.uint8)), self.cell_pixels
        for top in range(0, cells.height, _BAND_CELLS):
            bottom = min(top + _BAND_CELLS, cells.height)
            used = np.flatnonzero(codes[max(0, top - 1) : bottom + 1].max(axis=0) >= 1)
            if len(used):
                left, right = max(0, int(used[0]) - 1), min(cells.width, int(used[-1]) + 2)
                band = cells.resize(
                    ((right - left) * scale, (bottom - top) * scale), _SMOOTH, (left, top, right, bottom)
                )
                band.putpalette(palette.tobytes(), "RGBA")
                layer = band.convert("RGBA")
                image.paste(layer, (left * scale, top * scale), layer)


def _spread(table: Array) -> Array:
    """Unknown hexes take after a known neighbour, so that the ground runs on under fog and frame."""
    for _ in range(2):
        padded = np.pad(table, 1, mode="edge")
        for neighbour in (padded[1:-1, 2:], padded[1:-1, :-2], padded[2:, 1:-1], padded[:-2, 1:-1]):
            table = np.where(table < 0, neighbour, table)
    return table
