"""The Journey Chronicle: one journey summed up from its events."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from travel import events as daily
from travel.errors import RuleError
from travel.journey import events as ev
from travel.journey.effects import CAMPCRAFT
from travel.journey.setting_out.preparing import UNRESTED
from travel.text.encounter_english import briefing
from travel.text.english import Witness, tell
from travel.wording import counted, listed
from worldgen.base.shown import page_of
from worldgen.grid.addresses import address_of

_HEADINGS = (ev.Preparing, ev.Departed, ev.Encountered, ev.JourneyEnding)
_TOO_FINE = (ev.Led, ev.Tested, ev.Aided, ev.Swapped, ev.Met, ev.PathFound, ev.JourneyEnded, ev.RoleTaken)
_TOLD_TWICE = (ev.GroupTested, ev.Tallied, ev.Benefited, ev.Lapsed, ev.Rested, ev.HitDiceSpent)
"""As story and as rule. Whoever is told the rule does not need the story."""
_CHANGES = (daily.StressChanged, daily.ExhaustionChanged, daily.SuppliesChanged, daily.DoomChanged)
_REST_CAUSES = ("long rest", UNRESTED, CAMPCRAFT)


class Entry(Struct):
    """A preparation, the rest, the Group Travel Test, an encounter or the end."""

    stage: str
    day: int
    address: str
    title: str
    who: str = ""
    scene: str = ""
    note: str = ""
    """For the GM alone."""
    lines: list[str] = []


class Toll(Struct):
    """What the journey did to one character, after all recovery on the way."""

    character: str
    stress: int
    exhaustion: int
    died: bool


class Chronicle(Struct):
    """The players' copy has None for what only the GM knows."""

    origin: str
    destination: str
    first_day: int
    outcome: str = "under way"
    arrival: str = ""
    days: int = 0
    miles: int = 0
    supplies_used: int = 0
    planned_miles: int | None = None
    first_difficulty: int | None = None
    difficulty: int | None = None
    doom: int | None = None
    roles: dict[str, str] = {}
    entries: list[Entry] = []
    tolls: list[Toll] = []

    def __repr__(self) -> str:
        return (
            f"<Chronicle: {self.origin} to {self.destination}, {self.outcome}, {counted(self.days, 'day')}>"
        )

    def __str__(self) -> str:
        return self.markdown()

    def _repr_markdown_(self) -> str:
        return self.markdown()

    def markdown(self) -> str:
        from exports.document.markdown import Markdown

        return Markdown().blocks(page_of(self))


def chronicle(dated: Iterable[tuple[int, daily.Event]], witness: Witness) -> Chronicle:
    """Of the last journey among a party's events, each given with its day, as one witness would tell it."""
    events = list(dated)
    starts = [index for index, (_, event) in enumerate(events) if isinstance(event, ev.JourneyBegan)]
    if not starts:
        raise RuleError("The party has been on no journey yet. Start one first.")
    events = events[starts[-1] :]
    last = next((index for index, (_, e) in enumerate(events) if isinstance(e, ev.JourneyEnded)), len(events))
    events = events[: last + 1]
    day, began = events[0]
    assert isinstance(began, ev.JourneyBegan)
    story = Chronicle(began.origin, began.goal_name, day, entries=_entries(events, witness))
    _total(story, [event for _, event in events], witness)
    story.planned_miles = began.miles
    story.first_difficulty = sum(amount for _, amount in began.difficulty)
    return story


def _total(story: Chronicle, events: list[daily.Event], witness: Witness) -> None:
    stress: Counter[str] = Counter()
    exhaustion: Counter[str] = Counter()
    dead, doom = set(), 0
    for event in events:
        amount = event.amount or 0
        match event:
            case ev.RoleTaken(role, holders, _, secondary):
                story.roles[role] = (listed(holders) or "nobody") + " (secondary)" * secondary
            case ev.Departed(difficulty) | ev.Tallied("Journey Difficulty", difficulty):
                story.difficulty = difficulty
            case ev.ArrivalRolled(arrival) if not event.danger or arrival in witness(event).words:
                story.arrival = arrival
            case ev.JourneyEnded(outcome):
                story.outcome = outcome
                story.arrival *= outcome != "catastrophe"
            case daily.Dawn():
                story.days += 1
            case daily.Travelled():
                story.miles += amount
            case daily.StressChanged():
                stress[event.who] += amount
            case daily.ExhaustionChanged():
                exhaustion[event.who] += amount
            case daily.SuppliesChanged():
                story.supplies_used -= min(0, amount)
            case daily.DoomChanged():
                doom += event.gathered
            case daily.Condition("dead"):
                dead.add(event.who)
    story.doom = doom
    names = sorted(
        {name for changes in (stress, exhaustion) for name, change in changes.items() if change} | dead
    )
    story.tolls = [Toll(name, stress[name], exhaustion[name], name in dead) for name in names]


def _entries(events: list[tuple[int, daily.Event]], witness: Witness) -> list[Entry]:
    """An entry takes in what follows its heading, until the daily travel takes over again."""
    entries: list[Entry] = []
    entry: Entry | None = None
    causes: tuple[str, ...] = ()
    for day, event in events[1:]:
        where, words = witness(event)
        if not words:
            continue
        resting = isinstance(event, ev.Rested) or (
            isinstance(event, daily.ExhaustionChanged) and event.cause == UNRESTED
        )
        if isinstance(event, _HEADINGS):
            entries.append(entry := _heading(event, day, where, words))
            causes = getattr(event, "preparation", getattr(event, "encounter", entry.title)), *_REST_CAUSES
            continue
        if resting and (entry is None or entry.stage == "preparation"):
            entries.append(entry := Entry("rest", day, where, "Rest"))
        caused = isinstance(event, _CHANGES) and event.cause in causes
        if not (caused or isinstance(event, daily.Roster | ev.JourneyEvent)):
            entry = None
        elif entry and not isinstance(event, _TOO_FINE) and getattr(event, "cause", "") != "spent":
            line = f"{event.result.capitalize()}." if isinstance(event, ev.Prepared) else words
            if isinstance(event, _TOLD_TWICE):
                line = line.removeprefix(tell(event, address_of).aloud).strip() or line
            # The heading has said what the cause was.
            entry.lines.append(line.replace(f" ({causes[0]})", "") if causes else line)
    return entries


def _heading(event: daily.Event, day: int, where: str, words: str) -> Entry:
    match event:
        case ev.Preparing(preparation, detail):
            return Entry("preparation", day, where, preparation + f" ({detail})" * bool(detail), event.who)
        case ev.Encountered(encounter, scene, tie, _, band):
            title = encounter if f": {encounter}," in words else f"Encounter {event.amount}"
            return Entry(
                "encounter",
                day,
                where,
                title,
                scene=scene,
                note=" ".join(
                    filter(None, (tie, briefing(band, address_of).replace("\n", " ") if band else ""))
                ),
            )
        case ev.JourneyEnding():
            return Entry("end", day, where, "Journey's End")
    return Entry("travel test", day, where, "Group Travel Test")
