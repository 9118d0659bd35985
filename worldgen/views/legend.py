"""What both views say about a map: its subtitle, and how its biomes and sites are drawn."""

from __future__ import annotations

from typing import TYPE_CHECKING

from exports.view import Look
from worldgen.generation.records import LandRules
from worldgen.rules import MATERIAL

if TYPE_CHECKING:
    from worldgen.world import World


def subtitle(opening: str, world: World, day: int) -> str:
    plane = [] if world.plane == MATERIAL else [f"Plane: {world.plane}"]
    return " · ".join([opening, *plane, str(world.start_date.plus(day - 1))])


def looks(world: World) -> dict[str, Look]:
    biomes = world.rules.section(LandRules).biomes
    return {name: Look(biome.colour, biome.symbol) for name, biome in biomes.items()}


def site_symbols(world: World) -> dict[str, str]:
    return {name: kind.symbol or name for name, kind in world.rules.section(LandRules).sites.items()}
