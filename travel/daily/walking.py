"""A day's movement, spent hex by hex as a budget of time. The party steers from where it believes it is."""

from typing import Literal

from travel import events as ev
from travel.daily.activities import Ledger, pool_for
from travel.daily.chooser import NAVIGATING
from travel.daily.pace import at_sea, on_land, points_off
from travel.daily.routing import is_port, plan
from travel.daily.sight import find_sites, look, put_right, settlement
from travel.errors import RuleError
from travel.hexes import MILES_PER_HEX, STEPS, Hex
from travel.party.checks import MIXED, throw
from travel.party.load import Outfit, burden
from travel.rules.daily import Activity
from travel.state import Member, Orders, Task
from travel.surroundings import OPEN_WATER, Ground, Land
from travel.turn import Day, Turn

DAY = 36_000
"""Ten hours, in seconds. At one mile a day a second covers one unit of `Party.progress`."""
HOUR = DAY // 10
COMPASS = {"N": "0", "NE": "1", "E": "12", "SE": "2", "S": "3", "SW": "4", "W": "54", "NW": "5"}
_HEX = MILES_PER_HEX * DAY
_STEP_OF = {str(index): step for index, step in enumerate(STEPS)}
_LOOK_AHEAD = 6
Link = Literal["", "road", "river", "sea"]


def link(land: Land, start: Hex, end: Hex) -> Link:
    """What leads from one hex to the next, so that no navigator is needed."""
    if end in land.roads(start):
        return "road"
    here, there = land.ground(start), land.ground(end)
    if here is None or there is None:
        return ""
    if here.landscape == OPEN_WATER or there.landscape == OPEN_WATER:
        return "sea"
    return "river" if (here.landmark and there.landmark) or end in land.rivers(start) else ""


def top_up(orders: Orders) -> None:
    """Keep a course by compass planned for a day ahead."""
    if orders.direction is not None and len(orders.path) < _LOOK_AHEAD:
        orders.path += COMPASS[orders.direction] * _LOOK_AHEAD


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


def is_trackless(turn: Turn, orders: Orders) -> bool:
    """Whether the party expects to leave its landmarks today."""
    place = turn.party.position
    for digit in orders.path[:_LOOK_AHEAD]:
        if not link(turn.land, place, place := place + _STEP_OF[digit]):
            return True
    return turn.party.lost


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
    turn.supplies(max(0, min(party.full_packs - party.supplies, capacity - load)), "bought")


class Walk:
    """One day on the move."""

    def __init__(
        self,
        turn: Turn,
        today: Day,
        orders: Orders,
        outfit: Outfit,
        duties: list[tuple[Member, Task, Activity]],
        banes: int,
        ledger: Ledger,
    ) -> None:
        self.turn, self.today, self.orders, self.outfit = turn, today, orders, outfit
        self.banes, self.ledger = banes, ledger
        self.navigators = [duty for duty in duties if duty[2].navigates]
        self.veer: int | None = None
        self.march = 0
        self.time_in: dict[tuple[Ground, Link], int] = {}
        self.watered = False

    def navigate(self, ground: Ground) -> None:
        """The day's one secret roll. With no navigator, the party strays."""
        turn, party = self.turn, self.turn.party
        who, sides, target, successes = "", 0, 0, 0
        faces: tuple[int, ...] = ()
        if self.navigators:
            leader, task, activity = self.navigators[0]
            names = tuple([member.name for member, _, _ in self.navigators])
            dice = pool_for(
                turn.rules, self.outfit, names, task, activity, ground.landscape, False, self.banes
            )
            who, sides, target = leader.name, dice.sides, dice.target
            if not party.astray_due:
                faces, successes = throw(turn, who, NAVIGATING, dice, False)
            if successes == MIXED:
                self.ledger.effects.append((leader, task.activity.lower(), activity.cost))
        party.astray_due = False
        self.veer = 0 if successes else turn.roll("", "Veer", 1, 2)[0] * 2 - 3
        turn.emit(ev.Navigated(sides, faces, target, successes, self.veer, who=who))
        if successes and party.lost:
            self._find_bearings("navigator")

    def _find_bearings(self, by: Literal["navigator", "road", "site", "coast"]) -> None:
        turn, party = self.turn, self.turn.party
        self.veer = 0
        if party.lost:
            mistaken_for = party.believed
            put_right(turn)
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
            top_up(orders)
            here, heading = party.position, int(orders.path[0])
            lost = here != party.believed
            there = here + STEPS[heading]
            ground, by = land.ground(there), link(land, here, there)
            if party.ship and orders.direction and ground and by != "sea":
                _block(turn, "unreachable", "The ship has made landfall. Turn, or disembark to walk on.")
                break
            if self.veer is None and (lost or (ground and not by)):
                self.navigate(ground if ground and by != "sea" else turn.ground)
                continue
            aside = here + STEPS[(heading + (self.veer or 0)) % 6]
            # Nobody who means to go across country takes a road by mistake.
            if self.veer and not by and ground and aside not in land.roads(here):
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
        return on_land(turn.rules, self.outfit, ground, by == "road", weather, extras, self.march, encumbered)

    def go(self, encumbered: bool) -> int:
        """Move until the time is spent or something ends the day. Gives the ground covered."""
        turn, party = self.turn, self.turn.party
        time, covered = DAY, 0
        legs: dict[ev.Terms, int] = {}
        while time and (step := self.next_step()):
            heading, there, ground, by = step
            if (by == "sea") != bool(party.ship):
                self._change_ship()
            terms, miles = self.pace(heading, ground, by, encumbered)
            if heading != party.heading:
                party.heading, party.progress = heading, 0
            gained = min(miles * time, _HEX - party.progress)
            party.progress += gained
            crossed = party.progress == _HEX
            spent = gained // miles if crossed else time
            time -= spent
            covered += gained
            legs[terms] = legs.get(terms, 0) + gained
            self.time_in[ground, by] = self.time_in.get((ground, by), 0) + spent
            if crossed:
                self._enter(heading, there, ground, by)
        self.today.miles = _in_miles(covered)
        if legs:
            turn.emit(ev.Travelled(_in_whole_miles(legs), amount=self.today.miles))
        return covered

    def _change_ship(self) -> None:
        party, left = self.turn.party, self.turn.party.ship
        party.ship = "" if left else next(iter(self.turn.rules.ships))
        self.turn.emit(ev.Roster("disembarked" if left else "boarded", left or party.ship))

    def _enter(self, heading: int, there: Hex, ground: Ground, by: Link) -> None:
        turn, party, orders, land = self.turn, self.turn.party, self.orders, self.turn.land
        party.position, party.progress = there, 0
        party.believed += STEPS[heading]
        orders.path = orders.path[1:]
        turn.emit(ev.Entered(ground.biome, by))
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
        self.watered = self.watered or has_water(turn, ground)
        if sites:
            if any(not site.rank for site in find_sites(turn, "scout" if self.ledger.finds_sites else None)):
                turn.alert("discovery")
                turn.camp_here |= not turn.auto
            if orders.resupply and settlement(turn):
                restock(turn)
        turn.hooks.entered(turn)

    def finish(self) -> None:
        """Arrive, if the party is at its goal by its own reckoning."""
        turn, party, orders = self.turn, self.turn.party, self.orders
        if orders.goal != party.believed or orders.path:
            return
        if not party.lost:
            turn.emit(ev.Arrived())
            party.orders, turn.stop = None, "arrived"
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
            turn.halt("lost")


def has_water(turn: Turn, ground: Ground) -> bool:
    dry = turn.rules.landscapes[ground.landscape].dry
    return not dry or bool(turn.land.rivers(turn.party.position)) or settlement(turn) is not None


def _in_miles(length: int) -> int:
    return (length + DAY // 2) // DAY


def _in_whole_miles(legs: dict[ev.Terms, int]) -> tuple[tuple[ev.Terms, int], ...]:
    """Rounded so that the legs add up to the day."""
    rounded, so_far = [], 0
    for terms, length in legs.items():
        rounded.append((terms, _in_miles(so_far + length) - _in_miles(so_far)))
        so_far += length
    return tuple(rounded)
