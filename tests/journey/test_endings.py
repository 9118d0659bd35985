from collections import Counter
from itertools import product

import pytest

from tests.journey.road import FAIL, PASS, RULES, Road, company, faces, meeting, story
from tests.travel.table import at
from travel.commands import Answer, Overrule, Portal, Travel
from travel.errors import RuleError
from travel.journey import events as ev
from travel.journey.commands import EndJourney

END = "Journey's End"


def arrived(*saves, party=None, inspired=False, **dice):
    return meeting(
        "Fateful Encounter", party=party, dice=faces(END, *saves) | dice, before={"inspiration": inspired}
    ).finish()


def test_arriving_gives_temporary_hit_points_or_exhaustion():
    road = arrived(PASS, FAIL, party=company(everyone={"level": 4}))
    assert (road.each("temporary_hit_points"), road.each("exhaustion")) == ([4, 0, 4, 4], [0, 1, 0, 0])
    assert (road.stop, road.party.position, road.party.orders, road.each("inspiration")) == (
        "arrived",
        at(7),
        None,
        [False] * 4,
    )


def test_inspiration_is_won_if_all_pass_and_lost_if_all_fail():
    assert arrived().each("inspiration") == [True] * 4
    assert arrived(FAIL, FAIL, FAIL, PASS, inspired=True).each("inspiration") == [True] * 4
    assert arrived(FAIL, FAIL, FAIL, FAIL, inspired=True).each("inspiration") == [False] * 4


@pytest.mark.parametrize(("strength", "intelligence", "bonus"), [(16, 12, 3), (8, 14, 2), (6, 8, -1)])
def test_every_save_adds_the_quartermasters_better_modifier(strength, intelligence, bonus):
    party = company(Cy={"strength": strength, "intelligence": intelligence}, Di={"saves": ("constitution",)})
    saves = arrived(party=party).tested()
    assert {save.test for save in saves} == {("constitution", "save")}
    assert [save.amount - PASS for save in saves] == [bonus, bonus, bonus, bonus + 2]


def test_a_vacant_quartermaster_adds_nothing_and_a_vacant_sentry_rolls_one_die():
    road = Road(company(1, Ada={"strength": 18, "wisdom": 18})).start(
        roles={"Leader": "Ada", "Outrider": "Ada"}
    )
    assert road.finish().tested()[-1].amount == PASS
    assert len(road.of(ev.ArrivalRolled)[0].faces) == 1


def test_the_journeys_benefits_still_count_for_the_last_saves():
    road = Road(dice={END: 1}).start({"name": "Prepare a Feast"}).finish()
    assert road.each("exhaustion") == [0] * 4


def test_arrivals_hit_points_replace_the_resolute_ones():
    road = Road().start({"name": "Rally the Party", "kind": "Resolute"}).finish()
    assert road.each("temporary_hit_points") == [1] * 4


def test_abandoning_ends_the_journey_where_the_party_stands():
    road = meeting("Fateful Encounter", dice=faces(END, PASS, FAIL)).do(EndJourney())
    assert (road.journey, road.party.orders, road.party.position) == (None, None, at(5))
    assert (road.each("exhaustion"), road.each("temporary_hit_points")) == ([0, 1, 0, 0], [0] * 4)
    assert (road.each("hit_dice"), len(road.of(ev.ArrivalRolled))) == ([1] * 4, 1)


def test_if_all_fail_on_abandoning_all_lose_their_hit_dice():
    road = Road(company(Cy={"strength": 12, "level": 6}), {END: FAIL - 1}).start().do(EndJourney())
    assert (road.each("hit_dice"), {save.amount for save in road.tested()}) == ([0] * 4, {FAIL})


def test_a_journey_cannot_be_abandoned_in_the_middle_of_an_encounter():
    road = Road().start().play(Travel()).play(Answer("no"))
    with pytest.raises(RuleError, match="waiting for an answer"):
        road.play(EndJourney())


def test_catastrophe_has_no_save_and_no_arrival():
    road = Road().start().do(EndJourney("catastrophe"))
    assert (road.journey, road.each("exhaustion"), road.rolls) == (None, [1] * 4, [])


def test_half_the_party_down_is_a_catastrophe():
    road = Road().start().do(Overrule(stress={"Ada": 40}))
    assert road.journey
    road.do(Overrule(stress={"Bo": 30}))
    assert ([event.outcome for event in road.of(ev.JourneyEnded)], road.each("exhaustion")) == (
        ["catastrophe"],
        [0, 1, 1, 1],
    )


def test_those_who_died_before_it_do_not_count():
    road = Road().do(Overrule(stress={"Ada": 40, "Bo": 40})).start(roles={}).finish()
    assert road.of(ev.JourneyEnded)[0].outcome == "arrived"


def test_a_rout_is_a_catastrophe_on_the_spot():
    road = meeting("Danger Afoot", answers={"Fight": "routed"})
    assert (road.of(ev.JourneyEnded)[0].outcome, road.party.position, road.stop) == (
        "catastrophe",
        at(4),
        "journey",
    )


@pytest.mark.parametrize(("wisdom", "dice"), [(6, 1), (10, 1), (12, 1), (14, 2), (20, 5)])
def test_the_sentry_rolls_a_d12_for_each_point_of_wisdom_and_keeps_the_highest(wisdom, dice):
    road = arrived(party=company(Di={"wisdom": wisdom}), Arrival=(3, 10, 1))
    (roll,) = road.of(ev.ArrivalRolled)
    assert (roll.who, len(roll.faces), roll.amount) == ("Di", dice, 3 if dice == 1 else 10)


@pytest.mark.parametrize(
    ("shown", "name", "rests"),
    [
        ((1, 2), "Unforeseen Danger", []),
        ((3, 4, 5), "Immediate Danger", []),
        ((6, 7), "Imminent Danger", []),
        ((8, 9), "Unsafe", []),
        ((10, 11), "Relative Safety", [("short", "none")]),
        ((12,), "Safety", [("long", "short", "none")]),
    ],
)
def test_the_arrival_table(shown, name, rests):
    for face in shown:
        road = arrived(Arrival=face)
        assert (road.of(ev.ArrivalRolled)[0].arrival, road.offers("Rest")) == (name, rests)
        assert ("danger is yours to choose" in road.said()) == (face <= 7)


@pytest.mark.parametrize(("face", "answer", "exhaustion"), [(12, "long", 0), (12, "none", 1), (9, None, 1)])
def test_only_the_arrival_roll_allows_a_rest_even_at_an_inn(face, answer, exhaustion):
    road = Road(dice={END: 1, "Arrival": face}, answers={"Rest": answer})
    road.scene.land.put(road.goal, road.scene.land.sites(at(1))[0].__replace__(site_id="inn"))
    assert road.start().finish().each("exhaustion") == [exhaustion] * 4


@pytest.mark.parametrize(
    ("dice", "danger", "safety"),
    [(1, 58.3, 8.3), (2, 34.0, 16.0), (3, 19.8, 23.0), (4, 11.6, 29.4), (5, 6.8, 35.3)],
)
def test_the_odds_of_arrival(dice, danger, safety):
    highest = Counter(map(max, product(range(1, RULES.journey.arrival_die + 1), repeat=dice)))
    results = {face: arrived(Arrival=face).of(ev.ArrivalRolled)[0] for face in highest}
    dangerous = sum(ways for face, ways in highest.items() if results[face].danger)
    safe = sum(ways for face, ways in highest.items() if results[face].arrival == "Safety")
    assert [round(100 * ways / 12**dice, 1) for ways in (dangerous, safe)] == [danger, safety]


def test_a_detour_does_not_end_the_journey():
    road = Road().start().do(Travel(to=at(2)))
    assert (road.stop, road.journey.goal) == ("arrived", at(7))
    assert road.finish().party.position == at(7)


def test_a_journey_may_come_back_to_where_it_began():
    road = Road(dice={"Group Travel Test/Di": 1})
    road.do(road.command(auto=True).__replace__(to=at(1), via=(at(7),)))
    assert (road.miles, len(road.of(ev.Encountered)), road.of(ev.JourneyEnded)[0].outcome) == (
        72,
        2,
        "arrived",
    )


def test_a_lost_party_does_not_arrive_by_standing_on_its_goal():
    road = Road().start().do(Overrule(position=at(7), believed=at(5)))
    assert road.journey.encounters_left == 1


def test_a_journey_stays_on_its_plane():
    with pytest.raises(RuleError, match="cannot leave its plane"):
        Road().start().play(Portal("Fire"))


def test_a_danger_on_arrival_is_not_read_aloud():
    road = arrived(Arrival=1)
    assert "Unforeseen" in road.said()
    assert (
        "Unforeseen" not in "".join(told.aloud for told in road.told()) + story(road, player=True).markdown()
    )


def test_the_chronicle_sums_the_journey_up():
    dice = {"Encounter type": 5, "Encounter/Ada": 1, "Arrival": 6}
    told = story(Road(dice=dice).start({"name": "Pack Up", "who": "Cy"}, difficulty=15).finish())
    assert (told.origin, told.destination, told.outcome, told.arrival) == (
        "Ashford (01.01)",
        "01.07",
        "arrived",
        "Imminent Danger",
    )
    assert (told.days, told.miles, told.supplies_used, told.first_difficulty, told.difficulty) == (
        2,
        36,
        8,
        15,
        13,
    )
    assert [entry.title for entry in told.entries] == [
        "Pack Up",
        "Rest",
        "Group Travel Test",
        "A Bump in the Road",
        END,
    ]
    assert [(toll.character, toll.exhaustion) for toll in told.tolls] == [("Ada", 1)]
    assert "## Day 1, 01.04: A Bump in the Road" in told.markdown()
    assert "Journey Difficulty -2" in told.markdown()


def test_the_chronicle_is_of_the_latest_journey_even_while_it_lasts():
    road = Road()
    with pytest.raises(RuleError, match="no journey yet"):
        story(road)
    told = story(road.start().walk(1).do(EndJourney()).start())
    assert (told.outcome, told.origin, told.days, told.first_day) == ("under way", "01.05", 0, 2)


def test_the_players_chronicle_holds_nothing_of_the_gms():
    def played(danger, difficulty):
        road = Road(dice={"Group Travel Test/Di": 1, "Encounter type": 20}, land=danger * 7)
        return road.start(difficulty=difficulty).finish()

    mild, grim = played("w", 10), played("!", 13)
    assert story(mild).markdown() != story(grim).markdown()
    mild_text, grim_text = (story(road, player=True).markdown().split("## Day")[0] for road in (mild, grim))
    assert mild_text == grim_text
    assert "Fateful" not in story(grim, player=True).markdown()


def test_names_stay_text_in_the_chronicle():
    name = "<b>*Wren*</b> | [x](y)"
    text = story(Road().start({"name": "Recruit Help", "ally": name})).markdown()
    assert r"\<b\>\*Wren\*\<\/b\> \| \[x\](y)" in text
    assert "<b>" not in text


def test_a_party_that_dies_at_its_goal_has_not_arrived():
    road = Road(dice={END: 1, "Arrival": 10}).start().walk(1).do(Overrule(position=at(6), believed=at(6)))
    for member in road.party.members:
        member.exhaustion = 5
    told = story(road.finish())
    assert (road.party.position, road.party.living, road.stop) == (road.goal, [], "perished")
    assert (told.outcome, told.arrival) == ("catastrophe", "")
    assert "Arrived" not in told.markdown()
