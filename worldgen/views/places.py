"""Which sites of a map get a page of their own, and those pages."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, partial
from threading import RLock
from typing import TYPE_CHECKING, Any

import polars as pl

from exports.columns import within
from exports.files.memo import Memo
from exports.view import MOST_HEXES_IN_A_BOOK, Opening, Place, check_size_of_book
from travel.errors import fold
from travel.hexes import Hex, distance, hex_at, offsets_within
from worldgen.base.lazy_tables import LazyTables
from worldgen.grid.addresses import address_of
from worldgen.model.tables import INSIDE_TABLES, TOWN_TABLES
from worldgen.rules.sections.creatures import CreatureRules
from worldgen.society.districts import tile_at
from worldgen.views.paging import Paging
from worldgen.views.place_records import Record, Records, frame_of

if TYPE_CHECKING:
    from worldgen.model.world import WorldData
    from worldgen.society.country import Spot
    from worldgen.views.town_pages import Settlement

_USUAL_HEXES = 40 * 30
_NEAR_A_PARTY = 5
_LEAD = ("hook_site_id", "hook_name", "hook_kind", "hook_bearing", "hook_miles")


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

    def __init__(
        self, world: WorldData, sites: pl.DataFrame, season: str | None = None, memo: Memo | None = None
    ) -> None:
        self._records = Records(world, season, memo or Memo())
        self.world, self._sites, self._season = self._records.world, sites, season
        # Several formats are written at once, and none should make what another is making.
        self._lock = RLock()
        self.pages = LazyTables(sites["site_id"], self._place)
        self.frames = LazyTables([*INSIDE_TABLES, *TOWN_TABLES], self._frame)

    def __reduce__(self) -> tuple[Any, ...]:
        return Places, (self.world, self._sites, self._season)

    def edition(self, site_id: str) -> str:
        with self._lock:
            return self._all_records[site_id].digest

    @cached_property
    def _all_records(self) -> dict[str, Record]:
        """The settlements' first."""
        site_ids = self._sites.sort(pl.col("rank") == 0, maintain_order=True)["site_id"].to_list()
        return dict(zip(site_ids, self._records.of(site_ids), strict=True))

    def with_town_lines(self, sites: pl.DataFrame) -> pl.DataFrame:
        """Described sites, with each settlement's notable and trouble, and if it has a page its first job.

        Lines that the GM has written stay.
        """
        peopled = sites.filter(pl.col("rank") > 0, pl.col("situation").is_not_null())["site_id"].to_list()
        paged = [each for each in peopled if each in self.pages]
        lines = self._records.brief_lines(each for each in peopled if each not in self.pages)
        lines |= {each: record.lines for each, record in zip(paged, self._records.of(paged), strict=True)}
        rewritten = self.world.rewritten
        rows = {key: {**dict.fromkeys(_LEAD), **own, **rewritten.get(key, {})} for key, own in lines.items()}
        return sites.with_columns(
            pl.col("site_id")
            .replace_strict(values, default=pl.col(column), return_dtype=sites.schema[column])
            .alias(column)
            for column in ("approach", "person", "trouble", "inn", "hook", *_LEAD)
            if (values := {key: row[column] for key, row in rows.items() if column in row})
        )

    def _settlement(self, site_id: str) -> Settlement:
        from worldgen.society.towns.society import Society
        from worldgen.views.town_pages import Settlement

        return Settlement.of(Society.of(self.world), site_id, self._season)

    @cached_property
    def _spots(self) -> dict[str, Spot]:
        from worldgen.society.towns.society import Society

        return {spot.site_id: spot for spot in Society.of(self.world).country.spots(self._sites)}

    def _place(self, site_id: str) -> Place:
        with self._lock:
            return self._made(self._spots[site_id])

    def _made(self, spot: Spot) -> Place:
        from worldgen.society.insides import standing
        from worldgen.society.towns.society import Society
        from worldgen.views.faction_pages import notes_on
        from worldgen.views.site_pages import inside_page

        credits = self.world.rules.section(CreatureRules).cast.credits
        if spot.row["rank"]:
            settlement = self._settlement(spot.site_id)
            people = settlement.town.people
            names, creatures = [each.name for each in people], {each.creature for each in people}
            return Place(
                settlement.plan(),
                notes_on(Society.of(self.world), spot, None) + settlement.page(),
                credits,
                names,
                creatures,
            )
        inside = standing(Society.of(self.world), spot)
        names = [each.name for room in inside.rooms for each in room.occupants if each.name]
        page = notes_on(Society.of(self.world), spot, inside) + inside_page(inside)
        return Place(inside.plan, page, credits if inside.creatures else "", names, list(inside.creatures))

    def opening(self, level: int) -> Opening | None:
        """In the greatest of the settlements nearest the start."""
        start, settled = hex_at(*self.world.start), self._sites.filter(pl.col("rank") > 0)
        towns = [
            (distance(start, hex_at(col, row)), -rank, site_id)
            for site_id, col, row, rank in settled["site_id", "col", "row", "rank"].rows()
        ]
        return (
            Opening(site_id := min(towns)[-1], level, partial(self._evening, site_id, level))
            if towns
            else None
        )

    def _evening(self, site_id: str, level: int) -> Place:
        with self._lock:
            return Place(self.pages[site_id].plan, self._settlement(site_id).first_evening(level))

    def _frame(self, table: str) -> pl.DataFrame:
        with self._lock:
            rows = [row for record in self._all_records.values() for row in record.rows.get(table, ())]
        return frame_of(table, rows)
