"""A party as it stands. It stays small however long the campaign, since knowledge is kept apart."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from travel.commands import Reply, RouteKind
from travel.hexes import Hex
from travel.journey_state import Journey
from travel.rules.daily import Activity
from travel.sheets import Animal, Character, Vehicle


class Member(Struct, omit_defaults=True):
    name: str
    sheet: Character
    hit_points: int
    hit_dice: int
    stress: int = 0
    tested: int = 0
    """Stress when the thresholds were last tested."""
    afflictions: tuple[str, ...] = ()
    """Those in force, oldest first."""
    mending: str = ""
    unconscious: bool = False
    dead: bool = False
    sick_days: int = 0
    exhaustion: int = 0
    temporary_hit_points: int = 0
    inspiration: bool = False


class Beast(Struct, omit_defaults=True):
    name: str
    sheet: Animal
    rider: str = ""
    stress: int = 0
    lame_days: int = 0
    provisioned: bool = False
    """It came with its own fodder, and eats nothing from the packs."""


class Task(Struct, frozen=True, omit_defaults=True):
    """An activity as ordered. An empty one is idling."""

    activity: str = ""
    boons: int = 0
    target: int = 0
    die: int = 0


class Orders(Struct, omit_defaults=True):
    """Where the party is going, and how."""

    goal: Hex | None = None
    via: tuple[Hex, ...] = ()
    direction: str | None = None
    route: RouteKind = "quickest"
    path: str = ""
    """The steps still planned from the believed position, each a digit that indexes `hexes.STEPS`."""
    tasks: dict[str, Task] = {}
    march: int = 0
    brave: bool = False
    resupply: bool = False
    overloaded: bool = False
    """The party chose to set out with more than it can carry in comfort."""


class Run(Struct, omit_defaults=True):
    """The days that a command has still to play."""

    kind: Literal["travel", "rest", "search"]
    days_left: int
    auto: bool = False
    dice: tuple[str, ...] = ()
    tasks: dict[str, Task] = {}


class Question(Struct, frozen=True, omit_defaults=True):
    """What play has stopped for. It wants faces if it has `sides`, or else one of `options`."""

    key: str
    text: str
    default: Reply
    who: str = ""
    count: int = 0
    sides: int = 0
    options: tuple[str, ...] = ()


class Pending(Struct, frozen=True, omit_defaults=True):
    """A turn left unplayed. It is played again from its start, with one more answer each time."""

    question: Question
    answers: dict[str, Reply | None] = {}
    command: str = ""
    """The JSON of the command whose own turn this is; empty for a day."""


class Party(Struct, omit_defaults=True):
    name: str
    plane: str
    day: int
    """The next day to be played."""
    position: Hex
    believed: Hex
    members: list[Member]
    animals: list[Beast] = []
    vehicles: tuple[Vehicle, ...] = ()
    ship: str = ""
    supplies: int = 0
    full_packs: int = 0
    """The supplies to which `resupply` brings the party back."""
    water: int = 0
    skins: int = 0
    doom: int = 0
    hope: int = 0
    haven: str = ""
    disoriented: bool = False
    """It is lost, and the land has told it so."""
    heading: int = 0
    progress: int = 0
    """How far the party has gone toward the next hex in `heading`, in 36,000ths of a mile."""
    idle_days: int = 0
    convalescing: bool = False
    delay: int = 0
    storm_due: bool = False
    astray_due: bool = False
    """These three are complications that wait for the next day of travel."""
    acts: int = 0
    """The commands of this day that have rolled dice, so that the next one rolls afresh."""
    activities: dict[str, Activity] = {}
    orders: Orders | None = None
    run: Run | None = None
    pending: Pending | None = None
    journey: Journey | None = None

    @property
    def lost(self) -> bool:
        return self.position != self.believed

    @property
    def living(self) -> list[Member]:
        return [member for member in self.members if not member.dead]

    @property
    def names(self) -> tuple[str, ...]:
        """Of its characters, animals and vehicles."""
        return tuple(each.name for group in (self.members, self.animals, self.vehicles) for each in group)

    def copy(self) -> "Party":
        """A party that can be changed without touching this one. Dicts are replaced, never changed."""
        twin = replace(self)
        twin.members = [replace(member) for member in self.members]
        twin.animals = [replace(beast) for beast in self.animals]
        twin.orders = self.orders and replace(self.orders)
        twin.run = self.run and replace(self.run)
        twin.journey = self.journey and self.journey.copy()
        return twin
