"""Main streets run from the market to wherever the map's roads leave, and others fill the gaps between."""

from itertools import pairwise

import shapely

from exports.plans.towns.model import Crossing, Line, Street
from worldgen.places.draws import Draws
from worldgen.places.streets.character import Character
from worldgen.places.streets.geometry import (
    BEYOND,
    Shape,
    bearing,
    grown,
    heading,
    holds,
    lines_of,
    paces,
    polyline,
    smoothed,
    spread,
    unit,
)
from worldgen.places.streets.setting import Setting
from worldgen.places.streets.waters import Waters

_SPOKES = {1: 3, 2: 4, 3: 6}
_WIDTHS = {1: 13, 2: 13, 3: 12}
_BRIDGES = {1: 0, 2: 1, 3: 3}
_MOST_BRIDGES = {1: 1, 2: 2, 3: 4}
_LONGEST_BRIDGE = 2.1
"""In widths of the river. A lesser street that would need more stops at the bank."""


def _course(degrees: float, length: float, draws: Draws) -> Line:
    steps = max(3, round(length / 95))
    reaches = (length * step / steps for step in range(1, steps + 1))
    return smoothed([0j, *(heading(degrees) * complex(far, spread(draws, -24, 24)) for far in reaches)])


def _filled(taken: list[float], count: int, draws: Draws) -> list[float]:
    """More bearings, each in the widest gap left."""
    added: list[float] = [] if taken else [draws.below(360)]
    while len(taken) + len(added) < count:
        ring = sorted(each % 360 for each in taken + added)
        start, end = max(pairwise([*ring, ring[0] + 360]), key=lambda gap: gap[1] - gap[0])
        added.append(start + (end - start) * spread(draws, 0.44, 0.56))
    return added


def _ashore(course: Line, waters: Waters, may_bridge: bool) -> Line:
    """As much of a lesser street as needs no great work."""
    for wet in sorted(lines_of(polyline(course).intersection(waters.whole)), key=lambda line: abs(line[0])):
        too_long = abs(wet[-1] - wet[0]) > _LONGEST_BRIDGE * waters.river_width
        if too_long or not may_bridge or holds(waters.sea, wet[-1]) or abs(wet[-1] - course[-1]) < 14:
            return (
                0j,
                *(place for place in course[1:] if abs(place) < abs(wet[0]) - 12),
                wet[0] - unit(wet[0]) * 7,
            )
    return course


def _is_bridged(course: Line, waters: Waters) -> bool:
    return bool(waters.whole.intersects(polyline(course)))


def _within(course: Line, limits: Shape) -> Line:
    return min(lines_of(polyline(course) & limits), key=lambda line: abs(line[0]))


def _track(street: Line, waters: Waters, draws: Draws) -> list[Street]:
    """A street that leads to no other place dwindles among the fields."""
    end, way = street[-1], unit(street[-1] - street[-2])
    bends = (end + way * complex(far, spread(draws, -0.2, 0.2) * far) for far in (50, 100, 160))
    course = smoothed([end, end + way * 15, *bends])
    if _is_bridged(course, waters):
        return []
    return [Street(course[:4], 7.5), Street(course[3:7], 5), Street(course[6:], 3)]


def lay_streets(
    setting: Setting, character: Character, waters: Waters, limits: Shape, radius: float, draws: Draws
) -> list[Street]:
    width = _WIDTHS[setting.rank]
    streets = [Street(_course(60 * side, BEYOND, draws), width, side) for side in sorted(setting.roads)]
    taken: list[float] = [60 * side for side in sorted(setting.roads)]
    wanted = [waters.seaward] if setting.shores else []
    wanted += [min(course, key=abs) for course in waters.rivers[:1]]
    count = character.counts.get("street", max(_SPOKES[setting.rank], character.counts.get("gate", 0)))
    added: list[float] = []
    for degrees in map(bearing, wanted):
        if all(abs((degrees - each + 180) % 360 - 180) > 35 for each in taken + added):
            added.append(degrees)
    added += _filled(taken + added, count, draws)
    gates = max(1, character.counts.get("gate", 0)) - len(streets)
    bridges = character.counts.get("bridge", _MOST_BRIDGES[setting.rank])
    bridges -= sum(_is_bridged(street.course, waters) for street in streets)
    tracks = []
    for aim in added:
        whole = _course(aim, radius * (1.3 if character.wall else 1.05), draws)
        course = _ashore(whole, waters, bridges > 0)
        bridges -= _is_bridged(course, waters)
        if course == whole and (gates > 0 or not character.wall):
            gates -= 1
            course = _within(course, grown(limits, 45)) if character.wall else course
            tracks += _track(course, waters, draws)
        elif character.wall:
            course = _within(course, limits)
        streets.append(Street(course, width * 0.82))
    return streets + tracks


def lay_bridges(
    setting: Setting, character: Character, waters: Waters, streets: list[Street], limits: Shape
) -> list[Crossing]:
    bridges = []
    for street in streets:
        for wet in lines_of(shapely.line_merge(polyline(street.course).intersection(waters.whole))):
            ends = wet[0] - 5 * unit(wet[1] - wet[0]), wet[-1] + 5 * unit(wet[-1] - wet[-2])
            bridges.append(Crossing(character.crossing, (ends[0], *wet, ends[1]), street.width))
    wanted = character.counts.get("bridge", _BRIDGES[setting.rank])
    spans = [
        (at - way * 1j * (waters.river_width / 2 + 4), at + way * 1j * (waters.river_width / 2 + 4))
        for course in waters.rivers[:1]
        for at, way in paces(course, 20)
    ]
    spans = [s for s in spans if all(holds(limits, end) and not holds(waters.whole, end) for end in s)]
    while spans and sum(holds(limits, each.course[0]) for each in bridges) < wanted:
        others = [each.course[0] for each in bridges]
        span = max(spans, key=lambda s: min([130, *(abs(s[0] - at) for at in others)]) - abs(s[0]) / 9)
        spans.remove(span)
        bridges.append(Crossing(character.crossing, span, 8))
    return bridges
