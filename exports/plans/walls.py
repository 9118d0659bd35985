"""Towers, buildings and strongholds: solid walls, which neighbouring areas share."""

from exports.plans.floors import Floor
from exports.plans.geometry import STEPS
from exports.plans.outdoors import country
from exports.plans.survey import Passage, Survey
from exports.plans.svg import Library, box, group, line, patch

_OUTER_WALLS = {"building": 8, "tower": 14, "stronghold": 20}
_INNER_WALL = 7
_GAP = 30
_SQUARE_CORNERS = 'stroke-linejoin="miter" stroke-miterlimit="2" stroke-linecap="butt"'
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
    if any(way.outside is not None for way in level.ways):
        art += [
            *country(survey, surroundings, library, clearance=1),
            patch("earth", approaches) * bool(approaches),
        ]
    art.append(floor.edged("shadow", outer, ' x="4" y="5" stroke-opacity=".2"') + floor.edged("wall", outer))
    if level.style == "stronghold":
        art.append(
            floor.edged("battlement", outer - 4, ' stroke-dasharray="11 9"') + floor.edged("wall", outer - 10)
        )
    art.append(floor.laid("floor"))
    if yards:
        cobbles = library.pattern("cobbles", 80, line(_COBBLES, "grid", 0.8))
        art += [patch("yard", yards), f'<path d="{yards}" fill="{cobbles}" stroke="none"/>']
    art.append(line(rooms, "wall", _INNER_WALL))
    if corridors:
        art.append(patch("floor", corridors))
    gaps = "".join(_gap(passage, outer) for passage in survey.passages if passage.way.kind != "secret")
    return group(_SQUARE_CORNERS, *art, patch("floor", gaps) * bool(gaps)) + floor.gridded()


def _gap(passage: Passage, outer: int) -> str:
    """Through an inner wall, and on through the outer one where the way leaves the plan."""
    if passage.outline and passage.way.outside is None:
        return ""
    x, y = passage.at
    depths = [outer + 1 if side == passage.leaves else _INNER_WALL // 2 + 2 for side in range(len(STEPS))]
    north, east, south, west = depths
    if passage.way.across:
        return box(x - west, y - _GAP // 2, west + east, _GAP)
    return box(x - _GAP // 2, y - north, _GAP, north + south)
