"""A step's events as a short report: a part to read aloud, and a part for the GM with the arithmetic."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from travel import events as ev
from travel.text.english import Address, Told, signed, tell, way_into, wind_of
from travel.wording import listed

_Change = ev.StressChanged | ev.SuppliesChanged | ev.WaterChanged | ev.DoomChanged

STOPS: dict[ev.Stop, str] = {
    "": "",
    "arrived": "The party has arrived.",
    "days": "The days are up.",
    "pending": "Play is waiting for an answer.",
    "discovery": "The party has made a discovery.",
    "supplies": "The packs are empty.",
    "water": "The water will not last another day.",
    "affliction": "Someone has gained an affliction. The GM may overrule which.",
    "dying": "Someone has collapsed.",
    "death": "There has been a death.",
    "lost": "The party is lost: by its own reckoning it should be at its goal.",
    "astray": "The party knows that it is lost, though not where it is.",
    "stalled": "The party is making no progress.",
    "edge": "The party is at the edge of the map.",
    "unreachable": "The way ahead is barred.",
    "perished": "The whole party has perished.",
    "encounter": "The party has had an encounter.",
    "journey": "The journey has ended.",
}
"""Why play stopped, for the GM."""


class Report(NamedTuple):
    aloud: list[str]
    gm: list[str]


def _passage(entries: list[ev.Entered], address: Address) -> str:
    stretches = [
        f"{way} ({', '.join(address(entry.believed) for entry in stretch)})"
        for way, stretch in groupby(entries, way_into)
    ]
    return f"You cross {', then '.join(stretches)}."


def _sum(changes: Sequence[_Change]) -> str:
    terms: dict[str, int] = {}
    for change in changes:
        terms[change.cause] = terms.get(change.cause, 0) + (change.amount or 0)
    return f"{changes[-1].total} ({signed(tuple(terms.items()))})"


def _coloured(event: ev.Event, told: Told, line: str) -> Told:
    """A description of the sky is read in place of its name, which is left to the GM."""
    if line and isinstance(event, ev.Dawn):
        return Told(line + wind_of(event), told.aloud)
    if isinstance(event, ev.MarchingOrder):
        return Told(gm=told.aloud)
    return Told(f"{told.aloud} {line}", told.gm) if line else told


def report(events: Sequence[ev.Event], address: Address, colour: Mapping[int, str] | None = None) -> Report:
    """`colour` has a line of description for some of the events, by their places in the list."""
    aloud: list[str] = []
    gm: list[str] = []
    stress: dict[str, list[_Change]] = {}
    stores: dict[str, list[_Change]] = {"Supplies": [], "Water": [], "Doom": []}
    tallied = {ev.SuppliesChanged: "Supplies", ev.WaterChanged: "Water", ev.DoomChanged: "Doom"}
    crossed: list[ev.Entered] = []
    for number, event in enumerate(events):
        if isinstance(event, _Change):
            name = tallied.get(type(event))
            (stores[name] if name else stress.setdefault(event.who, [])).append(event)
        elif isinstance(event, ev.Entered):
            crossed.append(event)
        else:
            told = _coloured(event, tell(event, address), colour.get(number, "") if colour else "")
            if crossed and told.aloud:
                aloud.append(_passage(crossed, address))
                crossed = []
            aloud.extend(filter(None, [told.aloud]))
            gm.extend(filter(None, [told.gm]))
    if crossed:
        aloud.append(_passage(crossed, address))

    for cause, deed in (("hunger", "hungry"), ("thirst", "without water")):
        if names := [who for who, changes in stress.items() if any(each.cause == cause for each in changes)]:
            aloud.append(f"{listed(names)} {'goes' if len(names) == 1 else 'go'} {deed}.")
    totals = [f"{name}: {stores[name][-1].total}." for name in ("Supplies", "Water") if stores[name]]
    moved = [
        f"{who} {changes[-1].total}"
        for who, changes in stress.items()
        if sum(each.amount or 0 for each in changes)
    ]
    if moved:
        totals.insert(0, f"Stress: {', '.join(moved)}.")
    if stress:
        alike: dict[str, list[str]] = {}
        for who, changes in stress.items():
            alike.setdefault(_sum(changes), []).append(who)
        gm.append(f"Stress: {'; '.join(f'{listed(names)} {total}' for total, names in alike.items())}.")
    aloud.extend(filter(None, [" ".join(totals)]))
    gm.extend(f"{name}: {_sum(changes)}." for name, changes in stores.items() if changes)
    return Report(aloud, gm)
