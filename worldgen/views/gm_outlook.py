"""The GM's answers to questions about a campaign."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from msgspec import structs

from travel.events import Event
from travel.hexes import Hex, col_row, hex_at
from travel.knowledge import LEVELS
from travel.text.english import Account, tell
from travel.turn import Scene
from worldgen.base.calendar import DAYS_IN_SEASON, DAYS_IN_YEAR
from worldgen.base.lazy_tables import LazyTables
from worldgen.campaign.hearsay import place_as_told
from worldgen.campaign.trail import footprints
from worldgen.grid.addresses import address_of
from worldgen.model.tables import PLAY_TABLES
from worldgen.model.weather import weather_frame
from worldgen.model.world import CLEARED
from worldgen.rules.built_in import MATERIAL
from worldgen.views.chronicle import Chronicle, chronicle
from worldgen.views.entries import WholeSite, hex_entry, site_entry
from worldgen.views.outlook import Outlook
from worldgen.views.paging import USUAL_PAGES, Paging
from worldgen.views.results import Leg

if TYPE_CHECKING:
    import polars as pl

    from exports.plans.model import Plan
    from exports.plans.towns.model import TownPlan
    from exports.view import View
    from worldgen.model.entries import HexEntry, SiteEntry
    from worldgen.views.logs import Logs


_Site = TypeVar("_Site", bound="SiteEntry")


def witness(event: Event) -> Account:
    return Account(address_of(event.place), " ".join(filter(None, tell(event, address_of))))


class GmOutlook(Outlook):
    @property
    def here(self) -> Hex:
        return self.party.position

    def locate(self, place: object) -> tuple[int, int]:
        return self.present.world(self.plane).locate(place)

    def goal(self, place: object) -> Hex:
        return place_as_told(self.present, self.party, place)[0]

    def logs(self) -> Logs:
        """Of all parties."""
        from worldgen.views.logs import Logs

        world, entries = self.present.world(self.plane), self.present.history.entries_later()
        return Logs(
            entries,
            world.window,
            world.start_date,
            witness,
            lambda roll: True,
            True,
            lambda entry: entry.record.remarks,
        )

    def view(self, prose: bool, paged: Paging = USUAL_PAGES) -> View:
        """With the trails, logs and discoveries of play."""
        import polars as pl

        from worldgen.views.news import Newsroom
        from worldgen.views.world_view import gm_view

        known, day, logs = self.memory.known, self.party.day, self.logs()
        world = self.present.world_as_marked(self.plane, day)
        parties = [party.position for party in self.present.parties if party.plane == self.plane]
        view = gm_view(
            world, prose, day, parties, paged, max(member.sheet.level for member in self.party.members)
        )
        # The GM sees this year of the campaign, and never less than a season ahead.
        first = (day - 1) // DAYS_IN_YEAR * DAYS_IN_YEAR + 1
        weather = self.weather(max(DAYS_IN_YEAR, day + DAYS_IN_SEASON - first), first)
        heard = pl.col("rumour_id").replace_strict(known.rumours.copy(), default=None, return_dtype=pl.Int32)

        trails = self._trails()
        here = {each.name for each in self.present.parties if each.plane == self.plane}
        news = (
            {"news": Newsroom(self.present, self.party).frame()} if prose and self.plane == MATERIAL else {}
        )

        def played(name: str) -> pl.DataFrame:
            if name in news:
                return news[name]
            if name in view.tables:
                return view.tables[name]
            return weather if name == "weather" else getattr(logs, name)()

        return replace(
            view,
            sites=view.sites.with_columns(pl.col("hidden") & ~pl.col("site_id").is_in(list(known.sites))),
            rumours=view.rumours.with_columns(day=heard, heard=heard.is_not_null()),
            trail=trails,
            reports=self.pages_by_day(None, list),
            absent=sorted({*trails["party"]} - here),
            provenance={**view.provenance, **self.credits(self.present.parties)},
            tables=LazyTables([*PLAY_TABLES, *view.tables, *news], played),
        )

    def _trails(self) -> pl.DataFrame:
        """Each party's true track, and its believed one if the two have ever parted."""
        import polars as pl

        from worldgen.views.logs import trail

        prints, window = footprints(self.present.facts), self.present.world(self.plane).window
        strayed = {each.party for each in prints if each.true != each.believed and each.plane == self.plane}
        believed = trail(window, [each for each in prints if each.party in strayed], self.plane, "believed")
        return pl.concat([trail(window, prints, self.plane, "true"), believed])

    def hex(self, place: object) -> HexEntry:
        world, stored = self.present.world(self.plane), self.present.stored_map(self.plane)
        found = world.locate(place)
        settled = any(site.rank for site in self.present.land(self.plane).sites(hex_at(*found)))
        if settled or self.present.feels_the_factions(self.party):
            world = self.present.world_as_marked(self.plane, self.party.day, hex_at(*found))
        whole = world.tables
        if stored:
            prose = self.present.blobs.hex_prose(stored, world.window.index(*found))
            world = replace(
                world, tables=LazyTables(whole, lambda name: prose if name == "hex_prose" else whole[name])
            )
        entry = hex_entry(world, *found)
        level = self.memory.known.hexes.get(hex_at(entry.col, entry.row), 0)
        return structs.replace(entry, knowledge=LEVELS[level], sites=list(map(self._in_play, entry.sites)))

    def site(self, name: object) -> WholeSite:
        if name is None:
            name = self.party.inside.site_id if self.party.inside else address_of(self.here)
        entry = self._in_play(
            site_entry(
                self.present.world_with_insides(self.plane, self.party.day),
                name,
                self.present.sky(self.plane).date(self.party.day).season,
                self.party.name,
            )
        )
        if entry.inside and self.plane == MATERIAL:
            from worldgen.views.news import Newsroom

            return structs.replace(
                entry, notes=entry.notes + Newsroom(self.present, self.party).clock_of(entry.site_id)
            )
        return entry

    def plan(self, site: object) -> Plan | TownPlan:
        entry = self.site(site)
        return (
            structs.replace(entry.inside.plan, here=self.room_in(entry.site_id))
            if entry.inside
            else entry.plan
        )

    def _in_play(self, entry: _Site) -> _Site:
        land, place = self.present.land(self.plane), hex_at(*self.locate(entry.address))
        site = next(site for site in land.sites(place) if site.site_id == entry.site_id)
        return structs.replace(
            entry,
            hidden=entry.hidden and site.site_id not in self.memory.known.sites,
            lair_of=self.present.wildlife(self.plane).tenant(site, place),
            cleared=CLEARED in land.world.rewritten.get(site.site_id, {}),
        )

    def sites(self) -> pl.DataFrame:
        import polars as pl

        known = self.memory.known
        levels = dict.fromkeys(known.rumoured, "rumoured") | dict.fromkeys(known.sites, "discovered")
        unknown = pl.when("hidden").then(pl.lit("hidden")).otherwise(pl.lit("unvisited"))
        knowledge = pl.col("site_id").replace_strict(levels, default=unknown, return_dtype=pl.String)
        return self.present.world(self.plane).sites.with_columns(knowledge=knowledge)

    def weather(self, days: int, first_day: int | None) -> pl.DataFrame:
        """Of the days to come, where the party stands."""
        sky, first = self.present.sky(self.plane), first_day or self.party.day
        zone = (
            self.present.world(self.plane).zone_at(*col_row(self.here))
            if self.plane == self.party.plane
            else ""
        )
        return weather_frame([(day, sky.date(day), sky.on(day, zone)) for day in range(first, first + days)])

    def chronicle(self) -> Chronicle:
        return chronicle(self.dated_events(), witness)

    def scene(self, stops: Sequence[Hex]) -> Scene:
        return self.present.scene(self.party.name, self.plane)

    def leg(self, scene: Scene, start: Hex, end: Hex) -> Leg:
        ground = scene.land.ground(end)
        assert ground
        return Leg(address_of(end), ground.biome, ground.danger, start in scene.land.roads(end))
