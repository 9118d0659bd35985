"""The campaign as it stands, inside one transaction: its parties, rules, worlds and skies."""

from __future__ import annotations

import dataclasses
from functools import partial
from typing import TYPE_CHECKING

from msgspec import json

from travel.errors import choose
from travel.hexes import Hex
from travel.rules.journey import JourneyRules
from travel.sheets import Character
from travel.state import Party
from travel.turn import Scene
from worldgen.base.errors import WorldgenError
from worldgen.campaign.adapters.land import WorldLand
from worldgen.campaign.adapters.memory import REMEMBERED, Memory
from worldgen.campaign.adapters.party_dice import PartyDice
from worldgen.campaign.adapters.sky import CampaignSky
from worldgen.campaign.adapters.wildlife import WorldWildlife
from worldgen.campaign.beliefs import all_outdated
from worldgen.campaign.overlay import CHOSEN, Edits, edited_world
from worldgen.campaign.store.blobs import BlobStore, StoredMap, digest
from worldgen.campaign.store.errors import DamagedSave
from worldgen.campaign.store.facts import UPGRADE, Facts, Topic
from worldgen.campaign.store.history import History
from worldgen.campaign.trail import TRAIL
from worldgen.generation.worlds import on_plane
from worldgen.model.weather import DayWeather
from worldgen.model.world import CLEARED, WorldData
from worldgen.rules.book import Rules
from worldgen.rules.built_in import MATERIAL
from worldgen.rules.sections.planes import PlaneRules

if TYPE_CHECKING:
    from worldgen.campaign.world_affairs import WorldAffairs
    from worldgen.places.inside import Inside
    from worldgen.society.powers.affairs import District
    from worldgen.society.powers.model import Terms

INSIDES, TOWNS = "insides", "towns"
_QUIET_DAYS = 7
"""Play takes no notice of the factions until their first turn."""


class CampaignState:
    def __init__(self, blobs: BlobStore) -> None:
        self.blobs = blobs
        self.save = blobs.save
        self.history = History(self.save)
        self.facts = Facts(self.save)
        self._characters: dict[str, list[Character]] = {}
        self._memories: dict[tuple[str, str], Memory] = {}
        self._affairs: WorldAffairs | None = None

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
        return self.blobs.rules(self.rules_key)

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

    def generated(self, plane: str) -> WorldData:
        """A plane without its edits. One that is not stored is generated afresh, as wide as the first."""
        if stored := self.stored_map(plane):
            return self.blobs.world(stored, plane)
        home = self.facts.get("map", self.home, StoredMap)
        version = home.window, self.rules_key
        return self.blobs.keep(("unvisited", plane), version, lambda: on_plane(self.world(self.home), plane))

    def store_plane(self, plane: str) -> StoredMap:
        """Keep a plane from now on, before a party or an edit comes to depend on it."""
        stored = self.stored_map(plane)
        if stored is None:
            world = self.generated(plane)
            stored = self.blobs.put_world(world)
            self.facts.set("map", plane, stored)
        return stored

    def land(self, plane: str) -> WorldLand:
        edits, stored = Edits.of(self.facts, plane), self.stored_map(plane)

        def make() -> WorldLand:
            read_prose = partial(self.blobs.hex_prose, stored) if stored else None
            return WorldLand(
                edited_world(self.generated(plane), self.rules, edits), edits.concealed, read_prose
            )

        version = (stored.key if stored else self.stored_map(self.home)), self.rules_key, json.encode(edits)
        return self.blobs.keep(("land", plane), version, make)

    def wildlife(self, plane: str) -> WorldWildlife:
        return self._wildlife(self.land(plane))

    def _wildlife(self, land: WorldLand) -> WorldWildlife:
        return self.blobs.keep(("wildlife", land.world.plane), land, lambda: WorldWildlife(land))

    def stored_inside(self, plane: str, site_id: str) -> Inside | None:
        """None until play or an edit has touched it."""
        from worldgen.places.inside import Inside

        return self.facts.find(f"{INSIDES}/{plane}", site_id, Inside)

    def interior(self, plane: str, site_id: str) -> Inside | None:
        inside = self.stored_inside(plane, site_id)
        cleared = CLEARED in self.world(plane).rewritten.get(site_id, {})
        return inside.once_cleared() if inside and cleared else inside

    @property
    def latest_day(self) -> int:
        return max(party.day for party in self.parties)

    def affairs(self, land: WorldLand | None = None) -> WorldAffairs:
        """A caller that has the Material plane's `land` saves the time of looking it up."""
        from worldgen.campaign.world_affairs import WorldAffairs

        land = land or self.land(MATERIAL)
        if self._affairs is None or self._affairs.land is not land:
            self._affairs = WorldAffairs(self.facts, self.generated(MATERIAL), land)
        return self._affairs

    def set_terms(self, terms: Terms) -> None:
        self.facts.set("campaign", "terms", terms)
        self._affairs = None

    def districts_in_play(self) -> list[District]:
        return self.affairs().in_play(
            self.world(MATERIAL).window, [party.position for party in self.parties if party.plane == MATERIAL]
        )

    def feels_the_factions(self, party: Party) -> bool:
        return party.plane == MATERIAL and party.day > _QUIET_DAYS

    def world_with_insides(self, plane: str, day: int | None = None) -> WorldData:
        """With the sites and settlements that play has touched, on a day or else the latest."""
        from worldgen.places.inside import Inside
        from worldgen.society.towns.model import Town

        insides, towns = (
            self.facts.about(f"{INSIDES}/{plane}", Inside),
            self.facts.about(f"{TOWNS}/{plane}", Town),
        )
        world = dataclasses.replace(self.world(plane), stored_insides=insides, stored_towns=towns)
        if plane != MATERIAL:
            return world
        day = day or self.latest_day
        return dataclasses.replace(world, archive=self.affairs().archive.as_of(day), day=day)

    def world_as_marked(self, plane: str, day: int | None = None, at: Hex | None = None) -> WorldData:
        """The same, with the factions' borders and dangers: `at` one place, or wherever play has reached."""
        world = self.world_with_insides(plane, day)
        if plane != MATERIAL or not world.archive.latest:
            return world
        affairs = self.affairs()
        return affairs.with_marks(world, self.districts_in_play() if at is None else [affairs.at(at)])

    def world(self, plane: str) -> WorldData:
        return self.land(plane).world

    @property
    def weather_eras(self) -> list[tuple[int, str]]:
        return self.facts.get("campaign", "weather eras", list[tuple[int, str]])

    def overruled_weather(self, plane: str) -> Topic[int, DayWeather]:
        return Topic(self.facts, f"overruled weather/{plane}", int, DayWeather)

    def sky(self, plane: str) -> CampaignSky:
        def rules_of(key: str) -> Rules:
            book = self.blobs.rules(key)
            # A plane that a later house rule added has no weather in the older books.
            return (book if plane == MATERIAL or plane in book.tables["planes"] else self.rules).on(plane)

        world = self.world(plane)
        eras = [(day, partial(rules_of, key)) for day, key in self.weather_eras]
        return CampaignSky(world.dice, world.start_date, eras, self.overruled_weather(plane))

    def memory(self, party: str, plane: str) -> Memory:
        if (party, plane) not in self._memories:
            self._memories[party, plane] = Memory(self.facts, party, plane)
        return self._memories[party, plane]

    def wells_lead_to(self, party: Party) -> tuple[str, ...] | None:
        """The planes that a Well of Power leads to, if the party has found one where it stands."""
        found = self.memory(party.name, party.plane).known.sites
        if any(well.site_id in found for well in self.land(party.plane).wells(party.position)):
            return self.rules.section(PlaneRules).planes[party.plane].wells_lead_to
        return None

    def scene(self, party: str, plane: str) -> Scene:
        land = self.land(plane)
        rules = land.world.rules.section(JourneyRules)
        dice = PartyDice(land.world.settings.dice_on(MATERIAL), party)
        memory, interior = self.memory(party, plane), partial(self.interior, plane)
        scene = Scene(
            rules,
            land,
            self.sky(plane),
            dice,
            memory.known,
            None,
            self._wildlife(land),
            interior,
            memory.pinned_at,
        )
        if (state := self.facts.find("party", party, Party)) and state.plane == plane:
            self.refresh(scene, state, land)
        return scene

    def refresh(self, scene: Scene, party: Party, land: WorldLand) -> None:
        """Give a scene the land and the creatures that the party finds today."""
        scene.land, scene.wildlife = land, self._wildlife(land)
        if land.world.plane == MATERIAL and self.feels_the_factions(party):
            scene.land, scene.wildlife = self.affairs(land).surroundings(party, scene.wildlife)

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
            fact
            for fact in self.facts.everything()
            if not fact[0].startswith((REMEMBERED, TRAIL, CHOSEN, UPGRADE))
        ]
        beliefs = [
            (party, plane, wrong)
            for plane in self.planes
            for party in self.party_names
            if (wrong := all_outdated(self.memory(party, plane), self.land(plane)))
        ]
        return digest(state, story, *beliefs)
