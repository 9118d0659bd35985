"""A campaign's weather, as the engine's `Sky`: each day by the tables of its time, unless overruled."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence

from travel.hexes import DIRECTIONS
from travel.surroundings import Ground, Weather
from worldgen.base.calendar import Date
from worldgen.base.dice import Dice
from worldgen.model.weather import DayWeather, Sky
from worldgen.rules.book import Rules
from worldgen.rules.built_in import MATERIAL
from worldgen.rules.sections.weather import UNCHANGED, WeatherRules


class CampaignSky:
    """`eras` gives the first day of each book of rules, in order.

    `overruled` and `rolled` are by day. Only the second is carried on by a later roll of "Unchanged".
    """

    def __init__(
        self,
        dice: Dice,
        start: Date,
        eras: Sequence[tuple[int, Callable[[], Rules]]],
        overruled: Mapping[int, DayWeather],
        rolled: Mapping[int, DayWeather] | None = None,
    ) -> None:
        self._rolled = rolled or {}
        self._dice, self._start, self._eras, self._overruled = dice, start, eras, overruled
        self._winds = dice.stream("wind")
        self._first_days = [day for day, _ in eras]
        self._skies: dict[int, Sky] = {}

    def date(self, day: int) -> Date:
        return self._start.plus(day - 1)

    def on(self, day: int, zone: str = "") -> DayWeather:
        return self._overruled.get(day) or self._sky(day).in_zone(self.as_rolled(day), zone)

    def as_rolled(self, day: int) -> DayWeather:
        return self._sky(day).on(self.date(day))

    def weather(self, day: int, ground: Ground) -> Weather:
        return _felt(self.on(day, ground.zone), ground, self.date(day).season)

    def usual(self, day: int, ground: Ground) -> tuple[list[Weather], float]:
        sky, season = self._sky(day), self.date(day).season
        faces = sky.faces(season)
        named = [sky.in_zone(sky.named(name), ground.zone) for name in faces if name != UNCHANGED]
        return [_felt(weather, ground, season) for weather in named], 1 - len(named) / len(faces)

    def wind(self, day: int) -> int:
        return self._winds.roll(len(DIRECTIONS), self.date(day).ordinal) - 1

    def _sky(self, day: int) -> Sky:
        era = bisect_right(self._first_days, day) - 1
        if era not in self._skies:
            first_day, rules = self._eras[era]
            known = {self.date(day).ordinal: weather for day, weather in self._rolled.items()}
            if era:
                # An era's first "Unchanged" repeats what the era before it really gave.
                eve = self.date(first_day - 1)
                known[eve.ordinal] = self._sky(first_day - 1).on(eve)
            self._skies[era] = Sky(self._dice, rules(), known)
        return self._skies[era]


def _felt(weather: DayWeather, ground: Ground, season: str) -> Weather:
    slows = not weather.only_in or ground.landscape in weather.only_in
    return Weather(weather.name, weather.severity, season, weather.hexes if slows else 0)


def weather_tables(rules: Rules) -> list[object]:
    """All that the weather of any plane depends on."""
    return [
        [rules.on(plane).tables[name] for name in WeatherRules.__struct_fields__]
        for plane in (MATERIAL, *rules.tables["planes"])
    ]
