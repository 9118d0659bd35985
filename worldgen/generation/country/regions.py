"""Forests, ranges, seas and the like. Each is named from an anchor, so a huge one has several named parts."""

import numpy as np

from worldgen.base.dice import Dice
from worldgen.grid.cells import Column
from worldgen.grid.patch import Patch
from worldgen.grid.spread import in_dice_order, spread
from worldgen.rules.sections.land import GROUNDS, LandRules

_RADIUS = 16
REGION_REACH = 2 * _RADIUS + 1
"""To an anchor, and on to whatever could unseat it."""
_LEAST_LIKE_NEIGHBOURS = {"lake": 2, "range": 4, "canyon": 5, "swamp": 5}


def find_regions(dice: Dice, patch: Patch, biome: Column, rules: LandRules) -> tuple[Column, Column]:
    """For each wanted cell, its anchor (-1 in a patch too small to name) and its place in `GROUNDS`."""
    dice = dice.stream("regions")
    ground = np.array([GROUNDS.index(row.ground) for row in rules.biomes.values()], np.int8)
    ground = ground.take(biome[: len(patch)])
    like = patch.only_between(ground)
    company = (like.neighbours != np.arange(len(patch))).sum(axis=0, dtype=np.int8)
    inside = company >= np.array([_LEAST_LIKE_NEIGHBOURS.get(name, 6) for name in GROUNDS]).take(ground)
    inside &= biome[: len(patch)] != rules.biome_for("river")
    claim = np.where(inside, dice.roll_each(1 << 31, patch.cells), 1 << 31).astype(np.uint32)
    anchors = in_dice_order(
        dice, patch, np.flatnonzero(inside & (like.least_within(claim, _RADIUS) == claim))
    )
    like = like.within(_RADIUS)
    anchors = anchors[anchors < len(like)]
    owner = spread(like, anchors, _RADIUS).owner[: patch.wanted]
    return np.append(anchors, -1).take(owner), ground[: patch.wanted]
