from functools import cache

import polars as pl
import pytest

import worldgen as wg
from tests.lore.test_prose import slips
from worldgen.rules.sections.planes import PlaneRules

BOOK = wg.Rules.built_in()
ELEMENTS = ["Earth", "Fire", "Water", "Air"]
OTHERS = [*ELEMENTS, "Astral", "Ethereal", "Otherworld", "Shadow Realm", "Underworld"]
PLANES = BOOK.section(PlaneRules).planes


@cache
def world(plane="Material", size=(40, 30)):
    return wg.generate(42, size).on(plane)


def test_there_are_the_books_ten_planes():
    assert sorted(PLANES) == sorted(["Material", *OTHERS])
    assert "Conjure Elemental" in PLANES["Fire"].description
    assert "Celestials" in PLANES["Astral"].description
    assert "Fey" in PLANES["Otherworld"].description
    assert "Shadow Reavers" in PLANES["Shadow Realm"].description
    assert "demigods" in PLANES["Underworld"].description


def test_wells_lead_through_the_ethereal_to_the_elements_and_back():
    leads = {name: sorted(plane.wells_lead_to) for name, plane in PLANES.items() if plane.wells_lead_to}
    touched = sorted(["Material", *ELEMENTS])
    assert leads == {"Ethereal": touched} | {name: ["Ethereal"] for name in touched}


@pytest.mark.parametrize("plane", OTHERS)
def test_a_well_has_a_far_side_wherever_wells_lead(plane):
    wells = {
        name: set(world(name).sites.filter(kind="Well of Power")["hex_id"]) for name in ("Ethereal", plane)
    }
    assert set() < set(world().sites.filter(kind="Well of Power")["hex_id"]) <= wells["Ethereal"]
    assert wells[plane] == (wells["Ethereal"] if PLANES[plane].wells_lead_to else set())


def test_no_two_planes_share_a_biome_a_colour_a_weather_or_a_tongue():
    books = [BOOK.on(plane).tables for plane in PLANES]
    for owned in (
        lambda book: book["biomes"],
        lambda book: {biome["colour"] for biome in book["biomes"].values()},
        lambda book: {name for faces in book["seasons"].values() for name in faces} - {"Unchanged"},
        lambda book: book["tongues"],
    ):
        every = [thing for book in books for thing in owned(book)]
        assert len(every) == len(set(every))


@pytest.mark.parametrize("plane", OTHERS)
def test_a_plane_is_the_same_grid_with_a_varied_land_and_prose_of_its_own(plane):
    there, tables = world(plane), BOOK.on(plane).tables
    assert there.hexes["hex_id"].equals(world().hexes["hex_id"])
    assert there.hexes["biome"].n_unique() >= 6
    assert there.sites["name"].is_unique().all()
    assert tables["biomes"].keys() <= tables["prose"]["scene"].keys()
    assert {*there.sites.filter(rank=0)["kind"]} <= tables["prose"]["approach"].keys()
    assert {*there.weather()["weather"]} <= tables["prose"]["weather"].keys()
    assert slips(there) == []


def test_a_small_map_of_a_plane_is_a_crop_of_a_large_one():
    small, large = (world("Fire", size).view().sites for size in ((14, 12), (40, 30)))
    portable = pl.exclude("address", "col", "row")
    assert set() < set(small.select(portable).rows()) <= set(large.select(portable).rows())


@pytest.mark.parametrize("plane", OTHERS)
def test_a_party_can_go_there_walk_and_keep_a_map(plane):
    game = wg.Campaign(world(size=(20, 16)))
    game.portal(plane)
    start = game.status().address
    goal = game.sites().filter(pl.col("miles") > 0)["address"][0]
    game.travel(to=goal, days=3, auto=True)
    view = game.view(player=True)
    assert game.days["miles"].sum() > 0
    assert start in view.hexes["address"]
    assert set(view.hexes["biome"]) <= BOOK.on(plane).tables["biomes"].keys()
    assert plane in view.subtitle
