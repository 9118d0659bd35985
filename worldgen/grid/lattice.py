"""Between a map's columns and rows and H3 cells, by way of H3's local IJ coordinates."""

from functools import lru_cache

import numpy as np
import polars as pl
from msgspec.structs import replace

from worldgen.base.errors import WorldgenError
from worldgen.grid import cells
from worldgen.grid.cells import Column
from worldgen.grid.window import Window

HOME = 0x862B446D7FFFFFF
"""The default place, at 40 N: far from any pentagon, on a lattice that is almost exactly north-up."""
_CLOCKWISE_IJ = np.array([(1, 1), (1, 0), (0, -1), (-1, -1), (-1, 0), (0, 1)])


def home_cell(at: tuple[float, float] | None) -> int:
    return cells.cell_at(*at) if at else HOME


def window_at(home: int, size: tuple[int, int]) -> Window:
    """A map of some columns and rows centred on a cell, turned as nearly north-up as hexes allow."""
    origin = np.array([home])
    i, j = cells.to_local(home, origin) + _CLOCKWISE_IJ.T
    around = cells.from_local(home, i, j)
    turn, north = 0, 0.0
    if around.all():
        east, up = heading(*np.split(cells.positions(np.append(origin, around)), [1], axis=1))
        turn = int(np.argmax(up / np.sqrt(east * east + up * up)))
        north = round(-float(np.degrees(np.arctan2(east[turn], up[turn]))), 1)
    width, height = size
    return Window(f"{home:x}", (width + 1) // 2, (height + 1) // 2, turn, north, 1, width, 1, height)


def heading(start: Column, end: Column) -> tuple[Column, Column]:
    """How far east and north, on a common scale, some points lie from others."""
    (x, y, z), (dx, dy, dz) = start.astype(float), end.astype(float) - start
    return x * dy - y * dx, (x * x + y * y) * dz - z * (x * dx + y * dy)


@lru_cache(maxsize=8)
def _axes(window: Window) -> tuple[int, Column, Column, Column]:
    """The home cell, its IJ, and the IJ steps to the south-east and the south."""
    home = int(window.home, 16)
    south_east, south = (_CLOCKWISE_IJ[(window.turn + turns) % 6] for turns in (2, 3))
    return home, cells.to_local(home, np.array([home])), south_east, south


def _slant(cols: Column | int) -> Column | int:
    return (cols - 1) >> 1


def cells_at(window: Window, cols: Column, rows: Column) -> Column:
    home, centre, south_east, south = _axes(window)
    across = cols - window.home_col
    down = rows - _slant(cols) - (window.home_row - _slant(window.home_col))
    i, j = (int(centre[axis, 0]) + south_east[axis] * across + south[axis] * down for axis in (0, 1))
    return cells.from_local(home, i, j)


def cols_rows(window: Window, places: Column) -> tuple[Column, Column]:
    """The inverse of `cells_at`. A cell that the lattice does not reach comes out far off the map."""
    home, centre, south_east, south = _axes(window)
    i, j = np.nan_to_num(cells.to_local(home, places) - centre, nan=1e6).astype(int)
    determinant = south_east[0] * south[1] - south_east[1] * south[0]
    cols = (i * south[1] - j * south[0]) * determinant + window.home_col
    down = (j * south_east[0] - i * south_east[1]) * determinant
    return cols, down + _slant(cols) + window.home_row - _slant(window.home_col)


def every_hex(window: Window) -> tuple[Column, Column]:
    """The columns and rows of a map's hexes, in the order of its table."""
    width, height = window.size
    cols, rows = np.divmod(np.arange(width * height), height)
    return cols + window.first_col, rows + window.first_row


def is_regular(window: Window) -> bool:
    """Whether the map, and the ring of hexes that its roads and rivers step out to, is a true lattice."""
    outer = widened(window, 1, 1, 1, 1)
    if any(map(outer.holds, *cols_rows(outer, cells.PENTAGONS))):
        return False
    cols, rows = np.arange(outer.first_col, outer.last_col), np.arange(outer.first_row, outer.last_row)
    west, north = np.full_like(rows, outer.first_col), np.full_like(cols, outer.first_row)
    east, south = np.full_like(rows, outer.last_col), np.full_like(cols, outer.last_row)
    # Beyond a pentagon the lattice tears, and a tear that enters the map must cross its rim.
    rim = cells_at(outer, np.r_[cols, east, cols[::-1] + 1, west], np.r_[north, rows, south, rows[::-1] + 1])
    unbroken = rim.all() and cells.are_neighbours(rim, np.roll(rim, 1)).all()
    return bool(unbroken and len(cells.distinct(rim)) == len(rim))


def widened(window: Window, west: int, east: int, north: int, south: int) -> Window:
    return replace(
        window,
        first_col=window.first_col - west,
        last_col=window.last_col + east,
        first_row=window.first_row - north,
        last_row=window.last_row + south,
    )


def regular_window(home: int, size: tuple[int, int]) -> Window:
    """`window_at`, or a refusal that names a size and a place that do work."""
    window = window_at(home, size)
    if is_regular(window):
        return window
    remedies = [remedy for remedy in (_smaller(home, size), _elsewhere(home, size)) if remedy]
    raise WorldgenError(
        f"A {size[0]}x{size[1]} map here would come too near one of the twelve pentagons that close the "
        f"planet's grid, so its hexes cannot be regular. Try {' or '.join(remedies) or 'the default place'}."
    )


def _smaller(home: int, size: tuple[int, int]) -> str | None:
    while size != (1, 1):
        size = (max(1, size[0] * 4 // 5), max(1, size[1] * 4 // 5))
        if is_regular(window_at(home, size)):
            return f"the size {size[0]}x{size[1]}"
    return None


def _elsewhere(home: int, size: tuple[int, int]) -> str | None:
    # Coarse cells about a quarter of the map across keep the search short at any size.
    resolution = next(level for level, side in ((4, 40), (3, 100), (2, 10_000)) if max(size) <= side)
    nearby = cells.disks(cells.parents(np.array([home]), resolution), 8)
    offsets = cells.positions(nearby) - cells.positions(np.array([home]))
    for latitude, longitude in np.round(
        cells.degrees(nearby[np.argsort((offsets**2).sum(axis=0), kind="stable")]), 1
    ).T:
        if is_regular(window_at(cells.cell_at(latitude, longitude), size)):
            return f"the place {latitude:g},{longitude:g}"
    return None


def cell_ids(window: Window, cols: Column | pl.Series, rows: Column | pl.Series) -> pl.Series:
    """The H3 ids at these columns and rows, on the map or near it."""
    return cells.cell_ids(cells_at(window, np.asarray(cols, int), np.asarray(rows, int)))
