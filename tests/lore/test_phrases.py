import re

import pytest

import worldgen as wg
from worldgen.base.dice import Dice
from worldgen.lore.phrases import compose
from worldgen.lore.sky import camp_line, glow_band, weather_line
from worldgen.rules.book import Rules

DICE = Dice.from_seed("42")
RULES = Rules.built_in()


def texts(tables, facts=(), draws=12):
    rules = Rules({"prose": tables})
    return [compose(DICE, rules, "line", facts, draw) for draw in range(draws)]


def test_draws_give_every_wording_once_before_any_repeats():
    tables = {"line": ["a {pet} {sits|runs}. it is {wet|dry}."], "pet": ["cat", "dog"]}
    expected = {
        f"A {pet} {verb}. It is {state}."
        for pet in ("cat", "dog")
        for verb in ("sits", "runs")
        for state in ("wet", "dry")
    }
    assert set(texts(tables, draws=8)) == expected


def test_the_earliest_fact_with_a_list_wins_and_other_serves_the_rest():
    tables = {"line": {"Swamp": ["mud"], "Hot": ["heat"], "other": ["land"]}}
    assert texts(tables, [None, "Hot", "Swamp"], 1) == ["Heat"]
    assert texts(tables, ["Hills"], 1) == ["Land"]


def test_phrases_that_name_each_other_in_a_ring_still_end():
    (text,) = texts({"line": ["again " * 100 + "{line}{line}"]}, draws=1)
    assert text.startswith("Again again")
    assert len(text) < 5000


@pytest.mark.parametrize(
    ("phrase", "complaint"),
    [("A {dragoon}.", "dragoon"), ("A {red|{colour}} door.", "braces"), ("{", "braces")],
)
def test_a_faulty_phrase_in_a_house_rule_is_refused(phrase, complaint):
    with pytest.raises(wg.WorldgenError, match=complaint):
        Rules.of({"prose": {"approach": {"Windmill": [phrase]}}})


@pytest.mark.parametrize(
    ("level", "band"),
    [(1, "Dark"), (20, "Dark"), (21, "Faint"), (75, "Glimmering"), (95, "Luminous"), (100, "Radiant")],
)
def test_bioluminescence_has_named_bands(level, band):
    assert glow_band(RULES, level) == band


def test_nothing_freezes_in_the_weathers_of_a_hot_country():
    zones = RULES.tables["local_weather"]
    rolled = {name for faces in RULES.tables["seasons"].values() for name in faces} - {"Unchanged"}
    for zone, biome in (("Tropics", "Dark Forest"), ("Hot Desert", "Desert")):
        for weather in {zones[zone]["becomes"].get(name, name) for name in rolled}:
            lines = [weather_line(DICE, RULES, day, weather, biome, "Hot") for day in range(9)]
            lines += [
                camp_line(DICE, RULES, day, biome, "Hot", "Jungle", "Winter", weather) for day in range(9)
            ]
            assert all(lines)
            assert not re.findall(r"snow|frost|freez|sleet|\bice", " ".join(lines).lower()), weather


def test_a_house_ruled_weather_is_described_by_its_class():
    rules = Rules.of({"weathers": {"Frogs": {"severity": "Severe Storm"}}})
    assert "impossible" in weather_line(DICE, rules, 1, "Frogs", "Hills", None)


def camps(biome, season, weather, glow=""):
    return [
        camp_line(DICE, RULES, day, biome, "Temperate", "Plains", season, weather, glow) for day in range(40)
    ]


def test_a_camp_draws_on_the_land_and_the_season_and_takes_its_glow_from_the_key():
    def parts(*about):
        return [line.removesuffix(".").split(". ") for line in camps(*about)]

    usual = parts("Swamp", "Winter", "Overcast")
    for place, other in enumerate([("Sea", "Winter", "Overcast"), ("Swamp", "Summer", "Overcast")]):
        assert not {line[place] for line in usual} & {line[place] for line in parts(*other)}
    assert all(
        line.endswith(". The mud glows blue.")
        for line in camps("Swamp", "Summer", "Hot", "The mud glows blue.")
    )


def test_no_camp_in_a_blizzard_has_grass_dew_or_birdsong():
    assert not re.findall("grass|dew|bird|turf", " ".join(camps("Grasslands", "Spring", "Blizzard")).lower())
