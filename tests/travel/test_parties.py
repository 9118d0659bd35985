import re
from pathlib import Path

import msgspec
import pytest

from tests.travel.table import RULES, SAMPLE, Table, party_of, person
from travel.commands import Join, Leave
from travel.errors import RuleError
from travel.party.load import burden
from travel.party.muster import check_party
from travel.sheets import Animal, Character, PartySheet, Vehicle

SAMPLES = sorted((Path(__file__).parents[2] / "seeds" / "parties").glob("*.toml"))


@pytest.mark.parametrize("file", [None, *SAMPLES], ids=str)
def test_each_sample_party_is_spelled_right_and_can_carry_its_load(file):
    sheet = msgspec.toml.decode(file.read_bytes(), type=PartySheet) if file else SAMPLE
    assert check_party(sheet, RULES) == sheet
    load, capacity = burden(RULES, Table("..", sheet).party)
    assert load <= capacity


def test_names_are_accepted_in_any_case_and_spacing():
    typed = person(
        " Ada  Lee ", backgrounds=("HUNTER",), gear=("healer’s kit",), saves=("Dex",), skills=("stealth ",)
    )
    clean = person(
        "Ada Lee", backgrounds=("Hunter",), gear=("Healer's Kit",), saves=("dexterity",), skills=("Stealth",)
    )
    assert check_party(party_of(typed), RULES) == party_of(clean)


@pytest.mark.parametrize(
    ("party", "message"),
    [
        (party_of(person("Ada"), person("ADA ")), "characters no. 2 (ADA): The name 'ADA ' is used twice"),
        (party_of(animals=(Animal("Bo"),)), "animals no. 1 (Bo): The name 'Bo' is used twice"),
        (party_of(person("  ")), "name is blank"),
        (party_of(person("Ada", backgrounds=("Huntr",))), "Did you mean 'Hunter'?"),
        (party_of(person("Ada", backgrounds=("Cook", "cook"))), "all different"),
        (party_of(person("Ada", gear=("Tnet",))), "Did you mean 'Tent'?"),
        (party_of(person("Ada", whimsical=5)), "serious and whimsical must add up to 6"),
        (party_of(animals=(Animal("Bess", "Hors"),)), "Did you mean 'Horse'?"),
        (party_of(animals=(Animal("Bess", "Ox", "Ada"),)), "cannot be ridden"),
        (party_of(animals=(Animal("A", rider="Ada"), Animal("B", rider="Ada"))), "already rides"),
        (party_of(vehicles=(Vehicle("Cart", "Bess"),)), "needs an animal"),
        (party_of(animals=(Animal("A", rider="Ada"),), vehicles=(Vehicle("Cart", "A"),)), "both draw"),
    ],
)
def test_a_faulty_party_is_refused_with_the_place_and_the_cause(party, message):
    with pytest.raises(RuleError, match=re.escape(message)):
        check_party(party, RULES)


def test_either_stat_block_is_derived_from_the_other():
    scored = Character("Ada", strength=20, dexterity=6, wisdom=14, whimsical=5)
    assert [scored.stat(name) for name in ("brawn", "agility", "cunning", "serious")] == [5, 1, 4, 1]
    rolled = Character("Bo", brawn=4, agility=1)
    assert [rolled.modifier(name) for name in ("strength", "dexterity", "charisma")] == [2, -1, 0]


def test_proficiency_and_hit_points_follow_level():
    sheet = Character("Ada", level=5, hit_die=10, constitution=14)
    assert (sheet.proficiency, sheet.max_hit_points) == (3, 44)


def test_members_join_and_leave():
    table = Table("..", party_of(person("Ada"), supplies=0))
    table.play(Join((person("Bo"),), (Animal("Bess", "horse", "bo"),)))
    assert (table.party.animals[0].rider, len(table.party.members)) == ("Bo", 2)
    with pytest.raises(RuleError, match="used twice"):
        table.play(Join((person("bess"),)))
    assert table.play(Leave("Bo")).party.animals[0].rider == ""
    with pytest.raises(RuleError, match="cannot be empty"):
        table.play(Leave("Ada"))
