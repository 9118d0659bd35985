"""The way in: a setting becomes a plan."""

from typing import NamedTuple

import shapely

from exports.plans.towns.model import Crossing, Feature, Street, TownPlan
from worldgen.base.dice import Dice
from worldgen.places.draws import Draws
from worldgen.places.streets.character import character_of
from worldgen.places.streets.country import lay_country
from worldgen.places.streets.geometry import (
    BEYOND,
    Shape,
    disc,
    grown,
    heading,
    outlines,
    polygon,
    polyline,
    smoothed,
    unit,
)
from worldgen.places.streets.names import labels_for
from worldgen.places.streets.ribbons import back_lanes, build_suburbs, build_village
from worldgen.places.streets.setting import Setting
from worldgen.places.streets.towns import build_town
from worldgen.places.streets.walls import bounds, lay_wall
from worldgen.places.streets.waterfront import build_waterfront
from worldgen.places.streets.waters import lay_waters
from worldgen.places.streets.ways import lay_bridges, lay_streets
from worldgen.places.streets.works import Works


class _Size(NamedTuple):
    """The first three are for the least and the greatest of a rank."""

    people: tuple[int, int]
    houses: tuple[int, int]
    radius: tuple[int, int]
    square: int
    towers: int
    stalls: int


_SIZES = {
    1: _Size((100, 500), (26, 76), (235, 290), 44, 16, 0),
    2: _Size((800, 5000), (300, 550), (255, 305), 44, 17, 7),
    3: _Size((8000, 50000), (1100, 1600), (325, 355), 42, 26, 10),
}
_VILLAGE_FRONTAGE = 23, 18
"""A small village is drawn larger."""
_FRONTAGE_FEET = 20
_HOUSEHOLD = 6


def _surveyed(setting: Setting, dice: Dice) -> Works:
    """With its water, streets and walls, and as yet no houses."""
    size, draws = _SIZES[setting.rank], Draws(dice.stream("streets"))
    character = character_of(setting, Draws(dice.stream("character")))
    traits = character.traits
    share = min(1, max(0, (setting.population - size.people[0]) / (size.people[1] - size.people[0])))
    ranges = size.houses, size.radius, _VILLAGE_FRONTAGE
    wanted, radius, frontage = (least + (most - least) * share for least, most in ranges)
    waters = lay_waters(setting, radius, Draws(dice.stream("waters")))
    if setting.rank == 1 and character.wall:
        # A village huddles behind its fence, and is drawn to fill it.
        radius, frontage = radius * 0.86, frontage * 0.95
    ring = bounds(radius, size.towers, draws)
    limits = polygon(ring)
    inner = grown(limits, -11)
    streets = lay_streets(setting, character, waters, inner, radius, draws)
    rings = [ring] * bool(character.wall)
    if "rings" in traits and setting.rank > 1:
        rings += [bounds(radius * 0.64, 17, draws), bounds(radius * 0.33, 10, draws)]
    walls = [
        lay_wall(character.wall, each, 5.5, streets, waters.whole, "moat" in traits and each is ring)
        for each in rings
    ]
    square = size.square * (1.7 if traits & {"great square", "ring", "green"} else 1)
    square = min(square, waters.whole.distance(shapely.Point(0, 0)) - 6) if waters.whole else square
    bridges = lay_bridges(setting, character, waters, streets, inner)
    return Works(
        setting,
        character,
        waters,
        radius,
        limits,
        round(wanted),
        square,
        frontage,
        streets,
        bridges,
        walls,
    )


def _furnish_square(works: Works, draws: Draws) -> Shape:
    village = works.setting.rank == 1
    outline = bounds(works.square, 9 if village else 7, draws)
    outline = smoothed([*outline, *outline[:2]])[3:-3] if village else outline
    works.squares.append(outline)
    if village and works.square > 30:
        works.lawns.append(tuple(corner * (1 - 11 / works.square) for corner in outline))
    kind = works.character.centrepiece
    works.features.append(
        Feature(kind, 0j, 8 if kind in ("well", "fountain") else 24 if "tree" in kind else 15)
    )
    stalls = _SIZES[works.setting.rank].stalls
    for step in range(stalls):
        way = heading(360 * step / stalls + draws.below(20))
        works.features.append(Feature("stall", way * works.square * 0.6, 5, way))
    return polygon(outline)


def _forbidden(works: Works, square: Shape) -> Shape:
    """Outlines are simplified by less than their margins, so that houses have straight frontages."""
    water = works.waters.whole.intersection(disc(0, BEYOND)).simplify(3)
    ways: list[Street | Crossing] = [
        *works.streets,
        *(each for each in works.crossings if each.kind == "aqueduct"),
    ]
    return shapely.union_all(
        [
            square,
            grown(water, 10),
            *(grown(polyline(way.course).simplify(1.8), way.width / 2 + 2.4) for way in ways),
            *(grown(polyline(run), 11) for wall in works.walls for run in wall.runs),
            *(disc(each.at, each.radius + 5, 6) for each in works.features if each.kind == "mill"),
        ]
    )


def _aqueduct(works: Works) -> Crossing:
    """From the side that is furthest from any street or sea."""
    others = [unit(street.course[-1]) for street in works.streets]
    others += [heading(60 * side) for side in works.setting.shores]
    way = max(map(heading, range(0, 360, 10)), key=lambda way: round(min(abs(way - e) for e in others), 4))
    return Crossing("aqueduct", (way * works.square, way * BEYOND), 5)


def lay_out(setting: Setting, subtitle: str, dice: Dice) -> TownPlan:
    works = _surveyed(setting, dice)
    draws = Draws(dice.stream("buildings"))
    square = _furnish_square(works, draws)
    build_waterfront(works, Draws(dice.stream("waterfront")))
    if "aqueduct" in works.character.traits:
        works.crossings.append(_aqueduct(works))
    if setting.rank == 1:
        works.streets += back_lanes(works, draws)
    works.forbidden = _forbidden(works, square)
    for build in (build_village,) if setting.rank == 1 else (build_town, build_suburbs):
        build(works, draws)
    fields, wilds = lay_country(works, Draws(dice.stream("country")))
    households = max(1, round(setting.population / _HOUSEHOLD / max(1, len(works.houses))))
    return TownPlan(
        setting.name,
        subtitle,
        setting.ground,
        feet=_FRONTAGE_FEET * households**0.5 / works.frontage,
        households=households,
        roofs=works.character.roofs,
        molten=setting.molten,
        water=(*outlines(works.waters.whole), *works.islands),
        paved=(*works.paved, *works.islands),
        squares=tuple(works.squares),
        lawns=tuple(works.lawns),
        yards=tuple(works.yards),
        gardens=tuple(works.outlying),
        greens=tuple(works.greens),
        fields=tuple(fields),
        streets=tuple(works.streets),
        crossings=tuple(works.crossings),
        walls=tuple(works.walls),
        houses=tuple(works.houses),
        labels=labels_for(works, Draws(dice.stream("names"))),
        features=tuple(each for each in works.features if each.kind),
        trees=tuple(works.trees),
        wilds=wilds,
    )
