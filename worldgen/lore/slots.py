"""A small number for each cell that no other cell near it has, so that names and lines never repeat.

Cells with the same last four H3 digits lie 49 hexes apart, further than the corners of a default map.
That fails only where the lattice turns, so cells on the two sides of such a seam get different shades.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from worldgen.base.dice import Dice

Numbers = NDArray[np.int64]

_BLOCK = 7**4
SLOTS = 5 * _BLOCK

# A four-colouring of H3's base cells. The fifth shade is for one side of each pentagon's seam.
_SHADES = np.array(
    list(
        "0122110022010113022102121023101002012311130122020123111030132"
        "0200021110012323221011120123331000301313212202121103300103312"
    ),
    dtype=np.int64,
)
_HAS_SEAM = np.isin(np.arange(122), (4, 14, 24, 38, 49, 58, 63, 72, 83, 97, 107, 117))
_BESIDE_SEAM = 5


def ancestors(cells: Numbers, resolution: int) -> Numbers:
    """A number shared by the cells that have one H3 parent at `resolution`."""
    return cells >> (45 - 3 * resolution)


def slots(cells: Numbers) -> Numbers:
    """For each resolution-6 cell, a number below `SLOTS`."""
    base = ancestors(cells, 0) & 127
    first, second, *last = (ancestors(cells, resolution) & 7 for resolution in range(1, 7))
    sector = np.where(first == 0, second, first)
    slot = np.where(_HAS_SEAM[base] & (sector == _BESIDE_SEAM), 4, _SHADES[base])
    for digit in last:
        slot = slot * 7 + digit
    return slot


def deal(dice: Dice, numbers: Numbers, sizes: Sequence[int | Numbers]) -> list[Numbers]:
    """One pick below each size. Numbers that differ, below the sizes' product, get different picks.

    Each pick in turn is shifted by a hash of the others, which shuffles them and can be undone.
    """
    picks = []
    for size in sizes:
        numbers, pick = np.divmod(numbers, size)
        picks.append(pick)
    for turn, size in enumerate(sizes):
        others = np.full(len(numbers), turn)
        for pick in picks[:turn] + picks[turn + 1 :]:
            others = others * 4099 + pick
        picks[turn] = (picks[turn] + dice.roll_each(size, others)) % size
    return picks
