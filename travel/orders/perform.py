"""The commands that set a party going, or deal with the place where it stands."""

from functools import singledispatch

from travel import commands as cmd
from travel import events as ev
from travel.daily.activities import read_tasks
from travel.daily.doom import complicate, price_of, roll_complication
from travel.daily.provisions import reckon
from travel.daily.routing import Route, link, plan
from travel.daily.sight import ask_the_way, hear, lesson_of, settlement
from travel.daily.walking import COMPASS
from travel.errors import RuleError, choose, fold
from travel.hexes import STEPS, Hex, bearing
from travel.limits import MOST_DAYS
from travel.party.load import burden
from travel.party.muster import check_load
from travel.state import HOUR, Orders, Party, Run
from travel.surroundings import OPEN_WATER
from travel.turn import Turn

_MINUTES_A_DAY = 24 * 60
_COMPASS_WORDS = {"north": "n", "south": "s", "east": "e", "west": "w", "-": "", " ": ""}


@singledispatch
def perform(command: cmd.Command, turn: Turn) -> None:
    """Do what a command does at once. One that takes days leaves them in `party.run`."""
    raise NotImplementedError(type(command))


def require_survivors(party: Party) -> None:
    if not party.living:
        raise RuleError(f"Nobody of {party.name} is left alive. Add a member, or undo.")


def _start(turn: Turn, run: Run) -> None:
    if not 1 <= run.days_left <= MOST_DAYS:
        raise RuleError(f"The number of days must be from 1 to {MOST_DAYS:,}, not {run.days_left}.")
    require_survivors(turn.party)
    turn.party.run = run


def _compass_point(given: str) -> str:
    point = fold(given)
    for word, letter in _COMPASS_WORDS.items():
        point = point.replace(word, letter)
    return point.upper() if point.upper() in COMPASS else choose(given, COMPASS, "direction")


def _new_orders(command: cmd.Travel, turn: Turn) -> Orders:
    party = turn.party
    if command.to is not None and command.direction is not None:
        raise RuleError("Give a place to go to or a direction, not both.")
    if command.via and command.to is None:
        raise RuleError("A place to pass through needs a place to go to as well.")
    if command.direction is not None:
        return Orders(direction=_compass_point(command.direction))
    if command.to is None:
        if party.orders is None:
            raise RuleError(
                f"{party.name} has no orders to carry on with. Give a place to go to, or a direction."
            )
        return party.orders
    via = command.via
    while via and via[0] == party.believed:
        via = via[1:]
    if command.to == party.position == party.believed and not via:
        raise RuleError(f"{party.name} is already at {turn.land.address(command.to)}.")
    return Orders(command.to, via)


@perform.register
def _travel(command: cmd.Travel, turn: Turn) -> None:
    rules, party = turn.rules, turn.party
    orders = _new_orders(command, turn)
    fresh = orders is not party.orders
    usual = 1 if orders.direction else rules.travel.longest_run
    _start(turn, Run("travel", usual if command.days is None else command.days, command.auto, turn.real_dice))
    check_load(rules, party)
    most = 2 if rules.travel.pace == "miles" else 1
    if command.march is not None and not 0 <= command.march <= most:
        allowed = "0, 1 or 2" if most == 2 else "0 or 1 at the pace of hexes"
        raise RuleError(f"A forced march is {allowed}, not {command.march}.")
    # A wagon's way may need the march that is now called off.
    replanned = command.route not in (None, orders.route) or (command.march or 0) < orders.march * bool(
        party.vehicles
    )
    orders.march = orders.march if command.march is None else command.march
    orders.route = command.route or orders.route
    orders.brave = orders.brave if command.brave is None else command.brave
    orders.resupply = orders.resupply if command.resupply is None else command.resupply
    orders.tasks = read_tasks(turn, command.do, orders.tasks, moving=True)
    party.orders = orders

    route = None
    if orders.direction and party.ship:
        _put_to_sea(turn, orders, orders.direction)
    if orders.goal is not None and (replanned or not orders.path):
        route = plan(turn.scene, party, orders.goal, orders.via, orders.route, orders.march)
        orders.path = route.path
    if fresh:
        miles, days = (route.miles, route.days) if route else (0, 0)
        way = "" if orders.goal is None else bearing(party.believed, orders.goal)
        turn.emit(
            ev.SetOut(orders.goal, *_site_at(turn, orders.goal), orders.direction or "", miles, days, way)
        )
        _warn(turn, route, orders.march)
    if command.seeking:
        lesson_of(turn).clues.append(command.seeking)


def _put_to_sea(turn: Turn, orders: Orders, direction: str) -> None:
    """East and west are zigzags, so either of two steps may be the one that leads to water."""
    place, steps = turn.party.position, COMPASS[direction]
    for path in orders.path, steps, steps[::-1] + steps[-1]:
        ahead = path and place + STEPS[int(path[0])]
        if ahead and (link(turn.land, place, ahead) == "sea" or turn.land.ground(ahead) is None):
            orders.path = path
            return
    raise RuleError("There is no water that way. Choose another direction, or disembark to walk.")


def _site_at(turn: Turn, place: Hex | None) -> tuple[str, bool]:
    """A name for a goal, and whether the party knows it."""
    if place is None:
        return "", False
    known = turn.scene.knowledge.landmarks.get(place, ())
    return max((site.name for site in known or turn.land.sites(place)), default=""), bool(known)


def warn_of_load(turn: Turn) -> None:
    """An overload that the GM has been told of is carried, and not left behind."""
    load, capacity = burden(turn.rules, turn.party)
    if turn.party.orders:
        turn.party.orders.overloaded = load > capacity
    if load > capacity:
        turn.emit(ev.Warned("load", capacity, load))


def _warn(turn: Turn, route: Route | None, march: int) -> None:
    rules, party = turn.rules, turn.party
    warn_of_load(turn)
    if route is None or not route.days:
        return
    if party.supplies < (need := reckon(turn.scene, party, route.path, march).supplies):
        turn.emit(ev.Warned("food", party.supplies, need))
    longest = stretch = 0
    for place in route.places:
        ground = turn.land.ground(place)
        dry = ground and rules.landscapes[ground.landscape].dry and not turn.land.rivers(place)
        stretch = stretch + 1 if dry and not any(site.rank for site in turn.land.sites(place)) else 0
        longest = max(longest, stretch)
    if party.water < (need := longest * route.days // len(route.path) * len(party.living)):
        turn.emit(ev.Warned("water", party.water, need))


@perform.register
def _rest(command: cmd.Rest, turn: Turn) -> None:
    _start(
        turn, Run("rest", command.days, command.auto, turn.real_dice, read_tasks(turn, command.do, {}, False))
    )


@perform.register
def _search(command: cmd.Search, turn: Turn) -> None:
    if turn.ground.landscape == OPEN_WATER:
        raise RuleError("There is nothing to search on open water.")
    # A search takes a whole day, so one that was begun otherwise is seen out in camp.
    days = 2 if turn.party.today and turn.party.today.halt != "search" else 1
    _start(turn, Run("search", days, command.auto, turn.real_dice, read_tasks(turn, command.do, {}, False)))


@perform.register
def _listen(command: cmd.Listen, turn: Turn) -> None:
    here = settlement(turn)
    if here is None:
        raise RuleError("Rumours are heard in settlements, and there is none here.")
    if not hear(turn, here) + ask_the_way(turn):
        turn.emit(ev.NoNews(here.name))


@perform.register
def _delve(command: cmd.Delve, turn: Turn) -> None:
    if not 1 <= command.minutes <= _MINUTES_A_DAY:
        raise RuleError(f"Time inside a site is from 1 to {_MINUTES_A_DAY} minutes, not {command.minutes}.")
    danger = choose(command.danger or turn.ground.danger, turn.rules.dangers, "danger")
    turn.emit(ev.Delved(danger, amount=command.minutes))
    spend_minutes(turn, danger, command.minutes)


def spend_minutes(turn: Turn, danger: str, minutes: int, before: int = 0) -> None:
    """Inside a site, after so many `before`. They come out of a stopped day's hours."""
    if today := turn.party.today:
        today.time = max(0, today.time - minutes * HOUR // 60)
    rate = turn.rules.dangers[danger].literal
    turn.doom(
        rate * (before + minutes) // _MINUTES_A_DAY - rate * before // _MINUTES_A_DAY,
        f"{danger.lower()} site",
    )


@perform.register
def _spend_doom(command: cmd.SpendDoom, turn: Turn) -> None:
    pool = turn.party.doom
    rows = turn.rules.complications
    named = command.complication and choose(command.complication, rows, "complication")
    usual = price_of(turn, rows[named]) if named else turn.rules.travel.complication_price
    price = usual if command.amount is None else command.amount
    if price < 1:
        raise RuleError(f"Spend at least 1 doom, not {price}.")
    if price > pool:
        remedy = f"Name an amount of {pool} or less." if pool else "It grows in wild and dangerous country."
        raise RuleError(f"That costs {price} doom, and the pool holds {pool}. {remedy}")
    if named:
        complicate(turn, named, price)
    elif command.note:
        turn.doom(-price, f"for “{command.note}”")
    elif rolled := roll_complication(turn, price):
        complicate(turn, rolled, price)
    else:
        raise RuleError(
            "No complication of the table could do harm here. Name one, or give a note of your own."
        )
