"""What a campaign's methods return: plain records, with addresses for places."""

from __future__ import annotations

from typing import TypeVar

from msgspec import Struct, convert

from travel.sheets import Character
from travel.state import Question
from worldgen.display import Shown

_Narrow = TypeVar("_Narrow")


def _narrowed(result: Struct, kind: type[_Narrow]) -> _Narrow:
    """Only the fields that `kind` lists, so that a new field is secret until it is added there."""
    return convert(result, kind, from_attributes=True)


class Traveller(Struct, frozen=True):
    name: str
    stress: int
    exhaustion: int
    hit_points: int
    afflictions: tuple[str, ...]
    condition: str
    """"dead", "unconscious", "sick" or nothing."""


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


class _Standing(Struct, Shown, frozen=True, kw_only=True):
    world: str
    party: str
    plane: str
    day: int
    """The next day to be played, counted from 1."""
    date: str
    weather: str
    severity: str
    believed_address: str
    biome: str
    place: str | None
    """A site in this hex that the party knows."""
    supplies: int
    water: int
    members: list[Traveller]


class PlayerStatus(_Standing, frozen=True, kw_only=True):
    """How things stand, as far as the party knows."""

    def __repr__(self) -> str:
        return f"<Status: {self.party}, day {self.day}, at {self.believed_address}>"


class Status(_Standing, frozen=True, kw_only=True):
    """How things stand for one party, secrets included."""

    seed: str
    hex_id: str
    address: str
    danger: str
    lost: bool
    doom: int
    orders: str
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
        return _narrowed(self, PlayerStatus)


class DayReport(Struct, Shown, frozen=True):
    """One day of one party: the part to read aloud, and the part for the GM."""

    day: int
    date: str
    party: str
    aloud: list[str]
    gm: list[str]

    def __repr__(self) -> str:
        return f"<Day {self.day}: {self.party}, {self.date}>"


def read_aloud(reports: list[DayReport]) -> list[DayReport]:
    """Without the GM's part, and without the days that had no other."""
    return [DayReport(day.day, day.date, day.party, day.aloud, []) for day in reports if day.aloud]


class PlayerOutcome(Struct, Shown, frozen=True):
    days: list[DayReport]
    status: PlayerStatus

    def __repr__(self) -> str:
        return f"<Outcome: now day {self.status.day}>"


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

    def __repr__(self) -> str:
        return f"<Outcome of {self.command}: {self.stop or 'done'}, now day {self.status.day}>"

    def for_players(self) -> PlayerOutcome:
        return PlayerOutcome(read_aloud(self.days), self.status.for_players())


class Moved(Struct, Shown, frozen=True):
    """A move through the history."""

    how: str
    """"undone", "redone" or "restored"."""
    commands: list[str]
    status: Status

    def __repr__(self) -> str:
        return f"<Moved: {len(self.commands)} {self.how}, now day {self.status.day}>"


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
    """What the party eats in that time, if it finds no food."""
    legs: list[Leg]

    def __repr__(self) -> str:
        return f"<Route: {self.addresses[0]} to {self.addresses[-1]}, {self.miles} miles, {self.days} days>"


class Verified(Struct, frozen=True):
    """A replay that played just as it was recorded."""

    commands: int
    days: int
    fingerprint: str
