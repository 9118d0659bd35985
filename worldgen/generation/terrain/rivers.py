"""Lakes in the hollows, and rivers traced from springs down to a lake or the sea."""

from dataclasses import dataclass

import numpy as np

from worldgen.base.dice import Dice
from worldgen.grid.cells import Column
from worldgen.grid.patch import Patch

_FLOODED_RINGS = 2
LAKE_REACH = _FLOODED_RINGS + 2
_LONGEST = 28
_SHORTEST = 4
RIVER_REACH = _LONGEST + 1 + LAKE_REACH
"""A hex has a river if a spring upstream reaches water, and the whole of that course lies this near."""
_DEEPEST_METRES = 9


@dataclass(frozen=True)
class Rivers:
    downstream: Column
    flow: Column
    """How many springs feed each cell: 0 where there is no river."""
    source: Column
    """The spring of the longest course through each cell, after which its river is named."""


def fill_hollows(dice: Dice, patch: Patch, floor: Column, floodable: Column) -> Column:
    """Which cells are lake: each hollow, and what it floods of the next two rings."""
    hollow = floodable & (patch.least_within(floor, 1) >= floor)
    depth = dice.stream("lake depth").roll_each(_DEEPEST_METRES, patch.cells[hollow])
    below_surface = np.full(len(patch), np.inf, np.float32)
    below_surface[hollow] = -(floor[hollow] + depth)
    for _ in range(_FLOODED_RINGS):
        nearest = patch.least_within(below_surface, 1)
        below_surface = np.where(floodable & (floor < -nearest), nearest, np.inf)
    return np.isfinite(below_surface)


def _downstream(dice: Dice, patch: Patch, floor: Column, sea: Column, water: Column) -> Column:
    """A lower neighbour of each cell, by dice: the steepest would give ruler-straight rivers."""
    bits = dice.stream("meander").bits_each(patch.cells).astype(np.uint32) | 1
    level = np.where(sea, np.float32(-1e6), floor)
    stay = np.arange(len(patch))
    choice, best = stay, np.zeros(len(patch), np.float32)
    for side in patch.neighbours:
        whim = (bits * (bits.take(side) >> 1) >> 8).astype(np.float32) + 1
        pull = np.sqrt(np.maximum(floor - level.take(side), 0)) * whim
        choice = np.where(pull > best, side, choice)
        np.maximum(best, pull, out=best)
    choice = np.where(water, stay, choice)
    # Where two steps lead to a neighbour, take one: a hairpin reads as a knot on the map.
    second = choice.take(choice)
    return np.where((patch.neighbours == second).any(axis=0), second, choice)


def trace_rivers(
    dice: Dice, patch: Patch, floor: Column, upland: Column, sea: Column, lake: Column, per_thousand: int
) -> Rivers:
    water = sea | lake
    downstream = _downstream(dice, patch, floor, sea, water)
    chance = np.where(upland, per_thousand * 5, per_thousand)
    springs = np.flatnonzero(~water & (dice.stream("spring").roll_each(5000, patch.cells) <= chance))

    steps = [springs]
    for _ in range(_LONGEST):
        steps.append(downstream.take(steps[-1]))
    courses = np.stack(steps, axis=1)
    lengths = (~water.take(courses)).sum(axis=1)
    kept = np.flatnonzero(water.take(courses[:, -1]) & (lengths >= _SHORTEST))
    ties = dice.stream("main stream").bits_each(patch.cells[springs[kept]])
    courses = courses[kept[np.lexsort((ties, -lengths[kept]))]]

    numbers, along = np.nonzero(~water.take(courses))
    wet = courses[numbers, along]
    first = np.full(len(patch), len(courses))
    np.minimum.at(first, wet, numbers)
    return Rivers(
        downstream, np.bincount(wet, minlength=len(patch)), np.append(courses[:, 0], -1).take(first)
    )
