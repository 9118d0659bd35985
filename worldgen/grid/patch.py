"""A piece of the planet to work on: some cells, a margin round them, and who neighbours whom."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from worldgen.grid import cells as h3
from worldgen.grid.cells import Column

_BLOCK_RESOLUTION = 4
_BLOCK_WIDTH = 7
_BLOCK_RADIUS = 4
"""A coarse block's centre is this many hexes from the next one's, and at most this far from its own cells."""


@dataclass(frozen=True)
class Patch:
    """The wanted cells first, in their own order, then the margin ring by ring.

    A stage that looks some steps away is right only that many steps inside the patch's edge. So each
    later stage works on a shorter prefix, which `within` gives.
    """

    cells: Column
    neighbours: Column
    """6 x N indexes, in no set order. A cell stands in for each neighbour that it lacks."""
    ring_ends: tuple[int, ...]

    @classmethod
    def around(cls, wanted: Column, margin: int) -> Patch:
        blocks = h3.distinct(h3.parents(wanted, _BLOCK_RESOLUTION))
        # Several small disks, because one large disk round every block repeats most of the work.
        for left in range(math.ceil((margin + 1 + 2 * _BLOCK_RADIUS) / _BLOCK_WIDTH), 0, -3):
            blocks = h3.disks(blocks, min(left, 3))
        pool = h3.children(blocks)
        adjacent = h3.places_among(pool, h3.neighbourhoods(pool)[:, 1:])

        rings = [np.searchsorted(pool, wanted)]
        unmet = np.ones(len(pool), bool)
        for _ in range(margin):
            unmet[rings[-1]] = False
            touched = np.zeros(len(pool), bool)
            touched[adjacent.take(rings[-1], axis=0)] = True
            rings.append(np.flatnonzero(touched & unmet))

        order = np.concatenate(rings)
        new_index = np.full(len(pool) + 1, len(order))
        new_index[order] = np.arange(len(order))
        neighbours = new_index.take(adjacent.take(order, axis=0).T)
        ends = tuple(np.cumsum([len(ring) for ring in rings]).tolist())
        return cls(pool[order], neighbours, ends).within(margin)

    def __len__(self) -> int:
        return len(self.cells)

    @property
    def wanted(self) -> int:
        return self.ring_ends[0]

    def within(self, margin: int) -> Patch:
        count = self.ring_ends[margin]
        neighbours = self.neighbours[:, :count].copy()
        rim_start = self.ring_ends[margin - 1] if margin else 0
        rim = neighbours[:, rim_start:]
        np.copyto(rim, np.arange(rim_start, count), where=rim >= count)
        return Patch(self.cells[:count], neighbours, self.ring_ends[: margin + 1])

    def least_nearby(self, values: Column) -> Column:
        """The least of each cell's neighbours' values."""
        least: Column = values.take(self.neighbours[0], mode="wrap")  # spares the check of bounds
        for side in self.neighbours[1:]:
            np.minimum(least, values.take(side, mode="wrap"), out=least)
        return least

    def least_within(self, values: Column, steps: int) -> Column:
        for _ in range(steps):
            values = np.minimum(values, self.least_nearby(values))
        return values

    def touches(self, marked: Column) -> Column:
        """Which cells are marked, or have a marked neighbour."""
        return ~self.least_within(~marked, 1)

    def only_between(self, kinds: Column) -> Patch:
        """The same cells, in which only those of one kind are neighbours."""
        alike = kinds.take(self.neighbours) == kinds
        return Patch(self.cells, np.where(alike, self.neighbours, np.arange(len(self))), self.ring_ends)
