"""A party does not march, starve or freeze itself to death for want of a decision."""

from tests.travel.table import BLIZZARD, DRIZZLE, Table, TextLand, at, party_of, person, rules_with
from travel import commands as cmd
from travel import events as ev
from travel.sheets import Animal
from travel.surroundings import Site

HOME = Site("home", "Ham", "Town", False, 2)


def test_a_day_that_would_make_no_miles_is_spent_in_camp():
    table = Table("mmm", sky=DRIZZLE).go()
    assert (table.stop, [each.why for each in table.of(ev.Halted)]) == ("stalled", ["hard going"])
    assert "mountains" not in table.changes(ev.StressChanged) and not table.of(ev.Navigated)


def test_a_hunter_with_empty_packs_stops_to_hunt():
    hunter = party_of(person("Ada", backgrounds=("Hunter",), gear=("Bow",)), supplies=0)
    table = Table(TextLand("w" * 20, road=True), hunter).play(cmd.Overrule(stress={"Ada": 5}))
    table.play(cmd.Travel(to=at(20), days=1, auto=True))
    assert [each.why for each in table.of(ev.Halted)] == ["gathering"]
    assert table.party.supplies > 0


def test_a_party_turns_back_when_going_on_would_kill_it():
    table = Table(TextLand("." + "i" * 24).put(at(1), HOME), party_of(supplies=40))
    table.play(cmd.Travel(to=at(25), auto=True, do=table.idle(Di="navigating")))
    assert (table.stop, table.party.position, len(table.party.living)) == ("turned back", at(1), 4)
    assert [each.refuge for each in table.of(ev.TurnedBack)] == ["Ham"]


def test_a_shelter_is_sought_once_and_gets_better_each_day():
    table = Table("h", sky=BLIZZARD, dice={"Shelter": 10}).play(cmd.Rest(3))
    assert [
        each.amount for each in table.of(ev.StressChanged) if (each.who, each.cause) == ("Ada", "blizzard")
    ] == [6, 2]
    assert len(table.of(ev.Attempted)) == 1


def test_the_peoples_food_for_the_way_is_kept_from_the_animals():
    def fodder(goal):
        party = party_of(animals=(Animal("Mule"),), supplies=24)
        return (
            Table(TextLand("w" * 30, road=True), party)
            .go(to=at(goal))
            .changes(ev.SuppliesChanged)
            .get("fodder", 0)
        )

    assert (fodder(6), fodder(30)) == (-5, 0)


def test_nobody_is_sent_to_work_from_an_inn():
    hunters = party_of(person("Ada", backgrounds=("Hunter",), gear=("Bow",)), supplies=0)
    assert not Table(TextLand("w").put(at(1), HOME), hunters).play(cmd.Rest(3)).of(ev.Attempted)


def test_hunting_by_the_table_takes_hours_and_ice_yields_little():
    def hunt(letter, command):
        hunter = party_of(
            person("Ada", backgrounds=("Hunter",), gear=("Bow",)), *map(person, "BCD"), supplies=30
        )
        table = Table(letter * 9, hunter, dice={"Hunting": 3}, rules=rules_with(travel={"hunting": "table"}))
        return command(table)

    def rest(table):
        return table.play(cmd.Rest(do=table.idle(Ada="hunting"))).changes(ev.SuppliesChanged)["deer"]

    assert (hunt("w", rest), hunt("i", rest)) == (16, 3)
    assert hunt(".", lambda table: table.go(do={"Ada": "hunting"}, navigator="D").miles) == 15


def test_a_forager_whose_dice_match_finds_something_of_value():
    def finds(faces):
        return [
            each.what
            for each in Table("w" * 9, dice={"Foraging": faces}).go(do={"Ada": "foraging"}).of(ev.Prized)
        ]

    assert (finds((2, 2)), finds((1, 2)), finds((5, 5))) == (["a truffle as big as a fist"], [], [])
