import re

import pytest

from tests.journey.road import FAIL, PASS, RULES, Road, faces, meeting, story
from tests.travel import test_engine as daily
from tests.travel.table import at
from travel.commands import Answer, Travel
from travel.journey import events as ev
from travel.journey.commands import StartJourney
from travel.journey.plan import Plan, PreparationPlan
from travel.text.english import tell

JARGON = re.compile(
    r"\d|\bDC\b|\bDi(c)?e\b|advantage|initiative|Inspiration|exhaustion|hit points|(Short|Long) Rest|"
    r"\b(tests?|saves?|rolls?|reroll|encounters?)\b|" + "|".join(RULES.encounters)
)


def aloud(table, events):
    journeys = (event for event in events if isinstance(event, ev.JourneyEvent))
    return [line for event in journeys if (line := tell(event, table.scene.land.address).aloud)]


@pytest.mark.parametrize("name", [name for name, row in RULES.preparations.items() if row.approaches])
def test_nothing_read_aloud_holds_an_address_a_number_or_a_rule(name):
    plan = Plan(preparations=(PreparationPlan(name, earned=True),))
    table = daily.wilds(len(name), RULES).play(StartJourney(at(12), plan=plan, auto=True))
    lines = aloud(table, table.events)
    assert len(lines) > 15
    assert [line for line in lines if JARGON.search(line)] == []


def test_the_gm_has_the_addresses_and_the_players_the_names():
    told = Road().start().told()[0]
    assert told.aloud == "You make ready for a journey from Ashford."
    assert told.gm.startswith("From Ashford (01.01) to 01.07")


@pytest.mark.parametrize(("face", "die"), [(20, "Supply Die for Ada"), (5, "Focus Die for Ada")])
def test_what_is_read_aloud_before_a_die_is_offered_does_not_tell_who_failed(face, die):
    def heard(*shown):
        road = Road(dice={"Encounter type": face} | faces("Encounter", *shown)).start()
        road.play(Travel(do=road.idle()))
        while not road.party.pending.question.key.startswith("Spend"):
            road.play(Answer("no" if "no" in road.party.pending.question.options else None))
        assert die in road.party.pending.question.options
        return aloud(road, road.steps[-1].draft)

    assert heard(FAIL, PASS, PASS, FAIL) == heard(FAIL, PASS, FAIL, FAIL)


def test_the_verdict_follows_what_was_spent():
    answers = {"Spend": ["nothing", "Focus Die for Ada"]}
    road = meeting("A Bump in the Road", [FAIL, 6], PASS, FAIL, answers=answers)
    assert aloud(road, road.events)[-1] == "Cy struggles."


def test_the_players_perceive_their_own_rolls_and_the_gms_chronicle_says_each_thing_once():
    road = Road().start()
    assert len(aloud(road, road.tested())) == 4
    assert story(road).entries[0].lines == ["That is a Long Rest."]
    assert story(road, player=True).entries[0].lines == ["Everyone gets a long, sound sleep."]
