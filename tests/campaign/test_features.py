"""Edits of names, prose, roads, rivers and what ground a party has on its map."""

import pytest

import worldgen as wg
from tests.campaign.games import a_town, new_game, world

NAME = 'Ava "<b>" $1 = 龍'


@pytest.mark.parametrize(
    ("kind", "table", "column"),
    [
        ("realm", "hexes", "realm"),
        ("region", "hexes", "region"),
        ("river", "rivers", "name"),
        ("road", "roads", "name"),
    ],
)
def test_a_feature_is_renamed_in_all_its_hexes_and_in_those_that_the_map_grows(kind, table, column):
    game, old = new_game(), getattr(world(), table)[column].drop_nulls()[0]
    game.edit(f"{kind}:{old.upper()}", rename="First")
    game.edit("first", rename=NAME)
    game.grow(4)
    before, after = (getattr(each, table)[column] for each in (world().grown(4, 4, 4, 4), game.world))
    assert after.equals(before.replace(old, NAME)) and NAME in after
    assert kind != "realm" or NAME in game.world.realms["realm"]


def test_the_world_is_renamed_for_everyone():
    game = new_game()
    game.edit("world", rename="Avalon")
    game.edit("avalon", rename=NAME)
    assert game.status().world == game.view(player=True).title == NAME


def test_any_line_of_prose_is_rewritten_and_restored(tmp_path):
    game = new_game()
    town, realm = game.status().place, game.hex().realm
    wild = next(name for name in world().rumours["name"] if name in world().sites["name"])
    game.edit(town, write={"Inn": NAME, "trouble": "Geese."})
    game.edit(wild, write={"secret": "A goat.", "rumour": "Bleating."})
    game.edit("01.01", write={"description": "Mud."})
    game.edit(f"realm:{realm}", write={"description": "Flat."})
    view = game.view()
    assert (game.site(town).trouble, game.site(wild).secret, game.hex("01.01").description) == (
        "Geese.",
        "A goat.",
        "Mud.",
    )
    assert (view.realms.filter(realm=realm)["description"][0], view.rumours.filter(name=wild)["text"][0]) == (
        "Flat.",
        "Bleating.",
    )
    assert game.hex(town, player=True).sites[0].inn == NAME
    assert wg.Campaign.from_replay(game.save_replay(tmp_path / "replay")).site(wild).secret == "A goat."
    game.edit(wild, write={"secret": ""})
    assert game.site(wild).secret == world().site(wild).secret


def test_an_inn_that_is_rewritten_behind_a_partys_back_is_remembered_as_it_was():
    game = new_game()
    town = game.status().place
    game.overrule(at=a_town(game))
    assert "still believes" in game.edit(town, write={"inn": "Ashes."}).notices[-1]
    assert game.hex(town, player=True).sites[0].inn == world().site(town).inn


def test_an_area_is_revealed_and_hidden_without_its_sites():
    game = new_game()
    hexes, sites = game.view(player=True).hexes.height, game.sites(player=True).height
    game.edit("04.04", reveal=True, radius=2)
    assert (game.view(player=True).hexes.height, game.sites(player=True).height) == (hexes + 19, sites)
    game.edit("04.04", hide=True, radius=1)
    assert game.view(player=True).hexes.height == hexes + 12
    bare = game.view(player=True).hexes.join(world().sites, "hex_id", "anti")["address"][0]
    game.edit(bare, hide=True)
    assert game.view(player=True).hexes.height == hexes + 11


def test_flooding_a_town_tells_the_gm_what_is_left_and_its_roads_can_be_removed():
    game = new_game()
    town = game.hex(a_town(game))
    notice = game.set_biome(town.address, "Sea").notices[1]
    assert town.sites[0].name in notice and f"{len(town.roads)} road" in notice
    game.edit(town.address, remove_road=True)
    assert (game.hex(town.address).roads, game.world.roads.height) == (
        {},
        world().roads.height - len(town.roads),
    )


def test_a_whole_river_or_an_added_road_is_removed_by_its_name():
    game, river = new_game(), world().rivers["name"][0]
    game.edit(f"river:{river}", remove_river=True)
    assert game.world.rivers.equals(world().rivers.filter(world().rivers["name"] != river))
    col, row = world().start
    game.add_road((col, row + 1), (col, row + 3), "Mine")
    game.edit("Mine", rename="Ours")
    game.edit("Ours", remove_road=True)
    assert game.world.roads.equals(world().roads)


@pytest.mark.parametrize(
    ("place", "edit", "complaint"),
    [
        ("world", {"biome": "Sea"}, "give one of them"),
        ("world", {"remove_road": True}, "not a road or a river"),
        ("01.01", {"radius": 2}, "revealing or hiding"),
        (world().start, {"write": {"secrt": "x"}}, "Unknown line of"),
    ],
)
def test_a_mistaken_edit_names_its_cause(place, edit, complaint):
    with pytest.raises(wg.WorldgenError, match=complaint):
        new_game().edit(place, **edit)
