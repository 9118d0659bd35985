"""A party that is sent to a rumoured site goes where the rumour puts it."""

import polars as pl
import pytest

import worldgen as wg
from tests.campaign.games import meadows, new_game, world
from worldgen.grid.addresses import address


@pytest.fixture
def misled():
    """A campaign, a site of which its party has heard an untrue tale, and where the tale puts that."""
    game = new_game()
    world = game.world
    land = world.hexes.filter(pl.col("landscape") != "Open Water").select(pin_hex_id="hex_id")
    tales = world.rumours.filter(pl.col("truth") != "true").join(land, "pin_hex_id", "semi")
    tale = tales.join(world.sites, "site_id", "semi").filter(pl.col("pin_hex_id") != pl.col("hex_id"))
    tale = tale.sort("rumour_id").row(0, named=True)
    game.overrule(at=tale["hex_id"])
    game.rumours()
    return game, game.site(tale["name"]), address(tale["pin_col"], tale["pin_row"])


@pytest.mark.parametrize("command", ["travel", "start_journey"])
def test_the_party_follows_the_tale_and_only_the_gm_hears_that_it_is_wrong(misled, command):
    game, site, pin = misled
    outcome = getattr(game, command)(site.name.upper(), dice="all")
    assert f"{site.name} at {pin}" in outcome.notices[0]
    assert f"to {pin}" in game.history["command"][-1]
    assert "not there" not in str(outcome.for_players())


def test_a_discovered_site_is_where_it_is(misled):
    game, site, _ = misled
    game.reveal_site(site.name)
    assert f"to {site.address}" in game.travel(site.name, days=1).command


def a_false_tale():
    game = new_game()
    game.rumours()
    heard = (
        game.view()
        .rumours.filter("heard")
        .join(game.world.hexes["hex_id", "landscape"], left_on="pin_hex_id", right_on="hex_id")
    )
    true_places = game.world.sites["site_id", "hex_id"].rename({"hex_id": "true"})
    wrong = heard.join(true_places, "site_id").filter(
        pl.col("true") != pl.col("pin_hex_id"), pl.col("landscape") != "Open Water"
    )
    return game, wrong["name"][0]


def test_a_route_and_a_trip_aim_at_the_same_hex_and_a_tale_found_false_is_struck_out():
    game, name = a_false_tale()
    pin = game.sites(player=True).filter(name=name)["address"].item()
    assert game.route(name).addresses[-1] == pin
    game.overrule(at=pin)
    aloud = " ".join(line for day in game.search(auto=True).days for line in day.aloud)
    assert f"There is no sign of {name}" in aloud
    assert name not in game.sites(player=True)["name"]


def test_a_party_sent_to_a_hidden_site_by_name_finds_it():
    game = wg.Campaign(meadows())
    col, row = game.world.start
    game.add_site((col, row + 1), "Cave / Cavern", "The Hole")
    game.travel("The Hole", auto=True, do=dict.fromkeys(("Isolde", "Pell", "Tobren"), "idle"))
    assert game.site("The Hole").hidden is False


def test_what_is_plain_to_see_is_found_by_entering_its_hex_unless_the_gm_has_hidden_it():
    sites = world().sites.filter(pl.col("rank") == 0).unique("kind", keep="first", maintain_order=True)

    def found(kind, hide=False):
        game, (name, address) = new_game(), sites.filter(kind=kind)["name", "address"].row(0)
        if hide:
            game.hide_site(name)
        game.overrule(at=address)
        return name in game.sites(player=True)["name"]

    assert (found("Castle / Keep"), found("Castle / Keep", hide=True), found("Cottage")) == (
        True,
        False,
        False,
    )


def test_townsfolk_know_the_roads_to_their_neighbours():
    game = new_game()
    game.rumours()
    neighbours = game.sites(player=True).filter(pl.col("rank") > 0, pl.col("miles") > 0)
    assert neighbours.height and neighbours["inn"].null_count() == neighbours.height
    assert all(leg.road for leg in game.route(neighbours["name"][0], by="road", player=True).legs)


def test_a_tale_of_a_site_that_was_removed_can_be_ended_without_showing_where_it_was():
    game, name = a_false_tale()
    game.remove_site(name)
    chart = game.view(player=True).hexes
    game.edit(name, reveal=True)
    assert name not in game.sites(player=True)["name"] and game.view(player=True).hexes.equals(chart)
