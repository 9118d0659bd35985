"""The inside of a site, as far as play needs it. Rooms count from 1, and room 0 is the outside."""

from collections.abc import Callable, Iterable
from typing import Literal, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from travel.surroundings import Creature

OUTSIDE = 0
DoorKind: TypeAlias = Literal["open", "door", "locked", "secret"]
Side: TypeAlias = Literal["north", "east", "south", "west", "up", "down"]
OPPOSITE: dict[Side, Side] = {
    "north": "south", "south": "north", "east": "west", "west": "east", "up": "down", "down": "up",
}  # fmt: skip


class Occupant(Struct, frozen=True, kw_only=True):
    creature: str
    count: int
    looks: str
    """A whole noun phrase, with its number."""
    doing: str
    wants: str
    name: str = ""
    hostile: bool = False
    dealt_with: bool = False
    job: str = ""
    """The one that put them here."""
    garrison: str = ""
    """The same for a faction's camp."""


class Treasure(Struct, frozen=True):
    name: str
    gp: int
    text: str = ""
    taken: bool = False
    job: str = ""
    garrison: str = ""


class Room(Struct, frozen=True, kw_only=True):
    room: int
    level: int
    name: str
    aloud: str
    text: str
    features: tuple[str, ...] = ()
    warning: str = ""
    trap: str = ""
    """The first is read aloud."""
    dark: bool = False
    deep: bool = False
    """It is in the levels under a great site."""
    ordinary: bool = True
    """It is no part of the site's story."""
    occupants: tuple[Occupant, ...] = ()
    treasures: tuple[Treasure, ...] = ()
    jobs: tuple[str, ...] = ()
    """A note for the GM on each that leads here."""


class Door(Struct, frozen=True, kw_only=True):
    """A way that can be passed in both directions. `side` is where it lies in `room`."""

    room: int
    to_room: int
    kind: DoorKind
    side: Side
    looks: str
    key_room: int | None = None
    key: str = ""
    clue: str = ""
    """Of a secret one, to read aloud in `room`."""
    text: str = ""
    opened: bool = False
    """A secret one has been found, or a locked one opened."""

    def beyond(self, room: int) -> int:
        return self.to_room if room == self.room else self.room

    def side_in(self, room: int) -> Side:
        return self.side if room == self.room else OPPOSITE[self.side]

    @property
    def is_hidden(self) -> bool:
        return self.kind == "secret" and not self.opened

    @property
    def is_locked(self) -> bool:
        return self.kind == "locked" and not self.opened


class Interior(Struct, frozen=True, kw_only=True):
    site_id: str
    level: int
    """That of the party of four that it suits."""
    history: str = ""
    if_left: str = ""
    rooms: tuple[Room, ...]
    doors: tuple[Door, ...]
    wanderers: tuple[Occupant | str, ...] = ()
    """The wandering table: those who are met, and omens to read aloud."""
    deep_wanderers: tuple[Occupant | str, ...] = ()
    creatures: dict[str, Creature] = {}
    cleared: bool = False

    def once_cleared(self) -> Self:
        """Whatever is hostile has been dealt with, and nothing wanders. A faction may have come since."""

        def settled(room: Room) -> Room:
            met = (
                replace(each, dealt_with=each.dealt_with or (each.hostile and not each.garrison))
                for each in room.occupants
            )
            return replace(room, occupants=tuple(met))

        return replace(
            self, cleared=True, wanderers=(), deep_wanderers=(), rooms=tuple(map(settled, self.rooms))
        )

    def doors_of(self, room: int) -> list[Door]:
        return [door for door in self.doors if room in (door.room, door.to_room)]


def ways_from(
    doors: Iterable[Door], start: int, passable: Callable[[Door, int], bool]
) -> dict[int, list[int]]:
    """The shortest way to each room that can be reached. `passable` is told a door and the room before it."""
    joins: dict[int, list[Door]] = {}
    for door in doors:
        for end in door.room, door.to_room:
            joins.setdefault(end, []).append(door)
    ways, queue = {start: list[int]()}, [start]
    for room in queue:
        for door in joins.get(room, ()):
            if (beyond := door.beyond(room)) not in ways and passable(door, room):
                ways[beyond] = [*ways[room], beyond]
                queue.append(beyond)
    return ways
