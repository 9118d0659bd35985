"""The written tables of settlements keep to their README."""

import re

import msgspec
import pytest

import worldgen as wg
from worldgen.society.towns import schema

RULES = wg.Rules.built_in().tables
KEEPERS = {
    "leader",
    "innkeeper",
    "priest",
    "smith",
    "trader",
    "healer",
    "ostler",
    "guide",
    "sage",
    "broker",
    "harbourmaster",
}


def texts(value):
    if isinstance(value, str):
        return [value]
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    return [text for part in parts for text in texts(part)]


def check(row, names, variables=()):
    for text in texts(msgspec.to_builtins(row)):
        assert set(re.findall(r"<(.*?)>", text)) <= set(names), text
        slots = {slot for slot in re.findall(r"{([^{}]*)}", text) if "|" not in slot}
        assert slots <= {"few", "many", "ago", "colour", *variables}, text
        assert not re.search(r'{[^}]*{|["“”—]', text), text


def test_people_have_every_keeper_and_enough_others_for_a_city():
    roles = schema.roles()
    assert roles.keys() >= KEEPERS and len(roles) == len(schema.people().roles)
    others = [role for role in roles.values() if role.id not in KEEPERS and not role.waterside]
    assert all(
        sum(rank in role.ranks for role in others) >= least for rank, least in ((1, 8), (2, 15), (3, 25))
    )
    assert all(role.place for role in (*others, roles["leader"]))
    assert {role.creature for role in roles.values()} <= RULES["creatures"].keys()
    assert len(set(schema.people().manners)) >= 120
    check(schema.people(), ["who"])


def test_troubles_are_about_the_people_of_the_place():
    core = ["leader", "innkeeper", "priest", "smith", "trader"]
    assert all(sum(rank in row.ranks for row in schema.troubles().values()) >= 16 for rank in (1, 2, 3))
    for row in schema.troubles().values():
        check(row, [*core, "town"], row.vars)
        assert any(f"<{role}>" in row.line for role in core), row.id


def test_talk_has_every_tie_and_topic():
    talk = schema.talk()
    assert (
        {row.kind for row in talk.ties}
        == {row.kind for row in talk.far_ties}
        == {"kin", "debt", "love", "grudge"}
    )
    for row in talk.ties:
        check(row, ["other"], row.vars)
        assert "<other>" in row.one and "<other>" in row.back
    for row in talk.far_ties:
        check(row, ["other", "site"], row.vars)
    own = {
        "way": [],
        "foe": ["foe"],
        "prize": ["prize"],
        "back way": ["side"],
        "key": ["key"],
        "neighbour": ["who", "role"],
    }
    for topic, names in own.items():
        check(talk.knowledge[topic], ["site", "way", *names])
        assert all(f"<{name}>" in text for text in talk.knowledge[topic] for name in ("site", *names))
    check(talk.sightings, ["foe", "site", "way"])
    check(talk.slanders, ["who"])


def test_shops_sell_what_the_rules_know():
    known = {
        "animal": RULES["animals"],
        "hireling": RULES["backgrounds"],
        "passage": RULES["ships"],
        "gear": RULES["gear"],
    }
    assert len(schema.shops()) == 10
    for shop in schema.shops().values():
        check(shop, [])
        assert shop.keeper in KEEPERS
        for ware in shop.wares:
            assert ware.gives not in known or (ware.item or ware.name) in known[ware.gives], ware.name
            assert bool(ware.cp) == (ware.gives not in ("supplies", "passage")), ware.name


@pytest.mark.parametrize("seeks", ["person", "thing", "foe", "neighbour"])
def test_jobs_are_whole(seeks):
    rows = [row for row in schema.jobs().values() if row.seeks == seeks]
    assert sum(not (row.sequel or row.patrons or row.state) for row in rows) >= 5
    for row in rows:
        check(
            row,
            ["patron", "town", "sought", "site", "way", "reward", *["role"] * (seeks == "neighbour")],
            row.vars,
        )
        assert "<site>" in row.offer and "<site>" in row.notice and "<sought>" in row.offer, row.id
        assert bool(row.thing) == (seeks == "thing"), row.id
        assert bool(row.role and row.looks and row.doing and row.wants) == (seeks == "person"), row.id
        assert row.creature in RULES["creatures"] and set(row.patrons) <= KEEPERS, row.id
        assert not row.next or schema.jobs()[row.next].sequel, row.id
