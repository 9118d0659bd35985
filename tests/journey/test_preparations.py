import pytest

from tests.journey.road import FACES, FAIL, NAMES, PASS, RULES, Road, company, faces, meeting
from travel.commands import Mount
from travel.errors import RuleError
from travel.journey import events as ev
from travel.journey.commands import EndJourney
from travel.party.load import burden, daily_food

TEST = "Group Travel Test"


def by_ada(name, **fields):
    return {"name": name, "who": "Ada"} | fields


def prepared(name, face=PASS, party=None, plan=None, **fields):
    return Road(party, {"Preparation": face}).start(
        by_ada(name, **fields), **{"difficulty": 18} | (plan or {})
    )


def test_the_book_has_fourteen_preparations():
    assert len(RULES.preparations) == 14


@pytest.mark.parametrize(
    ("name", "approach", "abilities", "skills"),
    [
        ("Brew Tonics", None, "intelligence", "Alchemist's Tools,Cook's Tools,Herbalist's Tools"),
        ("Celebrate", None, "constitution", "Athletics,Performance"),
        ("Celebrate", None, "charisma", "Kinship Tools"),
        ("Consult the Elders", None, "wisdom charisma", "Insight"),
        ("Pack Up", None, "strength constitution", "Athletics"),
        ("Prepare a Feast", None, "wisdom charisma", "Cook's Tools"),
        ("Procure Beasts of Burden", "buy", "charisma", "Investigation"),
        ("Procure Beasts of Burden", "catch", "strength wisdom", "Animal Handling"),
        ("Procure Mounts", "hire", "charisma", "Investigation"),
        ("Procure Mounts", "steal", "dexterity", "Stealth"),
        ("Procure Supplies", "trade", "charisma", "Investigation"),
        ("Procure Supplies", "gather", "wisdom", "Survival"),
        ("Procure Supplies", "steal", "dexterity", "Sleight of Hand,Stealth"),
        ("Rally the Party", None, "charisma", "Performance"),
        ("Seek Advice", None, "wisdom", "Insight"),
        ("Seek Advice", None, "charisma", "Persuasion"),
        ("Speak with the Seekers", None, "intelligence", "Seeker's Tools"),
        ("Speak with the Seekers", None, "charisma", "Survival"),
        ("Study the Weather", None, "intelligence wisdom", "Natural Lore"),
    ],
)
def test_every_approach_uses_the_books_test(name, approach, abilities, skills):
    for ability in abilities.split():
        for skill in skills.split(","):
            party = company(Ada={ability: 16, "tools" if "Tools" in skill else "skills": (skill,)})
            test = prepared(name, 10, party, approach=approach).tested()[0]
            assert (test.test, test.amount) == ((ability, skill), 15)


def test_a_plan_may_insist_on_a_worse_test():
    test = prepared("Seek Advice", party=company(Ada={"wisdom": 18}), skill="persuasion").tested()[0]
    assert test.test == ("charisma", "Persuasion")


@pytest.mark.parametrize(
    ("name", "face", "difficulty"),
    [
        ("Pack Up", 13, 16),
        ("Pack Up", 12, 18),
        ("Study the Weather", 13, 16),
        ("Study the Weather", 12, 18),
        ("Procure Beasts of Burden", 13, 16),
        ("Procure Beasts of Burden", 12, 18),
        ("Celebrate", 18, 16),
        ("Celebrate", 17, 18),
        ("Speak with the Seekers", 12, 13),
        ("Speak with the Seekers", 11, 20),
    ],
)
def test_preparations_change_the_difficulty(name, face, difficulty):
    assert prepared(name, face).journey.difficulty == difficulty


def test_decay_makes_the_seekers_harder():
    assert prepared("Speak with the Seekers", 12, plan={"decay": 3}).journey.difficulty == 20
    assert prepared("Speak with the Seekers", 13, plan={"decay": 3}).journey.difficulty == 13


@pytest.mark.parametrize(
    ("land", "decay", "dc"), [("...", None, 12), ("..!", None, 10 + (2 + 10) // 2), ("..!", 0, 10)]
)
def test_decay_is_the_routes_mean_unless_the_gm_gives_it(land, decay, dc):
    road = Road(land=land).start(by_ada("Speak with the Seekers"), decay=decay)
    assert road.of(ev.Preparing)[0].dc == dc


def test_preparations_lower_the_difficulty_by_at_most_thirteen():
    everything = [{"name": name} for name, row in RULES.preparations.items() if row.approaches]
    road = Road(company(9), {"Preparation": 20}).start(*everything, difficulty=30)
    assert road.journey.difficulty == 17


def test_the_floor_of_ten_is_applied_once_after_all_preparations():
    wishes = by_ada("Pack Up"), {"name": "Speak with the Seekers", "who": "Bo"}
    assert Road(dice=faces("Preparation", 20, 1)).start(*wishes, difficulty=11).journey.difficulty == 11
    assert Road(dice=faces("Preparation", 20, 20)).start(*wishes, difficulty=11).journey.difficulty == 10


def test_the_gm_may_set_the_dc_or_count_an_earlier_deed():
    assert prepared("Pack Up", 8, dc=8).journey.difficulty == 16
    earned = prepared("Pack Up", 1, earned=True)
    assert earned.journey.difficulty == 16
    assert not [roll for roll in earned.rolls if roll.purpose == "Preparation"]


def test_the_gm_may_invent_a_preparation():
    own = {"ability": "charisma", "dc": 15, "success": {"encounters": 2}, "failure": {"doom": 3}}
    won, lost = prepared("Bribe", 18, plan={"difficulty": 13}, **own), prepared("Bribe", 14, **own)
    assert (won.journey.encounters_left, won.party.doom, lost.party.doom) == (3, 0, 3)


def test_a_preparation_may_spare_the_party_an_encounter():
    shortcut = by_ada("Find a Shortcut", earned=True, success={"encounters": -1})
    assert Road(land="." * 17).start(shortcut).journey.encounters_left == 2
    assert Road().start(shortcut).journey.encounters_left == 1


def test_the_ablest_are_kept_for_what_needs_a_roll():
    road = Road(company(Ada={"strength": 18})).start(
        {"name": "Seek Advice", "earned": True}, {"name": "Pack Up"}
    )
    assert [event.who for event in road.of(ev.Preparing)] == ["Bo", "Ada"]


def test_an_effect_may_name_a_benefit_in_any_letter_case():
    assert prepared("Pray", earned=True, success={"benefit": "solemn"}).journey.benefits["Bo"] == ("Solemn",)


def test_what_needs_people_cannot_be_done_in_the_wild():
    with pytest.raises(RuleError, match="not in a settlement"):
        Road(town=False).start(by_ada("Procure Beasts of Burden", approach="buy"))
    road = Road(company(Ada={"charisma": 20}), town=False).start(by_ada("Procure Beasts of Burden"))
    assert road.tested()[0].test[1] == "Animal Handling"


def test_help_gives_advantage_wherever_it_is_listed_and_needs_no_roll():
    help_ = {"name": "Assist Ally", "who": "Bo", "helps": "Leader"}
    road = Road(dice={"Preparation": (2, 15)}).start(by_ada("Pack Up"), by_ada("Seek Advice"), help_)
    assert [(roll.who, roll.faces) for roll in road.rolls[:2]] == [("Ada", (2, 15)), ("Ada", (2,))]
    assert road.journey.difficulty == 11


def test_a_second_preparation_costs_one_level_of_exhaustion():
    road = Road().start(by_ada("Pack Up"), by_ada("Study the Weather"), difficulty=18)
    assert (road.journey.difficulty, road.each("exhaustion")) == (14, [1, 0, 0, 0])


@pytest.mark.parametrize("rest", ["short", "none"])
def test_missing_the_long_rest_costs_one_level_however_it_was_missed(rest):
    road = Road().start(by_ada("Prepare a Feast"), by_ada("Pack Up"), rest=rest)
    assert road.each("exhaustion") == [1, 1, 1, 1]


def test_the_long_rest_before_setting_out_removes_a_level():
    road = Road()
    road.member("Bo").exhaustion = 2
    assert road.start().each("exhaustion") == [0, 1, 0, 0]


@pytest.mark.parametrize(("face", "edge"), [(18, 1), (13, 1), (12, -1), (9, -1)])
def test_celebrating_sways_only_the_takers_tests_and_only_in_the_first_encounter(face, edge):
    road = Road(dice={"Preparation": face}, land="." * 13).start(
        by_ada("Celebrate"), difficulty=13 + 2 * (face == 18)
    )
    assert road.tested("Ada")[1].edge == 0
    assert [test.edge for test in road.walk().tested()] == [edge, 0, 0, 0]
    assert [test.edge for test in road.walk().tested()][:4] == [0, 0, 0, 0]
    assert road.each("exhaustion") == [0, 0, 0, 0]


def test_celebrating_does_not_help_saves():
    assert meeting("Natural Wonders", prepare=[by_ada("Celebrate")]).tested("Ada")[0].edge == 0


def test_a_celebration_that_fails_by_five_costs_the_rest_and_half_the_hit_dice():
    road = prepared("Celebrate", 8, company(everyone={"level": 5}))
    assert (road.each("hit_dice"), road.each("exhaustion")) == ([2, 5, 5, 5], [1, 0, 0, 0])


@pytest.mark.parametrize(
    ("name", "benefit", "covered", "other"),
    [
        ("Brew Tonics", "Tonics", "A Bump in the Road", "Natural Wonders"),
        ("Brew Tonics", "Tonics", "A Place to Rest", "Old Memories"),
        ("Seek Advice", "Advice", "Natural Wonders", "Old Memories"),
        ("Seek Advice", "Advice", "Danger Afoot", "Old Memories"),
    ],
)
def test_tonics_and_advice_give_advantage_until_the_first_failure(name, benefit, covered, other):
    start = {"prepare": [by_ada(name)], "dice": {f"{TEST}/Di": PASS}}
    road = meeting(covered, FAIL, PASS, PASS, FAIL, **start)
    assert [test.edge for test in road.tested()[-4:]] == [1, 1, 1, 1]
    assert benefit not in road.journey.benefits["Ada"]
    assert benefit in road.journey.benefits["Bo"]
    road = meeting(other, FAIL, FAIL, FAIL, FAIL, **start)
    assert [test.edge for test in road.tested()] == [0, 0, 0, 0]
    assert benefit in road.journey.benefits["Ada"]


def test_a_failure_that_is_rerolled_away_does_not_end_the_tonics():
    answers = {"Spend": ["nothing", "Leader's reroll for Cy"]}
    road = meeting(
        "A Bump in the Road", PASS, PASS, [1, 20], prepare=[by_ada("Brew Tonics")], answers=answers
    )
    assert road.of(ev.Aided)
    assert "Tonics" in road.journey.benefits["Cy"]


def test_the_elders_give_each_one_reroll_of_a_save():
    wishes = [by_ada("Consult the Elders")]
    answers = {"Spend": ["nothing", "Elders' Counsel for Ada"]}
    road = meeting("A Bump in the Road", [1, 20], prepare=wishes, answers=answers)
    assert road.each("exhaustion") == [0, 0, 0, 0]
    assert (road.journey.benefits["Ada"], road.journey.benefits["Bo"]) == ((), ("Elders' Counsel",))
    assert "Elders" not in str(meeting("Old Memories", FAIL, FAIL, prepare=wishes).offers())


def test_the_feast_absorbs_the_first_level_of_exhaustion_only():
    dice = {"Encounter type": FACES["A Bump in the Road"], "Encounter": 1, "Journey's End": 1}
    road = Road(dice=dice).start(by_ada("Prepare a Feast"))
    assert road.walk(1).each("exhaustion") == [0, 0, 0, 0]
    assert road.finish().each("exhaustion") == [1, 1, 1, 1]


def test_beasts_of_burden_are_a_real_mule():
    (mule,) = prepared("Procure Beasts of Burden").party.animals
    assert (mule.sheet.kind, mule.rider) == ("Mule", "")


@pytest.mark.parametrize("name", ["Procure Mounts", "Procure Beasts of Burden"])
def test_procured_animals_eat_nothing_from_the_packs_and_go_back_at_the_end(name):
    road = prepared(name)
    assert road.party.animals
    assert daily_food(RULES, road.party) == 4
    assert road.finish().party.animals == []
    assert prepared(name).do(EndJourney()).party.animals == []


def test_an_animal_that_is_not_lent_is_fed_and_kept():
    road = prepared("Win a Mule", earned=True, success={"pack_animal": "Mule"})
    assert daily_food(RULES, road.party) == 4 + RULES.animals["Mule"].eats
    assert [beast.name for beast in road.finish().party.animals] == ["Mule 1"]


def test_a_tired_rider_keeps_the_save_that_exhaustion_does_not_yet_hinder():
    party, wishes = company(Ada={"skills": ("Animal Handling",)}), [by_ada("Procure Mounts", kind="Rugged")]
    test = meeting("A Bump in the Road", party=party, prepare=wishes, before={"exhaustion": 1}).tested()[1]
    assert (test.who, test.test, test.edge) == ("Ada", ("constitution", "save"), 0)


def test_a_recruit_brings_shelter_and_a_full_pack():
    party = company(everyone={"gear": ("Tent",)})
    before, after = Road(party).start().party, prepared("Recruit Help", party=party, ally="Wren").party
    (load, capacity), (new_load, new_capacity) = burden(RULES, before), burden(RULES, after)
    assert after.supplies > before.supplies
    assert new_capacity - new_load == capacity - load
    assert "Tent" in after.members[-1].sheet.gear


def test_mounts_are_one_each_and_may_differ():
    road = prepared("Procure Mounts", kind={"Ada": "agile", "Sentry": "Strong"})
    assert [(beast.sheet.kind, beast.rider) for beast in road.party.animals] == [
        ("Horse", n) for n in NAMES[:4]
    ]
    kinds = [road.journey.benefits[name] for name in NAMES[:4]]
    assert kinds == [("Agile Mount",), ("Rugged Mount",), ("Rugged Mount",), ("Strong Mount",)]


@pytest.mark.parametrize(
    ("kind", "encounter", "way", "replaces"),
    [
        ("Agile", "Deadly Fight", None, True),
        ("Rugged", "A Bump in the Road", None, True),
        ("Strong", "Needing Assistance", "labour", True),
        ("Agile", "A Bump in the Road", None, False),
    ],
)
def test_a_mount_lets_animal_handling_stand_in(kind, encounter, way, replaces):
    party = company(Ada={"skills": ("Animal Handling",)})
    wishes = [by_ada("Procure Mounts", kind=kind)]
    test = meeting(encounter, party=party, prepare=wishes, answers={"Encounter": way}).tested("Ada")[0]
    assert (test.test == ("wisdom", "Animal Handling"), test.amount) == (replaces, PASS + 2 * replaces)


def test_a_save_made_with_animal_handling_is_a_test_and_needs_the_mount():
    party = company(Ada={"skills": ("Animal Handling",)})
    wishes = [by_ada("Procure Mounts", kind="Rugged")]
    road = meeting("A Bump in the Road", 10, party=party, prepare=wishes)
    assert road.offers() == [("Supply Die for Ada", "nothing")]
    assert road.do(Mount("Ada")).finish().tested("Ada")[-1].test == ("constitution", "save")


def test_procured_supplies_are_better_dice_and_no_food():
    road = prepared("Procure Supplies")
    assert (road.journey.supply_die, road.party.supplies) == (8, 40)
    assert prepared("Procure Supplies", FAIL).journey.supply_die == 6


def test_a_price_is_paid_only_on_a_success():
    assert [prepared("Procure Supplies", face, price=3).party.supplies for face in (PASS, FAIL)] == [37, 40]


@pytest.mark.parametrize("name", ["Procure Mounts", "Procure Supplies"])
@pytest.mark.parametrize(
    ("face", "haven", "caught", "barred"),
    [(9, "Ashford", False, False), (8, "Elsewhere", True, False), (8, "ashford", True, True)],
)
def test_a_failed_thief_prepares_no_more_and_may_cost_the_party_its_hope(name, face, haven, caught, barred):
    road = Road(company(hope=1, haven=haven), {"Preparation": [face, 20]})
    road.start(by_ada(name, approach="steal"), by_ada("Pack Up"))
    assert (road.party.animals, road.journey.supply_die, road.journey.difficulty) == ([], 6, 13)
    assert road.each("exhaustion") == [0, 0, 0, 0]
    assert ("caught in the act" in road.said()) == caught
    assert ("Hope for Di" not in road.offers()[-1]) == barred


def test_an_honest_failure_bars_nothing():
    road = Road(dice={"Preparation": [1, 20]}).start(by_ada("Procure Mounts"), by_ada("Pack Up"), haven=True)
    assert (road.journey.difficulty, road.journey.hope_barred) == (11, False)


def test_a_hopeful_rally_gives_hope():
    assert [prepared("Rally the Party", face, kind="Hopeful").party.hope for face in (PASS, FAIL)] == [1, 0]


@pytest.mark.parametrize(
    ("kind", "on_a_test", "on_a_save"),
    [("Galvanising", (1, 0), (0, 0)), ("Solemn", (0, 0), (1, 0)), ("Encouraging", (0, 1), (0, 1))],
)
def test_rallies_help_tests_or_saves(kind, on_a_test, on_a_save):
    for encounter, expected in (("Old Memories", on_a_test), ("Natural Wonders", on_a_save)):
        road = meeting(encounter, prepare=[by_ada("Rally the Party", kind=kind)])
        assert [(test.amount - PASS, test.edge) for test in road.tested()] == [expected] * 4


def test_resolute_hit_points_survive_rests_and_end_with_damage_or_the_journey():
    start = {"party": company(Bo={"level": 5}), "prepare": [by_ada("Rally the Party", kind="Resolute")]}
    rested = meeting("A Place to Rest", dice={"Journey's End": 1}, **start)
    assert rested.of(ev.Rested)
    assert rested.each("temporary_hit_points") == [4, 6, 4, 4]
    assert rested.finish().each("temporary_hit_points") == [0, 0, 0, 0]
    assert (
        meeting("Danger Afoot", answers={"Fight": "bruised"}, **start).each("temporary_hit_points") == [0] * 4
    )


def test_a_recruit_fills_a_vacant_role_at_plus_three_and_leaves_at_the_end():
    roles = {"Leader": "Ada", "Outrider": "Ada"}
    road = Road(company(1)).start(by_ada("Recruit Help", ally="Wren", role="Quartermaster"), roles=roles)
    assert road.journey.roles.holders["Quartermaster"] == ("Wren",)
    assert (road.tested("Wren")[0].amount, road.journey.supply_dice) == (PASS + 3, 2)
    packed = road.party.supplies
    assert road.walk(1).party.supplies == packed - 2
    assert road.finish().each("name") == ["Ada"]


def test_a_recruit_relieves_a_double_holder_or_shares_in_a_larger_party():
    three = Road(company(3)).start(by_ada("Recruit Help", ally="Wren")).journey.roles
    assert (three.secondary, len(set(three.holders.values()))) == ((), 4)
    four = Road().start(by_ada("Recruit Help", ally="Wren", role="Sentry")).journey.roles
    assert four.holders["Sentry"] == ("Di", "Wren")
    with pytest.raises(RuleError, match="cannot be Leader"):
        Road(company(3)).start(
            by_ada("Recruit Help", ally="Wren", role="Leader"),
            roles={"Leader": "Ada", "Sentry": "Bo", "Outrider": "Bo"},
        )


def test_an_ally_may_refuse():
    assert len(prepared("Recruit Help", ally="Wren", refuses=True).party.members) == 4


def chosen(road, **plan):
    return {
        event.preparation: event.who for event in road.start(others_prepare=True, **plan).of(ev.Preparing)
    }


def test_the_chooser_gives_each_member_one_preparation_that_suits_them():
    party = company(
        Bo={"intelligence": 18, "tools": ("Seeker's Tools",)}, Di={"strength": 18, "skills": ("Athletics",)}
    )
    picks = chosen(Road(party), difficulty=22)
    assert (picks["Speak with the Seekers"], picks["Pack Up"]) == ("Bo", "Di")
    assert sorted(picks.values()) == list(NAMES[:4])


def test_the_chooser_wastes_nothing_on_a_difficulty_at_its_floor():
    assert not {"Pack Up", "Study the Weather", "Speak with the Seekers"} & set(chosen(Road(), difficulty=10))


def test_the_chooser_keeps_to_what_is_possible_and_honest():
    thieves = company(9, everyone={"dexterity": 20, "skills": ("Stealth",)})
    road = Road(thieves, town=False)
    picks = chosen(road, difficulty=25, impossible=["Pack Up"])
    possible = {"Brew Tonics", "Prepare a Feast", "Procure Supplies", "Rally the Party", "Study the Weather"}
    assert set(picks) == possible
    assert "steal" not in road.said()
