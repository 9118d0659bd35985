"""A level measured for drawing: its outlines in whole units, and where its ways lead off the plan."""

from typing import NamedTuple

from exports.plans.geometry import STEPS, Bounds, Outline, Spot, bounds, clockwise, holds, spot, trace
from exports.plans.model import Level, Way
from exports.plans.svg import SQUARE

_END = SQUARE * 2 // 5
"""Corners this near to the far end of a passage belong to its end wall."""
_BEYOND = SQUARE * 2 // 5


class Passage(NamedTuple):
    way: Way
    at: Spot
    outline: Outline
    leaves: int | None
    """The side towards which it runs off, to the outside or to an area that is not shown."""
    end: Spot
    """Where it does so."""
    path: str
    """Open at that end."""


class Survey:
    def __init__(self, level: Level, number: int) -> None:
        self.level = level
        self.name = f"floor{number}"
        self.rooms = [clockwise(area.outline) for area in level.areas]
        self._extents = [(bounds(room), room) for room in self.rooms if room]
        self.paths = [trace(room) for room in self.rooms]
        self.fence = clockwise(level.fence)
        self.passages = [self._passage(way) for way in level.ways]
        spots = [corner for extent, _ in self._extents for corner in (extent[:2], extent[2:])] + self.fence
        for passage in self.passages:
            spots += [*passage.outline, passage.at]
        spots += [spot(stair.square) for stair in level.stairs]
        self.bounds: Bounds = bounds(spots or [(0, 0)])

    def in_a_room(self, x: int, y: int) -> bool:
        return any(
            left <= x <= right and top <= y <= bottom and holds(room, x, y)
            for (left, top, right, bottom), room in self._extents
        )

    def _passage(self, way: Way) -> Passage:
        at, outline = spot(way.at), clockwise(way.outline)
        sides = (1, 3) if way.across else (0, 2)
        for side in sides if way.outside is None else (way.outside % 4,):
            east, south = STEPS[side]
            reaches = [x * east + y * south for x, y in outline]
            furthest = max(reaches, default=0)
            last = [reach >= furthest - _END for reach in reaches]
            tip = [corner for corner, is_last in zip(outline, last, strict=True) if is_last] or [at]
            left, top, right, bottom = bounds(tip)
            x, y = (left + right) // 2, (top + bottom) // 2
            if way.outside is not None or not (
                self.in_a_room(x + east * _BEYOND, y + south * _BEYOND) or (outline and self.in_a_room(x, y))
            ):
                return Passage(way, at, outline, side, (x, y), _opened(outline, last))
        return Passage(way, at, outline, None, at, trace(outline))


def _opened(outline: Outline, last: list[bool]) -> str:
    """The outline without its end wall."""
    count = len(outline)
    start = next((i for i in range(count) if last[i] and not last[(i + 1) % count]), None)
    if start is None:
        return trace(outline)
    order = [(start + step) % count for step in range(count)]
    stop = max(place for place, i in enumerate(order) if not last[i])
    return trace([outline[i] for i in order[: stop + 2]], end="")
