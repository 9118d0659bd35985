"""Questions about a campaign. None of them changes it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, cast, get_args

from travel.commands import RouteKind
from travel.errors import choose
from travel.hexes import MILES_PER_HEX, distance, hex_at
from travel.knowledge import LEVELS
from travel.load import daily_food
from travel.routing import plan
from travel.state import Party, Question
from worldgen import limits
from worldgen.campaign.drafts import drafts
from worldgen.campaign.land import address_of
from worldgen.campaign.methods.base import Base, Place, place_of
from worldgen.campaign.methods.playing import waypoints
from worldgen.campaign.present import Present
from worldgen.campaign.results import DayReport, Leg, Route, Status, read_aloud
from worldgen.campaign.standing import status_of
from worldgen.campaign.telling import day_reports
from worldgen.errors import WorldgenError
from worldgen.rules import Rules
from worldgen.world import World

if TYPE_CHECKING:
    import polars as pl

    from travel.journey.chronicle import Chronicle
    from worldgen.campaign.frames import Ledger
    from worldgen.places import HexEntry, SiteEntry

_NEARBY = 5


def plane_for(present: Present, party: Party, plane: str | None) -> str:
    return party.plane if plane is None else present.plane_named(plane)


class Looking(Base):
    def status(self, party: str | None = None) -> Status:
        """The date, the weather and how a party stands. `.for_players()` leaves out the secrets.

        >>> wg.Campaign(wg.generate(seed=42)).status().day
        1
        """
        with self._looking() as present:
            return status_of(present, present.party(party))

    @property
    def pending(self) -> Question | None:
        """The question that play has stopped on, if any. `answer` settles it."""
        with self._looking() as present:
            return next((party.pending.question for party in present.parties if party.pending), None)

    @property
    def rules(self) -> Rules:
        """The rule tables now in force."""
        with self._looking() as present:
            return present.rules

    @property
    def world(self) -> World:
        """The world as it now stands, grown and edited."""
        return self.world_on(None)

    def world_on(self, plane: str | None) -> World:
        """The world on another plane, as it now stands."""
        with self._looking() as present:
            world = present.world(present.home if plane is None else present.plane_named(plane))
            if present.save.path:
                dict(world.tables)  # Read now, so that the world outlives the open file.
            return world

    def hex(
        self,
        place: Place | None = None,
        *,
        player: bool = False,
        plane: str | None = None,
        party: str | None = None,
    ) -> HexEntry:
        """A hex, or the party's, with how well it is known. With `player`, only what its map shows."""
        from msgspec.structs import replace

        with self._looking() as present:
            state = present.party(party)
            where = plane_for(present, state, plane)
            if place is None:
                place = address_of(state.believed if player else state.position)
            if player:
                from worldgen.campaign.party_map import PartyMap

                return PartyMap(present, state, where).hex(place)
            entry = present.hex(where, place)
            level = present.knowledge(state.name, where).known.hexes.get(hex_at(entry.col, entry.row), 0)
            return replace(entry, knowledge=LEVELS[level])

    def site(self, name: Place, *, plane: str | None = None, party: str | None = None) -> SiteEntry:
        """All that the GM knows of one site, given its name, its id, or a hex that holds no other."""
        with self._looking() as present:
            return present.world(plane_for(present, present.party(party), plane)).site(name)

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
        import polars as pl

        from worldgen.campaign.party_map import PartyMap
        from worldgen.campaign.viewing import known_sites

        furthest = 2 * limits.MAP_SIDE
        usual = furthest if near is None else _NEARBY
        reach = usual if within is None else limits.whole_number(within, "The distance in hexes", 0, furthest)
        with self._looking() as present:
            state = present.party(party)
            world = present.world(plane_for(present, state, plane))
            if player:
                own = PartyMap(present, state, world.plane)
                sites, origin = own.sites(), state.believed if near is None else hex_at(*own.locate(near))
            else:
                known = known_sites(present.knowledge(state.name, world.plane).known.copy(), world)
                sites = world.sites.join(
                    known["site_id", "knowledge"], "site_id", "left", maintain_order="left"
                )
                unknown = pl.when("hidden").then(pl.lit("hidden")).otherwise(pl.lit("unvisited"))
                sites = sites.with_columns(pl.col("knowledge").fill_null(unknown))
                origin = state.position if near is None else place_of(present, world.plane, near)
        miles = [distance(origin, hex_at(*place)) * MILES_PER_HEX for place in sites["col", "row"].rows()]
        sites = sites.with_columns(plane=pl.lit(world.plane), miles=pl.Series(miles, dtype=pl.Int32))
        return sites.filter(pl.col("miles") <= reach * MILES_PER_HEX).sort("miles", maintain_order=True)

    def weather(
        self, days: int = 7, *, first_day: int | None = None, player: bool = False, party: str | None = None
    ) -> pl.DataFrame:
        """The weather from the party's day on, or from `first_day`. With `player`, its last days instead."""
        from worldgen.campaign.viewing import weather_lived, weather_of

        count = limits.whole_number(days, "Days", 1, limits.DAYS)
        with self._looking() as present:
            state = present.party(party)
            if player:
                return weather_lived(present, present.entries(state.name, state.day - count))
            first = (
                state.day
                if first_day is None
                else limits.whole_number(first_day, "The day", 1, limits.AMOUNT)
            )
            return weather_of(present, state.plane, range(first, first + count))

    def route(
        self,
        to: Place,
        *,
        via: Place | Iterable[Place] = (),
        by: str = "quickest",
        march: int = 0,
        player: bool = False,
        party: str | None = None,
    ) -> Route:
        """The "quickest", "safest", "road" or "sea" way. With `player`, on the party's own map."""
        pace = limits.whole_number(march, "March", 0, 2)
        with self._looking() as present:
            kind = cast(RouteKind, choose(by, get_args(RouteKind), "route"))
            state = present.party(party)
            scene = present.scene(state.name, state.plane)
            if player:
                from worldgen.campaign.party_map import PartyMap

                own = PartyMap(present, state, state.plane)
                *stops, goal = (hex_at(*own.locate(place)) for place in [*waypoints(via), to])
                if any(distance(state.believed, place) > limits.MAP_SIDE for place in [*stops, goal]):
                    raise WorldgenError(f"That is over {limits.MAP_SIDE} hexes away. Plan it in stages.")
            else:
                *stops, goal = (place_of(present, state.plane, place) for place in [*waypoints(via), to])
            way = plan(scene, state, goal, tuple(stops), kind, pace, known_only=player)
            drawn = (
                {at: true for at, true, _ in scene.knowledge.chart()}
                if player
                else {at: at for at in way.places}
            )
            legs = []
            for before, place in zip(way.places, way.places[1:], strict=False):
                if (true := drawn.get(place)) and (ground := scene.land.ground(true)):
                    road = true + before - place in scene.land.roads(true)
                    legs.append(Leg(address_of(place), ground.biome, None if player else ground.danger, road))
                else:
                    legs.append(Leg(address_of(place), None, None, None))
            food = daily_food(scene.rules, state) * way.days
            return Route(kind, [address_of(place) for place in way.places], way.miles, way.days, food, legs)

    def reports(self, days: int = 1, *, player: bool = False, party: str | None = None) -> list[DayReport]:
        """The reports of a party's last days, and of whatever it has done so far today."""
        count = limits.whole_number(days, "Days", 1, limits.AMOUNT)
        with self._looking() as present:
            state = present.party(party)
            entries = present.entries(state.name, state.day - count) + drafts(present, state)
            reports = day_reports(entries, present.world(state.plane).start_date, remarks=True)
        return read_aloud(reports) if player else reports

    def chronicle(self, *, player: bool = False, party: str | None = None) -> Chronicle:
        """The story of the party's journey, or of its last."""
        from travel.journey.chronicle import chronicle

        with self._looking() as present:
            entries = present.entries(present.party(party).name)
            return chronicle(
                [(at.day, event) for at in entries for event in at.record.events], address_of, player
            )

    @property
    def log(self) -> pl.DataFrame:
        """One row an event, for all parties."""
        return self._ledger().log()

    @property
    def days(self) -> pl.DataFrame:
        """One row a party a day, as the day ended.

        >>> game = wg.Campaign(wg.generate(seed=42))
        >>> _ = game.rest(days=2, auto=True)
        >>> game.days["day"].to_list()
        [1, 2]
        """
        return self._ledger().days()

    @property
    def characters(self) -> pl.DataFrame:
        """One row a character a day."""
        return self._ledger().characters()

    @property
    def rolls(self) -> pl.DataFrame:
        """One row a roll, the secret ones included."""
        return self._ledger().rolls()

    def _ledger(self) -> Ledger:
        from worldgen.campaign.frames import Ledger

        with self._looking() as present:
            world = present.world(present.home)
            return Ledger(present.entries(), world.window, world.start_date)
