"""A party as it stands. It stays small however long the campaign, since knowledge is kept apart."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from travel.commands import Reply, RouteKind
from travel.hexes import Hex
from travel.journey_state import Journey
from travel.rules.daily import Activity, Effect
from travel.sheets import Animal, Character, Vehicle
from travel.surroundings import Ground, Weather

DAY = 36_000
"""Ten hours, in seconds. At one mile a day a second covers one unit of `Party.progress`."""
HOUR = DAY // 10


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
    retreating: bool = False
    """It has given up its goal, and this one is a refuge."""


class Run(Struct, omit_defaults=True):
    """The days that a command has still to play."""

    kind: Literal["travel", "rest", "search"]
    days_left: int
    auto: bool = False
    dice: tuple[str, ...] = ()
    tasks: dict[str, Task] = {}


class Ledger(Struct, omit_defaults=True):
    """What the day's activities have earned and run up, to be settled in the evening."""

    miles: tuple[tuple[str, int], ...] = ()
    effects: tuple[tuple[str, str, Effect], ...] = ()
    """Who brought each about, and by what activity."""
    food: tuple[tuple[str, str, int], ...] = ()
    water: bool = False
    finds_sites: bool = False
    scout: str = ""
    """Whoever has scouted with some success."""


class Stretch(Struct, frozen=True, array_like=True):
    """Time spent on one kind of ground."""

    cause: str
    stress: int
    """Of a whole day like it."""
    danger: str
    time: int


class Day(Struct, omit_defaults=True):
    """A day as far as it has gone."""

    weather: Weather
    dawned_on: Ground
    squall: bool = False
    time: int = DAY
    """What is left of it."""
    miles: int = 0
    covered: int = 0
    """The same distance, in the units of `Party.progress`."""
    hungry: bool = False
    thirsty: bool = False
    strayed: bool = False
    """The party was lost at some time in the day."""
    halt: str = ""
    """Why it is staying where it is."""
    ledger: Ledger | None = None
    """None until the activities are rolled."""
    stretches: tuple[Stretch, ...] = ()
    overloaded: int = 0
    """The time walked so."""
    veer: int | None = None
    march: int = 0
    luck: int = 0
    """The risk that can yet be run before an encounter, in percent times seconds. 0: no more today."""
    repeats: tuple[tuple[str, str, int], ...] = ()
    answers: dict[str, Reply | None] = {}
    """These two let the dice carry on after a stop, as if there had been none."""


class Delving(Struct, frozen=True):
    """Where a party is inside a site."""

    site_id: str
    name: str
    room: int
    light: str
    turns: int = 0
    turns_lit: int = 0


class AskedRoll(Struct, frozen=True, omit_defaults=True):
    key: str
    text: str
    who: str
    count: int
    sides: int
    public: bool = False
    """A character makes it in the open."""


class Question(Struct, frozen=True, omit_defaults=True):
    """What play has stopped for. It wants faces if it has `sides`, or else one of `options`.

    Of several `rolls`, the first is the one that `key`, `who`, `count` and `sides` describe.
    """

    key: str
    text: str
    default: Reply
    who: str = ""
    count: int = 0
    sides: int = 0
    options: tuple[str, ...] = ()
    rolls: tuple[AskedRoll, ...] = ()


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
    purse: int | None = None
    """In copper pieces. A party with none pays for nothing."""
    loot: tuple[tuple[str, int], ...] = ()
    """What a party with a purse has to sell, and its worth in gold."""
    haven: str = ""
    disoriented: bool = False
    """It is lost, and the land has told it so."""
    sure: bool = False
    """It has found its bearings in this hex, and cannot lose them before the next."""
    heading: int = 0
    progress: int = 0
    """How far the party has gone toward the next hex in `heading`, in 36,000ths of a mile."""
    idle_days: int = 0
    convalescing: bool = False
    shelter: int | None = None
    """How good the one in this camp is, in successes; None if nobody has looked for one."""
    delay: int = 0
    storm_due: bool = False
    astray_due: bool = False
    """These three are complications that wait for the next day of travel."""
    acts: int = 0
    """The commands of this day that have rolled dice, so that the next one rolls afresh."""
    dice: tuple[str, ...] = ()
    """The rolls that the table makes with real dice, until told otherwise."""
    met: str = ""
    """The creature of the last encounter."""
    inside: Delving | None = None
    today: Day | None = None
    """A day that play has stopped in, with hours left."""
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
        if today := self.today:
            twin.today = replace(today, ledger=today.ledger and replace(today.ledger))
        twin.journey = self.journey and self.journey.copy()
        return twin
