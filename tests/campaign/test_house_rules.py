import pytest

import worldgen as wg
from tests.campaign.games import FAIR, RIVALS, everything, meadows, new_game, saved

SLEET = {"seasons": {"Summer": ["Sleet"]}}


def weathers(game, party):
    return game.days.filter(party=party)["weather"].to_list()


def test_new_weather_tables_leave_the_past_alone(tmp_path):
    game = saved(tmp_path)
    game.rest(5, auto=True)
    past, log = game.weather(5, first_day=1), game.log
    game.house_rules(SLEET)
    game = wg.Campaign.open(tmp_path)
    game.rest(2, auto=True)
    assert game.view().tables["weather"].head(5).equals(past)
    assert game.log.head(log.height).equals(log)
    assert game.days["weather"].to_list() == [*past["weather"], "Sleet", "Sleet"]


def test_a_party_that_lags_behind_meets_the_weather_that_the_other_had():
    game = new_game()
    game.add_party(RIVALS)
    game.rest(4, auto=True)
    game.house_rules(SLEET)
    game.rest(5, auto=True, party="Rivals")
    assert weathers(game, "Rivals") == [*weathers(game, game.parties[0]), "Sleet"]


def test_unchanged_under_new_rules_repeats_the_real_yesterday():
    game = wg.Campaign(meadows())
    game.rest(3, auto=True)
    game.house_rules({"seasons": {"Summer": ["Unchanged"] * 99 + ["Sleet"]}})
    assert game.weather(1).row(0, named=True)["weather"] == FAIR["seasons"]["Summer"][0]


def test_a_house_rule_sets_the_pace_from_now_on_and_can_be_undone():
    game = wg.Campaign(meadows((30, 30)))
    before, days = everything(game), game.route("01.01").days
    game.house_rules({"landscapes": {"plains": {"miles": 5}}})
    assert game.route("01.01").days > days
    game.undo()
    assert everything(game) == before


def test_a_biome_added_in_mid_campaign_can_be_laid_and_drawn():
    game = new_game()
    game.house_rules({"biomes": {"Moor": {"landscape": "Hills", "colour": "#123456"}}})
    assert game.world.hexes.equals(new_game().world.hexes)
    game.set_biome("01.01", "moor")
    assert game.view().looks[game.hex("01.01").biome].colour == "#123456"


def test_a_biome_given_another_landscape_takes_it_everywhere():
    game = wg.Campaign(meadows())
    game.house_rules({"biomes": {"Grasslands": {"landscape": "Swamp"}}})
    assert set(game.world.hexes["landscape"]) == {"Swamp"}


def test_the_save_keeps_the_tables_that_it_used(tmp_path):
    file = tmp_path / "rules.toml"
    file.write_text("[landscapes.Woods]\nmiles = 3")
    saved(tmp_path / "game").house_rules(file)
    file.unlink()
    assert wg.Campaign.open(tmp_path / "game").rules.changes() == {"landscapes": {"Woods": {"miles": 3}}}


def test_overruled_weather_lasts_its_days_for_every_party_and_is_logged():
    game = new_game()
    game.add_party(RIVALS)
    natural = game.weather(4)["weather"].to_list()
    game.overrule(weather="blizzard", days=2)
    for party in game.parties:
        game.rest(4, auto=True, party=party)
        assert weathers(game, party) == ["Blizzard", "Blizzard", *natural[2:]]
    assert game.log.filter(kind="weather_overruled").height == 1


def test_weather_that_another_party_has_lived_through_cannot_be_overruled():
    game = new_game()
    game.add_party(RIVALS)
    game.rest(2, auto=True)
    with pytest.raises(wg.WorldgenError, match="already lived through day 1"):
        game.overrule(weather="Blizzard", party="Rivals")


def test_the_rules_cannot_change_under_a_pending_question():
    game = wg.Campaign(meadows())
    game.travel(direction="N", dice="all")
    with pytest.raises(wg.WorldgenError, match="waiting for an answer"):
        game.house_rules(SLEET)
