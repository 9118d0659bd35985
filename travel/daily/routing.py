"""Finding a way, or saying why there is none."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from heapq import heappop, heappush
from itertools import pairwise
from typing import Literal, TypeAlias

from msgspec import Struct

from travel.commands import RouteKind
from travel.daily.pace import FAIR, on_land
from travel.errors import RuleError
from travel.hexes import MILES_PER_HEX, STEPS, Hex, distance
from travel.party.load import outfit_of
from travel.state import Party
from travel.surroundings import OPEN_WATER, Ground, Land
from travel.turn import Scene

Link: TypeAlias = Literal["", "road", "river", "sea"]
_DAY = 60_000
_OFF_ROAD_PERCENT = 500
# So that of two ways equally quick, the one that needs no navigator wins.
_UNMARKED_PERCENT = 102
_DIGITS = {step: str(index) for index, step in enumerate(STEPS)}


class Route(Struct, frozen=True):
    places: list[Hex]
    """From the start to the goal."""
    miles: int
    days: int
    """In fair weather, with no help or hindrance from activities."""
    path: str


def is_port(land: Land, place: Hex) -> bool:
    return any(site.rank for site in land.sites(place))


class _Ways:
    """The cost of each step for one party, in parts of a day."""

    def __init__(self, scene: Scene, party: Party, kind: RouteKind, march: int) -> None:
        self.rules, self.land, self.kind, self.march = scene.rules, scene.land, kind, march
        self.outfit = outfit_of(scene.rules, party)
        self.moored_at = party.believed if party.ship else None
        self.ship = scene.rules.ships[party.ship or next(iter(scene.rules.ships))]
        self.sails = kind == "sea" or bool(party.ship) or self.is_sea(party.believed)
        self.ground: Callable[[Hex], Ground | None] = scene.land.ground
        self.roads: Callable[[Hex], Collection[Hex]] = scene.land.roads
        self._costs: dict[Ground, tuple[int, int]] = {}
        self.is_port: Callable[[Hex], bool] = partial(is_port, scene.land)

    def is_sea(self, place: Hex) -> bool:
        ground = self.land.ground(place)
        return ground is not None and ground.landscape == OPEN_WATER

    def time(self, ground: Ground, road: bool) -> int:
        """To cross a hex; 0 if it cannot be done."""
        if ground.landscape == OPEN_WATER:
            return _DAY * MILES_PER_HEX // self.ship.miles if self.sails else 0
        _, miles = on_land(self.rules, self.outfit, ground, road, FAIR, (), self.march, False)
        return miles and _DAY * MILES_PER_HEX // miles

    def costs(self, ground: Ground) -> tuple[int, int]:
        """To enter a hex off the road, and by it."""
        if ground not in self._costs:
            off_road, by_road = (
                self.time(ground, road) * self._percent(ground, road) // 100 for road in (False, True)
            )
            self._costs[ground] = off_road, by_road
        return self._costs[ground]

    def _percent(self, ground: Ground, road: bool) -> int:
        """How much longer than it is this kind of route counts a hex."""
        afloat = ground.landscape == OPEN_WATER
        if self.kind != "safest":
            return (
                100
                if road
                else _OFF_ROAD_PERCENT
                if self.kind == "road" and not afloat
                else _UNMARKED_PERCENT
            )
        rules = self.rules
        landscape, shunned = rules.landscapes[ground.landscape], rules.shunned
        stress = max(0, landscape.stress - rules.paces.road_relief * road)
        trackless = not (road or afloat or ground.landmark)
        return (
            100
            + shunned.doom * rules.dangers[ground.danger].daily
            + shunned.stress * stress
            + shunned.trackless * landscape.ruggedness * trackless
        )

    def least_cost(self) -> int:
        """No step costs less."""
        grounds = [Ground("", name) for name in self.rules.landscapes]
        return min(filter(None, (self.time(ground, True) for ground in grounds)), default=0)

    def may_embark(self, place: Hex) -> bool:
        return place == self.moored_at or (self.kind == "sea" and self.is_port(place))

    def search(self, start: Hex, goal: Hex) -> list[Hex] | None:
        """A* from both ends, so that a goal on a small island is refused as quickly as a start on one."""
        ground_at, roads_at, known_costs, sails = self.ground, self.roads, self._costs, self.sails
        half = self.least_cost() // 2
        reached: tuple[dict[Hex, int], dict[Hex, int]] = ({start: 0}, {goal: 0})
        came_from: tuple[dict[Hex, Hex], dict[Hex, Hex]] = ({}, {})
        apart = half * distance(start, goal)
        queues = ([(apart, 0, start)], [(apart, 0, goal)])
        best, meeting = (0, start) if start == goal else (1 << 62, None)
        while queues[0] and queues[1] and queues[0][0][0] + queues[1][0][0] < best:
            backward = len(queues[1]) < len(queues[0])
            queue, mine, theirs = queues[backward], reached[backward], reached[not backward]
            _, so_far, place = heappop(queue)
            here = ground_at(place)
            if so_far > mine[place] or here is None:
                continue
            roads = roads_at(place)
            for step in STEPS:
                beside = place + step
                before = mine.get(beside)
                if (before is not None and before <= so_far) or (there := ground_at(beside)) is None:
                    continue
                left, entered = (there, here) if backward else (here, there)
                cost = (known_costs.get(entered) or self.costs(entered))[beside in roads]
                if left.landscape == OPEN_WATER:
                    cost = self.costs(left)[0]
                elif sails and entered.landscape == OPEN_WATER:
                    cost *= self.may_embark(beside if backward else place)
                if cost and (before is None or so_far + cost < before):
                    cost += so_far
                    mine[beside], came_from[backward][beside] = cost, place
                    lead = half * (distance(beside, goal) - distance(beside, start))
                    heappush(queue, (cost - lead if backward else cost + lead, cost, beside))
                    if beside in theirs and cost + theirs[beside] < best:
                        best, meeting = cost + theirs[beside], beside
        if meeting is None:
            return None
        return _chain(came_from[0], meeting)[::-1] + _chain(came_from[1], meeting)[1:]

    def days(self, places: list[Hex]) -> int:
        time = 0
        for start, end in pairwise(places):
            ground = self.ground(start if self.is_sea(start) else end)
            time += self.time(ground, end in self.roads(start)) if ground else 0
        return -(-time // _DAY)


def _chain(came_from: dict[Hex, Hex], place: Hex) -> list[Hex]:
    chain = [place]
    while chain[-1] in came_from:
        chain.append(came_from[chain[-1]])
    return chain


def _why_not(scene: Scene, party: Party, ways: _Ways, start: Hex, goal: Hex) -> str:
    ground, where = ways.ground(goal), scene.land.address(goal)
    if ground is None:
        return f"{where} lies beyond the edge of the map. Grow the map first."
    if ground.landscape == OPEN_WATER and not ways.sails:
        return f'{where} is open water. Board a ship at the coast, or take the "sea" route from a port.'
    if ways.outfit.wagons or ways.outfit.limp:
        unhindered = party.copy()
        unhindered.vehicles = ()
        for member in unhindered.members:
            member.afflictions = ()
        if _Ways(scene, unhindered, ways.kind, ways.march).search(start, goal):
            cause, remedy = ("an injured leg", "rest, or find a mount")
            if ways.outfit.wagons:
                cause, remedy = f"the {ways.outfit.wagons[0][0].lower()}", "leave it behind"
            return f"Every way to {where} is too rough for {cause}. Force a march, or {remedy}."
    if ways.sails:
        return f"The sea lies between here and {where}, and no port can be reached. Board a ship at a coast."
    return f'The sea lies between here and {where} on this map. Take the "sea" route, or board a ship.'


def plan(
    scene: Scene,
    party: Party,
    goal: Hex,
    via: Sequence[Hex] = (),
    kind: RouteKind = "quickest",
    march: int = 0,
    start: Hex | None = None,
) -> Route:
    """The best way from where the party believes that it is."""
    ways = _Ways(scene, party, kind, march)
    places = [party.believed if start is None else start]
    found = {} if scene.routes is None else scene.routes
    outfit = ways.outfit
    how = kind, march, party.ship, outfit.mounted, outfit.wagons, outfit.limp, outfit.spent
    for stop in (*via, goal):
        if (key := (places[-1], stop, ways.moored_at, how)) not in found:
            found[key] = ways.search(places[-1], stop)
        leg = found[key]
        if leg is None:
            raise RuleError(_why_not(scene, party, ways, places[-1], stop))
        places += leg[1:]
        if len(leg) > 1:
            ways.moored_at = stop if ways.is_sea(leg[-2]) else None
    path = "".join(_DIGITS[end - before] for before, end in pairwise(places))
    return Route(places, len(path) * MILES_PER_HEX, ways.days(places), path)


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
