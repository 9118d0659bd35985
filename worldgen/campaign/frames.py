"""The history as tables, as one witness would have it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from travel.english import Witness
from travel.events import Roll
from travel.hexes import Hex, col_row, distance
from worldgen.calendar import Date
from worldgen.campaign.land import address_of
from worldgen.campaign.record import Entry, Remark
from worldgen.campaign.trail import Footprint
from worldgen.grid.window import Window
from worldgen.weather import DayWeather, weather_frame

_TEXT, _NUMBER, _FLAG = pl.String(), pl.Int32(), pl.Boolean()
_WHEN = {"day": _NUMBER, "party": _TEXT}
_WHERE = {"plane": _TEXT, "place": _NUMBER}
_Row = tuple[Any, ...]


@dataclass(frozen=True)
class Ledger:
    """Unless told otherwise, places are where a party believed them to be, and there are no remarks."""

    entries: Callable[[], Sequence[Entry]]
    window: Window
    start: Date
    witness: Witness
    sees: Callable[[Roll], bool]
    true_places: bool = False
    remarks: Callable[[Entry], Sequence[Remark]] = lambda entry: ()

    def log(self) -> pl.DataFrame:
        columns = {"kind": _TEXT, "character": _TEXT, **_WHERE, "amount": _NUMBER, "text": _TEXT}
        return _numbered(self._placed(list(self._log_rows()), _WHEN | columns))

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
        columns = {"date": _TEXT, **_WHERE, "miles": _NUMBER, "weather": _TEXT, "severity": _TEXT}
        columns |= {"supplies": _NUMBER, "water": _NUMBER, "doom": _NUMBER, "lost": _FLAG}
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
        return self._placed(rows, _WHEN | columns)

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
        columns = {"character": _TEXT, "stress": _NUMBER, "exhaustion": _NUMBER}
        return pl.DataFrame(rows, schema=_WHEN | columns, orient="row")

    def rolls(self) -> pl.DataFrame:
        rolls = [
            (entry.day, entry.party, roll.who or None, roll.purpose, roll.sides, roll.faces, roll.entered)
            for entry in self.entries()
            for roll in entry.record.rolls
            if self.sees(roll)
        ]
        columns = {"character": _TEXT, "purpose": _TEXT, "sides": _NUMBER, "faces": pl.List(_NUMBER)}
        return _numbered(pl.DataFrame(rolls, schema=_WHEN | columns | {"real_dice": _FLAG}, orient="row"))

    def _placed(self, rows: list[_Row], schema: dict[str, Any]) -> pl.DataFrame:
        return placed(self.window, rows, schema).drop("col", "row")


def trail(window: Window, prints: Iterable[Footprint], plane: str, track: str) -> pl.DataFrame:
    """Each party's "true" or "believed" track."""
    parties: dict[str, list[Footprint]] = {}
    for each in prints:
        parties.setdefault(each.party, []).append(each)
    rows = [row for own in parties.values() for row in _track(own, plane, track)]
    columns = {"party": _TEXT, "track": _TEXT, "leg": _NUMBER, "day": _NUMBER, "place": _NUMBER}
    return placed(window, rows, columns | {"camp": _FLAG}).drop("address")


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
        {"place": _NUMBER, "address": _TEXT, "col": _NUMBER, "row": _NUMBER},
        orient="row",
    )
    spelled = spelled.with_columns(hex_id=window.cell_ids(spelled["col"], spelled["row"]))
    order = [
        name
        for column in schema
        for name in (("hex_id", "address", "col", "row") if column == "place" else [column])
    ]
    return frame.join(spelled, on="place", how="left", maintain_order="left").select(order)


def _numbered(frame: pl.DataFrame) -> pl.DataFrame:
    return frame.select(pl.int_range(1, pl.len() + 1, dtype=_NUMBER).alias("seq"), pl.all())
