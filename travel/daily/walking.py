"""A day's movement, spent hex by hex as a budget of time. The party steers from where it believes it is."""

from typing import Literal

from travel import events as ev
from travel.daily import encounters
from travel.daily.activities import Duty, pool_for
from travel.daily.chooser import NAVIGATING
from travel.daily.pace import at_sea, on_land, points_off
from travel.daily.routing import Link, is_port, link, plan
from travel.daily.sight import disprove_rumours, find_sites, look, put_right, settlement
from travel.errors import RuleError
from travel.hexes import MILES_PER_HEX, STEPS, Hex
from travel.party.checks import MIXED, Pool, throw
from travel.party.load import Outfit, burden
from travel.party.purse import pay, supply_price
from travel.state import DAY, Day, Ledger, Orders, Stretch
from travel.surroundings import OPEN_WATER, Ground, Land
from travel.turn import Turn

COMPASS = {"N": "0", "NE": "1", "E": "12", "SE": "2", "S": "3", "SW": "4", "W": "54", "NW": "5"}
_HEX = MILES_PER_HEX * DAY
_STEP_OF = {str(index): step for index, step in enumerate(STEPS)}
_LOOK_AHEAD = 6
SHIPBOARD = "shipboard"


def top_up(turn: Turn, orders: Orders) -> None:
    """Keep a course by compass planned for a day ahead, and plan a way that has been forgotten."""
    if orders.direction is not None and len(orders.path) < _LOOK_AHEAD:
        orders.path += COMPASS[orders.direction] * _LOOK_AHEAD
    elif not (orders.path or turn.party.lost or turn.camp_here):
        replan(turn, orders)


def next_hex(place: Hex, orders: Orders) -> Hex:
    return place + _STEP_OF[orders.path[0]] if orders.path else place


def use_the_wind(turn: Turn, orders: Orders) -> None:
    """Of the steps across open water, take first those that today's wind favours. The way is no longer."""
    if orders.goal is None or orders.via:
        return
    party, wind = turn.party, turn.scene.sky.wind(turn.day)
    # A step that is already begun is finished.
    begun = int(party.progress > 0)
    start = party.position + sum(_STEP_OF[digit] for digit in orders.path[:begun])
    ahead = orders.path[begun:]
    crossing = _afloat(turn.land, start, ahead)
    speeds = turn.rules.ships[party.ship].wind
    course = "".join(sorted(crossing, key=lambda digit: -speeds[points_off(int(digit) - wind)]))
    if _afloat(turn.land, start, course) == course:
        orders.path = orders.path[:begun] + course + ahead[len(course) :]


def _afloat(land: Land, place: Hex, path: str) -> str:
    """As much of a path as keeps to open water."""
    for steps, digit in enumerate(path):
        ground = land.ground(place := place + _STEP_OF[digit])
        if ground is None or ground.landscape != OPEN_WATER:
            return path[:steps]
    return path


def first_trackless(turn: Turn, orders: Orders) -> Ground | None:
    """The ground on which the party expects to leave its landmarks today, if it does."""
    place, lost = turn.party.position, turn.party.lost
    for digit in orders.path[:_LOOK_AHEAD]:
        by = link(turn.land, place, place := place + _STEP_OF[digit])
        if lost or not by:
            return (by != "sea" and turn.land.ground(place)) or turn.ground
    return turn.ground if lost else None


def replan(turn: Turn, orders: Orders) -> None:
    if orders.goal is not None:
        try:
            orders.path = plan(
                turn.scene, turn.party, orders.goal, orders.via, orders.route, orders.march
            ).path
        except RuleError as refusal:
            orders.path = ""
            _block(turn, "unreachable", str(refusal))


def _block(turn: Turn, reason: ev.Stop, detail: str) -> None:
    turn.emit(ev.Stopped(reason, detail))
    turn.halt(reason)
    turn.camp_here = True


def restock(turn: Turn) -> None:
    party = turn.party
    load, capacity = burden(turn.rules, party)
    wanted = max(0, min(party.full_packs - party.supplies, capacity - load))
    if party.purse is not None and (market := settlement(turn)):
        price = supply_price(turn, market)
        wanted = min(wanted, party.purse // price)
        pay(turn, wanted * price, "supplies")
    turn.supplies(wanted, "bought")


class Walk:
    """One day on the move."""

    def __init__(
        self, turn: Turn, today: Day, orders: Orders, outfit: Outfit, duties: list[Duty], banes: int
    ) -> None:
        self.turn, self.today, self.orders, self.outfit, self.banes = turn, today, orders, outfit, banes
        self.navigators = [duty for duty in duties if duty[2].navigates]

    @property
    def ledger(self) -> Ledger:
        assert self.today.ledger
        return self.today.ledger

    def navigation(self, ground: Ground) -> tuple[str, Pool]:
        """Who leads the day's secret roll, and with what dice."""
        if not self.navigators:
            return "", Pool(0, 0, 0)
        leader, task, activity = self.navigators[0]
        names = tuple([member.name for member, _, _ in self.navigators])
        where = ground.landscape, False, self.banes
        return leader.name, pool_for(self.turn.rules, self.outfit, names, task, activity, *where)

    def navigate(self, ground: Ground) -> None:
        """The day's one secret roll. With no navigator, the party strays."""
        turn, party = self.turn, self.turn.party
        who, dice = self.navigation(ground)
        faces, successes = ((), 0) if party.astray_due else throw(turn, who, NAVIGATING, dice, False)
        if successes == MIXED:
            _, task, activity = self.navigators[0]
            self.ledger.effects += ((who, task.activity.lower(), activity.cost),)
        party.astray_due = False
        self.today.veer = veer = 0 if successes else turn.roll("", "Veer", 1, 2)[0] * 2 - 3
        turn.emit(ev.Navigated(dice.sides, faces, dice.target, successes, veer, who=who))
        if successes and party.lost:
            self._find_bearings("navigator")

    def _find_bearings(self, by: Literal["navigator", "road", "site", "coast"]) -> None:
        turn, party = self.turn, self.turn.party
        self.today.veer = 0
        if party.lost:
            mistaken_for = party.believed
            put_right(turn)
            party.sure = True
            turn.emit(ev.FoundBearings(by, mistaken_for))
            replan(turn, self.orders)

    def _may_enter(self, ground: Ground) -> bool:
        turn = self.turn
        if ground.landscape != OPEN_WATER or turn.party.ship or turn.ground.landscape == OPEN_WATER:
            return True
        return self.orders.route == "sea" and is_port(turn.land, turn.party.position)

    def next_step(self) -> tuple[int, Hex, Ground, Link] | None:
        """The heading meant, and the hex to which it truly leads. None if the party goes no further."""
        turn, party, orders, land = self.turn, self.turn.party, self.orders, self.turn.land
        while orders.path and not turn.camp_here:
            top_up(turn, orders)
            here, heading = party.position, int(orders.path[0])
            lost = here != party.believed
            there = here + STEPS[heading]
            ground, by = land.ground(there), link(land, here, there)
            if party.ship and orders.direction and ground and by != "sea":
                _block(turn, "unreachable", "The ship has made landfall. Turn, or disembark to walk on.")
                break
            if self.today.veer is None and (lost or (ground and not by and not party.sure)):
                self.navigate(ground if ground and by != "sea" else turn.ground)
                continue
            aside = here + STEPS[(heading + (self.today.veer or 0)) % 6]
            # Nobody who means to go across country takes a road by mistake.
            if self.today.veer and not by and ground and aside not in land.roads(here):
                there = aside
                ground, by = land.ground(there), link(land, here, there)
            expected = land.ground(party.believed + STEPS[heading]) if lost else ground
            if lost or there != here + STEPS[heading]:
                if not (ground and expected) or by == "sea" or expected.landscape == OPEN_WATER:
                    self._find_bearings("coast")
                    continue
            elif ground is None:
                _block(turn, "edge", "The map ends here, and cannot grow any further this way.")
            elif not self._may_enter(ground):
                if orders.goal is None:
                    _block(turn, "unreachable", "Open water lies ahead. Turn aside, or board a ship.")
                replan(turn, orders)
                continue
            if ground:
                return heading, there, ground, by
        return None

    def pace(self, heading: int, ground: Ground, by: Link, encumbered: bool) -> tuple[ev.Terms, int]:
        turn, weather, extras = self.turn, self.today.weather, self.ledger.miles
        if by == "sea":
            ship = turn.party.ship or next(iter(turn.rules.ships))
            return at_sea(turn.rules, ship, heading - turn.scene.sky.wind(turn.day), weather, extras)
        return on_land(
            turn.rules, self.outfit, ground, by == "road", weather, extras, self.today.march, encumbered
        )

    def go(self, encumbered: bool) -> None:
        """Move until the time is spent, or something stops the party."""
        turn, party, today = self.turn, self.turn.party, self.today
        legs: dict[ev.Terms, int] = {}
        before = today.covered
        while today.time and not turn.paused and (step := self.next_step()):
            heading, there, ground, by = step
            if (by == "sea") != bool(party.ship):
                self._change_ship()
            terms, miles = self.pace(heading, ground, by, encumbered)
            if not miles and turn.auto and not today.march and not today.covered and by != "sea":
                today.march = 1
                continue
            if heading != party.heading:
                party.heading, party.progress = heading, 0
            time = encounters.time_to_next(turn, today)
            gained = min(miles * time, _HEX - party.progress)
            party.progress += gained
            crossed = party.progress == _HEX
            spent = gained // miles if crossed else time
            today.covered += gained
            today.overloaded += spent * (encumbered and by != "sea")
            legs[terms] = legs.get(terms, 0) + gained
            today.stretches += (Stretch(*wear_of(turn, ground, by), ground.danger, spent),)
            due = encounters.spend_time(turn, today, spent)
            if crossed:
                self._enter(heading, there, ground, by)
            if due and not settlement(turn):
                encounters.by_day(turn, today)
        today.miles = _in_miles(today.covered)
        miles = today.miles - _in_miles(before)
        if legs and (miles or not (turn.paused or before)):
            turn.emit(ev.Travelled(_in_whole_miles(legs, before), amount=miles))

    def _change_ship(self) -> None:
        party, left = self.turn.party, self.turn.party.ship
        party.ship = "" if left else next(iter(self.turn.rules.ships))
        self.turn.emit(ev.Roster("disembarked" if left else "boarded", left or party.ship))

    def _enter(self, heading: int, there: Hex, ground: Ground, by: Link) -> None:
        turn, party, orders, land = self.turn, self.turn.party, self.orders, self.turn.land
        party.position, party.progress, party.sure = there, 0, False
        party.believed += STEPS[heading]
        orders.path = orders.path[1:]
        turn.emit(ev.Entered(ground.biome, by, ground.landscape))
        sites = land.sites(there)
        if there != party.believed:
            self.today.strayed = True
            charted = turn.scene.knowledge.sites
            if settlement(turn) or any(charted.get(site.site_id) == there for site in sites):
                self._find_bearings("site")
            elif land.roads(there):
                self._find_bearings("road")
        while orders.via and orders.via[0] == party.believed:
            orders.via = orders.via[1:]
        look(turn)
        self.ledger.water = self.ledger.water or has_water(turn, ground)
        if sites:
            if any(not site.rank for site in find_sites(turn, "scout" if self.ledger.finds_sites else None)):
                turn.pause("discovery")
            if orders.resupply and settlement(turn):
                restock(turn)
        turn.hooks.entered(turn)

    def finish(self) -> None:
        """Arrive, if the party is at its goal by its own reckoning."""
        turn, party, orders = self.turn, self.turn.party, self.orders
        if orders.goal != party.believed or orders.path:
            return
        # The day's travel is over, so there are no hours to keep.
        turn.paused = False
        if not party.lost:
            turn.emit(ev.Arrived(refuge=orders.retreating))
            disprove_rumours(turn)
            party.orders, turn.stop = None, "turned back" if orders.retreating else "arrived"
            return
        # A settlement that is not there leaves no doubt, so automatic play casts about for it.
        settlements = [site for site in turn.land.sites(party.believed) if site.rank]
        if party.disoriented or (turn.auto and any(not site.hidden for site in settlements)):
            party.disoriented = True
            if not any(isinstance(event, ev.Disoriented) for event in turn.events):
                turn.emit(ev.NotThere())
            turn.alert("lost")
            turn.stop = "lost" if turn.stop == "astray" else turn.stop
        else:
            turn.emit(ev.Arrived())
            disprove_rumours(turn)
            turn.halt("lost")


def wear_of(turn: Turn, ground: Ground, by: Link) -> tuple[str, int]:
    """The cause and the amount of a day's stress from the ground underfoot."""
    rules = turn.rules
    if by == "sea":
        return SHIPBOARD, rules.ships[turn.party.ship or next(iter(rules.ships))].stress
    relief = rules.paces.road_relief * (by == "road")
    return ground.landscape.lower(), max(0, rules.landscapes[ground.landscape].stress - relief)


def has_water(turn: Turn, ground: Ground) -> bool:
    dry = turn.rules.landscapes[ground.landscape].dry
    return not dry or bool(turn.land.rivers(turn.party.position)) or settlement(turn) is not None


def _in_miles(length: int) -> int:
    return (length + DAY // 2) // DAY


def _in_whole_miles(legs: dict[ev.Terms, int], so_far: int) -> tuple[tuple[ev.Terms, int], ...]:
    """Rounded so that the legs add up to the day."""
    rounded = []
    for terms, length in legs.items():
        rounded.append((terms, _in_miles(so_far + length) - _in_miles(so_far)))
        so_far += length
    return tuple(rounded)
