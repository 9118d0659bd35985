"""Encounters in daily travel, and days that stop for them."""

import msgspec
import pytest

from tests.travel.table import BLIZZARD, DRIZZLE, MIST, Table, TextLand, at, party_of, person
from travel import commands as cmd
from travel import engine
from travel import events as ev
from travel.errors import RuleError
from travel.state import Party
from travel.surroundings import Creature, Denizen, Site, Wildlife

WOLF = Creature(
    name="Wolf", cr=0.25, ac=13, hp=11, number="2d4", doing=("Howling",), sign="Prints", temper="predatory"
)
TROLL = Creature(name="Troll", cr=5, ac=15, hp=84, sign="A green finger", temper="ravening")
PEDLAR = Creature(name="Pedlar", sort="people", cr=0, ac=10, hp=5, temper="peaceable")
DEN = Site("den", "Grey Den", "Cave / Cavern")
CERTAIN = {"Encounter check": {1: 100}}


class Only(Wildlife):
    def __init__(self, *denizens):
        self.denizens = [each if isinstance(each, Denizen) else Denizen(each) for each in denizens]

    def table(self, place, season, night):
        return self.denizens

    cast = table

    def everyone(self):
        return self.denizens


def wild(land="W" * 20, *denizens, dice=CERTAIN, **more):
    table = Table(land, dice=dice, **more)
    table.scene.wildlife = Only(*denizens or [WOLF])
    return table


def meeting(table):
    (only,) = table.of(ev.Meeting)
    return only


@pytest.mark.parametrize(("letter", "chance"), [("w", 9), ("W", 19), ("!", 35), ("X", 58)])
def test_the_days_chance_follows_the_danger(letter, chance):
    def meets(face):
        return bool(wild(letter * 9, dice={"Encounter check": face}).go(auto=True).of(ev.Meeting))

    assert (meets(101 - chance), meets(100 - chance)) == (True, False)


@pytest.mark.parametrize(("letter", "chance"), [("w", 3), ("W", 9), ("!", 22), ("X", 42)])
def test_so_does_the_nights(letter, chance):
    def hours(face):
        return [each.hour for each in wild(letter * 9, dice={"Night check": face}).go().of(ev.Meeting)]

    assert (hours(101 - chance), hours(100 - chance)) == ([-1], [])


def test_nothing_is_met_in_a_settlement_or_in_a_severe_storm():
    always = {"Encounter check": 100, "Night check": 100}
    town = TextLand("X").put(at(1), Site("town", "Ham", "Town", False, 2))
    assert not wild(town, dice=always).play(cmd.Rest(5)).of(ev.Meeting)
    assert not wild("X", dice=always, sky=BLIZZARD).play(cmd.Rest(2)).of(ev.Meeting)


def test_an_encounter_stops_play_with_hours_left_and_asks_nothing():
    table = wild(dice={"Encounter check": {1: 91}}).go(dice=("players",))
    assert (table.stop, table.party.day, table.party.pending) == ("encounter", 1, None)
    assert (table.party.today.time, meeting(table).hour) == (18_000, 5)
    assert not table.of(ev.Camped) and not table.of(ev.MeetingEnded)


def test_a_stop_costs_no_miles_and_survives_a_save():
    do = {"Ada": "trailblazing", "Bo": "foraging"}
    whole, stopped = wild(dice={}).go(do=do), wild(dice={"Encounter check": {1: 91}}).go(do=do)
    stopped.party = msgspec.json.decode(msgspec.json.encode(stopped.party), type=Party)
    stopped.play(cmd.Travel())
    assert stopped.miles == whole.miles == 20
    stopped.party.met = ""
    assert stopped.party == whole.party
    assert not stopped.of(ev.Attempted) and not stopped.of(ev.Dawn)


def test_a_discovery_stops_play_in_the_same_way():
    land = TextLand("." * 9).put(at(2), Site("mill", "Old Mill", "Windmill", hidden=False))
    table = Table(land).go()
    assert (table.stop, table.party.position, table.party.day) == ("discovery", at(2), 1)
    assert table.play(cmd.Travel()).miles == 20


def test_the_rest_of_a_stopped_day_can_be_spent_otherwise():
    def stopped():
        return wild(dice={"Encounter check": {1: 91}}).go()

    camped = stopped().play(cmd.Rest())
    assert (camped.party.day, camped.miles, camped.party.supplies) == (2, 8, 16)
    assert [each.why for each in stopped().play(cmd.Search()).of(ev.Halted)] == ["camp", "search"]
    assert stopped().play(cmd.Delve(120)).play(cmd.Travel()).miles == 12


def test_both_halves_of_a_party_that_splits_have_the_hours_and_the_food_is_found_once():
    table = wild(dice={"Encounter check": {1: 91}}).go(do={"Bo": "foraging"})
    stay, leave = (step.party for step in engine.split(table.scene, table.party, "Two", ["Bo"], None))
    assert stay.today.time == leave.today.time == 18_000
    assert (stay.today.ledger.food, leave.today.ledger.food) == ((), (("Bo", "foraging", 2),))
    assert engine.merge(table.scene, stay, leave).party.today == table.party.today


def test_an_encounter_says_who_how_many_how_far_and_how_hard():
    table = wild(dice=CERTAIN | {"Number met": 3, "Distance": 4, "Reaction": 3}).go()
    met = meeting(table)
    assert (met.band.count, met.feet, met.reaction, met.band.threat) == (6, 80, "stalking", "deadly")
    aloud, gm = next(told for told, event in zip(table.told(), table.events, strict=True) if event is met)
    assert aloud == "Early in the morning, Ada spots six wolves 80 feet off, howling. You have not been seen."
    assert "Wolf x6: deadly for this party. CR 1/4, AC 13, 11 hp" in gm


@pytest.mark.parametrize(("level", "threat"), [(1, "deadly"), (5, "medium"), (9, "easy"), (20, "trivial")])
def test_the_threat_is_measured_against_the_partys_levels(level, threat):
    party = party_of(*(person(name, level=level) for name in ("Ada", "Bo", "Cy", "Di")))
    assert meeting(wild("X" * 9, TROLL, party=party).go()).band.threat == threat


def test_a_scout_sees_first_where_nobody_else_would():
    dice = CERTAIN | {"Stealth": 12, "Alertness": 10}
    assert meeting(wild(dice=dice).go()).first == "they"
    scouted = meeting(wild(dice=dice).go(do={"Cy": "scouting"}))
    assert (scouted.first, scouted.who) == ("party", "Cy")


def test_mist_hides_what_fair_weather_shows():
    dice = CERTAIN | {"Stealth": 8, "Alertness": 20}
    assert [meeting(wild(dice=dice, sky=sky).go()).first for sky in (DRIZZLE, MIST)] == ["both", "they"]


def test_a_watch_with_nobody_left_for_it_is_not_kept():
    def watch(number, *names):
        dice = {"Night check": 100, "Watch": number, "Alertness": 20}
        met = meeting(wild(dice=dice, party=party_of(*map(person, names))).play(cmd.Rest()))
        return met.who, met.first

    assert watch(3, "Ada", "Bo", "Cy") == ("Cy", "both")
    assert watch(3, "Ada", "Bo") == ("", "they")


def test_what_is_far_too_great_for_the_place_is_mostly_a_sign():
    dice = CERTAIN | {"Sign": 50}
    assert [bool(meeting(wild(land * 9, TROLL, dice=dice).go()).reaction) for land in "WX"] == [False, True]


def test_one_from_a_lair_is_a_clue_to_it():
    def walk(dice):
        land = TextLand("W" * 9).put(at(3), DEN)
        return wild(land, Denizen(WOLF, 1, DEN, at(3)), dice=dice).go(auto=True)

    clued = walk(CERTAIN)
    assert [each.by for each in clued.of(ev.Discovered)] == ["trail"] and not walk({}).of(ev.Discovered)
    aloud = " ".join(told.aloud for told in clued.told())
    assert "There are tracks to follow, from the south." in aloud.split("Grey Den")[0]


@pytest.mark.parametrize(
    ("creature", "dice", "went", "stress"),
    [
        (WOLF, {"Alertness": 20}, "fought", 1),
        (WOLF, {"Alertness": 20, "Stealth": 20}, "fought", 2),
        (WOLF, {}, "avoided", 0),
        (TROLL, {"Alertness": 20}, "fled", 2),
        (PEDLAR, {}, "talked", 0),
    ],
)
def test_automatic_play_settles_an_encounter_and_goes_on(creature, dice, went, stress):
    table = wild("X" * 9, creature, dice=CERTAIN | dice).go(auto=True)
    assert (table.stop, [each.went for each in table.of(ev.MeetingEnded)]) == ("days", [went])
    assert table.changes(ev.StressChanged, "Ada").get("encounter", 0) == stress


def test_the_gm_may_call_for_an_encounter_and_record_how_it_went():
    table = wild(dice={})
    with pytest.raises(RuleError, match="no encounter yet"):
        table.play(cmd.EndMeeting("fled"))
    assert meeting(table.play(cmd.Meet(creature="wolf"))).band.denizen.creature == WOLF
    assert table.play(cmd.EndMeeting("fought", 2)).stresses == [2] * 4
    with pytest.raises(RuleError, match="No creature of the rules lives here"):
        Table("W").play(cmd.Meet())


@pytest.mark.parametrize(("complication", "foes"), [("Ambush", ("Wolf", 2)), ("Terror", ("Troll", 1))])
def test_doom_buys_foes_to_match_its_price_and_leaves_the_fight_to_the_table(complication, foes):
    party = party_of(*(person(name, level=1 if complication == "Ambush" else 2) for name in "ABCD"))
    table = wild("W", WOLF, TROLL, PEDLAR, dice={}, party=party).play(cmd.Overrule(doom=40))
    met = meeting(table.play(cmd.SpendDoom(complication=complication)))
    assert ((met.band.denizen.creature.name, met.band.count), met.reaction) == (foes, "hostile")
    assert table.stresses == [0] * 4 and not table.of(ev.MeetingEnded)


def test_what_doom_offers_fits_the_place_and_runs_from_one_to_forty():
    def offers(land):
        table = wild(land, WOLF, dice={})
        return {name: price for name, price, _ in engine.doom_offers(table.scene, table.party)}

    assert (min(offers("m").values()), max(offers("m").values())) == (1, 40)
    assert {"Rockfall", "Avalanche"} <= offers("m").keys() - offers("s").keys()
    assert "Mire" in offers("s").keys() - offers("m").keys()
