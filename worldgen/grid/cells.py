"""H3 cells as whole columns of 64-bit integers. Every bulk call to H3 in the generator is here."""

from typing import Any, TypeAlias

import numpy as np
import polars as pl
import polars_h3
from numpy.typing import NDArray

Column: TypeAlias = NDArray[Any]

RESOLUTION = 6
NO_CELL = 0
PLANET_RADIUS = 900
"""In hexes, as they measure at the default place."""
PENTAGONS = np.array(
    [0x860000007FFFFFF + (base << 45) for base in (4, 14, 24, 38, 49, 58, 63, 72, 83, 97, 107, 117)]
)
_POSITION_STEPS = 1 << 20
_CELL = pl.col("cell")


def _ask(expression: pl.Expr, **columns: Column) -> pl.Series:
    return pl.DataFrame(columns).select(expression).to_series()


def _cells(answer: pl.Series) -> Column:
    return (answer.fill_null(NO_CELL) if answer.has_nulls() else answer).to_numpy().astype(np.int64)


def cell_ids(cells: Column) -> pl.Series:
    """The usual hexadecimal form; null for `NO_CELL`."""
    return _ask(polars_h3.int_to_str(_CELL), cell=cells)


def from_ids(ids: pl.Series) -> Column:
    return _cells(ids.to_frame("cell").select(polars_h3.str_to_int(_CELL)).to_series())


def cells_at(latitudes: Column, longitudes: Column) -> Column:
    return _cells(_ask(polars_h3.latlng_to_cell("lat", "lng", RESOLUTION), lat=latitudes, lng=longitudes))


def cells_under(points: Column) -> Column:
    """The cells beneath 3 x N points."""
    x, y, z = points.astype(float)
    return cells_at(np.degrees(np.arctan2(z, np.hypot(x, y))), np.degrees(np.arctan2(y, x)))


def cell_at(latitude: float, longitude: float) -> int:
    return int(cells_at(np.array([latitude], float), np.array([longitude], float))[0])


def degrees(cells: Column) -> tuple[Column, Column]:
    """The latitudes and longitudes of the cells' centres."""
    both = _ask(polars_h3.cell_to_latlng(_CELL), cell=cells).explode(empty_as_null=False).to_numpy()
    return both[::2], both[1::2]


def positions(cells: Column) -> Column:
    """3 x N points on the unit sphere, rounded so that no machine's trigonometry shows in them."""
    latitude, longitude = np.radians(degrees(cells))
    flat = np.cos(latitude)
    exact = (flat * np.cos(longitude), flat * np.sin(longitude), np.sin(latitude))
    return np.array([np.rint(axis * _POSITION_STEPS) for axis in exact], np.float32) / _POSITION_STEPS


def disks(cells: Column, radius: int) -> Column:
    """All cells within some steps of any of these, sorted."""
    return _cells(_ask(polars_h3.grid_disk(_CELL, radius).explode().unique().sort(), cell=cells))


def neighbourhoods(cells: Column) -> Column:
    """N x 7: each cell, then its neighbours in no set order. A pentagon stands in for its missing one."""
    around = _ask(polars_h3.grid_disk(_CELL, 1), cell=cells)
    table = _cells(around.explode())
    short = np.flatnonzero(around.list.len().to_numpy() == 6)
    if len(short):
        table = np.insert(table, short * 7 - np.arange(len(short)), cells[short])
    return table.reshape(-1, 7)


def places_among(ordered: Column, cells: Column) -> Column:
    """As `np.searchsorted`, which takes twice as long."""
    return _cells(pl.Series(ordered).search_sorted(pl.Series(cells.ravel()))).reshape(cells.shape)


def parents(cells: Column, resolution: int) -> Column:
    return _cells(_ask(polars_h3.cell_to_parent(_CELL, resolution), cell=cells))


def children(cells: Column, resolution: int = RESOLUTION) -> Column:
    return _cells(_ask(polars_h3.cell_to_children(_CELL, resolution).explode(), cell=cells))


def steps_between(starts: Column, ends: Column) -> Column:
    """Distances in hexes; 0 where a pentagon lies between."""
    return _cells(_ask(polars_h3.grid_distance("start", "end"), start=starts, end=ends))


def are_neighbours(starts: Column, ends: Column) -> Column:
    return _cells(_ask(polars_h3.are_neighbor_cells("start", "end"), start=starts, end=ends)) > 0


def to_local(origin: int, cells: Column) -> Column:
    """2 x N local IJ coordinates; NaN where they do not reach."""
    origins = np.full(len(cells), origin)
    pairs = polars_h3.cell_to_local_ij(_CELL, "origin").list.to_array(2)
    return _ask(pairs, cell=cells, origin=origins).to_numpy().T


def from_local(origin: int, i: Column, j: Column) -> Column:
    found = polars_h3.local_ij_to_cell("origin", "i", "j")
    return _cells(_ask(found, origin=np.full(len(i), origin), i=i.astype(np.int32), j=j.astype(np.int32)))


def distinct(cells: Column) -> Column:
    """Sorted, without repeats. Several times quicker than `np.unique`, which hashes first."""
    ordered = np.sort(cells)
    kept: Column = ordered[np.diff(ordered, prepend=-1) != 0]
    return kept
