"""A seed is a planet: what a hex holds never depends on the map that shows it."""

import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

from tests.world.worlds import on_planet, rows_touching, world
from worldgen.api.new_worlds import generate
from worldgen.base.errors import WorldgenError
from worldgen.generation.country import stages as country

sizes = st.tuples(st.integers(1, 30), st.integers(1, 30))
styles = st.sampled_from(["natural", "classic"])
TABLES = ("hexes", "sites", "rumours", "rivers", "roads")


def assert_crop(small, large):
    ids = small.hexes["hex_id"].to_list()
    for name in TABLES:
        assert on_planet(small.tables[name]) == on_planet(rows_touching(large.tables[name], ids)), name
    assert on_planet(small.realms) <= on_planet(large.realms)
    assert (small.name, small.start_date) == (large.name, large.start_date)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.integers() | st.text("abc é", min_size=1).filter(str.strip), sizes, styles)
def test_a_small_map_is_a_crop_of_a_large_one(seed, size, style):
    assert_crop(generate(seed, size, style), generate(seed, (110, 100), style))


@pytest.mark.parametrize("at", ["0,180", "90,0", "-33.9,151.2", "62,5"])
def test_maps_crop_anywhere_on_the_globe(at):
    assert_crop(generate(5, (9, 7), at=at), generate(5, (50, 40), at=at))


@pytest.mark.parametrize("seed", range(4))
def test_a_wider_margin_changes_nothing(seed, monkeypatch):
    usual = generate(seed, (120, 2))
    for reach in ("_SETTLED_MARGIN", "REALM_REACH", "REGION_REACH", "HOOK_REACH", "RUMOUR_REACH"):
        monkeypatch.setattr(country, reach, getattr(country, reach) + 25)
    assert generate(seed, (120, 2)).fingerprint == usual.fingerprint


@settings(derandomize=True, max_examples=8, deadline=None)
@given(st.integers(0, 99), styles, st.tuples(*[st.integers(0, 9)] * 4))
def test_a_grown_map_agrees_with_one_made_large(seed, style, sides):
    small = generate(seed, (12, 10), style)
    grown = small.grown(*sides)
    assert_crop(grown, generate(seed, (40, 36), style))
    assert_frame_equal(
        grown.hexes.join(small.hexes.select("hex_id"), on="hex_id", maintain_order="left"), small.hexes
    )
    assert grown.hexes["col", "row"].rows() == sorted(grown.hexes["col", "row"].rows())


def test_growing_in_steps_equals_growing_at_once():
    small = world(3, (12, 10))
    assert small.grown(west=3).grown(north=2, east=5).fingerprint == small.grown(3, 5, 2, 0).fingerprint


def test_growing_adds_addresses_before_the_first():
    grown = world(3, (12, 10)).grown(west=2, north=3)
    assert grown.hexes["address"].head(5).to_list() == ["w1.n2", "w1.n1", "w1.00", "w1.01", "w1.02"]
    assert grown.locate("W1.N2") == (-1, -2)


def test_growing_past_the_limit_is_refused():
    with pytest.raises(WorldgenError, match="limit is 400"):
        world(3, (12, 10)).grown(east=389)


@pytest.mark.parametrize(("hash_seed", "threads"), [("1", "1"), ("77", "4")])
def test_another_process_makes_the_same_world(hash_seed, threads):
    script = "from worldgen import generate; print(generate(42).fingerprint)"
    env = os.environ | {"PYTHONHASHSEED": hash_seed, "POLARS_MAX_THREADS": threads}
    printed = subprocess.run(
        [sys.executable, "-c", script], env=env, capture_output=True, text=True, check=True
    )
    assert printed.stdout.strip() == world(42).fingerprint
