"""One run of a trip on the real engine, and what it came to."""

from typing import NamedTuple

from travel import events as daily
from travel.commands import Command, Travel
from travel.engine import play
from travel.journey import events as ev
from travel.state import Party
from travel.turn import Scene

STALLED, TURNED_BACK = "stalled", "turned back"
_MOST_STALLS = 2
_UNCARRIED = "too much to carry"
_COUNTED = frozenset(
    (
        daily.SuppliesChanged,
        daily.StressChanged,
        daily.DoomChanged,
        daily.TurnedBack,
        ev.Encountered,
        ev.Departed,
        ev.JourneyEnded,
    )
)


class Run(NamedTuple):
    outcome: str
    arrived: bool
    lost: bool
    starved: bool
    deaths: int
    days: int
    miles: int
    stress: int
    """The most that anyone had at the end of any day."""
    stress_taken: int
    """By everyone together, before any recovery."""
    exhaustion: int
    """The most that anyone has at the end."""
    doom: int
    difficulty: int
    encounters: int
    supplies_needed: int
    """The least with which the party would have missed no meal."""
    supplies_left: int


def run_once(scene: Scene, party: Party, command: Command) -> Run:
    """Play until the journey ends or can go no further. `scene.knowledge` is changed."""
    dead_before = len(party.members) - len(party.living)
    appetites = {beast.name: scene.rules.animals[beast.sheet.kind].eats for beast in party.animals}
    difficulty = party.journey.difficulty if party.journey else 0
    outcome, lost, starved = STALLED, False, False
    stalls = days = miles = worst = taken = doom = encounters = larder = lowest = 0
    while True:
        for step in play(scene, party, command):
            party = step.party
            for event in [event for event in step.events if type(event) in _COUNTED]:
                amount = event.amount or 0
                if type(event) is daily.StressChanged:
                    if amount > 0:
                        taken += amount
                        if event.cause == "hunger":
                            larder -= appetites.get(event.who, 1)
                            lowest = min(lowest, larder)
                elif type(event) is daily.SuppliesChanged:
                    # With lighter packs, what was left behind would have been kept.
                    if event.cause != _UNCARRIED:
                        larder += amount
                        lowest = min(lowest, larder)
                elif type(event) is daily.DoomChanged:
                    doom += event.gathered
                elif type(event) is ev.Departed:
                    difficulty = event.difficulty
                    appetites = {
                        beast.name: scene.rules.animals[beast.sheet.kind].eats for beast in party.animals
                    }
                elif type(event) is daily.TurnedBack:
                    outcome = TURNED_BACK
                elif type(event) is ev.JourneyEnded:
                    outcome = outcome if outcome == TURNED_BACK else event.outcome
                else:
                    encounters += 1
            if today := step.played:
                days, miles = days + 1, miles + today.miles
                lost, starved = lost or today.strayed, starved or today.hungry
                for member in party.members:
                    if member.stress > worst and not member.dead:
                        worst = member.stress
        # The GM would have a lost party search on, and sit out a long spell of storms, but not for ever.
        stalls += step.stop == STALLED
        patient = stalls <= _MOST_STALLS and days < scene.rules.travel.longest_run
        if not (party.orders and step.stop in ("lost", STALLED) and patient):
            break
        command = Travel(auto=True)
    living = party.living
    deaths = len(party.members) - len(living) - dead_before
    exhaustion = max([member.exhaustion for member in living], default=0)
    return Run(
        outcome, outcome == "arrived", lost, starved, deaths, days, miles, worst, taken, exhaustion, doom,
        difficulty, encounters, -lowest, party.supplies,
    )  # fmt: skip
