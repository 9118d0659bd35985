"""What each place gives to the tables and the key, made again only when it may have changed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import msgspec
import polars as pl

from exports.files.memo import Memo, stamp_of, stamp_of_frame
from worldgen.model.tables import INSIDE_TABLES, TOWN_TABLES
from worldgen.model.world import CLEARED
from worldgen.society.powers.almanac import is_fair_day
from worldgen.society.powers.model import week_of

if TYPE_CHECKING:
    from worldgen.model.world import WorldData
    from worldgen.places.inside import Inside
    from worldgen.society.country import Spot
    from worldgen.society.towns.model import Person, Town

_Standing = tuple[str, bool, str]
"""A person's name, whether they are dead, and where they live."""


class Record(msgspec.Struct):
    lines: dict[str, Any]
    """Of a settlement's entry."""
    rows: dict[str, list[Any]]
    """By table."""
    mentioned: dict[str, str]
    """The generated names, by id, of the people of other settlements that its texts may speak of."""
    standings: list[_Standing]
    """How those people stood when it was made."""
    digest: str
    """It changes whenever the place's page or plan does, which in most weeks is never."""


def rows_by_table(inside: Inside | None, town: Town | None) -> dict[str, list[Any]]:
    """Of a wild site or a settlement."""
    from worldgen.society.insides import rows_of
    from worldgen.society.towns.frames import town_rows

    if inside:
        return {"people": town_rows("people", [], [inside])} | {
            name: rows_of(name, inside) for name in INSIDE_TABLES
        }
    return {name: town_rows(name, [town]) for name in TOWN_TABLES} if town else {}


def frame_of(table: str, rows: list[Any]) -> pl.DataFrame:
    return pl.DataFrame(rows, (INSIDE_TABLES | TOWN_TABLES)[table].schema, orient="row")


class Records:
    """A place depends on the land, on what play has stored of it, and on the settlements that know of it."""

    def __init__(self, world: WorldData, season: str | None, memo: Memo) -> None:
        self._season = season
        self.land, self._memo = _land_of(world) if memo.folder else "", memo
        self.world = replace(world, recall=partial(memo.recall, self.land)) if memo.folder else world
        """The same, but it takes what it can from the memo."""
        self._records: dict[str, Record] = {}

    def of(self, site_ids: Iterable[str]) -> list[Record]:
        wanted = list(site_ids)
        missing = [each for each in wanted if each not in self._records and not self._recall(each)]
        for spot in self._spots(missing):
            record = self._records[spot.site_id] = self._make(spot)
            if self._memo.folder:
                self._memo.keep(spot.site_id, self._stamp(spot.site_id), record)
        return [self._records[each] for each in wanted]

    def brief_lines(self, site_ids: Iterable[str]) -> dict[str, dict[str, Any]]:
        """Of settlements that have no page: only the lines that cost little."""
        stamp = self.land
        known = self._memo.find("briefs", stamp, dict[str, dict[str, Any]]) or {}
        wanted = list(site_ids)
        if missing := [each for each in wanted if each not in known]:
            from worldgen.society.towns.frames import brief_lines

            known |= {spot.site_id: brief_lines(self.world, spot) for spot in self._spots(missing)}
            self._memo.keep("briefs", stamp, known)
        return {each: known[each] for each in wanted}

    def _spots(self, site_ids: list[str]) -> list[Spot]:
        if not site_ids:
            return []
        from worldgen.society.towns.society import Society

        sites = self.world.sites.filter(pl.col("site_id").is_in(site_ids))
        return Society.of(self.world).country.spots(sites)

    def _make(self, spot: Spot) -> Record:
        from worldgen.society.insides import standing
        from worldgen.society.towns.frames import town_lines
        from worldgen.society.towns.society import Society
        from worldgen.views.faction_pages import notes_on
        from worldgen.views.town_pages import Settlement

        society = Society.of(self.world)
        inside = None if spot.row["rank"] else standing(society, spot)
        settlement = None if inside else Settlement.of(society, spot.site_id, self._season)
        town = settlement.town if settlement else None
        tellers = [society.record(spot)] if town else society.patrons_of(spot)
        mentioned = {key: name for each in tellers for key, name in each.names.items() if "/" in key}
        digest = ""
        if self._memo.folder:
            shown = (town, settlement.page()) if settlement else inside
            digest = stamp_of(self.land, shown, notes_on(society, spot, inside))
        lines = town_lines(spot, town) | society.lines_in_ruin(spot) if town else {}
        return Record(lines, rows_by_table(inside, town), mentioned, self._standings(mentioned), digest)

    def _recall(self, site_id: str) -> bool:
        record = self._memo.find(site_id, self._stamp(site_id), Record) if self._memo.folder else None
        if record and record.standings == self._standings(record.mentioned):
            self._records[site_id] = record
        return site_id in self._records

    def _standings(self, mentioned: dict[str, str]) -> list[_Standing]:
        return [
            _standing(self._people[key]) if key in self._people else (name, False, key.partition("/")[0])
            for key, name in mentioned.items()
        ]

    @cached_property
    def _people(self) -> dict[str, Person]:
        return {each.person_id: each for town in self.world.stored_towns.values() for each in town.people}

    def _stamp(self, site_id: str) -> str:
        world = self.world
        own = world.stored_insides.get(site_id), world.rewritten.get(site_id, {}).get(CLEARED)
        return stamp_of(self.land, self._times, site_id in self._fairs, own, self._bearing.get(site_id))

    @cached_property
    def _times(self) -> str:
        """What the factions and the calendar do to places. It changes weekly, and with a deed."""
        world, archive = self.world, self.world.archive
        marks = (
            [each.holds_on(world.day) for week in archive.weeks.values() for each in week.marks]
            if archive
            else []
        )
        year = world.start_date.plus(world.day - 1).year
        return stamp_of(
            week_of(world.day), year, self._season, marks, archive and (archive.terms, archive.weeks)
        )

    @cached_property
    def _fairs(self) -> set[str]:
        world = self.world
        date, towns = world.start_date.plus(world.day - 1), world.sites.filter(pl.col("rank") > 1)
        return {
            key for key, rank in towns["site_id", "rank"].rows() if is_fair_day(world.dice, key, rank, date)
        }

    @cached_property
    def _bearing(self) -> dict[str, list[str]]:
        """By site, the stamps of the stored settlements that have anything to do with it."""
        bearing = defaultdict(list)
        for town in self.world.stored_towns.values():
            written = msgspec.msgpack.encode(town)
            named = [_standing(each) for key, each in self._people.items() if key.encode() in written]
            stamp = stamp_of(written, named)
            for site_id in _reached_by(town):
                bearing[site_id].append(stamp)
        return bearing


def _land_of(world: WorldData) -> str:
    """The stamp of all that places are generated from. They do not read notes, nor what is hidden."""
    tables = {
        name: stamp_of_frame(world.tables[name].drop("note", "hidden", strict=False))
        for name in sorted(world.tables)
        if name != "hex_prose"
    }
    rewritten = {
        subject: kept
        for subject, lines in world.rewritten.items()
        if (kept := {column: text for column, text in lines.items() if column != CLEARED})
    }
    return stamp_of(world.settings, world.book.tables, world.window, world.plane, tables, rewritten)


def _standing(person: Person) -> _Standing:
    return person.name, person.dead, person.site_id


def _reached_by(town: Town) -> set[str]:
    homes = {each.site_id for group in (town.people, town.shops, town.jobs) for each in group}
    return {town.site_id, *town.places, *homes, *(job.to_site_id for job in town.jobs)}
