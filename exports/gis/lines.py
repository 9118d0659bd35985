"""Rivers, roads and trails as lines from centre to centre."""

from collections.abc import Sequence

import numpy as np
import polars as pl
import shapely

from exports.gis.cells import DECIMALS, Degrees, Shapes, from_wkb, positions, to_wkb


def steps(table: pl.DataFrame) -> pl.DataFrame:
    """The table with a line from each `hex_id` to its `to_hex_id`."""
    ends = np.stack([positions(table["hex_id"]), positions(table["to_hex_id"])], axis=1)
    lines = shapely.linestrings(ends)
    for index in np.flatnonzero(np.abs(ends[:, 0, 0] - ends[:, 1, 0]) > 180):
        lines[index] = _cut(ends[index])
    return table.with_columns(to_wkb(lines))


def named_lines(table: pl.DataFrame, *totals: pl.Expr, directed: bool) -> pl.DataFrame:
    """The steps of each name, joined end to end. Those with no name make one row together."""
    named = steps(table).group_by("name", maintain_order=True)
    lines = named.agg("geometry", pl.len().cast(pl.Int32).alias("steps"), *totals)
    counts = lines["geometry"].list.len().to_numpy()
    parts, step = shapely.get_parts(from_wkb(lines["geometry"].explode()), return_index=True)
    owners = np.repeat(np.arange(len(lines)), counts)[step]
    bundles: Shapes = shapely.multilinestrings(parts, indices=owners) if len(parts) else parts
    return lines.drop("geometry").with_columns(to_wkb(shapely.line_merge(bundles, directed=directed)))


def trail_lines(trail: pl.DataFrame) -> pl.DataFrame:
    """One line for each leg of each track. A party that has not moved has none."""
    moved = (pl.col("hex_id") != pl.col("hex_id").shift()).fill_null(True)
    legs = trail.group_by("party", "track", "leg", maintain_order=True).agg(
        pl.col("hex_id").filter(moved),
        first_day=pl.col("day").min(),
        last_day=pl.col("day").max(),
        steps=moved.sum().cast(pl.Int32) - 1,
    )
    legs = legs.filter(pl.col("steps") > 0)
    lines = np.array([_cut(positions(cells)) for cells in legs["hex_id"]], object)
    return legs.drop("hex_id").with_columns(to_wkb(lines))


def _cut(path: Degrees) -> shapely.Geometry:
    """The line through the points, broken wherever it crosses the 180th meridian."""
    parts: list[list[Sequence[float]]] = [[path[0].tolist()]]
    for longitude, latitude in path[1:].tolist():
        from_longitude, from_latitude = parts[-1][-1]
        if abs(longitude - from_longitude) > 180:
            edge = float(np.copysign(180, from_longitude))
            share = (edge - from_longitude) / (longitude + 2 * edge - from_longitude)
            crossing = round(from_latitude + share * (latitude - from_latitude), DECIMALS)
            parts[-1].append((edge, crossing))
            parts.append([(-edge, crossing)])
        parts[-1].append((longitude, latitude))
    return shapely.MultiLineString(parts) if len(parts) > 1 else shapely.LineString(parts[0])
