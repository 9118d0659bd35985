"""What stands up: houses, walls and features."""

from collections.abc import Iterable

import numpy as np

from exports.plans.svg import Library, group, line, moved, patch, shape, stroke
from exports.plans.towns.art import FEATURES, RADIUS
from exports.plans.towns.model import Feature, TownPlan, Wall
from exports.plans.towns.paths import FINE, alike, degrees, fine, path

_ROOFS = {
    "tile": ("tile", "old_tile", "tile", "clay", "old_tile", "tile", "slate"),
    "thatch": ("thatch", "old_thatch", "thatch", "old_thatch", "thatch", "clay"),
    "slate": ("slate", "old_slate", "slate", "old_slate", "slate", "old_thatch"),
    "turf": ("turf", "old_thatch", "turf", "old_turf", "old_tile", "old_turf"),
    "clay": ("clay", "thatch", "clay", "old_tile"),
}
_LANDMARK_ROOFS = {
    "landmark": ("inn", "stables", "guide", "hiring"),
    "trade": ("smith", "store", "market", "workshop", "harbour"),
    "civic": ("hall", "barracks", "house"),
    "copper": ("temple", "healer", "sage"),
}
_SUNWARD = complex(-0.6, -0.8)
# Each is painted in coats: the paint, its share of the width, and its dashes.
_WALLS = {
    "stone": (("wall", 1.3, ""), ("battlement", 0.72, ""), ("wall", 0.2, "9 9")),
    "palisade": (("wall", 1.15, "0.1 21"), ("wood", 0.8, "0.1 21")),
    "hedge": (("line", 1.9, "0.1 27"), ("deep_leaf", 1.6, "0.1 27"), ("leaf", 0.7, "0.1 27")),
    "ditch": (("hatch", 2, ""), ("fallow", 1.7, ""), ("hatch", 0.5, "")),
}


def roof_paint(kind: str) -> str:
    return next((paint for paint, kinds in _LANDMARK_ROOFS.items() if kind in kinds), "civic")


def houses(plan: TownPlan, library: Library) -> str:
    if not plan.houses:
        return ""
    corners = np.array(plan.houses)
    # Turned so that the ridge runs along the first side, and that side is in shade.
    deep = np.abs(corners[:, 3] - corners[:, 0]) > np.abs(corners[:, 1] - corners[:, 0])
    corners[deep] = np.roll(corners[deep], 1, axis=1)
    lit = ((corners[:, 0] - corners[:, 3]) / _SUNWARD).real > 0
    corners[lit] = np.roll(corners[lit], 2, axis=1)
    ridges = (corners[:, [1, 0]] + corners[:, [2, 3]]) / 2
    paints = _ROOFS.get(plan.roofs, _ROOFS["tile"])
    tints = (np.arange(len(corners)) * 2654435761 >> 13) % len(paints)
    shadows, roofs = [], []
    for paint in dict.fromkeys(paints):
        library.define(paint, "path", f'd="{alike(corners[np.array(paints)[tints] == paint])}"')
        shadows.append(f'<use href="#{{id}}{paint}" x="5" y="7"/>')
        roofs.append(f'<use href="#{{id}}{paint}" fill="{{{paint}}}"/>')
    marked = (shape(roof_paint(e.landmark.kind), path([e.house])) for e in plan.numbered if e.house)
    return (
        group('fill="{shadow}" fill-opacity=".27" stroke="none"', *shadows)
        + group(stroke("line", 3.6 if len(corners) < 150 else 2.4), *roofs)
        + group(stroke("ink", 6), *marked)
        + patch("shadow", alike(np.hstack([corners[:, :2], ridges])), 0.24)
    )


def features(things: Iterable[Feature], library: Library) -> str:
    art = (
        library.place(
            "town-" + each.kind.replace(" ", "-"),
            FEATURES[each.kind],
            *fine(each.at),
            degrees(each.facing),
            each.radius * FINE / RADIUS,
        )
        for each in things
    )
    return group(stroke("line", 1.8), *art)


def wall(each: Wall, library: Library) -> str:
    course, width = path(each.runs, False), each.width * FINE
    art = [moved(line(course, "shadow", width * 1.3), 6, 8)] if each.kind == "stone" else []
    art = [group('stroke-opacity=".25"', *art)]
    art += [line(course, paint, width * share, dashes) for paint, share, dashes in _WALLS[each.kind]]
    towers = "".join("M{} {}h.1".format(*fine(at)) for at in each.towers)
    coats = (("wall", 2.9), ("battlement", 2.4), ("wall", 1.4), ("stone", 1.1))
    art += [line(towers, paint, width * share) for paint, share in coats if towers]
    for gate in each.gates:
        through = (gate.at - gate.facing * each.width * 1.5, gate.at + gate.facing * each.width * 1.5)
        opening = line(path([through], False), "street", (gate.radius - each.width) * 2 * FINE)
        art.append(group('stroke-linecap="butt"', opening))
    if each.kind in ("stone", "palisade"):
        art.append(features(each.gates, library))
    return "".join(art)
