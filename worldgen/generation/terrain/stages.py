"""The physical land of a patch, in either style."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from worldgen.base.dice import Dice
from worldgen.generation.terrain import biomes, climate, relief
from worldgen.generation.terrain.homeland import planet_shift
from worldgen.generation.terrain.noise import Noise
from worldgen.generation.terrain.own_coast import COAST_REACH, UNNAMED, named_biomes, own_relief, own_warmth
from worldgen.generation.terrain.rivers import LAKE_REACH, RIVER_REACH, Rivers, fill_hollows, trace_rivers
from worldgen.grid import cells
from worldgen.grid.cells import Column
from worldgen.grid.patch import Patch
from worldgen.model.settings import OwnLand
from worldgen.rules.sections.land import LandRules, Style

_CLASSIC_METRES = {"range": 2000, "hills": 600, "canyon": 400, "lake": 50, "swamp": 50}
_CLASSIC_PLAIN_METRES = 150


@dataclass(frozen=True)
class Planet:
    """What every stage needs to know, wherever on the planet it works."""

    dice: Dice
    well_dice: Dice
    """The same on every plane."""
    rules: LandRules
    natural: bool
    home: int
    start: int
    start_rank: int | None
    """Of the settlement at the start: 0 for none, and None on a plane where play does not start."""
    land: OwnLand | None

    @property
    def style(self) -> Style:
        return self.rules.styles.natural if self.natural else self.rules.styles.classic

    @property
    def terrain_reach(self) -> int:
        if not self.natural:
            return biomes.COPY_REACH
        return max(RIVER_REACH, biomes.COPY_REACH + LAKE_REACH) + (COAST_REACH if self.land else 0)

    def noise_at(self, positions: Column) -> tuple[Noise, Column]:
        noise = Noise(self.dice.stream("noise"))
        return noise, noise.place(positions) + planet_shift(self.dice, noise, self.home, self.rules)


@dataclass(frozen=True)
class Terrain:
    """Columns that are right as far as the margin that was asked for."""

    positions: Column
    biome: Column
    variant: Column
    elevation: Column
    warmth: Column
    rivers: Rivers


def lay_terrain(planet: Planet, whole: Patch, margin: int) -> Terrain:
    positions = cells.positions(whole.cells)
    return (_natural if planet.natural else _classic)(planet, whole, margin, positions)


def _rolled(
    planet: Planet, patch: Patch, positions: Column, rolls: Column, copyable: Column
) -> tuple[Column, Column]:
    """Biomes and their sub-dice, once some hexes have copied a neighbour."""
    away = positions[:, : len(patch)].astype(float) - cells.positions(np.array([planet.home]))
    away *= away
    percent = planet.style.copy_percent
    sources = biomes.copy_sources(planet.dice, patch, away[0] + away[1] + away[2], copyable, percent)
    return rolls.take(sources), patch.cells.take(sources)


def _variants(planet: Planet, biome: Column, rolled_at: Column) -> Column:
    sides = [len(row.variants) for row in planet.rules.biomes.values()]
    return biomes.roll_variants(planet.dice.stream("biome variant"), sides, biome, rolled_at)


def _classic(planet: Planet, patch: Patch, margin: int, positions: Column) -> Terrain:
    rules = planet.rules
    rolls = biomes.roll_biomes(planet.dice, patch.cells, rules, None)
    biome, rolled_at = _rolled(planet, patch, positions, rolls, np.ones(len(patch), bool))
    if planet.land:
        named = named_biomes(planet.land, patch.cells, rules)
        biome = np.where(named == UNNAMED, biome, named)
    heights = [_CLASSIC_METRES.get(row.ground, _CLASSIC_PLAIN_METRES) for row in rules.biomes.values()]
    elevation = np.where(biome == rules.biome_for("sea"), -100, np.array(heights).take(biome))
    nothing = np.zeros(len(patch), int)
    temperate = nothing + max(rules.terrain.cold_below, rules.terrain.frozen_below)
    return Terrain(
        positions,
        biome,
        _variants(planet, biome, rolled_at),
        elevation,
        own_warmth(planet.land, patch.cells, temperate, rules.terrain) if planet.land else temperate,
        Rivers(nothing, nothing, nothing),
    )


def _natural(planet: Planet, whole: Patch, margin: int, positions: Column) -> Terrain:
    dice, rules = planet.dice, planet.rules
    sea_row, lake_row, river_row = rules.biome_for("sea"), rules.biome_for("lake"), rules.biome_for("river")
    noise, points = planet.noise_at(positions)
    lie = relief.lay_relief(noise, points, rules.terrain)
    named = np.full(len(whole), UNNAMED)
    if planet.land:
        named = named_biomes(planet.land, whole.cells, rules)
        lie = own_relief(planet.land, noise, points, lie, whole, named, rules)
    free = (named == UNNAMED) & (whole.cells != planet.start)
    sea = lie.sea & (whole.cells != planet.start)
    patch = whole.within(margin + biomes.COPY_REACH)
    near = slice(len(patch))
    with ThreadPoolExecutor(1) as aside:
        measured = aside.submit(
            climate.measure,
            noise,
            points[:, near],
            positions[2, near],
            lie.ridge[near],
            rules.terrain,
            lie.rugged,
        )
        floor = lie.drainage
        lake = fill_hollows(dice, whole, floor, free & ~whole.touches(sea)) | (named == lake_row)
        rivers = trace_rivers(dice, whole, floor, lie.upland, sea, lake, rules.terrain.springs_per_thousand)

    named, free, sea, lake, flow = named[near], free[near], sea[near], lake[near], rivers.flow[near]
    scales = measured.result()
    if planet.land:
        scales["warmth"] = own_warmth(planet.land, patch.cells, scales["warmth"], rules.terrain)
    rolls = biomes.roll_biomes(dice, patch.cells, rules, scales)
    biome, rolled_at = _rolled(planet, patch, positions, rolls, ~(sea | lake))
    biome[(flow >= rules.terrain.great_river_springs) | ((flow > 0) & (biome == lake_row))] = river_row
    biome[~free & (biome == lake_row)] = rules.easiest_biome
    biome[lake] = lake_row
    biome = np.where(sea, sea_row, np.where(named == UNNAMED, biome, named))

    climates = climate.climates(scales["warmth"], rules.terrain)
    variant = biomes.variants_by_climate(rules, biome, _variants(planet, biome, rolled_at), climates)
    elevation = relief.elevation(lie, scales["relief"], sea, lake | (flow > 0))
    return Terrain(positions, biome, variant, elevation, scales["warmth"], rivers)
