"""What leads up to a pending question. It is not yet history, but it has to be read out, and only once."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from travel import engine
from travel.hexes import STEPS
from travel.state import Party
from worldgen.base.errors import WorldgenError
from worldgen.campaign.descriptions import descriptions_of, summaries_of
from worldgen.campaign.state import CampaignState
from worldgen.campaign.store.records import Entry, Record


def drafts(present: CampaignState, party: Party) -> list[Entry]:
    """The unfinished step, if the party is waiting for an answer."""
    if party.pending is None:
        return []
    step = engine.draft(present.scene(party.name, party.plane), party)
    events, colour = (
        step.draft,
        descriptions_of(present.land(party.plane), party.day, step.draft, step.weather),
    )
    asides = summaries_of(present.land(party.plane), events)
    return [
        Entry(0, 0, party.name, party.day, Record(party.plane, events=events, colour=colour, asides=asides))
    ]


def untold(entries: list[Entry], told: list[Entry]) -> list[Entry]:
    """An answer plays its turn again from the start. This leaves out the part that the draft has `told`."""
    turn = next((number for number, entry in enumerate(entries) if entry.record.events), None)
    if turn is None or not told:
        return entries
    old, new = told[0].record, entries[turn].record
    same = 0
    while same < min(len(old.events), len(new.events)) and old.events[same] == new.events[same]:
        same += 1
    colour = {number - same: line for number, line in new.colour.items() if number >= same}
    asides = {number - same: line for number, line in new.asides.items() if number >= same}
    rest = replace(new, events=new.events[same:], colour=colour, asides=asides)
    return [*entries[:turn], replace(entries[turn], record=rest), *entries[turn + 1 :]]


@contextmanager
def keeping_drafts(present: CampaignState) -> Iterator[None]:
    """Refuse a change to the land that would rewrite what has been read out, or the dice now asked for."""

    def footing(party: Party) -> object:
        land = present.land(party.plane)
        near = [party.position + step for step in (0, *STEPS)]
        told = engine.draft(present.scene(party.name, party.plane), party).draft
        return told, [(ground, land.roads(at)) for at in near if (ground := land.ground(at))]

    before = [(party, footing(party)) for party in present.parties if party.pending]
    yield
    for party, then in before:
        if footing(party) != then:
            raise WorldgenError(
                f"{party.name} is waiting for an answer, and this would change what has led up to it. "
                "Give the answer first, or undo."
            )
