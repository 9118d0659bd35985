import re

import pytest

from tests.travel.table import RULES, Table, party_of, person
from travel import events as ev
from travel.commands import Overrule, SetCharacter
from travel.errors import RuleError
from travel.party.checks import d20_bonus, pool
from travel.party.load import Hand
from travel.party.muster import check_party, enlist
from travel.rules.journey import JourneyRules
from travel.sheets import Animal, Character, PartySheet
from travel.state import Task
from worldgen.base.decoding import decode
from worldgen.base.errors import WorldgenError
from worldgen.rules.book import Rules


def typed(rules=RULES, **keys):
    party = decode({"name": "Us", "characters": [{"name": "Ada"} | keys]}, PartySheet)
    checked = check_party(party, rules)
    assert check_party(checked, rules) == checked
    return checked.characters[0]


@pytest.mark.parametrize(
    ("name", "die"),
    [
        ("barbarian", 12),
        ("Wizard 2 / Fighter 1", 6),
        ("Ranger (Hunter)", 10),
        ("Wild Sorcerer", 6),
        ("Witch", 8),
    ],
)
def test_a_class_gives_the_hit_die(name, die):
    assert typed(**{"class": name}).max_hit_points == die


def test_the_sheets_own_hit_die_and_saves_outrank_its_class():
    assert typed(**{"class": "Barbarian"}).saves == ("strength", "constitution")
    own = typed(**{"class": "Barbarian"}, hit_die=8, saves=["wis"])
    assert (own.max_hit_points, own.saves) == (8, ("wisdom",))


def test_the_keys_of_a_fifth_edition_sheet_are_understood():
    sheet = typed(
        race="half-elf",
        background="Sage",
        STR=15,
        hp=9,
        weapons=["Longbow"],
        gear=["Tent"],
        ac=14,
        languages=["Orc"],
    )
    assert (sheet.species, sheet.backgrounds, sheet.strength, sheet.hit_points) == (
        "Half-Elf",
        ("Sage",),
        15,
        9,
    )
    assert (sheet.gear, sheet.extras) == (("Longbow", "Tent"), ("AC: 14", "Languages: Orc"))


def test_a_value_under_two_keys_is_refused():
    with pytest.raises(WorldgenError, match="'species' is given twice"):
        typed(race="Elf", species="Orc")


@pytest.mark.parametrize(
    ("entry", "gear", "extras"),
    [
        ("Ｔｅｎｔ", ("Tent",), ()),
        ("hand axe", ("Handaxe",), ()),
        ("Explorers pack", ("Explorer's Pack",), ()),
        ("Crossbow, light", ("Light Crossbow",), ()),
        ("2 Tents", ("Tent", "Tent"), ()),
        ("Tent X2", ("Tent", "Tent"), ()),
        ("2 javelins", ("Javelin", "Javelin"), ()),
        ("Longbow +1", ("Longbow",), ("Longbow +1",)),
        ("Longsword", (), ("Longsword",)),
        ("Bowl", (), ("Bowl",)),
        ("Sack", (), ("Sack",)),
        ("Arrows (20)", (), ("Arrows (20)",)),
        ("Bag of Holding", (), ("Bag of Holding",)),
        ("Smith's Tools", (), ("Smith's Tools",)),
    ],
)
def test_gear_is_a_row_or_a_note(entry, gear, extras):
    sheet = typed(gear=[entry])
    assert (sheet.gear, sheet.extras) == (gear, extras)


def test_a_new_background_skill_or_tool_is_a_note():
    sheet = typed(backgrounds=["Haunted One"], skills=["Sailing"], tools=["Dice Set"])
    assert sheet.extras == ("Background: Haunted One", "Skill: Sailing", "Tool: Dice Set")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"gear": ["Longbwo"]}, "Did you mean 'Longbow'?"),
        ({"gear": ["Greatax"]}, "Did you mean 'Greataxe'?"),
        ({"skills": ["Survivle"]}, "Did you mean 'Survival'?"),
        ({"skills": ["Preception"]}, "Did you mean 'Perception'?"),
        ({"class": "Rouge"}, "Did you mean 'Rogue'?"),
        ({"race": "Teifling"}, "Did you mean 'Tiefling'?"),
        ({"skills": ["Thieves' Tools"]}, "belongs under tools"),
        ({"gear": ["0 Tents"]}, "from 1 to 100"),
        ({"gear": ["60 Darts", "60 Darts"]}, "past a limit"),
        ({"gear": ["\x1b[2J"]}, "unprintable"),
    ],
)
def test_a_slip_is_a_mistake_and_not_a_note(keys, message):
    with pytest.raises(RuleError, match=re.escape(message)):
        typed(**keys)


def test_wrong_names_are_listed_together_and_each_once():
    party = party_of(
        person("Ada", gear=("Tnet",), skills=("Stelth",)),
        person("Bo", whimsical=5),
        animals=(Animal("Bess", "Hors", "Ada"),),
    )
    with pytest.raises(RuleError, match=r"(?s)^4 mistakes.*Tnet.*Stelth.*\(Bo\).*add up.*Hors"):
        check_party(party, RULES)


def test_wrong_keys_and_numbers_are_listed_together():
    characters = [{"name": "Ada", "levle": 2, "brawn": 9}, {"level": 0}]
    with pytest.raises(
        WorldgenError, match=r"(?s)^4 mistakes.*levle.*9 is outside.*0 is outside.*Missing name"
    ):
        decode({"name": "Us", "characters": characters}, PartySheet)


def test_a_long_list_of_mistakes_is_cut_short():
    with pytest.raises(WorldgenError, match=r"^The first 30 mistakes"):
        decode({"name": "Us", "characters": [{"name": "Ada", "level": 0}] * 50}, PartySheet)


@pytest.mark.parametrize(
    ("keys", "rolled", "bonus"),
    [
        ({"skills": ["Nature"]}, "Natural Lore", 2),
        ({"skills": ["Natural Lore"]}, "Nature", 2),
        ({"tools": ["Herbalism Kit"]}, "Herbalist's Tools", 2),
        ({"tools": ["Lute"]}, "Musical Instrument", 2),
        ({"skills": ["Nature"]}, "Survival", 0),
    ],
)
def test_a_proficiency_counts_under_its_other_name(keys, rolled, bonus):
    assert d20_bonus(RULES, enlist(typed(**keys)), "intelligence", rolled) == bonus


@pytest.mark.parametrize(("activity", "target"), [("Foraging", 4), ("Navigating", 4), ("Hauling", 2)])
def test_an_outlander_helps_at_foraging_and_navigating(activity, target):
    hands = [Hand(typed(background="Outlander"))]
    assert pool(RULES, hands, Task(activity), RULES.activities[activity], 6, 0).target == target


def test_house_rules_change_what_a_sheet_means():
    changes = {
        "classes": {"Witch": {"hit_die": 4}},
        "gear": {"Rapier": {"bulk": 1}},
        "proficiencies": {"counts_as": {"Bushcraft": "survival"}},
    }
    rules = Rules.of(changes).section(JourneyRules)
    sheet = typed(rules, **{"class": "witch"}, gear=["Rapier"], skills=["Bushcraft"])
    assert (sheet.max_hit_points, sheet.gear) == (4, ("Rapier",))
    assert d20_bonus(rules, enlist(sheet), "wisdom", "Survival") == 2
    with pytest.raises(WorldgenError, match="Did you mean 'Survival'"):
        Rules.of({"proficiencies": {"counts_as": {"Bushcraft": "Survivl"}}})


def changed(sheet, **changes):
    return Table("..", party_of(sheet, supplies=0)).play(SetCharacter("ada", **changes))


def test_a_new_level_keeps_stress_wounds_and_spent_hit_dice():
    table = Table("..", party_of(person("Ada", level=2, hit_die=10, constitution=14), supplies=0))
    table.play(Overrule(stress={"Ada": 12})).play(SetCharacter("Ada", current_hit_points=15))
    table.member("Ada").hit_dice = 1
    ada = table.play(SetCharacter("Ada", level=3)).member("Ada")
    assert (ada.stress, ada.afflictions, ada.hit_points, ada.hit_dice) == (12, ("Exhausted",), 23, 2)
    assert "level 3 (was 2) and hit points 23 of 28 (was 15 of 20)" in table.told()[0].aloud


def test_a_lower_maximum_fells_nobody():
    table = changed(person("Ada", hit_points=30), current_hit_points=2)
    assert table.play(SetCharacter("Ada", hit_points=10)).member("Ada").hit_points == 1


def test_what_is_derived_follows_a_change():
    sheet = (
        changed(Character("Ada", class_="Wizard", serious=4), class_="Fighter", strength=16, whimsical=5)
        .member("Ada")
        .sheet
    )
    assert (sheet.hit_die, sheet.saves) == (10, ("strength", "constitution"))
    assert (sheet.stat("brawn"), sheet.stat("serious")) == (5, 1)


def test_lists_are_added_to_and_dropped_from():
    before = person("Ada", gear=("Longbow +1", "3 Darts", "Mace"), skills=("Stealth", "Sailing"))
    drop = ("longbow", "2 darts", "mace", "sailing")
    sheet = (
        changed(before, gear=("Tent", "Rapier"), skills=("stealth", "Nature"), drop=drop).member("Ada").sheet
    )
    assert (sheet.gear, sheet.skills, sheet.extras) == (("Dart", "Tent"), ("Stealth", "Nature"), ("Rapier",))


def test_a_heavier_load_is_warned_of():
    assert changed(person("Ada"), bulk=15).of(ev.Warned)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({}, "as before"),
        ({"drop": ("Tent",)}, "no 'Tent' to drop"),
        ({"gear": ("Tnet",), "skills": ("Stelth",)}, "2 mistakes"),
        ({"current_hit_points": 9}, "from 0 to 8"),
        ({"level": 21}, "past a limit"),
        ({"bulk": 29}, "more than twice"),
        ({"serious": 5, "whimsical": 5}, "add up to 6"),
    ],
)
def test_a_change_that_cannot_stand_is_refused(changes, message):
    with pytest.raises(RuleError, match=message):
        changed(person("Ada"), **changes)
