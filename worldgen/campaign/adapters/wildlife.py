"""A world's creatures as the engine's `Wildlife`. A hex's table is made when something is first met there."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from travel.hexes import Hex, distance, offsets_within
from travel.rules.journey import JourneyRules
from travel.surroundings import OPEN_WATER, Denizen, Site, Wildlife
from worldgen.campaign.adapters.land import WorldLand
from worldgen.model.world import CLEARED
from worldgen.rules.sections.creatures import CreatureRules
from worldgen.rules.sections.land import Climate, Ground, LandRules
from worldgen.society.haunts import Habitat, Haunts
from worldgen.society.lairs import Tenancy


class WorldWildlife(Wildlife):
    def __init__(self, land: WorldLand) -> None:
        self._land, self._world = land, land.world
        self._tenants: dict[str, str | None] = {}
        self._tables: dict[tuple[Hex, str, bool], list[Denizen]] = {}
        self._casts: dict[tuple[Hex, str, bool], list[Denizen]] = {}

    @cached_property
    def _rules(self) -> CreatureRules:
        return self._world.rules.section(CreatureRules)

    @cached_property
    def _haunts(self) -> Haunts:
        return Haunts(self._world.dice, self._rules, self._world.plane)

    @cached_property
    def _tenancy(self) -> Tenancy:
        return Tenancy(self._world.dice, self._rules, self._world.plane)

    def _surroundings(self, place: Hex) -> tuple[str, Ground, Climate | None]:
        biome, climate, _ = self._land.scenery(place)
        natural = self._world.settings.style == "natural"
        frozen = (
            self._land.value("landscape", place)
            == self._world.rules.section(LandRules).terrain.frozen_landscape
        )
        ground = self._world.rules.section(LandRules).biomes[biome].ground
        return biome, ground, "Cold" if frozen else climate if natural else None

    def _habitat(self, place: Hex, season: str, night: bool) -> Habitat:
        danger = self._world.rules.section(JourneyRules).dangers[self._land.value("danger", place)]
        glowing = night and self._land.scenery(place)[2] >= self._rules.haunts.glow_from
        return Habitat(*self._surroundings(place), danger.cr, glowing, season, night)

    def tenant(self, site: Site, place: Hex) -> str | None:
        """The creature whose lair a site is."""
        if site.site_id not in self._tenants:
            self._tenants[site.site_id] = self._tenant(site, place)
        return self._tenants[site.site_id]

    def _tenant(self, site: Site, place: Hex) -> str | None:
        written = self._world.rewritten.get(site.site_id, {})
        if site.rank or written.get(CLEARED):
            return None
        entry, by_the_gm = self._land.entry(site), "occupant" in written
        if entry.get("situation") and not by_the_gm:
            return entry["roams"] if entry["roams"] in self._haunts.names else None
        return self._tenancy.tenant(site, entry["occupant"] or "", by_the_gm, *self._surroundings(place))

    def _lairs(self, place: Hex, habitat: Habitat) -> list[Denizen]:
        """Nearest first. Only what roams the sea goes out on it, and a lair's own hex is never left empty."""
        faces, land, lairs = self._rules.haunts.lair_faces, self._land, list[Denizen]()
        afloat = land.value("landscape", place) == OPEN_WATER
        at_sea = {each.creature.name for each in self._haunts.roamers(habitat)} if afloat else None
        for at in (place + offset for offset in offsets_within(len(faces) - 1)) if faces else ():
            for site in land.sites(at) if len(lairs) < self._rules.haunts.lairs else ():
                name = self.tenant(site, at)
                about = name and (at == place or self._haunts.is_about(name, habitat))
                if name and about and (at_sea is None or name in at_sea) and faces[distance(place, at)]:
                    lairs.append(Denizen(self._haunts.creature(name), faces[distance(place, at)], site, at))
        return lairs

    def table(self, place: Hex, season: str, night: bool, /) -> Sequence[Denizen]:
        if (key := (place, season, night)) not in self._tables:
            habitat, land = self._habitat(*key), self._land
            lairs, road = self._lairs(place, habitat), bool(land.roads(place))
            self._tables[key] = self._haunts.table(land.value("hex_id", place), habitat, road, lairs)
        return self._tables[key]

    def cast(self, place: Hex, season: str, night: bool, /) -> Sequence[Denizen]:
        if (key := (place, season, night)) not in self._casts:
            habitat = self._habitat(*key)
            lairs = self._haunts.among_roamers(self._lairs(place, habitat))
            on_the_road = self._haunts.travellers(habitat) if self._land.roads(place) else []
            self._casts[key] = [*lairs, *on_the_road, *self._haunts.roamers(habitat)]
        return self._casts[key]

    def everyone(self) -> Sequence[Denizen]:
        return [Denizen(self._haunts.creature(name)) for name in self._haunts.names]
