"""How news travels: a hex a day by road, and half as fast across country."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from travel.hexes import distance
from worldgen.society.powers.affairs import District
from worldgen.society.powers.model import GIVEN_UP, WEEK, Item, Locale, Week, first_day

_DAYS_OFF_THE_ROAD = 2
_STALE = 42
"""The days after which nobody speaks of a thing."""
_LOCAL, _FARTHEST = 6, 20
"""In days of travel. Beyond the first, lesser news is dropped and great news is garbled."""
_GARBLED_AFTER = 21


class Heard(NamedTuple):
    item: Item
    garbled: bool


class Grapevine:
    def __init__(self, district: District) -> None:
        self._district = district
        self._days_to = cache(self._journeys)
        self._last: tuple[str, Week | None, list[tuple[int, Item]]] = "", None, []

    def _journeys(self, town_id: str) -> dict[str, int]:
        """From every locale to one settlement."""
        locales = self._district.roster.locales.values()
        town = self._district.locale(town_id)
        days = {
            each.locale_id: _DAYS_OFF_THE_ROAD * distance(each.place, town.place)
            for each in locales
            if each.rank
        }
        ways = [
            (ends[0], ends[1], len(each.hexes) + 1)
            for each in locales
            if each.ends
            for ends in (each.ends, each.ends[::-1])
        ]
        while shorter := {
            end: days[start] + hexes for start, end, hexes in ways if days[start] + hexes < days[end]
        }:
            days |= shorter
        towns = [each for each in locales if each.rank]

        def from_there(locale: Locale) -> int:
            if locale.ends or locale.rank:
                return min(days[end] for end in locale.ends or [locale.locale_id]) + bool(locale.ends)
            return min(
                days[each.locale_id] + _DAYS_OFF_THE_ROAD * distance(each.place, locale.place)
                for each in towns
            )

        return {each.locale_id: from_there(each) for each in locales}

    def heard_in(self, town_id: str, day: int) -> Iterator[Heard]:
        """What is being talked of there. A settlement that the GM has added hears nothing."""
        for journey, item in self._on_its_way(town_id, day):
            if item.day + journey <= day <= item.day + _STALE:
                old = day - item.day > _GARBLED_AFTER and journey > 0
                yield Heard(item, bool(item.rumour) and (old or journey > 2 * _LOCAL))

    def _on_its_way(self, town_id: str, day: int) -> list[tuple[int, Item]]:
        """The news of the last weeks that will get so far, with the days that it takes."""
        week = self._district.week_on(day)
        if self._last[:2] != (town_id, week):
            days = self._days_to(town_id) if town_id in self._district.roster.locales else {}
            first = first_day(week.number)
            news = self._district.news(first - _STALE, first + WEEK - 1)
            journeys = (
                (days.get(item.locale_id, _FARTHEST + 1), item) for item in news if item.kind != GIVEN_UP
            )
            self._last = (
                town_id,
                week,
                [each for each in journeys if each[0] <= (_FARTHEST if each[1].rumour else _LOCAL)],
            )
        return self._last[2]
