"""What must hold of every generated inside. The checks share no code with the generator."""

import re
from collections import Counter
from itertools import combinations

import h3
import polars as pl
import pytest
import shapely

import worldgen as wg
from worldgen.places.library import kind_named
from worldgen.society.insides import insides

SEEDS = (42, "tarn", 1907)


@pytest.fixture(scope="module")
def maps():
    return [wg.generate(seed=seed) for seed in SEEDS]


@pytest.fixture(scope="module")
def many():
    world = wg.generate(seed="a wide land", size=(125, 110))
    planes = [wg.generate(seed=5, size=(16, 12)).on(plane) for plane in world.book.tables["planes"]]
    made = [inside for each in (world, *planes) for inside in insides(each, each.sites)]
    assert len(made) > 2000
    return made


def reached(doors, passable):
    seen = {0}
    while (
        more := {
            end
            for door in doors
            if {door.room, door.to_room} & seen and passable(door, seen)
            for end in (door.room, door.to_room)
        }
        - seen
    ):
        seen |= more
    return seen


def test_every_room_can_be_reached_by_taking_keys_in_order_and_finding_no_secret(many):
    for inside in many:
        seen = reached(
            inside.doors,
            lambda door, seen: door.kind != "secret" and (door.kind != "locked" or door.key_room in seen),
        )
        assert seen == set(range(len(inside.rooms) + 1)), inside.name


def test_every_lock_has_a_key_and_every_secret_way_a_clue(many):
    doors = [door for inside in many for door in inside.doors]
    assert Counter(door.kind for door in doors).keys() == {"open", "door", "locked", "secret"}
    assert all(door.key and door.key_room for door in doors if door.kind == "locked")
    assert all(door.clue for door in doors if door.kind == "secret")
    assert all(room.warning for inside in many for room in inside.rooms if room.trap)


def test_nine_in_ten_larger_sites_have_a_loop_that_stays_inside(many):
    def has_a_loop(inside):
        return len({frozenset((door.room, door.to_room)) for door in inside.doors if door.to_room}) >= len(
            inside.rooms
        )

    larger = [inside for inside in many if len(inside.rooms) >= 8]
    assert sum(map(has_a_loop, larger)) >= 0.9 * len(larger) > 300


def test_rooms_do_not_overlap_and_the_plan_has_the_keys_doors(many):
    for inside in many:
        plan = inside.plan
        areas = {area.number: shapely.Polygon(area.outline) for level in plan.levels for area in level.areas}
        assert sorted(areas) == [room.room for room in inside.rooms]
        for level in plan.levels:
            for one, other in combinations([areas[area.number] for area in level.areas], 2):
                assert not one.intersects(other) or one.intersection(other).area < 1e-6, inside.name
        level_doors = [door for door in inside.doors if door.side not in ("up", "down")]
        ways = [way for level in plan.levels for way in level.ways]
        assert Counter(way.kind for way in ways) == Counter(door.kind for door in level_doors)
        for door in level_doors:
            ends = [areas[end] for end in (door.room, door.to_room) if end]
            drawn = plan.levels[inside.rooms[door.room - 1].level - 1].ways
            shapes = [
                shapely.Polygon(way.outline) if way.outline else shapely.Point(way.at)
                for way in drawn
                if way.kind == door.kind
            ]
            assert any(all(shape.distance(end) < 0.6 for end in ends) for shape in shapes), (
                inside.name,
                door,
            )
        stairs = Counter(stair.to for level in plan.levels for stair in level.stairs)
        assert stairs == Counter(
            str(end) for door in inside.doors if door not in level_doors for end in (door.room, door.to_room)
        )


def test_no_slot_is_left_unfilled_and_every_creature_has_its_numbers(many):
    for inside in many:
        texts = [
            inside.history,
            inside.if_left,
            *(each for each in inside.wanderers if isinstance(each, str)),
        ]
        for room in inside.rooms:
            texts += [
                room.name,
                room.aloud,
                room.text,
                room.trap,
                *(prize.name + prize.text for prize in room.treasures),
            ]
            texts += [each.name + each.looks + each.doing + each.wants for each in room.occupants]
            assert all(each.creature in inside.creatures for each in room.occupants), inside.name
        assert not re.search(r"[{}<>|]|room \?", " ".join(texts)), inside.name


def test_treasure_grows_with_depth(many):
    halves = Counter()
    for inside in many:
        for room in inside.rooms:
            if room.ordinary:
                deep = room.room > len(inside.rooms) / 2
                halves.update({("rooms", deep): 1, ("gp", deep): sum(prize.gp for prize in room.treasures)})
    assert halves["gp", True] / halves["rooms", True] > 2 * halves["gp", False] / halves["rooms", False]


def test_a_site_is_the_same_on_any_map_and_in_any_order_of_asking(maps):
    small, large = wg.generate(seed=42, size=(14, 10)), wg.generate(seed=42, size=(70, 50))
    for site_id in small.sites.filter(rank=0)["site_id"].reverse():
        assert small.site(site_id).rooms.equals(maps[0].rooms.filter(site_id=site_id))
    for table in ("rooms", "doors", "denizens", "treasures"):
        usual, wide = getattr(maps[0], table), getattr(large, table)
        assert wide.join(usual, "site_id", "semi").sort(pl.all()).equals(usual.sort(pl.all()))


def test_a_default_map_has_small_fountains_middling_sites_and_a_handful_of_great_ones(maps):
    for world in maps:
        sizes = (
            world.rooms.group_by("site_id")
            .agg(rooms=pl.len(), levels=pl.col("level").max())
            .join(world.sites, "site_id")
        )
        assert sizes.height == world.sites.filter(rank=0).height
        assert sizes.filter(kind="Fountain")["rooms"].is_between(1, 3).all()
        assert sizes["rooms"].is_between(5, 14).mean() > 0.6
        great = sizes.filter(pl.col("rooms") >= 20)
        assert 3 <= great.height <= 7 and great["rooms"].max() <= 40 and great["levels"].min() >= 2


def test_a_default_map_seldom_repeats_itself(maps):
    for world in maps:
        assert not world.rooms.select("site_id", "aloud").is_duplicated().any()
        sentences = Counter(
            each
            for aloud in world.rooms["aloud"]
            for each in set(re.split(r"(?<=[.!?]) ", aloud))
            if len(each.split()) >= 8
        )
        assert [each for each in sentences.most_common(9) if each[1] > 5] == []


def test_no_two_sites_within_ten_hexes_tell_the_same_story(maps):
    for world in maps:
        sites = world.view().sites.filter(rank=0)
        assert not sites["situation"].has_nulls()
        for _, alike in sites.group_by("kind", "situation"):
            assert all(h3.grid_distance(*pair) > 10 for pair in combinations(alike["hex_id"], 2))


def test_beginners_have_somewhere_to_go_and_great_dragons_are_few(maps):
    for world in maps:
        sites, start = world.view().sites.filter(rank=0), world.hex(world.start).hex_id
        assert any(
            level <= 2
            for place, level in sites["hex_id", "level"].rows()
            if h3.grid_distance(start, place) <= 3
        )
        grown = world.denizens.filter(pl.col("creature").str.contains("^(Adult|Ancient) .* Dragon"))
        lairs = sites.filter(kind="Dragon's Lair").height
        assert (lairs > 1) <= grown["site_id"].n_unique() <= 2


def test_every_kind_of_every_plane_has_situations(maps):
    world = wg.generate(seed=5, size=(30, 20))
    for plane in world.book.tables["planes"]:
        for kind in set(world.on(plane).sites.filter(rank=0)["kind"]):
            assert kind_named(kind) and kind_named(kind).situations, (plane, kind)
