"""The weather: one die a day on the season's table for the whole map, which each zone reads its own way."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from worldgen.base.calendar import Date
from worldgen.base.dice import Dice
from worldgen.model.tables import PLAY_TABLES
from worldgen.rules.book import Rules
from worldgen.rules.sections.weather import UNCHANGED, WeatherRules

if TYPE_CHECKING:
    import polars as pl


class DayWeather(Struct, frozen=True):
    roll: int
    name: str
    severity: str
    hexes: int
    only_in: tuple[str, ...]


class Sky:
    """The weather of any date, from the dice and the date alone."""

    def __init__(self, dice: Dice, rules: Rules, known: dict[int, DayWeather] | None = None) -> None:
        self._dice = dice.stream("weather")
        self._tables = rules.section(WeatherRules)
        self._known = known or {}

    def on(self, date: Date) -> DayWeather:
        ordinal = date.ordinal
        if ordinal not in self._known:
            faces = self._tables.seasons[date.season]  # type: ignore[index]
            roll = self._dice.roll(len(faces), ordinal)
            attempt = 0
            while date.day_of_season == 1 and faces[roll - 1] == UNCHANGED:
                attempt += 1
                roll = self._dice.stream("again", attempt).roll(len(faces), ordinal)
            name = faces[roll - 1]
            self._known[ordinal] = self.named(
                self.on(date.plus(-1)).name if name == UNCHANGED else name, roll
            )
        return self._known[ordinal]

    def faces(self, season: str) -> list[str]:
        return next(faces for name, faces in self._tables.seasons.items() if name == season)

    def in_zone(self, weather: DayWeather, zone: str) -> DayWeather:
        """A rolled weather as it is there."""
        row = self._tables.local_weather.get(zone)
        name = row and row.becomes.get(weather.name)
        return self.named(name, weather.roll) if name else weather

    def named(self, name: str, roll: int = 0) -> DayWeather:
        """A weather by its name in the tables."""
        kind = self._tables.weathers[name]
        return DayWeather(roll, name, kind.severity, kind.hexes, kind.only_in)


def weather_frame(days: list[tuple[int, Date, DayWeather]]) -> pl.DataFrame:
    """The weather table, given each day of the campaign with its date and its weather."""
    import polars as pl

    rows = [
        (
            day,
            date.year,
            date.season,
            date.day_of_season,
            weather.roll or None,
            weather.name,
            weather.severity,
        )
        for day, date, weather in days
    ]
    return pl.DataFrame(rows, PLAY_TABLES["weather"].schema, orient="row")
