"""One day, from the weather at dawn to sleep. It may stop for the GM on the way, and be taken up again."""

from msgspec.structs import replace

from travel import events as ev
from travel.daily import encounters
from travel.daily.activities import assign, attempt_all, marching_order
from travel.daily.chooser import NAVIGATING, Prospect
from travel.daily.evening import efforts_of, gather_doom, grazes, settle_effects, spend_night
from travel.daily.prudence import reason_to_stay
from travel.daily.routing import Link, link
from travel.daily.sight import disprove_rumours, find_sites, look, settlement
from travel.daily.toll import march_rolls, shelter_rolls, take_toll
from travel.daily.walking import Walk, first_trackless, has_water, next_hex, restock, top_up, use_the_wind
from travel.hexes import DIRECTIONS
from travel.knowledge import SEARCHED
from travel.party.checks import wanted
from travel.party.health import convalesce
from travel.party.load import Outfit, burden, outfit_of
from travel.rules.daily import CLEAR, FOUL, MILD_STORM, SEVERE_STORM
from travel.state import Day, Ledger, Orders, Run
from travel.surroundings import OPEN_WATER, Ground, Weather
from travel.turn import Turn

_SQUALL = "Sudden storm"
_HEXES_A_FAIR_DAY = 3
_LEAST_WAY = 9
"""In hexes. Even a party with no goal, or nearly there, has somewhere to go afterward."""


def play_day(turn: Turn, run: Run) -> None:
    party = turn.party
    today = _take_up(turn, party.today) if party.today else _dawn(turn)
    outfit = outfit_of(turn.rules, party)
    if why := reason_to_stay(turn, today, run, outfit):
        _stay(turn, today, run, why, outfit)
    else:
        assert party.orders
        _travel(turn, today, party.orders, outfit)
    if turn.paused:
        turn.put_day_aside()
        return
    ledger, living = today.ledger or Ledger(), party.living
    turn.hooks.evening(turn)
    danger, terrain_stress = take_toll(turn, today, outfit)
    efforts = efforts_of(living, ledger)
    saved = settle_effects(turn, party.living, efforts)
    gather_doom(turn, danger, efforts)
    ledger.water = ledger.water or has_water(turn, turn.ground)
    inn = settlement(turn)
    rested = why in ("rest", "recovering")
    spend_night(turn, today, outfit, ledger, saved, inn, terrain_stress, rested)
    if run.kind == "travel":
        mending = why == "recovering" and inn is not None
        _count_idle_day(turn, bool(today.covered), mending, stuck=why in (None, "hard going"))


def _weather(turn: Turn, ground: Ground, squall: bool) -> Weather:
    weather = turn.scene.sky.weather(turn.day, ground)
    if squall and weather.severity in (CLEAR, FOUL):
        return replace(weather, name=_SQUALL, severity=MILD_STORM, hexes=-1)
    return weather


def _tell_weather(turn: Turn, weather: Weather) -> None:
    wind = DIRECTIONS[(turn.scene.sky.wind(turn.day) + 3) % 6] if turn.party.ship else ""
    turn.emit(ev.Dawn(weather.name, weather.severity, wind))


def _dawn(turn: Turn) -> Day:
    party, ground = turn.party, turn.ground
    turn.today = today = Day(
        _weather(turn, ground, party.storm_due), ground, party.storm_due, strayed=party.lost
    )
    party.storm_due = False
    _tell_weather(turn, today.weather)
    for member in party.members:
        if member.sick_days and not member.dead:
            convalesce(turn, member)
    encounters.try_luck(turn, today)
    return today


def _take_up(turn: Turn, today: Day) -> Day:
    """The GM may have changed the weather, or the plane, in the meantime."""
    turn.take_up(today)
    if (weather := _weather(turn, today.dawned_on, today.squall)) != today.weather:
        today.weather = weather
        _tell_weather(turn, weather)
    return today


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


def _stay(turn: Turn, today: Day, run: Run, why: ev.Halt, outfit: Outfit) -> None:
    rules, party, ground, severity = turn.rules, turn.party, turn.ground, today.weather.severity
    if today.halt != why:
        today.halt = why
        turn.emit(ev.Halted(why, settlement(turn) is not None))
    if today.ledger is None and severity != SEVERE_STORM:
        load, capacity = burden(rules, party, outfit)
        banes = rules.severities[severity].banes - rules.chooser.whole_day_boons * (why == "gathering")
        tasks = party.orders.tasks if run.kind == "travel" and party.orders else run.tasks
        prospect = _prospect(turn, outfit, ground, None, banes, False, capacity - load)
        later = shelter_rolls(turn, today, outfit) if turn.real_dice and why != "search" else []
        today.ledger = attempt_all(turn, outfit, assign(turn, outfit, tasks, prospect), prospect, later)
    look(turn)
    _pass_the_hours(turn, today)
    if turn.paused:
        return
    if why == "search":
        look(turn, SEARCHED)
        turn.emit(ev.Searched(amount=len(find_sites(turn, "search"))))
        disprove_rumours(turn)
    if run.kind == "travel" and party.orders and party.orders.resupply and settlement(turn):
        restock(turn)


def _pass_the_hours(turn: Turn, today: Day) -> None:
    while today.time and not turn.paused:
        if encounters.spend_time(turn, today, encounters.time_to_next(turn, today)):
            encounters.by_day(turn, today)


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


def _travel(turn: Turn, today: Day, orders: Orders, outfit: Outfit) -> None:
    rules, party, land = turn.rules, turn.party, turn.land
    today.halt, today.march = "", max(today.march, orders.march)
    room = _lighten(turn, orders, outfit)
    banes = rules.severities[today.weather.severity].banes + (room < 0)
    top_up(turn, orders)
    if party.ship and not today.covered:
        use_the_wind(turn, orders)
    ahead, trackless = next_hex(party.position, orders), first_trackless(turn, orders)
    by = link(land, party.position, ahead)
    prospect = _prospect(turn, outfit, land.ground(ahead) or turn.ground, by, banes, bool(trackless), room)
    # After a stop, only the navigator is chosen afresh: the others have made their rolls.
    duties = assign(turn, outfit, orders.tasks, prospect)
    casting_about = party.lost and not orders.path
    walk = Walk(turn, today, orders, outfit, duties, banes - rules.chooser.whole_day_boons * casting_about)
    if today.ledger is None:
        turn.emit(marching_order(outfit, duties))
        later = march_rolls(turn, today) if turn.real_dice and by != "sea" else []
        if turn.real_dice and trackless and not party.astray_due:
            who, dice = walk.navigation(trackless)
            later.append(wanted(who, NAVIGATING, dice, False))
        today.ledger = attempt_all(turn, outfit, duties, prospect, later)
    if party.delay:
        today.ledger.miles += (("setback", -party.delay),)
        party.delay = 0
    if casting_about and today.veer is None:
        today.halt = "casting about"
        turn.emit(ev.Halted("casting about"))
        walk.navigate(turn.ground)
    walk.go(room < 0)
    if not (casting_about and party.lost):
        walk.finish()
    if not turn.paused:
        _pass_the_hours(turn, today)
        turn.paused = False


def _count_idle_day(turn: Turn, moved: bool, mending: bool, stuck: bool) -> None:
    party = turn.party
    party.idle_days = 0 if moved or mending else party.idle_days + 1
    if not party.idle_days or turn.stop:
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
