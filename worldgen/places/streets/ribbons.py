"""Villages and suburbs, which grow along roads."""

import shapely

from exports.plans.towns.model import Feature, Line, Street
from worldgen.places.draws import Draws
from worldgen.places.streets.geometry import (
    Shape,
    disc,
    grown,
    heading,
    holds,
    lattice,
    lines_of,
    middle,
    paces,
    polygon,
    polyline,
    rectangle,
    smoothed,
    spread,
    unit,
)
from worldgen.places.streets.houses import apart, clear_of, croft, roadside
from worldgen.places.streets.walls import bounds
from worldgen.places.streets.works import Works

_LANE = 8
_FEWEST = 22


def _ring_lane(works: Works, draws: Draws) -> list[Street]:
    """Half way out to the fence, where there is dry land and a street to lead to it."""
    ring = bounds(works.radius * 0.6, 10, draws)
    dry = polyline(smoothed([*ring, ring[0]])) - grown(works.waters.whole, 12)
    streets = [polyline(each.course) for each in works.streets]
    return [Street(run, _LANE) for run in lines_of(dry) if shapely.intersects(streets, polyline(run)).any()]


def back_lanes(works: Works, draws: Draws) -> list[Street]:
    """Lanes that branch from a village's streets, and stop short of anything in their way."""
    if "street" in works.character.counts:
        return []
    lanes: list[Street] = []
    if works.walls:
        lanes += _ring_lane(works, draws)
    barriers = [polyline(run) for wall in works.walls for run in wall.runs] + [works.waters.whole]
    for street in (each for each in works.streets if not each.course[0]):
        others = [polyline(each.course) for each in works.streets if each is not street]
        for at, way in list(paces(street.course, 75, works.square + 62))[: 1 + works.wanted // 45]:
            first = draws.pick((1j, -1j))
            for side in (first, -first):
                bend = way * spread(draws, -45, 25)
                course = smoothed(
                    [at, at + way * side * 70, at + way * side * spread(draws, 110, 150) + bend]
                )
                near = shapely.dwithin(barriers + others, polyline(course), 22).any()
                if not near and not any(polyline(e.course).dwithin(polyline(course), 60) for e in lanes):
                    lanes.append(Street(course, _LANE))
                    break
    return lanes


def _settle(works: Works, houses: list[Line], forbidden: Shape, draws: Draws) -> None:
    works.houses += houses
    gardens = [croft(house, works.frontage * spread(draws, 1.1, 2.1)) for house in houses]
    works.outlying += gardens
    for garden in clear_of(forbidden, gardens):
        at = (garden[2] + garden[3]) / 2
        if draws.chance(55) and all(abs(at - middle(house)) > works.frontage * 1.3 for house in houses):
            works.trees.append(Feature("tree", at, works.frontage * spread(draws, 0.4, 0.6)))


def _backland(size: float, draws: Draws) -> list[Line]:
    """Plots for those whom the streets have no room for, nearest first, and facing the middle."""
    spots = sorted(lattice(draws, size * 1.5).tolist(), key=lambda at: round(abs(at), 3))[:320]
    return [rectangle(at, unit(at) * -1j, size * 1.2, size * 0.8) for at in spots]


def build_village(works: Works, draws: Draws) -> None:
    traits, frontage, waters = works.character.traits, works.frontage, works.waters
    forbidden = works.forbidden
    if "set back" in traits:
        forbidden = forbidden.union(grown(waters.whole, 30))
    shapely.prepare(forbidden)
    start = draws.below(360)
    for kind in works.great_buildings() + ["keep"] * ("keep" in traits):
        radius = frontage * 1.5
        reaches = (works.square + radius + far for far in (6, 30, 60))
        spots = (heading(start + 20 * step) * reach for reach in reaches for step in range(18))
        for at in spots:
            if not forbidden.intersects(grounds := disc(at, radius + 2)):
                works.features.append(Feature(kind, at, radius, -unit(at)))
                works.outlying.append(rectangle(at, unit(at), radius * 2.3, radius * 2))
                forbidden = forbidden.union(grounds)
                break
    fronts = [*works.streets, Street(tuple(heading(15 * n) * (works.square - 4) for n in range(25)), 10)]
    if "strand" in traits and waters.coast:
        fronts += [Street(run, 26) for run in lines_of(polyline(waters.coast).intersection(disc(0, 300)))]
    pitch = 3 if "scattered" in traits else 1.6 if traits & {"huddled", "ring"} else 1.75
    plots = [
        plot
        for _ in range(1 if "scattered" in traits else 2)
        for plot in roadside(fronts, frontage, pitch, draws)
    ]
    heart = waters.seaward * 90 if "strand" in traits else 0
    looseness = 1.15 if traits & {"huddled", "ring"} else 1.6
    plots.sort(key=lambda plot: round(abs(middle(plot) - heart) * spread(draws, 1, looseness), 3))
    houses = apart(clear_of(forbidden, plots), works.wanted)
    if works.walls:
        houses = [house for house in houses if holds(works.limits, house[0])]
    enough = works.wanted if works.walls else _FEWEST
    for size in (frontage, frontage * 0.6):
        if len(houses) < enough:
            houses = apart([*houses, *clear_of(forbidden, _backland(size, draws))], enough)
        enough = _FEWEST
    _settle(works, houses, forbidden, draws)


def build_suburbs(works: Works, draws: Draws) -> None:
    reach = works.radius + (190 if "suburbs" in works.character.traits else 85)
    roads = [street for street in works.streets if abs(street.course[-1]) > works.radius * 1.25]
    stretches = [
        Street(outer, road.width)
        for road in roads
        if len(outer := tuple(at for at in road.course if works.radius * 0.7 < abs(at) < reach * 1.25)) > 1
    ]
    plots = [
        plot
        for plot in roadside(stretches, works.frontage * 0.95, 1.55, draws)
        if abs(plot[0]) < reach * spread(draws, 0.85, 1.15)
    ]
    moat = 14 * any(wall.moated for wall in works.walls)
    town = grown(works.limits, 10 + moat) if works.walls else shapely.union_all([*map(polygon, works.paved)])
    forbidden = works.forbidden.union(town)
    _settle(works, apart(clear_of(forbidden, plots), works.wanted // 7), forbidden, draws)
