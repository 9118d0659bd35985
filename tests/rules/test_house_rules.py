import copy
from pathlib import Path

import pytest
import tomli

import worldgen as wg
from worldgen.rules.amending import checked
from worldgen.rules.book import Rules

SAMPLES = sorted((Path(__file__).parents[2] / "seeds" / "house-rules").glob("*.toml"))
BUILT_IN = Rules.built_in()


@pytest.mark.parametrize("plane", BUILT_IN.tables["planes"])
def test_the_built_in_tables_pass_every_check_that_house_rules_must(plane):
    tables = BUILT_IN.on(plane).tables
    assert checked(tables, sound={}, usual=BUILT_IN.tables) == tables


def test_the_printed_tables_read_back_as_they_are():
    printed = BUILT_IN.toml()
    assert tomli.loads(printed) == BUILT_IN.tables
    assert Rules.of(tomli.loads(printed)).changes() == {}


def test_a_printed_table_comes_alone_and_with_its_comments():
    printed = BUILT_IN.toml("Landscapes")
    assert list(tomli.loads(printed)) == ["landscapes"]
    assert "# Miles and stress a day" in printed


def test_a_house_rule_changes_only_what_it_names():
    before = copy.deepcopy(BUILT_IN.tables)
    expected = copy.deepcopy(before)
    expected["landscapes"]["Woods"]["miles"] = 10
    assert Rules.of({"LANDSCAPES": {"woods": {"Miles": 10}}}).tables == expected
    assert BUILT_IN.tables == before


def test_a_new_row_takes_the_last_face_and_its_references_take_any_case():
    biomes = Rules.of({"biomes": {"Moor": {"landscape": "snow & ice"}}}).tables["biomes"]
    assert list(biomes) == [*BUILT_IN.tables["biomes"], "Moor"]
    assert biomes["Moor"] == {"landscape": "Snow & Ice"}


def test_a_list_replaces_the_whole_list():
    world = wg.generate(1, (1, 1), season="Spring", day=1, rules={"seasons": {"spring": ["hailstorm"]}})
    assert set(world.weather(90)["weather"]) == {"Hailstorm"}


def test_a_whole_number_may_be_written_with_a_point_even_where_it_changes_nothing():
    rules = Rules.of({"landscapes": {"Woods": {"miles": 15.0}}})
    assert repr(rules.tables) == repr(BUILT_IN.tables)


def test_house_rules_pile_up():
    rules = Rules.of({"travel": {"pace": "hexes"}}).amended({"travel": {"hunting": "table"}})
    assert rules.changes() == {"travel": {"pace": "hexes", "hunting": "table"}}


def test_a_new_plane_is_the_usual_tables_under_its_changes():
    rules = Rules.of({"planes": {"Dream": {"changes": {"Landscapes": {"woods": {"Miles": 30}}}}}})
    assert rules.on("Dream").tables["landscapes"]["Woods"]["miles"] == 30
    assert rules.tables["landscapes"]["Woods"]["miles"] == 15


@pytest.mark.parametrize(
    ("house_rules", "told"),
    [
        ({"landscape": {}}, "Did you mean 'landscapes'"),
        ({"travel": {"pase": "hexes"}}, "at travel: .*Did you mean 'pace'"),
        ({"travel": {"pace": "hex"}}, "at travel.pace: .*Did you mean 'hexes'"),
        ({"landscapes": {"Wods": {"miles": 5}}}, "Did you mean 'Woods'"),
        ({"sites": {"Dragons Lair": {"danger": "Safe"}}}, 'Did you mean "Dragon\'s Lair"'),
        ({"landscapes": {"Heath": {"miles": 5}}}, "at landscapes.Heath: Missing stress"),
        ({"landscapes": {"Woods": {"miles": 0}}}, "at landscapes.Woods.miles: 0 is outside"),
        ({"landscapes": {"Woods": {}, "woods": {}}}, "'Woods' is given twice"),
        ({"biomes": {"Moor": {"landscape": "Hils"}}}, "at biomes.Moor.landscape: .*Did you mean 'Hills'"),
        ({"biomes": {"Moor": {"landscape": "Hills", "role": "sea"}}}, "exactly one"),
        ({"landscapes": {"Hills": {"stress": True}}}, "at landscapes.Hills.stress: Expected a whole number"),
        ({"biomes": 3}, "at biomes: Expected a table"),
        ({"seasons": {"Spring": ["Drizling"]}}, "Did you mean 'Drizzling'"),
        ({"severities": {"Gale": {"miles": -5}}}, "Unknown severity 'Gale'"),
        ({"gear": {"Rope": {"helps": {"Climbing": 1}}}}, "at gear.Rope.helps: Unknown activity 'Climbing'"),
        ({"stress": {"dying": 50}}, "stress.dying"),
        ({"encounters": {"Old Memories": {"faces": [1]}}}, "have the face 1"),
        ({"planes": {"Dream": {"changes": {"biomse": {}}}}}, "on the plane Dream: .*Did you mean 'biomes'"),
        ({"planes": {"Dream": {"tables": {"biomes": {}}}}}, "on the plane Dream"),
    ],
)
def test_a_mistake_is_refused_with_its_place(house_rules, told):
    with pytest.raises(wg.WorldgenError, match=told):
        Rules.of(house_rules)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_each_sample_is_taken_as_written_prints_back_and_plays(sample):
    rules = Rules.of(sample)
    assert rules.changes() == tomli.loads(sample.read_text("utf-8"))
    assert tomli.loads(rules.toml()) == rules.tables
    game = wg.Campaign(wg.generate(3, (12, 10), rules=rules))
    assert game.rest(days=2, auto=True).status.day == 3


@pytest.mark.parametrize(
    ("prose", "hint"),
    [
        ({"scene": {"Grasland": ["Flat."]}}, "Did you mean 'Grasslands'"),
        ({"scene": {"Swamp, Kold": ["Flat."]}}, "Did you mean 'Cold'"),
        ({"scenery": ["Flat."]}, "Did you mean 'scene'"),
    ],
)
def test_phrases_that_could_never_be_heard_are_refused(prose, hint):
    for rules in ({"prose": prose}, {"planes": {"Fire": {"changes": {"prose": prose}}}}):
        with pytest.raises(wg.WorldgenError, match=hint):
            Rules.of(rules)


def test_phrases_may_be_for_a_new_biome_in_any_letter_case_and_use_a_new_table():
    prose = {"scene": {"moor,cold": ["{heather} lies flat."]}, "heather": ["Ling"]}
    rules = Rules.of({"biomes": {"Moor": {"landscape": "Hills"}}, "prose": prose})
    assert rules.changes()["prose"]["scene"] == {"Moor, Cold": ["{heather} lies flat."]}
