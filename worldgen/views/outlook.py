"""The questions that can be asked of a campaign, which the GM and a party each answer in their own way."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from exports.document.model import Page
from travel.commands import RouteKind
from travel.daily.provisions import reckon
from travel.daily.routing import plan
from travel.hexes import MILES_PER_HEX, Hex, distance, hex_at
from travel.state import Party
from travel.turn import Scene
from worldgen.base.lazy_tables import LazyTables
from worldgen.base.shown import page_of
from worldgen.campaign.drafts import drafts
from worldgen.campaign.state import CampaignState
from worldgen.campaign.store.records import Entry
from worldgen.grid.addresses import address_of
from worldgen.rules.sections.creatures import CreatureRules
from worldgen.views.chronicle import Chronicle
from worldgen.views.paging import USUAL_PAGES, Paging
from worldgen.views.reports import day_reports
from worldgen.views.results import Leg, Route
from worldgen.views.secrecy import DayReport

if TYPE_CHECKING:
    import polars as pl

    from exports.plans.model import Plan
    from exports.plans.towns.model import TownPlan
    from exports.view import View
    from travel.events import Event
    from worldgen.model.entries import HexEntry


class Outlook(ABC):
    """On one plane, from beside one party."""

    def __init__(self, present: CampaignState, party: Party, plane: str) -> None:
        self.present, self.party, self.plane = present, party, plane
        self.memory = present.memory(party.name, plane)

    @property
    @abstractmethod
    def here(self) -> Hex: ...

    @abstractmethod
    def locate(self, place: object) -> tuple[int, int]: ...

    @abstractmethod
    def view(self, prose: bool, paged: Paging = USUAL_PAGES) -> View:
        """`paged` names sites that are to have pages, besides the usual ones."""

    @abstractmethod
    def plan(self, site: object) -> Plan | TownPlan: ...

    def room_in(self, site_id: str) -> int | None:
        """That in which the party stands."""
        inside = self.party.inside
        return inside.room if inside and (self.party.plane, inside.site_id) == (self.plane, site_id) else None

    @abstractmethod
    def hex(self, place: object) -> HexEntry: ...

    @abstractmethod
    def sites(self) -> pl.DataFrame:
        """With how well the party knows each."""

    @abstractmethod
    def weather(self, days: int, first_day: int | None) -> pl.DataFrame: ...

    @abstractmethod
    def chronicle(self) -> Chronicle: ...

    @abstractmethod
    def scene(self, stops: Sequence[Hex]) -> Scene:
        """The one in which to plan a route through some places."""

    @abstractmethod
    def leg(self, scene: Scene, start: Hex, end: Hex) -> Leg: ...

    def goal(self, place: object) -> Hex:
        """Where the party would make for."""
        return hex_at(*self.locate(place))

    def credits(self, parties: Sequence[Party]) -> dict[str, str]:
        """What the licence of the creatures asks of any file that tells of them."""
        text = (
            self.present.rules.section(CreatureRules).cast.credits
            if any(party.met for party in parties)
            else ""
        )
        return {"credits": text} if text else {}

    def sites_near(self, near: object | None, hexes: int) -> pl.DataFrame:
        import polars as pl

        sites, origin = self.sites(), self.here if near is None else hex_at(*self.locate(near))
        miles = [distance(origin, hex_at(*place)) * MILES_PER_HEX for place in sites["col", "row"].rows()]
        sites = sites.with_columns(plane=pl.lit(self.plane), miles=pl.Series(miles, dtype=pl.Int32))
        return sites.filter(pl.col("miles") <= hexes * MILES_PER_HEX).sort("miles", maintain_order=True)

    def route(self, places: Sequence[object], kind: RouteKind, march: int) -> Route:
        *via, goal = stops = [self.goal(place) for place in places]
        scene = self.scene(stops)
        way = plan(scene, self.party, goal, tuple(via), kind, march)
        legs = [self.leg(scene, *step) for step in pairwise(way.places)]
        likely, season = (
            reckon(scene, self.party, way.path, march),
            self.present.sky(self.plane).date(self.party.day).season,
        )
        addresses = [address_of(place) for place in way.places]
        return Route(
            kind, addresses, way.miles, way.days, likely.supplies, legs, season, max(likely.days, way.days)
        )

    def reports(self, days: int) -> list[DayReport]:
        present, party = self.present, self.party
        entries = present.history.entries(party.name, party.day - days) + drafts(present, party)
        return day_reports(entries, present.world(party.plane).start_date, remarks=True)

    def pages_by_day(
        self, parties: Collection[str] | None, shown: Callable[[list[DayReport]], list[DayReport]]
    ) -> Callable[[], Mapping[int, Page]]:
        """For a view: what is `shown` of the reports of some parties, or of all."""
        entries, start = self.present.history.entries_later(), self.present.world(self.plane).start_date
        today = self.party.day

        def pages() -> Mapping[int, Page]:
            days: dict[int, list[Entry]] = {}
            for entry in entries():
                if parties is None or entry.party in parties:
                    days.setdefault(entry.day, []).append(entry)

            def page(day: int) -> Page:
                steps = sorted(days[day], key=lambda entry: entry.party)
                return [block for each in shown(day_reports(steps, start, True)) for block in page_of(each)]

            # Whether today has a page must not depend on a secret.
            return LazyTables([day for day in days if day < today or page(day)], page)

        return pages

    def dated_events(self) -> list[tuple[int, Event]]:
        entries = self.present.history.entries(self.party.name)
        return [(entry.day, event) for entry in entries for event in entry.record.events]
