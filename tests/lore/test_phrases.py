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


def test_a_blizzard_is_a_dust_storm_in_a_hot_desert():
    for day in range(10):
        assert "storm" in (line := weather_line(DICE, RULES, day, "Blizzard", "Desert", "Hot"))
        assert "dust" in line or "sand" in line
        assert "dust" not in weather_line(DICE, RULES, day, "Blizzard", "Hills", "Cold")


def test_nothing_freezes_in_a_hot_country():
    for weather in RULES.tables["weathers"]:
        for biome in RULES.tables["biomes"]:
            lines = " ".join(
                weather_line(DICE, RULES, day, weather, biome, "Hot") for day in range(6)
            ).lower()
            assert lines.strip()
            assert not [word for word in ("snow", "frost", "freez", "sleet", " ice") if word in lines], (
                weather
            )


def test_a_house_ruled_weather_is_described_by_its_class():
    rules = Rules.of({"weathers": {"Frogs": {"severity": "Severe Storm"}}})
    assert "impossible" in weather_line(DICE, rules, 1, "Frogs", "Hills", None)


def test_a_camp_draws_on_biome_season_and_glow():
    def parts(biome, season, level):
        return [camp_line(DICE, RULES, day, biome, season, level).split(". ") for day in range(40)]

    usual = parts("Swamp", "Winter", 100)
    for place, other in enumerate([("Sea", "Winter", 100), ("Swamp", "Summer", 100), ("Swamp", "Winter", 1)]):
        assert not {line[place] for line in usual} & {line[place] for line in parts(*other)}
