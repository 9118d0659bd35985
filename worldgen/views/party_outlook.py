"""A party's answers to questions, from its memory alone, so that not even a refusal tells it a secret."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from travel.errors import fold
from travel.hexes import Hex, distance, hex_at
from travel.turn import Scene
from worldgen.base import limits
from worldgen.base.errors import PlainRefusal, WorldgenError
from worldgen.base.lazy_tables import LazyTables
from worldgen.campaign.adapters.remembered_land import RememberedLand
from worldgen.campaign.trail import footprints
from worldgen.grid.addresses import address, address_of, parse_address
from worldgen.model.locating import as_text, find_named
from worldgen.model.tables import PLAY_TABLES
from worldgen.rules.built_in import MATERIAL
from worldgen.rules.sections.land import LandRules
from worldgen.views import secrecy
from worldgen.views.chronicle import Chronicle, chronicle
from worldgen.views.entries import entry_from
from worldgen.views.journal import journal_page, notes_of
from worldgen.views.outlook import Outlook
from worldgen.views.paging import USUAL_PAGES, Paging
from worldgen.views.results import Leg
from worldgen.views.secrecy import DayReport

if TYPE_CHECKING:
    from collections.abc import Callable

    import polars as pl

    from exports.plans.model import Plan
    from exports.plans.towns.model import TownPlan
    from exports.view import Place, View
    from worldgen.campaign.store.records import Entry
    from worldgen.model.entries import HexEntry
    from worldgen.views.logs import Logs
    from worldgen.views.party_map import Entered, PartyMap


class PartyOutlook(Outlook):
    @property
    def here(self) -> Hex:
        return self.party.believed

    @cached_property
    def _rules(self) -> LandRules:
        return self.present.world(self.plane).rules.section(LandRules)

    @cached_property
    def _map(self) -> PartyMap:
        from worldgen.views.party_map import PartyMap

        return PartyMap(self.memory, self.present.world(self.plane).window, self._rules)

    def _logs(self, entries: Callable[[], list[Entry]]) -> Logs:
        from worldgen.views.logs import Logs

        world, name = self.present.world(self.plane), self.party.name

        def own() -> list[Entry]:
            return [entry for entry in entries() if entry.party == name]

        return Logs(own, world.window, world.start_date, secrecy.witness, secrecy.sees)

    def locate(self, place: object) -> tuple[int, int]:
        """Any address will do, since the players do not know where the GM's map ends."""
        typed = as_text(place)
        return parse_address(typed) or find_named(self._map.hexes, self._map.known_sites, typed)

    def view(self, prose: bool, paged: Paging = USUAL_PAGES) -> View:
        import polars as pl

        from exports.view import View
        from worldgen.views.legend import looks, site_symbols, subtitle
        from worldgen.views.logs import trail

        world, own, logs = (
            self.present.world(self.plane),
            self._map,
            self._logs(self.present.history.entries_later()),
        )
        hexes, sites, rumours = own.hexes(), own.sites(prose), own.rumours()
        biomes, kinds = set(hexes["biome"]), {*sites["kind"], *rumours["kind"]}
        prints = [each for each in footprints(self.present.facts) if each.party == self.party.name]
        troubles = {"troubles": own.troubles()} if self.plane == MATERIAL else {}
        return View(
            title=world.name,
            subtitle=subtitle(f"As known to {self.party.name}", world, self.party.day),
            hexes=hexes,
            sites=sites,
            rivers=own.rivers(),
            roads=own.roads(),
            rumours=rumours,
            trail=secrecy.table("trail", trail(world.window, prints, self.plane, "believed")),
            realms=pl.DataFrame(schema={"realm": pl.String}),
            looks={biome: look for biome, look in looks(world).items() if biome in biomes},
            site_symbols={kind: symbol for kind, symbol in site_symbols(world).items() if kind in kinds},
            tables=LazyTables(
                [*PLAY_TABLES, *troubles],
                lambda name: (
                    troubles[name] if name in troubles else secrecy.table(name, getattr(logs, name)())
                ),
            ),
            places={site.known_as: self._place(site) for site in own.entered() if prose},
            journal=journal_page(notes_of(self.memory)) if prose else [],
            reports=self.pages_by_day([self.party.name], secrecy.reports),
            absent=[self.party.name] * (self.plane != self.party.plane),
            north_degrees=world.window.north_degrees,
            provenance=self.credits([self.party]),
            handout=True,
        )

    def _place(self, site: Entered) -> Place:
        from exports.view import Place
        from worldgen.views.site_pages import seen_page, seen_plan

        site_id, _, name, _ = site
        inside, rooms = self.present.stored_inside(self.plane, site_id), self.memory.rooms_seen(site_id)
        assert inside
        return Place(seen_plan(inside, rooms, name, self.party.name, self.room_in(site_id)), seen_page(rooms))

    def plan(self, site: object) -> Plan | TownPlan:
        place = hex_at(*self.locate(site))
        here = [each for each in self._map.entered() if each.place == place]
        entered = [each for each in here if fold(each.name) == fold(as_text(site))] or here
        if town := None if entered else self._town_in_sight(place):
            return town
        if len(entered) != 1:
            raise PlainRefusal(
                "Name one site that the party has been inside, or the settlement that it is in."
            )
        return self._place(entered[0]).plan

    def _town_in_sight(self, place: Hex) -> TownPlan | None:
        """The streets that the party stands in, with the buildings that it has been to."""
        if (self.plane, place) != (self.party.plane, self.here):
            return None
        sites = self.present.land(self.plane).sites(self.party.position)
        towns = [site for site in sites if site.rank and site.site_id in self.memory.known.sites]
        if not towns:
            return None
        from worldgen.society.towns.society import Society
        from worldgen.views.town_pages import Settlement

        society = Society.of(self.present.world_with_insides(self.plane, self.party.day))
        seen, journal = (
            Settlement.of(society, max(towns, key=lambda site: site.rank).site_id),
            self.memory.journal,
        )
        met = [each.place for each in seen.town.people if each.person_id in journal]
        return seen.plan([*met, *(each.name for each in seen.town.shops if each.shop_id in journal)])

    def hex(self, place: object) -> HexEntry:
        own, (col, row) = self._map, self.locate(place)
        found = own.hexes().filter(col=col, row=row)
        if found.is_empty():
            raise WorldgenError(f"The party knows nothing of hex {address(col, row)}.")
        sites, heard = (frame.filter(col=col, row=row) for frame in (own.sites(), own.rumours()))
        return entry_from(found, sites, own.rivers(), own.roads(), heard)

    def sites(self) -> pl.DataFrame:
        return self._map.known_sites()

    def weather(self, days: int, first_day: int | None) -> pl.DataFrame:
        """Of the last days."""
        entries = self.present.history.entries(self.party.name, self.party.day - days)
        return secrecy.table("weather", self._logs(lambda: entries).weather())

    def reports(self, days: int) -> list[DayReport]:
        return secrecy.reports(super().reports(days))

    def chronicle(self) -> Chronicle:
        return secrecy.chronicle(chronicle(self.dated_events(), secrecy.witness))

    def scene(self, stops: Sequence[Hex]) -> Scene:
        if any(distance(self.here, place) > limits.MAP_SIDE for place in stops):
            raise WorldgenError(f"That is over {limits.MAP_SIDE} hexes away. Plan it in stages.")
        land = RememberedLand(self.memory.known, self._rules.biomes)
        return replace(self.present.scene(self.party.name, self.plane), land=land)

    def leg(self, scene: Scene, start: Hex, end: Hex) -> Leg:
        sight = scene.land.sight(end)
        return (
            Leg(address_of(end), sight.biome, None, start in scene.land.roads(end))
            if sight
            else Leg(address_of(end), None, None, None)
        )
