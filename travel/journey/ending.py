"""Journey's End: the saves, the end of what the journey gave, and the Sentry's roll for what awaits."""

from travel.commands import Leave
from travel.journey import events as ev
from travel.journey.aid import settle_group
from travel.journey.d20 import attempt
from travel.journey.effects import apply, apply_results
from travel.journey.resting import rest
from travel.journey.trip import Trip, able
from travel.orders.perform import perform, warn_of_load
from travel.rules.journey import Ending, EndingRules

_PURPOSE = "Journey's End"


def end(trip: Trip, outcome: Ending) -> None:
    journey, party, turn = trip.journey, trip.party, trip.turn
    row = trip.rules.endings[outcome]
    turn.emit(ev.JourneyEnding(outcome, journey.difficulty if row.save else None))
    for member in party.living:
        if member.name in journey.resolute:
            points = member.temporary_hit_points
            member.temporary_hit_points = trip.tally("temporary hit points", points, 0, _PURPOSE, member.name)
    if row.save and able(party):
        _saves(trip, row)
    apply(trip, row.everyone, _PURPOSE)
    if outcome != "catastrophe":
        _arrival(trip)
    journey.outcome, journey.benefits = outcome, {}


def disband(trip: Trip, outcome: Ending) -> None:
    """When the turn in which it ended is over, nothing is left of a journey but its events."""
    party, turn, ally = trip.party, trip.turn, trip.journey.ally
    party.journey = None
    # One that has turned back still has to get there.
    retreating = party.orders is not None and party.orders.retreating and outcome == "abandoned"
    if not retreating:
        party.orders = party.run = None
    # An Ally who is all that is left of the party stays.
    if any(member.name == ally for member in party.living) and len(party.living) > 1:
        perform(Leave(ally), turn)
    if lent := [beast.name for beast in party.animals if beast.provisioned]:
        for name in lent:
            perform(Leave(name), turn)
        if party.living:
            warn_of_load(turn)
    turn.emit(ev.JourneyEnded(outcome))
    if turn.stop not in ("perished", "turned back") and not retreating:
        turn.stop = "arrived" if outcome == "arrived" else "journey"


def _saves(trip: Trip, row: EndingRules) -> None:
    bonus: tuple[tuple[str, int], ...] = ()
    if row.quartermaster and (holders := trip.holders("Quartermaster")):
        bonus = (("Quartermaster", max(map(holders[0].sheet.modifier, row.quartermaster))),)
    dc = trip.journey.difficulty
    with trip.turn.together():
        attempts = [attempt(trip, member, row.save, dc, _PURPOSE, extra=bonus) for member in able(trip.party)]
    tier = settle_group(trip, attempts, len(attempts), _PURPOSE, dire=True)
    apply_results(trip, row, tier, attempts, _PURPOSE)


def _arrival(trip: Trip) -> None:
    turn, rules = trip.turn, trip.rules
    sentries = trip.holders("Sentry")
    who, count = (sentries[0].name, sentries[0].sheet.modifier("wisdom")) if sentries else ("", 1)
    faces = turn.roll(who, "Arrival", max(1, count), rules.journey.arrival_die, True)
    name = rules.arrival_by_face[max(faces) - 1]
    arrival = rules.arrivals[name]
    turn.emit(ev.ArrivalRolled(name, faces, arrival.says, arrival.danger, who=who, amount=max(faces)))
    if arrival.rests:
        answer = turn.ask(
            "Rest", "Which rest does the party take?", (*arrival.rests, "none"), arrival.rests[0]
        )
        for length in arrival.rests:
            if length == answer:
                rest(trip, length)
