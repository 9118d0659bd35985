"""The coast and the river, where the map has them."""

from dataclasses import dataclass

import shapely

from exports.plans.towns.model import Line
from worldgen.places.draws import Draws
from worldgen.places.streets.geometry import (
    BEYOND,
    Shape,
    bearing,
    disc,
    heading,
    outlines,
    paces,
    polygon,
    polyline,
    smoothed,
    spread,
    unit,
)
from worldgen.places.streets.setting import Setting

_ASIDE = 23
"""Degrees by which a river keeps clear of a road that leaves by the same side."""
_COAST_STEP = 5
_RECEDING = (0.9, 0.92, 0.98, 1.08, 1.2, 1.36, 1.58, 1.9, 2.5, 4, 9)
"""How far off the shore lies with each step round from the water's side: a bay, with room for roads."""


@dataclass(frozen=True)
class Waters:
    sea: Shape
    coast: Line
    rivers: list[Line]
    river_width: float
    whole: Shape
    seaward: complex


def _coast(shores: tuple[int, ...], distance: float, draws: Draws) -> Line:
    joined = [side for side in shores if (side + 1) % 6 in shores]
    wet = [60 * side + turn for side in shores for turn in range(0, 60 if side in joined else 1, _COAST_STEP)]
    corners, swell = [], 0.0
    for degrees in range(0, 360, _COAST_STEP):
        away = min(abs((degrees - each + 180) % 360 - 180) for each in wet) // _COAST_STEP
        swell = 0.85 * swell + spread(draws, -0.06, 0.06)
        reach = distance * _RECEDING[away] * (1 + swell) if away < len(_RECEDING) else 2 * BEYOND
        corners.append(heading(degrees) * reach)
    # Further out the shore runs straight away from the town, so it is bent from side to side as well.
    bent, sway = list[complex](), 0.0
    for at, way in paces([*corners, corners[0]], 30):
        sway = 0.6 * sway + spread(draws, -1, 1)
        if abs(at) < BEYOND * 1.15 or not bent or abs(at - bent[-1]) > 100:
            bent.append(at + way * 1j * sway * min(17, abs(at) / 24))
    return smoothed([*bent, bent[0]], 1)


def _reach(start: complex, first: complex, degrees: float, draws: Draws) -> list[complex]:
    """From the settlement to beyond the frame, in bends."""
    bend = draws.pick((-1, 1))
    steps = (230, 320, 410, 510, BEYOND)
    return [
        start + first * complex(85, spread(draws, -14, 14)),
        *(
            heading(degrees + bend * (-1) ** turn * spread(draws, 1, 6)) * far
            for turn, far in enumerate(steps)
        ),
    ]


def _rivers(sides: tuple[int, ...], distance: float, draws: Draws) -> list[Line]:
    out = heading(60 * sides[0])
    source = heading(60 * sides[1]) if sides[1:] else -out
    # It passes the market on the inside of its own bend.
    bank = unit(out + source) if abs(out + source) > 0.1 else out * draws.pick((1j, -1j))
    nearest, along = bank * distance, unit(out - source)

    def aside(way: complex) -> float:
        return bearing(way) + (_ASIDE if (bank / way).imag > 0 else -_ASIDE) * min(1, abs(out - source) - 0.4)

    upper = _reach(nearest, -along * min(1, abs(out - source) - 0.5), aside(source), draws)
    lower = _reach(nearest, along * min(1, abs(out - source) - 0.5), aside(out), draws)
    main = smoothed([*reversed(upper if sides[1:] else upper[:2]), nearest, *lower], 3)
    courses = [main]
    for side in sides[2:]:
        way = _reach(0, 0, aside(heading(60 * side)), draws)[1:]
        mouth = min(main, key=lambda place: round(abs(place - way[0] * 0.6), 3))
        courses.append(smoothed([mouth, *way]))
    return courses


def _spring(river: Line, width: float) -> Shape:
    """The brook that swells into a river."""
    start, way = river[0], unit(river[0] - river[1])
    brook = smoothed([start + way * step for step in (0, 30, 70 + 22j, 110 - 12j, 150 + 8j)])
    sides = [
        (at, along * 1j * max(0.6, width / 2 - n * 0.95)) for n, (at, along) in enumerate(paces(brook, 10))
    ]
    return polygon([at + off for at, off in sides] + [at - off for at, off in sides[::-1]]).buffer(0)


def lay_waters(setting: Setting, radius: float, draws: Draws) -> Waters:
    sea, coast, seaward = shapely.Polygon(), Line(), 0j
    if setting.shores:
        near = (0.66 if setting.rank > 1 else 0.6) + 0.09 * max(0, len(setting.shores) - 3)
        coastline = polygon(_coast(setting.shores, radius * near, draws))
        land = max(shapely.get_parts(coastline.buffer(0)), key=shapely.area)
        sea, coast = disc(0, 1.2 * BEYOND).difference(land), outlines(land)[0]
        ways = [heading(60 * side) for side in setting.shores]
        seaward = max(ways, key=lambda way: round((sum(ways) / way).real, 3))
    width = spread(draws, 24, 32)
    rivers = _rivers(setting.river, spread(draws, 85, 105), draws) if setting.river else []
    banks = [polyline(course).buffer(width / (3 if n else 2), quad_segs=3) for n, course in enumerate(rivers)]
    if len(setting.river) == 1:
        banks.append(_spring(rivers[0], width))
    whole = shapely.union_all([sea, *banks])
    shapely.prepare([sea, whole])
    return Waters(sea, coast, rivers, width, whole, seaward)
