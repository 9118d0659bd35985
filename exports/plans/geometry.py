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


def rounded(outline: Outline, end: str = "z") -> str:
    """A curve through the middle of each edge. One that is left open keeps its two ends."""
    if len(outline) < 3:
        return trace(outline, end)
    middles = [((x + u) // 2, (y + v) // 2) for (x, y), (u, v) in edges(outline)]
    if end:
        stops, corners = [middles[-1], *middles], outline
    else:
        stops, corners = [outline[0], *middles[1:-2], outline[-1]], outline[1:-1]
    bends = zip(stops, corners, stops[1:], strict=False)
    curves = " ".join([f"{a - x} {b - y} {u - x} {v - y}" for (x, y), (a, b), (u, v) in bends])
    return f"M{stops[0][0]} {stops[0][1]}q{curves}{end}".replace(" -", "-")


def eased(outline: Outline) -> str:
    """A closed path that curves through its slight corners, so that a round room is round."""
    path = ""
    for (x, y), (a, b), (u, v) in zip(
        outline[-1:] + outline, outline, outline[1:] + outline[:1], strict=False
    ):
        ahead, aside = (a - x) * (u - a) + (b - y) * (v - b), (a - x) * (v - b) - (b - y) * (u - a)
        if ahead > 3 * abs(aside) > 0:
            start = "" if path.endswith(" ") else f"L{(x + a) / 2:g} {(y + b) / 2:g}Q"
            path += f"{start}{a} {b} {(a + u) / 2:g} {(b + v) / 2:g} "
        else:
            path += f"L{a} {b}"
    return f"M{path[1:]}z" if path else ""


def roughened(outline: Outline) -> Outline:
    """With a notch in each long edge, mostly outward, where there is no furniture."""
    rough = []
    for (x, y), (u, v) in edges(outline):
        rough.append((x, y))
        length = abs(u - x) + abs(v - y)
        if length > 28:
            bits = jitter(x, y)
            along, out = 3 + bits % 5, (bits >> 8) % 15 - 4
            rough.append(
                (
                    x + (u - x) * along // 10 + (v - y) * out // length,
                    y + (v - y) * along // 10 - (u - x) * out // length,
                )
            )
    return rough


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
