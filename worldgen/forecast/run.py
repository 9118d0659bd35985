"""Plays a trip many times for each route, season and plan that is asked about.

A run's dice and weather depend on the seed and the run's number alone. So the result is the same on any
machine, and scenarios differ by what was changed and not by luck.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import product
from typing import TypeVar

from travel.commands import Command, RouteKind, Travel
from travel.daily.routing import plan as plan_route
from travel.errors import choose, fold
from travel.hexes import Hex
from travel.journey.commands import StartJourney
from travel.journey.plan import Plan
from travel.state import Party
from worldgen.base import limits
from worldgen.base.arguments import several
from worldgen.base.calendar import SEASONS
from worldgen.base.errors import WorldgenError
from worldgen.forecast.plans import Plans, labelled_plans
from worldgen.forecast.result import Forecast, Scenario
from worldgen.forecast.sandbox import Sandbox, with_room_for
from worldgen.forecast.single import Run, run_once

_OVERLAND: tuple[RouteKind, ...] = ("quickest", "safest", "road")
_ROUTES: tuple[RouteKind, ...] = (*_OVERLAND, "sea")
_ALL = "all"
_REPORT_EVERY = 25
_Choice = TypeVar("_Choice", bound=str)


def forecast(
    sandbox: Sandbox,
    to: Hex,
    via: Sequence[Hex] = (),
    runs: int = 1000,
    route: str | Sequence[str] = "quickest",
    season: str | Sequence[str] | None = None,
    plan: Plans = None,
    progress: Callable[[int, int], None] | None = None,
) -> Forecast:
    """`progress` is told the runs done, and the runs in all."""
    party, world = sandbox.party.copy(), sandbox.land.world
    party.pending = party.run = None
    routes = _chosen(route, _ROUTES, _OVERLAND, "route") or [_ROUTES[0]]
    seasons = _chosen(season, SEASONS, SEASONS, "season") or [world.start_date.plus(party.day - 1).season]
    plans = labelled_plans(plan)
    choices = list(product(routes, seasons, plans))
    runs = limits.whole_number(runs, "The number of runs", 1, limits.RUNS)
    if (total := runs * len(choices)) > limits.RUNS:
        raise WorldgenError(
            f"{len(choices)} scenarios of {runs:,} runs make {total:,}, and a forecast has at most "
            f"{limits.RUNS:,}. Ask for fewer."
        )

    sandbox = with_room_for(sandbox, [*via, to], routes)
    all_dice = world.dice.stream("forecast")
    planning = replace(sandbox.scene(all_dice), routes={})
    compared = [len(axis) > 1 for axis in (routes, seasons, plans)]
    orders = {}
    for choice in choices:
        kind, _, plan_name = choice
        label = ", ".join(part for part, shown in zip(choice, compared, strict=True) if shown)
        miles = plan_route(planning, party, to, via, kind).miles
        scenario = Scenario(label or f"{kind}, {choice[1]}", *choice, miles)
        orders[scenario] = _orders(party, to, tuple(via), kind, plans[plan_name])

    played: dict[Scenario, list[Run]] = {scenario: [] for scenario in orders}
    # Run by run, so that an illegal plan is refused at once, wherever it comes in the list.
    for number in range(1, runs + 1):
        dice = all_dice.stream(number)
        for scenario, (start, command) in orders.items():
            scene = sandbox.scene(dice, scenario.season)
            scene.routes = planning.routes
            played[scenario].append(run_once(scene, start, command))
        if progress and (number % _REPORT_EVERY == 0 or number == runs):
            progress(number * len(orders), total)
    return Forecast(party.name, sandbox.land.address(to), party.supplies, played)


def _chosen(
    given: str | Iterable[str] | None, known: Sequence[_Choice], every: Sequence[_Choice], what: str
) -> list[_Choice]:
    names = [] if given is None else several(given)
    spelled = {str(choice): choice for choice in known}
    chosen = [every if fold(str(name)) == _ALL else [spelled[choose(name, known, what)]] for name in names]
    return list(dict.fromkeys(choice for some in chosen for choice in some))


def _orders(
    party: Party, to: Hex, via: tuple[Hex, ...], route: RouteKind, plan: Plan
) -> tuple[Party, Command]:
    """A journey that is under way to the same goal goes on. Anything else is a new one, from here."""
    if party.journey and party.journey.goal == to and plan == Plan():
        return party, Travel(to, via, route=route, auto=True)
    fresh = party.copy()
    fresh.journey = None
    return fresh, StartJourney(to, via, route, plan, auto=True)
