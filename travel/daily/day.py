"""One day, from the weather at dawn to sleep."""

from msgspec.structs import replace

from travel import events as ev
from travel.daily.activities import Ledger, assign, attempt_all, marching_order
from travel.daily.chooser import Prospect
from travel.daily.evening import gather_doom, grazes, settle_effects, spend_night
from travel.daily.sight import find_sites, look, settlement
from travel.daily.walking import (
    HOUR,
    Link,
    Walk,
    has_water,
    is_trackless,
    link,
    replan,
    restock,
    top_up,
    use_the_wind,
)
from travel.hexes import DIRECTIONS, STEPS
from travel.knowledge import SEARCHED
from travel.party.checks import SHELTER, SUCCESS, best_try, d20_check
from travel.party.health import convalesce
from travel.party.load import Outfit, burden, outfit_of
from travel.rules.daily import CLEAR, FOUL, MILD_STORM, SEVERE_STORM
from travel.state import Member, Orders, Run
from travel.surroundings import OPEN_WATER, Ground
from travel.turn import Day, Turn

_SQUALL = "Sudden storm"
_HEXES_A_FAIR_DAY = 3
_LEAST_WAY = 9
"""In hexes. Even a party with no goal, or nearly there, has somewhere to go afterward."""


def play_day(turn: Turn, run: Run) -> None:
    rules, party = turn.rules, turn.party
    today = _dawn(turn)
    outfit, ledger = outfit_of(rules, party), Ledger()
    if why := _reason_to_stay(turn, today, run):
        turn.emit(ev.Halted(why))
        ground, terrain_stress, covered = _stay(turn, today, run, outfit, ledger)
    else:
        assert party.orders
        ground, terrain_stress, covered = _travel(turn, today, party.orders, outfit, ledger)
    saved = settle_effects(turn, party.living, ledger)
    gather_doom(turn, ground.danger, ledger)
    ledger.water = ledger.water or has_water(turn, turn.ground)
    inn = settlement(turn)
    spend_night(turn, today, outfit, ledger, saved, inn, terrain_stress, rested=why in ("rest", "recovering"))
    if run.kind == "travel":
        _count_idle_day(turn, bool(covered) or (why == "recovering" and inn is not None), stuck=not why)


def _dawn(turn: Turn) -> Day:
    party = turn.party
    weather = turn.scene.sky.weather(turn.day, turn.ground)
    if party.storm_due and weather.severity in (CLEAR, FOUL):
        weather = replace(weather, name=_SQUALL, severity=MILD_STORM, hexes=-1)
    party.storm_due = False
    turn.today = Day(weather, strayed=party.lost)
    wind = DIRECTIONS[(turn.scene.sky.wind(turn.day) + 3) % 6] if party.ship else ""
    turn.emit(ev.Dawn(weather.name, weather.severity, wind))
    for member in party.members:
        if member.sick_days and not member.dead:
            convalesce(turn, member)
    return turn.today


def _reason_to_stay(turn: Turn, today: Day, run: Run) -> ev.Halt | None:
    rules, party, severity = turn.rules, turn.party, today.weather.severity
    if run.kind != "travel":
        return "storm" if run.kind == "search" and severity == SEVERE_STORM else run.kind
    at_sea = turn.ground.landscape == OPEN_WATER
    if party.orders is None or turn.camp_here:
        return "rest"
    if severity == SEVERE_STORM and (party.ship or rules.travel.pace == "miles" or not party.orders.brave):
        return "storm"
    if at_sea:
        return None
    living = party.living
    if any(member.unconscious for member in living):
        return "tending"
    if severity == MILD_STORM and not party.orders.brave and not _braves_storm(turn, living):
        return "storm"
    return "recovering" if turn.auto and _needs_rest(turn, living) else None


def _worst_stress(living: list[Member]) -> int:
    return max([member.stress - member.sheet.tolerance for member in living], default=0)


def _braves_storm(turn: Turn, living: list[Member]) -> bool:
    """Whether walking through a mild storm is better than waiting for its end."""
    rules, party = turn.rules, turn.party
    if not party.water and not has_water(turn, turn.ground):
        return True
    storm, landscape = rules.severities[MILD_STORM], rules.landscapes[turn.ground.landscape]
    bearable = _worst_stress(living) + storm.stress + landscape.stress < rules.chooser.inn_at
    worthwhile = landscape.miles + storm.miles > 0 and not party.vehicles
    return turn.auto and party.idle_days >= rules.chooser.storm_patience and bearable and worthwhile


def _needs_rest(turn: Turn, living: list[Member]) -> bool:
    party, chooser = turn.party, turn.rules.chooser
    worst = _worst_stress(living)
    weary = worst >= chooser.inn_at or (party.convalescing and worst > chooser.leave_inn_at)
    party.convalescing = weary and any(member.stress for member in living) and settlement(turn) is not None
    provided = party.supplies >= 2 * len(living)
    return party.convalescing or (worst >= chooser.camp_at and provided and has_water(turn, turn.ground))


def _prospect(
    turn: Turn, outfit: Outfit, ground: Ground, by: Link | None, banes: int, trackless: bool, room: int
) -> Prospect:
    """`by` is None for a day in one place."""
    rules, party = turn.rules, turn.party
    landscape, scarce = rules.landscapes[ground.landscape], len(outfit.hands) * rules.chooser.scarce_days
    living = party.living
    # A night's sleep takes one point away by itself.
    wear = (landscape.stress - (by == "road") if by is not None else 0) - rules.stress.sleep
    strained_at = min(rules.stress.afflicted, default=rules.stress.dying) - 3
    return Prospect(
        ground.landscape,
        by == "road",
        banes,
        by is not None,
        by == "sea" or ground.landscape == OPEN_WATER,
        trackless,
        by is None and settlement(turn) is not None,
        party.supplies < scarce,
        landscape.dry and party.water * 2 < scarce,
        room < len(living) or party.supplies >= scarce + _food_for_the_way(turn, outfit, ground),
        len([member for member in living if member.stress + wear > 0]),
        frozenset(
            [member.name for member in living if member.stress - member.sheet.tolerance >= strained_at]
        ),
    )


def _food_for_the_way(turn: Turn, outfit: Outfit, ground: Ground) -> int:
    """A cautious guess: the hexes that are left, at half a fair day's pace."""
    orders = turn.party.orders
    hexes = max(_LEAST_WAY, len(orders.path) if orders else 0)
    return (len(outfit.hands) + outfit.fodder * (not grazes(turn, ground))) * hexes * 2 // _HEXES_A_FAIR_DAY


def _stay(turn: Turn, today: Day, run: Run, outfit: Outfit, ledger: Ledger) -> tuple[Ground, int, int]:
    rules, party, ground = turn.rules, turn.party, turn.ground
    severity = today.weather.severity
    searching = run.kind == "search" and severity != SEVERE_STORM
    if severity != SEVERE_STORM:
        load, capacity = burden(rules, party, outfit)
        banes = rules.severities[severity].banes
        tasks = party.orders.tasks if run.kind == "travel" and party.orders else run.tasks
        duties = assign(
            turn, outfit, tasks, _prospect(turn, outfit, ground, None, banes, False, capacity - load)
        )
        attempt_all(turn, outfit, duties, ground.landscape, False, banes, ledger)
    if searching:
        look(turn, SEARCHED)
        turn.emit(ev.Searched(amount=len(find_sites(turn, "search"))))
    else:
        look(turn)
    if run.kind == "travel" and party.orders and party.orders.resupply and settlement(turn):
        restock(turn)
    turn.hooks.evening(turn)
    if searching:
        return ground, _wear(turn, today, outfit, ground, ""), 0
    _shelter(turn, today, outfit, ground)
    return ground, 0, 0


def _shelter(turn: Turn, today: Day, outfit: Outfit, ground: Ground) -> None:
    """The weather's toll on a party that stays where it is."""
    rules, weather = turn.rules, today.weather
    severity = rules.severities[weather.severity]
    if ground.landscape == OPEN_WATER:
        stress = severity.stress_afloat
    elif outfit.tented or turn.party.ship or settlement(turn):
        return
    elif any(severity.exposure):
        hands = [hand for hand in outfit.hands.values() if not hand.unconscious]
        result = best_try(turn, hands, SHELTER, rules.landscapes[ground.landscape].ruggedness)
        stress = severity.exposure[SUCCESS - result]
    else:
        stress = severity.stress
    _weather_stress(turn, today, outfit, stress)


def _weather_stress(turn: Turn, today: Day, outfit: Outfit, stress: int) -> None:
    if stress:
        spared = outfit.weatherproof if today.weather.severity == FOUL else ()
        cause = today.weather.name.lower()
        for member in turn.party.living:
            if member.name not in spared:
                turn.stress(member, stress, cause)


def _wear(turn: Turn, today: Day, outfit: Outfit, ground: Ground, by: Link) -> int:
    """Stress from a day in the open. Gives the terrain's part."""
    rules, party = turn.rules, turn.party
    if by == "sea":
        terrain, cause, relief = rules.ships[party.ship or next(iter(rules.ships))].stress, "shipboard", 0
    else:
        terrain = max(0, rules.landscapes[ground.landscape].stress - rules.paces.road_relief * (by == "road"))
        cause, relief = ground.landscape.lower(), rules.paces.riding_relief
    if terrain:
        for member in party.living:
            turn.stress(member, max(0, terrain - relief * (member.name in outfit.carried)), cause)
    _weather_stress(turn, today, outfit, rules.severities[today.weather.severity].stress)
    return terrain


def _lighten(turn: Turn, orders: Orders, outfit: Outfit) -> int:
    """Leave what can no longer be carried, as when an animal goes lame. Gives the room to spare."""
    load, capacity = burden(turn.rules, turn.party, outfit)
    if load <= capacity:
        orders.overloaded = False
        return capacity - load
    # Automatic play would sooner leave supplies behind than take ten stress a day.
    most = capacity * (2 if orders.overloaded and not turn.auto else 1)
    turn.supplies(min(0, most - load), "too much to carry")
    return capacity - burden(turn.rules, turn.party, outfit)[0]


def _travel(
    turn: Turn, today: Day, orders: Orders, outfit: Outfit, ledger: Ledger
) -> tuple[Ground, int, int]:
    rules, party, land = turn.rules, turn.party, turn.land
    room = _lighten(turn, orders, outfit)
    encumbered = room < 0
    banes = rules.severities[today.weather.severity].banes + encumbered
    top_up(orders)
    if not orders.path and not party.lost:
        replan(turn, orders)
    if party.ship:
        use_the_wind(turn, orders)
    ahead = party.position + STEPS[int(orders.path[0])] if orders.path else party.position
    ground, by = land.ground(ahead) or turn.ground, link(land, party.position, ahead)
    prospect = _prospect(turn, outfit, ground, by, banes, is_trackless(turn, orders), room)
    duties = assign(turn, outfit, orders.tasks, prospect)
    turn.emit(marching_order(outfit, duties))

    walk = Walk(turn, today, orders, outfit, duties, banes, ledger)
    casting_about = party.lost and not orders.path
    if casting_about:
        turn.emit(ev.Halted("casting about"))
        walk.navigate(turn.ground)
    if first := walk.next_step():
        heading, _, ground, by = first
    attempt_all(turn, outfit, duties, ground.landscape, by == "road", banes, ledger)
    if party.delay:
        ledger.miles += (("setback", -party.delay),)
        party.delay = 0
    if first and by != "sea":
        stuck = turn.auto and not orders.march and not walk.pace(heading, ground, by, encumbered)[1]
        walk.march = orders.march or int(stuck)
    covered = walk.go(encumbered)
    if not (casting_about and party.lost):
        walk.finish()
    ledger.water |= walk.watered
    turn.hooks.evening(turn)

    ground, by = _mostly(turn, walk.time_in)
    terrain_stress = _wear(turn, today, outfit, ground, by)
    if encumbered and by != "sea":
        hours = -(-sum(walk.time_in.values()) // HOUR)
        for member in party.living:
            turn.stress(member, hours * rules.stress.burden_an_hour, "overloaded")
    if walk.march:
        _pay_for_march(turn, walk.march)
    return ground, terrain_stress, covered


def _mostly(turn: Turn, time_in: dict[tuple[Ground, Link], int]) -> tuple[Ground, Link]:
    """The landscape and the danger in which most of the day was spent. Ties go to the harsher."""
    if len(time_in) <= 1:
        return next(iter(time_in), (turn.ground, ""))
    rules = turn.rules
    terrains: dict[tuple[str, Link], int] = {}
    dangers: dict[str, int] = {}
    for (ground, by), time in time_in.items():
        terrain = (OPEN_WATER if by == "sea" else ground.landscape), ("" if by == "river" else by)
        terrains[terrain] = terrains.get(terrain, 0) + time
        dangers[ground.danger] = dangers.get(ground.danger, 0) + time
    *_, (landscape, by) = max(
        [(t, rules.landscapes[key[0]].stress, not key[1], key) for key, t in terrains.items()]
    )
    *_, danger = max([(time, rules.dangers[name].literal, name) for name, time in dangers.items()])
    return Ground("", landscape, danger), by


def _pay_for_march(turn: Turn, march: int) -> None:
    paces = turn.rules.paces
    for member in turn.party.living:
        if turn.rules.travel.pace == "miles":
            turn.stress(member, paces.miles.marches[march - 1].stress, "forced march")
            continue
        if turn.hooks.settles_march(turn, member, paces.hexes.march_dc):
            continue
        total = d20_check(turn, member, "Forced march", "constitution")
        turn.emit(ev.Checked("Forced march", total, paces.hexes.march_dc, who=member.name))
        if total < paces.hexes.march_dc:
            turn.exhaustion(member, 1, "forced march")


def _count_idle_day(turn: Turn, progressed: bool, stuck: bool) -> None:
    party = turn.party
    party.idle_days = 0 if progressed else party.idle_days + 1
    if progressed or turn.stop:
        return
    if party.idle_days >= turn.rules.travel.idle_days:
        turn.emit(ev.Stopped("stalled", f"{party.idle_days} days have passed with no progress."))
        turn.halt("stalled")
        party.idle_days = 0
    elif stuck and not turn.settles:
        turn.emit(
            ev.Stopped("stalled", "The party made no headway. Force a march, or wait for a better day.")
        )
        turn.halt("stalled")
