"""The one path by which a command enters the history, whether it comes from a user or from a replay."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import json

from travel import engine
from travel.commands import Command, Portal
from travel.errors import choose, fold
from travel.events import Stop
from travel.hexes import hex_at
from travel.sheets import PartySheet
from travel.state import Party
from travel.turn import Step
from worldgen import limits
from worldgen.campaign.actions import (
    AddParty,
    AnyAction,
    Edit,
    Found,
    Grow,
    HouseRules,
    Merge,
    SetWeather,
    Split,
)
from worldgen.campaign.colour import colour_of
from worldgen.campaign.drafts import keeping_drafts
from worldgen.campaign.growth import grow, make_room, room_for, shortfalls
from worldgen.campaign.history import Versions
from worldgen.campaign.land import WorldLand
from worldgen.campaign.present import Present
from worldgen.campaign.record import Camp, Entry, Record, Remark
from worldgen.campaign.sky import weather_tables
from worldgen.campaign.trail import leave_footprints
from worldgen.errors import WorldgenError
from worldgen.settings import GENERATOR_VERSION
from worldgen.weather import WeatherRules
from worldgen.world import World

VERSIONS = Versions(GENERATOR_VERSION, engine.ENGINE_VERSION)
_LONGEST_OVERRULE = 360


class Performance:
    """One command being carried out, inside a writing transaction. Each step is stored as it is yielded."""

    def __init__(self, present: Present, party_name: str, action: AnyAction) -> None:
        self._present, self._action, self._name = present, action, party_name
        try:
            self._command = present.history.add_command(party_name, json.encode(action), VERSIONS)
        except UnicodeEncodeError as error:
            raise WorldgenError(
                f"{error.object!r} holds a character that cannot be saved. Remove it."
            ) from None
        self._remarks: list[Remark] = []
        self.advice: list[str] = []
        """For the GM now, and not for the log."""
        self.stop: Stop = ""
        self.party: Party
        """As the last step left it."""

    def steps(self) -> Iterator[Entry]:
        present, action = self._present, self._action
        party = self.party = present.party(self._name)
        match action:
            case Command():
                yield from self._play(action)
            case SetWeather():
                self._remarks = _set_weather(present, party, action)
                yield from self._play(action.also) if action.also else [self._aside(party.plane)]
            case AddParty():
                yield self._add_party(action.sheet, party.plane, action.at, party.day)
            case Split():
                yield from self._split(action)
            case Merge():
                yield self._merge(present.party(action.other))
            case Edit():
                from worldgen.campaign.editing import Editor

                with keeping_drafts(present):
                    self._remarks, self.advice = Editor(present, party, action).apply()
                yield self._aside(present.plane_named(action.plane))
            case Grow():
                with keeping_drafts(present):
                    self._remarks = grow(present, action)
                yield self._aside(present.plane_named(action.plane))
            case HouseRules():
                self._remarks = _house_rules(present, action)
                yield self._aside(party.plane)
            case _:
                raise WorldgenError("A campaign is founded only once, by its first command.")

    def found(self, world: World, sheet: PartySheet) -> Entry:
        facts, shelf = self._present.facts, self._present.shelf
        stored = shelf.put_world(world, world.name)
        facts.set("map", world.plane, stored)
        for key, value in (("plane", world.plane), ("rules", stored.rules), ("parties", [])):
            facts.set("campaign", key, value)
        facts.set("campaign", "weather eras", [(1, stored.rules)])
        self._remarks = [Remark("founded", (world.fingerprint,), f"The campaign in {world.name} begins.")]
        return self._add_party(sheet, world.plane, world.start, 1)

    def _add_party(self, sheet: PartySheet, plane: str, at: object, day: int) -> Entry:
        present = self._present
        _enrol(present, sheet.name, 0)
        land = present.land(plane)
        step = engine.begin(
            present.scene(sheet.name, plane), sheet, hex_at(*land.world.locate(at)), plane, day
        )
        return self._keep(step, land, set())

    def _split(self, order: Split) -> Iterator[Entry]:
        present, party = self._present, self.party
        present.refuse_while_waiting("the parties")
        scene, land = present.scene(party.name, party.plane), present.land(party.plane)
        staying, leaving = engine.split(scene, party, order.name, order.going, order.supplies)
        _enrol(present, leaving.party.name, party.day)
        for plane in present.planes:
            present.memory(leaving.party.name, plane).absorb(present.memory(party.name, plane))
        # The first step holds the whole change, so that no point in the history has half of it.
        present.put_party(leaving.party)
        yield self._keep(staying, land, set())
        yield self._keep(leaving, land, set())
        self.party = staying.party

    def _merge(self, others: Party) -> Entry:
        present, party = self._present, self.party
        present.refuse_while_waiting("the parties")
        for plane in present.planes:
            theirs = present.memory(others.name, plane)
            present.memory(party.name, plane).absorb(theirs)
            theirs.clear()
        step = engine.merge(present.scene(party.name, party.plane), party, others)
        present.facts.set(
            "campaign", "parties", [name for name in present.party_names if name != others.name]
        )
        return self._keep(step, present.land(party.plane), set())

    def _play(self, command: Command) -> Iterator[Entry]:
        present, party = self._present, self.party
        plane = party.plane
        if isinstance(command, Portal) and not party.pending:
            plane = present.plane_named(command.plane)
            present.store_plane(plane)
            self._remarks += make_room(present, plane, [(command.to or party.position, 0)])
            if command.to in (None, party.position) and present.at_a_well(party):
                # Nobody has to search for the Well that they have just climbed out of.
                for well in present.land(plane).wells(party.position):
                    present.memory(party.name, plane).known.draw(well, party.position)
        scene, land = present.scene(party.name, plane), present.land(plane)
        for step in engine.play(scene, party, command):
            yield self._keep(step, land, {member.name for member in self.party.living})
            if any(shortfalls(land.world.window, room := room_for(step.party))):
                self._remarks += make_room(present, plane, room)
                scene.land = land = present.land(plane)

    def _keep(self, step: Step, land: WorldLand, living: set[str]) -> Entry:
        party = self.party = step.party
        self.stop = step.stop
        self._present.put_party(party)
        self._present.memory(party.name, party.plane).keep(step.lessons, land)
        record = Record(
            party.plane, events=step.events, rolls=step.rolls, more=bool(party.run and not step.stop)
        )
        if day := step.played:
            members = [
                (m.name, m.stress, m.exhaustion) for m in party.members if not m.dead or m.name in living
            ]
            where, weather = (party.position, party.believed), (day.weather.name, day.weather.severity)
            record.camp = Camp(*where, day.miles, *weather, party.supplies, party.water, party.doom, members)
        # A party needs no telling what its starting place looks like.
        if living:
            record.colour = colour_of(land, step.day, step.events)
        return self._store(party.name, step.day, record)

    def _aside(self, plane: str) -> Entry:
        return self._store(self.party.name, self.party.day, Record(plane))

    def _store(self, party: str, day: int, record: Record) -> Entry:
        record.remarks, self._remarks = self._remarks, []
        step = self._present.history.add_step(self._command, party, day, json.encode(record))
        entry = Entry(step, self._command, party, day, record)
        leave_footprints(self._present.facts, entry)
        self._present.facts.store(step)
        return entry


def found(present: Present, world: World, sheet: PartySheet) -> Entry:
    inputs = Found(
        GENERATOR_VERSION,
        engine.ENGINE_VERSION,
        world.settings,
        world.window,
        world.plane,
        world.book.changes(),
        sheet,
    )
    return Performance(present, sheet.name, inputs).found(world, sheet)


def _enrol(present: Present, name: str, resumes_by: int) -> None:
    """A party that was merged away keeps its name in the log, which only a later split may carry on."""
    names, former = present.party_names, present.facts.find("party", name, Party)
    if fold(name) in map(fold, names):
        raise WorldgenError(f"There is already a party called {name!r}. Give this one another name.")
    if former and former.day > resumes_by:
        raise WorldgenError(f"The log has an earlier party called {name!r}. Give this one another name.")
    if len(names) >= limits.PARTIES:
        raise WorldgenError(f"A campaign has at most {limits.PARTIES} parties.")
    present.facts.set("campaign", "parties", [*names, name])


def _set_weather(present: Present, party: Party, order: SetWeather) -> list[Remark]:
    present.refuse_while_waiting("the weather")
    days = limits.whole_number(order.days, "The days of that weather", 1, _LONGEST_OVERRULE)
    for other in present.parties:
        if other.day > party.day:
            raise WorldgenError(
                f"{other.name} has already lived through day {party.day}, and parties share one weather. "
                f"It can be overruled from day {other.day} on."
            )
    world = present.world(party.plane)
    name = choose(order.weather, world.rules.section(WeatherRules).weathers, "weather")
    overruled = present.overruled_weather(party.plane)
    for day in range(party.day, party.day + days):
        overruled[day] = world.sky.named(name)
    text = f"The weather is {name}, by the GM's word, " + ("today." if days == 1 else f"for {days} days.")
    return [Remark("weather_overruled", (name, str(days)), text, party.position)]


def _house_rules(present: Present, order: HouseRules) -> list[Remark]:
    present.refuse_while_waiting("the rules")
    old, parties = present.rules, present.parties
    new = old.amended(order.changes)
    key = present.shelf.put_rules(new)
    present.facts.set("campaign", "rules", key)
    if weather_tables(old) != weather_tables(new):
        # A party that lags behind must still meet the weather that the others had.
        first_day = max(party.day for party in parties)
        eras = [era for era in present.weather_eras if era[0] < first_day]
        present.facts.set("campaign", "weather eras", [*eras, (first_day, key)])
    tables = tuple(name for name in new.tables if new.tables[name] != old.tables.get(name))
    text = (
        f"House rules now apply to: {', '.join(tables)}." if tables else "Those rules were already in force."
    )
    return [Remark("house_rules", tables, text)]
