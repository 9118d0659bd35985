"""Ten years of many districts, with nobody there."""

import re
from collections import Counter
from functools import cache

import polars as pl
import pytest

import worldgen as wg
from travel.hexes import distance, hex_at
from worldgen.places.library import kind_named
from worldgen.society.districts import HOME
from worldgen.society.powers import schema
from worldgen.society.powers.clocks import days_allowed
from worldgen.society.towns.society import Society

TEN_YEARS, FIVE_DAYS_WALK = 3600, 15
SEEDS = range(50)


@cache
def decade(seed):
    world = wg.generate(seed=seed)
    society = Society.of(world)
    district = society.affairs.district(HOME)
    return world, society, district, list(district.news(1, TEN_YEARS))


def test_a_default_map_has_some_eight_to_sixteen_factions():
    counts = sorted(decade(seed)[0].factions.height for seed in SEEDS)
    assert counts[len(counts) // 10] >= 8
    assert counts[-1] <= 16


def test_something_near_the_start_changes_in_most_months():
    for seed in SEEDS:
        world, _, district, news = decade(seed)
        start = hex_at(*world.start)
        changes = [item for item in news if item.kind not in ("sign", "given up")]
        near = [
            item
            for item in changes
            if distance(start, district.locale(item.locale_id).place) <= FIVE_DAYS_WALK
        ]
        months = {item.day // 30 for item in near}
        assert len(months) > 60, seed
        assert len({month for month in months if month >= 96}) >= 10, seed


def test_every_kind_of_event_happens():
    happened = Counter(item.kind for seed in SEEDS for item in decade(seed)[3])
    passings = [f"no longer {kind}" for kind, row in schema.marks().items() if row.passes]
    assert [kind for kind in (*schema.schemes(), *passings, "succession") if not happened[kind]] == []


def test_three_settlements_in_four_always_stand():
    for seed in SEEDS:
        world, _, district, _ = decade(seed)
        for day in range(1, TEN_YEARS, 28):
            burnt = {mark.locale_id for mark in district.marks(day) if mark.kind == "burnt"}
            assert 4 * len(burnt) <= world.sites.filter(pl.col("rank") > 0).height


def test_no_reference_dangles():
    for seed in SEEDS:
        world, society, district, news = decade(seed)
        sites, factions = set(world.sites["site_id"]), district.factions(TEN_YEARS)
        for item in news:
            locale = district.locale(item.locale_id)
            assert set(locale.ends or [locale.locale_id]) <= sites
            assert item.faction_id in factions
            words = district.words(f"{item.text} {item.cause} {item.rumour}", society.names)
            assert not re.search("[<>{}|]|its enemies", words), words
        assert all(each.site_id in sites and each.rival in factions for each in factions.values())


@pytest.mark.parametrize("style", ["natural", "classic"])
def test_every_leader_and_agent_is_where_the_faction_says(style):
    world = decade(1)[0] if style == "natural" else wg.generate(seed=1, size=(16, 12), style=style)
    assert world.factions.height
    for faction in world.factions.iter_rows(named=True):
        site = world.site(faction["site_id"])
        assert faction["leader"] in site.people["name"]
        assert faction["creature"] in world.creatures["creature"]
        assert faction["leader"] in str(site)


def test_a_road_that_is_marked_is_a_road_of_the_map():
    world, _, district, _ = decade(2)
    roads = {
        hex_at(*place)
        for place in [*world.roads["col", "row"].rows(), *world.roads["to_col", "to_row"].rows()]
    }
    ways = [each for each in district.roster.locales.values() if each.ends]
    assert ways
    assert all(set(way.hexes) <= roads for way in ways)


def test_the_stories_that_the_tables_name_exist():
    kinds = [kind_named(name) for name in wg.Rules.built_in().tables["sites"]]
    stories = [story for kind in kinds if kind for story in kind.situations]
    tables, states = schema.factions(), Counter((story.id, story.state) for story in stories)
    assert all(states[name, "ruined"] == 1 and not states[name, "kept"] for name in tables.ruins)
    for name, native in tables.natives.items():
        (story,) = [each for each in stories if each.id == name]
        assert f"{{{native.leader}}}" in [each.name for room in story.rooms for each in room.cast]


def test_every_old_site_and_named_treasure_is_in_the_annals():
    world = decade(3)[0]
    annals = world.annals
    old = world.sites.filter(pl.col("kind").is_in(["Ruined Keep / Tower", "Old Battlefield", "Graveyard"]))
    assert set(old["site_id"]) <= set(annals["site_id"])
    assert set(annals["site_id"].drop_nulls()) <= set(world.sites["site_id"])
    assert annals.filter(kind="treasure").height > 5
    for site_id, text in annals.filter(kind="treasure")["site_id", "text"].rows():
        assert any(name in text for name in world.treasures.filter(site_id=site_id)["name"])
    for realm in world.realms["realm"]:
        own = annals.filter(realm=realm)
        assert {"founding", "war", "plague"} <= set(own["kind"])
        assert world.start_date.year - own["year"].min() > 200
        assert own["trace"].str.len_chars().min() > 0


def test_a_small_maps_annals_are_a_crop_of_a_large_ones():
    small = wg.generate(seed=3, size=(14, 12)).annals.filter(pl.col("kind").is_in(["site", "treasure"]))
    assert small.height
    assert set(small.rows()) <= set(decade(3)[0].annals.rows())


@pytest.mark.parametrize(
    ("story", "days"),
    [
        ("In three days the two sides fight.", 3),
        ("The heir vanishes tomorrow.", 1),
        ("Within the week she is gone.", 7),
        ("In a fortnight they march.", 14),
        ("The town falls.", 30),
    ],
)
def test_a_sites_clock_runs_for_as_long_as_its_story_says(story, days):
    assert days_allowed(story) == days
