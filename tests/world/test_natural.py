"""The natural style makes believable country."""

from collections import Counter, defaultdict
from statistics import median

import h3
import polars as pl
import pyproj
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.world.worlds import adjacent_pairs, world
from travel.hexes import STEPS, hex_at
from worldgen.api.new_worlds import generate

SEEDS = range(100, 130)
seeds = st.integers(0, 10**9)
quick = settings(derandomize=True, max_examples=12, deadline=None)
COMPASS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]


@pytest.mark.parametrize("seed", SEEDS)
def test_every_default_map_is_worth_playing(seed):
    made = world(seed)
    biomes = Counter(made.hexes["biome"])
    assert biomes["Sea"] < 600
    assert biomes["Mountains"] >= 15
    assert len(biomes.keys() - {"Sea"}) >= 6
    assert made.rivers.height >= 10
    assert made.sites.filter(hidden=False).height >= 6
    land = adjacent_pairs(made.hexes.filter(pl.col("biome") != "Sea"))
    assert sum(a["biome"] == b["biome"] for a, b in land) / len(land) >= 0.55


def test_most_default_maps_have_a_coast():
    assert sum(world(seed).hexes.filter(biome="Sea").height >= 30 for seed in SEEDS) >= 22


@pytest.mark.parametrize(
    ("start", "kinds"),
    [("village", ["Village"]), ("town", ["Town"]), ("City", ["City / Megalopolis"]), ("wilderness", [])],
)
@pytest.mark.parametrize("style", ["natural", "classic"])
def test_play_starts_on_land_in_the_asked_kind_of_place(start, kinds, style):
    made = generate(9, (5, 3), style, start=start)
    assert made.start == (3, 2)
    assert made.hexes.filter(col=3, row=2)["biome"].item() != "Sea"
    assert made.sites.filter(col=3, row=2, hidden=False)["kind"].to_list() == kinds


@quick
@given(seeds)
def test_rivers_run_down_to_water_without_coiling(seed):
    made = generate(seed, (60, 45))
    hexes = {row["hex_id"]: row for row in made.hexes.iter_rows(named=True)}
    steps = {row["hex_id"]: row for row in made.rivers.iter_rows(named=True)}
    assert len(steps) == made.rivers.height
    for here, step in steps.items():
        there = step["to_hex_id"]
        assert h3.are_neighbor_cells(here, there)
        if here in hexes and there in hexes:
            assert hexes[there]["elevation"] <= hexes[here]["elevation"]
            assert hexes[here]["biome"] not in ("Sea", "Lake")
            assert (
                steps[there]["flow"] >= step["flow"]
                if there in steps
                else hexes[there]["biome"] in ("Sea", "Lake")
            )
            assert step["flow"] < 3 or hexes[here]["biome"] == "River"
        for _ in steps:
            there = steps.get(there, {}).get("to_hex_id")
        assert there is None
    assert set(made.hexes.filter(biome="River")["hex_id"]) <= set(steps)


def test_rivers_favour_no_direction_and_most_are_long():
    rivers = pl.concat(world(seed, (100, 100)).rivers for seed in range(10))
    ways = Counter(
        hex_at(*row[2:]) - hex_at(*row[:2]) for row in rivers["col", "row", "to_col", "to_row"].rows()
    )
    assert [ways[step] / rivers.height for step in STEPS] == pytest.approx([1 / 6] * 6, abs=0.04)
    assert median(rivers.select(pl.len().over("name"))["len"]) >= 8


@quick
@given(seeds, st.sampled_from(["natural", "classic"]))
def test_roads_keep_to_land_and_end_only_at_settlements(seed, style):
    made = generate(seed, (50, 40), style)
    biome = dict(made.hexes["hex_id", "biome"].rows())
    settled = set(made.sites.filter(hidden=False)["hex_id"])
    beside = defaultdict(list)
    for here, there in made.roads["hex_id", "to_hex_id"].rows():
        assert h3.are_neighbor_cells(here, there)
        beside[here].append(there)
        beside[there].append(here)
    for here, others in beside.items():
        assert len(set(others)) == len(others)
        if here in biome and here not in settled:
            assert biome[here] not in ("Sea", "Lake")
            assert len(others) >= 2
    assert len(settled & set(beside)) >= 0.7 * len(settled)


def test_the_start_has_a_road_and_rumours_nearly_always():
    def served(made):
        home = made.window.home
        return home in {*made.roads["hex_id"], *made.roads["to_hex_id"]} and home in made.rumours["hex_id"]

    assert sum(served(world(seed)) for seed in SEEDS) >= 28


def test_no_site_stands_in_water_and_no_settlement_crowds_another():
    made = world(3, (100, 100))
    assert not {"Sea", "Lake"} & set(made.sites.join(made.hexes, on="hex_id")["biome"])
    towns = made.sites.filter(hidden=False)["hex_id"].to_list()
    assert all(h3.grid_distance(a, b) > 2 for a in towns for b in towns if a < b)


def test_a_capital_lies_in_its_own_realm():
    made = world(3, (100, 100))
    seats = made.realms.join(made.hexes, left_on="capital_hex_id", right_on="hex_id")
    assert seats.height >= 5
    assert (seats["realm"] == seats["realm_right"]).all()
    assert set(made.hexes["realm"].drop_nulls()) == set(made.realms["realm"])


def assert_points_to(origin, target, bearing, miles):
    (lat, lng), (to_lat, to_lng) = h3.cell_to_latlng(origin), h3.cell_to_latlng(target)
    azimuth, _, _ = pyproj.Geod(ellps="sphere").inv(lng, lat, to_lng, to_lat)
    assert abs((azimuth - 45 * COMPASS.index(bearing) + 180) % 360 - 180) < 23.5
    assert miles == 6 * h3.grid_distance(origin, target)


def test_a_hook_points_truly_to_a_real_site():
    named = dict(world(3, (100, 100)).sites["site_id", "name"].rows())
    for site in world(3).sites.iter_rows(named=True):
        assert named[site["hook_site_id"]] == site["hook_name"]
        assert_points_to(site["hex_id"], site["hook_site_id"][:15], site["hook_bearing"], site["hook_miles"])


def test_a_rumour_misplaces_its_site_as_its_truth_says():
    named = dict(world(3, (100, 100)).sites["site_id", "name"].rows())
    errors = defaultdict(set)
    for rumour in world(3, (60, 60)).rumours.iter_rows(named=True):
        assert named[rumour["site_id"]] == rumour["name"]
        assert_points_to(rumour["hex_id"], rumour["pin_hex_id"], rumour["bearing"], rumour["miles"])
        errors[rumour["truth"]].add(h3.grid_distance(rumour["pin_hex_id"], rumour["site_id"][:15]))
    assert (errors["true"], errors["distorted"]) == ({0}, {1, 2})
    assert min(errors["false"]) >= 2


@pytest.mark.parametrize(
    ("at", "common", "absent"),
    [("2,20", "Jungle", "Tundra"), ("66,100", "Tundra", "Jungle"), ("-88,0", "Snow & Ice", "Plains")],
)
def test_the_climate_suits_the_latitude(at, common, absent):
    landscapes = Counter(world(4, at=at).hexes["landscape"])
    assert landscapes[common] > 100
    assert not landscapes[absent]
