"""Outlines in the drawing's whole units, and a repeatable jitter."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

from exports.plans.model import Point
from exports.plans.svg import SQUARE

Spot: TypeAlias = tuple[int, int]
Outline: TypeAlias = list[Spot]
Bounds: TypeAlias = tuple[int, int, int, int]
"""Left, top, right and bottom."""

STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
"""Towards each side, from north, clockwise."""


def jitter(x: int, y: int, salt: int = 0) -> int:
    """Thirty-two bits that depend on nothing else, so that a mark stays put as more of a site is seen."""
    bits = (x * 0x9E3779B1 + y * 0x85EBCA77 + salt * 0xC2B2AE3D + 0x27D4EB2F) & 0xFFFFFFFF
    bits = (bits ^ bits >> 15) * 0x2C1B3C6D & 0xFFFFFFFF
    bits = (bits ^ bits >> 13) * 0x297A2D39 & 0xFFFFFFFF
    return bits ^ bits >> 16


def spot(point: Point) -> Spot:
    return round(point[0] * SQUARE), round(point[1] * SQUARE)


def edges(outline: Outline) -> Iterator[tuple[Spot, Spot]]:
    return pairwise(outline + outline[:1])


def clockwise(points: Sequence[Point]) -> Outline:
    """Outlines that wind the same way fill as their union does."""
    outline = [(round(x * SQUARE), round(y * SQUARE)) for x, y in points]
    area = sum([x * v - u * y for (x, y), (u, v) in edges(outline)])
    return outline if area >= 0 else outline[::-1]


def trace(outline: Outline, end: str = "z") -> str:
    if not outline:
        return ""
    steps = " ".join([f"{u - x} {v - y}" for (x, y), (u, v) in pairwise(outline)]).replace(" -", "-")
    return f"M{outline[0][0]} {outline[0][1]}{steps and 'l'}{steps}{end}"


def rounded(outline: Outline) -> str:
    """A closed curve through the middle of each edge."""
    (x, y), (u, v) = outline[-1], outline[0]
    curves = (f"{a} {b} {(a + c) // 2} {(b + d) // 2}" for (a, b), (c, d) in edges(outline))
    return f"M{(x + u) // 2} {(y + v) // 2}Q{' '.join(curves)}z".replace(" -", "-")


def bounds(spots: Iterable[Spot]) -> Bounds:
    xs, ys = zip(*spots, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def crossings(outline: Outline, axis: int, at: float) -> list[float]:
    """Where the outline meets the line on which x (axis 0) or y (axis 1) is `at`."""
    other = 1 - axis
    return sorted(
        a[other] + (b[other] - a[other]) * (at - a[axis]) / (b[axis] - a[axis])
        for a, b in edges(outline)
        if (a[axis] <= at) != (b[axis] <= at)
    )


def holds(outline: Outline, x: float, y: float) -> bool:
    return sum(crossing < x for crossing in crossings(outline, 1, y)) % 2 == 1
