import pytest

from tests.journey.road import FAIL, NAMES, Road, company, meeting, rules_with
from travel.events import DoomChanged, StressChanged, SuppliesChanged
from travel.journey import events as ev
from travel.journey.commands import JourneyRest
from worldgen.base.errors import WorldgenError


def short_rest_on_the_road(*spenders):
    party = company(everyone={"level": 2}, Bo={"level": 2, "constitution": 14})
    return meeting(
        "A Place to Rest", FAIL, party=party, dice={"Hit Dice": 5}, answers={"Short Rest": list(spenders)}
    )


def test_a_place_to_rest_offers_hit_dice_one_at_a_time_while_any_are_left():
    road = short_rest_on_the_road("Bo", "Bo")
    assert [(event.who, event.amount) for event in road.of(ev.HitDiceSpent)] == [("Bo", 5 + 2)] * 2
    assert road.each("hit_dice") == [2, 0, 2, 2]
    assert road.offers("Short Rest")[-1] == ("Ada", "Cy", "Di", "nobody")


def test_a_place_to_rest_leaves_the_journeys_own_short_rest_and_adds_no_encounter():
    road = short_rest_on_the_road("Bo")
    assert road.journey.encounters_left == 0
    assert road.do(JourneyRest()).journey.encounters_left == 1


def test_a_short_rest_on_arrival_offers_hit_dice():
    road = Road(dice={"Arrival": 10}, answers={"Short Rest": ["Cy"]}).start().finish()
    assert road.each("hit_dice") == [1, 1, 0, 1]


def test_a_planned_short_rest_offers_hit_dice_and_by_default_none_are_spent():
    road = Road().start(short_rest_after=1).finish()
    assert (road.offers("Short Rest"), road.each("hit_dice")) == ([(*NAMES[:4], "nobody")], [1] * 4)


def test_in_a_long_rest_on_the_road_each_does_a_different_campcraft():
    crafts = ["Set Snares", "Scout Ahead", "Tend Hurts", "Mend Gear"]
    road = meeting("A Place to Rest", answers={"Campcraft": crafts}, before={"stress": 3})
    assert [len(options) for options in road.offers("Campcraft")] == [6, 5, 4, 3]
    assert road.changes(SuppliesChanged)["Campcraft"] == 2
    assert road.changes(StressChanged)["Campcraft"] == -4
    assert (road.journey.benefits, road.journey.supply_dice) == ({"Bo": ("Good Tip",)}, 2 + 1)


def test_automatic_campcraft_passes_over_what_would_change_nothing():
    road = meeting("A Place to Rest")
    assert road.of(ev.Crafted)[0].craft == "Set Snares"
    assert "Campcraft" not in road.changes(DoomChanged)


def test_there_is_no_campcraft_before_setting_out_or_on_arrival():
    assert not Road(dice={"Arrival": 12}).start().finish().offers("Campcraft")


def test_campcraft_cannot_grant_another_rest():
    with pytest.raises(WorldgenError, match="cannot grant one"):
        rules_with(campcraft={"Nap": {"rest": "long"}})
