"""The history as tables: the GM's, and those of what one party perceived."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import polars as pl

from travel import events as ev
from travel.english import tell
from travel.hexes import Hex, col_row, distance
from worldgen.calendar import Date
from worldgen.campaign.land import address_of
from worldgen.campaign.record import Entry
from worldgen.grid.window import Window

_TEXT, _NUMBER, _FLAG = pl.String(), pl.Int32(), pl.Boolean()
_WHEN = {"day": _NUMBER, "party": _TEXT}
_WHERE = {"plane": _TEXT, "place": _NUMBER}
_ON_THE_TRAIL = (ev.Began, ev.Entered, ev.Camped, ev.Moved, ev.FoundBearings)
_Row = tuple[Any, ...]


class Ledger:
    """With `perceived`, the entries must be one party's, and nothing that it did not perceive is kept."""

    def __init__(
        self, entries: Sequence[Entry], window: Window, start: Date, perceived: bool = False
    ) -> None:
        self._entries, self._window, self._start, self._perceived = entries, window, start, perceived

    def log(self) -> pl.DataFrame:
        columns = {"kind": _TEXT, "character": _TEXT, **_WHERE, "amount": _NUMBER, "text": _TEXT}
        return _numbered(self._placed(list(self._log_rows()), _WHEN | columns))

    def _log_rows(self) -> Iterator[_Row]:
        for entry in self._entries:
            when, plane = (entry.day, entry.party), entry.record.plane
            for remark in () if self._perceived else entry.record.remarks:
                yield *when, remark.kind, None, plane, remark.place, None, remark.text
            for event in entry.record.events:
                told = tell(event, address_of)
                if self._perceived:
                    place, text = event.believed, told.aloud
                else:
                    place, text = event.place, " ".join(filter(None, told))
                if text or not self._perceived:
                    yield *when, event.event_kind, event.who or None, plane, place, event.amount, text

    def days(self) -> pl.DataFrame:
        columns = {"date": _TEXT, **_WHERE, "miles": _NUMBER, "weather": _TEXT, "severity": _TEXT}
        columns |= {"supplies": _NUMBER, "water": _NUMBER, "doom": _NUMBER, "lost": _FLAG}
        rows = [
            (
                *(entry.day, entry.party, str(self._start.plus(entry.day - 1)), entry.record.plane),
                camp.believed if self._perceived else camp.position,
                *(camp.miles, camp.weather, camp.severity, camp.supplies, camp.water, camp.doom),
                camp.position != camp.believed,
            )
            for entry in self._entries
            if (camp := entry.record.camp)
        ]
        days = self._placed(rows, _WHEN | columns)
        return days.drop("doom", "lost") if self._perceived else days

    def characters(self) -> pl.DataFrame:
        rows = [
            (entry.day, entry.party, *member)
            for entry in self._entries
            if entry.record.camp
            for member in entry.record.camp.members
        ]
        columns = {"character": _TEXT, "stress": _NUMBER, "exhaustion": _NUMBER}
        return pl.DataFrame(rows, schema=_WHEN | columns, orient="row")

    def rolls(self) -> pl.DataFrame:
        rolls = [
            (entry.day, entry.party, roll.who or None, roll.purpose, roll.sides, roll.faces, roll.entered)
            for entry in self._entries
            for roll in entry.record.rolls
            if roll.public or not self._perceived
        ]
        columns = {"character": _TEXT, "purpose": _TEXT, "sides": _NUMBER, "faces": pl.List(_NUMBER)}
        return _numbered(pl.DataFrame(rolls, schema=_WHEN | columns | {"real_dice": _FLAG}, orient="row"))

    def trail(self, plane: str) -> pl.DataFrame:
        rows: list[_Row] = []
        for party in dict.fromkeys(entry.party for entry in self._entries):
            rows += self._track(party, plane, "true")
            rows += self._track(party, plane, "believed")
        columns = {"party": _TEXT, "track": _TEXT, "leg": _NUMBER, "day": _NUMBER, "place": _NUMBER}
        return self._placed(rows, columns | {"camp": _FLAG}, grid=True).drop("address")

    def _track(self, party: str, plane: str, track: str) -> Iterator[_Row]:
        """Legs are told apart by geometry alone, so that the believed track hints at no secret jump."""
        leg, last = 0, None
        for entry in self._entries:
            if entry.party != party:
                continue
            for event in entry.record.events:
                if not isinstance(event, _ON_THE_TRAIL):
                    continue
                place, camp = event.place if track == "true" else event.believed, isinstance(event, ev.Camped)
                if entry.record.plane != plane:
                    last = None
                elif camp or place != last:
                    leg += last is None or distance(last, place) > 1
                    last = place
                    yield party, track, leg, entry.day, place, camp

    def _placed(self, rows: list[_Row], schema: dict[str, Any], grid: bool = False) -> pl.DataFrame:
        """With `place` spelled out as an H3 id and an address, and with `grid` as a column and row too."""
        frame = pl.DataFrame(rows, schema=schema, orient="row")
        places = places_frame(self._window, frame["place"].drop_nulls().unique().to_list())
        spelled = ["hex_id", "address", *(("col", "row") if grid else ())]
        order = [name for column in schema for name in (spelled if column == "place" else [column])]
        return frame.join(places, on="place", how="left", maintain_order="left").select(order)


def places_frame(window: Window, places: list[Hex]) -> pl.DataFrame:
    rows = [(place, address_of(place), *col_row(place)) for place in places]
    frame = pl.DataFrame(
        rows, {"place": _NUMBER, "address": _TEXT, "col": _NUMBER, "row": _NUMBER}, orient="row"
    )
    return frame.with_columns(hex_id=window.cell_ids(frame["col"], frame["row"]))


def _numbered(frame: pl.DataFrame) -> pl.DataFrame:
    return frame.select(pl.int_range(1, pl.len() + 1, dtype=_NUMBER).alias("seq"), pl.all())
