"""A piece of the planet to work on: some cells, a margin round them, and who neighbours whom."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from worldgen.grid import cells as h3
from worldgen.grid import lattice
from worldgen.grid.cells import Column
from worldgen.grid.window import Window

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
    regular: bool = False
    """Whether each row of `neighbours` is one direction, the first three of them 120 degrees apart."""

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

    @classmethod
    def of_map(cls, window: Window, margin: int) -> Patch:
        """As `around` a map's hexes. If the margin too is a true lattice, arithmetic finds neighbours."""
        outer = lattice.widened(window, *[margin + 1] * 4)
        if not lattice.is_regular(outer):
            return cls.around(lattice.cells_at(window, *lattice.every_hex(window)), margin)
        cols, rows = lattice.every_hex(outer)
        lower = 1 - (cols & 1)
        half_rows = 2 * rows + lower
        across = np.maximum(np.maximum(window.first_col - cols, cols - window.last_col), 0)
        down = np.maximum(
            np.maximum(2 * window.first_row - half_rows, half_rows - 2 * window.last_row - 1), 0
        )
        ring = np.maximum(across, (across + down + 1) >> 1).astype(np.uint16)
        ends = np.bincount(ring)[: margin + 1].cumsum()
        order = np.argsort(ring, kind="stable")[: ends[-1]]

        new_index = np.full(len(ring), len(order))
        new_index[order] = np.arange(len(order))
        beside, height = order + lower.take(order), outer.size[1]
        sides = (
            order - 1,
            beside + height,
            beside - height,
            order + 1,
            beside - height - 1,
            beside + height - 1,
        )
        neighbours = np.empty((6, len(order)), np.intp)
        for side, found in zip(sides, neighbours, strict=True):
            new_index.take(side, out=found, mode="wrap")
        places = lattice.cells_at(window, cols.take(order), rows.take(order))
        return cls(places, neighbours, tuple(ends.tolist()), regular=True).within(margin)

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
        return Patch(self.cells[:count], neighbours, self.ring_ends[: margin + 1], self.regular)

    def least_within(self, values: Column, steps: int) -> Column:
        """The least of the values within some steps of each cell."""
        least = values.copy()
        for _ in range(steps):
            # On a lattice, one step each in three directions, taken in turn, covers all six.
            before = least if self.regular else least.copy()
            for side in self.neighbours[: 3 if self.regular else 6]:
                np.minimum(least, before.take(side, mode="wrap"), out=least)  # spares the check of bounds
        return least

    def touches(self, marked: Column) -> Column:
        """Which cells are marked, or have a marked neighbour."""
        return ~self.least_within(~marked, 1)

    def only_between(self, kinds: Column) -> Patch:
        """The same cells, in which only those of one kind are neighbours."""
        alike = kinds.take(self.neighbours) == kinds
        return Patch(self.cells, np.where(alike, self.neighbours, np.arange(len(self))), self.ring_ends)
