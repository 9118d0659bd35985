import polars as pl

import worldgen as wg
from tests.campaign.games import RIVALS
from tests.views.pairs import an_outing, country


def test_the_gms_view_has_prose_only_when_asked():
    assert "description" not in country().view(prose=False).hexes
    view = country().view()
    assert view.hexes["description"].null_count() == view.sites["approach"].null_count() == 0
    assert view.provenance["seed"] == "42"


def test_the_gms_view_marks_what_has_been_heard_and_found():
    game = wg.Campaign(country())
    game.rumours()
    wild = country().sites.filter("hidden")["name"][0]
    game.reveal_site(wild)
    view = game.view()
    assert view.sites.filter(pl.col("rank") == 0, ~pl.col("hidden"))["name"].to_list() == [wild]
    assert set(view.rumours.filter("heard")["heard_at"]) == {game.status().place}
    assert not view.rumours["heard"].all()


def test_players_learn_a_towns_inn_by_going_there():
    game = wg.Campaign(country())
    far = game.sites().filter(pl.col("rank") > 0)["name"][-1]
    game.reveal_site(far)
    inns = dict(game.view(player=True).sites["name", "inn"].rows())
    assert inns[game.status().place] == game.site(game.status().place).inn
    assert inns[far] is None


def test_a_known_site_keeps_its_id_as_more_are_found():
    game = wg.Campaign(country())
    before = dict(game.view(player=True).sites["name", "site_id"].rows())
    game.reveal_site(country().sites["name"][0])
    after = dict(game.view(player=True).sites["name", "site_id"].rows())
    assert before.items() < after.items()


def test_namesakes_get_different_ids():
    game = wg.Campaign(country())
    for site in country().sites["site_id"][:2]:
        game.rename_site(site, "Twin")
        game.reveal_site(site)
    assert game.view(player=True).sites.filter(name="Twin")["site_id"].n_unique() == 2


def test_one_party_sees_nothing_of_another():
    game = an_outing(country())
    game.add_party(RIVALS, at=country().sites.filter(pl.col("rank") > 0)["address"][0])
    game.rest(days=1, auto=True, party="Rivals")
    view = game.view(player=True, party="Rivals")
    assert set(view.trail["party"]) == set(view.tables["log"]["party"]) == {"Rivals"}
    assert set(game.view().trail["party"]) == set(game.parties)


def test_a_plane_that_the_party_has_not_entered_is_blank():
    view = wg.Campaign(country()).view(player=True, plane="Fire")
    assert view.hexes.height == view.sites.height == view.roads.height == 0
