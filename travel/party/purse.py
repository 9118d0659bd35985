"""A party's money. One without a purse pays for nothing, and is paid nothing."""

from travel import events as ev
from travel.errors import RuleError
from travel.surroundings import Site
from travel.turn import Turn
from travel.wording import money


def pay(turn: Turn, copper: int, what: str) -> None:
    """Below zero, the party is paid."""
    party = turn.party
    if party.purse is None or not copper:
        return
    if copper > party.purse:
        raise RuleError(f"That costs {money(copper)}, and the purse holds {money(party.purse)}.")
    party.purse -= copper
    turn.emit(ev.Paid(what, party.purse, amount=-copper))


def supply_price(turn: Turn, settlement: Site) -> int:
    season = turn.scene.sky.weather(turn.party.day, turn.ground).season
    return turn.rules.prices.of_a_supply(settlement.rank, season, turn.ground.prices)


def pocket(turn: Turn, what: str, gold: int) -> None:
    if turn.party.purse is not None and gold:
        turn.party.loot += ((what, gold),)
