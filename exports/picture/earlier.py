"""A view as it stood on an earlier day of its trail."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from exports.view import View

Discoveries = Sequence[tuple[int, int, int, str]]
"""A column, a row, a day, and what was first put on the map there that day: a "hex" or a "site"."""


def _among(frame: pl.DataFrame, places: pl.DataFrame, prefix: str = "") -> pl.Series:
    def keys(rows: pl.DataFrame, prefix: str = "") -> pl.Series:
        return rows[f"{prefix}col"].cast(pl.Int64) * 2**20 + rows[f"{prefix}row"]

    return keys(frame, prefix).is_in(keys(places).implode())


def as_known_on(view: View, day: int, discoveries: Discoveries | None) -> View:
    """The trail as far as that day, and with `discoveries` only what had been found by then.

    Any other hex waits for the trail to reach it. What the factions are about today is left out.
    """
    trail = view.trail.filter(pl.col("day") <= day)
    earlier = replace(view, trail=trail, tables={}, absent=())
    if "day" in view.rumours.columns:
        earlier = replace(earlier, rumours=view.rumours.filter(pl.col("day") <= day))
    if discoveries is None:
        return earlier
    schema = {"col": pl.Int32, "row": pl.Int32, "day": pl.Int32, "what": pl.String}
    found = pl.DataFrame(discoveries, schema, orient="row").filter(pl.col("day") <= day)
    hexes = view.hexes.filter(_among(view.hexes, found.filter(what="hex")) | _among(view.hexes, trail))
    rivers, roads = (
        ways.filter(_among(ways, hexes) | _among(ways, hexes, "to_")) for ways in (view.rivers, view.roads)
    )
    sites = earlier.sites.filter(_among(view.sites, found.filter(what="site")))
    return replace(earlier, hexes=hexes, sites=sites, rivers=rivers, roads=roads)
