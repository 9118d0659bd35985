"""What every command is made of: a record, a handler, and perhaps a reader of users' options."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeAlias, TypeVar

from msgspec import Struct, json

from travel import engine
from travel.commands import Command
from travel.events import Recounted, Stop
from travel.hexes import Hex, hex_at
from travel.state import Party
from travel.tags import Registry
from travel.turn import Step
from worldgen.base.decoding import decode
from worldgen.base.errors import WorldgenError, plain_refusals
from worldgen.campaign.adapters.land import WorldLand
from worldgen.campaign.descriptions import descriptions_of, summaries_of
from worldgen.campaign.site_clocks import wind_clocks
from worldgen.campaign.state import CampaignState
from worldgen.campaign.store.history import Versions
from worldgen.campaign.store.records import Camp, Entry, Record, Remark
from worldgen.campaign.trail import leave_footprints
from worldgen.model.settings import GENERATOR_VERSION

VERSIONS = Versions(GENERATOR_VERSION, engine.ENGINE_VERSION)


class Action(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="command"):
    """A command of the campaign's own. With the engine's, they are all that a history or a replay holds."""


AnyAction: TypeAlias = Action | Command
_Action = TypeVar("_Action", bound=AnyAction)


class Run:
    """One command being carried out, inside a writing transaction."""

    def __init__(self, present: CampaignState, party: Party | None) -> None:
        self.present = present
        self._party = party
        self._command = 0
        self.remarks: list[Remark] = []
        """They go into the log with the next step."""
        self.advice: list[str] = []
        """For the GM now, and not for the log."""
        self.stop: Stop = ""

    @property
    def party(self) -> Party:
        """The one that the command is for, as the last step left it. Only the founding has none."""
        assert self._party
        return self._party

    def plane(self, name: str | None) -> str:
        """The one named, or else the party's."""
        return self.present.rules.plane_named(name) if name is not None else self.party.plane

    def place(self, place: object, plane: str | None = None) -> Hex:
        return hex_at(*self.present.world(self.plane(plane)).locate(place))

    def begin(self, party: str, action: AnyAction) -> None:
        try:
            self._command = self.present.history.add_command(party, json.encode(action), VERSIONS)
        except UnicodeEncodeError as error:
            raise WorldgenError(
                f"{error.object!r} holds a character that cannot be saved. Remove it."
            ) from None

    def keep(self, step: Step, land: WorldLand, described: bool = True, follow: bool = True) -> Entry:
        """Store a step of the engine's. With `follow`, the command is for that step's party from now on."""
        party, living = step.party, {member.name for member in self._party.living} if self._party else set()
        if follow:
            self._party, self.stop = party, step.stop
        self.present.put_party(party)
        self.present.memory(party.name, party.plane).keep(step.lessons, land)
        for site_id, room in (each for lesson in step.lessons for each in lesson.rooms):
            if inside := self.present.stored_inside(party.plane, site_id):
                self.present.memory(party.name, party.plane).see_room(inside, room)
        record = Record(
            party.plane,
            events=step.events + self._world_goes_on(step, land),
            rolls=step.rolls,
            more=bool(party.run and not step.stop),
        )
        if day := step.played:
            members = [
                (m.name, m.stress, m.exhaustion) for m in party.members if not m.dead or m.name in living
            ]
            where, weather = (party.position, party.believed), (day.weather.name, day.weather.severity)
            record.camp = Camp(*where, day.miles, *weather, party.supplies, party.water, party.doom, members)
        if described and living:
            record.colour = descriptions_of(land, step.day, record.events, step.weather)
            record.asides = summaries_of(land, step.events)
        return self._store(party.name, step.day, record)

    def _world_goes_on(self, step: Step, land: WorldLand) -> list[Recounted]:
        """Start sites' clocks, take the turns that have come due nearby, and let the party notice."""
        party, present = step.party, self.present
        wind_clocks(present.facts, step)
        if party.pending or not present.feels_the_factions(party):
            return []
        from worldgen.campaign.hearing import perceived

        affairs = present.affairs(land)
        for district in affairs.near(party.position):
            district.keep_up(party.day)
        return (
            perceived(affairs, present.memory(party.name, party.plane), party, bool(step.played))
            if party.living
            else []
        )

    def aside(self, plane: str) -> Entry:
        """Store a step in which the party does nothing."""
        return self._store(self.party.name, self.party.day, Record(plane))

    def _store(self, party: str, day: int, record: Record) -> Entry:
        record.remarks, self.remarks = self.remarks, []
        step = self.present.history.add_step(self._command, party, day, json.encode(record))
        entry = Entry(step, self._command, party, day, record)
        leave_footprints(self.present.facts, entry)
        self.present.facts.store(step)
        return entry


class Handler(NamedTuple):
    handle: Callable[[Run, Any], Iterable[Entry]]
    """Carries a record out. It checks what it is given, since a replay may be typed by hand."""
    read: Callable[[Run, dict[str, Any]], AnyAction]
    """Makes a record of a user's options, in which places and files may be named."""


RECORDS = Registry()
HANDLERS: dict[type, Handler] = {}
_Handle: TypeAlias = Callable[[Run, _Action], Iterable[Entry]]


def handles(
    record: type[_Action], read: Callable[[Run, dict[str, Any]], AnyAction] | None = None
) -> Callable[[_Handle[_Action]], _Handle[_Action]]:
    """Registers a command, as a decorator of its handler."""

    def register(handle: _Handle[_Action]) -> _Handle[_Action]:
        HANDLERS[RECORDS.add(record)] = Handler(handle, read or (lambda _, options: checked(record, options)))
        return handle

    return register


@plain_refusals()
def checked(record: type[_Action], options: dict[str, Any]) -> _Action:
    """A record, with each option checked like a value in a file."""
    return decode(options, record)
