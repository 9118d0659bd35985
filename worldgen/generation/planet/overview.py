"""A picture of the whole planet. It samples the land's noise directly, so it needs none of the tiles."""

import numpy as np
from PIL import ImageColor

from exports.canvas.image import Picture
from exports.picture.globe import draw_globe
from exports.style.palette import NATURE
from worldgen.base.errors import user_errors
from worldgen.generation.terrain import biomes, climate, relief
from worldgen.generation.terrain.own_coast import UNNAMED, named_biomes
from worldgen.generation.terrain.stages import Planet
from worldgen.generation.worlds import planet_of
from worldgen.grid import cells
from worldgen.grid.cells import Column
from worldgen.model.world import WorldData

_ICE = ImageColor.getrgb(NATURE["globe_ice"])
_TUNDRA = ImageColor.getrgb(NATURE["globe_tundra"])
_SEA_ICE_MARGIN = 5
_ABYSS_METRES = 2500


@user_errors()
def overview(world: WorldData) -> Picture:
    """The globe's continents, deserts and ice, with home marked."""
    planet = planet_of(world.settings, world.book, world.window, world.plane)
    sample = _natural if planet.natural and not planet.land else _hex_by_hex
    latitudes, longitudes = cells.degrees(np.array([planet.home]))
    return draw_globe(
        lambda points: sample(planet, points),
        f"{world.name} and the Wider World",
        f"Seed {world.seed} · {world.plane} Plane",
        (latitudes[0], longitudes[0]),
    )


def _palette(planet: Planet) -> Column:
    return np.array([ImageColor.getrgb(row.colour) for row in planet.rules.biomes.values()], np.float32)


def _natural(planet: Planet, positions: Column) -> tuple[Column, Column]:
    rules = planet.rules
    noise, points = planet.noise_at(positions)
    lie = relief.lay_relief(noise, points, rules.terrain)
    scales = climate.measure(noise, points, positions[2], lie.ridge, rules.terrain)
    metres = relief.elevation(lie, scales["relief"], lie.sea, np.array(False))

    # A pixel covers several hexes, so it takes the biomes' colours in proportion to their odds.
    odds = biomes.odds(scales, rules).astype(np.float32)
    colours = (odds / odds.sum(axis=0)).T @ _palette(planet)
    warmth = scales["warmth"]
    chill = np.clip((rules.terrain.cold_below - warmth) / 30, 0, 0.8)[:, None]
    colours += (np.array(_TUNDRA) - colours) * chill
    depth = np.clip(-metres[lie.sea] / _ABYSS_METRES, 0, 1)[:, None] ** 0.5
    colours[lie.sea] = _palette(planet)[rules.biome_for("sea")] * (1.15 - 0.4 * depth)
    colours[warmth < rules.terrain.frozen_below - _SEA_ICE_MARGIN * lie.sea] = _ICE
    return colours, np.maximum(metres, 0)


def _hex_by_hex(planet: Planet, positions: Column) -> tuple[Column, Column]:
    """The classic style's first rolls, or the GM's own land alone in the sea."""
    under = cells.cells_under(positions)
    biome = biomes.roll_biomes(planet.dice, under, planet.rules, None)
    if planet.land:
        named = named_biomes(planet.land, under, planet.rules)
        biome = np.where(named == UNNAMED, planet.rules.easiest_biome, named)
    return _palette(planet)[biome], np.zeros(len(under))
