"""Where a journey and the daily rules act on each other."""

import pytest

from tests.journey.road import FACES, FAIL, PASS, Road, meeting, rules_with
from tests.travel.table import DRIZZLE
from travel.commands import Overrule, Rest
from travel.events import DoomChanged, Gathered, StressChanged
from travel.journey import events as ev

BY_TABLE = rules_with(travel={"hunting": "table"})


def foraging(faces, *preparations, supplies=40, answers=None):
    road = Road(dice={"Foraging": faces, "Sickness": 100}, rules=BY_TABLE)
    road.start(*preparations).do(Overrule(supplies=supplies)).asked.clear()
    road.answers |= answers or {}
    return road.do(Rest(do=road.idle(Ada="foraging")))


def test_advice_gives_advantage_on_the_foraging_table_until_it_fails():
    helped = foraging((2, 17), {"name": "Seek Advice"})
    assert helped.of(Gathered)[0].find == "spring water"
    assert "Advice" in helped.journey.benefits["Ada"]
    assert "Advice" not in foraging((2, 14), {"name": "Seek Advice"}).journey.benefits["Ada"]


def test_a_galvanising_rally_adds_one_on_the_foraging_table():
    assert foraging(14, {"name": "Rally the Party", "kind": "Galvanising"}).of(Gathered)[0].total == 15


def test_a_supply_die_is_offered_to_a_forager_only_when_supper_depends_on_it():
    assert not foraging(14).asked
    hungry = foraging([14, 4], supplies=3, answers={"Spend": ["Supply Die for Ada"]})
    assert hungry.of(Gathered)[0].find == "mushrooms"


@pytest.mark.parametrize(
    ("name", "shown", "doom", "stress"),
    [
        ("Fateful Encounter", (PASS, PASS, PASS, FAIL), 0, {}),
        ("Fateful Encounter", (PASS, PASS, FAIL, FAIL), 1, {}),
        ("Natural Wonders", (FAIL,) * 4, 1, {}),
        ("Needing Assistance", (PASS, PASS, FAIL, FAIL), 1, {"Cy": 1, "Di": 1}),
        ("Needing Assistance", (FAIL,) * 4, 2, {"Ada": 2, "Bo": 2, "Cy": 2, "Di": 2}),
        ("Danger Afoot", (FAIL,) * 4, 0, {}),
    ],
)
def test_an_encounter_that_goes_badly_is_a_setback_unless_it_is_a_fight(name, shown, doom, stress):
    road = meeting(name, *shown, answers={"Fight": "unhurt"})
    assert road.changes(DoomChanged).get(name, 0) == doom
    assert {each.who: each.amount for each in road.of(StressChanged) if each.cause == name} == stress


def test_with_every_die_a_one_what_is_more_dangerous_costs_more():
    def cost(name):
        road = meeting(name, 1, 1, 1, 1, dice={"Fight": 1})
        return sum(each.amount for each in road.of((StressChanged, DoomChanged)) if each.cause == name)

    # Four people, and 1 more stress for being surprised; a Deadly Fight doubles it.
    assert [cost(name) for name in ("Natural Wonders", "Danger Afoot", "Deadly Fight")] == [1, 8, 16]


def test_a_scene_opens_with_the_weather_of_the_day():
    road = Road(dice={"Encounter type": FACES["Natural Wonders"]}, sky=DRIZZLE).start().finish()
    assert road.of(ev.Encountered)[0].scene.startswith("A fine rain")
