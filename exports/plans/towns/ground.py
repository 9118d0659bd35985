"""What lies flat: the country, fields, water, streets and what crosses the water."""

from collections import defaultdict

from exports.plans.art.scenery import GROUNDS, MARKS
from exports.plans.svg import Library, box, group, line, patch, stroke
from exports.plans.towns.model import HALF_HEIGHT, HALF_WIDTH, Line, TownPlan
from exports.plans.towns.paths import FINE, degrees, fine, path

WHOLE = box(-HALF_WIDTH * FINE, -HALF_HEIGHT * FINE, 2 * HALF_WIDTH * FINE, 2 * HALF_HEIGHT * FINE)
_CROPS = ("corn", "pasture", "fallow", "hay")
_FURROW_TURN = 15
_BARREN = ("desert", "canyon", "snow", "range")
_BARE = {"plain": 45, "hills": 25}
"""The percentage of places that are left empty in open country."""

# Each is painted in coats: the paint, what it adds to the width, and its dashes.
_CROSSINGS = {
    "bridge": (("line", 22, ""), ("battlement", 16, ""), ("line", 3, ""), ("street", -2, "")),
    "plank": (("line", -8, ""), ("wood", -14, ""), ("line", -14, "1.5 10")),
    "ford": (("kerb", 6, "13 7"), ("street", 0, "13 7")),
    "ferry": (("line", -100, "12 8"),),
    "pier": (("line", 6, ""), ("wood", 0, ""), ("line", 0, "1 11")),
    "mole": (("line", 7, ""), ("stone", 0, "")),
    "chain": (("ink", 0, "9 6"),),
    "weir": (("linen", 14, "4 4"), ("line", -4, "")),
    "aqueduct": (("line", 26, "14 34"), ("line", 12, ""), ("stone", 6, ""), ("ripple", -12, "")),
}


def _filled(paint: str, outlines: tuple[Line, ...], edge: str = "", width: float = 0) -> str:
    if not outlines:
        return ""
    pen = stroke(edge, width) if edge else ' stroke="none"'
    return f'<path d="{path(outlines)}" fill="{{{paint}}}"{pen}/>'


def country(plan: TownPlan, library: Library) -> str:
    ground = GROUNDS.get(plan.surroundings, GROUNDS["plain"])
    art = [patch("paper", WHOLE), patch(ground.paint, WHOLE, 0.8)]
    for crop, paint in enumerate(_CROPS):
        art.append(
            _filled(paint, tuple(each.outline for each in plan.fields if each.crop == crop), "hedge", 3)
        )
    ploughed = defaultdict(list)
    for field in plan.fields:
        if _CROPS[field.crop] != "pasture":
            ploughed[round(degrees(field.furrows) / _FURROW_TURN) * _FURROW_TURN % 180].append(field.outline)
    for turn, outlines in sorted(ploughed.items()):
        tile = f'width="64" height="16" patternUnits="userSpaceOnUse" patternTransform="rotate({turn})"'
        furrows = library.define(f"furrows{turn}", "pattern", tile, patch("hedge", box(0, 6, 64, 2.4), 0.5))
        art.append(f'<path d="{path(outlines)}" fill="{furrows}" stroke="none"/>')
    return "".join(art)


def wilds(plan: TownPlan, library: Library) -> str:
    marks, art = GROUNDS.get(plan.surroundings, GROUNDS["plain"]).marks, []
    for place in plan.wilds:
        x, y = fine(place)
        bits = (x * 73856093 ^ y * 19349663) >> 5
        if bits % 100 >= _BARE.get(plan.surroundings, 0) and (name := marks[(bits >> 8) % len(marks)]):
            art.append(library.place(name, MARKS[name], round(x / 1.3), round(y / 1.3)))
    return group('transform="scale(1.3)"' + stroke("line", 1.2), *art)


def _water(plan: TownPlan, library: Library) -> str:
    if not plan.water:
        return ""
    library.define("water", "path", f'd="{path(plan.water)}" fill-rule="evenodd" clip-rule="evenodd"')
    shore = '<use href="#{id}water"'
    afloat = library.define("afloat", "clipPath", "", f"{shore}/>")
    paint = "flame" if plan.molten else "water"
    ripples = (
        f'{shore}{stroke("ripple", width + 4)} stroke-opacity="{strength}"/>{shore}{stroke(paint, width)}/>'
        for width, strength in ((250, 0.2), (135, 0.32))
    )
    shallows = f'{shore}{stroke("linen", 34)} stroke-opacity=".28"/>'
    return (
        f'{shore} fill="{{{paint}}}" stroke="none"/>'
        + group(f'clip-path="{afloat}"', *ripples, shallows)
        + f"{shore}{stroke('ripple', 5)}/>"
    )


def _streets(plan: TownPlan, paint: str, extra: float) -> str:
    return "".join(line(path([e.course], False), paint, e.width * FINE + extra) for e in plan.streets)


def settled_ground(plan: TownPlan, library: Library) -> str:
    moats = path((run for wall in plan.walls if wall.moated for run in wall.runs), False)
    garden = "court" if plan.surroundings in _BARREN else "garden"
    return "".join(
        (
            _filled(garden, plan.gardens, "hedge", 8),
            _filled(garden, plan.gardens),
            line(moats, "ripple", 150) + line(moats, "water", 142) if moats else "",
            _streets(plan, "kerb", 7),
            _filled("street", plan.squares, "kerb", 7),
            _filled("lane", plan.paved),
            _filled("court", plan.yards, "kerb", 2),
            _filled("garden", plan.greens, "hedge", 3),
            _streets(plan, "street", 0),
            _filled("street", plan.squares),
            _filled(garden, plan.lawns, "hedge", 3),
            _water(plan, library),
            _filled("lane", tuple(each for each in plan.paved if each in plan.water), "line", 4),
        )
    )


def crossings(plan: TownPlan) -> str:
    coats = (
        line(path([each.course], False), paint, max(4, each.width * FINE + extra), dashes)
        for each in plan.crossings
        for paint, extra, dashes in _CROSSINGS[each.kind]
    )
    return group('stroke-linecap="butt"', *coats)
