"""Roads between neighbouring settlements, from one spread out of all of them at once."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from worldgen.base.dice import Dice
from worldgen.grid.cells import Column
from worldgen.grid.patch import Patch
from worldgen.grid.spread import Spread, borders, first_of_each, in_dice_order, spread
from worldgen.rules.sections.land import CHEAPEST_STEP, LandRules

_HALF_LENGTH = 7
ROAD_REACH = 5 * _HALF_LENGTH + 3
"""From a step to its settlement, on to the road's far end, and out to a third settlement's border with it."""


@dataclass(frozen=True)
class Roads:
    """One entry a step."""

    start: Column
    end: Column
    midpoint: Column
    """The cell halfway along the road, from which it takes its name."""


def step_costs(dice: Dice, patch: Patch, biome: Column, rules: LandRules) -> Column:
    """The cost of building into each cell; 0 where none may. The die keeps roads from running straight."""
    costs = np.array([row.road_cost or 0 for row in rules.biomes.values()]).take(biome[: len(patch)])
    return np.where(costs > 0, costs + dice.stream("road cost").roll_each(3, patch.cells) // 3, 0)


def lay_roads(dice: Dice, patch: Patch, costs: Column, settlements: Column) -> Roads:
    dice = dice.stream("roads")
    shares = spread(patch, in_dice_order(dice, patch, settlements), _HALF_LENGTH, costs, CHEAPEST_STEP)
    near, far = borders(patch, shares)
    luck = dice.roll_each(1 << 31, patch.cells[near] * 3 + patch.cells[far])
    length = ((shares.cost[near] + shares.cost[far]).astype(np.int64) << 32) + luck
    best = first_of_each(shares.owner[near] * np.int64(len(settlements)) + shares.owner[far], length)
    best = best[~_longest_sides(shares.owner[near[best]], shares.owner[far[best]], length[best])]
    near, far, length = near[best], far[best], length[best]

    # Walk home from both sides of each border.
    starts, ends, roads = [near], [far], [np.arange(len(near))]
    here, road = np.concatenate([near, far]), np.tile(roads[0], 2)
    while (away := shares.cost[here] > 0).any():
        starts.append(here[away])
        here, road = _homeward(dice, patch, shares, here[away]), road[away]
        ends.append(here)
        roads.append(road)
    start, end, road = map(np.concatenate, (starts, ends, roads))
    # A stretch that several roads share belongs to the shortest.
    kept = first_of_each(start * len(patch) + end, length[road])
    return Roads(start[kept], end[kept], near[road[kept]])


def _longest_sides(first: Column, second: Column, length: Column) -> Column:
    """Which links are the longest side of a triangle, and so not worth building."""
    links = pl.DataFrame({"a": first, "b": second, "length": length}).with_row_index("link")
    triangles = links.join(links, left_on="b", right_on="a", suffix="_2").join(
        links, left_on=("a", "b_2"), right_on=("a", "b"), suffix="_3"
    )
    sides, lengths = (triangles.select(f"^{name}.*$").to_numpy() for name in ("link", "length"))
    longest = np.zeros(len(links), bool)
    longest[sides[np.arange(len(sides)), lengths.argmax(axis=1)]] = True
    return longest


def _homeward(dice: Dice, patch: Patch, shares: Spread, cells: Column) -> Column:
    around = patch.neighbours[:, cells]
    ranking = (shares.cost[around].astype(np.int64) << 32) + dice.roll_each(1 << 31, patch.cells[around])
    ranking[shares.owner[around] != shares.owner[cells]] = 1 << 62
    homeward: Column = around[ranking.argmin(axis=0), np.arange(len(cells))]
    return homeward
