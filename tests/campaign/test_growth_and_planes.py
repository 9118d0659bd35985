import polars as pl
import pytest

import worldgen as wg
from tests.campaign.games import meadows, new_game, saved, world
from worldgen.model.settings import GENERATOR_VERSION

OF_THE_MAP = ("address", "col", "row")


def test_a_grown_map_agrees_with_one_made_large_and_keeps_edits_and_history(tmp_path):
    game = saved(tmp_path)
    game.rest(2, auto=True)
    game.set_danger("01.01", "Deadly")
    days, corner = game.days, game.hex("01.01")
    game.grow(4)
    game = wg.Campaign.open(tmp_path)
    assert (game.hex("01.01"), game.days.rows()) == (corner, days.rows())
    assert game.world.hexes["address"][0] == "w3.n3"
    large = wg.generate(seed=42, size=(32, 28), season="Summer", day=10)
    unedited = pl.col("hex_id") != corner.hex_id
    for table in ("hexes", "sites"):
        ours, theirs = (
            getattr(each, table).filter(unedited).drop(OF_THE_MAP) for each in (game.world, large)
        )
        assert ours.equals(theirs)


def test_a_party_that_nears_the_edge_grows_the_map_and_undo_shrinks_it():
    game = wg.Campaign(meadows())
    outcome = game.travel(direction="N", days=6, auto=True)
    assert outcome.stop == "days"
    assert ".n" in outcome.status.address
    assert any("The map grew" in notice for notice in outcome.notices)
    game.undo()
    assert game.world.size == (12, 10)


def test_a_trip_to_the_edge_grows_that_side_alone():
    game = wg.Campaign(meadows((30, 30)))
    game.add_road(game.world.start, "15.01")
    game.travel("15.01", auto=True)
    window = game.world.window
    assert (window.first_row < 1, window.last_row, window.first_col, window.last_col) == (True, 30, 1, 30)


def test_a_trip_is_the_same_whether_the_map_grew_or_was_large_already():
    small, large = wg.Campaign(meadows((1, 1)).grown(1, 1, 1, 1)), wg.Campaign(meadows((61, 61)))
    for game in (small, large):
        game.travel(direction="SE", days=5, auto=True)
    assert small.days.drop("address").equals(large.days.drop("address"))


def test_resting_never_grows_the_map():
    game = wg.Campaign(meadows((1, 1)))
    game.rest(3, auto=True)
    assert game.world.size == (1, 1)


def test_at_the_size_limit_the_party_stops_at_the_edge(monkeypatch):
    monkeypatch.setattr("worldgen.base.limits.MAP_SIDE", 14)
    game = wg.Campaign(meadows())
    assert game.travel(direction="N", days=30, auto=True).stop == "edge"
    with pytest.raises(wg.WorldgenError, match="limit is 14"):
        game.grow(1, "north")


def test_under_a_new_generator_the_stored_hexes_stay_and_the_seam_is_told(tmp_path, monkeypatch):
    saved(tmp_path).close()
    for module in ("commands.grow", "store.blobs"):
        monkeypatch.setattr(f"worldgen.campaign.{module}.GENERATOR_VERSION", 99)
    other = wg.generate(seed="another generator", size=(24, 20)).grown(east=3)
    monkeypatch.setattr("worldgen.generation.growing.make_world", lambda *_: other)
    game = wg.Campaign.open(tmp_path)
    assert f"made by generator {GENERATOR_VERSION}" in game.grow(3, "east").notices[-1]
    assert game.world.hexes.equals(pl.concat([world().hexes, other.hexes.filter(pl.col("col") > 24)]))


def test_house_rules_leave_no_seam_in_a_map_that_grows_later():
    game = new_game()
    game.house_rules({"terrain": {"sea_level": 90}})
    game.grow(3, "east")
    assert game.world.hexes.equals(world().grown(east=3).hexes)


def test_a_plane_has_its_own_land_fog_and_edits_and_is_stored(tmp_path, monkeypatch):
    game = saved(tmp_path)
    game.travel(direction="N", days=2, auto=True)
    known, fire = game.view(player=True).hexes, game.world.on("Fire")
    game.portal("FIRE")
    game.note("01.01", "Hot.")
    game.rest(auto=True)
    monkeypatch.delattr("worldgen.generation.worlds.make_world")
    game = wg.Campaign.open(tmp_path)
    assert game.days["plane"].to_list() == ["Material", "Material", "Fire"]
    assert game.world_on("fire").hexes.drop("note").equals(fire.hexes)
    assert (game.hex("01.01").note, game.hex("01.01", plane="Material").note) == ("Hot.", None)
    assert game.view(player=True).hexes.filter(knowledge="visited").height == 1
    assert game.view(player=True, plane="material").hexes.equals(known)


def test_a_portal_into_the_sea_lands_on_the_nearest_shore():
    game = new_game()
    sea = next(
        name for name, row in game.rules.on("Water").tables["biomes"].items() if row.get("role") == "sea"
    )
    game.set_biome(game.world.start, sea, plane="Water")
    status = game.portal("Water").status
    assert game.hex(status.address).landscape != "Open Water"
    assert not status.lost


def test_wells_of_power_lead_through_the_ethereal_to_the_elements():
    game = new_game()
    here = game.world.start
    game.add_site(here, "Well of Power")
    game.edit(here, add_site="Well of Power", plane="Ethereal")
    with pytest.raises(wg.WorldgenError, match="found no Well"):
        game.portal()
    game.search(auto=True)
    with pytest.raises(wg.WorldgenError, match="leads to: Ethereal"):
        game.portal("Fire", well=True)
    assert "Fire" in game.portal().status.well_leads_to
    assert game.portal("Fire", well=True).status.plane == "Fire"


def test_a_party_can_come_straight_back_through_a_well():
    game = wg.Campaign(wg.generate(seed=42))
    well = game.world.sites.filter(kind="Well of Power")["site_id"][0]
    game.overrule(at=game.site(well).address)
    game.reveal_site(well)
    planes = [game.portal(name, well=True).status.plane for name in (None, "Fire", None, "Material")]
    assert planes == ["Ethereal", "Fire", "Ethereal", "Material"]


def test_a_portal_from_beyond_a_planes_stored_edge_grows_that_plane():
    game = wg.Campaign(meadows())
    game.portal("Astral")
    game.portal("Material")
    game.travel(direction="N", days=4, auto=True)
    assert ".n" in game.portal("Astral").status.address
