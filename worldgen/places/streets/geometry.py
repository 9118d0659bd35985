"""Places as complex numbers, and their passage to and from shapely."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from exports.plans.towns.model import HALF_HEIGHT, HALF_WIDTH, Line
from worldgen.base.dice import Dice
from worldgen.places.draws import Draws

Shape: TypeAlias = Any
"""One of shapely's geometries, or an array of them."""
Places: TypeAlias = NDArray[np.complex128]

FRAME = shapely.box(-HALF_WIDTH - 12, -HALF_HEIGHT - 12, HALF_WIDTH + 12, HALF_HEIGHT + 12)
BEYOND = 700
"""From the middle to past the frame's corners."""


def heading(degrees: float) -> complex:
    """Clockwise from north. Rounded, since machines differ in the last bits of a sine."""
    angle = math.radians(degrees)
    return complex(round(math.sin(angle), 9), round(-math.cos(angle), 9))


def bearing(way: complex) -> int:
    return round(math.degrees(math.atan2(way.real, -way.imag))) % 360


def unit(way: complex) -> complex:
    return way / abs(way) if way else 1


def spread(draws: Draws, least: float, most: float) -> float:
    return least + (most - least) * draws.below(1024) / 1024


def in_frame(place: complex, margin: float) -> bool:
    return abs(place.real) < HALF_WIDTH - margin and abs(place.imag) < HALF_HEIGHT - margin


def _pairs(places: Sequence[complex] | Sequence[Line] | Places) -> NDArray[np.float64]:
    return np.array(places, np.complex128)[..., None].view(np.float64)


def polyline(places: Sequence[complex]) -> Shape:
    return shapely.linestrings(_pairs(places))


def polygon(corners: Sequence[complex] | Sequence[Line]) -> Shape:
    """Or several, if they have as many corners each."""
    return shapely.polygons(_pairs(corners))


def points(places: Sequence[complex] | Places) -> Shape:
    return shapely.points(_pairs(places))


def disc(at: complex, radius: float, sides: int = 12) -> Shape:
    return polygon([at + radius * heading(360 * step / sides) for step in range(sides)])


def grown(shape: Shape, by: float) -> Shape:
    return shapely.buffer(shape, by, join_style="mitre", mitre_limit=1.5, cap_style="square")


def places_of(shape: Shape) -> Line:
    return tuple(shapely.get_coordinates(shape).view(np.complex128).ravel().tolist())


def lines_of(shape: Shape) -> list[Line]:
    return [line for part in shapely.get_parts(shape) if len(line := places_of(part)) > 1]


def outlines(shape: Shape) -> list[Line]:
    """Every ring, anticlockwise as shapely sees it, so that the inside lies toward `edge * 1j`."""
    rings = shapely.get_rings(shapely.orient_polygons(shapely.get_parts(shape)))
    flat, ends = places_of(rings), np.cumsum(shapely.get_num_coordinates(rings)).tolist()
    return [flat[start : end - 1] for start, end in pairwise([0, *ends]) if end - start > 3]


def holds(shape: Shape, place: complex) -> bool:
    return bool(shapely.contains_xy(shape, place.real, place.imag))


def smoothed(course: Sequence[complex], times: int = 2) -> Line:
    for _ in range(times):
        cut = [a + (b - a) * share for a, b in pairwise(course) for share in (0.25, 0.75)]
        course = [course[0], *cut[1:-1], course[-1]]
    return tuple(course)


def paces(course: Sequence[complex], step: float, first: float = 0) -> Iterator[tuple[complex, complex]]:
    """Places along a course, each with the way that it runs there."""
    ahead = first
    for a, b in pairwise(course):
        length, way = abs(b - a), unit(b - a)
        while ahead < length:
            yield a + way * ahead, way
            ahead += step
        ahead -= length


def middle(corners: Sequence[complex]) -> complex:
    return sum(corners) / len(corners)


def edges(corners: Sequence[complex]) -> Iterator[tuple[complex, complex]]:
    return pairwise([*corners, *corners[:1]])


def area(corners: Sequence[complex]) -> float:
    return sum((a.conjugate() * b).imag for a, b in edges(corners)) / 2


def longest_edge(corners: Sequence[complex]) -> complex:
    return max((b - a for a, b in edges(corners)), key=lambda edge: round(abs(edge), 4))


def clipped(corners: Sequence[complex], through: complex, toward: complex) -> list[complex]:
    """The part of an outline that lies on one side of a line."""
    kept: list[complex] = []
    if not corners:
        return kept
    turn, last = toward.conjugate(), corners[-1]
    before = ((last - through) * turn).real + 1e-6
    for corner in corners:
        depth = ((corner - through) * turn).real + 1e-6
        if (depth > 0) != (before > 0):
            kept.append(last + (corner - last) * (before / (before - depth)))
        if depth > 0:
            kept.append(corner)
        last, before = corner, depth
    return kept


def rectangle(at: complex, along: complex, width: float, depth: float) -> Line:
    across, back = along * width / 2, along * 1j * depth / 2
    return at - across - back, at + across - back, at + across + back, at - across + back


def lattice(draws: Draws, step: float) -> Places:
    """Places all over the frame, evenly but not in rows."""
    across, down = np.arange(-HALF_WIDTH, HALF_WIDTH, step), np.arange(-HALF_HEIGHT, HALF_HEIGHT, step)
    corners = (across + 1j * down[:, None]).ravel()
    bits = Dice(draws.below(1 << 30)).bits_each(np.arange(len(corners)))
    return np.asarray(corners + ((bits & 255) + 1j * (bits >> 8 & 255)) * (step / 300), np.complex128)


def within(shape: Shape, places: Places) -> Places:
    shapely.prepare(shape)
    kept: Places = places[shapely.contains_xy(shape, places.real, places.imag)]
    return kept
