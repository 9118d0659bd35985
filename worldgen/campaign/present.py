"""The campaign as it stands, inside one transaction: its parties, rules, worlds and skies."""

from __future__ import annotations

from functools import partial

from msgspec import json

from travel.errors import choose
from travel.journey.rules import JourneyRules
from travel.sheets import Character
from travel.state import Party
from travel.turn import Scene
from worldgen.campaign.actions import AnyAction
from worldgen.campaign.edited import Edits, SiteEdit, Values, edited_world
from worldgen.campaign.facts import Facts, Topic, decoded
from worldgen.campaign.faults import DamagedSave
from worldgen.campaign.history import History
from worldgen.campaign.knowledge import KeptKnowledge
from worldgen.campaign.land import WorldLand
from worldgen.campaign.lazy import LazyTables
from worldgen.campaign.party_dice import PartyDice
from worldgen.campaign.record import Entry, Record
from worldgen.campaign.shelf import Shelf, StoredMap, digest
from worldgen.campaign.sky import CampaignSky
from worldgen.errors import WorldgenError
from worldgen.places import HexEntry
from worldgen.rules import MATERIAL, Rules
from worldgen.weather import DayWeather
from worldgen.world import World


class Present:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.save = shelf.save
        self.history = History(self.save)
        self.facts = Facts(self.save)
        self._characters: dict[str, list[Character]] = {}
        self._knowledge: dict[tuple[str, str], KeptKnowledge] = {}

    @property
    def party_names(self) -> list[str]:
        return self.facts.get("campaign", "parties", list[str])

    @property
    def parties(self) -> list[Party]:
        return [self.party(name) for name in self.party_names]

    def party(self, name: str | None) -> Party:
        """The party of that name, or the first."""
        names = self.party_names
        name = names[0] if name is None else choose(name, names, "party")
        party = self.facts.get("party", name, Party)
        if party.day < self._day_reached(name):
            raise DamagedSave(self.save.path, f"the last days of {name} are missing")
        self._characters[name] = self.facts.get("characters", name, list[Character])
        for member, sheet in zip(party.members, self._characters[name], strict=True):
            member.sheet = sheet
        return party

    def _day_reached(self, party: str) -> int:
        """By the steps, which vouch for the facts: a garbled index of those would give an older state."""
        query = (
            "SELECT day, record, crc FROM steps WHERE live AND party = ? ORDER BY day DESC, id DESC LIMIT 1"
        )
        for day, record, crc in self.save.rows(query, party):
            return int(day) + bool(decoded(self.save, record, crc, Record).camp)
        return 0

    def put_party(self, party: Party) -> None:
        """Sheets seldom change, so the daily snapshot leaves them out."""
        sheets = [member.sheet for member in party.members]
        if sheets != self._characters.get(party.name):
            self._characters[party.name] = sheets
            self.facts.set("characters", party.name, sheets)
        snapshot = party.copy()
        for member in snapshot.members:
            member.sheet = Character(member.name)
        if not party.pending:
            # A rewind may stop here, and must not leave the rest of the command waiting to be played.
            snapshot.run = None
        self.facts.set("party", party.name, snapshot)

    @property
    def rules_key(self) -> str:
        return self.facts.get("campaign", "rules", str)

    @property
    def rules(self) -> Rules:
        return self.shelf.rules(self.rules_key)

    def plane_named(self, name: object) -> str:
        return choose(name, dict.fromkeys([MATERIAL, *self.rules.tables["planes"]]), "plane")

    def stored_map(self, plane: str) -> StoredMap | None:
        """None for a plane that nobody has yet entered or edited."""
        return self.facts.find("map", plane, StoredMap)

    @property
    def home(self) -> str:
        return self.facts.get("campaign", "plane", str)

    def generated(self, plane: str) -> World:
        """A plane without its edits. One that is not stored is generated afresh, as wide as the first."""
        if stored := self.stored_map(plane):
            return self.shelf.world(stored, plane)
        home = self.facts.get("map", self.home, StoredMap)
        version = home.window, self.rules_key
        return self.shelf.keep(("unvisited", plane), version, lambda: self.world(self.home).on(plane))

    def store_plane(self, plane: str) -> StoredMap:
        """Keep a plane from now on, before a party or an edit comes to depend on it."""
        stored = self.stored_map(plane)
        if stored is None:
            world = self.generated(plane)
            stored = self.shelf.put_world(world, world.name)
            self.facts.set("map", plane, stored)
        return stored

    def land(self, plane: str) -> WorldLand:
        edits = Edits(
            self.facts.about(f"edited hexes/{plane}", Values),
            self.facts.about(f"edited sites/{plane}", SiteEdit),
            self.facts.about(f"added roads/{plane}", Values),
        )
        stored = self.stored_map(plane)

        def make() -> WorldLand:
            world = edited_world(self.generated(plane), self.rules, edits)
            if stored:
                world.name = stored.name
            return WorldLand(world)

        version = (stored.key if stored else self.stored_map(self.home)), self.rules_key, json.encode(edits)
        return self.shelf.keep(("land", plane), version, make)

    def world(self, plane: str) -> World:
        return self.land(plane).world

    def hex(self, plane: str, place: object) -> HexEntry:
        world, stored = self.world(plane), self.stored_map(plane)
        found = world.locate(place)
        if stored:
            prose, whole = self.shelf.hex_prose(stored, world.window.index(*found)), world.tables
            tables = LazyTables(whole, lambda name: prose if name == "hex_prose" else whole[name])
            world = World(world.settings, world.book, world.window, tables, plane)
        return world.hex(found)

    @property
    def weather_eras(self) -> list[tuple[int, str]]:
        return self.facts.get("campaign", "weather eras", list[tuple[int, str]])

    def overruled_weather(self, plane: str) -> Topic[int, DayWeather]:
        return Topic(self.facts, f"overruled weather/{plane}", int, DayWeather)

    def sky(self, plane: str) -> CampaignSky:
        def rules_of(key: str) -> Rules:
            book = self.shelf.rules(key)
            # A plane that a later house rule added has no weather in the older books.
            return (book if plane == MATERIAL or plane in book.tables["planes"] else self.rules).on(plane)

        world = self.world(plane)
        eras = [(day, partial(rules_of, key)) for day, key in self.weather_eras]
        return CampaignSky(world.dice, world.start_date, eras, self.overruled_weather(plane))

    def knowledge(self, party: str, plane: str) -> KeptKnowledge:
        if (party, plane) not in self._knowledge:
            self._knowledge[party, plane] = KeptKnowledge(self.facts, party, plane)
        return self._knowledge[party, plane]

    def at_a_well(self, party: Party) -> bool:
        """Whether it has found a Well of Power where it stands."""
        found = self.knowledge(party.name, party.plane).known.sites
        return any(well in found for well in self.land(party.plane).wells(party.position))

    def scene(self, party: str, plane: str) -> Scene:
        land = self.land(plane)
        rules = land.world.rules.section(JourneyRules)
        dice = PartyDice(land.world.settings.dice_on(MATERIAL), party)
        return Scene(rules, land, self.sky(plane), dice, self.knowledge(party, plane).known)

    def entries(self, party: str | None = None, since_day: int = 0) -> list[Entry]:
        """The live steps in order: all of them, or one party's from a day on."""
        query = "SELECT id, command, party, day, record, crc FROM steps WHERE live"
        if party is None:
            rows = self.save.rows(f"{query} ORDER BY id")
        else:
            rows = self.save.rows(f"{query} AND party = ? AND day >= ? ORDER BY id", party, since_day)
        return [
            Entry(step, command, name, day, decoded(self.save, record, crc, Record))
            for step, command, name, day, record, crc in rows
        ]

    def command(self, number: int) -> tuple[str, AnyAction]:
        """A command of the history, and the party that it was given for."""
        found = self.save.rows("SELECT party, command, crc FROM commands WHERE id = ?", number)
        if not found:
            raise DamagedSave(self.save.path, f"command {number} is missing")
        party, command, crc = found[0]
        return party, decoded(self.save, command, crc, AnyAction)  # type: ignore[arg-type]

    def refuse_while_waiting(self, what: str) -> None:
        for party in self.parties:
            if party.pending:
                raise WorldgenError(
                    f"{party.name} is waiting for an answer. Give it, or undo, before you change {what}."
                )

    def fingerprint(self) -> str:
        """Of the state, and of all that befell. How the days were split between commands does not count."""
        self.save.check_whole()
        story = [
            (entry.party, entry.day, entry.record.camp, entry.record.rolls)
            for entry in self.entries()
            if entry.record.camp or entry.record.rolls
        ]
        return digest(self.facts.everything(), story)
