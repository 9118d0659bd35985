from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.travel.table import FixedSky, Table, TextLand, at, party_of
from travel import events as ev
from travel.commands import Board, Travel
from travel.daily.routing import plan
from travel.errors import RuleError
from travel.hexes import STEPS, col_row
from travel.sheets import Animal, Vehicle
from travel.surroundings import Site

MILES_A_DAY = {"Plains": 20, "Woods": 15, "Swamp": 10, "Mountains": 5}
PORT = Site("port", "Saltby", "Town", False, 2)
WAGON = party_of(animals=(Animal("Ox", "Ox"),), vehicles=(Vehicle("Cart", "Ox"),))


def route(land, goal, party=None, **options):
    table = Table(land, party)
    return plan(table.scene, table.party, goal, **options)


def days_for(land, start, end):
    return Fraction(6, MILES_A_DAY[land.ground(end).landscape] + 5 * (end in land.roads(start)))


def least_days(land, start):
    """Relax every step until nothing improves: slow, and plainly right."""
    best, improved = {start: 0}, True
    while improved:
        improved = False
        for place, step in [(place, step) for place in best for step in STEPS]:
            ground = land.ground(place + step)
            if ground and ground.landscape in MILES_A_DAY:
                days = best[place] + days_for(land, place, place + step)
                if days < best.get(place + step, 999):
                    best[place + step], improved = days, True
    return best


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.text("..wsm~", min_size=6, max_size=6), min_size=6, max_size=6),
    st.integers(1, 6),
    st.integers(1, 6),
)
def test_the_quickest_route_is_as_quick_as_any(columns, col, row):
    land = TextLand("." + columns[0][1:], *columns[1:])
    if "~" not in columns[2]:
        land.join([at(each, col=3) for each in range(1, 7)])
    best = least_days(land, at(1)).get(at(row, col))
    if best is None:
        with pytest.raises(RuleError):
            route(land, at(row, col))
    else:
        places = route(land, at(row, col)).places
        assert (places[0], places[-1]) == (at(1), at(row, col))
        # The planner leans 2% toward roads.
        assert sum(days_for(land, *step) for step in pairwise(places)) <= best * Fraction(102, 100)


def test_a_route_gives_its_miles_and_days():
    found = route(TextLand("." * 11), at(11))
    assert (found.miles, found.days) == (60, 3)


def test_the_safest_route_goes_round_danger():
    land = TextLand("wXXXw", "wwwww")
    assert at(3) in route(land, at(5)).places
    assert not {at(2), at(3), at(4)} & set(route(land, at(5), kind="safest").places)


def test_the_road_route_keeps_to_a_longer_road():
    road = [at(1), at(1, 2), at(2, 3), at(3, 3), at(3, 2), at(4)]
    land = TextLand("....", "wwww", "wwww").join(road)
    assert route(land, at(4)).miles == 18
    assert route(land, at(4), kind="road").places == road


def test_a_party_passes_through_each_waypoint_in_order():
    table = Table(TextLand(*["....."] * 5)).go(days=9, to=at(1), via=(at(5, 5), at(1, 5)))
    trail = [each.place for each in table.of(ev.Entered)]
    assert trail.index(at(5, 5)) < trail.index(at(1, 5))
    assert (table.stop, trail[-1]) == ("arrived", at(1))


@pytest.mark.parametrize(
    ("land", "goal", "party", "why"),
    [
        ("..", at(5), None, "beyond the edge"),
        ("..~", at(3), None, "open water"),
        (".~.", at(3), None, "sea lies between"),
        (".m.", at(3), WAGON, "too rough for the wagon"),
    ],
)
def test_an_unreachable_goal_says_why(land, goal, party, why):
    with pytest.raises(RuleError, match=why):
        Table(land, party).play(Travel(to=goal))


def test_a_forced_march_gets_a_wagon_over_the_mountains():
    assert Table(".m.", WAGON).go(days=9, to=at(3), march=1).stop == "arrived"


def test_the_sea_route_takes_ship_at_a_port():
    table = Table(TextLand("..~~~~..").put(at(2), PORT)).go(days=3, to=at(8), route="sea")
    assert [each.change for each in table.of(ev.Roster)] == ["boarded", "disembarked"]
    assert table.party.position == at(8)
    with pytest.raises(RuleError, match="no port"):
        route(TextLand("..~~~~.."), at(8), kind="sea")


def test_a_ship_cannot_be_carried_overland_but_may_call_at_a_shore():
    with pytest.raises(RuleError):
        Table(".~..~.").play(Board()).play(Travel(to=at(6)))
    assert Table(".~.~.").play(Board()).go(days=3, to=at(5), via=(at(3),)).stop == "arrived"


def test_a_way_that_has_closed_is_planned_again():
    land = TextLand("." * 9, "." * 9)
    table = Table(land).go(to=at(9))
    land.grounds[at(6)] = TextLand("~").ground(at(1))
    assert table.play(Travel()).stop == "arrived"


def test_the_safest_route_keeps_a_wild_road_rather_than_go_far_round_with_no_landmark():
    land = TextLand("wWWww", "wwwww", road=True)
    assert route(land, at(5), kind="safest").places == [at(row) for row in range(1, 6)]


@pytest.mark.parametrize(("wind", "hexes_east"), [(2, 15), (3, 0)])
def test_a_ship_sails_first_the_part_of_its_way_that_the_wind_favours(wind, hexes_east):
    """The way is 15 hexes south-east and 30 south, and a day with the wind astern is 20."""
    sea = TextLand("." + "~" * 44, *["~" * 45] * 15)
    goal = at(1) + 15 * STEPS[2] + 30 * STEPS[3]
    table = Table(sea, sky=FixedSky(wind=wind)).play(Board()).go(to=goal, navigator=None)
    assert col_row(table.party.position)[0] - 1 == hexes_east
    assert len(table.party.orders.path) == 45 - 20
    assert table.play(Travel()).stop == "arrived"
