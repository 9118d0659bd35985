import polars as pl
import pytest

import worldgen as wg
from tests.campaign.games import RIVALS, meadows, new_game, saved, world

TABLES = ("hexes", "sites", "rumours", "rivers", "roads", "realms")


def changed(game, original):
    """By table, the columns whose values differ."""
    differing = {
        name: {column.name for column in now if not column.equals(then.get_column(column.name, default=None))}
        if now.height == then.height and now.columns == then.columns
        else "shape"
        for name in TABLES
        for now, then in [(getattr(game.world, name), getattr(original, name))]
    }
    return {name: columns for name, columns in differing.items() if columns}


def rumoured_site():
    """One on the map that a rumour tells of and a hook leads to."""
    sites = world().sites
    told, hooked = world().rumours["site_id"].to_list(), sites["hook_site_id"].to_list()
    return sites.filter(pl.col("site_id").is_in(told), pl.col("site_id").is_in(hooked)).row(0, named=True)


def test_setting_a_danger_changes_one_value():
    game = wg.Campaign(meadows())
    place = meadows().hexes.filter(danger="Safe")["address"][0]
    game.set_danger(place, "DEADLY")
    assert changed(game, meadows()) == {"hexes": {"danger"}}
    assert game.world.hexes.filter(pl.col("danger") != meadows().hexes["danger"])["address"].to_list() == [
        place
    ]


def test_a_new_biome_brings_its_landscape_and_touches_no_other_hex():
    game = wg.Campaign(meadows())
    game.set_biome("02.03", "swamp")
    assert (game.hex("02.03").biome, game.hex("02.03").landscape) == ("Swamp", "Swamp")
    others = pl.col("address") != "02.03"
    assert game.world.hexes.filter(others).equals(meadows().hexes.filter(others))
    assert set(changed(game, meadows())) == {"hexes"}


def test_the_party_walks_on_the_edited_land():
    game = wg.Campaign(meadows())
    col, row = game.world.start
    game.set_biome((col, row - 1), "Sea")
    with pytest.raises(wg.WorldgenError, match="open water"):
        game.travel((col, row - 1))
    with pytest.raises(wg.WorldgenError, match="stands in"):
        game.set_biome((col, row), "Sea")


def test_rumours_and_hooks_follow_a_renamed_site():
    game, site = new_game(), rumoured_site()
    name = 'Łąka "<script>" $1 \\0 {miles}/'
    game.rename_site(site["name"].upper(), name)
    assert changed(game, world()) == {"sites": {"name", "hook_name"}, "rumours": {"name", "text"}}
    text = game.world.rumours.filter(site_id=site["site_id"])["text"].item()
    assert text == world().rumours.filter(site_id=site["site_id"])["text"].item().replace(site["name"], name)
    assert all(name in hook for hook in game.view().sites.filter(hook_site_id=site["site_id"])["hook"])
    assert game.hex(name).address == site["address"]


def test_a_removed_site_leaves_false_rumours_and_no_hook():
    game, site = new_game(), rumoured_site()
    game.remove_site(site["site_id"])
    assert site["site_id"] not in {*game.world.sites["site_id"], *game.world.sites["hook_site_id"]}
    assert game.world.sites.height == world().sites.height - 1
    assert game.world.rumours.filter(site_id=site["site_id"])["truth"].item() == "false"


def test_an_added_site_is_hidden_until_searched_for_and_has_an_entry():
    game = new_game()
    game.add_site(game.world.start, "dragon's lair", "Smoulder")
    assert game.site("smoulder").secret
    assert "Smoulder" not in game.sites(player=True)["name"]
    game.search(auto=True)
    assert "Smoulder" in game.sites(player=True)["name"]


def test_a_site_added_in_place_of_a_known_one_is_not_known():
    game = new_game()
    game.edit("01.01", add_site="Windmill", name="First", reveal=True)
    game.edit("First", remove_site=True, reveal=True)
    game.add_site("01.01", "Graveyard", "Second")
    assert not {"First", "Second"} & set(game.sites(player=True)["name"])


def test_reveal_and_hide_change_only_the_named_partys_map():
    game, site = new_game(), rumoured_site()
    game.add_party(RIVALS)

    def knowing():
        return [
            name for name in game.parties if site["name"] in game.view(player=True, party=name).sites["name"]
        ]

    game.reveal_site(site["site_id"], party="rivals")
    assert knowing() == ["Rivals"]
    game.hide_site(site["site_id"], party="rivals")
    assert knowing() == []


def test_an_added_road_joins_its_ends_and_speeds_the_party():
    game = wg.Campaign(meadows((30, 30)))
    col, row = game.world.start
    game.add_road((col, row), (col + 9, row + 2), "The Long Mile")
    route = game.route((col + 9, row + 2), by="road")
    assert route.miles == 9 * 6
    assert all(leg.road for leg in route.legs)
    assert set(changed(game, meadows((30, 30)))) == {"roads"}
    with pytest.raises(wg.WorldgenError, match="already runs"):
        game.add_road((col, row), (col + 9, row + 2))


def test_a_note_reaches_the_gms_key_and_no_file_of_the_players(tmp_path):
    game = saved(tmp_path)
    game.note(game.world.start, "Zanzibar owes money")
    game.export(None, "key", "geojson")
    telling = {file.parent.name for file in tmp_path.glob("*/*.*") if b"Zanzibar" in file.read_bytes()}
    assert telling == {"gm"}
    game.note(game.world.start, "")
    assert game.hex(game.world.start).note is None


def test_a_reroll_changes_one_hex_and_gives_the_same_result_after_an_undo():
    game = new_game()
    place = rumoured_site()["address"]
    game.reroll(place)
    first = game.hex(place)
    assert first.biome != world().hex(place).biome
    assert rumoured_site()["name"] not in [site.name for site in first.sites]
    others = pl.col("address") != place
    assert game.world.hexes.filter(others).equals(world().hexes.filter(others))
    game.undo()
    game.reroll(place)
    assert game.hex(place) == first
    game.reroll(place)
    assert game.hex(place).biome != first.biome


def test_a_reroll_spares_what_the_gm_chose_and_what_a_party_knows():
    game, site = new_game(), rumoured_site()
    game.edit(site["address"], add_site="Wizard's Tower", name="The Needle", danger="Deadly", biome="Hills")
    game.overrule(at=site["address"])
    game.search(auto=True)
    assert "The Needle" in game.reroll(site["address"]).notices[-1]
    after = game.hex(site["address"])
    assert {site["name"], "The Needle"} <= {each.name for each in after.sites}
    assert (after.biome, after.danger) == ("Hills", "Deadly")


@pytest.mark.parametrize(
    ("edit", "complaint"),
    [
        ({}, "Say what to change"),
        ({"biome": "swomp"}, "Did you mean 'Swamp'"),
        ({"name": "Nothing"}, "use rename"),
        ({"add_site": "Windmill", "name": "x" * 201}, "limit is 200"),
        ({"road_to": "01.01"}, "two ends"),
        ({"road_to": "99.99"}, "off the map"),
    ],
)
def test_a_mistaken_edit_names_its_cause(edit, complaint):
    with pytest.raises(wg.WorldgenError, match=complaint):
        new_game().edit("01.01", **edit)


def test_an_edit_cannot_change_the_day_that_is_waiting_for_its_dice():
    game = wg.Campaign(meadows())
    here = game.status().address
    game.travel(direction="N", days=1, do={"Pell": "foraging"}, dice="players")
    waiting = game.fingerprint
    with pytest.raises(wg.WorldgenError, match="Give the answer first"):
        game.edit(here, biome="Mountains")
    assert game.fingerprint == waiting
    game.edit(here, note="The mayor is a fraud.")
    game.edit("12.10", biome="Mountains")
    assert [day.day for day in game.answer(auto=True).days] == [1]
