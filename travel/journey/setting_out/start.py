"""The start of a journey: its Difficulty, roles and preparations, and the Group Travel Test."""

from collections.abc import Sequence

from msgspec.structs import replace

from travel.commands import Travel
from travel.daily.routing import plan
from travel.errors import RuleError, fold
from travel.events import Terms
from travel.hexes import MILES_PER_HEX, Hex
from travel.journey import events as ev
from travel.journey.aid import settle_group
from travel.journey.commands import StartJourney
from travel.journey.d20 import Attempt, best_modifier, role_attempt
from travel.journey.ending import end
from travel.journey.setting_out.arranging import Arrangement, arrange
from travel.journey.setting_out.asking import ask_the_table
from travel.journey.setting_out.briefs import plan_of
from travel.journey.setting_out.preparing import prepare
from travel.journey.trip import Trip, is_broken, rules_of
from travel.journey_state import Journey
from travel.orders.perform import perform, require_survivors
from travel.rules.daily import memoised
from travel.rules.journey import ROLES, JourneyRules, Numbers, Role, Test
from travel.surroundings import Ground
from travel.turn import Turn

TRAVEL_TEST = "Group Travel Test"


@perform.register
def _start(command: StartJourney, turn: Turn) -> None:
    party, rules, land = turn.party, rules_of(turn), turn.land
    if party.journey:
        raise RuleError(
            f"The party is already on a journey to {land.address(party.journey.goal)}. "
            "Travel on to its end, or abandon it."
        )
    dead = tuple(member.name for member in party.members if member.dead)
    require_survivors(party)
    if is_broken(party, dead):
        raise RuleError("Half the party or more is in no state to set out. Rest first.")
    places = plan(turn.scene, party, command.to, command.via, command.route).places
    if len(places) == 1:
        raise RuleError(
            f"The party is at {land.address(command.to)} already. A journey needs somewhere to go."
        )
    grounds = [ground for ground in map(land.ground, places[1:]) if ground]
    terms = _difficulty(turn, grounds, command.plan.difficulty)
    difficulty = sum(amount for _, amount in terms)
    towns = [fold(site.name) for site in land.sites(party.position) if site.rank]
    wishes = plan_of(rules, party, command)
    if wishes.decay is None:
        wishes = replace(wishes, decay=_mean([rules.journey.decay.get(one.danger, 0) for one in grounds]))
    if command.choose:
        wishes = ask_the_table(turn, wishes, difficulty, bool(towns))
    arrangement = arrange(rules, party, wishes, difficulty, bool(towns))
    at_haven = fold(party.haven) in towns if command.plan.haven is None else command.plan.haven

    miles = MILES_PER_HEX * (len(places) - 1)
    party.journey = Journey(
        command.to,
        miles,
        difficulty,
        arrangement.roles,
        rules.journey.pool_die,
        rest_after=arrangement.rest_after,
    )
    party.journey.dead_before = dead
    party.journey.encounters_left = encounters_for(rules.journey, miles)
    trip = Trip(turn)
    turn.emit(ev.JourneyBegan(_name(turn, party.believed), command.to, _name(turn, command.to), miles, terms))
    for role, holders in arrangement.roles.holders.items():
        turn.emit(ev.RoleTaken(role, holders, rules.roles[role].ability, role in arrangement.roles.secondary))
    prepare(trip, arrangement.errands, wishes, at_haven)
    if trip.routed:
        end(trip, "catastrophe")
        return
    _depart(trip, arrangement)
    perform(
        Travel(to=command.to, via=command.via, route=command.route, seeking=command.seeking, auto=turn.auto),
        turn,
    )
    if not command.auto:
        party.run = None


def _name(turn: Turn, place: Hex) -> str:
    """A place as the party knows it."""
    sites = turn.scene.knowledge.landmarks.get(place)
    address = turn.land.address(place)
    return f"{max(sites, key=lambda site: site.rank).name} ({address})" if sites else address


def _difficulty(turn: Turn, grounds: Sequence[Ground], given: int | None) -> Terms:
    if given is not None:
        return (("set by the GM", given),)
    rules = rules_of(turn)
    numbers = rules.journey
    season = turn.scene.sky.weather(turn.day, turn.ground).season
    by_landscape = _terrain_difficulties(rules)
    hard = [by_landscape.get(ground.landscape, 0) for ground in grounds]
    return (
        ("base", numbers.base_difficulty),
        (season, numbers.season_difficulty.get(season, 0)),
        ("terrain", _mean(hard)),
    )


def _mean(numbers: list[int]) -> int:
    """Rounded half up."""
    return (2 * sum(numbers) + len(numbers)) // (2 * len(numbers))


@memoised
def _terrain_difficulties(rules: JourneyRules) -> dict[str, int]:
    by_die = rules.journey.terrain_difficulty
    return {name: by_die.get(f"d{row.ruggedness}", 0) for name, row in rules.landscapes.items()}


def encounters_for(numbers: Numbers, miles: int) -> int:
    beyond = max(0, miles - max(numbers.bands)) // numbers.band_miles
    return 1 + sum(miles >= band for band in numbers.bands) + beyond


def _depart(trip: Trip, arrangement: Arrangement) -> None:
    journey, numbers = trip.journey, trip.rules.journey
    journey.under_way = True
    journey.difficulty = max(journey.difficulty, numbers.least_difficulty)
    trip.turn.emit(ev.Departed(journey.difficulty, journey.encounters_left))
    if giver := trip.wielder("Quartermaster"):
        dice = journey.supply_dice
        journey.supply_dice = trip.tally("Supply Dice", dice, dice + giver.sheet.proficiency, "setting out")
    if giver := trip.wielder("Sentry"):
        journey.focus_dice = trip.tally("Focus Dice", 0, giver.sheet.proficiency, "setting out")
    with trip.turn.together():
        attempts = [rolled for role in ROLES if (rolled := _role_test(trip, role, arrangement.tests[role]))]
    change = numbers.travel_test.get(settle_group(trip, attempts, len(ROLES), TRAVEL_TEST), 0)
    trip.add_encounters(max(change, numbers.least_encounters - journey.encounters_left), TRAVEL_TEST)


def _role_test(trip: Trip, role: Role, options: dict[str, tuple[Test, ...]]) -> Attempt | None:
    name = next(iter(options))
    if len(options) > 1 and (holders := trip.holders(role)):
        bonuses = {name: best_modifier(trip.rules, holders[0], tests) for name, tests in options.items()}
        name = max(bonuses, key=bonuses.__getitem__)
    return role_attempt(trip, role, options[name], trip.journey.difficulty, TRAVEL_TEST, f"{role}, {name}")
