"""Spending doom on complications, each with a real effect."""

from travel import events as ev
from travel.errors import RuleError
from travel.party.health import sicken
from travel.rules.daily import Complication
from travel.surroundings import OPEN_WATER
from travel.turn import Turn


def _bites(turn: Turn, complication: Complication) -> bool:
    """Whether it could do any harm to this party, here."""
    party, ground = turn.party, turn.ground
    return not (
        (ground.landscape == OPEN_WATER and not complication.afloat)
        or (complication.supplies_die and not party.supplies)
        or (complication.water_die and not (party.water and turn.rules.landscapes[ground.landscape].dry))
        or (complication.lame_die and not party.animals)
        or (complication.astray and (party.astray_due or turn.land.roads(party.position)))
        or (complication.storm and party.storm_due)
    )


def roll_complication(turn: Turn) -> str | None:
    weights = {name: row.weight for name, row in turn.rules.complications.items() if _bites(turn, row)}
    if total := sum(weights.values()):
        (face,) = turn.roll("", "Complication", 1, total)
        for name, weight in weights.items():
            face -= weight
            if face <= 0:
                return name
    return None


def complicate(turn: Turn, name: str, price: int) -> None:
    """Pay for a complication and suffer it. Its harm grows in step with the doom spent."""
    party, complication, cause = turn.party, turn.rules.complications[name], name.lower()
    if complication.lame_die and not party.animals:
        raise RuleError(f"{name} needs an animal, and {party.name} has none. Choose another complication.")

    def scaled(amount: int) -> int:
        return -(-amount * price // turn.rules.travel.complication_price)

    def harm(sides: int, who: str = "") -> int:
        return scaled(turn.roll(who, name, 1, sides)[0] if sides > 1 else sides)

    turn.doom(-price, cause)
    turn.emit(ev.Complicated(name, complication.text, price))
    turn.supplies(-harm(complication.supplies_die), cause)
    turn.water(-harm(complication.water_die), cause)
    living = party.living
    for member in living:
        turn.stress(member, harm(complication.stress_die, member.name), cause)
    if complication.lame_die:
        beast = party.animals[turn.roll("", "Victim", 1, len(party.animals))[0] - 1]
        beast.lame_days += harm(complication.lame_die)
        turn.emit(ev.Condition("lame", who=beast.name, amount=beast.lame_days))
    if complication.sickness and living:
        sicken(turn, living[turn.roll("", "Victim", 1, len(living))[0] - 1])
    party.delay += scaled(complication.miles)
    party.storm_due |= complication.storm
    party.astray_due |= complication.astray
