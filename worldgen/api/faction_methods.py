"""Factions and news. A faction is named by any part of its name, its leader's or its seat's."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from worldgen.api.core import Base
from worldgen.base import limits
from worldgen.base.arguments import Place
from worldgen.base.errors import PlainRefusal, user_errors
from worldgen.campaign.state import CampaignState
from worldgen.grid.addresses import address
from worldgen.rules.built_in import MATERIAL
from worldgen.views.results import Listing, Outcome

if TYPE_CHECKING:
    import polars as pl

    from exports.picture.animation import Animation
    from exports.view import View
    from worldgen.views.news import Newsroom

_MOST_YEARS, _DAYS_A_FRAME = 30, 90


def _newsroom(present: CampaignState, party: str | None) -> Newsroom:
    from worldgen.views.news import Newsroom

    return Newsroom(present, present.party(party))


class Factions(Base):
    def factions(self, name: str | None = None, *, player: bool = False, party: str | None = None) -> Listing:
        """Those near the party, the nearest first, or all about one."""
        if player:
            raise PlainRefusal("The players know of factions only from the news.")
        return self._look(lambda present: _newsroom(present, party).factions(name))

    def tidings(
        self,
        *,
        ahead: int | None = None,
        back: int | None = None,
        player: bool = False,
        party: str | None = None,
    ) -> Listing:
        """The news that matters nearby, each item with its cause. With `player`, what the party has heard.

        `ahead` tells of so many days to come, if nobody acts, and `back` of so many past. Nothing changes.
        """
        from worldgen.views.news import from_the_journal

        if (ahead is not None) + (back is not None) + player > 1:
            raise PlainRefusal("Ask for the days ahead, the days back or the players' news, one at a time.")
        if player:
            return self._look(lambda present: from_the_journal(present, present.party(party)))
        return self._look(lambda present: _newsroom(present, party).news(ahead, back))

    @property
    def news(self) -> pl.DataFrame:
        """One row a thing that has happened, in the districts that play has reached."""
        return self._look(
            lambda now: _newsroom(now, max(now.parties, key=lambda party: party.day).name).frame()
        )

    def amend_faction(
        self,
        name: str = "",
        *,
        add: str | None = None,
        at: Place | None = None,
        set: Mapping[str, object] | None = None,
        advance: int = 0,
        doom: bool = False,
        end: bool = False,
        party: str | None = None,
    ) -> Outcome:
        """Change, hurry or end a faction, or `add` one of some kind `at` a site.

        `set` takes name, goal, progress, steps, strength, rival and attitude. `advance` moves its clock on by
        some steps, which with `doom` are paid for.
        """
        lines = {line: str(value) for line, value in (set or {}).items()}
        seat = address(*at) if isinstance(at, tuple) else at
        return self._do(
            "faction", party, name=name, add=add, at=seat, set=lines, advance=advance, doom=doom, end=end
        )

    def pace(self, pace: str, *, party: str | None = None) -> Outcome:
        """How fast the world moves from now on: "still", "slow", "steady" or "brisk"."""
        return self._do("pace", party, pace=pace)

    def strike(self, item: str, *, party: str | None = None) -> Outcome:
        """Rule that a piece of news, such as "57.2", did not happen."""
        return self._do("strike_news", party, item=str(item))

    @user_errors()
    def years(self, ahead: int = 0, **options: Any) -> Animation:
        """The GM's map season by season: up to today, and then some years `ahead`, if nobody acts."""
        from exports.picture.animation import animate_views
        from worldgen.views.world_view import gm_view

        def seasons(present: CampaignState) -> tuple[list[View], list[str]]:
            last = present.latest_day + 360 * limits.whole_number(ahead, "The years ahead", 0, _MOST_YEARS)
            days = sorted({*range(1, last, _DAYS_A_FRAME), last})
            worlds = [present.world_as_marked(MATERIAL, day) for day in days]
            views = [gm_view(world, False, world.day) for world in worlds]
            for view in views:
                dict(view.tables)  # Read now, so that they outlive the open file.
            return views, [str(world.start_date.plus(world.day - 1)) for world in worlds]

        return animate_views(*self._look(seasons), **options)
