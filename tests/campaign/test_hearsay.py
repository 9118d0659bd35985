"""A party that is sent to a rumoured site goes where the rumour puts it."""

import polars as pl
import pytest

from tests.campaign.games import new_game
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
