"""Short and Long Rests, and the Hit Dice that a Short Rest lets the party spend."""

from collections.abc import Sequence

from travel.journey import events as ev
from travel.journey.trip import NOBODY, Trip
from travel.party.health import long_rest
from travel.rules.journey import Rest
from travel.state import Member


def rest(
    trip: Trip,
    length: Rest,
    members: Sequence[Member] | None = None,
    *,
    campcraft: bool = False,
    offers_hit_dice: bool = True,
) -> None:
    living = trip.party.living
    resting = living if members is None else members
    names = tuple(member.name for member in resting) if len(resting) < len(living) else ()
    trip.turn.emit(ev.Rested(length, names, campcraft))
    if length == "long":
        for member in resting:
            long_rest(trip.turn, member)
    elif offers_hit_dice:
        _offer_hit_dice(trip, resting)


def _offer_hit_dice(trip: Trip, resting: Sequence[Member]) -> None:
    """One at a time, as each player may stop after any roll. Only they know their wounds."""
    while holders := {
        member.name: member for member in resting if member.hit_dice and not member.unconscious
    }:
        left = ", ".join(f"{m.name} {m.hit_dice}d{m.sheet.hit_die_sides}" for m in holders.values())
        name = trip.turn.ask("Short Rest", f"Who spends a Hit Die? Left: {left}.", (*holders, NOBODY), NOBODY)
        if name == NOBODY:
            return
        spend_hit_dice(trip, holders[name], 1)


def spend_hit_dice(trip: Trip, member: Member, count: int) -> None:
    faces = trip.turn.roll(member.name, "Hit Dice", count, member.sheet.hit_die_sides, True)
    healed = max(0, sum(faces) + count * member.sheet.modifier("constitution"))
    trip.turn.emit(ev.HitDiceSpent(faces, who=member.name, amount=healed))
    member.hit_dice = trip.tally("Hit Dice", member.hit_dice, member.hit_dice - count, "spent", member.name)
