"""Roles and preparations chosen at the table, with no plan written first."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import worldgen as wg
from tests.journey.road import Road, company
from travel.commands import Answer
from travel.errors import RuleError
from travel.journey import events as ev
from travel.journey.commands import StartJourney
from travel.journey.plan import Plan

SHEETS = {"Ada": {"strength": 18}, "Bo": {"wisdom": 16}, "Cy": {"intelligence": 16}}


def started(size=4, answers=None, plan=None, **choices):
    road = Road(company(size, **SHEETS), answers=answers)
    plan = msgspec.convert({"difficulty": 16} | (plan or {}), Plan)
    return road.do(StartJourney(road.goal, plan=plan, **choices))


def errands(road):
    return {(event.who, event.preparation, event.detail) for event in road.of(ev.Preparing)}


def question(road, purpose):
    return next(one for one in road.asked if one.key.startswith(purpose))


@pytest.mark.parametrize("size", [1, 2, 3, 4, 6, 9])
def test_every_default_is_the_choosers_pick(size):
    asked, unasked = started(size, choose=True), started(size)
    assert asked.offers("Role")
    assert not unasked.offers("Role")
    assert (asked.journey.roles, errands(asked)) == (unasked.journey.roles, errands(unasked))


def test_the_players_pick_their_roles_from_those_still_free():
    road = started(answers={"Role": ["Di", "Cy", "Bo", "Ada"]}, choose=True)
    assert list(road.journey.roles.holders.values()) == [("Di",), ("Cy",), ("Bo",), ("Ada",)]
    assert road.offers("Role")[1] == ("Ada", "Bo", "Cy", "nobody")
    assert "Bo: +3, 40%" in question(road, "Role").text


def test_the_players_pick_preparations_by_their_odds_and_effects():
    answers = {
        "Prepare": ["Rally the Party", "Procure Supplies", "Assist Ally", "nothing", "Pack Up"],
        "Kind": "Hopeful",
        "Approach": "steal",
        "Help": "Bo",
        "Second preparation": ["Ada"],
    }
    road = started(answers=answers, choose=True)
    assert errands(road) == {
        ("Ada", "Rally the Party", "Hopeful"),
        ("Ada", "Pack Up", ""),
        ("Bo", "Procure Supplies", "steal"),
        ("Cy", "Assist Ally", "helping Bo"),
    }
    assert "Pack Up: 60%. Success: -2 Difficulty." in question(road, "Prepare/Ada").text
    assert "Rally the Party" not in question(road, "Prepare/Bo").options


def test_only_what_is_open_and_possible_is_asked():
    given = {"roles": {"leader": "di"}, "prepare": {"Ada": "pack up", "Leader": "nothing"}}
    road = started(plan={"impossible": ["celebrate"]}, choose=True, **given)
    assert len(road.offers("Role")) == 3
    assert [one.who for one in road.asked if one.key.startswith("Prepare/")] == ["Bo", "Cy"]
    assert not {"Celebrate", "Pack Up"} & set(question(road, "Prepare/Bo").options)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.integers(1, 7), st.booleans(), st.randoms(use_true_random=True))
def test_no_option_that_is_offered_is_then_refused(size, town, random):
    road = Road(company(size), town=town)
    road.play(StartJourney(road.goal, choose=True))
    while pending := road.party.pending:
        assert pending.question.default in pending.question.options
        road.play(Answer(random.choice(pending.question.options)))
    assert road.journey.under_way


def test_choices_in_brief_take_a_detail_a_second_and_a_sharer():
    prepare = {
        "Ada": "Procure Mounts: steal, agile + Pack Up",
        "Bo": "Assist Ally: Ada",
        "Cy": "Recruit Help: Wren",
        "Di": "nothing",
        "Ed": "nothing",
    }
    road = started(5, roles={"Sentry": "Di + Ed"}, prepare=prepare)
    assert road.journey.roles.holders["Sentry"] == ("Di", "Ed")
    assert errands(road) == {
        ("Ada", "Procure Mounts", "steal, Agile"),
        ("Ada", "Pack Up", ""),
        ("Bo", "Assist Ally", "helping Ada"),
        ("Cy", "Recruit Help", "asking Wren"),
    }


def test_a_choice_in_brief_overrules_the_plan():
    planned = [
        {"name": "Seek Advice", "who": "Ada"},
        {"name": "Pack Up"},
        {"name": "Brew Tonics", "who": "Cy"},
    ]
    plan = {"roles": {"Leader": "Ada"}, "preparations": planned, "others_prepare": False}
    road = started(plan=plan, roles={"Leader": "Bo"}, prepare={"Ada": "Pack Up"})
    assert road.journey.roles.holders["Leader"] == ("Bo",)
    assert errands(road) == {("Ada", "Pack Up", ""), ("Cy", "Brew Tonics", "")}


@pytest.mark.parametrize(
    ("choices", "refusal"),
    [
        ({"roles": {"Leeder": "Ada"}}, "Did you mean 'Leader'"),
        ({"roles": {"Leader": "Ada", "Sentry": "Ada"}}, "two roles only"),
        ({"prepare": {"Ada": "Pack Up", "Bo": "Pack Up"}}, "only once"),
        ({"prepare": {"Ada": "Rally the Party: Hopefull"}}, "Did you mean 'Hopeful'"),
        ({"prepare": {"Ada": "Recruit Help"}}, "Recruit Help: Brannoch"),
    ],
)
def test_an_illegal_choice_is_refused_with_its_rule(choices, refusal):
    with pytest.raises(RuleError, match=refusal):
        started(**choices)


def test_a_campaign_takes_choices_and_asks_for_the_rest_only_when_told_to():
    game = wg.Campaign(wg.generate(seed=42, season="Summer"))
    assert game.start_journey("32.10", dice="players").pending.sides == 20
    game.undo()
    game.start_journey("32.10", roles={"Leader": "Tobren"}, prepare={"Pell": "Pack Up"}, choose=True)
    assert game.pending.text.startswith("Who is the Outrider?")
    game.answer(auto=True)
    told = game.chronicle()
    assert told.roles["Leader"] == "Tobren"
    assert ("Pack Up", "Pell") in [(entry.title, entry.who) for entry in told.entries]
