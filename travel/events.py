"""What happened, as typed records. `travel.english` decides what the players perceive of each."""

from typing import Literal, TypeAlias

from msgspec import Struct

from travel.commands import snake_case
from travel.hexes import Hex
from travel.surroundings import Rumour, Site

Terms: TypeAlias = tuple[tuple[str, int], ...]
"""A sum, written out: each part's cause and amount."""

Halt: TypeAlias = Literal["rest", "search", "storm", "tending", "recovering", "casting about"]
Stop: TypeAlias = Literal[
    "", "arrived", "days", "pending", "discovery", "supplies", "water", "affliction", "dying", "death",
    "lost", "astray", "stalled", "edge", "unreachable", "perished", "encounter", "journey",
]  # fmt: skip


class Event(Struct, kw_only=True, omit_defaults=True, gc=False, tag_field="event", tag=snake_case):
    """Of a perceived event the players know the kind, `who`, `amount` and `believed`: no secrets there."""

    who: str = ""
    amount: int | None = None
    place: Hex = 0
    believed: Hex = 0

    @property
    def event_kind(self) -> str:
        return str(self.__struct_config__.tag)


class Roll(Struct, omit_defaults=True, gc=False):
    who: str
    purpose: str
    sides: int
    faces: tuple[int, ...]
    public: bool = False
    entered: bool = False
    """Real dice were rolled at the table."""


class StressChanged(Event):
    cause: str
    total: int


class SuppliesChanged(Event):
    cause: str
    total: int


class WaterChanged(Event):
    cause: str
    total: int


class DoomChanged(Event):
    cause: str
    total: int


class ExhaustionChanged(Event):
    cause: str
    total: int


class Began(Event):
    members: tuple[str, ...]
    biome: str


class SetOut(Event):
    goal: Hex | None
    goal_name: str
    goal_known: bool
    direction: str
    miles: int
    days: int


class Warned(Event):
    about: Literal["load", "food", "water"]
    have: int
    need: int


class Dawn(Event):
    weather: str
    severity: str
    wind: str = ""


class Halted(Event):
    """The party stays where it is today."""

    why: Halt


class MarchingOrder(Event):
    """Front to rear: each character, their place and their activity."""

    ranks: tuple[tuple[str, str, str], ...]


class Attempted(Event):
    activity: str
    sides: int
    faces: tuple[int, ...]
    target: int
    successes: int
    texts: tuple[str, str] = ("", "")


class Navigated(Event):
    sides: int
    faces: tuple[int, ...]
    target: int
    successes: int
    veer: int


class Gathered(Event):
    activity: str
    total: int
    find: str


class Checked(Event):
    """A d20 roll against a difficulty."""

    purpose: str
    total: int
    difficulty: int


class Entered(Event):
    biome: str
    by: Literal["", "road", "river", "sea"]


class Travelled(Event):
    """`amount` is the day's miles; each leg is the sum that gave a day's pace, and the miles made at it."""

    legs: tuple[tuple[Terms, int], ...]


class FoundBearings(Event):
    by: Literal["navigator", "road", "site", "coast", "meeting"]
    mistaken_for: Hex


class Discovered(Event):
    site: Site
    by: Literal["sight", "rumour", "scout", "search"]


class Reached(Event):
    """A site that the party already knows."""

    site: Site


class Missed(Event):
    site: Site


class Searched(Event):
    """`amount` is the number of sites found."""


class Heard(Event):
    rumour: Rumour
    settlement: str


class NoNews(Event):
    settlement: str


class Arrived(Event):
    """At the goal, by the party's own reckoning."""


class NotThere(Event):
    """The settlement that the party made for is not where it reckoned."""


class Disoriented(Event):
    """The ground is not what the party's map shows where it reckons that it is."""


class Vanished(Event):
    """A site on the party's map is there no more."""

    name: str


class Camped(Event):
    lodging: str = ""
    afloat: bool = False


class Condition(Event):
    change: Literal[
        "afflicted", "mending", "relapsed", "healed", "dying", "stable", "unconscious", "awake", "dead",
        "sick", "well", "lame", "sound",
    ]  # fmt: skip
    affliction: str = ""


class Complicated(Event):
    complication: str
    text: str
    price: int


class Delved(Event):
    danger: str


class Roster(Event):
    change: Literal["joined", "left", "mounted", "dismounted", "boarded", "disembarked", "invented"]
    what: str = ""


class Parted(Event):
    """`names` have left, to be a party of their own."""

    party: str
    names: tuple[str, ...]


class Merged(Event):
    """`names` were another party, and are now of this one."""

    party: str
    names: tuple[str, ...]


class Moved(Event):
    """A jump: by the GM's word, or through a portal to `plane`."""

    plane: str = ""
    unawares: bool = False


class Overruled(Event):
    what: str


class Stopped(Event):
    reason: Stop
    detail: str = ""
