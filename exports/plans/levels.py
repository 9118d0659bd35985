"""One level: its ground and walls in its own style, and then all that stands on them."""

from collections.abc import Callable
from typing import NamedTuple

from exports.plans.art.signs import ARROW, BADGES, DOORS, JAMB, ONWARD, PARTY, STAIRS
from exports.plans.furnishings import PEN, furnish
from exports.plans.geometry import STEPS, Bounds, crossings, spot
from exports.plans.model import Level, Plan, Stair
from exports.plans.outdoors import COUNTRY, in_the_open
from exports.plans.rock import cut_in_rock
from exports.plans.survey import Passage, Survey
from exports.plans.svg import SQUARE, Library, disc, ems, group, lettering, line, slab, stroke, text
from exports.plans.walls import walled


class _Style(NamedTuple):
    draw: Callable[[Survey, str, Library], str]
    built: bool
    """Whether its pools and pits are masons' work."""
    outdoors: bool = False


_STYLES = {
    "halls": _Style(cut_in_rock, built=True),
    "mine": _Style(cut_in_rock, built=False),
    "cave": _Style(cut_in_rock, built=False),
    "tower": _Style(walled, built=True),
    "building": _Style(walled, built=True),
    "stronghold": _Style(walled, built=True),
    "camp": _Style(in_the_open, built=False, outdoors=True),
    "open": _Style(in_the_open, built=False, outdoors=True),
}
_NUMBER = group(stroke("accent", 1.5), disc("badge", 18.5))
_BARE_MARGIN = 56


class DrawnLevel(NamedTuple):
    name: str
    art: str
    bounds: Bounds
    signs: frozenset[str]
    """What the legend must explain."""


def bare_level(survey: Survey, surroundings: str, library: Library) -> str:
    """All but the numbers."""
    level, style = survey.level, _STYLES[survey.level.style]
    return group(
        stroke("line", PEN),
        style.draw(survey, surroundings, library),
        *(furnish(thing, style.built, library) for area in level.areas for thing in area.furnishings),
        *(_door(passage, style.outdoors, library) for passage in survey.passages),
        *(_beyond(passage, library) for passage in survey.passages),
        *(_stair(stair, library) for stair in level.stairs),
    )


def draw_level(plan: Plan, number: int, library: Library) -> DrawnLevel:
    level = plan.levels[number - 1]
    style, survey = _STYLES[level.style], Survey(level, number)
    art = bare_level(survey, plan.surroundings, library)
    art += group(stroke("line", PEN), _numbers(level, plan.here, library))
    signs = {"hidden" if style.outdoors and way.kind == "secret" else way.kind for way in level.ways}
    signs |= {"up" if stair.up else "down" for stair in level.stairs}
    signs |= {f"{stair.kind} stair" for stair in level.stairs}
    signs |= {"party" for area in level.areas if area.number == plan.here}
    return DrawnLevel(level.name, art, _framed(survey, style), frozenset(signs))


def _framed(survey: Survey, style: _Style) -> Bounds:
    margin = COUNTRY + 6 if style.outdoors or (survey.has_grounds and style.draw is walled) else _BARE_MARGIN
    margins = [margin] * len(STEPS)
    for passage in survey.passages:
        if passage.leaves is not None:
            margins[passage.leaves] = max(margin, 70)
    (left, top, right, bottom), (north, east, south, west) = survey.bounds, margins
    return left - west, top - north, right + east, bottom + south


def _door(passage: Passage, outdoors: bool, library: Library) -> str:
    kind, (x, y) = passage.way.kind, passage.at
    art = ""
    if kind in DOORS and not (outdoors and kind == "secret"):
        art = _jambs(passage) + library.place(kind, DOORS[kind], x, y, 90 * passage.way.across)
    return art + (library.place(f"{kind}-badge", BADGES[kind], x, y) if kind in BADGES else "")


def _jambs(passage: Passage) -> str:
    """Walling from a door to the sides of a passage that is wider than it."""
    axis = 0 if passage.way.across else 1
    (x, y), middle, path = passage.at, passage.at[1 - axis], ""
    for wall in crossings(passage.outline, axis, passage.at[axis]):
        if JAMB - 3 < abs(wall - middle) < 2 * SQUARE:
            post = middle + (JAMB - 3 if wall > middle else 3 - JAMB)
            path += f"M{post} {y}H{wall:.0f}" if axis else f"M{x} {post}V{wall:.0f}"
    return line(path, "wall", 7) if path else ""


def _beyond(passage: Passage, library: Library) -> str:
    """An arrow at a way in, and dots where a way has not been followed."""
    if passage.leaves is None:
        return ""
    (x, y), (east, south) = passage.end, STEPS[passage.leaves]
    name, art, away = ("onward", ONWARD, 4) if passage.way.outside is None else ("arrow", ARROW, 24)
    away += 0 if passage.outline else 20
    return library.place(name, art, x + east * away, y + south * away, passage.leaves * 90)


def _stair(stair: Stair, library: Library) -> str:
    x, y = spot((stair.square[0] + 0.5, stair.square[1] + 0.5))
    name = "up" if stair.up else "down"
    art = library.place(name, STAIRS[name], x, y)
    if stair.kind in BADGES:
        art += library.place(
            f"{stair.kind}-badge",
            BADGES[stair.kind],
            x - 13,
            y - 13,
            scale=0.8 if stair.kind == "secret" else 1,
        )
    if stair.to:
        width = round(ems(stair.to) * 23) + 7
        x, y = x + 24 - width // 2, y + 13
        art += group(stroke("ink", 1), slab("badge", width, 21, x, y, 5))
        art += text(stair.to, x, y + 7, lettering("ink", 23, 700))
    return art


def _numbers(level: Level, here: int | None, library: Library) -> str:
    discs, figures = [], []
    for area in level.areas:
        x, y = spot(area.label)
        if area.number == here:
            discs.append(library.place("party", PARTY, x, y))
        discs.append(library.place("number", _NUMBER, x, y))
        figures.append(text(str(area.number), x, y + 9, 'font-size="19"' * (area.number > 99)))
    return "".join(discs) + group(lettering("accent", 30, 700), *figures)
