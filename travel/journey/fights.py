"""A fight is played at the table. The rules say how it opens, and take its result as stress."""

from collections.abc import Sequence

from travel.journey import events as ev
from travel.journey.trip import NOBODY, Trip, able
from travel.state import Member

BY_DICE, ROUTED = "dice", "routed"


def fight(trip: Trip, opening_name: str, cause: str, failed: Sequence[Member], peril: int) -> None:
    turn, table = trip.turn, trip.rules.fights
    opening = trip.rules.openings[opening_name]
    trip.say("It comes to a fight.", opening.says)
    _quicken(trip)
    costs = ", ".join(f"{name} {peril * stress}" for name, stress in table.results.items())
    text = (
        f"How does the fight go? Stress for each: {costs}; or leave it to the dice. A rout ends the journey."
    )
    result = turn.ask("Fight", text, (*table.results, BY_DICE, ROUTED), BY_DICE)
    turn.emit(ev.Fought(result))
    trip.routed = result == ROUTED
    for member in able(trip.party):
        if result == BY_DICE:
            (stress,) = turn.roll(member.name, "Fight", 1, table.die, True)
            stress += opening.stress + opening.stress_if_failed * (member in failed)
            stress = min(table.die, max(1, stress))
        else:
            stress = table.results.get(result, max(table.results.values(), default=0))
        stress *= peril
        if stress and (points := member.temporary_hit_points):
            member.temporary_hit_points = trip.tally("temporary hit points", points, 0, cause, member.name)
            stress = max(0, stress - table.soak)
        turn.stress(member, stress, cause)


def _quicken(trip: Trip) -> None:
    """The Sentry may add a Focus Die to the initiative of each ally."""
    journey, sentry = trip.journey, trip.wielder("Sentry")
    allies = [member.name for member in able(trip.party) if sentry and member is not sentry]
    while journey.focus_dice and allies:
        text = f"Who gets a Focus Die on initiative? The Sentry has {journey.focus_dice}."
        name = trip.turn.ask("Initiative", text, (*allies, NOBODY), NOBODY)
        if name == NOBODY:
            return
        allies.remove(name)
        (face,) = trip.turn.roll(name, "Fight", 1, trip.rules.journey.pool_die, True, "the Focus Die")
        trip.turn.emit(ev.Quickened(who=name, amount=face))
        journey.focus_dice = trip.tally("Focus Dice", journey.focus_dice, journey.focus_dice - 1, "spent")
