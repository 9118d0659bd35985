"""The one chain of weather, as each place has it."""

import polars as pl
import pytest

import worldgen as wg

WINTRY, WARM, WET = "Snow|Blizzard|Frost|Sleet|Cold|Hail", "Warm|Hot|Thunder", "Rain|Drizzl|Snow|Sleet|Mist"
TEN_YEARS = 3600


def weather_where(place, *conditions, **settings):
    world = wg.generate(5, (60, 50), at=place, **settings)
    return world, world.weather(TEN_YEARS, world.hexes.filter(*conditions)["address"][0])


def share(weather, pattern):
    return weather["weather"].str.contains(pattern).mean()


def test_temperate_lowland_and_the_classic_style_keep_the_books_weather():
    lowland = (
        (pl.col("climate") == "Temperate") & (pl.col("biome") == "Grasslands") & (pl.col("elevation") < 500)
    )
    for world, weather in (weather_where(None, lowland), weather_where((0, 20), True, style="classic")):
        assert weather.equals(world.weather(TEN_YEARS))


def test_the_tropics_have_no_snow_and_have_a_wet_and_a_dry_season():
    _, weather = weather_where((0, 20), pl.col("climate") == "Hot", pl.col("landscape") == "Jungle")
    assert share(weather, WINTRY) == 0
    rain = {season: share(days, "Rain|burst|showers") for (season,), days in weather.group_by("season")}
    assert rain["Summer"] > 2 * rain["Winter"]


def test_deserts_have_dust_and_ice_is_never_warm():
    _, desert = weather_where((24, 20), pl.col("biome") == "Desert", pl.col("climate") == "Hot")
    _, ice = weather_where((79, 15), pl.col("landscape") == "Snow & Ice")
    assert (share(desert, WET), share(ice, f"{WARM}|Rain|Drizzl")) == (0, 0)
    assert share(desert, "Dust|Sand") > 0.1


def test_status_forecast_log_and_words_agree_and_the_gms_word_is_not_translated():
    game = wg.Campaign(wg.generate(5, (10, 10), at=(0, 20), season="Winter", day=1))
    today, coming = game.status().weather, game.weather(60)
    game.rest(60, auto=True)
    assert game.days["weather"].equals(coming["weather"]) and today == coming["weather"][0]
    assert share(coming, WINTRY) == 0
    aloud = " ".join(line for day in game.reports(60) for line in day.aloud).lower()
    assert [word for word in ("snow", "frost", "freez") if word in aloud] == []
    assert game.overrule(weather="Blizzard").status.weather == "Blizzard"


def test_a_house_rule_changes_a_zone_and_a_slip_is_named():
    rules = {
        "seasons": {"Winter": ["Blizzard"]},
        "local_weather": {"tropics": {"becomes": {"blizzard": "hurricane"}}},
    }
    assert (
        wg.Campaign(wg.generate(5, (4, 4), at=(0, 20), season="Winter", rules=rules)).status().weather
        == "Hurricane"
    )
    with pytest.raises(wg.WorldgenError, match="Did you mean 'Hurricane'"):
        wg.Rules.of({"local_weather": {"Tropics": {"becomes": {"Blizzard": "Huricane"}}}})
