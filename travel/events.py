"""What happened, as typed records. `travel.text` decides what the players perceive of each."""

from typing import Literal, TypeAlias

from msgspec import Struct

from travel.hexes import Hex
from travel.insides import Interior, Occupant
from travel.surroundings import Creature, Denizen, Rumour, Site
from travel.tags import Registry, tag_of

Terms: TypeAlias = tuple[tuple[str, int], ...]
"""A sum, written out: each part's cause and amount."""

Halt: TypeAlias = Literal[
    "rest", "search", "storm", "tending", "recovering", "casting about", "camp", "hard going", "gathering",
]  # fmt: skip
Went: TypeAlias = Literal["talked", "avoided", "fought", "fled"]
First: TypeAlias = Literal["party", "they", "both", "neither"]
Stop: TypeAlias = Literal[
    "", "arrived", "days", "pending", "discovery", "supplies", "water", "affliction", "dying", "death",
    "lost", "astray", "stalled", "edge", "unreachable", "perished", "encounter", "journey", "turned back",
]  # fmt: skip


EVENTS = Registry()


class Event(Struct, kw_only=True, omit_defaults=True, gc=False, tag_field="event"):
    """Of a perceived event the players know the kind, `who`, `amount` and `believed`: no secrets there."""

    who: str = ""
    amount: int | None = None
    place: Hex = 0
    believed: Hex = 0

    @property
    def event_kind(self) -> str:
        return tag_of(self)


class Roll(Struct, omit_defaults=True, gc=False):
    who: str
    purpose: str
    sides: int
    faces: tuple[int, ...]
    public: bool = False
    entered: bool = False
    """Real dice were rolled at the table."""


@EVENTS.add
class StressChanged(Event, tag="stress_changed"):
    cause: str
    total: int


@EVENTS.add
class SuppliesChanged(Event, tag="supplies_changed"):
    cause: str
    total: int


@EVENTS.add
class WaterChanged(Event, tag="water_changed"):
    cause: str
    total: int


@EVENTS.add
class DoomChanged(Event, tag="doom_changed"):
    cause: str
    total: int

    @property
    def gathered(self) -> int:
        """What a scout takes away was never gathered, but what the GM spends was."""
        amount = self.amount or 0
        return amount if self.who else max(0, amount)


@EVENTS.add
class ExhaustionChanged(Event, tag="exhaustion_changed"):
    cause: str
    total: int


@EVENTS.add
class Began(Event, tag="began"):
    members: tuple[str, ...]
    biome: str


@EVENTS.add
class SetOut(Event, tag="set_out"):
    goal: Hex | None
    goal_name: str
    goal_known: bool
    direction: str
    miles: int
    days: int
    bearing: str = ""


@EVENTS.add
class Warned(Event, tag="warned"):
    about: Literal["load", "food", "water"]
    have: int
    need: int


@EVENTS.add
class Dawn(Event, tag="dawn"):
    weather: str
    severity: str
    wind: str = ""


@EVENTS.add
class Halted(Event, tag="halted"):
    """The party stays where it is today."""

    why: Halt
    lodged: bool = False


@EVENTS.add
class MarchingOrder(Event, tag="marching_order"):
    """Front to rear: each character, their place and their activity."""

    ranks: tuple[tuple[str, str, str], ...]


@EVENTS.add
class Attempted(Event, tag="attempted"):
    activity: str
    sides: int
    faces: tuple[int, ...]
    target: int
    successes: int
    texts: tuple[str, str] = ("", "")


@EVENTS.add
class Navigated(Event, tag="navigated"):
    sides: int
    faces: tuple[int, ...]
    target: int
    successes: int
    veer: int


@EVENTS.add
class Gathered(Event, tag="gathered"):
    activity: str
    total: int
    find: str


@EVENTS.add
class Checked(Event, tag="checked"):
    """A d20 roll against a difficulty."""

    purpose: str
    total: int
    difficulty: int


@EVENTS.add
class Entered(Event, tag="entered"):
    biome: str
    by: Literal["", "road", "river", "sea"]
    landscape: str = ""


@EVENTS.add
class Travelled(Event, tag="travelled"):
    """`amount` is the day's miles; each leg is the sum that gave a day's pace, and the miles made at it."""

    legs: tuple[tuple[Terms, int], ...]


@EVENTS.add
class FoundBearings(Event, tag="found_bearings"):
    by: Literal["navigator", "road", "site", "coast", "meeting"]
    mistaken_for: Hex


@EVENTS.add
class Discovered(Event, tag="discovered"):
    site: Site
    by: Literal["sight", "rumour", "scout", "search", "trail"]


@EVENTS.add
class Reached(Event, tag="reached"):
    """A site that the party already knows."""

    site: Site


@EVENTS.add
class Missed(Event, tag="missed"):
    site: Site


@EVENTS.add
class Searched(Event, tag="searched"):
    """`amount` is the number of sites found."""


@EVENTS.add
class Heard(Event, tag="heard"):
    rumour: Rumour
    settlement: str


@EVENTS.add
class Directed(Event, tag="directed"):
    """Townsfolk describe the roads to their neighbours: each one's name, bearing and miles."""

    neighbours: tuple[tuple[str, str, int], ...]


@EVENTS.add
class Disproved(Event, tag="disproved"):
    """A site is not where a rumour put it."""

    name: str


@EVENTS.add
class TurnedBack(Event, tag="turned_back"):
    refuge: str
    refuge_at: Hex


@EVENTS.add
class Prized(Event, tag="prized"):
    """A forager's find. `amount` is its worth in gold pieces."""

    what: str


class Band(Struct, frozen=True, omit_defaults=True):
    """Some creatures of one kind, and how hard a fight with them would be."""

    denizen: Denizen
    count: int
    threat: str
    doing: str = ""
    bearing: str = ""
    """Of their lair; empty if it is in this hex."""
    lair_known: bool = False


@EVENTS.add
class Meeting(Event, tag="meeting"):
    """An encounter. `who` is the lookout, if there is one. Without a `reaction`, there is only their sign."""

    band: Band
    hour: int
    """Of the day's ten that have passed; or below zero, the watch of the night."""
    feet: int = 0
    first: First = "both"
    reaction: str = ""
    says: str = ""
    murky: bool = False


@EVENTS.add
class MeetingEnded(Event, tag="meeting_ended"):
    creature: str
    went: Went
    note: str = ""


@EVENTS.add
class NoNews(Event, tag="no_news"):
    settlement: str


@EVENTS.add
class Arrived(Event, tag="arrived"):
    """At the goal, by the party's own reckoning."""

    refuge: bool = False


@EVENTS.add
class NotThere(Event, tag="not_there"):
    """The settlement that the party made for is not where it reckoned."""


@EVENTS.add
class Disoriented(Event, tag="disoriented"):
    """The ground is not what the party's map shows where it reckons that it is."""


@EVENTS.add
class Vanished(Event, tag="vanished"):
    """A site on the party's map is there no more."""

    name: str


@EVENTS.add
class Camped(Event, tag="camped"):
    lodging: str = ""
    afloat: bool = False
    stayed: bool = False
    """Where it slept the night before."""


@EVENTS.add
class Condition(Event, tag="condition"):
    change: Literal[
        "afflicted", "mending", "relapsed", "healed", "dying", "stable", "unconscious", "awake", "dead",
        "sick", "well", "lame", "sound",
    ]  # fmt: skip
    affliction: str = ""


@EVENTS.add
class Complicated(Event, tag="complicated"):
    complication: str
    text: str
    price: int
    foes: bool = False
    """An encounter follows."""


@EVENTS.add
class Delved(Event, tag="delved"):
    danger: str


@EVENTS.add
class WentIn(Event, tag="went_in"):
    """`amount` is the level that the site suits."""

    name: str
    history: str


@EVENTS.add
class InRoom(Event, tag="in_room"):
    part: Interior
    """The one room, with the doors and creatures that concern it."""
    first: bool


@EVENTS.add
class Wandered(Event, tag="wandered"):
    row: Occupant | str
    room: int
    creature: Creature | None = None


@EVENTS.add
class Unlocked(Event, tag="unlocked"):
    key: str


@EVENTS.add
class Relit(Event, tag="relit"):
    text: str


@EVENTS.add
class CameOut(Event, tag="came_out"):
    name: str


@EVENTS.add
class Paid(Event, tag="paid"):
    """`amount` is the change to the purse, and `total` what it now holds, in copper."""

    what: str
    total: int


@EVENTS.add
class Recounted(Event, tag="recounted"):
    """What passed between the party and people of whom the rules of travel know nothing."""

    topic: str
    aloud: str
    gm: str = ""

    @property
    def event_kind(self) -> str:
        return self.topic


@EVENTS.add
class Roster(Event, tag="roster"):
    change: Literal["joined", "left", "mounted", "dismounted", "boarded", "disembarked", "invented"]
    what: str = ""


@EVENTS.add
class Revised(Event, tag="revised"):
    """A character's sheet has been changed."""

    values: tuple[tuple[str, str, str], ...] = ()
    """Each is what changed, its old value and its new one."""
    gained: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()


@EVENTS.add
class Parted(Event, tag="parted"):
    """`names` have left, to be a party of their own."""

    party: str
    names: tuple[str, ...]


@EVENTS.add
class Merged(Event, tag="merged"):
    """`names` were another party, and are now of this one."""

    party: str
    names: tuple[str, ...]


@EVENTS.add
class Moved(Event, tag="moved"):
    """A jump: by the GM's word, or through a portal to `plane`."""

    plane: str = ""
    unawares: bool = False


@EVENTS.add
class Overruled(Event, tag="overruled"):
    what: str


@EVENTS.add
class Stopped(Event, tag="stopped"):
    reason: Stop
    detail: str = ""
