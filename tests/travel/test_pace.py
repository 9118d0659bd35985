import pytest

from tests.travel.table import (
    BLIZZARD,
    DRIZZLE,
    RAINSTORM,
    FixedSky,
    Table,
    TextLand,
    at,
    party_of,
    person,
    rules_with,
)
from travel import events as ev
from travel.commands import Board, Disembark, Mount, Overrule, Travel
from travel.errors import RuleError
from travel.sheets import Animal, Vehicle
from travel.surroundings import Site

HEXES = rules_with(travel={"pace": "hexes"})
NAMES = ("Ada", "Bo", "Cy", "Di")
HORSES = tuple(Animal(f"{name}'s horse", "Horse", name) for name in NAMES)
WAGON = {"animals": (Animal("Ox", "Ox"),), "vehicles": (Vehicle("Cart", "Ox"),)}


def land(letter, road=False):
    return TextLand(letter * 30, road=road)


@pytest.mark.parametrize(
    ("letter", "landscape", "miles", "stress", "ruggedness", "fertility"),
    [
        (".", "plains", 20, 0, 6, 6),
        ("w", "woods", 15, 0, 8, 6),
        ("h", "hills", 15, 1, 10, 8),
        ("t", "tundra", 15, 1, 8, 8),
        ("d", "desert", 20, 2, 8, 10),
        ("s", "swamp", 10, 2, 10, 8),
        ("m", "mountains", 5, 2, 12, 10),
        ("j", "jungle", 5, 3, 10, 6),
        ("i", "snow & ice", 5, 3, 12, 12),
    ],
)
def test_a_landscape_sets_miles_stress_and_dice(letter, landscape, miles, stress, ruggedness, fertility):
    table = Table(land(letter)).go(do={"Ada": "entertaining", "Bo": "foraging"})
    assert table.miles == miles
    assert table.changes(ev.StressChanged, "Ada").get(landscape, 0) == stress
    assert [attempt.sides for attempt in table.of(ev.Attempted)] == [ruggedness, fertility]


def test_a_road_adds_miles_eases_stress_and_shifts_both_dice():
    table = Table(land("s", road=True)).go(do={"Ada": "entertaining", "Bo": "foraging"})
    assert table.miles == 15
    assert table.changes(ev.StressChanged, "Ada")["swamp"] == 1
    assert [attempt.sides for attempt in table.of(ev.Attempted)] == [8, 10]


def test_a_road_helps_only_along_its_links():
    crossing = TextLand("." * 9, "." * 9).join([at(2), at(2, col=2)])
    assert Table(crossing).go().miles == 20


def test_part_of_a_hex_is_carried_overnight():
    table = Table(land("m"))
    assert [table.go().party.position for _ in range(6)] == [at(row) for row in (1, 2, 3, 4, 5, 6)]


def test_a_day_is_a_budget_of_time_across_landscapes():
    # 6 miles of plains take 3 of the 10 hours; the other 7, at 5 miles a day, make 3.5 miles.
    table = Table("..mmm").go()
    assert table.party.position == at(2)
    assert table.party.progress / 36_000 == 3.5
    assert table.changes(ev.StressChanged, "Ada")["mountains"] == 2


def test_activities_are_rolled_on_the_first_hex_to_be_crossed():
    assert Table("m.hhh").go(do={"Ada": "scouting"}).of(ev.Attempted)[0].sides == 6


def test_equal_time_in_two_landscapes_takes_the_harsher():
    table = Table(".wh").go(to=at(3))
    assert table.changes(ev.StressChanged, "Ada")["hills"] == 1


def test_foul_weather_costs_five_miles_and_a_stress_unless_cloaked():
    party = party_of(person("Ada", gear=("Weather Cloak",)), person("Di"))
    table = Table(land("."), party, DRIZZLE).go()
    assert table.miles == 15
    assert [(each.who, each.amount) for each in table.of(ev.StressChanged) if each.amount > 0] == [("Di", 1)]


def test_the_arithmetic_is_shown():
    table = Table(land("w", road=True), sky=DRIZZLE).go()
    assert "Pace: 15 mi woods, +5 road, -5 drizzling = 15 a day, for 15 mi." in [gm for _, gm in table.told()]


def test_braving_a_mild_storm_costs_ten_miles_five_stress_and_a_bane():
    table = Table(land("h"), sky=RAINSTORM).go(brave=True, do={"Ada": "foraging"})
    assert table.miles == 5
    assert table.changes(ev.StressChanged, "Bo") == {"hills": 1, "rainstorm": 5, "sleep": -1}
    assert len(table.of(ev.Attempted)[0].faces) == 1


def test_a_party_waits_out_a_storm_unless_told_otherwise():
    table = Table(land("."), sky=RAINSTORM).go()
    assert (table.miles, table.of(ev.Halted)[0].why) == (0, "storm")


def test_automatic_play_walks_on_through_a_long_mild_storm_while_it_is_fresh():
    table = Table(land("."), sky=RAINSTORM).go(days=2, auto=True)
    assert [step.played.miles for step in table.steps[1:]] == [0, 10]
    weary = Table(land("."), sky=RAINSTORM).play(Overrule(stress={"Ada": 9}))
    assert weary.go(days=2, auto=True).miles == 0


def test_a_severe_storm_stops_even_a_brave_forced_march():
    table = Table(land("."), sky=BLIZZARD).go(brave=True, march=2)
    assert table.miles == 0
    assert "forced march" not in table.changes(ev.StressChanged)


@pytest.mark.parametrize(
    ("weather", "faces", "stress"),
    [
        (BLIZZARD, (1, 1), 0),
        (BLIZZARD, (1, 6), 2),
        (BLIZZARD, (6, 6), 6),
        (RAINSTORM, (1, 1), 0),
        (RAINSTORM, (6, 6), 1),
    ],
)
def test_without_tents_shelter_is_a_cunning_roll(weather, faces, stress):
    table = Table(land("."), sky=weather, dice={"Shelter": faces}).go()
    assert table.changes(ev.StressChanged, "Ada").get(weather.name.lower(), 0) == stress


def test_tents_for_all_or_a_settlement_keep_a_storm_off():
    tents = party_of(person("Ada", gear=("Tent",)), person("Bo"))
    town = land(".").put(at(1), Site("t", "Ashford", "Town", False, 2))
    for table in (
        Table(land("."), tents, BLIZZARD, {"Shelter": 6}),
        Table(town, None, BLIZZARD, {"Shelter": 6}),
    ):
        assert not table.go().of(ev.StressChanged)


@pytest.mark.parametrize(("march", "miles", "stress"), [(1, 25, 1), (2, 30, 3)])
def test_a_forced_march_trades_stress_for_miles_with_no_roll(march, miles, stress):
    table = Table(land(".")).go(march=march)
    assert table.miles == miles
    assert table.changes(ev.StressChanged)["forced march"] == 4 * stress
    assert [roll.purpose for roll in table.rolls if roll.who] == ["Navigating"]


def test_a_forced_march_combines_with_an_activity():
    assert Table(land(".")).go(march=1, do={"Ada": "trailblazing"}).miles == 30


def test_a_forced_march_starts_from_zero_not_below():
    assert Table(land("m"), sky=RAINSTORM).go(brave=True, march=1).miles == 5


def test_a_party_at_a_standstill_stops_for_the_gm_or_forces_a_march_by_itself():
    table = Table(land("m"), sky=DRIZZLE)
    assert (table.go(days=5).stop, table.party.day) == ("stalled", 2)
    assert table.go(auto=True).miles == 5


def test_no_automatic_run_waits_for_ever():
    table = Table(land("."), party_of(person("Ada", brawn=5, gear=("Tent",)), supplies=18), BLIZZARD)
    table.play(Travel(to=at(9), auto=True))
    assert (table.stop, table.party.day) == ("stalled", 16)


def test_riding_eases_terrain_but_not_weather_and_adds_no_speed():
    table = Table(land("s"), party_of(animals=HORSES, supplies=50), DRIZZLE).go()
    assert table.miles == 5
    assert table.changes(ev.StressChanged, "Ada") == {"swamp": 1, "drizzling": 1, "sleep": -1}


def test_changing_mounts_changes_who_is_eased():
    table = Table(land("s"), party_of(animals=HORSES[:1])).play(Mount("bo", "ADA'S HORSE"))
    assert table.go().stresses == [1, 0, 1, 1]


@pytest.mark.parametrize(("road", "miles"), [(True, 15 + 5 - 5), (False, 15 - 10)])
def test_a_wagon_is_slow_and_most_of_all_off_the_road(road, miles):
    assert Table(land("w", road), party_of(**WAGON)).go().miles == miles


def test_a_seat_eases_terrain_once_even_for_a_rider():
    party = party_of(animals=(*WAGON["animals"], HORSES[0]), vehicles=WAGON["vehicles"], water=4)
    table = Table(land("d"), party).go()
    assert table.changes(ev.StressChanged)["desert"] == 4


def test_an_injured_leg_slows_everyone_unless_carried():
    for animals, miles in ((), 15), (HORSES[:1], 20):
        table = Table(land("."), party_of(animals=animals)).play(
            Overrule(afflictions={"Ada": ("leg injury",)})
        )
        assert table.go().miles == miles


@pytest.mark.parametrize(
    ("letter", "road", "mounted", "weather", "miles"),
    [
        (".", False, 0, None, 12),
        ("h", False, 0, None, 12),
        ("w", False, 0, None, 6),
        ("d", False, 0, None, 6),
        ("s", False, 0, None, 6),
        ("m", False, 0, None, 3),
        (".", True, 0, None, 18),
        (".", False, 4, None, 24),
        (".", False, 3, None, 12),
        (".", False, 0, DRIZZLE, 12),
        (".", False, 0, RAINSTORM, 6),
        ("w", False, 0, RAINSTORM, 3),
        (".", False, 0, BLIZZARD, 0),
        (".", True, 0, BLIZZARD, 6),
    ],
)
def test_the_pace_of_hexes(letter, road, mounted, weather, miles):
    table = Table(land(letter, road), party_of(animals=HORSES[:mounted]), weather, rules=HEXES)
    assert table.go(brave=True).miles == miles


def test_walking_through_a_severe_storm_costs_a_stress_an_hour():
    table = Table(land(".", True), sky=BLIZZARD, rules=HEXES).go(brave=True)
    assert table.changes(ev.StressChanged, "Ada")["blizzard"] == 10


def test_a_forced_march_in_hexes_gains_one_and_tests_constitution():
    party = party_of(person("Ada", constitution=14), person("Bo"), person("Di"))
    table = Table(land("."), party, dice={"Forced march": 11, "Forced march/Di": 13}, rules=HEXES).go(march=1)
    assert table.miles == 18
    assert [member.exhaustion for member in table.party.members] == [0, 1, 0]
    assert not table.of(ev.StressChanged)
    with pytest.raises(RuleError, match="0 or 1"):
        table.go(march=2)


def test_two_levels_of_exhaustion_halve_the_pace():
    assert Table(land(".")).play(Overrule(exhaustion={"Bo": 2})).go().miles == 10


@pytest.mark.parametrize(("wind", "miles"), [(3, 125), (2, 110), (1, 90), (0, 75)])
def test_a_ship_makes_a_hundred_miles_give_or_take_the_wind(wind, miles):
    table = Table("." + "~" * 30, sky=FixedSky(wind=wind)).play(Board()).go(navigator=None)
    assert table.miles == miles
    assert table.changes(ev.StressChanged, "Ada")["shipboard"] == 1
    assert not table.party.lost


def test_weather_adds_stress_at_sea_and_a_severe_storm_stops_the_ship():
    table = Table("." + "~" * 60, sky=FixedSky(DRIZZLE, BLIZZARD)).play(Board())
    assert table.go().changes(ev.StressChanged, "Ada") == {"shipboard": 1, "drizzling": 1, "sleep": -1}
    assert table.go().miles == 0
    assert table.changes(ev.StressChanged, "Ada")["blizzard"] == 5


def test_nobody_hauls_blazes_or_marches_aboard():
    table = Table("." + "~" * 30).play(Board()).go(march=2, do={"Ada": "trailblazing", "Bo": "hauling"})
    assert table.miles == 125
    assert not {"Trailblazing", "Hauling"} & {attempt.activity for attempt in table.of(ev.Attempted)}


def test_a_ship_is_boarded_at_a_coast_and_left_on_walking_inland():
    with pytest.raises(RuleError, match="only on the coast"):
        Table("..~").play(Board())
    table = Table(".~~~..").play(Board("longship")).go(to=at(6))
    assert (table.stop, table.party.ship) == ("arrived", "")
    with pytest.raises(RuleError, match="open water"):
        Table(".~~").play(Board()).go(to=at(3)).play(Disembark())


def test_a_course_by_compass_never_abandons_the_ship():
    table = Table(".~~...").play(Board()).go(days=3)
    assert (table.stop, table.party.position, table.party.ship) == ("unreachable", at(4), "Sailing Ship")
    with pytest.raises(RuleError, match="no water that way"):
        table.go()
    bay = Table(TextLand("...", ".~.", "~~~"), start=at(2)).play(Board()).go(direction="E")
    assert bay.of(ev.Entered)[0].place == at(2, col=2)


def test_a_ships_hold_takes_what_no_party_could_carry():
    table = Table(".~~~").play(Board()).play(Overrule(supplies=5000)).go(to=at(4))
    assert table.party.supplies == 4996


def test_walking_into_the_sea_or_off_the_map_stops_with_the_reason():
    assert Table("..~").go(days=3).stop == "unreachable"
    assert Table("..").go(days=3).stop == "edge"


def test_east_is_a_zigzag_along_one_row():
    table = Table(TextLand(*["....."] * 9), start=at(3)).go(days=2, direction="east")
    assert table.party.position == at(3, col=7)
