import random
import re
from itertools import pairwise

import h3
import polars as pl
import pyproj
import pytest

from tests.world.worlds import world
from travel.hexes import STEPS, col_row, distance, hex_at
from worldgen.api.new_worlds import generate
from worldgen.base.errors import WorldgenError
from worldgen.grid import cells, lattice

PENTAGON = "64.7,10.5"


def assert_true_lattice(made):
    cell = {(col, row): hex_id for col, row, hex_id in made.hexes["col", "row", "hex_id"].rows()}
    assert len(set(cell.values())) == len(cell)
    for place, hex_id in cell.items():
        beside = [col_row(hex_at(*place) + step) for step in STEPS]
        assert {cell[other] for other in beside if other in cell} == set(h3.grid_ring(hex_id, 1)) & set(
            cell.values()
        )


@pytest.mark.parametrize("at", [None, "0,180", "-90,0", "-33.9,151.2"])
def test_neighbours_on_the_map_are_neighbours_in_h3(at):
    assert_true_lattice(world(1, (20, 15), at=at))


def test_distance_on_the_map_is_distance_in_h3():
    rows = world(1, (20, 15)).hexes["col", "row", "hex_id"].rows()
    for col, row, hex_id in rows:
        assert distance(hex_at(7, 4), hex_at(col, row)) == h3.grid_distance(rows[6 * 15 + 3][2], hex_id)


def test_the_map_is_north_up_with_even_columns_lower_and_is_no_mirror():
    made = world(1, (20, 15))
    lat, lng = (
        {at: h3.cell_to_latlng(cell)[axis] for at, cell in made.hexes["address", "hex_id"].rows()}
        for axis in (0, 1)
    )
    assert made.hexes.filter(address="10.08")["hex_id"].item() == "862b446d7ffffff"
    assert lng["09.08"] < lng["10.08"] < lng["11.08"]
    assert lat["09.08"] > lat["10.08"] > lat["09.09"]


@pytest.mark.parametrize("at", ["53.3,-7.7", "-33.9,151.2", "35,139"])
def test_the_compass_points_to_true_north(at):
    made = world(1, (5, 5), at=at)
    (lat, lng), (up_lat, up_lng) = (
        h3.cell_to_latlng(made.hexes.filter(col=3, row=row)["hex_id"].item()) for row in (3, 2)
    )
    top_of_map, _, _ = pyproj.Geod(ellps="sphere").inv(lng, lat, up_lng, up_lat)
    assert made.window.north_degrees == pytest.approx(-top_of_map, abs=0.3)
    assert abs(top_of_map) < 35
    assert made.hexes.filter(col=3, row=3)["hex_id"].item() == h3.latlng_to_cell(
        *map(float, at.split(",")), 6
    )


def test_beside_a_pentagon_the_refusal_names_a_size_and_a_place_that_work():
    with pytest.raises(WorldgenError, match="pentagon") as refusal:
        generate(1, at="64.2,10.5")
    size, place = re.search(r"size (\S+) or the place (\S+)\.$", str(refusal.value)).groups()
    assert_true_lattice(generate(1, size, at="64.2,10.5"))
    assert_true_lattice(generate(1, at=place))


def test_the_pentagons_are_h3s():
    assert [f"{cell:x}" for cell in cells.PENTAGONS] == sorted(h3.get_pentagons(6))


def test_near_pentagons_a_map_is_accepted_exactly_when_its_hexes_are_regular():
    chance, verdicts = random.Random(1), set()
    for pentagon in h3.get_pentagons(6) * 12:
        home = chance.choice(sorted(h3.grid_disk(pentagon, 9)))
        window = lattice.window_at(int(home, 16), (chance.randint(1, 12), chance.randint(1, 12)))
        outer = lattice.widened(window, 1, 1, 1, 1)
        table = lattice.cells_at(outer, *lattice.every_hex(outer)).reshape(outer.size)
        ids = [[f"{cell:x}" for cell in column] for column in table]
        regular = len(set(table.ravel()) - {0, int(pentagon, 16)}) == table.size and all(
            h3.are_neighbor_cells(*pair)
            for line in (*ids, *zip(*ids, strict=True))
            for pair in pairwise(line)
        )
        assert lattice.is_regular(window) == regular
        verdicts.add(regular)
    assert verdicts == {True, False}


def test_no_map_lies_on_a_pentagon():
    with pytest.raises(WorldgenError, match="Try the place"):
        generate(1, (1, 1), at=PENTAGON)


@pytest.mark.parametrize("typed", ["12.07", "12.7", "1207", " 12.07 ", 1207, (12, 7)])
def test_a_hex_can_be_typed_in_several_ways(typed):
    assert world().locate(typed) == (12, 7)


def test_a_hex_is_found_by_its_h3_id_or_a_places_name():
    site = world().sites.filter(rank=2).row(0, named=True)
    for typed in (site["hex_id"], site["hex_id"].upper(), site["name"].upper(), f" {site['name']} "):
        assert world().locate(typed) == (site["col"], site["row"])


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (12.1, "as text"),
        ("41.01", "off the map"),
        ("127", "No place"),
        ("8a2a1072b59ffff", "not on the map"),
        (None, "text"),
    ],
)
def test_a_hex_that_cannot_be_found_says_why(typed, cause):
    with pytest.raises(WorldgenError, match=cause):
        world().locate(typed)


def test_a_name_that_two_places_share_lists_both():
    made = world(1, (12, 10), "classic")
    twins = made.sites.with_columns(
        name=pl.when(pl.col("row") == 1, pl.col("col") < 3).then(pl.lit("Twin")).otherwise("name")
    )
    both = type(made)(made.settings, made.book, made.window, dict(made.tables, sites=twins))
    with pytest.raises(WorldgenError, match=r"01\.01 or .*02\.01"):
        both.locate("twin")


@pytest.mark.parametrize("seed", [0, -5, 2**70, "Ünï cödé / <b>"])
def test_any_integer_or_text_is_a_seed_and_the_two_agree(seed):
    assert generate(seed, (3, 3)).fingerprint == generate(str(seed), "3x3").fingerprint
    assert generate(seed, (3, 3)).fingerprint != world(1, (3, 3)).fingerprint


def test_without_a_seed_one_is_picked():
    first = generate(size=(1, 1))
    assert first.seed != generate(size=(1, 1)).seed
    assert generate(first.seed, (1, 1)).fingerprint == first.fingerprint


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"size": (401, 1)}, "from 1 to 400"),
        ({"size": "0x5"}, "from 1 to 400"),
        ({"size": "big"}, "columns by rows"),
        ({"size": (4.5, 3)}, "whole number"),
        ({"seed": 1.5}, "whole number or text"),
        ({"seed": " "}, "empty"),
        ({"style": "natrual"}, "Did you mean 'natural'"),
        ({"at": "120,30"}, "Latitude comes first"),
        ({"at": "nan,0"}, "latitude"),
        ({"day": 91}, "from 1 to 90"),
    ],
)
def test_bad_settings_name_their_cause(options, cause):
    with pytest.raises(WorldgenError, match=cause):
        generate(**options)


def test_changing_a_frame_in_place_leaves_the_world_as_it_was():
    made = generate(1, (3, 3))
    made.hexes.drop_in_place("biome")
    assert "biome" in made.hexes
