"""Halls, mines and caves: floors cut in hatched rock."""

from exports.plans.art.signs import PROP
from exports.plans.floors import SPREAD, Floor
from exports.plans.geometry import bounds, crossings
from exports.plans.hatching import TILE, bands
from exports.plans.survey import Passage, Survey
from exports.plans.svg import SQUARE, Library, group, line

_REACHES = (33, 43)
_WALL = 5.5
WALL_MIDDLE = SPREAD + _WALL / 2
"""How far beyond a floor's outline."""
_FADE = "".join(
    f'<stop offset="{offset}" stop-color="{{paper}}" stop-opacity="{opacity}"/>'
    for offset, opacity in ((0.45, 1), (1, 0))
)


def cut_in_rock(survey: Survey, surroundings: str, library: Library) -> str:
    floor = Floor(survey.name, "".join(survey.paths + [each.path for each in survey.passages]), library)
    style = survey.level.style
    hatching = (
        floor.patterned(library.pattern(f"hatch{reach}", TILE, line(strokes, "hatch", 1.5)), reach)
        for strokes, reach in zip(bands(), _REACHES, strict=True)
    )
    corners = (
        'stroke-linejoin="miter" stroke-miterlimit="2"' if style == "halls" else 'stroke-linejoin="round"'
    )
    walls = floor.edged("wall", SPREAD + _WALL), floor.sunken()
    return "".join(
        (
            group('stroke-linecap="butt"', floor.edged("rock", 29), *hatching, group(corners, *walls)),
            floor.gridded("flags" if style == "halls" else "grit"),
            *(_props(passage, survey, library) for passage in survey.passages if style == "mine"),
            *(_faded(passage, library) for passage in survey.passages if passage.outline),
        )
    )


def _faded(passage: Passage, library: Library) -> str:
    if passage.leaves is None or passage.way.outside is not None:
        return ""
    fade = library.define("fade", "radialGradient", "", _FADE)
    mist = f'<ellipse cy="-6" rx="90" ry="26" fill="{fade}" stroke="none"/>'
    return library.place("mist", mist, *passage.end, passage.leaves * 90)


def _props(passage: Passage, survey: Survey, library: Library) -> str:
    """A pair of posts and their beam at each square along a gallery, clear of its door."""
    if not passage.outline:
        return ""
    axis = 0 if passage.way.across else 1
    extent, art = bounds(passage.outline), ""
    for along in range((extent[axis] + 30) // SQUARE * SQUARE + 20, extent[axis + 2] - 10, SQUARE):
        walls = crossings(passage.outline, axis, along)
        if len(walls) != 2 or (passage.way.kind != "open" and abs(along - passage.at[axis]) < 24):
            continue
        middle, width = round(sum(walls) / 2), walls[1] - walls[0]
        x, y = (middle, along) if axis else (along, middle)
        if width < 2.2 * SQUARE and not survey.in_a_room(x, y):
            art += library.place("prop", PROP, x, y, 0 if axis else 90, round(width / SQUARE, 1))
    return art
