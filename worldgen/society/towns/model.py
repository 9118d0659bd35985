"""A settlement's people, shops and jobs, as the save keeps them.

In their texts, `<@ID>` is the present name of a person, shop or site, and `<~ID>` the way to a site.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from travel.hexes import Hex
from travel.insides import Occupant
from worldgen.society.towns.schema import Gives, Seeks, ShopKind

JobState: TypeAlias = Literal["open", "later", "taken", "done", "failed", "withdrawn"]


class Tie(Struct, frozen=True):
    kind: str
    person_id: str
    text: str


class Person(Struct, frozen=True, kw_only=True):
    person_id: str
    site_id: str
    """Where they live now. The id tells which settlement's record holds them."""
    name: str
    role: str
    calling: str = ""
    """The id of the role in the tables."""
    place: str
    building: str = "house"
    manner: str = ""
    want: str = ""
    knows: str = ""
    secret: str = ""
    creature: str = "Commoner"
    ties: tuple[Tie, ...] = ()
    dead: bool = False


class Ware(Struct, frozen=True):
    name: str
    cp: int
    gives: Gives = "service"
    item: str = ""
    text: str = ""
    seasons: dict[str, int] = {}


class Shop(Struct, frozen=True, kw_only=True):
    shop_id: str
    site_id: str
    name: str
    kind: ShopKind
    person_id: str
    sight: str
    wares: tuple[Ware, ...]


class Job(Struct, frozen=True, kw_only=True):
    """Its texts may also hold the names that `tables/README.md` gives for jobs."""

    job_id: str
    site_id: str
    person_id: str
    kind: str
    title: str
    seeks: Seeks
    to_site_id: str
    to_room: int | None
    sought: str
    called: str = ""
    """How people speak of what is sought, if not by that name."""
    occupant: Occupant | None = None
    role: str = ""
    """These two are of a person or foe that is sought at a wild site."""
    to_person_id: str | None = None
    level: int | None = None
    reward: int
    days: int = 0
    """Allowed from the day on which it is taken; 0 for no deadline."""
    offer: str
    notice: str
    talk: str = ""
    there: str = ""
    complication: str = ""
    done: str = ""
    failed: str = ""
    after: str | None = None
    """The job that must be done first."""
    state: JobState = "open"
    party: str | None = None
    due: int | None = None
    posted: int = 0
    lapses: int | None = None
    """These two count only the days on which the world moved."""

    def has_lapsed(self, lived: int) -> bool:
        return self.state in ("open", "later") and self.lapses is not None and self.lapses <= lived


class Gossip(Struct, frozen=True):
    says: str
    true: bool
    truth: str
    spare: bool = False
    """It is told only if the table needs another row."""


class Town(Struct, frozen=True, kw_only=True):
    site_id: str
    trouble: str = ""
    truth: str = ""
    if_left: str = ""
    people: tuple[Person, ...] = ()
    shops: tuple[Shop, ...] = ()
    jobs: tuple[Job, ...] = ()
    gossip: tuple[Gossip, ...] = ()
    names: dict[str, str] = {}
    places: dict[str, Hex] = {}
    """These two are of whatever its texts mention, which may lie off the map."""
    favour: dict[str, int] = {}
    """By party: jobs done here, less those failed."""


def home_of(record_id: str) -> str:
    """The settlement whose record holds a person or a shop."""
    return record_id.partition("/")[0]
