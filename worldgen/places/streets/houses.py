"""Houses stand in terraces round a block, or apart along a road."""

from collections.abc import Iterator, Sequence

import shapely

from exports.plans.towns.model import Line, Street
from worldgen.places.draws import Draws
from worldgen.places.streets.geometry import (
    Shape,
    clipped,
    edges,
    in_frame,
    middle,
    paces,
    polygon,
    rectangle,
    spread,
    unit,
)

_DEPTHS = (1, 1, 0.9, 0.82, 0.74, 0.94, 0.66, 0.86)


def _span(corners: Sequence[complex], depth: float) -> tuple[float, float]:
    """Where a convex outline begins and ends, so far above the real axis."""
    cuts = [
        a.real + (b.real - a.real) * (depth - a.imag) / (b.imag - a.imag)
        for a, b in edges(corners)
        if (a.imag > depth) != (b.imag > depth)
    ]
    return (min(cuts), max(cuts)) if cuts else (0, 0)


def terraces(
    block: list[complex], frontage: float, built: int, draws: Draws
) -> tuple[list[Line], list[complex]]:
    """The houses round a convex block, on `built` percent of its plots, and the yard that they leave."""
    houses: list[Line] = []
    fronts = sorted(edges(block), key=lambda edge: -round(abs(edge[1] - edge[0]), 3))
    for start, end in fronts:
        if abs(end - start) < frontage * 0.7 or len(block) < 3:
            break
        way = unit(end - start)
        flat = [(corner - start) / way for corner in block]
        room = max(corner.imag for corner in flat)
        depth = min(frontage * 1.4, room / 2 if room > 2 * frontage else room * 0.9)
        (left, right), (back_left, back_right) = _span(flat, 0.01), _span(flat, depth)
        first, last = max(left, back_left), min(right, back_right)
        if depth < frontage * 0.6 or last - first < frontage * 0.6:
            continue
        count = max(1, round((last - first) / frontage))
        step = (last - first) / count
        cuts = [first, *(first + step * (n + draws.below(9) / 18 - 0.22) for n in range(1, count)), last]
        for n in range(count):
            roll = draws.below(800)
            if roll < built * 8:
                back = 1j * depth * _DEPTHS[roll % 8]
                a, b = start + way * cuts[n], start + way * cuts[n + 1]
                houses.append((a, b, b + way * back, a + way * back))
        block = clipped(block, start + way * 1j * depth, way * 1j)
    return houses, block


def roadside(streets: Sequence[Street], frontage: float, pitch: float, draws: Draws) -> Iterator[Line]:
    """Every plot along some streets. They may overlap."""
    for street in streets:
        for side in (1, -1):
            for at, way in paces(street.course, frontage * pitch, spread(draws, 0, frontage)):
                long, short = frontage * spread(draws, 1.15, 1.6), frontage * spread(draws, 0.8, 0.98)
                width, depth = (long, short) if draws.chance(55) else (short, long)
                back = street.width / 2 + depth / 2 + spread(draws, 3, 3 + frontage * (pitch - 1) / 2)
                askew = unit(complex(1, spread(draws, -0.09, 0.09)))
                if in_frame(at, 45):
                    yield rectangle(at + way * side * 1j * back, way * side * askew, width, depth)


def clear_of(forbidden: Shape, houses: list[Line]) -> list[Line]:
    if not houses:
        return houses
    shapely.prepare(forbidden)
    touching = shapely.intersects(forbidden, polygon(houses)).tolist()
    return [house for house, touches in zip(houses, touching, strict=True) if not touches]


def apart(houses: list[Line], most: int) -> list[Line]:
    """The first so many that do not touch an earlier one."""
    if not houses:
        return houses
    shapes = polygon(houses)
    neighbours: list[set[int]] = [set() for _ in houses]
    for one, other in shapely.STRtree(shapes).query(shapes, "dwithin", 1.5).T.tolist():
        neighbours[one].add(other)
    kept: set[int] = set()
    for index, near in enumerate(neighbours):
        if len(kept) < most and not near & kept:
            kept.add(index)
    return [houses[index] for index in sorted(kept)]


def croft(house: Line, length: float) -> Line:
    """The garden in which a house stands."""
    way = unit(house[1] - house[0])
    width, depth = abs(house[1] - house[0]), abs(house[3] - house[0])
    return rectangle(middle(house) + way * 1j * length / 2, way, width + length / 4, depth + length)
