"""Towers, buildings and strongholds: solid walls, which neighbouring areas share."""

from collections import Counter

from exports.plans.floors import Floor
from exports.plans.geometry import STEPS, Spot
from exports.plans.outdoors import country
from exports.plans.survey import Passage, Survey
from exports.plans.svg import Library, box, group, line, patch, ring

_OUTER_WALLS = {"building": 8, "tower": 14, "stronghold": 20}
_INNER_WALL = 7
GAP = 30
_MITRED = ' stroke-linejoin="miter" stroke-miterlimit="2"'
_TURRET = (
    patch("shadow", ring(4, 5, 40), 0.2)
    + patch("wall", ring(0, 0, 40))
    + line(ring(0, 0, 33), "battlement", 6, "11.5 9.23")
    + patch("battlement", ring(0, 0, 23), 0.45)
)
_COBBLES = (
    "M8 9h9v6h-9zM19 10h7v6h-7zM13 17h8v6h-8z"
    "M52 50h9v6h-9zM47 58h8v6h-8zM57 58h9v6h-9zM60 22h7v5h-7zM22 62h7v5h-7z"
)


def walled(survey: Survey, surroundings: str, library: Library) -> str:
    level, outer = survey.level, _OUTER_WALLS[survey.level.style]
    rooms = "".join(survey.paths)
    corridors = "".join(each.path for each in survey.passages if each.way.outside is None)
    approaches = "".join(each.path for each in survey.passages if each.way.outside is not None)
    yards = "".join(path for path, area in zip(survey.paths, level.areas, strict=True) if area.unroofed)
    floor = Floor(survey.name, rooms + corridors, library)
    art = []
    if survey.has_grounds:
        art += [
            *country(survey, surroundings, library, clearance=1 + (level.style == "stronghold")),
            patch("earth", approaches) * bool(approaches),
        ]
    art.append(floor.edged("shadow", outer, ' x="4" y="5" stroke-opacity=".2"') + floor.edged("wall", outer))
    if level.style == "stronghold":
        art.append(
            floor.edged("battlement", outer - 4, ' stroke-dasharray="11 9"') + floor.edged("wall", outer - 10)
        )
        if survey.has_grounds:
            art += [library.place("turret", _TURRET, *corner) for corner in _outer_corners(survey)]
    art.append(floor.laid("floor"))
    if yards:
        cobbles = library.pattern("cobbles", 80, line(_COBBLES, "grid", 0.8))
        art += [patch("yard", yards), f'<path d="{yards}" fill="{cobbles}" stroke="none"/>']
    art += [floor.gridded("flags"), line(rooms, "wall", _INNER_WALL)]
    if corridors:
        art.append(patch("floor", corridors))
    gaps = "".join(_gap(passage, outer) for passage in survey.passages if passage.way.kind != "secret")
    # Where the parts of a round tower meet, a mitre would stick out.
    is_round = any(len(room) > 4 for room in survey.rooms)
    return group('stroke-linecap="butt"' + _MITRED * (not is_round), *art, patch("floor", gaps) * bool(gaps))


def _outer_corners(survey: Survey) -> list[Spot]:
    """Those that jut out, but for any so near a way in that a turret would block it."""
    doors = [each.at for each in survey.passages if each.leaves is not None and each.way.kind != "secret"]
    corners = Counter(corner for room in survey.rooms for corner in room)
    return [
        (x, y)
        for (x, y), rooms in corners.items()
        if rooms == 1
        and sum(survey.in_a_room(x + east, y + south) for east in (-9, 9) for south in (-9, 9)) == 1
        and all(abs(x - u) + abs(y - v) > 55 for u, v in doors)
    ]


def _gap(passage: Passage, outer: int) -> str:
    """Through an inner wall, and on through the outer one where the way leaves the plan."""
    if passage.outline and passage.way.outside is None:
        return ""
    x, y = passage.at
    depths = [outer + 1 if side == passage.leaves else _INNER_WALL // 2 + 2 for side in range(len(STEPS))]
    if passage.leaves is not None:
        # A round wall curves in from the door's square.
        depths[(passage.leaves + 2) % 4] += 6
    north, east, south, west = depths
    if passage.way.across:
        return box(x - west, y - GAP // 2, west + east, GAP)
    return box(x - GAP // 2, y - north, GAP, north + south)
