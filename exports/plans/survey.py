"""A level measured for drawing: its outlines in whole units, and where its ways lead off the plan."""

from collections.abc import Callable
from typing import NamedTuple

from exports.plans.geometry import (
    STEPS,
    Bounds,
    Outline,
    Spot,
    bounds,
    clockwise,
    eased,
    edges,
    holds,
    roughened,
    rounded,
    spot,
    trace,
)
from exports.plans.model import Level, Way
from exports.plans.svg import SQUARE

_BEYOND = SQUARE * 2 // 5
_FINISHES: dict[str, Callable[[Outline, str], str]] = {
    "open": rounded,
    "camp": rounded,
    "cave": lambda outline, end: trace(roughened(outline) if end else outline, end),
    "halls": lambda outline, end: eased(outline) if end else trace(outline, end),
    "tower": lambda outline, end: eased(outline) if end else trace(outline, end),
}
_FEW_CORNERS = 7
"""An outline with no more is drawn as it is: smoothing would take too much of its floor."""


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
    drawn: Outline
    """The outline, with any notches that the path has."""


class Survey:
    def __init__(self, level: Level, number: int) -> None:
        self.level = level
        self.name = f"floor{number}"
        self._finish = _FINISHES.get(level.style, trace)
        self.rooms = [clockwise(area.outline) for area in level.areas]
        self._extents = [(bounds(room), room) for room in self.rooms if room]
        self.paths = [self._path(room) for room in self.rooms]
        self.fence = clockwise(level.fence)
        self.passages = [self._passage(way) for way in level.ways]
        spots = [corner for extent, _ in self._extents for corner in (extent[:2], extent[2:])] + self.fence
        for passage in self.passages:
            spots += [*passage.outline, passage.at]
        spots += [spot(stair.square) for stair in level.stairs]
        self.bounds: Bounds = bounds(spots or [(0, 0)])

    @property
    def has_grounds(self) -> bool:
        """Whether the country round its walls can be drawn. While a way is untried, rooms may lie there."""
        outside = [each.way.outside is not None for each in self.passages if each.leaves is not None]
        return bool(outside) and all(outside)

    def in_a_room(self, x: int, y: int) -> bool:
        return any(
            left <= x <= right and top <= y <= bottom and holds(room, x, y)
            for (left, top, right, bottom), room in self._extents
        )

    def as_drawn(self, outline: Outline) -> Outline:
        return roughened(outline) if self.level.style == "cave" and len(outline) > _FEW_CORNERS else outline

    def _path(self, outline: Outline, end: str = "z") -> str:
        return (self._finish if len(outline) > _FEW_CORNERS else trace)(outline, end)

    def _passage(self, way: Way) -> Passage:
        at, outline = spot(way.at), clockwise(way.outline)
        sides = (1, 3) if way.across else (0, 2)
        for side in sides if way.outside is None else (way.outside % 4,):
            east, south = STEPS[side]
            wall = _end_wall(outline, at, east, south)
            opened = outline if wall is None else outline[wall + 1 :] + outline[: wall + 1]
            (a, b), (c, d) = (at, at) if wall is None else (opened[0], opened[-1])
            x, y = (a + c) // 2, (b + d) // 2
            if way.outside is not None or not (
                self.in_a_room(x + east * _BEYOND, y + south * _BEYOND) or (outline and self.in_a_room(x, y))
            ):
                path = self._path(opened, "z" * (wall is None))
                return Passage(way, at, outline, side, (x, y), path, outline)
        return Passage(way, at, outline, None, at, self._path(outline), self.as_drawn(outline))


def _end_wall(outline: Outline, at: Spot, east: int, south: int) -> int | None:
    """Which edge is the last that one meets, walking straight on from a door."""
    axis = abs(east)
    met = [
        ((a[0] + b[0]) * east + (a[1] + b[1]) * south, number)
        for number, (a, b) in enumerate(edges(outline))
        if (a[axis] <= at[axis]) != (b[axis] <= at[axis])
    ]
    return max(met)[1] if met else None
