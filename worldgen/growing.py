"""Adds hexes round a map, and leaves the ones that it has as they are."""

import polars as pl

from worldgen import limits
from worldgen.errors import WorldgenError
from worldgen.grid import lattice
from worldgen.making import make_world
from worldgen.world import TABLES, World

_ORDER = {"rivers": ("col", "row", "to_col", "to_row"), "roads": ("col", "row", "to_col", "to_row")}


def grow(world: World, west: int, east: int, north: int, south: int) -> World:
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
    tables = dict(world.tables) | {name: _joined(name, world, fresh.tables[name]) for name in TABLES}
    return World(world.settings, world.book, window, tables, world.plane)


def _joined(name: str, world: World, fresh: pl.DataFrame) -> pl.DataFrame:
    """The stored rows, which may have been edited or made by another generator, and the new land's."""
    stored, old = world.tables[name], world.window
    if name == "realms":
        new = fresh.filter(~pl.col("capital_id").is_in(stored["capital_id"].implode()))
        return pl.concat([stored, new], how="diagonal").sort("capital_id")
    on_old_map = pl.any_horizontal(
        pl.col(f"{end}col").is_between(old.first_col, old.last_col)
        & pl.col(f"{end}row").is_between(old.first_row, old.last_row)
        for end in ("", "to_")
        if f"{end}col" in fresh
    )
    both = pl.concat([stored, fresh.filter(~on_old_map)], how="diagonal")
    return both.sort(_ORDER.get(name, ("col", "row")), maintain_order=True)
