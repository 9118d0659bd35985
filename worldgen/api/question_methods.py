"""Questions about a campaign. None of them changes it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, cast, get_args

from travel.commands import RouteKind
from travel.errors import choose
from travel.hexes import hex_at
from travel.state import Question
from worldgen.api.core import Base
from worldgen.api.world import World
from worldgen.base import limits
from worldgen.base.arguments import Place, waypoints
from worldgen.base.errors import plain_refusals
from worldgen.campaign.state import CampaignState
from worldgen.display.route_maps import MappedRoute
from worldgen.grid.addresses import address_of
from worldgen.rules.book import Rules
from worldgen.views import menaces
from worldgen.views.gm_outlook import GmOutlook
from worldgen.views.outlook import Outlook
from worldgen.views.results import DoomOffers, EncounterTable, Status
from worldgen.views.secrecy import DayReport
from worldgen.views.status import status_of

if TYPE_CHECKING:
    import polars as pl

    from worldgen.model.entries import HexEntry
    from worldgen.views.chronicle import Chronicle
    from worldgen.views.entries import WholeSite
    from worldgen.views.logs import Logs

_NEARBY = 5


class Questions(Base):
    def status(self, party: str | None = None) -> Status:
        """The date, the weather and how a party stands. `.for_players()` leaves out the secrets.

        After another program has changed the save, this is the look that lets a command follow.

        >>> wg.Campaign(wg.generate(seed=42)).status().day
        1
        """

        def look(present: CampaignState) -> Status:
            present.save.catch_up()
            return status_of(present, present.party(party))

        return self._look(look)

    @property
    def pending(self) -> Question | None:
        """The question that play has stopped on, if any. `answer` settles it."""
        return next(
            (party.pending.question for party in self._look(lambda now: now.parties) if party.pending), None
        )

    @property
    def rules(self) -> Rules:
        """The rule tables now in force."""
        return self._look(lambda present: present.rules)

    @property
    def world(self) -> World:
        """The world as it now stands, grown and edited."""
        return self.world_on(None)

    def world_on(self, plane: str | None) -> World:
        """The world on another plane, as it now stands."""

        def look(present: CampaignState) -> World:
            world = present.world_as_marked(
                present.home if plane is None else present.rules.plane_named(plane)
            )
            if present.save.path:
                dict(world.tables)  # Read now, so that the world outlives the open file.
            return World.of(world)

        return self._look(look)

    def hex(
        self,
        place: Place | None = None,
        *,
        player: bool = False,
        plane: str | None = None,
        party: str | None = None,
    ) -> HexEntry:
        """A hex, or the party's, with how well it is known. With `player`, only what its map shows."""
        return self._ask(
            lambda eyes: eyes.hex(address_of(eyes.here) if place is None else place), player, party, plane
        )

    def site(
        self, name: Place | None = None, *, plane: str | None = None, party: str | None = None
    ) -> WholeSite:
        """One site with its rooms as they now stand, given its name, its id, or a hex that holds no other.

        With no name, it is the one where the party is.
        """
        return self._ask(
            lambda eyes: GmOutlook(eyes.present, eyes.party, eyes.plane).site(name), False, party, plane
        )

    def encounter_table(
        self, place: Place | None = None, *, plane: str | None = None, party: str | None = None
    ) -> EncounterTable:
        """Who can be met in a hex, or in the party's, by day and by night in this season."""

        def look(eyes: Outlook) -> EncounterTable:
            at = eyes.here if place is None else hex_at(*eyes.locate(place))
            return menaces.encounter_table(eyes.present, eyes.party, eyes.plane, at)

        return self._ask(look, False, party, plane)

    def doom_offers(self, party: str | None = None) -> DoomOffers:
        """What doom can buy where the party stands, and what each purchase would bring."""
        return self._look(lambda present: menaces.doom_offers(present, present.party(party)))

    def sites(
        self,
        near: Place | None = None,
        within: int | None = None,
        *,
        player: bool = False,
        plane: str | None = None,
        party: str | None = None,
    ) -> pl.DataFrame:
        """The sites, nearest first to `near` or the party. `within` is in hexes: 5 if `near` is given."""
        furthest = 2 * limits.MAP_SIDE
        usual = furthest if near is None else _NEARBY
        reach = usual if within is None else limits.whole_number(within, "The distance in hexes", 0, furthest)
        return self._ask(lambda eyes: eyes.sites_near(near, reach), player, party, plane)

    def weather(
        self, days: int = 7, *, first_day: int | None = None, player: bool = False, party: str | None = None
    ) -> pl.DataFrame:
        """The weather from the party's day on, or from `first_day`. With `player`, its last days instead."""
        count = limits.whole_number(days, "Days", 1, limits.DAYS)
        first = None if first_day is None else limits.whole_number(first_day, "The day", 1, limits.AMOUNT)
        return self._ask(lambda eyes: eyes.weather(count, first), player, party)

    def route(
        self,
        to: Place,
        *,
        via: Place | Iterable[Place] = (),
        by: str = "quickest",
        march: int = 0,
        player: bool = False,
        party: str | None = None,
    ) -> MappedRoute:
        """The "quickest", "safest", "road" or "sea" way. With `player`, on the party's own map."""
        pace = limits.whole_number(march, "March", 0, 2)
        with plain_refusals():
            kind = cast(RouteKind, choose(by, get_args(RouteKind), "route"))
        route = self._ask(lambda eyes: eyes.route([*waypoints(via), to], kind, pace), player, party)
        return MappedRoute.of(route, lambda: self._ask(lambda eyes: eyes.view(False), player, party))

    def reports(self, days: int = 1, *, player: bool = False, party: str | None = None) -> list[DayReport]:
        """The reports of a party's last days, and of whatever it has done so far today."""
        count = limits.whole_number(days, "Days", 1, limits.AMOUNT)
        return self._ask(lambda eyes: eyes.reports(count), player, party)

    def chronicle(self, *, player: bool = False, party: str | None = None) -> Chronicle:
        """The story of the party's journey, or of its last."""
        return self._ask(lambda eyes: eyes.chronicle(), player, party)

    @property
    def log(self) -> pl.DataFrame:
        """One row an event, for all parties."""
        return self._logs().log()

    @property
    def days(self) -> pl.DataFrame:
        """One row a party a day, as the day ended.

        >>> game = wg.Campaign(wg.generate(seed=42))
        >>> _ = game.rest(days=2, auto=True)
        >>> game.days["day"].to_list()
        [1, 2]
        """
        return self._logs().days()

    @property
    def characters(self) -> pl.DataFrame:
        """One row a character a day."""
        return self._logs().characters()

    @property
    def encounters(self) -> pl.DataFrame:
        """One row an encounter, for all parties."""
        return self._logs().encounters()

    @property
    def rolls(self) -> pl.DataFrame:
        """One row a roll, the secret ones included."""
        return self._logs().rolls()

    def _logs(self) -> Logs:
        return self._look(lambda present: GmOutlook(present, present.party(None), present.home).logs())
