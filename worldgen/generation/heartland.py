"""The heartland: the hexes of a seed's default map, among whose sites and realms phrases are dealt.

It is the same whatever the size of the map, so dealing keeps a small map a crop of a large one.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from worldgen.generation.worlds import make_world
from worldgen.grid import cells, lattice
from worldgen.grid.window import Window
from worldgen.model.settings import DEFAULT_SIZE

if TYPE_CHECKING:
    from worldgen.model.world import WorldData


def heartland(world: WorldData) -> dict[str, pl.DataFrame]:
    """Its hexes, sites and realms as they were generated. The sites nearest the centre come first.

    Where a pentagon leaves no room for a default map, there are none.
    """
    home = int(world.window.home, 16)
    window = lattice.window_at(home, DEFAULT_SIZE)
    if not lattice.is_regular(window):
        return {name: world.tables[name].clear() for name in ("hexes", "sites", "realms")}
    hexes = _within(world.hexes, window)
    # A world with stored prose is a campaign's, and may have been edited.
    if hexes.height < DEFAULT_SIZE[0] * DEFAULT_SIZE[1] or "site_prose" in world.tables:
        world = make_world(world.settings, world.book, window, world.plane)
        hexes = world.hexes
    sites = world.sites.join(hexes.select("hex_id"), on="hex_id", how="semi")
    steps = cells.steps_between(np.full(sites.height, home), cells.from_ids(sites["hex_id"]))
    return {
        "hexes": hexes,
        "sites": sites.sort(pl.Series(steps), "site_id"),
        "realms": world.realms.join(hexes.select("realm"), on="realm", how="semi").sort("capital_id"),
    }


def _within(hexes: pl.DataFrame, window: Window) -> pl.DataFrame:
    return hexes.filter(
        pl.col("hex_id").is_in(lattice.cell_ids(window, *lattice.every_hex(window)).implode())
    )
