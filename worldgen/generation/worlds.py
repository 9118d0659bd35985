"""Makes a world from its settings. The generator's libraries load only when one is made."""

from __future__ import annotations

from typing import TYPE_CHECKING

from worldgen.grid.window import Window
from worldgen.model.settings import Settings
from worldgen.model.world import WorldData
from worldgen.rules.book import Rules
from worldgen.rules.built_in import MATERIAL

if TYPE_CHECKING:
    from worldgen.generation.terrain.stages import Planet


def planet_of(settings: Settings, book: Rules, window: Window, plane: str = MATERIAL) -> Planet:
    from worldgen.generation.terrain.stages import Planet
    from worldgen.rules.sections.land import LandRules

    land = settings.land if plane == MATERIAL else None
    return Planet(
        dice=settings.dice_on(plane),
        well_dice=settings.dice_on(MATERIAL).stream("wells"),
        rules=book.on(plane).section(LandRules),
        natural=settings.style == "natural",
        home=int(window.home, 16),
        start=int(land.start if land else window.home, 16),
        start_rank=settings.start_rank if plane == MATERIAL else None,
        land=land,
    )


def make_world(settings: Settings, book: Rules, window: Window, plane: str = MATERIAL) -> WorldData:
    from worldgen.generation.map_tables import generate_tables

    tables = generate_tables(planet_of(settings, book, window, plane), book.on(plane), window)
    world = WorldData(settings, book, window, tables, plane)
    world.name = _country_name(world)
    return world


def on_plane(world: WorldData, plane: str) -> WorldData:
    """The same map on another plane."""
    return make_world(world.settings, world.book, world.window, plane)


def _country_name(world: WorldData) -> str:
    """A word in the tongue spoken at the home cell."""
    import numpy as np
    import polars as pl

    from worldgen.lore.names import feature_names

    home = np.array([int(world.window.home, 16)])
    return str(feature_names(world.dice, world.rules, home, pl.Series(["country"])).item())
