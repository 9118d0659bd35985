"""All from which the players' live page is made."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from exports.document.model import Page
from worldgen.campaign.state import CampaignState
from worldgen.views import secrecy
from worldgen.views.journal import journal_page, notes_of
from worldgen.views.lately import Lately
from worldgen.views.party_outlook import PartyOutlook
from worldgen.views.results import PartyState
from worldgen.views.secrecy import DayReport, OpenRoll, PlayerStatus
from worldgen.views.status import open_rolls, party_state, status_of

if TYPE_CHECKING:
    from exports.view import Place


class Within(NamedTuple):
    site_id: str
    """As in the party's own frames."""
    room: int


class PlayersSight(PartyOutlook):
    def __init__(self, present: CampaignState, name: str) -> None:
        party = present.party(name)
        super().__init__(present, party, party.plane)

    @cached_property
    def status(self) -> PlayerStatus:
        return secrecy.status(status_of(self.present, self.party))

    @cached_property
    def _lately(self) -> Lately:
        return Lately(self.present, self.party)

    def latest(self) -> list[DayReport]:
        return self._lately.reports(secrecy.reports)

    def track(self) -> list[tuple[int, int, int, bool]]:
        return self._lately.track(believed=True)

    def sheets(self) -> PartyState:
        return party_state(self.present, self.party)

    def rolls_wanted(self) -> list[OpenRoll]:
        rolls = open_rolls(self.present, self.party)
        return [OpenRoll(roll.text, roll.who, roll.count, roll.sides) for roll in rolls]

    def journal(self, *sections: str) -> Page:
        return journal_page(notes_of(self.memory, sections))

    def within(self) -> Within | None:
        inside = self.party.inside
        ids = (
            [each.known_as for each in self._map.entered() if each.site_id == inside.site_id]
            if inside
            else []
        )
        return Within(ids[0], inside.room) if inside and ids else None

    def rooms_seen(self, known_as: str) -> Place | None:
        return next((self._place(each) for each in self._map.entered() if each.known_as == known_as), None)
