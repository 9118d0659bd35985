"""Spending doom on complications, each with a real effect."""

from travel import events as ev
from travel.daily.encounters import confront, show_sign
from travel.daily.foes import band_of, cast_here, foes_for, is_a_foe, one_of
from travel.errors import RuleError
from travel.party.health import sicken
from travel.rules.daily import Complication
from travel.surroundings import OPEN_WATER, Denizen
from travel.turn import Turn


def _the_worst(turn: Turn) -> Denizen | None:
    signed = [each for each in cast_here(turn) if each.creature.sign and is_a_foe(turn, each)]
    return max(signed, key=lambda each: each.creature.cr, default=None)


def _bites(turn: Turn, complication: Complication, night: bool) -> bool:
    """Whether it could do any harm to this party, here."""
    party, ground = turn.party, turn.ground
    return not (
        (ground.landscape == OPEN_WATER and not complication.afloat)
        or (complication.supplies_die and not party.supplies)
        or (complication.water_die and not (party.water and turn.rules.landscapes[ground.landscape].dry))
        or (complication.lame_die and not party.animals)
        or (complication.astray and (party.astray_due or turn.land.roads(party.position)))
        or (complication.storm and party.storm_due)
        or (complication.landscapes and ground.landscape not in complication.landscapes)
        or (complication.threat and not any(is_a_foe(turn, each) for each in cast_here(turn, night)))
        or (complication.omen and not _the_worst(turn))
    )


def price_of(turn: Turn, complication: Complication) -> int:
    return complication.price or turn.rules.travel.complication_price


def on_offer(turn: Turn) -> dict[str, Complication]:
    return {name: row for name, row in turn.rules.complications.items() if _bites(turn, row, False)}


def roll_complication(turn: Turn, amount: int, night: bool = False) -> str | None:
    """One of the dearest that the amount will buy here, or else of the cheapest."""
    rows = turn.rules.complications
    prices = sorted(
        {price_of(turn, row) for row in rows.values()},
        key=lambda price: (price > amount, abs(price - amount)),
    )
    weights: dict[str, int] = {}
    for price in prices:
        weights = {
            name: row.weight
            for name, row in rows.items()
            if row.weight and price_of(turn, row) == price and _bites(turn, row, night)
        }
        if weights:
            break
    if total := sum(weights.values()):
        (face,) = turn.roll("", "Complication", 1, total)
        for name, weight in weights.items():
            face -= weight
            if face <= 0:
                return name
    return None


def complicate(turn: Turn, name: str, price: int, night: bool = False) -> None:
    """Pay for a complication and suffer it. Its harm grows in step with the doom spent."""
    party, complication, cause = turn.party, turn.rules.complications[name], name.lower()
    if complication.lame_die and not party.animals:
        raise RuleError(f"{name} needs an animal, and {party.name} has none. Choose another complication.")

    def scaled(amount: int) -> int:
        return -(-amount * price // price_of(turn, complication))

    def harm(sides: int, who: str = "") -> int:
        return scaled(turn.roll(who, name, 1, sides)[0] if sides > 1 else sides)

    turn.doom(-price, cause)
    if complication.threat or complication.omen:
        turn.emit(ev.Complicated(name, "", price, foes=True))
        _bring_foes(turn, name, scaled(complication.threat), night)
        return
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


def _bring_foes(turn: Turn, name: str, threat: int, night: bool) -> None:
    if threat and (bands := foes_for(turn, threat, night)):
        confront(turn, one_of(turn, bands), night, ambush=True)
    elif not threat and (worst := _the_worst(turn)):
        show_sign(turn, band_of(turn, worst), night)
    else:
        raise RuleError(f"{name} needs a foe, and none of the rules lives here. Choose another complication.")
