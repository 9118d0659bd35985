"""Answers to questions about the factions and the news."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from exports.document.model import (
    Group,
    Heading,
    Items,
    Line,
    Lines,
    Page,
    Strong,
    facts_of,
    title,
)
from travel.hexes import MILES_PER_HEX, distance, hex_at
from travel.state import Party
from travel.wording import capital, counted
from worldgen.base import limits
from worldgen.campaign.site_clocks import Clock, clocks
from worldgen.campaign.state import CampaignState
from worldgen.grid.addresses import address_of
from worldgen.model.world import CLEARED
from worldgen.rules.built_in import MATERIAL
from worldgen.society import faction_frames as frames
from worldgen.society.powers import almanac
from worldgen.society.powers.clocks import days_allowed
from worldgen.society.powers.deeds import attitude
from worldgen.society.towns.society import Society
from worldgen.views.faction_pages import faction_block, where
from worldgen.views.journal import journal_page, notes_of
from worldgen.views.results import Listing

if TYPE_CHECKING:
    import polars as pl

_MOST_ITEMS, _LOOKING_BACK = 5, 90
_NEARBY = 12
"""In hexes."""
_MOST_AHEAD = 3600
_LESSER = 8
"""How many hexes further off a sign, or the passing of a trouble, seems."""


def from_the_journal(present: CampaignState, party: Party) -> Listing:
    notes = notes_of(present.memory(party.name, MATERIAL), ["News"])
    return Listing(notes, journal_page(notes) or [Lines(["The party has heard no news yet."])])


class Newsroom:
    """The Material plane on one party's day."""

    def __init__(self, present: CampaignState, party: Party) -> None:
        self._present, self._party = present, party
        self.society = Society.of(present.world_with_insides(MATERIAL, party.day))

    def factions(self, name: str | None) -> Listing:
        society, party = self.society, self._party
        if name is not None:
            from worldgen.campaign.commands.politics.overruling import find_faction

            district, faction = find_faction(self._present, name, party.day)
            told = [each for each in district.news(1, party.day) if each.faction_id == faction.faction_id]
            lately = [
                (f"Day {each.day}", district.words(each.text, society.names)) for each in told[-_MOST_ITEMS:]
            ]
            page = [faction_block(society, district, faction, party.name), facts_of(lately)]
            return Listing([self._spelled(frames.faction_row(society, district, faction))], page)
        living = [
            each
            for each in frames.on_the_map(society, self._present.affairs().near(party.position))
            if not each[1].ended
        ]
        living.sort(key=lambda each: distance(party.position, each[0].locale(each[1].site_id).place))
        rows = [self._spelled(frames.faction_row(society, *each)) for each in living]
        lines: list[Line] = []
        for row, (district, faction) in zip(rows, living, strict=True):
            about = f" ({faction.kind}), at {where(society, district, faction.site_id)}. "
            now = (
                f"{row['goal']}: {faction.progress} of {faction.steps}."
                if faction.steps
                else "Biding its time."
            )
            feeling = f" {capital(attitude(faction, party.name))}." * bool(faction.attitudes.get(party.name))
            lines.append([Strong(capital(row["name"])), about + now + feeling])
        return Listing(rows, [Items(lines) if lines else Lines(["No faction has its seat near the party."])])

    @staticmethod
    def _spelled(row: dict[str, Any]) -> dict[str, Any]:
        return {
            "address" if key == "place" else key: address_of(value) if key == "place" else value
            for key, value in row.items()
        }

    @cached_property
    def _running(self) -> dict[str, Clock]:
        """The clocks of the sites that have been found, and not cleared."""
        rewritten = self.society.world.rewritten
        found = clocks(self._present.facts, MATERIAL)
        return {
            key: clock
            for key, clock in found.items()
            if clock.entered != clock.found and CLEARED not in rewritten.get(key, {})
        }

    def _deadlines(self, site_ids: list[str]) -> Iterator[dict[str, Any]]:
        society, sites = self.society, self.society.world.sites
        for spot in society.country.spots(sites.filter(sites["site_id"].is_in(site_ids))) if site_ids else ():
            clock, if_left = self._running[spot.site_id], society.country.inside(spot).if_left
            due = society.affairs.archive.terms.after(clock.found, days_allowed(if_left))
            if if_left and due and (clock.entered or due) >= due:
                text = f"Time ran out at {spot.row['name']}. What was to come has come: '{if_left}'"
                row = {
                    "day": due,
                    "place": spot.place,
                    "site_id": spot.site_id,
                    "kind": "time ran out",
                    "text": text,
                }
                yield row | {
                    "news_id": None,
                    "faction_id": None,
                    "rumour": None,
                    "cause": f"Found on day {clock.found}, and left alone.",
                }

    def clock_of(self, site_id: str) -> Page:
        rows = self._deadlines([site_id] * (site_id in self._running))
        said = {
            False: "Runs out on day {day}, unless a party goes in.",
            True: "Ran out on day {day}. Play it as after 'If nobody comes'.",
        }
        return [facts_of([("Clock", said[row["day"] <= self._party.day].format(**row))]) for row in rows]

    def _rows(self, first: int, last: int, everywhere: bool = False) -> Iterator[dict[str, Any]]:
        present = self._present
        for district in (
            present.districts_in_play() if everywhere else present.affairs().near(self._party.position)
        ):
            yield from (frames.news_row(self.society, district, item) for item in district.news(first, last))
        yield from (row for row in self._deadlines(list(self._running)) if first <= row["day"] <= last)

    def frame(self) -> pl.DataFrame:
        return frames.news_frame(self.society, self._rows(1, self._party.day, everywhere=True))

    def news(self, ahead: int | None, back: int | None) -> Listing:
        """What matters nearby; or else all that is near, of the days `ahead` or `back`."""
        today, here = self._party.day, self._party.position
        if ahead is not None:
            days = limits.whole_number(ahead, "The days ahead", 1, _MOST_AHEAD)
            heading, rows = (
                f"The next {counted(days, 'day')}, if nobody acts",
                self._rows(today + 1, today + days),
            )
        else:
            days = limits.whole_number(
                _LOOKING_BACK if back is None else back, "The days back", 1, limits.DAYS
            )
            heading, rows = (
                f"News of the last {counted(days, 'day')}" if back else "News",
                self._rows(today - days, today),
            )
        chosen = (
            [row for row in rows if distance(here, row["place"]) <= _NEARBY]
            if ahead or back
            else self._what_matters(list(rows))
        )
        chosen.sort(key=lambda row: row["day"])
        page: Page = [
            title(heading, str(self.society.world.start_date.plus(today - 1))),
            *map(self._item, chosen),
        ]
        page += (
            []
            if chosen
            else [
                Lines(["Nothing, within 72 miles." if ahead or back else "Nothing has happened nearby yet."])
            ]
        )
        return Listing(
            [self._spelled(row) for row in chosen], page + ([] if ahead or back else self._almanac())
        )

    def _what_matters(self, rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """The nearest, the greatest and the latest, and of each story only its last word."""
        latest = {(row["faction_id"], row["place"]): row for row in sorted(rows, key=lambda row: row["day"])}

        def remoteness(row: dict[str, Any]) -> int:
            lesser = row["faction_id"] and not row["rumour"]
            return (
                distance(self._party.position, row["place"])
                + _LESSER * bool(lesser)
                + int(self._party.day - row["day"]) // 7
            )

        return sorted(latest.values(), key=remoteness)[:_MOST_ITEMS]

    def _item(self, row: dict[str, Any]) -> Group:
        miles = distance(self._party.position, row["place"]) * MILES_PER_HEX
        about = [f"at {address_of(row['place'])}", f"{miles} miles off" if miles else "here"]
        about += [f"item {row['news_id']}"] * bool(row["news_id"] and row["day"] <= self._party.day)
        heading = Heading(3, f"Day {row['day']}", aside=", ".join(about))
        return Group("room background", [heading, facts_of([("News", row["text"]), ("Why", row["cause"])])])

    def _almanac(self) -> Page:
        world, here = self.society.world, self._party.position
        date, towns = world.start_date.plus(self._party.day - 1), world.sites.filter(world.sites["rank"] > 1)

        def when(days: int) -> str:
            return f"in {counted(days, 'day')}" if days else "today"

        fairs = [
            (fair.days_off(date), f"The {fair.name} of {name}")
            for site_id, name, rank, col, row in towns["site_id", "name", "rank", "col", "row"].rows()
            if distance(here, hex_at(col, row)) <= _NEARBY
            and (fair := almanac.fair_of(world.dice, site_id, rank))
        ]
        days, feast = almanac.next_feast(date)
        facts = [
            ("Moon", capital(almanac.moon_on(date))),
            ("Next feast", f"{feast.name}, {when(days)}. {feast.sight}"),
            ("Next fair", fairs and f"{min(fairs)[1]}, {when(min(fairs)[0])}"),
            ("Pace", capital(self.society.affairs.archive.terms.pace_on(self._party.day + 1))),
        ]
        return [title("Calendar"), facts_of(facts)]
