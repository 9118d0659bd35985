"""What both views say about a map: its subtitle, and how its biomes and sites are drawn."""

from __future__ import annotations

from typing import TYPE_CHECKING

from exports.view import Look
from worldgen.rules.built_in import MATERIAL
from worldgen.rules.sections.land import LandRules

if TYPE_CHECKING:
    from worldgen.model.world import WorldData


def subtitle(opening: str, world: WorldData, day: int) -> str:
    plane = [] if world.plane == MATERIAL else [f"Plane: {world.plane}"]
    return " · ".join([opening, *plane, str(world.start_date.plus(day - 1))])


def looks(world: WorldData) -> dict[str, Look]:
    biomes = world.rules.section(LandRules).biomes
    return {name: Look(biome.colour, biome.symbol) for name, biome in biomes.items()}


def site_symbols(world: WorldData) -> dict[str, str]:
    return {name: kind.symbol or name for name, kind in world.rules.section(LandRules).sites.items()}
