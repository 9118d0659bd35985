"""Shares a patch out among some source cells: each cell goes to the one that reaches it most cheaply."""

from dataclasses import dataclass

import numpy as np

from worldgen.base.dice import Dice
from worldgen.grid.cells import Column
from worldgen.grid.patch import Patch

_OWNER_BITS = 21
_BARRED = 255


@dataclass(frozen=True)
class Spread:
    owner: Column
    """For each cell, the place in `sources` of its source, or -1."""
    cost: Column


def in_dice_order(dice: Dice, patch: Patch, sources: Column) -> Column:
    """Each source once, in an order that is the same on any patch."""
    sources = np.unique(sources)
    ordered: Column = sources[np.argsort(dice.bits_each(patch.cells[sources]), kind="stable")]
    return ordered


def spread(
    patch: Patch, sources: Column, steps: int, step_costs: Column | None = None, cheapest: int = 1
) -> Spread:
    """Spread no further than `steps` of the cheapest cells would go. Ties go to the earlier source.

    `step_costs` is the cost of entering each cell, 0 where none may; without it, each costs 1.
    """
    # Cost and owner share one integer, so that one minimum settles both.
    unreached = ((steps + 1) * cheapest) << _OWNER_BITS
    entering = 1 if step_costs is None else np.where(step_costs > 0, step_costs, _BARRED).astype(np.int32)
    entering <<= _OWNER_BITS
    best = np.full(len(patch), unreached, np.int32)
    best[sources] = np.arange(len(sources))
    for _ in range(steps):
        np.minimum(best, patch.least_within(best, 1) + entering, out=best)
    return Spread(np.where(best < unreached, best & ((1 << _OWNER_BITS) - 1), -1), best >> _OWNER_BITS)


def borders(patch: Patch, shares: Spread) -> tuple[Column, Column]:
    """Each pair of adjacent cells with different owners, the earlier owner's cell first."""
    owner = shares.owner
    sides, near = np.nonzero((owner.take(patch.neighbours) > owner) & (owner >= 0))
    return near, patch.neighbours[sides, near]


def first_of_each(groups: Column, ranking: Column) -> Column:
    """The index of the lowest-ranked member of each group, in order of group."""
    order = np.argsort(ranking, kind="stable")
    return order[np.unique(groups[order], return_index=True)[1]]
