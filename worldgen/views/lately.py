"""A party's last days, read without the years before them."""

from collections.abc import Callable, Iterable
from itertools import groupby

from travel.hexes import col_row
from travel.state import Party
from worldgen.campaign.drafts import drafts
from worldgen.campaign.state import CampaignState
from worldgen.campaign.store.records import Entry
from worldgen.campaign.trail import footprints_in
from worldgen.views.reports import day_reports
from worldgen.views.secrecy import DayReport

DAYS = 20


class Lately:
    def __init__(self, present: CampaignState, party: Party) -> None:
        self._present, self._party = present, party
        self.entries = present.history.entries(party.name, party.day - DAYS)

    def reports(self, shown: Callable[[list[DayReport]], list[DayReport]] = list) -> list[DayReport]:
        """Of the last command of which any are `shown`, or of what has led up to a question."""
        start = self._present.world(self._party.plane).start_date
        commands = [list(steps) for _, steps in groupby(self.entries, lambda entry: entry.command)]
        newest_first: Iterable[list[Entry]] = [drafts(self._present, self._party), *reversed(commands)]
        return next(filter(None, (shown(day_reports(steps, start, False)) for steps in newest_first)), [])

    def track(self, believed: bool) -> list[tuple[int, int, int, bool]]:
        """Since the party last came to its plane."""
        stops: list[tuple[int, int, int, bool]] = []
        for step in (each for entry in self.entries for each in footprints_in(entry)):
            place = col_row(step.believed if believed else step.true)
            if step.plane == self._party.plane:
                stops.append((step.day, *place, step.camp))
            else:
                stops = []
        return stops
