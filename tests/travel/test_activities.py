from itertools import product

import pytest

from tests.travel.table import SAMPLE, Table, TextLand, at, party_of, person, rules_with
from travel import events as ev
from travel.commands import Invent, Overrule, Rest, Travel
from travel.errors import RuleError
from travel.party.checks import Pool, d20_bonus
from travel.rules.daily import Activity, Effect

PLAINS = "." * 30
SUCCESS, MIXED, FAILURE = (3, 1), (3, 4), (4, 6)
ARCHERS = party_of(*(person(name, gear=("Bow",)) for name in ("Ada", "Bo", "Cy", "Di")))
BY_TABLE = rules_with(travel={"hunting": "table"})


def doing(activity, faces, stress=None, land=PLAINS):
    table = Table(land, ARCHERS, dice={activity: faces}).play(Overrule(stress=stress or {}))
    return table.go(do={"Ada": activity})


def attempt(order, character, land=PLAINS, afflictions=()):
    table = Table(land, party_of(character, person("Di"), supplies=5))
    table.play(Overrule(afflictions={"Ada": afflictions}))
    return table.go(do={"Ada": order}).of(ev.Attempted)[0]


@pytest.mark.parametrize(
    ("sides", "target", "percents"),
    [
        (6, 3, (25, 50, 25)),
        (6, 5, (69, 28, 3)),
        (8, 3, (14, 47, 39)),
        (10, 3, (9, 42, 49)),
        (12, 5, (17, 49, 34)),
    ],
)
def test_the_odds_of_a_pool(sides, target, percents):
    assert tuple(round(Pool(2, sides, target).chance(count) / 10) for count in (2, 1, 0)) == percents


def test_each_die_at_or_under_the_target_succeeds():
    for faces in product(range(1, 7), repeat=2):
        assert doing("Scouting", faces).of(ev.Attempted)[0].successes == (faces[0] <= 3) + (faces[1] <= 3)


@pytest.mark.parametrize(
    ("activity", "target", "sides"),
    [
        ("Foraging", 3, 8), ("Scouting", 1, 10), ("Hunting", 1, 8), ("Trailblazing", 2, 10),
        ("Hauling", 2, 10), ("Provisioning", 5, 8), ("Entertaining", 1, 10),
    ],
)  # fmt: skip
def test_each_activity_has_its_stat_and_its_die(activity, target, sides):
    made = attempt(activity, person("Ada", agility=1, brawn=2, serious=5, gear=("Bow",)), "h" * 9)
    assert (made.target, made.sides) == (target, sides)


@pytest.mark.parametrize(
    ("order", "fields", "dice", "target"),
    [
        ("hauling", {"backgrounds": ("Laborer",)}, 2, 5),
        ("hauling", {"backgrounds": ("Laborer", "Soldier", "Priest")}, 2, 7),
        ("hauling", {"gear": ("Pack Frame",)}, 2, 4),
        ("hunting", {"gear": ("Bow",)}, 2, 3),
        ("hunting", {"gear": ("Hunting Bow", "Snares")}, 2, 4),
        ("hauling+boon", {}, 3, 3),
        ("hauling + boon + bane", {}, 2, 3),
        ("hauling+bane", {}, 1, 3),
        ("hauling+bane+bane", {}, 0, 3),
        ("hauling+push", {}, 3, 1),
        ("hauling+safe", {}, 1, 5),
    ],
)
def test_backgrounds_tools_boons_and_banes(order, fields, dice, target):
    made = attempt(order, person("Ada", **fields))
    assert (len(made.faces), made.target) == (dice, target)


@pytest.mark.parametrize(
    ("afflictions", "activity", "dice", "target"),
    [
        (("Exhausted",), "hauling", 2, 2),
        (("Exhausted",) * 4, "hauling", 2, 1),
        (("Head Injury",), "foraging", 1, 3),
        (("Head Injury",), "hauling", 2, 3),
        (("Arm Injury",), "hauling", 1, 3),
        (("Foot Injury",), "scouting", 1, 3),
        (("Chest Injury",), "provisioning", 1, 3),
        (("Hand Injury",), "trailblazing", 1, 3),
        (("Leg Injury",), "scouting", 1, 3),
        (("Furious",), "hunting", 1, 3),
        (("Insecure",), "provisioning", 1, 3),
        (("Bitter", "Bereaved"), "entertaining", 0, 3),
        (("Paranoid",), "entertaining", 2, 3),
    ],
)
def test_afflictions_hinder_rolls(afflictions, activity, dice, target):
    made = attempt(activity, person("Ada", gear=("Bow",)), afflictions=afflictions)
    assert (len(made.faces), made.target) == (dice, target)


@pytest.mark.parametrize("activity", ["Foraging", "Hunting"])
@pytest.mark.parametrize(("faces", "supplies", "doom"), [(SUCCESS, 2, 0), (MIXED, 1, 1), (FAILURE, 0, 1)])
def test_gathering_gives_a_supply_a_die_and_risks_doom(activity, faces, supplies, doom):
    table = doing(activity, faces)
    assert (table.party.supplies, table.party.doom) == (20 - 4 + supplies, doom)


def test_a_third_successful_die_is_a_third_supply():
    assert Table(PLAINS).go(do={"Ada": "forage+boon"}).changes(ev.SuppliesChanged)["foraging"] == 3


@pytest.mark.parametrize(("faces", "thirst"), [((3, 9), 0), ((9, 9), 12)])
def test_one_successful_die_of_foraging_finds_water(faces, thirst):
    assert doing("Foraging", faces, land="d" * 9).changes(ev.StressChanged, "Bo").get("thirst", 0) == thirst


def test_hunting_needs_a_ranged_weapon():
    with pytest.raises(RuleError, match="Ada has no ranged weapon"):
        Table(PLAINS).go(do={"Ada": "hunting"})


@pytest.mark.parametrize(("faces", "miles", "doom"), [((1, 1), 15, 0), ((1, 8), 10, 0), ((8, 8), 10, 1)])
def test_scouting_cuts_doom_and_risks_miles(faces, miles, doom):
    table = doing("Scouting", faces, land="W" * 9)
    assert (table.miles, table.party.doom) == (miles, doom)


@pytest.mark.parametrize("noisy", ["Foraging", "Hunting", "Entertaining"])
def test_a_scout_prevents_a_companions_doom_but_never_shrinks_the_pool(noisy):
    table = Table(PLAINS, ARCHERS, dice={noisy: FAILURE}).play(Overrule(doom=3))
    assert table.go(do={"Ada": noisy, "Bo": "scouting", "Cy": "scouting"}).party.doom == 3


def test_guilt_adds_a_doom_to_any_that_is_caused():
    table = Table(PLAINS, dice={"Foraging": FAILURE}).play(Overrule(afflictions={"Ada": ("Guilty",)}))
    assert table.go(do={"Ada": "foraging"}).party.doom == 2


@pytest.mark.parametrize(("faces", "miles", "stress"), [(SUCCESS, 25, 0), (MIXED, 25, 1), (FAILURE, 20, 1)])
def test_trailblazing_gains_miles_and_risks_stress(faces, miles, stress):
    table = doing("Trailblazing", faces)
    assert (table.miles, table.changes(ev.StressChanged, "Ada").get("trailblazing", 0)) == (miles, stress)


def test_only_one_trailblazer_counts_though_all_risk_stress():
    table = Table(PLAINS, dice={"Trailblazing": MIXED}).go(do={"Ada": "trailblazer", "Bo": "trailblaze"})
    assert (table.miles, table.changes(ev.StressChanged)["trailblazing"]) == (25, 2)


def test_every_failed_scout_and_hauler_costs_five_miles():
    table = Table(PLAINS, dice={"Scouting": FAILURE, "Hauling": FAILURE})
    assert table.go(do={"Ada": "scout", "Bo": "scout", "Cy": "haul"}).miles == 5


STRESSED = {"Ada": 9, "Bo": 3, "Cy": 7, "Di": 5}


@pytest.mark.parametrize(
    ("activity", "faces", "stresses", "miles", "doom"),
    [
        ("Hauling", SUCCESS, [8, 2, 5, 3], 20, 0),
        ("Hauling", MIXED, [8, 2, 5, 3], 15, 0),
        ("Hauling", FAILURE, [8, 2, 6, 4], 15, 0),
        ("Entertaining", SUCCESS, [8, 2, 5, 3], 20, 0),
        ("Entertaining", MIXED, [8, 2, 5, 3], 20, 1),
        ("Entertaining", FAILURE, [8, 2, 6, 4], 20, 1),
    ],
)
def test_relief_goes_to_the_two_most_stressed_companions(activity, faces, stresses, miles, doom):
    table = doing(activity, faces, STRESSED)
    assert (table.stresses, table.miles, table.party.doom) == (stresses, miles, doom)


@pytest.mark.parametrize(("faces", "eaten", "stress"), [(SUCCESS, 2, 2), (MIXED, 2, 3), (FAILURE, 4, 3)])
def test_provisioning_saves_two_suppers_and_risks_the_least_stressed(faces, eaten, stress):
    table = doing("Provisioning", faces, STRESSED)
    assert (20 - table.party.supplies, table.stresses) == (eaten, [8, stress, 6, 4])


def test_no_supper_is_saved_twice():
    table = Table(PLAINS).go(do=dict.fromkeys(("Ada", "Bo", "Cy"), "provisioning"))
    assert table.party.supplies == 20


def test_the_marching_order_follows_the_activities():
    names = (
        "Hauling",
        "Provisioning",
        "Entertaining",
        "Hunting",
        "Foraging",
        "Navigating",
        "Scouting",
        "Trailblazing",
    )
    table = Table(PLAINS, party_of(*(person(name, gear=("Bow",)) for name in names)))
    (order,) = table.go(do={name: name for name in names}).of(ev.MarchingOrder)
    assert [(who, position) for who, position, _ in order.ranks] == [
        ("Scouting", "front"), ("Trailblazing", "front"), ("Navigating", "behind the front"),
        ("Hunting", "flanks"), ("Foraging", "flanks"),
        ("Hauling", "rear"), ("Provisioning", "rear"), ("Entertaining", "rear"),
    ]  # fmt: skip


def test_a_character_takes_one_activity_and_mistakes_name_the_nearest():
    with pytest.raises(RuleError, match="two activities"):
        Table(PLAINS).play(Travel(direction="S", do={"Ada": "scouting", "ada ": "foraging"}))
    with pytest.raises(RuleError, match="Did you mean 'Scouting'"):
        Table(PLAINS).go(do={"Ada": "scuoting"})
    with pytest.raises(RuleError, match="not travelling"):
        Table(PLAINS).play(Rest(do={"Ada": "trailblazing"}))


def test_activities_stand_until_changed():
    table = Table(PLAINS).go(do={"Ada": "hauling"}).play(Travel())
    assert [(each.who, each.activity) for each in table.of(ev.Attempted)] == [("Ada", "Hauling")]


def test_the_gm_may_invent_an_activity():
    covering = Activity("subtle", 12, gain=Effect(doom=-1), cost=Effect(miles=-5))
    table = Table("W" * 9, dice={"Hiding tracks": (1, 12)}).play(Invent("Hiding tracks", covering))
    table.go(do={"Ada": "hiding tracks"})
    assert (table.of(ev.Attempted)[0].sides, table.miles, table.party.doom) == (12, 10, 0)


def by_table(activity, dice, land=PLAINS, **fields):
    party = party_of(
        person("Ada", gear=("Bow",), **{"wisdom": 10} | fields), person("Di", brawn=5), supplies=2
    )
    return Table(land, party, dice={"Sickness": 100} | dice, rules=BY_TABLE).go(do={"Ada": activity})


@pytest.mark.parametrize(
    ("face", "find", "days"),
    [
        (14, "", 0),
        (15, "squirrel", 1),
        (16, "squirrel", 1),
        (17, "wild fowl", 1),
        (18, "boar", 3),
        (19, "deer", 4),
        (20, "bear", 6),
    ],
)
def test_the_hunting_table_feeds_the_party_for_days(face, find, days):
    table = by_table("Hunting", {"Hunting": face})
    assert (table.of(ev.Gathered)[0].find, table.party.supplies, table.party.doom) == (find, 2 * days, 0)


def test_the_table_is_a_perception_check_capped_at_twenty():
    keen = {"wisdom": 16, "skills": ("Perception",)}
    assert by_table("Hunting", {"Hunting": 10}, **keen).of(ev.Gathered)[0].total == 15
    assert by_table("Hunting", {"Hunting": 19}, **keen).of(ev.Gathered)[0].total == 20


@pytest.mark.parametrize(("activity", "background"), [("Hunting", "Hunter"), ("Foraging", "Herbalist")])
def test_an_expert_always_succeeds_on_a_d4(activity, background):
    table = by_table(activity, {activity: 1}, backgrounds=(background,))
    assert table.of(ev.Gathered)[0].total == 17
    assert next(roll.sides for roll in table.rolls if roll.purpose == activity) == 4


@pytest.mark.parametrize(
    ("face", "supplies", "thirsty"),
    [(14, 0, True), (15, 0, False), (17, 0, False), (18, 2, True), (20, 2, True)],
)
def test_the_foraging_table_gives_water_or_feeds_d4_people_and_half_as_many_in_a_desert(
    face, supplies, thirsty
):
    table = by_table("Foraging", {"Foraging": face, "Portions": 4}, "d" * 9)
    assert (table.party.supplies, table.steps[-1].played.thirsty) == (supplies, thirsty)


@pytest.mark.parametrize(("face", "percent"), [(15, 10), (17, 0), (18, 10), (19, 5), (20, 5)])
def test_foraging_carries_a_chance_of_sickness(face, percent):
    for roll, sick in (max(percent, 1), percent > 0), (percent + 1, False):
        assert (
            bool(by_table("Foraging", {"Foraging": face, "Sickness": roll}).member("Ada").sick_days) == sick
        )


def test_sickness_costs_hit_points_and_constitution_for_d4_days():
    dice = {"Foraging": 18, "Sickness": 1, "Days of sickness": 2, "Portions": 4}
    table = by_table("Foraging", dice, hit_points=12, constitution=12)
    ada = table.member("Ada")
    assert (ada.hit_points, d20_bonus(BY_TABLE, ada, "constitution")) == (10, 0)
    assert table.go().member("Ada").hit_points == 10
    ada = table.go().member("Ada")
    assert (ada.hit_points, d20_bonus(BY_TABLE, ada, "constitution")) == (12, 1)


def chosen(table):
    return {
        who: activity for who, _, activity in table.play(Travel(direction="S")).of(ev.MarchingOrder)[0].ranks
    }


def test_the_chooser_names_the_best_navigator_only_off_the_road():
    assert chosen(Table(PLAINS, SAMPLE))["Maren"] == "Navigating"
    assert "Navigating" not in chosen(Table(TextLand(PLAINS, road=True), SAMPLE)).values()


def test_the_chooser_leaves_the_unskilled_idle_in_hard_country():
    novices = party_of(*(person(name, agility=1, brawn=1, cunning=1) for name in "ABCD"))
    picks = set(chosen(Table("m" * 9, novices)).values())
    assert "" in picks and not picks & {"Scouting", "Hauling", "Foraging", "Trailblazing"}


def test_the_chooser_turns_to_food_when_the_packs_are_light():
    assert chosen(Table(PLAINS, SAMPLE))["Isolde"] == "Scouting"
    assert chosen(Table(PLAINS, SAMPLE).play(Overrule(supplies=3)))["Isolde"] == "Hunting"


def test_the_chooser_is_blind_to_danger_and_doom():
    calm, deadly = Table("w" * 9, SAMPLE), Table("X" * 9, SAMPLE).play(Overrule(doom=50))
    assert chosen(calm) == chosen(deadly)
    assert calm.party.position == deadly.party.position != at(1)


def test_the_chooser_saves_no_food_that_the_trip_does_not_need():
    def picks(supplies):
        table = Table(PLAINS, SAMPLE).play(Overrule(supplies=supplies)).play(Travel(to=at(9), days=1))
        return {doing for _, _, doing in table.of(ev.MarchingOrder)[0].ranks}

    assert not picks(60) & {"Provisioning", "Foraging", "Hunting"}
    assert picks(24) & {"Provisioning", "Foraging", "Hunting"}


def test_by_the_table_the_chooser_weighs_the_tables_odds():
    """A Hunter always succeeds on the table. With agility 1 on ice, the dice would mostly fail."""
    hunter = party_of(person("Ada", agility=1, backgrounds=("Hunter",), gear=("Bow",)), supplies=5)

    def hunts(**rules):
        table = Table("i" * 3, hunter, **rules).play(Rest())
        return any(each.activity == "Hunting" for each in table.of((ev.Gathered, ev.Attempted)))

    assert hunts(rules=BY_TABLE) and not hunts()


def test_a_boon_on_the_table_is_refused():
    with pytest.raises(RuleError, match="is a d20 roll, and takes no boon"):
        Table(PLAINS, rules=BY_TABLE).go(do={"Ada": "foraging+boon"})
