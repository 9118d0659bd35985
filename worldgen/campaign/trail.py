"""Where each party has been. It is kept beside the events, so that a map need not read years of them."""

from typing import NamedTuple

from travel import events as ev
from travel.hexes import Hex
from worldgen.campaign.store.facts import Facts
from worldgen.campaign.store.records import Entry

TRAIL = "trail"
_ON_THE_TRAIL = (ev.Began, ev.Entered, ev.Camped, ev.Moved, ev.FoundBearings)


class Footprint(NamedTuple):
    party: str
    plane: str
    day: int
    true: Hex
    believed: Hex
    camp: bool


def footprints_in(entry: Entry) -> list[Footprint]:
    when = entry.party, entry.record.plane, entry.day
    return [
        Footprint(*when, event.place, event.believed, isinstance(event, ev.Camped))
        for event in entry.record.events
        if isinstance(event, _ON_THE_TRAIL)
    ]


def leave_footprints(facts: Facts, entry: Entry) -> None:
    if prints := footprints_in(entry):
        facts.set(TRAIL, "", prints)


def footprints(facts: Facts) -> list[Footprint]:
    """Of all parties, in order."""
    return [each for step in facts.every_value(TRAIL, list[Footprint]) for each in step]
