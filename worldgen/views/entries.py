"""Makes the entry of one hex or one site."""

from __future__ import annotations

from typing import TYPE_CHECKING

import msgspec

from travel.hexes import DIRECTIONS, STEPS, col_row, hex_at
from worldgen.base import limits
from worldgen.base.errors import WorldgenError
from worldgen.base.shown import Shown
from worldgen.grid.addresses import address
from worldgen.model.entries import HexEntry, SiteEntry

if TYPE_CHECKING:
    import polars as pl

    from exports.document.model import Page
    from exports.plans.model import Plan
    from exports.plans.towns.model import TownPlan
    from travel.insides import Room
    from worldgen.model.world import WorldData
    from worldgen.places.inside import Inside
    from worldgen.views.town_pages import Settlement

_PLAN_PIXELS = 760


class WholeSite(SiteEntry, frozen=True, kw_only=True):
    """A site's entry with its rooms, or a settlement's with its people. Other frames are empty."""

    inside: Inside | None
    settlement: Settlement | None
    notes: Page
    """On the factions there, and its place in the annals."""

    def _frame(self, table: str) -> pl.DataFrame:
        from worldgen.views.place_records import frame_of, rows_by_table

        rows = rows_by_table(self.inside, self.settlement.town if self.settlement else None)
        return frame_of(table, rows.get(table, []))

    @property
    def people(self) -> pl.DataFrame:
        """One row a named person."""
        return self._frame("people")

    @property
    def shops(self) -> pl.DataFrame:
        """One row a shop or service."""
        return self._frame("shops")

    @property
    def jobs(self) -> pl.DataFrame:
        """One row a job that is offered here."""
        return self._frame("jobs")

    @property
    def rooms(self) -> pl.DataFrame:
        """One row a room, with what to read aloud and what the GM knows."""
        return self._frame("rooms")

    @property
    def doors(self) -> pl.DataFrame:
        """One row a way between two rooms. Room 0 is the outside."""
        return self._frame("doors")

    @property
    def denizens(self) -> pl.DataFrame:
        """One row a group of creatures in a room."""
        return self._frame("denizens")

    @property
    def treasures(self) -> pl.DataFrame:
        """One row a thing of worth."""
        return self._frame("treasures")

    def _with_rooms(self) -> Inside:
        if self.inside is None:
            raise WorldgenError(f"{self.name} is a settlement. Only a wild site has rooms.")
        return self.inside

    def room(self, number: int) -> RoomEntry:
        """One room, to print."""
        inside = self._with_rooms()
        return RoomEntry(
            inside, inside.rooms[limits.whole_number(number, "The room", 1, len(inside.rooms)) - 1]
        )

    @property
    def plan(self) -> Plan | TownPlan:
        """What `map(site=...)` draws."""
        return self.settlement.plan() if self.settlement else self._with_rooms().plan

    def _repr_html_(self) -> str:
        from exports.document import html
        from exports.plans.drawing import draw_plan

        plan = html.image(f"The plan of {self.name}", "image/png", draw_plan(self.plan).png(_PLAN_PIXELS))
        return f"{plan}{super()._repr_html_()}"


class RoomEntry(msgspec.Struct, Shown, frozen=True):
    inside: Inside
    room: Room

    def __repr__(self) -> str:
        return f"<Room {self.room.room} of {self.inside.name}: {self.room.name}>"


def _described(world: WorldData, sites: pl.DataFrame) -> pl.DataFrame:
    from worldgen.generation.describing import described_sites

    described = described_sites(world, sites)
    if not sites["rank"].sum():
        return described
    from worldgen.views.places import Places

    return Places(world, sites).with_town_lines(described)


def site_entry(world: WorldData, name: object, season: str | None = None, party: str = "") -> WholeSite:
    """A settlement's prices are those of a `season`, for a `party`."""
    from worldgen.society.insides import standing
    from worldgen.society.towns.society import Society
    from worldgen.views.faction_pages import notes_on
    from worldgen.views.town_pages import Settlement

    site, society = world.find_site(name), Society.of(world)
    (spot,) = society.country.spots(site)
    inside = None if spot.row["rank"] else standing(society, spot)
    row = spot.row | {"level": inside.level} if inside else _described(world, site).row(0, named=True)
    settlement = None if inside else Settlement.of(society, spot.site_id, season, party)
    return WholeSite(
        **msgspec.structs.asdict(msgspec.convert(row, SiteEntry)),
        inside=inside,
        settlement=settlement,
        notes=notes_on(society, spot, inside),
    )


def hex_entry(world: WorldData, col: int, row: int) -> HexEntry:
    from worldgen.generation.describing import described_hexes

    here = {"col": col, "row": row}
    return entry_from(
        described_hexes(world, world.hexes.filter(**here)),
        _described(world, world.sites.filter(**here)),
        world.rivers,
        world.roads,
        world.rumours.filter(**here),
    )


def entry_from(
    one_hex: pl.DataFrame,
    sites: pl.DataFrame,
    rivers: pl.DataFrame,
    roads: pl.DataFrame,
    rumours: pl.DataFrame,
) -> HexEntry:
    """The entry that some rows make, whether they are the GM's or come from the players' view."""
    facts = one_hex.row(0, named=True)
    col, row = facts["col"], facts["row"]
    ways = {col_row(hex_at(col, row) + step): way for way, step in zip(DIRECTIONS, STEPS, strict=True)}
    leaving = roads.filter(col=col, row=row)["to_col", "to_row", "name"].rows()
    arriving = roads.filter(to_col=col, to_row=row)["col", "row", "name"].rows()
    road_to = {(to_col, to_row): name for to_col, to_row, name in leaving + arriving}
    facts |= {
        "river": rivers.filter(col=col, row=row)["name"].first(),
        "roads": {way: road_to[place] or "Road" for place, way in ways.items() if place in road_to},
        "neighbours": {way: address(*place) for place, way in ways.items()},
        "sites": sites.to_dicts(),
        "rumours": rumours.to_dicts(),
    }
    return msgspec.convert(facts, HexEntry)
