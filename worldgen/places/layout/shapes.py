"""Chambers and joins, and their outlines."""

from typing import Literal, TypeAlias

from msgspec import Struct

from exports.plans.model import Box, Point
from worldgen.places.draws import Draws

Shape: TypeAlias = Literal["square", "cut", "round", "rough", "blob"]
Square: TypeAlias = tuple[int, int]
NORTH, EAST, SOUTH, WEST = range(4)
STEP = ((0, -1), (1, 0), (0, 1), (-1, 0))

_QUARTER = (0, 0.259, 0.5, 0.707, 0.866, 0.966, 1)
_SINES = (*_QUARTER[:-1], *_QUARTER[:0:-1])
CIRCLE = tuple(
    zip(
        (*_SINES[6:], *(-each for each in _SINES), *_SINES[:6]),
        (*_SINES, *(-each for each in _SINES)),
        strict=True,
    )
)
"""Twenty-four points, clockwise from the east."""


class Chamber(Struct, frozen=True):
    floor: int
    """Its place among the site's floors."""
    box: Box
    outline: tuple[Point, ...]
    oval: Box | None = None
    """If it is rounded, the box of the oval that its usable squares lie in."""
    unroofed: bool = False


class Join(Struct, frozen=True):
    """From chamber `a` to `b`, by their places in the list; or with `b` None, to the outside."""

    a: int
    b: int | None
    side: int | None
    """Where it lies in `a`; None for a stair."""
    squares: tuple[Square, Square]
    """Where one stands, at each end."""
    at: Point = (0, 0)
    outline: tuple[Point, ...] = ()


class Floor(Struct, frozen=True):
    name: str
    style: Literal["halls", "mine", "cave", "tower", "stronghold", "camp", "building", "open"]
    height: int = 0
    """Above the way in, in floors."""
    fence: tuple[Point, ...] = ()


class Layout(Struct):
    """The first chamber is the entrance, and the first join the way in to it."""

    floors: list[Floor]
    chambers: list[Chamber]
    joins: list[Join]
    goal: int | None = None
    """Where the style decides it."""


def corners(box: Box) -> tuple[Point, ...]:
    left, top, width, height = box
    return (left, top), (left + width, top), (left + width, top + height), (left, top + height)


def on_oval(box: Box, point: Point, scale: float = 1) -> Point:
    left, top, width, height = box
    return round(left + width / 2 * (1 + point[0] * scale), 2), round(
        top + height / 2 * (1 + point[1] * scale), 2
    )


def chamber(floor: int, box: Box, shape: Shape, draws: Draws) -> Chamber:
    left, top, width, height = box
    right, bottom = left + width, top + height
    if shape == "round":
        return Chamber(floor, box, tuple(on_oval(box, point) for point in CIRCLE), box)
    if shape == "blob":
        # Swollen toward the corners, and dented here and there.
        swell = [1 + abs(x * y) * 0.3 - draws.below(16) / 100 for x, y in CIRCLE]
        return Chamber(floor, box, tuple(map(on_oval, [box] * len(CIRCLE), CIRCLE, swell)), box)
    if shape == "cut":
        xs = left + 1, right - 1, right, right, right - 1, left + 1, left, left
        ys = top, top, top + 1, bottom - 1, bottom, bottom, bottom - 1, top + 1
        return Chamber(
            floor, box, tuple(zip(xs, ys, strict=True)), (left - 1, top - 1, width + 2, height + 2)
        )
    if shape == "rough":
        edge = [(x, top) for x in range(left, right)] + [(right, y) for y in range(top, bottom)]
        edge += [(x, bottom) for x in range(right, left, -1)] + [(left, y) for y in range(bottom, top, -1)]
        return Chamber(floor, box, tuple(shaken(point, 16, draws) for point in edge))
    return Chamber(floor, box, corners(box))


def shaken(point: Point, hundredths: int, draws: Draws) -> Point:
    x, y = (round(each + draws.between(-hundredths, hundredths) / 100, 2) for each in point)
    return x, y


def usable(room: Chamber) -> list[Square]:
    """The squares that lie wholly on its floor."""
    left, top, width, height = room.box
    squares = [(x, y) for y in range(top, top + height) for x in range(left, left + width)]
    if room.oval is None:
        return squares
    left, top, width, height = room.oval
    mid_x, mid_y = left + width / 2, top + height / 2

    def reach(x: int, y: int) -> float:
        across, down = (abs(x + 0.5 - mid_x) + 0.4) * 2 / width, (abs(y + 0.5 - mid_y) + 0.4) * 2 / height
        return across * across + down * down

    return [square for square in squares if reach(*square) <= 1]
