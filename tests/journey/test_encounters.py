import pytest

from tests.journey.road import FACES, FAIL, NAMES, PASS, RULES, Road, company, faces, meeting, rules_with
from tests.travel.table import CLEAR, DRIZZLE, GROUNDS, TextLand, at
from travel.commands import Answer, Rest, Travel
from travel.engine import draft
from travel.errors import RuleError
from travel.events import StressChanged
from travel.journey import events as ev
from travel.journey.commands import JourneyRest
from travel.journey.d20 import tier_of
from travel.surroundings import Site
from worldgen import WorldgenError
from worldgen.rules.book import Rules

ALL = (PASS,) * 4
NONE = (FAIL,) * 4
# Those who fail hold the role that may lend its success, so no swap comes into these.
SWAPPER = {"Leader": 0, "Quartermaster": 2, "Sentry": 3}


def tier(name, swap="Leader"):
    failing = {"all": 0, "most": 1, "few": 2, "none": 4}[name]
    order = sorted(range(4), key=lambda seat: seat != SWAPPER[swap])
    return [FAIL if order.index(seat) < failing else PASS for seat in range(4)]


def held(road):
    return road.journey.benefits.get("Bo", ())


def test_the_d20_gives_the_twelve_types():
    widths = [2, 2, 2, 2, 2, 2, 1, 2, 2, 1, 1, 1]
    expected = [name for name, width in zip(FACES, widths, strict=True) for _ in range(width)]
    met = [Road(dice={"Encounter type": face}).start().walk(1).of(ev.Encountered)[0] for face in range(1, 21)]
    assert [event.encounter for event in met] == expected


@pytest.mark.parametrize(
    ("passed", "rolled", "name"),
    [
        (4, 4, "all"),
        (3, 4, "most"),
        (2, 4, "few"),
        (0, 4, "none"),
        (2, 3, "most"),
        (1, 1, "all"),
        (0, 1, "none"),
    ],
)
def test_a_group_has_four_tiers(passed, rolled, name):
    assert tier_of(passed, rolled) == name


def test_encounters_are_spread_evenly_by_distance():
    road = Road(land="." * 21).start().finish()
    assert [event.place for event in road.of(ev.Encountered)] == [at(6), at(11), at(16)]


def test_an_extra_encounter_falls_in_the_stretch_that_is_left():
    road = Road(land="." * 21).start().walk(2)
    assert (road.party.position, road.journey.encounters_left) == (at(9), 2)
    road.do(JourneyRest()).finish()
    assert [event.place for event in road.of(ev.Encountered)] == [at(12), at(15), at(18)]


def test_arrival_waits_for_every_encounter():
    road = Road(dice=faces("Group Travel Test", *NONE), land="..").start().finish()
    assert [type(e) for e in road.of((ev.Encountered, ev.JourneyEnding))] == [ev.Encountered] * 3 + [
        ev.JourneyEnding
    ]


def test_play_stops_at_an_encounter_before_its_dice_are_rolled():
    road = Road().start().play(Travel()).play(Answer("no"))
    assert road.party.pending.question.options == ("sound", "by hand")
    assert isinstance(draft(road.scene, road.party).draft[-1], ev.Encountered)
    assert (road.party.day, road.party.position) == (1, at(1))
    assert road.play(Answer("by hand")).stop == "encounter"
    assert not road.tested()


def test_automatic_play_asks_nothing_and_goes_to_the_end():
    road = Road(dice={"Encounter type": 9, "Encounter": 9, "Group Travel Test/Di": 1}, land="." * 21).start(
        auto=True
    )
    assert (road.asked, road.stop, road.journey, len(road.of(ev.Fought))) == ([], "arrived", None, 3)


def test_real_dice_can_be_asked_for_encounters_alone():
    road = Road().start()
    road.answers["Encounter"] = ["sound", 20, 3, 15, 4]
    road.do(Travel(days=1, dice=("encounter",)))
    assert [test.amount for test in road.tested()] == [20, 3, 15, 4]
    together = [question.text for question in road.asked if len(question.rolls) == 4]
    assert together[0].startswith("Ada rolls 1d20 for Cha (Persuasion): 13 or more succeeds.\nBo rolls")


@pytest.mark.parametrize(("lead", "dc"), [(PASS, 11), (FAIL, 15)])
def test_the_leaders_insight_moves_the_dc_of_a_chance_meeting(lead, dc):
    road = meeting("A Chance Meeting", [lead, dc], dc - 1)
    assert [test.passed for test in road.tested()[1:3]] == [True, False]


@pytest.mark.parametrize(
    ("d6", "kind"),
    [
        (1, "Natural Wonders"),
        (3, "Natural Wonders"),
        (4, "Old Memories"),
        (5, "A Place to Rest"),
        (6, "Hidden Reserves"),
    ],
)
def test_a_friendly_meeting_settles_the_next_encounter(d6, kind):
    road = Road(dice={"Encounter type": [1, d6]}, land="." * 13).start().finish()
    assert [event.encounter for event in road.of(ev.Encountered)] == ["A Chance Meeting", kind]


def test_other_ends_of_a_chance_meeting():
    assert held(meeting("A Chance Meeting", PASS, PASS, PASS, 1)) == ("Good Tip",)
    few = meeting("A Chance Meeting", PASS, PASS, 1, 1)
    assert (held(few), few.journey.encounters_left) == ((), 0)
    assert meeting("A Chance Meeting", *NONE).journey.encounters_left == 1
    assert meeting("A Chance Meeting", answers={"Encounter": "lie"}).tested()[-1].test == (
        "charisma",
        "Deception",
    )


@pytest.mark.parametrize(
    ("result", "exhaustion", "dice"), [("all", 1, 3), ("most", 1, 2), ("few", 2, 2), ("none", 3, 2)]
)
def test_hidden_reserves(result, exhaustion, dice):
    road = meeting("Hidden Reserves", *tier(result, "Quartermaster"), before={"exhaustion": 2})
    assert (road.each("exhaustion"), road.journey.supply_dice) == ([exhaustion] * 4, dice)


def test_each_picks_their_own_share_of_hidden_reserves():
    road = meeting("Hidden Reserves", before={"exhaustion": 1}, answers={"Outcome": ["inspiration"]})
    assert (road.each("inspiration"), road.each("exhaustion")) == ([True, False, False, False], [1, 0, 0, 0])


@pytest.mark.parametrize(
    ("name", "seat"), [("A Bump in the Road", 1), ("A Place to Rest", 2), ("A Dark Place", 1)]
)
@pytest.mark.parametrize(("face", "edge"), [(18, 1), (17, 0), (13, 0), (12, -1)])
def test_a_lead_test_gives_the_group_advantage_or_disadvantage(name, seat, face, edge):
    lead, *group = meeting(name, dice={f"Encounter/{NAMES[seat]}": [face, PASS]}).tested()
    assert (lead.who, lead.test, lead.edge) == (NAMES[seat], ("wisdom", "Survival"), 0)
    assert [test.edge for test in group] == [edge] * 4


def test_a_bump_in_the_road_tires_each_who_fails():
    assert meeting("A Bump in the Road", FAIL, PASS, FAIL, PASS).each("exhaustion") == [1, 0, 1, 0]


def test_needing_assistance():
    def helped(result, choice=None, **more):
        answers = {"Outcome": choice, "Extra encounter": "Old Memories"}
        return meeting("Needing Assistance", *tier(result, "Quartermaster"), answers=answers, **more)

    assert helped("all", "gear").journey.supply_dice == 3
    told = helped("all", "directions").journey
    assert (told.encounters_left, told.foretold) == (1, ("Old Memories",))
    assert "favour" in helped("all", "favour").said()
    assert helped("most").each("inspiration") == [True] * 4
    assert helped("few", before={"inspiration": True}).each("inspiration") == [False] * 4
    assert helped("none", "toil").each("exhaustion") == [1] * 4
    assert helped("none", "gear").journey.supply_dice == 1
    assert helped("none", "heart", before={"inspiration": True}).each("inspiration") == [False] * 4
    assert not meeting("Needing Assistance", answers={"Encounter": "decline"}).tested()


@pytest.mark.parametrize(
    ("name", "way", "shown", "opening", "stress"),
    [
        ("Danger Afoot", None, ALL, "The foes are surprised", [1, 1, 1, 1]),
        ("Danger Afoot", None, tier("most", "Sentry"), "Nobody is surprised", [2, 2, 2, 2]),
        ("Danger Afoot", None, tier("few", "Sentry"), "Those who failed are surprised", [3, 2, 2, 3]),
        ("Danger Afoot", None, NONE, "initiative with disadvantage", [3, 3, 3, 3]),
        ("Monster Hunt", "track", (PASS, FAIL), "The foes are surprised", [1, 1, 1, 1]),
        ("Monster Hunt", "track", (FAIL, FAIL), "Nobody is surprised", [2, 2, 2, 2]),
        ("Monster Hunt", "avoid", tier("most", "Sentry"), "slips past", []),
        ("Monster Hunt", "avoid", tier("few", "Sentry"), "The party is surprised", [3, 3, 3, 3]),
        ("Deadly Fight", None, (20, 20, 20, [FAIL, 20]), "The party is surprised", [6, 6, 6, 6]),
        ("Deadly Fight", None, ALL, "The foes are surprised", [2, 2, 2, 2]),
        ("Deadly Fight", None, tier("most"), "The foes are surprised", [2, 2, 2, 2]),
        ("Deadly Fight", None, tier("few"), "Nobody is surprised", [4, 4, 4, 4]),
        ("Deadly Fight", None, (1, 1, 1, [PASS, 1]), "The party is surprised", [6, 6, 6, 6]),
    ],
)
def test_the_test_settles_who_is_surprised(name, way, shown, opening, stress):
    road = meeting(name, *shown, dice={"Fight": 2}, answers={"Encounter": way})
    assert opening in road.said()
    assert [event.amount for event in road.of(StressChanged) if event.cause == name] == stress


@pytest.mark.parametrize(("shown", "face", "stress"), [(ALL, 1, 1), (NONE, 3, 3)])
def test_a_fight_by_dice_costs_one_to_three_stress(shown, face, stress):
    assert (
        meeting("Danger Afoot", *shown, dice={"Fight": face}).changes(StressChanged, "Ada")["Danger Afoot"]
        == stress
    )


@pytest.mark.parametrize(("result", "stress"), [("unhurt", 0), ("bloodied", 2), ("mauled", 3)])
def test_the_gm_may_give_a_fights_result(result, stress):
    road = meeting("Danger Afoot", answers={"Fight": result})
    assert road.changes(StressChanged, "Ada").get("Danger Afoot", 0) == stress


@pytest.mark.parametrize(
    ("name", "result", "had", "has", "benefits"),
    [
        ("Natural Wonders", "all", False, True, ()),
        ("Natural Wonders", "most", False, False, ("Uplifted",)),
        ("Natural Wonders", "few", True, True, ()),
        ("Natural Wonders", "none", True, False, ("Humbled",)),
        ("Old Memories", "all", False, False, ("Old Lessons",)),
        ("Old Memories", "most", True, True, ()),
        ("Old Memories", "few", True, True, ("Brooding",)),
        ("Old Memories", "none", True, False, ("Haunted",)),
    ],
)
def test_wonders_and_memories(name, result, had, has, benefits):
    road = meeting(name, *tier(result), before={"inspiration": had})
    assert (road.member("Bo").inspiration, held(road)) == (has, benefits)


@pytest.mark.parametrize(
    ("name", "result", "on_a_save"),
    [("Natural Wonders", "most", 1), ("Natural Wonders", "none", -1), ("Old Memories", "few", 0)],
)
def test_a_mood_sways_the_next_roll_of_its_kind(name, result, on_a_save):
    assert meeting(name, *tier(result)).finish().tested("Bo")[0].edge == on_a_save


def test_a_mood_lasts_one_roll():
    dice = {"Encounter type": {1: 11, 2: 5}, "Encounter/Ada": {1: FAIL, 2: PASS}}
    road = Road(dice=dice, land="." * 13).start().walk().walk()
    assert [test.edge for test in road.tested("Bo")] == [1, 0]


@pytest.mark.parametrize(("first", "total"), [(PASS, 3 + 3), (FAIL, 3 - 3)])
def test_old_memories_add_or_take_a_d4_in_the_next_encounter(first, total):
    road = Road(dice={"Encounter type": {1: 16, 2: 20}, "Encounter": {1: first, 2: 3}}, land="." * 13).start()
    assert [test.amount for test in road.walk().walk().tested()] == [total] * 4
    assert held(road) == ()


@pytest.mark.parametrize(
    ("shown", "rests", "exhaustion"),
    [(ALL, ["long"], 1), ((FAIL,), ["short"], 2), ((FAIL, FAIL), [], 2), ((1, 1, [PASS, 1], 1), [], 3)],
)
def test_a_place_to_rest(shown, rests, exhaustion):
    road = meeting("A Place to Rest", *shown, before={"exhaustion": 2})
    assert ([event.length for event in road.of(ev.Rested)], road.each("exhaustion")) == (
        rests,
        [exhaustion] * 4,
    )
    assert ("Campcraft" in road.said()) == (rests == ["long"])
    assert (road.journey.short_rests, road.journey.encounters_left) == (0, 0)


@pytest.mark.parametrize(
    ("result", "dice", "exhaustion"), [("all", 3, 0), ("most", 2, 0), ("few", 1, 0), ("none", 1, 1)]
)
def test_a_dark_place(result, dice, exhaustion):
    road = meeting(
        "A Dark Place", *tier(result), party=company(everyone={"level": 3}), before={"hit_dice": 2}
    )
    assert (road.each("hit_dice"), road.each("exhaustion")) == ([dice] * 4, [exhaustion] * 4)


@pytest.mark.parametrize(
    ("result", "learnt"), [("all", True), ("most", True), ("few", False), ("none", False)]
)
def test_a_fateful_encounter(result, learnt):
    assert (
        "learns the stranger's secret" in meeting("Fateful Encounter", *tier(result, "Sentry")).said()
    ) == learnt


@pytest.mark.parametrize(
    ("name", "way", "helper"),
    [
        ("Hidden Reserves", None, "Cy"), ("Needing Assistance", None, "Cy"), ("Danger Afoot", None, "Di"),
        ("Natural Wonders", None, "Ada"), ("Monster Hunt", "track", "Bo"), ("Monster Hunt", "avoid", "Di"),
        ("Old Memories", None, "Ada"), ("A Dark Place", None, "Ada"), ("Fateful Encounter", None, "Di"),
    ],
)  # fmt: skip
def test_one_role_may_lend_its_result_to_one_companion(name, way, helper):
    road = meeting(name, *(PASS if who == helper else 1 for who in NAMES[:4]), answers={"Encounter": way})
    assert ([event.helper for event in road.of(ev.Swapped)], road.of(ev.GroupTested)[0].amount) == (
        [helper],
        2,
    )


@pytest.mark.parametrize(("level", "on_a_test", "on_a_save"), [(1, -1, 0), (3, -1, -1)])
def test_exhaustion_hinders_tests_and_then_saves(level, on_a_test, on_a_save):
    for name, edge in (("Old Memories", on_a_test), ("Natural Wonders", on_a_save)):
        road = Road(dice={"Encounter type": FACES[name]}, land="...").start()
        road.member("Ada").exhaustion = level
        assert road.walk().tested("Ada")[0].edge == edge


def test_advantage_and_disadvantage_cancel_and_never_stack():
    wishes = [{"name": "Seek Advice"}, {"name": "Rally the Party", "kind": "Encouraging"}]
    road = meeting("Danger Afoot", prepare=wishes, before={"exhaustion": 1})
    assert [len(test.faces) for test in road.tested()] == [1] * 4


def spending(name, *shown, spend=(), **more):
    return meeting(name, *shown, answers={"Spend": ["nothing", *spend]}, **more)


@pytest.mark.parametrize(
    ("name", "aid", "pools"),
    [("Old Memories", "Supply Die", (1, 2)), ("Natural Wonders", "Focus Die", (2, 1))],
)
def test_a_pool_die_is_added_after_the_roll_and_only_one(name, aid, pools):
    road = spending(name, [10, 2], spend=[f"{aid} for Ada"])
    assert road.offers() == [(f"{aid} for Ada", "nothing")]
    assert (road.of(ev.Aided)[0].amount, road.rolls[-1].sides) == (12, 6)
    assert (road.journey.supply_dice, road.journey.focus_dice) == pools


def test_procured_supply_dice_are_d8():
    road = spending(
        "Old Memories", [5, 8], spend=["Supply Die for Ada"], prepare=[{"name": "Procure Supplies"}]
    )
    assert road.of(ev.Aided)[0].passed


def test_nobody_aids_themselves():
    on_tests, on_saves = (spending(name, *NONE).offers()[0] for name in ("Old Memories", "Natural Wonders"))
    assert [option for option in on_tests if "Die" in option] == [
        f"Supply Die for {n}" for n in ("Ada", "Bo", "Di")
    ]
    assert [option for option in on_saves if "Die" in option] == [
        f"Focus Die for {n}" for n in ("Ada", "Bo", "Cy")
    ]
    assert "Leader's reroll for Ada" not in on_tests


def test_the_leader_has_one_reroll_for_each_other_member():
    road = spending(
        "Old Memories", 1, [1, 2], [1, 20], spend=["Leader's reroll for Bo", "Leader's reroll for Cy"]
    )
    assert [event.passed for event in road.of(ev.Aided)] == [False, True]
    road.scene.dice.script["Journey's End"] = 1
    assert road.finish().offers()[-1] == ("Leader's reroll for Di", "nothing")


def test_pools_help_the_travel_test_but_not_preparations():
    road = Road(dice={"Preparation": FAIL}).start({"name": "Pack Up", "who": "Bo"})
    assert road.offers() == [("Leader's reroll for Di", "Supply Die for Di", "nothing")]


def test_inspiration_and_hope_each_buy_one_reroll():
    spend = ["Inspiration for Ada", "Hope for Bo"]
    road = spending(
        "Old Memories", [1, 2], [1, 20], spend=spend, party=company(hope=1), before={"inspiration": True}
    )
    assert [event.amount for event in road.of(ev.Aided)] == [2, 20]
    assert (road.each("inspiration"), road.party.hope) == ([False, True, True, True], 0)


def test_a_focus_die_may_go_to_an_allys_initiative():
    road = meeting("Danger Afoot", dice={"Fight": 5}, answers={"Initiative": ["Bo"]})
    assert road.offers("Initiative")[0] == ("Ada", "Bo", "Cy", "nobody")
    assert ([(e.who, e.amount) for e in road.of(ev.Quickened)], road.journey.focus_dice) == ([("Bo", 5)], 1)


def test_the_chooser_spends_what_is_likeliest_and_keeps_hope_for_a_bad_moment():
    def spent(*shown):
        dice = {"Group Travel Test/Di": PASS, "Encounter type": 16} | faces("Encounter", *shown)
        road = Road(company(hope=1), dice).start()
        road.journey.path_found = True
        return [(event.aid, event.who) for event in road.do(Travel(days=1, auto=True)).of(ev.Aided)]

    assert spent(FAIL) == [("Supply Die", "Ada")]
    assert spent(1) == []
    assert spent(1, 1, 1, 1) == [*(("Leader's reroll", name) for name in NAMES[1:4]), ("Hope", "Ada")]


def test_find_the_path_offers_two_types_once_a_journey():
    dice = {"Encounter type": FACES["Deadly Fight"], "Encounter/Bo": FACES["Old Memories"]}
    road = Road(dice=dice, answers={"Find the Path": "yes"}, land="." * 13).start().finish()
    assert road.offers("Path") == [("Deadly Fight", "Old Memories")]
    assert [event.encounter for event in road.of(ev.Encountered)] == ["Old Memories", "Deadly Fight"]


def test_the_one_short_rest_adds_an_encounter():
    road = Road(company(Ada={"level": 3, "constitution": 14}), {"Hit Dice": 5}).start()
    road.do(JourneyRest(hit_dice={"ada": 2}))
    assert (road.journey.encounters_left, road.party.day) == (2, 1)
    assert (road.of(ev.HitDiceSpent)[0].amount, road.member("Ada").hit_dice) == (14, 1)
    with pytest.raises(RuleError, match="only one Short Rest"):
        road.do(JourneyRest())


def test_a_plan_may_say_when_to_take_the_short_rest():
    road = Road().start(short_rest_after=1).finish()
    assert [type(e) for e in road.of((ev.Encountered, ev.Rested))] == [
        ev.Encountered,
        ev.Rested,
        ev.Encountered,
    ]


def test_no_camp_or_inn_on_a_journey_is_a_long_rest():
    road = Road().start(rest="none")
    with pytest.raises(RuleError, match="no Long Rest unless an encounter"):
        road.do(JourneyRest(long=True))
    assert road.do(Rest(days=2)).each("exhaustion") == [1] * 4


def test_the_feast_also_wards_a_forced_march():
    road = Road(rules=rules_with(travel={"pace": "hexes"}), land="." * 30).start({"name": "Prepare a Feast"})
    assert road.do(Travel(days=1, march=1)).each("exhaustion") == [0] * 4
    assert road.do(Travel(days=1)).each("exhaustion") == [1] * 4


def test_tonics_help_a_forced_march():
    road = Road(dice={"Forced march": (2, 13)}, rules=rules_with(travel={"pace": "hexes"}), land="." * 30)
    assert road.start({"name": "Brew Tonics"}).do(Travel(days=1, march=1)).each("exhaustion") == [0] * 4


def encountered(name, land, sky=CLEAR):
    return (
        Road(dice={"Encounter type": FACES[name]}, land=land, sky=sky).start().finish().of(ev.Encountered)[0]
    )


def test_a_scene_is_written_for_its_land_and_weather():
    swamp, tundra = encountered("Natural Wonders", ".ss", DRIZZLE), encountered("Natural Wonders", ".tt")
    assert any(words in swamp.scene for words in RULES.scenery["Swamp"].wonder)
    assert any(words in tundra.scene for words in RULES.scenery["Tundra"].wonder)
    assert ("rain" in swamp.scene, "warm" in tundra.scene) == (True, True)


def test_at_sea_the_scene_is_one_of_ships():
    dice = dict.fromkeys(("Encounter type", "Encounter/Bo"), FACES["Danger Afoot"])
    road = Road(dice=dice, land=TextLand(".~~~~~."))
    road.do(road.command(auto=True).__replace__(route="sea"))
    assert "the lookout" in road.of(ev.Encountered)[0].scene


def test_every_biome_has_scenery_of_its_own():
    assert set(Rules.built_in().tables["biomes"]) - set(RULES.scenery) == {"Sea"}


def test_a_site_nearby_shapes_the_gms_note_and_nothing_that_the_players_hear():
    def land():
        return TextLand("." * 7, "." * 7, road=True)

    lair = (
        land()
        .put(at(4), Site("mill", "Old Mill", "Windmill"))
        .put(at(4, 2), Site("den", "Grimhold", "Bandit Hideout"))
    )
    lair.grounds[at(4, 2)] = GROUNDS["!"]
    plain, near = encountered("A Dark Place", land()), encountered("A Dark Place", lair)
    assert (plain.tie, plain.scene) == ("", near.scene)
    assert "seeps from Grimhold (bandit hideout, in 02.04, undiscovered)" in near.tie
    assert "Old Mill" in encountered("Old Memories", lair).tie


def test_a_journey_ends_even_if_every_encounter_brings_another():
    endless = {name: {"faces": []} for name in FACES} | {
        "Old Memories": {"faces": [1], "all": {"encounters": 1}}
    }
    road = Road(dice={"Encounter": 20}, rules=rules_with(encounters=endless)).start(auto=True)
    assert (road.stop, len(road.of(ev.Encountered))) == ("arrived", 1000)


def test_a_house_rule_may_add_an_encounter():
    toll = {"faces": [21], "scenes": ["A chain bars {ground}."], "none": {"supplies": -9}}
    toll["ways"] = {"haggle": {"tests": [["charisma", "Persuasion"]]}}
    road = Road(dice={"Encounter type": 21, "Encounter": 1}, rules=rules_with(encounters={"Toll": toll}))
    assert road.start().walk(1).party.supplies == 40 - 9 - 4


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"encounters": {"Old Memories": {"faces": [15, 16, 17]}}}, "have the face 15"),
        ({"encounters": {"Old Memories": {"faces": [16]}}}, "no row has the face 17"),
        ({"encounters": {"Old Memories": {"scenes": ["{ground.__class__}"]}}}, "It may use"),
        ({"encounters": {"Old Memories": {"all": {"fight": "brawl"}}}}, "Unknown opening"),
        ({"preparations": {"Nap": {"worth": 3}}}, "at least one approach"),
        ({"journey": {"arrival_die": 20}}, "every face of the d20"),
    ],
)
def test_a_house_rule_that_could_break_play_is_refused(changes, message):
    with pytest.raises((WorldgenError, RuleError), match=message):
        rules_with(**changes)
