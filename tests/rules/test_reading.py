import unicodedata

import pytest

from travel.journey.plan import Plan
from travel.sheets import PartySheet
from worldgen.base import limits
from worldgen.base.decoding import decode
from worldgen.base.errors import WorldgenError
from worldgen.base.reading import read

ONE = 'name = "Ours"\n[[characters]]\nname = "Zoë"\nbrawn = 3\n'


@pytest.fixture
def party_from(tmp_path):
    def party_from(content):
        path = tmp_path / "party.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read(path, PartySheet, "party file")

    return party_from


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + ONE,
        ONE.replace("\n", "\r\n"),
        ONE.replace("\n", "  \n\n"),
        ONE.replace("\n", "\r"),
        ONE.replace("= ", "=\xa0"),
        ONE.rstrip(),
        ONE.replace("brawn", "BRAWN").replace("characters", "Characters"),
        ONE.replace("3", "3.0"),
        ONE.replace("3", '"3"'),
        ONE.replace('"Zoë"', '" Zoë "'),
        unicodedata.normalize("NFD", ONE),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(party_from, saved):
    (character,) = party_from(saved).characters
    assert (character.name, character.brawn) == ("Zoë", 3)


def test_a_key_may_have_a_hyphen_or_a_space_for_its_underscore(party_from):
    character = party_from(ONE + 'Hit-Die = 10\n"hit points" = 7').characters[0]
    assert (character.hit_die, character.hit_points) == (10, 7)


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (ONE.replace("brawn", "brwan"), ["characters[1, 'Zoë']", "'brwan'", "Did you mean 'brawn'?"]),
        (ONE.replace("3", "9"), ["characters[1, 'Zoë'].brawn", "9 is outside 1 to 5", "nearest is 5"]),
        (ONE.replace("3", "2.5"), ["brawn", "whole number"]),
        (ONE.replace("3", "true"), ["brawn", "whole number"]),
        (ONE.replace("3", "nan"), ["brawn", "whole number"]),
        (ONE.replace("3", '"1.000"'), ["brawn", "whole number"]),
        (ONE.replace("3", "9" * 5000), ["too many digits"]),
        (ONE + "Brawn = 2", ["'brawn' is given twice"]),
        (ONE + 'gear = "Bow"', ["gear", "[square brackets]"]),
        (ONE + "hit_die = 7", ["hit_die", "multiple of 2"]),
        (ONE.replace("[[characters]]", "[characters]"), ["[[characters]]"]),
        (ONE.replace('"Zoë"', "Zoë"), ["line 3", "quotes"]),
        (ONE.replace('"Zoë"', "“Zoë”"), ["line 3", "straight quotes"]),
        (ONE.replace("Zoë", "\\u001b[2J"), ["unprintable"]),
        (ONE.encode("utf-16"), ["UTF-8"]),
        (ONE.encode("cp1252"), ["UTF-8"]),
        ("", ["is empty"]),
        ("# nothing yet", ["Missing name, characters"]),
        ("a = " + "[" * 5000 + "]" * 5000, ["nest"]),
        ("a" + ".a" * limits.TABLE_NESTING * 2 + " = 1", ["nest"]),
        ("#" * (limits.TOML_BYTES + 1), ["4 MB"]),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_a_mistake_is_refused_with_the_file_the_place_and_the_remedy(party_from, content, told):
    with pytest.raises(WorldgenError) as refusal:
        party_from(content)
    for words in ("party.toml", *told):
        assert words in str(refusal.value)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    for path in (tmp_path / "nowhere.toml", tmp_path):
        with pytest.raises(WorldgenError, match=f"Cannot read the party file .*{path.name}"):
            read(path, PartySheet, "party file")


def test_choices_and_keyed_rows_take_any_letter_case():
    plan = decode({"REST": "Short", "roles": {"leader": "Pell", "SENTRY": {"Who": ["A", "B"]}}}, Plan)
    assert (plan.rest, plan.roles["Leader"], plan.roles["Sentry"].who) == ("short", "Pell", ("A", "B"))
