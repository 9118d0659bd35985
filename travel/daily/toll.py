"""What the day's ground, weather, load and pace cost in stress."""

from travel import events as ev
from travel.daily.sight import settlement
from travel.daily.walking import SHIPBOARD, wear_of
from travel.party.checks import SHELTER, SUCCESS, ablest, best_try, d20_check, d20_wanted, wanted
from travel.party.load import Hand, Outfit
from travel.rules.daily import FOUL
from travel.state import HOUR, Day, Stretch
from travel.surroundings import OPEN_WATER
from travel.turn import Turn, Wanted

_MARCH = "Forced march"


def take_toll(turn: Turn, today: Day, outfit: Outfit) -> tuple[str, int]:
    """Gives the danger in which most of the day was spent, and the terrain's stress."""
    rules, party, ground = turn.rules, turn.party, turn.ground
    if today.covered:
        party.shelter = None
        cause, terrain, danger = _mostly(turn, today.stretches)
    elif today.halt == "search":
        cause, terrain, danger = *wear_of(turn, ground, ""), ground.danger
    else:
        _shelter(turn, today, outfit)
        return ground.danger, 0
    relief = rules.paces.riding_relief * (cause != SHIPBOARD)
    for member in party.living if terrain else ():
        turn.stress(member, max(0, terrain - relief * (member.name in outfit.carried)), cause)
    _weather_stress(turn, today, outfit, rules.severities[today.weather.severity].stress)
    for member in party.living if today.overloaded else ():
        turn.stress(member, -(-today.overloaded // HOUR) * rules.stress.burden_an_hour, "overloaded")
    if today.march and today.covered and cause != SHIPBOARD:
        _pay_for_march(turn, today.march)
    return danger, terrain


def _mostly(turn: Turn, stretches: tuple[Stretch, ...]) -> tuple[str, int, str]:
    """The terrain, its stress and the danger in which most of the day was spent. Ties go to the harsher."""
    terrains: dict[tuple[int, str], int] = {}
    dangers: dict[str, int] = {}
    for each in stretches:
        terrains[each.stress, each.cause] = terrains.get((each.stress, each.cause), 0) + each.time
        dangers[each.danger] = dangers.get(each.danger, 0) + each.time
    _, (stress, cause) = max([(time, terrain) for terrain, time in terrains.items()])
    *_, danger = max([(time, turn.rules.dangers[name].literal, name) for name, time in dangers.items()])
    return cause, stress, danger


def _shelter_seekers(turn: Turn, today: Day, outfit: Outfit) -> list[Hand] | None:
    """None where the weather calls for no search."""
    exposed = any(turn.rules.severities[today.weather.severity].exposure)
    if exposed and turn.ground.landscape != OPEN_WATER and not _is_sheltered(turn, outfit):
        return [hand for hand in outfit.hands.values() if not hand.unconscious]
    return None


def _is_sheltered(turn: Turn, outfit: Outfit) -> bool:
    return bool(outfit.tented or turn.party.ship or settlement(turn))


def shelter_rolls(turn: Turn, today: Day, outfit: Outfit) -> list[Wanted]:
    sides = turn.rules.landscapes[turn.ground.landscape].ruggedness
    who, dice = ablest(turn.rules, _shelter_seekers(turn, today, outfit) or [], SHELTER, sides)
    return [wanted(who, SHELTER, dice, True)] if turn.party.shelter is None else []


def _shelter(turn: Turn, today: Day, outfit: Outfit) -> None:
    """The weather's toll on a party that stays where it is."""
    rules, party, landscape = turn.rules, turn.party, turn.ground.landscape
    severity = rules.severities[today.weather.severity]
    if (seekers := _shelter_seekers(turn, today, outfit)) is not None:
        # A shelter is found once, and each further day of storm in it is spent making it better.
        if party.shelter is None:
            party.shelter = best_try(turn, seekers, SHELTER, rules.landscapes[landscape].ruggedness)
        else:
            party.shelter = min(SUCCESS, party.shelter + 1)
        stress = severity.exposure[SUCCESS - party.shelter]
    elif landscape == OPEN_WATER:
        stress = severity.stress_afloat
    else:
        stress = 0 if _is_sheltered(turn, outfit) else severity.stress
    _weather_stress(turn, today, outfit, stress)


def _weather_stress(turn: Turn, today: Day, outfit: Outfit, stress: int) -> None:
    if stress:
        spared = outfit.weatherproof if today.weather.severity == FOUL else ()
        cause = today.weather.name.lower()
        for member in turn.party.living:
            if member.name not in spared:
                turn.stress(member, stress, cause)


def march_rolls(turn: Turn, today: Day) -> list[Wanted]:
    """On a journey these may have advantage, and are asked for when that is known."""
    rules, party = turn.rules, turn.party
    if not today.march or rules.travel.pace == "miles" or party.journey:
        return []
    return [
        d20_wanted(rules, member, _MARCH, rules.paces.hexes.march_dc, "constitution")
        for member in party.living
    ]


def _pay_for_march(turn: Turn, march: int) -> None:
    paces = turn.rules.paces
    for member in turn.party.living:
        if turn.rules.travel.pace == "miles":
            turn.stress(member, paces.miles.marches[march - 1].stress, "forced march")
            continue
        if turn.hooks.settles_march(turn, member, paces.hexes.march_dc):
            continue
        total = d20_check(turn, member, _MARCH, paces.hexes.march_dc, "constitution")
        turn.emit(ev.Checked(_MARCH, total, paces.hexes.march_dc, who=member.name))
        if total < paces.hexes.march_dc:
            turn.exhaustion(member, 1, "forced march")
