"""What a campaign's methods return: plain records, with addresses for places."""

from __future__ import annotations

from typing import Any

from msgspec import Struct

from exports.document.model import Page
from travel.events import Event
from travel.sheets import Character
from travel.state import Question
from worldgen.base.shown import Shown, page_of
from worldgen.campaign.store.records import Remark
from worldgen.views import secrecy
from worldgen.views.secrecy import DayReport, PlayerOutcome, PlayerStatus, Standing, Traveller


class Mount(Struct, frozen=True):
    name: str
    kind: str
    rider: str
    stress: int
    lame: bool


class Wagon(Struct, frozen=True):
    name: str
    kind: str
    drawn_by: str


class PartyState(Struct, Shown, frozen=True):
    """Who is in a party and what it carries. None of it is secret."""

    name: str
    members: list[Traveller]
    sheets: list[Character]
    """Each member as the party file has them, less the notes, which may be the GM's."""
    animals: list[Mount]
    vehicles: list[Wagon]
    ship: str
    supplies: int
    water: int
    daily_food: int
    load: int
    capacity: int
    hope: int
    loot: list[tuple[str, int]]
    """What it has to sell, and its worth in gold."""

    def __repr__(self) -> str:
        return f"<Party {self.name}: {', '.join(member.name for member in self.members)}>"


class JourneyState(Struct, frozen=True):
    """The figures of a journey under way."""

    difficulty: int
    encounters_met: int
    encounters_left: int
    supply_dice: int
    supply_die: int
    focus_dice: int
    short_rests: int


class Status(Standing, frozen=True, kw_only=True):
    """How things stand for one party, secrets included."""

    seed: str
    hex_id: str
    address: str
    danger: str
    lost: bool
    doom: int
    orders: str
    real_dice: tuple[str, ...]
    """The rolls that play stops to ask for."""
    journey: JourneyState | None
    pending: Question | None
    draft: DayReport | None
    """What has led up to the pending question."""
    well_leads_to: tuple[str, ...]
    """The planes to which a Well of Power that the party has found here leads."""
    parties: list[str]
    stale: list[str]
    """The campaign's folders whose files are older than its last command."""

    def __repr__(self) -> str:
        return f"<Status: {self.party}, day {self.day}, at {self.address}>"

    def for_players(self) -> PlayerStatus:
        return secrecy.status(self)


class Changed(Struct, frozen=True):
    """What a command changed, for whatever shows a campaign and must keep up with it."""

    revision: int
    """The campaign's, afterwards."""
    parties: list[str]
    """Those whose state changed."""
    knowledge: list[str]
    """The parties whose own maps changed."""
    planes: list[str]
    """Those whose land was edited, grown or first entered."""
    hexes: list[str]
    """The addresses that were edited."""
    rules: bool


class Outcome(Struct, Shown, frozen=True):
    """What a command led to."""

    command: str
    days: list[DayReport]
    notices: list[str]
    """Edits made, growth of the map and the like."""
    stop: str
    """Why play stopped: "arrived", "days", "pending", "discovery" and so on. Empty if it took no time."""
    pending: Question | None
    status: Status
    events: list[Event | Remark]
    """All that happened, secrets included. Each has an `event_kind`."""
    changed: Changed

    def __repr__(self) -> str:
        return f"<Outcome of {self.command}: {self.stop or 'done'}, now day {self.status.day}>"

    def for_players(self) -> PlayerOutcome:
        return PlayerOutcome(secrecy.reports(self.days), self.status.for_players(), self.pending is not None)


class Moved(Struct, Shown, frozen=True):
    """A move through the history."""

    how: str
    """"undone", "redone" or "restored"."""
    commands: list[str]
    status: Status

    def __repr__(self) -> str:
        return f"<Moved: {len(self.commands)} {self.how}, now day {self.status.day}>"

    def for_players(self) -> PlayerStatus:
        """The commands themselves may be secret edits."""
        return self.status.for_players()


class Future(Struct, frozen=True):
    """A line of play that an undo or a rewind left behind. `party` and `day` are those of its last step."""

    id: int
    commands: int
    last_command: str
    party: str
    day: int


class Leg(Struct, frozen=True):
    """One hex of a route. For the players, what they do not know is None."""

    address: str
    biome: str | None
    danger: str | None
    road: bool | None


class Route(Struct, Shown, frozen=True):
    """A way across the map, and its days in fair weather."""

    by: str
    addresses: list[str]
    """From the start to the goal."""
    miles: int
    days: int
    supplies: int
    """Enough for nine trips in ten, in this season."""
    legs: list[Leg]
    season: str
    usual_days: int
    """In that season's weather."""

    def __repr__(self) -> str:
        return f"<Route: {self.addresses[0]} to {self.addresses[-1]}, {self.miles} miles, {self.days} days>"


class Chance(Struct, frozen=True):
    """One row of an encounter table."""

    lowest: int
    highest: int
    creature: str
    number: str
    cr: float
    ac: int
    hp: int
    lair: str | None
    site_id: str | None


class EncounterTable(Struct, Shown, frozen=True):
    """Who can be met in a hex in this season, and the percent chance of meeting anyone."""

    address: str
    biome: str
    danger: str
    season: str
    day_chance: int
    night_chance: int
    day: list[Chance]
    night: list[Chance]

    def __repr__(self) -> str:
        return f"<Encounters at {self.address}: {len(self.day)} kinds by day, {len(self.night)} by night>"


class Offer(Struct, frozen=True):
    complication: str
    price: int
    effect: str
    """What buying it now would bring."""


class DoomOffers(Struct, Shown, frozen=True):
    """What doom can buy where a party stands."""

    doom: int
    offers: list[Offer]

    def __repr__(self) -> str:
        return f"<Doom: {self.doom}, and {len(self.offers)} things to buy>"


class Listing(Struct, Shown, frozen=True):
    """Some people, shops or jobs, to print. `rows` has their records."""

    rows: list[Any]
    page: Page

    def __repr__(self) -> str:
        return f"<Listing of {len(self.rows)}>"


@page_of.register
def _listing_page(listing: Listing) -> Page:
    return listing.page
