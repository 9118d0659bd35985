import pytest

from tests.journey.road import FAIL, NAMES, PASS, RULES, Road, company, faces
from tests.travel.table import BLIZZARD, CLEAR, DRIZZLE, RAINSTORM, FixedSky, TextLand, at
from travel.commands import Leave, Overrule
from travel.errors import RuleError
from travel.journey import events as ev
from travel.journey.commands import JourneyRest, StartJourney
from travel.journey.setting_out.start import encounters_for

TEST = "Group Travel Test"


@pytest.mark.parametrize(
    ("land", "weather", "difficulty"),
    [
        ("...", CLEAR, 10 + 3 + 1),
        (".ww", DRIZZLE, 10 + 4 + 3),
        (".hh", RAINSTORM, 10 + 3 + 5),
        (".mm", BLIZZARD, 10 + 4 + 7),
        ("m...w", CLEAR, 10 + 3 + 2),  # 1.5 rounds up, and the hex of departure does not count.
        ("......w", CLEAR, 10 + 3 + 1),
    ],
)
def test_difficulty_is_ten_plus_season_plus_mean_terrain(land, weather, difficulty):
    assert Road(land=land, sky=weather).start(difficulty=None).journey.difficulty == difficulty


def test_difficulty_tells_nothing_of_the_coming_weather():
    stormy = FixedSky(CLEAR, CLEAR.__replace__(severity="Severe Storm"))
    assert Road(sky=stormy).start(difficulty=None).journey.difficulty == 14


@pytest.mark.parametrize(
    ("miles", "count"),
    [(6, 1), (44, 1), (45, 2), (89, 2), (90, 3), (149, 3), (150, 4), (299, 4), (300, 5), (449, 5), (450, 6)],
)
def test_distance_sets_the_number_of_encounters(miles, count):
    assert encounters_for(RULES.journey, miles) == count


def test_the_stages_come_in_order_and_take_no_time():
    road = Road().start({"name": "Pack Up"})
    stages = [type(e) for e in road.of((ev.RoleTaken, ev.Preparing, ev.Rested, ev.Departed, ev.GroupTested))]
    assert stages == [ev.RoleTaken] * 4 + [ev.Preparing, ev.Rested, ev.Departed, ev.GroupTested]
    assert (road.party.day, road.party.position, road.journey.miles) == (1, at(1), 36)


@pytest.mark.parametrize(("passes", "encounters"), [(4, 2), (3, 3), (2, 4), (1, 4), (0, 5)])
def test_the_group_travel_test_changes_the_number_of_encounters(passes, encounters):
    dice = faces(TEST, *[PASS] * passes, *[FAIL] * (4 - passes))
    assert Road(dice=dice, land="." * 17).start().journey.encounters_left == encounters


def test_a_journey_has_at_least_one_encounter():
    assert Road(dice=faces(TEST, 20, 20, 20, 20)).start().journey.encounters_left == 1


def test_natural_ones_and_twenties_are_not_special():
    assert not any(e.passed for e in Road(dice=faces(TEST, 20, 20, 20, 20)).start(difficulty=21).tested())
    hero = company(Ada={"charisma": 30})
    assert Road(hero, faces(TEST, 1)).start(difficulty=11).tested("Ada")[0].passed


@pytest.mark.parametrize(
    ("role", "name", "ability", "skill"),
    [
        ("Leader", "Outward Confidence", "charisma", "Persuasion"),
        ("Leader", "Inward Resolve", "wisdom", "Insight"),
        ("Leader", "A Song in Your Heart", "charisma", "Performance"),
        ("Leader", "A Song in Your Heart", "dexterity", "Musical Instrument"),
        ("Outrider", "Blaze the Trail", "wisdom", "Survival"),
        ("Outrider", "Leave No Stone Unturned", "intelligence", "Natural Lore"),
        ("Outrider", "Chart the Course", "intelligence", "Seeker's Tools"),
        ("Quartermaster", "Share the Load", "strength", "Athletics"),
        ("Quartermaster", "Share the Load", "constitution", "Athletics"),
        ("Quartermaster", "Good As New", "strength", "Smith's Tools"),
        ("Quartermaster", "Good As New", "dexterity", "Smith's Tools"),
        ("Quartermaster", "A Warm Meal", "dexterity", "Cook's Tools"),
        ("Quartermaster", "A Warm Meal", "intelligence", "Cook's Tools"),
        ("Sentry", "First Watch", "wisdom", "Perception"),
        ("Sentry", "Slip the Noose", "dexterity", "Stealth"),
        ("Sentry", "Hide in Plain Sight", "charisma", "Actor's Tools"),
        ("Sentry", "Hide in Plain Sight", "dexterity", "Actor's Tools"),
    ],
)
@pytest.mark.parametrize("named", [True, False])
def test_each_role_has_its_three_tests_and_takes_its_best(role, name, ability, skill, named):
    kind = "tools" if skill in RULES.proficiencies.tools else "skills"
    road = Road(company(Ada={ability: 16, kind: (skill,)}))
    (test,) = road.start(roles={role: {"who": "ada", "test": name.lower() if named else None}}).tested("Ada")
    assert (test.label, test.test, test.amount) == (f"{role}, {name}", (ability, skill), PASS + 3 + 2)


def test_the_gm_may_allow_another_test():
    own = {"who": "Ada", "test": "Read the Omens", "ability": "intelligence", "skill": "religion"}
    (test,) = Road(company(Ada={"intelligence": 14})).start(roles={"Leader": own}).tested("Ada")
    assert (test.test, test.amount) == (("intelligence", "Religion"), PASS + 2)


def test_roles_go_to_those_who_suit_them_best():
    party = company(
        Ada={"skills": ("Stealth",)},
        Bo={"skills": ("Athletics",)},
        Cy={"skills": ("Persuasion",)},
        Di={"skills": ("Survival",)},
    )
    holders = Road(party).start(roles={}).journey.roles.holders
    assert holders == {"Leader": ("Cy",), "Outrider": ("Di",), "Quartermaster": ("Bo",), "Sentry": ("Ada",)}


def test_a_preferred_role_outweighs_talent():
    party = company(Ada={"charisma": 20, "role": "sentry"})
    assert Road(party).start(roles={}).journey.roles.holders["Sentry"] == ("Ada",)


@pytest.mark.parametrize(
    ("size", "holders", "secondary", "with_a_role"),
    [
        (1, [0, 0, 1, 1], 1, 1),
        (2, [1, 1, 1, 1], 2, 2),
        (3, [1, 1, 1, 1], 1, 3),
        (4, [1, 1, 1, 1], 0, 4),
        (5, [1, 1, 1, 2], 0, 5),
        (8, [2, 2, 2, 2], 0, 8),
        (9, [2, 2, 2, 2], 0, 8),
    ],
)
def test_parties_of_every_size_are_given_legal_roles(size, holders, secondary, with_a_role):
    road = Road(company(size)).start(roles={})
    roles = road.journey.roles
    assert sorted(map(len, roles.holders.values())) == holders
    assert len(roles.secondary) == secondary
    assert len({name for pair in roles.holders.values() for name in pair}) == with_a_role
    assert len(road.tested()) + len(road.of(ev.Vacant)) == 4


def test_a_secondary_role_rolls_with_disadvantage_but_keeps_its_ability():
    roles = {"Quartermaster": {"who": "Ada", "secondary": True}, "Sentry": "Ada"}
    road = Road(company(3), {f"{TEST}/Ada": (18, 3)}).start(roles=roles)
    assert [(test.label.split(",")[0], test.amount) for test in road.tested("Ada")] == [
        ("Quartermaster", 3),
        ("Sentry", 18),
    ]
    assert (road.journey.supply_dice, road.journey.focus_dice) == (2, 2)


def test_a_shared_role_rolls_once_with_advantage_and_the_first_holders_modifier():
    road = Road(company(5, Ed={"charisma": 14}, Ada={"charisma": 20}), {f"{TEST}/Ed": (3, 18)})
    road.start(roles={"Leader": ["Ed", "Ada"]})
    assert [test.amount for test in road.tested("Ed")] == [20]
    assert not road.tested("Ada")


def test_only_one_of_two_sharers_has_the_ability():
    road = Road(company(5, Ada={"level": 9})).start(roles={"Quartermaster": ["Ed", "Ada"]})
    assert road.journey.supply_dice == 2


def test_a_vacant_role_fails_its_test():
    road = Road(company(1)).start()
    assert (road.of(ev.GroupTested)[0].amount, road.of(ev.GroupTested)[0].tier) == (2, "few")


@pytest.mark.parametrize(("level", "dice"), [(1, 2), (5, 3), (17, 6)])
def test_the_pools_hold_as_many_dice_as_the_proficiency_bonus(level, dice):
    journey = Road(company(everyone={"level": level})).start().journey
    assert (journey.supply_dice, journey.focus_dice, journey.supply_die) == (dice, dice, 6)


def _each(*names, **fields):
    return {"preparations": [{"name": name} | fields for name in names]}


@pytest.mark.parametrize(
    ("size", "plan", "rule"),
    [
        (4, {"roles": {"Leader": "Ada", "Sentry": "Ada"}}, "two roles only in a party of fewer than four"),
        (1, {"roles": dict.fromkeys(("Leader", "Sentry", "Outrider"), "Ada")}, "more than two roles"),
        (4, {"roles": {"Leader": ["Ada", "Bo"]}}, "shared only in a party of more than four"),
        (7, {"roles": {"Leader": ["Ada", "Bo", "Cy"]}}, "At most two can share"),
        (5, {"roles": {"Leader": ["Ada", "Bo"], "Sentry": []}}, "only once all four are filled"),
        (5, {"roles": {"Leader": ["Ada", "Bo"], "Sentry": ["Cy", "Di"]}}, "only once all four are filled"),
        (5, {"roles": {"Leader": ["Ada", "ada"]}}, "named twice"),
        (4, {"roles": {"Leader": {"who": "Ada", "secondary": True}}}, "no primary role"),
        (4, {"roles": {"Leader": "Adda"}}, "Did you mean 'Ada'"),
        (4, {"roles": {"Leader": {"test": "First Watch"}}}, "Unknown Leader test"),
        (4, _each("Pack Up", "pack up"), "only once a journey"),
        (4, _each("Assist Ally", "Assist Ally", "Pack Up"), "only once a journey"),
        (4, _each("Pack Up", "Celebrate", "Seek Advice", who="Ada"), "or two by going without"),
        (4, _each("Pak Up"), "Did you mean 'Pack Up'"),
        (4, _each("Pack Up") | {"impossible": ["pack up"]}, "ruled Pack Up impossible"),
        (4, _each("Pack Up", helps="Bo"), "takes no `helps`"),
        (4, _each("Pack Up", ability="wisdom"), "cannot be tested in that way"),
        (4, _each("Pack Up", price=41), "the party has 40"),
        (4, _each("Assist Ally", who="Ada", helps="Bo"), "Bo makes none"),
        (4, _each("Assist Ally", who="Ada", helps="Ada"), "nobody else"),
        (4, _each("Rally the Party", kind="Angry"), "Unknown kind"),
        (4, _each("Rally the Party", kind={"Ada": "Solemn"}), "one `kind` for the whole party"),
        (4, _each("Procure Mounts", approach="borrow"), "Unknown approach"),
        (4, _each("Recruit Help"), "name of a known Ally"),
        (4, _each("Recruit Help", ally="bo"), "in the party already"),
        (4, _each("Pray", success={"hope": 1}), "needs an `ability`"),
        (4, _each("Pray", ability="wisdom", success={"benefit": "Luck"}), "Unknown benefit"),
        (4, _each("Recruit Help", ally="Wren\x1b[2J"), "control character"),
        (4, {"short_rest_after": [1, 2]}, "only one Short Rest"),
    ],
)
def test_an_illegal_plan_is_refused_with_its_rule_before_anything_changes(size, plan, rule):
    road = Road(company(size))
    before, knowledge = road.party.copy(), road.scene.knowledge.copy()
    with pytest.raises(RuleError, match=rule):
        road.play(road.command(**plan).__replace__(dice=("all",)))
    assert (road.party, road.scene.knowledge) == (before, knowledge)


def test_a_journey_needs_a_fit_party_a_goal_and_no_other_journey():
    with pytest.raises(RuleError, match="already on a journey"):
        Road().start().start()
    with pytest.raises(RuleError, match="needs somewhere to go"):
        Road().play(StartJourney(at(1)))
    with pytest.raises(RuleError, match="sea lies between"):
        Road(land=TextLand("..~..")).start()
    with pytest.raises(RuleError, match="no state to set out"):
        Road().do(Overrule(stress=dict.fromkeys(NAMES[:2], 30))).start()
    with pytest.raises(RuleError, match="not on a journey"):
        Road().play(JourneyRest())


def test_a_sharer_rolls_when_the_holder_has_left():
    road = Road(company(5), {"Encounter type": 5}).start(roles={"Outrider": ["Bo", "Ed"]})
    lead = road.do(Leave("Bo")).walk(1).tested()[0]
    assert (lead.who, lead.label, lead.edge) == ("Ed", "as Outrider", 0)
    assert not road.offers("Find the Path")


def test_sharers_of_a_role_take_turns_at_its_tests():
    roles = {"Leader": ["Ada", "Ed"], "Outrider": "Bo", "Quartermaster": "Cy", "Sentry": "Di"}
    road = Road(company(5), {"Encounter type": 1, "Encounter": 1}, land="." * 13).start(roles=roles)
    tests = road.tested() + road.walk().tested() + road.walk().tested()
    assert [(test.who, test.edge) for test in tests if "Leader" in test.label][:3] == [
        ("Ada", 1),
        ("Ed", 1),
        ("Ada", 1),
    ]
