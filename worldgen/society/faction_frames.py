"""Factions, their marks, the news and the annals as frames."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from travel.hexes import Hex, col_row
from worldgen.grid.addresses import address_of
from worldgen.model.tables import TABLES
from worldgen.society.annals.realms import Annal
from worldgen.society.powers import schema
from worldgen.society.powers.affairs import District
from worldgen.society.powers.model import Faction, Item
from worldgen.society.towns.society import Society

if TYPE_CHECKING:
    import polars as pl


def shows(society: Society, place: Hex) -> bool:
    return society.world.window.holds(*col_row(place))


def _frame(society: Society, table: str, rows: Iterable[dict[str, Any]]) -> pl.DataFrame:
    """Each row's `place` is spelled out."""
    import polars as pl

    from worldgen.grid import lattice

    columns = TABLES[table].schema
    rows = [
        row | dict(zip(("col", "row"), col_row(row["place"]), strict=True), address=address_of(row["place"]))
        for row in rows
    ]
    frame = pl.DataFrame([[row.get(name) for name in columns] for row in rows], columns, orient="row")
    return frame.with_columns(hex_id=lattice.cell_ids(society.world.window, frame["col"], frame["row"]))


def on_the_map(society: Society, districts: Iterable[District]) -> Iterator[tuple[District, Faction]]:
    """Those whose seats it shows."""
    for district in districts:
        factions = district.factions(society.world.day).values()
        yield from (
            (district, each) for each in factions if shows(society, district.locale(each.site_id).place)
        )


def faction_row(society: Society, district: District, faction: Faction) -> dict[str, Any]:
    def words(text: str) -> str:
        return district.words(text, society.names)

    target = col_row(district.locale(faction.target).place) if faction.scheme else (None, None)
    return {
        "faction_id": faction.faction_id,
        "name": words(faction.name),
        "kind": faction.kind,
        "site_id": faction.site_id,
        "place": district.locale(faction.site_id).place,
        "leader": words(faction.leader),
        "person_id": faction.person_id or None,
        "creature": faction.creature,
        "goal": words(faction.goal or schema.kinds()[faction.kind].aim),
        "rival_id": faction.rival or None,
        "strength": faction.strength,
        "progress": faction.progress,
        "steps": faction.steps,
        "to_col": target[0],
        "to_row": target[1],
        "ended": faction.ended or None,
    }


def factions_frame(society: Society, districts: Sequence[District]) -> pl.DataFrame:
    return _frame(
        society, "factions", [faction_row(society, *each) for each in on_the_map(society, districts)]
    )


def troubles_frame(society: Society, districts: Sequence[District]) -> pl.DataFrame:
    day = society.world.day
    rows = [
        {"place": place, "kind": mark.kind, "faction_id": mark.faction_id, "since": mark.since}
        | {
            "site_id": None if locale.ends else locale.locale_id,
            "text": district.words(district.meaning(mark, day), society.names),
        }
        for district in districts
        for mark in district.marks(day)
        if mark.kind != "succession"
        for locale in [district.locale(mark.locale_id)]
        for place in locale.hexes or [locale.place]
        if shows(society, place)
    ]
    return _frame(society, "troubles", rows)


def news_row(society: Society, district: District, item: Item) -> dict[str, Any]:
    locale = district.locale(item.locale_id)
    text, cause, rumour = (
        district.words(line, society.names) for line in (item.text, item.cause, item.rumour)
    )
    return {
        "news_id": item.news_id,
        "day": item.day,
        "faction_id": item.faction_id,
        "place": locale.place,
        "site_id": None if locale.ends else locale.locale_id,
        "kind": item.kind,
        "text": text,
        "cause": cause,
        "rumour": rumour or None,
    }


def news_frame(society: Society, rows: Iterable[dict[str, Any]]) -> pl.DataFrame:
    return _frame(
        society,
        "news",
        sorted((row for row in rows if shows(society, row["place"])), key=lambda row: row["day"]),
    )


def annals_frame(annals: Iterable[Annal]) -> pl.DataFrame:
    import polars as pl

    return pl.DataFrame(list(annals), TABLES["annals"].schema, orient="row")
