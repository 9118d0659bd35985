"""What stops sight and movement on a level, as lines along its painted walls and doors."""

from collections.abc import Iterator
from typing import NamedTuple

import shapely

from exports.plans.geometry import Outline, Spot, crossings
from exports.plans.model import Level
from exports.plans.rock import WALL_MIDDLE
from exports.plans.survey import Passage, Survey
from exports.plans.svg import SQUARE
from exports.plans.walls import GAP

CUT_IN_ROCK = ("halls", "mine", "cave")
_OUT_OF_DOORS = ("camp", "open")
_OVERLAP = 1
"""How far a door runs on into the wall, so that rounding leaves no chink."""
_WOBBLE = 1.0
"""How far a line may stray from the wall that it follows, to save corners."""


class Barrier(NamedTuple):
    kind: str
    """wall, door, locked or secret."""
    line: list[tuple[float, float]]
    """In the drawing's units. A door has two ends."""


def barriers(level: Level) -> list[Barrier]:
    survey = Survey(level, 1)
    if level.style in CUT_IN_ROCK:
        return list(_in_rock(survey))
    return list(_outdoors(survey) if level.style in _OUT_OF_DOORS else _built(survey))


def _shape(outline: Outline) -> shapely.Geometry:
    return shapely.make_valid(shapely.Polygon(outline), method="structure", keep_collapsed=False)


def _lines(geometry: shapely.Geometry) -> list[shapely.Geometry]:
    parts = [part for part in shapely.get_parts(geometry) if part.length]
    return list(shapely.get_parts(shapely.line_merge(shapely.MultiLineString(parts))))


def _walls(geometry: shapely.Geometry) -> Iterator[Barrier]:
    return (Barrier("wall", list(line.simplify(_WOBBLE).coords)) for line in _lines(geometry))


def _doors(kind: str, cut: shapely.Geometry) -> Iterator[Barrier]:
    """Straight across each stretch that was cut out of the walls."""
    for line in _lines(cut):
        if kind != "open" and not line.is_closed:
            yield Barrier(kind, [line.coords[0], line.coords[-1]])


def _across(passage: Passage, beyond: float) -> Iterator[Barrier]:
    """A door from one side of its passage to the other."""
    if passage.way.kind in ("door", "locked"):
        axis = 0 if passage.way.across else 1
        middle = passage.at[1 - axis]
        sides = crossings(passage.drawn, axis, passage.at[axis])
        first = max((side for side in sides if side < middle), default=middle - GAP / 2) - beyond
        last = min((side for side in sides if side > middle), default=middle + GAP / 2) + beyond
        x, y = passage.at
        yield Barrier(passage.way.kind, [(first, y), (last, y)] if axis else [(x, first), (x, last)])


def _in_rock(survey: Survey) -> Iterator[Barrier]:
    """A secret passage is not painted, so it has a secret door at each mouth. A way in ends in a wall."""

    def hollow(outlines: list[Outline]) -> shapely.Geometry:
        floor = shapely.union_all([*map(_shape, outlines)])
        return floor.buffer(WALL_MIDDLE, join_style="mitre", mitre_limit=1.5)

    secret = [each for each in survey.passages if each.way.kind == "secret"]
    seen = [each for each in survey.passages if each.way.kind != "secret"]
    floor = hollow([*map(survey.as_drawn, survey.rooms), *(each.drawn for each in seen)])
    hidden = hollow([each.drawn for each in secret])
    yield from _walls((floor | hidden).boundary)
    for passage in secret:
        yield from _doors("secret", floor.boundary & hollow([passage.drawn]))
    for passage in seen:
        for door in _across(passage, 3 * SQUARE):
            spans = _lines(shapely.LineString(door.line) & floor.buffer(_OVERLAP))
            yield from _doors(door.kind, min(spans, key=shapely.Point(passage.at).distance))


def _doorway(at: Spot, across: bool) -> shapely.Geometry:
    """Deep enough to meet a round wall, which curves in from the door's square."""
    east, south = (GAP / 3, GAP / 2) if across else (GAP / 2, GAP / 3)
    return shapely.box(at[0] - east, at[1] - south, at[0] + east, at[1] + south)


def _built(survey: Survey) -> Iterator[Barrier]:
    rooms = [*map(_shape, survey.rooms)]
    corridors = [each for each in survey.passages if each.outline and each.way.outside is None]
    floor = shapely.union_all([_shape(each.outline) for each in corridors if each.way.kind != "secret"])
    walls = shapely.union_all([room.boundary for room in rooms], grid_size=1)
    sides = shapely.union_all([_shape(each.outline) for each in corridors]).boundary
    walls = (walls - floor) | (sides - shapely.union_all(rooms)) if corridors else walls
    for passage in survey.passages:
        if passage in corridors and passage.way.kind != "secret":
            yield from _across(passage, _OVERLAP)
            continue
        opening = (
            _shape(passage.outline) if passage in corridors else _doorway(passage.at, passage.way.across)
        )
        cut = walls & opening & shapely.union_all(rooms).buffer(_OVERLAP)
        yield from _doors(passage.way.kind, cut)
        walls -= opening & shapely.union_all(rooms).buffer(_OVERLAP)
    yield from _walls(walls)


def _outdoors(survey: Survey) -> Iterator[Barrier]:
    """Only a palisade, and the gates across paths."""
    fence = shapely.LinearRing(survey.fence) if survey.fence else shapely.LineString()
    for passage in survey.passages:
        path = _shape(passage.outline)
        if passage.way.kind == "secret":
            yield from _doors("secret", fence & path)
        yield from _across(passage, _OVERLAP)
        fence -= path
    yield from _walls(fence)
