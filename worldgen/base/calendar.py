"""The year of 360 days in four seasons."""

from __future__ import annotations

from msgspec import Struct

from worldgen.base.dice import Dice

SEASONS = ("Spring", "Summer", "Autumn", "Winter")
DAYS_IN_SEASON = 90
DAYS_IN_YEAR = DAYS_IN_SEASON * len(SEASONS)


class Date(Struct, frozen=True):
    """A day of the calendar. `str(Date(123, "Winter", 45))` is "Day 45 of Winter, Year 123"."""

    year: int
    season: str
    day_of_season: int

    @property
    def day_of_year(self) -> int:
        return SEASONS.index(self.season) * DAYS_IN_SEASON + self.day_of_season

    @property
    def ordinal(self) -> int:
        """Days since the first day of year 0."""
        return self.year * DAYS_IN_YEAR + self.day_of_year - 1

    def plus(self, days: int) -> Date:
        year, day = divmod(self.ordinal + days, DAYS_IN_YEAR)
        season, day = divmod(day, DAYS_IN_SEASON)
        return Date(year, SEASONS[season], day + 1)

    def __str__(self) -> str:
        return f"Day {self.day_of_season} of {self.season}, Year {self.year}"


def start_date(dice: Dice, year: int | None, season: str | None, day: int | None) -> Date:
    """The first day of play. What was not chosen is rolled: 2d100, d4 and 3d30."""

    def total(purpose: str, count: int, sides: int) -> int:
        return sum(dice.stream("start date", purpose).roll(sides, die) for die in range(count))

    return Date(
        total("year", 2, 100) if year is None else year,
        season or SEASONS[total("season", 1, len(SEASONS)) - 1],
        day or total("day", 3, 30),
    )
