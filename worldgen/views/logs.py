"""The history as tables, as one witness would have it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from travel.events import Band, Meeting, MeetingEnded, Roll
from travel.hexes import Hex, col_row, distance
from travel.journey.events import Encountered
from travel.text.english import Witness, tell
from worldgen.base.calendar import Date
from worldgen.campaign.store.records import Entry, Remark
from worldgen.campaign.trail import Footprint
from worldgen.grid import lattice
from worldgen.grid.addresses import address_of
from worldgen.grid.window import Window
from worldgen.model.tables import PLAY_TABLES, TRAIL, Table
from worldgen.model.weather import DayWeather, weather_frame

_SPELLED = ("hex_id", "address", "col", "row")
_Row = tuple[Any, ...]


@dataclass(frozen=True)
class Logs:
    """Unless told otherwise, places are where a party believed them to be, and there are no remarks."""

    entries: Callable[[], Sequence[Entry]]
    window: Window
    start: Date
    witness: Witness
    sees: Callable[[Roll], bool]
    true_places: bool = False
    remarks: Callable[[Entry], Sequence[Remark]] = lambda entry: ()

    def log(self) -> pl.DataFrame:
        return self._table("log", [(seq, *row) for seq, row in enumerate(self._log_rows(), 1)])

    def _log_rows(self) -> Iterator[_Row]:
        for entry in self.entries():
            when, plane = (entry.day, entry.party), entry.record.plane
            for remark in self.remarks(entry):
                yield *when, remark.kind, None, plane, remark.place, None, remark.text
            for event in entry.record.events:
                if text := self.witness(event).words:
                    place = event.place if self.true_places else event.believed
                    yield *when, event.event_kind, event.who or None, plane, place, event.amount, text

    def days(self) -> pl.DataFrame:
        rows = [
            (
                *(entry.day, entry.party, str(self.start.plus(entry.day - 1)), entry.record.plane),
                camp.position if self.true_places else camp.believed,
                *(camp.miles, camp.weather, camp.severity, camp.supplies, camp.water, camp.doom),
                camp.position != camp.believed,
            )
            for entry in self.entries()
            if (camp := entry.record.camp)
        ]
        return self._table("days", rows)

    def weather(self) -> pl.DataFrame:
        """Of the days that were played."""
        return weather_frame(
            [
                (entry.day, self.start.plus(entry.day - 1), DayWeather(0, camp.weather, camp.severity, 0, ()))
                for entry in self.entries()
                if (camp := entry.record.camp)
            ]
        )

    def characters(self) -> pl.DataFrame:
        rows = [
            (entry.day, entry.party, *member)
            for entry in self.entries()
            if entry.record.camp
            for member in entry.record.camp.members
        ]
        return self._table("characters", rows)

    def encounters(self) -> pl.DataFrame:
        rows: list[list[Any]] = []
        latest: dict[str, list[Any]] = {}
        for entry in self.entries():
            for event in entry.record.events:
                if isinstance(event, Meeting | Encountered) and event.band:
                    where = entry.record.plane, event.place if self.true_places else event.believed
                    latest[entry.party] = [entry.day, entry.party, *where, *_encounter(event, event.band)]
                    rows.append(latest[entry.party])
                elif isinstance(event, MeetingEnded) and entry.party in latest:
                    latest[entry.party][-3:-1] = event.went, event.note or None
        return self._table("encounters", list(map(tuple, rows)))

    def rolls(self) -> pl.DataFrame:
        rolls = [
            (entry.day, entry.party, roll.who or None, roll.purpose, roll.sides, roll.faces, roll.entered)
            for entry in self.entries()
            for roll in entry.record.rolls
            if self.sees(roll)
        ]
        return self._table("rolls", [(seq, *row) for seq, row in enumerate(rolls, 1)])

    def _table(self, name: str, rows: list[_Row]) -> pl.DataFrame:
        return _placed_as(PLAY_TABLES[name], self.window, rows)


def _encounter(event: Meeting | Encountered, band: Band) -> _Row:
    """The columns from `creature` on. A journey's encounter opens by its own rules."""
    daily, lair = isinstance(event, Meeting) and event, band.denizen.lair
    how = (daily.reaction, daily.first, daily.feet) if daily and daily.reaction else (None, None, None)
    when = (daily.hour < 0, not daily.reaction) if daily else (False, False)
    who = band.denizen.creature.name, band.count, lair and lair.site_id
    return *who, *when, band.threat, *how, None, None, tell(event, address_of).aloud


def _placed_as(table: Table, window: Window, rows: list[_Row]) -> pl.DataFrame:
    """Each row has the table's columns, but for one place where those spell it out."""
    schema = {
        "place" if name in _SPELLED else name: pl.Int32() if name in _SPELLED else kind
        for name, kind in table.schema.items()
    }
    return (
        placed(window, rows, schema) if "place" in schema else pl.DataFrame(rows, schema, orient="row")
    ).select(*table.columns)


def trail(window: Window, prints: Iterable[Footprint], plane: str, track: str) -> pl.DataFrame:
    """Each party's "true" or "believed" track."""
    parties: dict[str, list[Footprint]] = {}
    for each in prints:
        parties.setdefault(each.party, []).append(each)
    rows = [row for own in parties.values() for row in _track(own, plane, track)]
    return _placed_as(TRAIL, window, rows)


def _track(prints: list[Footprint], wanted: str, track: str) -> Iterator[_Row]:
    """Legs are told apart by geometry alone, so that the believed track hints at no secret jump."""
    leg, last = 0, None
    for party, plane, day, true, believed, camp in prints:
        place = true if track == "true" else believed
        if plane != wanted:
            last = None
        elif camp or place != last:
            leg += place != last and (last is None or distance(last, place) > 1)
            last = place
            yield party, track, leg, day, place, camp


def placed(window: Window, rows: list[_Row], schema: dict[str, Any]) -> pl.DataFrame:
    """A frame with its `place` spelled out as an H3 id, an address, a column and a row."""
    frame = pl.DataFrame(rows, schema=schema, orient="row")
    places: list[Hex] = frame["place"].drop_nulls().unique().to_list()
    spelled = pl.DataFrame(
        [(place, address_of(place), *col_row(place)) for place in places],
        {"place": pl.Int32, "address": pl.String, "col": pl.Int32, "row": pl.Int32},
        orient="row",
    )
    spelled = spelled.with_columns(hex_id=lattice.cell_ids(window, spelled["col"], spelled["row"]))
    order = [name for column in schema for name in (_SPELLED if column == "place" else [column])]
    return frame.join(spelled, on="place", how="left", maintain_order="left").select(order)
