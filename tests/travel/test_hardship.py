import pytest

from tests.travel.table import RULES, Table, TextLand, at, party_of, person, rules_with
from travel import events as ev
from travel.commands import Buy, Delve, Leave, Overrule, Rest, SpendDoom, Travel
from travel.errors import RuleError
from travel.party.load import burden
from travel.sheets import Animal, Vehicle
from travel.surroundings import Site, Weather

PLAINS = "." * 30
TOWN = Site("town", "Ashford", "Town", False, 2)


def rest(table, days=1, **options):
    return table.play(Rest(days, table.idle(), **options))


def stressed(stress, land=PLAINS, **options):
    return Table(land, **options).play(Overrule(stress={"Ada": stress}))


def test_a_rest_day_heals_one_eats_supplies_gathers_doom_and_has_no_terrain_stress():
    table = rest(Table("sWs", start=at(2)).play(Overrule(stress={"Ada": 5})), days=2)
    assert (table.member("Ada").stress, table.party.supplies, table.party.doom) == (3, 12, 2)
    assert "swamp" not in rest(Table("sss")).changes(ev.StressChanged)


@pytest.mark.parametrize(("rank", "recovered"), [(1, 2), (2, 3), (3, 3)])
def test_lodging_heals_more_and_uses_no_supplies(rank, recovered):
    inn = TextLand("www").put(at(1), Site("s", "Ashford", "Town", False, rank))
    table = rest(stressed(8, inn, party=party_of(animals=(Animal("Mule"),))))
    assert (table.member("Ada").stress, table.party.supplies) == (8 - recovered, 20)


def test_going_without_supper_costs_a_stress_and_the_nights_recovery():
    table = Table(PLAINS, party_of(supplies=3)).play(Overrule(stress={"Ada": 2, "Bo": 5, "Cy": 5, "Di": 5}))
    assert rest(table, days=3).stresses == [3, 4, 4, 4]
    assert (table.party.supplies, table.stop) == (0, "supplies")


def test_water_is_drunk_only_in_desert_and_thirst_is_twelve_a_day():
    assert Table(PLAINS, party_of(water=6)).go().party.water == 6
    table = Table("d" * 30, party_of(water=6))
    assert (table.go().party.water, table.stop) == (2, "water")
    assert table.go().changes(ev.StressChanged)["thirst"] == 2 * 12


def test_skins_are_refilled_beyond_the_desert_and_at_its_rivers():
    assert Table("dddd.dddd", party_of(water=8)).go(days=2).party.water == 8
    river = TextLand("d" * 9).join([at(3), at(4)], river=True)
    assert Table(river, party_of(water=8)).go().party.water == 8


@pytest.mark.parametrize(
    ("kind", "carries", "eats"),
    [("Donkey", 50, 3), ("Horse", 100, 5), ("Mule", 100, 5), ("Camel", 100, 5), ("Ox", 150, 5)],
)
def test_what_animals_carry_and_eat(kind, carries, eats):
    table = Table("www", party_of(animals=(Animal("Beast", kind),)))
    assert burden(RULES, table.party) == (20, 4 * (5 + 3 * 3) + carries)
    assert rest(table).changes(ev.SuppliesChanged) == {"supper": -4, "fodder": -eats}


def test_a_rider_is_not_part_of_the_load_and_a_wagon_doubles_it():
    ridden = party_of(animals=(Animal("Bess", "Horse", "Ada"),))
    drawn = party_of(animals=(Animal("Bess", "Horse"),), vehicles=(Vehicle("Cart", "Bess"),))
    assert [burden(RULES, Table(PLAINS, party).party)[1] for party in (ridden, drawn)] == [156, 256]
    assert Table(PLAINS, drawn).play(Leave("bess")).party.vehicles == ()


def test_animals_graze_on_grass_except_in_winter():
    party = party_of(animals=(Animal("Mule"),))
    assert rest(Table(PLAINS, party)).party.supplies == 16
    assert rest(Table(PLAINS, party, Weather("Cold & Clear", "Clear", "Winter"))).party.supplies == 11


def test_people_eat_before_animals_which_go_lame_and_die_of_neglect():
    table = rest(Table("www", party_of(animals=(Animal("Mule"),), supplies=6)))
    assert (table.party.supplies, table.party.animals[0].stress, table.stresses) == (2, 1, [0] * 4)
    rest(table.play(Overrule(stress={"Mule": 9}, supplies=5)))
    assert burden(RULES, table.party)[1] == 56 + 50
    assert rest(table.play(Overrule(stress={"Mule": 39}, supplies=5))).party.animals == []


def test_tomorrows_supper_is_not_fed_to_an_animal():
    for supplies, left in (12, 8), (13, 4):
        assert (
            rest(Table("www", party_of(animals=(Animal("Mule"),), supplies=supplies))).party.supplies == left
        )


def test_the_gm_can_take_back_a_death():
    table = Table(PLAINS).play(Overrule(exhaustion={"Ada": 6})).play(Overrule(stress={"Ada": 3}))
    assert (table.member("Ada").dead, table.member("Ada").exhaustion) == (False, 5)


def test_extreme_country_wears_on_animals():
    table = Table("j" * 9, party_of(animals=(Animal("Mule"),))).go()
    assert table.changes(ev.StressChanged, "Mule")["hard country"] == 1


def test_an_overloaded_party_is_warned_then_slow_baned_and_stressed():
    table = Table(PLAINS, party_of(supplies=57)).go(do={"Ada": "entertaining"})
    assert table.of(ev.Warned)[0].about == "load"
    assert (table.miles, len(table.of(ev.Attempted)[0].faces)) == (10, 1)
    assert table.changes(ev.StressChanged, "Ada")["overloaded"] == 10
    assert Table(PLAINS, party_of(supplies=56)).go().miles == 20


def test_more_than_twice_the_capacity_is_refused():
    Table(PLAINS, party_of(supplies=112))
    with pytest.raises(RuleError, match="113 bulk is more than twice the 56"):
        Table(PLAINS, party_of(supplies=113))


def test_an_arm_injury_takes_ten_from_capacity_down_to_five():
    table = Table(PLAINS, party_of(person("Ada", brawn=5), person("Bo", brawn=1), supplies=0))
    table.play(Overrule(afflictions={"Ada": ("Arm Injury",), "Bo": ("Arm Injury",)}))
    assert burden(RULES, table.party)[1] == 10 + 5


def test_supplies_are_bought_only_in_settlements():
    assert Table(TextLand("..").put(at(1), TOWN)).play(Buy(10)).party.supplies == 30
    with pytest.raises(RuleError, match="bought in settlements"):
        Table(PLAINS).play(Buy(10))


def test_resupply_fills_the_packs_in_passing():
    table = Table(TextLand(PLAINS).put(at(5), TOWN)).go(days=2, resupply=True)
    assert table.changes(ev.SuppliesChanged) == {"supper": -8, "bought": 4}


@pytest.mark.parametrize(
    ("stress", "afflictions", "unconscious", "dead"),
    [
        (9, 0, False, False),
        (10, 1, False, False),
        (19, 1, False, False),
        (20, 2, False, False),
        (30, 2, True, False),
        (40, 0, False, True),
    ],
)
@pytest.mark.parametrize("tolerance", [0, 3])
def test_stress_thresholds_shift_with_tolerance(stress, afflictions, unconscious, dead, tolerance):
    party = party_of(person("Ada", tolerance=tolerance), person("Bo"))
    ada = stressed(stress + tolerance, party=party).member("Ada")
    assert (ada.afflictions, ada.unconscious, ada.dead) == (("Exhausted",) * afflictions, unconscious, dead)


def test_thresholds_are_tested_after_the_nights_recovery():
    assert stressed(9, "h" * 9).go().member("Ada").afflictions == ()
    table = stressed(9, "s" * 9).go(days=3)
    assert (table.member("Ada").afflictions, table.stop) == (("Exhausted",), "affliction")


def test_afflictions_mend_oldest_first_relapse_and_clear():
    table = Table(PLAINS).play(Overrule(stress={"Ada": 20}, afflictions={"Ada": ("Furious", "Guilty")}))

    def at_stress(stress):
        ada = table.play(Overrule(stress={"Ada": stress})).member("Ada")
        return ada.afflictions, ada.mending

    assert at_stress(19) == (("Guilty",), "Furious")
    assert at_stress(20) == (("Furious", "Guilty"), "")
    assert at_stress(9) == ((), "Guilty")
    assert at_stress(0) == ((), "")


def test_a_head_injury_brings_unconsciousness_at_twenty():
    table = Table(PLAINS).play(Overrule(stress={"Ada": 20}, afflictions={"Ada": ("Head Injury",)}))
    assert table.member("Ada").unconscious


@pytest.mark.parametrize(("stress", "sides"), [(30, 4), (31, 4), (32, 6), (35, 8), (36, 10), (39, 12)])
def test_the_best_cunning_stabilises_on_a_die_that_grows(stress, sides):
    party = party_of(person("Ada", cunning=5), person("Bo"), person("Cy", cunning=4))
    (aid,) = stressed(stress, party=party).of(ev.Attempted)
    assert (aid.who, aid.sides) == ("Cy", sides)


def test_dying_adds_a_d4_for_each_failure_until_a_mixed_result():
    table = stressed(30, dice={"First aid": [(4, 4), (6, 6), (8, 1)], "Dying": [3, 2]})
    assert (table.member("Ada").stress, table.member("Ada").dead) == (35, False)


def test_at_forty_a_character_dies_and_the_rest_grieve():
    table = stressed(38, dice={"First aid": 12, "Dying": 2})
    assert (table.member("Ada").dead, table.stresses[1:]) == (True, [5, 5, 5])
    assert rest(table).party.supplies == 17


def test_six_levels_of_exhaustion_kill_and_a_rest_day_removes_one():
    assert Table(PLAINS).play(Overrule(exhaustion={"Ada": 6})).member("Ada").dead
    assert rest(Table(PLAINS).play(Overrule(exhaustion={"Ada": 2}))).member("Ada").exhaustion == 1


def test_a_party_halts_for_the_unconscious_until_relief_wakes_them():
    table = stressed(31, TextLand("w" * 9, road=True)).go(days=3, navigator=None)
    assert [step.played.miles for step in table.steps[1:]] == [0, 0, 20]
    assert [each.change for each in table.of(ev.Condition)] == ["awake"]


def test_a_dead_party_takes_no_orders():
    table = stressed(40, party=party_of(person("Ada"), supplies=0))
    assert table.stop == "perished"
    with pytest.raises(RuleError, match="left alive"):
        rest(table)


def test_automatic_play_stays_at_an_inn_to_recover():
    table = stressed(12, TextLand("w" * 9, road=True).put(at(1), TOWN)).go(4, navigator=None, auto=True)
    assert [step.played.miles for step in table.steps[1:]] == [0, 0, 0, 20]


@pytest.mark.parametrize(
    ("letter", "daily", "literal"), [("w", 0, 0), ("W", 1, 1), ("!", 2, 24), ("X", 4, 144)]
)
def test_danger_sets_doom(letter, daily, literal):
    assert Table(letter * 9).go().party.doom == daily
    assert Table(letter * 9, rules=rules_with(travel={"doom": "literal"})).go().party.doom == literal


def test_doom_comes_from_where_most_of_the_day_was_spent():
    assert Table("wXWWWW").go().party.doom == 1


def test_time_inside_a_site_is_at_the_literal_rates():
    assert Table("!").play(Delve(180)).party.doom == 3
    assert Table("!").play(Delve(30, "deadly")).party.doom == 3


def spend(complication, amount=None, land=PLAINS, party=None, **dice):
    table = Table(land, party, dice={complication: 2} | dice).play(Overrule(doom=10))
    return table.play(SpendDoom(amount, complication))


def test_each_complication_has_a_real_effect():
    assert spend("Spoiled Supplies").party.supplies == 18
    assert spend("Thieves").party.supplies == 18
    assert spend("Split Waterskin", party=party_of(water=5)).party.water == 3
    assert spend("Sinkhole").stresses == [2] * 4
    assert spend("Sleepless Night").stresses == [1] * 4
    assert spend("Fever").member("Ada").sick_days == 1
    assert spend("Blocked Way").go().miles == 10
    assert spend("Sudden Storm").go().steps[-1].played.weather.severity == "Mild Storm"
    assert spend("Lost Trail", land=TextLand(*[PLAINS] * 5)).go().party.lost
    assert spend("Lame Animal", party=party_of(animals=(Animal("Mule"),))).party.animals[0].lame_days == 2


def test_the_gm_spends_doom_freely_and_harm_grows_with_it():
    table = spend("Sleepless Night", 10)
    assert (table.party.doom, table.stresses) == (0, [2] * 4)
    with pytest.raises(RuleError, match="pool holds 0"):
        table.play(SpendDoom(1))
    assert table.play(Overrule(doom=3)).play(SpendDoom(2, note="a rival")).changes(ev.DoomChanged) == {
        "for “a rival”": -2
    }


def test_only_automatic_play_spends_doom_and_only_five_a_day():
    table = Table(PLAINS).play(Overrule(doom=12))
    assert table.go().party.doom == 12
    assert table.play(Travel(days=3, auto=True)).party.doom == 2
    assert [sum(isinstance(each, ev.Complicated) for each in step.events) for step in table.steps] == [
        0,
        1,
        1,
        0,
    ]


@pytest.mark.parametrize(("auto", "left"), [(False, 66), (True, 52)])
def test_an_overload_bought_on_the_way_is_warned_of_and_only_automatic_play_drops_it(auto, left):
    """Four of brawn 3 carry 56."""
    land = TextLand("." * 30, road=True).put(at(5), Site("town", "Ashford", "Town", False, 2))
    table = Table(land).go().play(Buy(50))
    assert [(each.about, each.have, each.need) for each in table.of(ev.Warned)] == [("load", 56, 70)]
    assert table.play(Travel(days=1, auto=auto)).party.supplies == left


def test_the_gm_awards_hope_and_inspiration():
    table = Table("..").play(Overrule(hope=2, inspiration={"ada": True}))
    assert (table.party.hope, table.member("Ada").inspiration) == (2, True)
    assert [told.aloud for told in table.told()] == ["Ada has Inspiration.", "The party has 2 Hope."]
