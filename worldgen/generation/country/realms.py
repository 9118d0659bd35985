"""Realms, which spread from their capitals until they meet a rival, the sea or hard country."""

import numpy as np

from worldgen.base.dice import Dice
from worldgen.grid.cells import Column
from worldgen.grid.patch import Patch
from worldgen.grid.spread import in_dice_order, spread
from worldgen.rules.sections.land import CHEAPEST_STEP

REALM_REACH = 20
_LAKE_COST = 8


def claim_realms(dice: Dice, patch: Patch, road_costs: Column, sea: Column, capitals: Column) -> Column:
    """For each wanted cell, the cell of its capital, or -1 in unclaimed land."""
    near = slice(len(patch))
    costs = np.where(road_costs[near] > 0, road_costs[near], _LAKE_COST * ~sea[near])
    capitals = in_dice_order(dice.stream("realms"), patch, capitals[capitals < len(patch)])
    owner = spread(patch, capitals, REALM_REACH, costs, CHEAPEST_STEP).owner
    claimed: Column = np.append(capitals, -1).take(owner[: patch.wanted])
    return claimed
