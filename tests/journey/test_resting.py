from tests.journey.road import FAIL, NAMES, Road, company, meeting
from travel.journey import events as ev
from travel.journey.commands import JourneyRest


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
