"""The biome die, its sub-dice, and the chance that a hex takes after a neighbour."""

import numpy as np

from worldgen.base.dice import Dice
from worldgen.grid.cells import Column
from worldgen.grid.patch import Patch
from worldgen.rules.sections.land import CLIMATES, LandRules, Scale

COPY_REACH = 8
"""Copies of copies are followed this far; one hex in 65,000 would go further."""
_HALVING_POINTS = 2
_FULL_ODDS = 30


def roll_table(dice: Dice, faces: list[int], subjects: Column) -> tuple[Column, Column]:
    """The face rolled and the row that it gives, on a table whose rows take some faces each."""
    roll = dice.roll_each(sum(faces), subjects)
    return roll, np.repeat(np.arange(len(faces)), faces).take(roll - 1)


def roll_variants(dice: Dice, sides: list[int], rows: Column, subjects: Column) -> Column:
    """The sub-die of each row; 0 where it has none."""
    size = np.array(sides).take(rows)
    return np.where(size > 0, dice.roll_each(size, subjects), 0)


def odds(scales: dict[Scale, Column], rules: LandRules) -> Column:
    """Biomes x N weights for the natural style."""
    points = np.arange(101)
    misses = np.zeros((len(rules.biomes), len(scales["relief"])), np.uint8)
    for row, biome in enumerate(rules.biomes.values()):
        for scale, (least, most) in biome.thrives.items():
            outside = np.maximum(np.maximum(least - points, points - most), 0)
            misses[row] += (-(-outside // _HALVING_POINTS)).astype(np.uint8).take(scales[scale])
    rolled = np.array([biome.abundance * bool(biome.faces) for biome in rules.biomes.values()], np.uint32)
    rolled[[rules.biome_for("sea"), rules.biome_for("river")]] = 0
    misses[rolled == 0] = 255
    # Measured from the best fit, so that some biome always has odds however ill they all suit.
    misses -= misses.min(axis=0)
    weights: Column = (rolled[:, None] << 16) >> np.minimum(misses, _FULL_ODDS)
    return weights


def roll_biomes(dice: Dice, cells: Column, rules: LandRules, scales: dict[Scale, Column] | None) -> Column:
    """The flat die of the book, or, given the land's scales, the same die weighted by them."""
    die = dice.stream("biome")
    if scales is None:
        return roll_table(die, [biome.faces for biome in rules.biomes.values()], cells)[1]
    weights = odds(scales, rules)
    left = die.roll_each(weights.sum(axis=0, dtype=np.uint32), cells)
    rows = np.zeros(len(cells), np.intp)
    for weight in weights[:-1]:
        left -= weight
        rows += left > 0
    return rows


def copy_sources(dice: Dice, patch: Patch, from_home: Column, copyable: Column, percent: int) -> Column:
    """The cell whose roll each cell ends up with.

    The book copies from a hex already revealed, which would make the map depend on the order of play.
    Here a hex counts as revealed before another if it is nearer to the planet's home cell.
    """
    copiers = np.flatnonzero(dice.stream("copy").roll_each(100, patch.cells) <= percent)
    around = patch.neighbours[:, copiers]
    earlier = (from_home[around] < from_home[copiers]) & copyable[around]
    whim = dice.stream("copy from").bits_each(patch.cells[around] * 3 + patch.cells[copiers]) | 1
    chosen = around[np.argmax(whim * earlier, axis=0), np.arange(len(copiers))]
    step = np.arange(len(patch))
    step[copiers] = np.where(earlier.any(axis=0), chosen, copiers)
    sources = step.copy()
    for _ in range(COPY_REACH - 1):
        sources[copiers] = step[sources[copiers]]
    return sources


def variants_by_climate(rules: LandRules, biome: Column, variant: Column, climate: Column) -> Column:
    """In the natural style the climate settles some sub-dice, so that ice lies only where it is cold."""
    settled = [
        [
            row.variants.index(row.climate_variants[name]) + 1 if name in row.climate_variants else 0
            for name in CLIMATES
        ]
        for row in rules.biomes.values()
    ]
    by_climate = np.array(settled)[biome, climate]
    return np.where(by_climate > 0, by_climate, variant)
