"""Adds hexes round a map, and leaves the ones that it has as they are."""

import polars as pl

from worldgen.base import limits
from worldgen.base.errors import WorldgenError
from worldgen.generation.worlds import make_world
from worldgen.grid import lattice
from worldgen.model.tables import WORLD_TABLES
from worldgen.model.world import WorldData


def grow(world: WorldData, west: int, east: int, north: int, south: int) -> WorldData:
    sides = [
        limits.whole_number(by, "The hexes to grow by", 0, limits.MAP_SIDE)
        for by in (west, east, north, south)
    ]
    window = lattice.widened(world.window, *sides)
    width, height = window.size
    if max(width, height) > limits.MAP_SIDE:
        raise WorldgenError(
            f"The map would be {width}x{height}; the limit is {limits.MAP_SIDE} hexes each way."
        )
    if not lattice.is_regular(window):
        raise WorldgenError(
            "The map cannot grow that far: it would come too near one of the twelve pentagons that close the "
            "planet's grid. Grow it by less, or on another side."
        )
    fresh = make_world(world.settings, world.book, window, world.plane)
    tables = dict(world.tables) | {name: _joined(name, world, fresh.tables[name]) for name in WORLD_TABLES}
    return WorldData(world.settings, world.book, window, tables, world.plane, world.name, world.rewritten)


def _joined(name: str, world: WorldData, fresh: pl.DataFrame) -> pl.DataFrame:
    """The stored rows, which may have been edited or made by another generator, and the new land's."""
    stored, old = world.tables[name], world.window
    table = WORLD_TABLES[name]
    if "col" not in table.columns:
        return pl.concat([stored, fresh.join(stored, table.key, "anti")], how="diagonal").sort(table.order)
    on_old_map = pl.any_horizontal(
        pl.col(f"{end}col").is_between(old.first_col, old.last_col)
        & pl.col(f"{end}row").is_between(old.first_row, old.last_row)
        for end in ("", "to_")
        if f"{end}col" in fresh
    )
    both = pl.concat([stored, fresh.filter(~on_old_map)], how="diagonal")
    return both.sort(table.order, maintain_order=True)
