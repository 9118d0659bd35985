"""Cuts land into wards or furlongs, and those into blocks or fields."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import shapely

from exports.plans.towns.model import Line
from worldgen.places.draws import Draws
from worldgen.places.streets.geometry import (
    FRAME,
    Places,
    Shape,
    area,
    clipped,
    edges,
    grown,
    lattice,
    longest_edge,
    outlines,
    points,
    spread,
    unit,
    within,
)

_SAMPLES = 9
"""To a parcel. So few relax the cells without making a honeycomb of them."""


def _relaxed(samples: Places, count: int) -> Places:
    seeds = samples[np.arange(count) * len(samples) // count]
    for _ in range(3):
        nearest = np.abs(samples[:, None] - seeds).round(4).argmin(axis=1)
        members = np.bincount(nearest)
        totals = np.bincount(nearest, samples.real) + 1j * np.bincount(nearest, samples.imag)
        seeds = np.asarray(totals[members > 0] / members[members > 0], np.complex128).round(2)
    return seeds


def parcels(land: Shape, size: float, gap: float, draws: Draws) -> list[Line]:
    """Relaxed Voronoi cells of about one area. Each piece of land is cut by itself, to spare slivers."""
    samples, pieces = lattice(draws, (size / _SAMPLES) ** 0.5), []
    for part in shapely.get_parts(land):
        count = round(part.area / size)
        inside = within(part, samples) if count > 1 else samples[:0]
        if len(inside) < max(2, count):
            pieces.append(part)
            continue
        seeds = shapely.multipoints(points(_relaxed(inside, count)))
        cells = shapely.get_parts(shapely.voronoi_polygons(seeds, extend_to=FRAME))
        pieces.extend(shapely.intersection(grown(cells, -gap / 2), part))
    # The order in which shapely gives its results is no part of its promise.
    found = [_from_the_top(each) for each in outlines(pieces) if area(each) > size / 40] if pieces else []
    return sorted(found, key=lambda each: _reading_order(each[0]))


def _reading_order(place: complex) -> tuple[float, float]:
    return round(place.imag, 2), round(place.real, 2)


def _from_the_top(corners: Line) -> Line:
    first = corners.index(min(corners, key=_reading_order))
    return corners[first:] + corners[:first]


def split(corners: Sequence[complex], size: float, gap: float, draws: Draws) -> Iterator[Line]:
    """Across its length, square to its longest edge, until each part is small enough."""
    if len(corners) < 3:
        return
    if area(corners) < size * spread(draws, 0.9, 1.5):
        yield tuple(corners)
        return
    edge = unit(longest_edge(corners))
    extents = [[(corner / way).real for corner in corners] for way in (edge, edge * 1j)]
    crosswise = max(extents[1]) - min(extents[1]) > 1.15 * (max(extents[0]) - min(extents[0]))
    way, extent = edge * 1j if crosswise else edge, extents[crosswise]
    cut = way * (min(extent) + (max(extent) - min(extent)) * spread(draws, 0.42, 0.58))
    for side in (way, -way):
        yield from split(clipped(corners, cut + side * gap / 2, side), size, gap, draws)


def kernel(corners: Line) -> list[complex]:
    """A convex part of an outline, and nearly all of one that only bends with a street or a shore."""
    kept = list(corners)
    sides = [(a, b - a) for a, b in edges(corners) if abs(b - a) > 0.01]
    turns = [(after[1] / before[1]).imag for before, after in pairwise([sides[-1], *sides])]
    for index, (start, edge) in enumerate(sides):
        if min(turns[index], turns[(index + 1) % len(sides)]) < -1e-6:
            kept = clipped(kept, start, unit(edge) * 1j)
    return kept


def convex_parts(corners: Line, gap: float, cuts: int = 2) -> list[Line]:
    """Where its kernel would waste much of a block, an alley is driven in from its deepest notch."""
    core = kernel(corners)
    if not cuts or area(core) > 0.8 * area(corners):
        return [corners]
    sides = [(a, unit(b - a)) for a, b in edges(corners) if abs(b - a) > 0.01]
    notches = [(at, before, after) for (_, before), (at, after) in pairwise([sides[-1], *sides])]
    at, before, after = min(notches, key=lambda notch: round((notch[2] / notch[1]).imag, 4))
    halves = (
        clipped(corners, at + way * gap / 2, way) for way in (unit(before + after), -unit(before + after))
    )
    return [part for half in halves if area(half) > 20 for part in convex_parts(tuple(half), gap, cuts - 1)]


def clearance(corners: Sequence[complex], at: complex) -> float:
    """From a place within a convex outline to its nearest side."""
    return min((((at - a) / unit(b - a)).imag for a, b in edges(corners) if abs(b - a) > 0.01), default=0)
