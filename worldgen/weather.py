"""The weather: one die a day on the season's table, the same for the whole map."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct

from travel.errors import RuleError, choose
from worldgen.calendar import SEASONS, Date
from worldgen.dice import Dice
from worldgen.rules import Rules

if TYPE_CHECKING:
    import polars as pl

UNCHANGED = "Unchanged"


class WeatherKind(Struct, frozen=True, forbid_unknown_fields=True):
    severity: Literal["Clear", "Foul", "Mild Storm", "Severe Storm"]
    hexes: Annotated[int, Meta(ge=-10, le=10)] = 0
    only_in: tuple[str, ...] = ()


class WeatherRules(Struct, frozen=True, forbid_unknown_fields=True):
    seasons: dict[Literal["Spring", "Summer", "Autumn", "Winter"], Annotated[list[str], Meta(max_length=100)]]
    weathers: dict[str, WeatherKind]

    def __post_init__(self) -> None:
        for season in SEASONS:
            if season not in self.seasons:
                raise ValueError(f"seasons has no table for {season}")
        for season, faces in self.seasons.items():
            try:
                faces[:] = [choose(face, [UNCHANGED, *self.weathers], "weather") for face in faces]
            except RuleError as refusal:
                raise ValueError(f"seasons.{season}: {refusal}") from None
            if set(faces) <= {UNCHANGED}:
                raise ValueError(f"seasons.{season} needs a face that names a weather")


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
    number, text = pl.Int32, pl.String
    schema = {"day": number, "year": number, "season": text, "day_of_season": number, "roll": number}
    return pl.DataFrame(rows, schema=schema | {"weather": text, "severity": text}, orient="row")
