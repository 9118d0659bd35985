"""A party knows what it perceived, as it was then."""

import pytest

import worldgen as wg
from tests.campaign.games import a_town, meadows, new_game, saved


@pytest.fixture
def away():
    """A campaign whose party has heard the rumours of home and gone far off, and the name of home."""
    game = new_game()
    game.rumours()
    home = game.status().place
    game.overrule(at=a_town(game))
    return game, home


def test_an_edit_in_sight_shows_at_once():
    game = new_game()
    beside = game.hex().neighbours["N"]
    assert len(game.set_biome(beside, "Desert").notices) == 1
    game.rename_site(game.status().place, "Newtown")
    game.add_site(game.world.start, "Village", "Suburb")
    assert game.hex(beside, player=True).biome == "Desert"
    assert set(game.sites(player=True)["name"]) == {"Newtown", "Suburb"}
    game.remove_site("Suburb")
    assert set(game.sites(player=True)["name"]) == {"Newtown"}


def test_a_town_that_is_gone_stands_on_the_map_until_the_party_goes_there(away):
    game, home = away
    address = game.hex(home).address
    assert f"still believes that {home} stands in {address}" in game.remove_site(home).notices[-1]
    assert game.hex(home, player=True).sites[0].inn
    game.overrule(weather="Warm & Clear", days=30)
    aloud = [line for day in game.travel(home, auto=True).days for line in day.aloud]
    assert f"You set out for {home}." in aloud and f"Nothing is left of {home}." in aloud
    assert home not in game.sites(player=True)["name"]


@pytest.mark.parametrize("by_name", [False, True])
def test_reveal_tells_the_party_what_has_changed_and_nothing_that_is_hidden(away, by_name):
    game, home = away
    address, biome = game.hex(home).address, game.hex(home).biome
    game.edit(address, add_site="Dragon's Lair", name="Smoulder")
    game.remove_site(home)
    assert f"{address} is {biome}" in game.set_biome(address, "Desert").notices[-1]
    assert game.hex(address, player=True).biome == biome
    assert len(game.edit(home if by_name else address, reveal=True).notices) == 1
    assert (game.hex(address, player=True).biome, game.hex(address, player=True).sites) == ("Desert", [])


def test_a_rumour_keeps_the_name_that_it_was_told_with_until_the_site_is_revealed(away):
    game, _ = away
    old = next(name for name in game.view(player=True).rumours["name"] if name in game.world.sites["name"])
    assert f"Elsewhere is called {old}" in game.rename_site(old, "Elsewhere").notices[-1]
    assert old in game.sites(player=True)["name"]
    game.reveal_site("Elsewhere")
    assert {old, "Elsewhere"} & set(game.sites(player=True)["name"]) == {"Elsewhere"}


def test_the_tale_of_a_site_that_is_found_to_be_gone_has_no_pin(away, tmp_path):
    game, _ = away
    name = next(name for name in game.view(player=True).rumours["name"] if name in game.world.sites["name"])
    game.reveal_site(name)
    game.edit(name, remove_site=True, reveal=True)
    assert game.view(player=True).rumours.filter(name=name)["pin_hex_id"].to_list() == [None]
    game.export(tmp_path, player=True)


def test_a_revealed_road_is_on_the_map_from_end_to_end():
    game = wg.Campaign(meadows((30, 30)))
    game.edit("02.02", road_to="02.06", reveal=True)
    assert all("S" in game.hex(f"02.0{row}", player=True).roads for row in range(2, 6))
    assert game.hex("02.06", player=True).knowledge == "seen"


def test_of_two_parties_that_merge_the_later_news_stands(away):
    game, home = away
    here, address = game.status().address, game.hex(home).address
    game.split("Scouts", ["Pell"])
    game.set_biome(address, "Desert")
    game.remove_site(home)
    game.overrule(at=address, party="Scouts")
    game.overrule(at=here, party="Scouts")
    for other in ("Scouts", "The Lantern Company"):
        both = game.fork()
        both.merge(other, party=next(name for name in game.parties if name != other))
        assert (both.hex(address, player=True).biome, both.hex(address, player=True).sites) == ("Desert", [])


def test_campaigns_that_differ_only_in_what_a_party_believes_have_different_fingerprints(away):
    game, home = away
    game.set_biome(home, "Desert")
    before = game.fingerprint
    game.edit(game.hex(home).address, reveal=True)
    assert game.fingerprint != before


def test_a_view_reads_no_old_day_until_a_table_of_days_is_wanted(tmp_path, monkeypatch):
    from worldgen.campaign.store.history import History

    decoded, decode = [], History._decoded
    with saved(tmp_path) as game:
        game.rest(50, auto=True)
        monkeypatch.setattr(History, "_decoded", lambda *given: decoded.extend(given[1]) or decode(*given))
        view = game.view(player=True)
        assert len(decoded) == 1
        game.undo()
    assert view.tables["days"].height == 50


def test_news_of_a_rumoured_site_does_not_show_where_it_lies(away):
    game, _ = away
    seen = game.view(player=True).hexes
    told_of = game.world.sites.join(game.view(player=True).rumours, "name", "semi").join(
        seen, "hex_id", "anti"
    )
    (first, at), (second, _) = told_of["name", "address"].rows()[:2]
    game.rename_site(first, "Elsewhere")
    game.edit(at, reveal=True)
    assert "still believes the tale" in game.fork().remove_site(second).notices[-1]
    game.edit(second, remove_site=True, reveal=True)
    assert {first, second, "Elsewhere"} & set(game.sites(player=True)["name"]) == {"Elsewhere"}
    assert game.view(player=True).hexes.equals(seen)


def test_an_edit_far_off_does_not_make_a_party_look_again():
    game = wg.Campaign(meadows())
    col, row = game.world.start
    game.overrule(at=(col, row + 4))
    game.edit((col, row - 1), biome="Desert")
    game.overrule(weather="Thick Mist", days=3)
    game.travel((col, row), auto=True)
    game.edit("01.01", note="Nothing to do with them.")
    assert game.hex((col, row - 1), player=True).biome == "Grasslands"


def test_old_news_that_a_split_has_copied_does_not_outweigh_newer():
    game = wg.Campaign(meadows())
    home = game.status().place
    game.split("B", ["Pell", "Isolde"])
    for party in game.parties:
        game.overrule(at="01.01", party=party)
    game.edit(home, rename="Newtown", reveal=True)
    game.split("C", "Pell", party="B")
    game.merge("C")
    assert "Newtown" in game.sites(player=True)["name"]


def test_what_is_revealed_to_a_lost_party_outlasts_its_finding_its_bearings():
    game = wg.Campaign(meadows())
    game.overrule(at="02.02", believed="04.04")
    game.overrule(at="09.02", believed="11.04")
    assert "still believes" in " ".join(game.edit("02.02", biome="Swamp").notices)
    game.edit("02.02", biome="Desert", reveal=True)
    game.overrule(believed="09.02")
    assert game.hex("02.02", player=True).biome == "Desert"
