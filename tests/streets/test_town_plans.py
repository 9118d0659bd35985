"""The plans of settlements fit their hexes and prose, and keep buildings dry and off the streets."""

from functools import cache, reduce
from typing import Any
from xml.etree import ElementTree

import msgspec
import polars as pl
import pytest
import shapely

import worldgen as wg
from exports.errors import ExportError
from exports.plans.drawing import draw_plan
from exports.plans.towns.model import Landmark, TownPlan
from travel.hexes import DIRECTIONS
from worldgen.base.dice import Dice
from worldgen.generation.describing import described_sites
from worldgen.model.world import WorldData
from worldgen.places.draws import Draws
from worldgen.places.streets.geometry import FRAME, Shape, bearing, points, polygon, polyline
from worldgen.places.streets.layout import lay_out
from worldgen.places.streets.setting import Setting
from worldgen.society.town_plans import town_plan

KINDS = ("inn", "temple", "smith", "stables", "harbour", "hall", "market", "barracks", "sage", "oddity")
LANDMARKS = [Landmark(number + 1, f"Place {number}", KINDS[number % 10]) for number in range(40)]
HOUSES = {1: range(20, 81), 2: range(200, 701), 3: range(900, 2001)}
POPULATIONS = {1: (60, 600), 2: (700, 6000), 3: (8000, 60000)}
PROSE = (
    "",
    "Houses shelter behind a thorn fence.",
    "Houses stand far apart.",
    "One street of houses ends at a burnt manor.",
    "Five gates pierce walls of flint, with a moat and a citadel.",
    "Ring within ring of walls climbs to an empty palace.",
    "Seven islands guard a harbour by a chain. An aqueduct strides in over suburbs.",
    "Houses stand back from the river and a mill weir.",
)


def settlements(world: WorldData) -> list[dict[str, Any]]:
    return described_sites(world).filter(pl.col("rank") > 0).to_dicts()


@cache
def mapped() -> list[tuple[Any, dict[str, Any], TownPlan]]:
    worlds = [wg.generate(seed=seed, style=style) for seed in (42, 7) for style in ("natural", "classic")]
    worlds += [worlds[0].on("Fire"), worlds[0].on("Water")]
    return [(w, site, town_plan(w, site, LANDMARKS, "")) for w in worlds for site in settlements(w)[:12]]


def any_setting(seed: int) -> Setting:
    draws = Draws(Dice.from_seed(str(seed)))
    sides, rank = draws.shuffled(range(6)), draws.pick((1, 1, 2, 2, 3))
    wet = draws.pick((0, 0, 1, 2, 3, 4, 6))
    return Setting(
        name="Anywhere",
        rank=rank,
        population=draws.between(*POPULATIONS[rank]),
        capital=draws.chance(20),
        prose=draws.pick(PROSE),
        roads=dict.fromkeys(sides[wet:][: draws.below(5)], "Road"),
        river=tuple(draws.shuffled(range(6))[: draws.below(4)]),
        shores=tuple(sides[:wet]),
    )


@cache
def every_plan() -> list[tuple[int, TownPlan]]:
    made_up = [(s.rank, lay_out(s, "", Dice(seed))) for seed in range(60) for s in [any_setting(seed)]]
    return [(site["rank"], plan) for _, site, plan in mapped()] + made_up


def water_of(plan: TownPlan) -> Shape:
    return reduce(shapely.symmetric_difference, map(polygon, plan.water), shapely.Polygon())


def described(prose: str, rank: int = 2, **land: Any) -> TownPlan:
    setting = Setting(name="Here", rank=rank, population=POPULATIONS[rank][0] * 3, prose=prose, **land)
    return lay_out(setting, "", Dice(1))


def test_no_building_stands_in_water_on_a_street_or_on_another() -> None:
    for _, plan in every_plan():
        houses = shapely.STRtree(shapely.buffer(polygon(plan.houses), -0.05, join_style="mitre"))
        streets = [polyline(each.course).buffer(each.width / 2) for each in plan.streets]
        walls = [polyline(run) for wall in plan.walls for run in wall.runs]
        open_ground = [water_of(plan), *streets, *walls, *map(polygon, plan.squares)]
        assert not houses.query(open_ground, "intersects").size
        assert houses.query(houses.geometries, "intersects").shape[1] == len(plan.houses)
        for each in plan.features:
            if each.kind in ("temple", "dome", "hall", "keep"):
                footprint = points([each.at])[0].buffer(each.radius * 0.95)
                assert not shapely.intersects(footprint, open_ground).any()
                assert not houses.query(footprint, "intersects").size


def test_roads_leave_by_the_sides_that_the_maps_do_and_bear_their_names() -> None:
    for world, site, plan in mapped():
        roads = world.hex(site["address"]).roads
        leaving = {each.side: each for each in plan.streets if each.side is not None}
        assert {DIRECTIONS[side] for side in leaving} == set(roads)
        for side, road in leaving.items():
            assert abs((bearing(road.course[-1]) - 60 * side + 180) % 360 - 180) < 5
            assert not FRAME.contains(points(road.course[-1:])[0])
        assert {label.words for label in plan.labels if label.kind == "road"} == set(roads.values())


def test_a_road_passes_a_wall_by_a_gate_and_water_by_a_crossing() -> None:
    for _, plan in every_plan():
        gates = shapely.multipoints(points([gate.at for wall in plan.walls for gate in wall.gates] or [0j]))
        walls = shapely.union_all([polyline(run) for wall in plan.walls for run in wall.runs])
        crossings = shapely.union_all([polyline(each.course).buffer(1) for each in plan.crossings])
        for street in plan.streets:
            course = polyline(street.course)
            assert ((course & walls) - gates.buffer(0.1)).is_empty
            assert ((course & water_of(plan)) - crossings).length < 1


def test_water_lies_where_the_map_has_it() -> None:
    for _, site, plan in mapped():
        assert plan.water or not site["waterside"]
        if site["waterside"] in ("sea", "lake"):
            assert any(each.kind == "pier" for each in plan.crossings)


def test_the_number_of_houses_suits_the_rank() -> None:
    for rank, plan in every_plan():
        assert len(plan.houses) in HOUSES[rank]


@pytest.mark.parametrize(
    ("prose", "wall"),
    [
        ("Houses crowd inside a wall of flint.", "stone"),
        ("Houses shelter behind a thorn fence.", "hedge"),
        ("A palisade rings it.", "palisade"),
        ("Houses huddle round a well.", None),
    ],
)
def test_a_village_has_the_wall_that_its_prose_gives_it(prose: str, wall: str | None) -> None:
    assert next((each.kind for each in described(prose, 1).walls), None) == wall


def test_what_the_prose_names_or_counts_is_on_the_plan() -> None:
    assert len(described("Five gates pierce walls of flint.", 3, roads={0: "Road"}).walls[0].gates) == 5
    assert len(described("Four bridges tie the banks.", 3, river=(0, 3)).crossings) == 4
    for prose, kind in (("a citadel", "keep"), ("a lighthouse", "lighthouse"), ("a mill weir", "mill")):
        assert kind in {each.kind for each in described(prose, river=(0, 3), shores=(0,)).features}


def test_landmarks_move_neither_the_houses_nor_those_before_them() -> None:
    for world, site, plan in mapped()[:6]:
        fewer = town_plan(world, site, LANDMARKS[:5], "")
        assert fewer == msgspec.structs.replace(plan, numbered=plan.numbered[:5])


def test_the_players_plan_names_only_what_they_know() -> None:
    world, site, plan = mapped()[0]
    theirs = town_plan(world, site, LANDMARKS, "", shown={3})
    assert theirs.numbered == plan.numbered[2:3]
    assert draw_plan(theirs).svg.count("Place ") == 1


def test_a_plan_is_the_same_on_a_larger_map_even_at_the_edge() -> None:
    large, coasts_at_the_edge = wg.generate(seed=42, size=(40, 40)), 0
    twins = {site["site_id"]: site for site in settlements(large)}
    for side in range(12, 26, 2):
        small = wg.generate(seed=42, size=(side, side))
        for site in settlements(small):
            if {site["col"], site["row"]} & {1, side}:
                coasts_at_the_edge += site["waterside"] == "sea"
                assert town_plan(small, site, [], "") == town_plan(large, twins[site["site_id"]], [], "")
    assert coasts_at_the_edge


@pytest.mark.parametrize("theme", ["atlas", "ink", "night"])
def test_names_stay_text_in_every_theme(theme: str) -> None:
    world, site, _ = mapped()[1]
    name = '<b>{ink} & "%d"'
    picture = draw_plan(town_plan(world, site | {"name": name}, [Landmark(1, name, "inn")], name), theme)
    assert [each.text for each in ElementTree.fromstring(picture.svg).iter()].count(name) == 4
    assert picture.png(100).startswith(b"\x89PNG")


def test_a_settlement_has_no_levels() -> None:
    with pytest.raises(ExportError, match="has none"):
        draw_plan(mapped()[0][2], level=1)
