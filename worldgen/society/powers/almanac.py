"""Moons, feasts and fairs."""

from functools import lru_cache
from typing import NamedTuple

from worldgen.base.calendar import DAYS_IN_YEAR, SEASONS, Date
from worldgen.base.dice import Dice
from worldgen.places.draws import Draws
from worldgen.society.powers import schema

_MONTH = 30


class Fair(NamedTuple):
    name: str
    day_of_year: int

    @property
    def date(self) -> Date:
        return Date(0, SEASONS[0], 1).plus(self.day_of_year - 1)

    def days_off(self, date: Date) -> int:
        """0 while it lasts."""
        days = (self.day_of_year - date.day_of_year) % DAYS_IN_YEAR
        return 0 if days > DAYS_IN_YEAR - schema.calendar().fair_days else days


def moon_on(date: Date) -> str:
    """It is new on the first day of each season."""
    moons = schema.calendar().moons
    return moons[(date.ordinal % _MONTH * len(moons) + _MONTH // 2) // _MONTH % len(moons)]


def next_feast(date: Date) -> tuple[int, schema.Feast]:
    """With the days until it."""
    feasts = schema.calendar().feasts.items()
    return min(
        (((int(day) - date.day_of_year) % DAYS_IN_YEAR, feast) for day, feast in feasts),
        key=lambda each: each[0],
    )


@lru_cache(1024)
def _fair_of(key: int) -> Fair:
    draws = Draws(Dice(key))
    return Fair(draws.pick(schema.calendar().fairs), draws.between(10, 260))


def fair_of(dice: Dice, site_id: str, rank: int) -> Fair | None:
    """A village has none, and none is held in winter."""
    return _fair_of(dice.stream("fair", site_id).key) if rank > 1 else None


def is_fair_day(dice: Dice, site_id: str, rank: int, date: Date) -> bool:
    fair = fair_of(dice, site_id, rank)
    return bool(fair and not fair.days_off(date))
