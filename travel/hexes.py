"""Places on a map of flat-top hexes, in which even-numbered columns sit half a hex lower.

A place is one integer that packs two axial coordinates, so a step is an addition, and the
difference between two places is an offset that can be added to a third.
"""

from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

Hex: TypeAlias = int

MILES_PER_HEX = 6
_SPAN = 1 << 14
_ORIGIN = _SPAN // 2

DIRECTIONS = ("N", "NE", "SE", "S", "SW", "NW")
STEPS = (-1, _SPAN - 1, _SPAN, 1, 1 - _SPAN, -_SPAN)
"""What to add to a place to go one hex in each of `DIRECTIONS`, clockwise from north."""


def hex_at(col: int, row: int) -> Hex:
    return (col + _ORIGIN) * _SPAN + row - (col - 1) // 2 + _ORIGIN


def digits_to(place: Hex, neighbours: Iterable[Hex]) -> str:
    """The ways from a place to some of its neighbours, as digits that index `STEPS`."""
    return "".join(sorted(str(STEPS.index(beside - place)) for beside in neighbours))


def neighbours_by(place: Hex, digits: str) -> list[Hex]:
    return [place + STEPS[int(digit)] for digit in digits]


def col_row(place: Hex) -> tuple[int, int]:
    col = place // _SPAN - _ORIGIN
    return col, place % _SPAN - _ORIGIN + (col - 1) // 2


def distance(start: Hex, end: Hex) -> int:
    """The number of steps between two places, as the crow flies."""
    across = end // _SPAN - start // _SPAN
    down = end % _SPAN - start % _SPAN
    return (abs(across) + abs(down) + abs(across + down)) // 2


_TAN_22 = 0.414


def bearing(start: Hex, end: Hex) -> str:
    """The nearest of the compass's eight points; empty if the places are one."""
    across = end // _SPAN - start // _SPAN
    east, south = across * 0.866, end % _SPAN - start % _SPAN + across / 2
    up_or_down = "NS"[south > 0] * (abs(south) > abs(east) * _TAN_22)
    return up_or_down + "WE"[east > 0] * (abs(east) > abs(south) * _TAN_22)


@cache
def offsets_within(radius: int) -> tuple[int, ...]:
    """From a hex to itself and to all within reach, the nearest first."""
    found = {0: None}
    for _ in range(radius):
        found |= dict.fromkeys([offset + step for offset in found for step in STEPS])
    return tuple(found)
