"""The course of each district. What a campaign has not stored is worked out when it is asked for."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from travel.hexes import Hex
from worldgen.grid.window import Window
from worldgen.model.world import Recall, WorldData, made_afresh
from worldgen.places.wording import in_its_place
from worldgen.rules.built_in import MATERIAL
from worldgen.society.districts import HOME, Tile, tile_at, tiles_near, tiles_of
from worldgen.society.powers import schema, turns
from worldgen.society.powers.course import Course, about
from worldgen.society.powers.founding import NOWHERE, Leaders, dice_of, roster_of
from worldgen.society.powers.model import (
    Faction,
    Item,
    Locale,
    Mark,
    Roster,
    Terms,
    Week,
    first_day,
    plain,
    week_of,
)

_IN_REACH = 8
"""In hexes: more than a day's march."""
_MENTION = re.compile(r"<@([^<>]+)>")


@dataclass
class Archive:
    """What a campaign keeps. Weeks are by district and number, and the rest by district."""

    generated: WorldData
    terms: Terms = field(default_factory=Terms)
    rosters: MutableMapping[str, Roster] = field(default_factory=dict)
    weeks: MutableMapping[str, Week] = field(default_factory=dict)
    latest: MutableMapping[str, int] = field(default_factory=dict)

    def as_of(self, day: int) -> Archive:
        """A copy that needs no save, and can tell of that day."""
        latest = {key: min(number, week_of(day)) for key, number in dict(self.latest.items()).items()}
        weeks = {f"{key}/{number}": self.weeks[f"{key}/{number}"] for key, number in latest.items()}
        return Archive(self.generated, self.terms, {key: self.rosters[key] for key in latest}, weeks, latest)


class District:
    def __init__(self, archive: Archive, tile: Tile, leaders: Leaders, recall: Recall) -> None:
        self._archive, self.tile, self._key, self._leaders = archive, tile, tile.key, leaders
        self._recall = recall
        self._weeks: dict[int, Week] = {}
        """Those that have been read or worked out."""

    @cached_property
    def roster(self) -> Roster:
        archive, world = self._archive, self._archive.generated
        if stored := archive.rosters.get(self._key):
            return stored
        if world.plane != MATERIAL:
            return NOWHERE
        # Every campaign in a world begins with the same.
        kept: dict[object, Roster] = vars(world).setdefault("_rosters", {})
        if (key := (self._key, archive.terms.gone)) not in kept:
            kept[key] = self._recall(
                f"roster {key}", Roster, lambda: roster_of(world, self.tile, self._leaders, key[1])
            )
        return kept[key]

    def _course(self, week: Week, day: int) -> Course:
        world = self._archive.generated
        return Course(self._key, dice_of(world, self.tile), world.rules, self.roster, week, day)

    def week(self, number: int) -> Week:
        if known := self._weeks.get(number):
            return known
        stored = self._archive.latest.get(self._key, -1)
        if number <= stored:
            return self._weeks.setdefault(number, self._archive.weeks[f"{self._key}/{number}"])
        for missing in range(max(stored, max(self._weeks, default=-1)) + 1, number + 1):
            course = self._course(
                self.week(missing - 1) if missing else self.roster.first, first_day(missing)
            )
            if missing:
                turns.take_turn(course, self._archive.terms.pace_on(course.day))
            else:
                turns.begin(course)
            self._weeks[missing] = course.week()
        return self._weeks[number]

    def keep_up(self, day: int) -> None:
        """Store every turn up to a day."""
        archive, number = self._archive, week_of(day)
        if number > (stored := archive.latest.get(self._key, -1)):
            weeks = {f"{self._key}/{each}": self.week(each) for each in range(stored + 1, number + 1)}
            archive.rosters[self._key], archive.latest[self._key] = self.roster, number
            archive.weeks.update(weeks)

    def open(self, day: int) -> Course:
        """For a change on a day, which must be the latest that any party has reached."""
        return self._course(self.week_on(day), day)

    def close(self, course: Course) -> None:
        if (week := course.week()) != self.week(course.number):
            self.keep_up(course.day)
            self.amend(week)

    def amend(self, week: Week) -> None:
        """One that is stored."""
        self._weeks.clear()
        self._archive.weeks[f"{self._key}/{week.number}"] = week

    def take_in(self, locale: Locale, names: dict[str, str], day: int) -> Locale:
        """A site that the GM makes a seat, with its name and its people's."""
        self.keep_up(day)
        locales = {locale.locale_id: locale} | self.roster.locales
        self.roster = replace(self.roster, locales=locales, names=names | self.roster.names)
        self._archive.rosters[self._key] = self.roster
        return self.locale(locale.locale_id)

    def week_on(self, day: int) -> Week:
        return self.week(week_of(day))

    @cached_property
    def _ways(self) -> dict[Hex, list[str]]:
        ways: dict[Hex, list[str]] = {}
        for locale in self.roster.locales.values():
            for place in locale.hexes:
                ways.setdefault(place, []).append(locale.locale_id)
        return ways

    def ways_through(self, place: Hex) -> list[str]:
        return self._ways.get(place, [])

    def meaning(self, mark: Mark, day: int) -> str:
        """For the GM."""
        row = schema.marks()[mark.kind]
        since = f" since day {mark.since}" * (mark.since > 1)
        text = (
            f"<target> has been {row.label}{since}: the work of <faction>. {row.means}"
            if since
            else "<target> is held by <faction>."
        )
        return about(text, self.factions(day)[mark.faction_id], self.locale(mark.locale_id))

    def factions(self, day: int) -> dict[str, Faction]:
        """With those that have ended."""
        return {each.faction_id: each for each in self.week_on(day).factions}

    def marks(self, day: int) -> list[Mark]:
        return [each for each in self.week_on(day).marks if each.holds_on(day)]

    def news(self, first: int, last: int) -> Iterator[Item]:
        """Of some days, in order."""
        for number in range(week_of(max(1, first)), week_of(last) + 1):
            yield from (each for each in self.week(number).news if first <= each.day <= last)

    def locale(self, locale_id: str) -> Locale:
        return self.roster.locales[locale_id]

    def words(self, text: str, names: Mapping[str, str]) -> str:
        """`names` are the present ones of what is on the map."""
        known = self.roster.names
        return plain(
            _MENTION.sub(
                lambda slot: in_its_place(names.get(slot[1]) or known.get(slot[1], slot[0]), slot), text
            )
        )


class Affairs:
    def __init__(self, archive: Archive, leaders: Leaders, recall: Recall = made_afresh) -> None:
        self.archive, self._leaders, self._recall = archive, leaders, recall
        self._districts: dict[Tile, District] = {}

    def district(self, tile: Tile) -> District:
        if tile not in self._districts:
            self._districts[tile] = District(self.archive, tile, self._leaders, self._recall)
        return self._districts[tile]

    def at(self, place: Hex) -> District:
        return self.district(tile_at(self.archive.generated.window, place))

    def within_reach(self, window: Window, place: Hex) -> list[District]:
        """The districts of a map that a party could walk into in a day."""
        shown = tiles_of(window)
        return [self.district(tile) for tile in tiles_near(window, place, _IN_REACH) if tile in shown]

    def in_play(self, window: Window, parties: Iterable[Hex]) -> list[District]:
        """Home, those that have been stored, and those near the parties."""
        near = [each.tile for place in parties for each in self.within_reach(window, place)]
        return [
            self.district(tile)
            for tile in dict.fromkeys([HOME, *map(Tile.named, self.archive.latest), *near])
        ]


def realm_names(world: WorldData) -> dict[str, str]:
    return {
        f"realm {capital}": realm for realm, capital in world.tables["realms"]["realm", "capital_id"].rows()
    }


def people_names(towns: Iterable[Any]) -> dict[str, str]:
    return {each.person_id: each.name for town in towns for each in town.people}
