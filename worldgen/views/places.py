"""Which sites of a map get a page of their own, and those pages."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import polars as pl

from exports.columns import within
from exports.once import Once
from exports.view import MOST_HEXES_IN_A_BOOK, Place, check_size_of_book
from travel.errors import fold
from travel.hexes import Hex, distance, hex_at, offsets_within
from worldgen.base.lazy_tables import LazyTables
from worldgen.grid.addresses import address_of
from worldgen.model.tables import INSIDE_TABLES, TOWN_TABLES
from worldgen.rules.sections.creatures import CreatureRules
from worldgen.society.districts import tile_at
from worldgen.views.paging import Paging

if TYPE_CHECKING:
    from worldgen.model.world import WorldData
    from worldgen.places.inside import Inside
    from worldgen.views.town_pages import Settlement

_USUAL_HEXES = 40 * 30
_NEAR_A_PARTY = 5


def home_area(world: WorldData) -> tuple[int, int, int, int]:
    """The district in which play starts."""
    home = tile_at(world.window, hex_at(*world.start)).window(world.window)
    return home.first_col, home.first_row, home.last_col, home.last_row


def paged_sites(world: WorldData, parties: Iterable[Hex], others: Paging) -> pl.DataFrame:
    """All on a map of the usual size. Otherwise those at home, near a party, touched by play or asked for."""
    asked, area = others.sites, others.area
    usual = _USUAL_HEXES if not others.for_a_book else MOST_HEXES_IN_A_BOOK
    if world.hexes.height <= usual or "all" in [fold(str(each)) for each in asked]:
        chosen = pl.lit(True)
    else:
        near = [address_of(party + step) for party in parties for step in offsets_within(_NEAR_A_PARTY)]
        chosen = within(home_area(world)) | pl.col("address").is_in(near)
    named = [world.find_site(each)["site_id"][0] for each in asked if fold(str(each)) != "all"]
    if area:
        check_size_of_book(world.hexes.filter(within(area)).height)
        chosen |= within(area)
    return world.sites.filter(
        chosen | pl.col("site_id").is_in([*named, *world.stored_insides, *world.stored_towns])
    )


class Places:
    """Nothing is made until a page or a frame is asked for."""

    def __init__(self, world: WorldData, sites: pl.DataFrame, season: str | None = None) -> None:
        self._world, self._sites, self._season = world, sites, season
        self._towns = Once(self._settle)
        self._made = Once(self._make)
        self.pages = LazyTables(sites["site_id"], self._place)
        self.frames = LazyTables([*INSIDE_TABLES, *TOWN_TABLES], self._frame)

    def _make(self) -> dict[str, Inside]:
        from worldgen.society.insides import insides

        return {inside.site_id: inside for inside in insides(self._world, self._sites)}

    def _settle(self) -> dict[str, Settlement]:
        from worldgen.society.towns.society import Society
        from worldgen.views.town_pages import Settlement

        society, settled = Society.of(self._world), self._sites.filter(pl.col("rank") > 0)
        return {
            spot.site_id: Settlement.of(society, spot.site_id, self._season)
            for spot in society.country.spots(settled)
        }

    def _place(self, site_id: str) -> Place:
        from worldgen.views.site_pages import inside_page

        credits = self._world.rules.section(CreatureRules).cast.credits
        if settlement := self._towns().get(site_id):
            people = settlement.town.people
            names, creatures = [each.name for each in people], {each.creature for each in people}
            return Place(settlement.plan(), settlement.page(), credits, names, creatures)
        inside = self._made()[site_id]
        names = [each.name for room in inside.rooms for each in room.occupants if each.name]
        page = inside_page(inside)
        return Place(inside.plan, page, credits if inside.creatures else "", names, list(inside.creatures))

    def first_evening(self, level: int) -> tuple[str, Place] | None:
        """In the greatest of the settlements nearest the start."""
        start, settled = hex_at(*self._world.start), self._sites.filter(pl.col("rank") > 0)
        towns = [
            (distance(start, hex_at(col, row)), -rank, site_id)
            for site_id, col, row, rank in settled["site_id", "col", "row", "rank"].rows()
        ]
        if not towns:
            return None
        site_id = min(towns)[-1]
        return site_id, Place(self.pages[site_id].plan, self._towns()[site_id].first_evening(level))

    def _frame(self, table: str) -> pl.DataFrame:
        from worldgen.society.insides import frame_of
        from worldgen.society.towns.frames import town_frame

        if table in INSIDE_TABLES:
            return frame_of(table, self._made().values())
        towns = [each.town for each in self._towns().values()]
        return town_frame(table, towns, self._made().values() if table == "people" else ())
