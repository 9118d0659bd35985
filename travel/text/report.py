"""A step's events as a short report: a part to read aloud, the party's tally, and a part for the GM."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from travel import events as ev
from travel.journey.events import Aided, Tested
from travel.party.checks import FIRST_AID, SHELTER
from travel.text.english import Address, Told, country, signed, tell, wind_of
from travel.wording import counted, listed

_Change = ev.StressChanged | ev.SuppliesChanged | ev.WaterChanged | ev.DoomChanged

_STORES = {ev.SuppliesChanged: "Supplies", ev.WaterChanged: "Water", ev.DoomChanged: "Doom"}
_PLACING = ev.Began | ev.Travelled | ev.Camped | ev.Moved | ev.FoundBearings | ev.Entered
_NOON = 5
_ROUTINE = {ev.Dawn, ev.Halted, ev.Attempted, ev.Gathered, ev.Camped, ev.StressChanged, *_STORES}
_WAYS = {"": "make your way", "road": "follow the road", "river": "follow the river", "sea": "sail on"}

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
    "turned back": "The party gave up its goal, and has reached a settlement.",
}
"""Why play stopped, for the GM."""


class Report(NamedTuple):
    aloud: list[str]
    gm: list[str]
    tally: list[str]
    """The numbers and the address that the players keep track of."""
    quiet: bool
    """It is a whole day in one place, on which nothing happened that must be told."""


def _passage(entries: list[ev.Entered]) -> str:
    ways = list(dict.fromkeys(entry.by for entry in entries))
    lands = dict.fromkeys(country(entry) for entry in entries if entry.by != "sea")
    if len(ways) == 1:
        lands = {land: None for land in lands if not (ways[0] == "river" and "river" in land)}
    going, *besides = ways if len(ways) == 1 else ["", *filter(None, ways)]
    through = f" through {listed(list(lands))}" if lands else ""
    partly = f", partly by {listed(besides)}" if besides else ""
    return f"You {_WAYS[going]}{through}{partly}."


def _sum(changes: Sequence[_Change]) -> str:
    terms: dict[str, int] = {}
    for change in changes:
        terms[change.cause] = terms.get(change.cause, 0) + (change.amount or 0)
    return f"{changes[-1].total} ({signed(tuple(terms.items()))})"


def _coloured(event: ev.Event, told: Told, line: str) -> Told:
    """A description of the sky or of the camp is read in place of the bare fact."""
    if line and isinstance(event, ev.Dawn):
        return Told(line + wind_of(event), told.aloud)
    if line and isinstance(event, ev.Camped):
        return Told(line, told.gm)
    if isinstance(event, ev.MarchingOrder):
        return Told(gm=told.aloud)
    if isinstance(event, Tested | Aided):
        # The players have just made these rolls. Their log has them, and reading them out would be noise.
        return Told(gm=told.gm)
    return Told(f"{told.aloud} {line}", told.gm) if line else told


def _work(attempts: list[ev.Attempted], address: Address) -> Told:
    """Aloud, only the best and the worst of the day. The GM has every roll."""
    ranked = sorted(attempts, key=lambda attempt: (-attempt.successes, attempt.faces))
    notable = [attempt for attempt in attempts if attempt is ranked[0] or attempt is ranked[-1]]
    return Told(
        " ".join(tell(attempt, address).aloud for attempt in notable),
        " ".join(tell(attempt, address).gm for attempt in attempts),
    )


def _story(
    events: Sequence[ev.Event],
    address: Address,
    colour: Mapping[int, str],
    asides: Mapping[int, str],
    wanting: list[str],
) -> Iterator[Told]:
    """The hexes crossed are told together, and so are the day's activities."""
    crossed: list[ev.Entered] = []
    attempts: list[ev.Attempted] = []
    landmark = ""
    # What the day's work brings in cannot be told before noon.
    broken_early = any(isinstance(event, ev.Meeting) and 0 <= event.hour < _NOON for event in events)

    def so_far() -> Iterator[Told]:
        if crossed:
            yield Told(f"{_passage(crossed)} {landmark}".rstrip())
        work = _work(attempts, address)
        yield Told(gm=work.gm) if broken_early else work
        del crossed[:], attempts[:]

    for number, event in enumerate(events):
        line = colour.get(number, "")
        if isinstance(event, ev.Entered):
            crossed.append(event)
            landmark = line
        elif isinstance(event, ev.Attempted) and event.activity not in (SHELTER, FIRST_AID):
            attempts.append(event)
        elif not isinstance(event, _Change):
            told = _coloured(event, tell(event, address), line)
            if isinstance(event, ev.Travelled) and event.amount:
                slow = not any(
                    isinstance(each, ev.Entered | ev.Meeting) for each in events
                ) and ev.Dawn in map(type, events)
                told = Told(f"It is slow going, through {event.legs[-1][0][0][0]}." * slow, told.gm)
            if told.aloud:
                yield from so_far()
            yield told
            yield Told(gm=asides.get(number, ""))
            yield from map(Told, wanting if isinstance(event, ev.Camped) else ())
    yield from so_far()


def report(
    events: Sequence[ev.Event],
    address: Address,
    colour: Mapping[int, str] = {},
    asides: Mapping[int, str] = {},
) -> Report:
    """Some events, by their places in the list, have `colour` to read aloud, or `asides` for the GM."""
    stress: dict[str, list[_Change]] = {}
    stores: dict[str, list[_Change]] = {name: [] for name in _STORES.values()}
    for event in events:
        if isinstance(event, _Change):
            name = _STORES.get(type(event))
            (stores[name] if name else stress.setdefault(event.who, [])).append(event)

    wanting = []
    for cause, deed in (("hunger", "hungry"), ("thirst", "without water")):
        if names := [who for who, changes in stress.items() if any(each.cause == cause for each in changes)]:
            wanting.append(f"{listed(names)} {'goes' if len(names) == 1 else 'go'} {deed}.")
    story = list(_story(events, address, colour, asides, wanting))
    aloud = [told.aloud for told in story if told.aloud]
    gm = [line for told in story for line in told.gm.splitlines()]
    alike: dict[str, list[str]] = {}
    for who, changes in stress.items():
        alike.setdefault(_sum(changes), []).append(who)
    if alike:
        gm.append(f"Stress: {'; '.join(f'{listed(names)} {total}' for total, names in alike.items())}.")
    gm += filter(None, [" ".join(f"{name}: {_sum(changes)}." for name, changes in stores.items() if changes)])
    kinds = set(map(type, events))
    quiet = ev.Halted in kinds and ev.Camped in kinds and kinds <= _ROUTINE and not wanting
    return Report(aloud, gm, _tally(events, address, stress, stores), quiet)


def _tally(
    events: Sequence[ev.Event],
    address: Address,
    stress: dict[str, list[_Change]],
    stores: dict[str, list[_Change]],
) -> list[str]:
    parts = []
    miles = sum(event.amount or 0 for event in events if isinstance(event, ev.Travelled))
    if placed := [event for event in events if isinstance(event, _PLACING) and tell(event, address).aloud]:
        where = address(placed[-1].believed)
        parts.append(f"{counted(miles, 'mile')}; at {where}." if miles else f"At {where}.")
    moved = [
        f"{who} {changes[-1].total}"
        for who, changes in stress.items()
        if sum(each.amount or 0 for each in changes)
    ]
    if moved:
        parts.append(f"Stress: {', '.join(moved)}.")
    parts += [f"{name}: {stores[name][-1].total}." for name in ("Supplies", "Water") if stores[name]]
    return [" ".join(parts)] if parts else []
