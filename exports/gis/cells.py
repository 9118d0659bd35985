"""The shapes of H3 cells on the globe, as columns of well-known binary (WKB)."""

import struct
from typing import cast

import numpy as np
import polars as pl
import polars_h3
import shapely
from numpy.typing import NDArray

Degrees = NDArray[np.float64]
Shapes = NDArray[np.object_]

DECIMALS = 6
"""About 10 cm. Rounding also gives neighbours exactly the same corners, on every machine."""

BATCH = 8192
"""So many rows are worked on at once, since on the way each takes kilobytes."""

POINT_HEADER = struct.pack("<BI", 1, 1)
HEXAGON_HEADER = struct.pack("<BIII", 1, 3, 1, 7)
"""Little-endian, a polygon, one ring, seven positions."""


def outlines(cells: pl.Series) -> pl.Series:
    """Each cell's anticlockwise outline, in two parts where it straddles the 180th meridian."""
    if cells.is_empty():
        return to_wkb(np.empty(0, object))
    return pl.concat(_outlines(cells.slice(first, BATCH)) for first in range(0, len(cells), BATCH))


def _outlines(cells: pl.Series) -> pl.Series:
    boundaries = pl.DataFrame({"cell": cells}).select(polars_h3.cell_to_boundary("cell")).to_series()
    counts = boundaries.list.len().to_numpy().astype(np.int64)
    corners = boundaries.explode().explode().to_numpy().round(DECIMALS).reshape(-1, 2)[:, ::-1]
    starts = counts.cumsum() - counts
    rings = corners[starts[:, None] + np.array([0, 1, 2, 3, 4, 5, 0]) % counts[:, None]]
    shapes = _packed(HEXAGON_HEADER, rings.reshape(-1, 14))

    jumps = np.abs(np.diff(rings[:, :, 0])) > 180
    awkward = np.flatnonzero((counts != 6) | jumps.any(axis=1))
    mended = [_polygon(corners[starts[index] : starts[index] + counts[index]]) for index in awkward]
    return shapes.scatter(awkward, to_wkb(np.array(mended))) if mended else shapes


def centres(cells: pl.Series) -> pl.Series:
    """Each cell's centre; null where there is no cell."""
    points = _packed(POINT_HEADER, positions(cells))
    return pl.select(pl.when(cells.is_not_null()).then(points)).to_series()


def positions(cells: pl.Series) -> Degrees:
    """One row for each cell's centre: longitude, then latitude."""
    if cells.null_count() == len(cells):
        return np.full((len(cells), 2), np.nan)
    pairs = pl.DataFrame({"cell": cells}).select(polars_h3.cell_to_latlng("cell")).to_series()
    return np.ascontiguousarray(pairs.list.to_array(2).to_numpy().round(DECIMALS)[:, ::-1])


def outline(hex_id: str) -> shapely.Geometry:
    """One hex as a shapely polygon."""
    return from_wkb(outlines(pl.Series([hex_id])))[0]


def centre(hex_id: str) -> shapely.Geometry:
    """One hex's centre as a shapely point."""
    return from_wkb(centres(pl.Series([hex_id])))[0]


def from_wkb(column: pl.Series) -> Shapes:
    return cast(Shapes, shapely.from_wkb(column.to_numpy()))


def to_wkb(shapes: Shapes) -> pl.Series:
    # GEOS winds its results clockwise, and both of our formats ask for the opposite.
    encoded = shapely.to_wkb(shapely.orient_polygons(shapes), flavor="iso", byte_order=1)
    return pl.Series("geometry", encoded.tolist(), pl.Binary)


def _packed(header: bytes, numbers: Degrees) -> pl.Series:
    """Shapes of one size are records of one layout, which is far quicker to fill in than to ask GEOS for."""
    records = np.empty((len(numbers), len(header) + 8 * numbers.shape[1]), np.uint8)
    records[:, : len(header)] = np.frombuffer(header, np.uint8)
    records[:, len(header) :].view("<f8")[:] = numbers
    return pl.Series("geometry", records).cast(pl.List(pl.UInt8)).cast(pl.Binary)


def _polygon(corners: Degrees) -> shapely.Geometry:
    """A cell of any number of corners, anywhere: over a pole or across the 180th meridian."""
    ring = np.vstack([corners, corners[:1]])
    ring[:, 0] = np.unwrap(ring[:, 0], period=360)
    if abs(ring[-1, 0] - ring[0, 0]) > 180:
        # The ring has gone right round the globe, so the cell reaches from it up to the pole.
        pole = np.copysign(90, ring[0, 1])
        ring = np.vstack([ring, [ring[-1, 0], pole], [ring[0, 0], pole]])
    globe = shapely.box(-180, -90, 180, 90)
    turns = [shapely.Polygon((ring + np.array([turn, 0])).round(DECIMALS)) for turn in (-360, 0, 360)]
    pieces = shapely.intersection(turns, globe)
    return shapely.union_all(pieces[shapely.area(pieces) > 0], grid_size=10**-DECIMALS)
