"""Piers, boats, mills and the other works on the water."""

import shapely

from exports.plans.towns.model import Crossing, Feature, Wall
from worldgen.places.draws import Draws
from worldgen.places.streets.geometry import (
    holds,
    in_frame,
    lines_of,
    paces,
    polygon,
    polyline,
    smoothed,
    spread,
    unit,
)
from worldgen.places.streets.islands import build_islands
from worldgen.places.streets.works import Works

_PIERS = {1: 1, 2: 3, 3: 6}
_BOATS = {1: 3, 2: 5, 3: 9}


def _moor(works: Works, kind: str, at: complex, radius: float, facing: complex) -> bool:
    """Puts a boat there, if it would float clear of everything."""
    hull = polyline((at - facing * radius, at + facing * radius)).buffer(radius * 0.4, quad_segs=1)
    free = (
        in_frame(at, 25)
        and works.waters.whole.contains(hull)
        and not any(hull.dwithin(polygon(island), 2) for island in works.islands)
        and all(abs(at - other.at) > (radius + other.radius) * 0.8 for other in works.features)
        and not any(hull.dwithin(polyline(each.course), each.width / 2) for each in works.crossings)
    )
    if free:
        works.features.append(Feature(kind, at, radius, facing))
    return bool(free)


def _harbour(works: Works, draws: Draws) -> None:
    waters, rank, traits = works.waters, works.setting.rank, works.character.traits
    out = waters.seaward
    shore = [(at, -way * 1j) for at, way in paces((*waters.coast, waters.coast[0]), 38) if in_frame(at, 60)]
    shore = [(at, way) for at, way in shore if not holds(waters.whole, at - way * 8)]
    shore.sort(key=lambda place: round(abs(unit(place[0]) - out), 4))
    if not shore:
        return
    if "island" in works.character.counts:
        build_islands(works, shore[0][0], draws)
    islands = shapely.union_all([polygon(each) for each in works.islands])
    berths = [(at, way) for at, way in shore if not islands.dwithin(polyline((at, at + unit(at) * 62)), 14)]
    berths = berths[: works.character.counts.get("jett", _PIERS[rank] + ("shipping" in traits))]
    size = 15 if rank > 1 else 12
    boats = works.character.counts.get("boat", _BOATS[rank] * (1 + ("shipping" in traits)))
    kind = "ship" if rank > 1 and "piles" not in traits else "boat"
    moorings = []
    for at, square in berths:
        way, length = unit(square + 2 * unit(at)), spread(draws, 42, 62)
        works.crossings.append(Crossing("pier", (at - way * 5, at + way * length), 6))
        if "piles" in traits:
            plots = (at + way * complex(far, side * 8) for far in (14, 26, 38) for side in (1, -1))
            works.features += [Feature("stilt house", plot, 7, way) for plot in plots]
        else:
            moorings += [(at + way * complex(length - 14, side * 11.5), way) for side in (1, -1)]
    flanks = sorted(shore[: len(berths) + 5], key=lambda place: (place[0] / out).imag)
    left, right = flanks[0][0], flanks[-1][0]
    if traits & {"mole", "chain", "lighthouse"}:
        heads = [shore[0][0] + out * complex(125, side * 30) for side in (-1, 1)]
        for root, head in list(zip((left, right), heads, strict=True))[: 1 + ("chain" in traits)]:
            works.crossings.append(Crossing("mole", smoothed([root * 0.98, root + out * 125, head]), 8))
            works.features.append(Feature("lighthouse" if "lighthouse" in traits else "tower", head, 10))
        if "chain" in traits:
            works.crossings.append(Crossing("chain", tuple(heads), 2))
    for _ in range(boats * 5):
        at = shore[0][0] + out * complex(spread(draws, 40, 220), spread(draws, -170, 170))
        moorings.append((at, unit(out * complex(spread(draws, -1, 1), 0.6))))
    wreck = "wreck" in traits
    for at, way in moorings[::-1] if wreck else ():
        if _moor(works, "wreck", at, 20, way):
            break
    for at, way in [each for each in moorings if rank == 1 or draws.chance(70)]:
        boats -= boats > 0 and _moor(works, kind, at, size * spread(draws, 0.8, 1), way)


def _sea_wall(works: Works) -> None:
    """Open wherever a pier or a bridge leaves the shore."""
    coast, width = works.waters.coast, 4
    gaps = [polyline(each.course).buffer(each.width + 3) for each in works.crossings]
    gaps += [polyline(course).buffer(works.waters.river_width / 2) for course in works.waters.rivers]
    shore = polyline((*coast, coast[0])) & works.limits
    runs = [run for run in lines_of(shapely.line_merge(shore - shapely.union_all(gaps))) if len(run) > 3]
    if runs:
        works.walls.append(Wall("stone", tuple(runs), width, tuple(run[n] for run in runs for n in (0, -1))))


def _riverside(works: Works, draws: Draws) -> None:
    waters, traits, rank = works.waters, works.character.traits, works.setting.rank
    half = waters.river_width / 2
    reaches = [
        (at, way)
        for at, way in paces(waters.rivers[0], 36)
        if not holds(waters.sea, at) and all(abs(at - each.course[0]) > 48 for each in works.crossings)
    ]
    reaches.sort(key=lambda place: round(abs(place[0]), 3))
    if "weir" in traits and reaches:
        at, way = reaches[0]
        works.crossings.append(
            Crossing("weir", (at + way * complex(14, half), at + way * complex(22, -half)), 3)
        )
    mills = (1 if rank == 1 else 3) * ("mill" in traits)
    for at, way in reaches[:mills]:
        bank = way * (1j if (at / way).imag < 0 else -1j)
        works.features.append(Feature("mill", at + bank * (half + 11), 11, -bank))
    boats = rank - 1 + 8 * ("shipping" in traits and not waters.coast)
    for at, way in reaches[mills:][:boats]:
        _moor(works, "boat", at + way * 1j * draws.pick((-0.4, 0.4)) * half, 9, way)


def build_waterfront(works: Works, draws: Draws) -> None:
    if works.waters.coast:
        _harbour(works, draws)
        islanded = len(works.setting.shores) > 4 and works.character.wall == "stone"
        if islanded or "sea walls" in works.character.traits:
            _sea_wall(works)
    if works.waters.rivers:
        _riverside(works, draws)
