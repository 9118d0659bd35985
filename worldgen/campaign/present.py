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
from worldgen.campaign.beliefs import all_outdated
from worldgen.campaign.edited import CHOSEN, Edits, SiteEdit, Values, edited_world
from worldgen.campaign.facts import Facts, Topic
from worldgen.campaign.faults import DamagedSave
from worldgen.campaign.history import History
from worldgen.campaign.knowledge import REMEMBERED, Memory
from worldgen.campaign.land import WorldLand
from worldgen.campaign.lazy import LazyTables
from worldgen.campaign.party_dice import PartyDice
from worldgen.campaign.shelf import Shelf, StoredMap, digest
from worldgen.campaign.sky import CampaignSky
from worldgen.campaign.trail import TRAIL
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
        self._memories: dict[tuple[str, str], Memory] = {}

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
        # The steps vouch for the facts: a garbled index of those would give an older state.
        if party.day < self.history.day_reached(name):
            raise DamagedSave(self.save.path, f"the last days of {name} are missing")
        self._characters[name] = self.facts.get("characters", name, list[Character])
        for member, sheet in zip(party.members, self._characters[name], strict=True):
            member.sheet = sheet
        return party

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

    @property
    def planes(self) -> list[str]:
        """Those that have been entered or edited."""
        return list(self.facts.about("map", StoredMap))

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

    def memory(self, party: str, plane: str) -> Memory:
        if (party, plane) not in self._memories:
            self._memories[party, plane] = Memory(self.facts, party, plane)
        return self._memories[party, plane]

    def at_a_well(self, party: Party) -> bool:
        """Whether it has found a Well of Power where it stands."""
        found = self.memory(party.name, party.plane).known.sites
        return any(well.site_id in found for well in self.land(party.plane).wells(party.position))

    def scene(self, party: str, plane: str) -> Scene:
        land = self.land(plane)
        rules = land.world.rules.section(JourneyRules)
        dice = PartyDice(land.world.settings.dice_on(MATERIAL), party)
        return Scene(rules, land, self.sky(plane), dice, self.memory(party, plane).known)

    def command(self, number: int) -> tuple[str, AnyAction]:
        """A command of the history, and the party that it was given for."""
        return self.history.command(number, AnyAction)  # type: ignore[arg-type]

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
            for entry in self.history.entries()
            if entry.record.camp or entry.record.rolls
        ]
        # How things looked counts only where they look otherwise now, and the trail follows from the story.
        state = [
            fact for fact in self.facts.everything() if not fact[0].startswith((REMEMBERED, TRAIL, CHOSEN))
        ]
        beliefs = [
            (party, plane, wrong)
            for plane in self.planes
            for party in self.party_names
            if (wrong := all_outdated(self.memory(party, plane), self.land(plane)))
        ]
        return digest(state, story, *beliefs)
