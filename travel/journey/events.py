"""What happens on a journey, as typed records. `travel.journey.english` puts them into words."""

from typing import Literal, TypeAlias

from travel.events import Event, Terms
from travel.hexes import Hex
from travel.journey.rules import Ending, Rest, Role, Test, Tier

Tally: TypeAlias = Literal[
    "Journey Difficulty", "encounters", "Supply Dice", "Supply Die", "Focus Dice", "Hope", "Inspiration",
    "Hit Dice", "temporary hit points",
]  # fmt: skip


class JourneyBegan(Event):
    origin: str
    goal: Hex
    goal_name: str
    miles: int
    difficulty: Terms


class RoleTaken(Event):
    role: Role
    holders: tuple[str, ...]
    ability: str
    secondary: bool = False


class Preparing(Event):
    preparation: str
    detail: str = ""
    dc: int | None = None


class Prepared(Event):
    preparation: str
    result: Literal["great success", "success", "failure", "great failure", "barred", "refused"]


class Departed(Event):
    """Preparations are over, and the Group Travel Test begins."""

    difficulty: int
    encounters: int


class Tested(Event):
    """One d20 roll. `amount` is its total: the face that counts, and the `terms`."""

    test: Test
    faces: tuple[int, ...]
    edge: int
    terms: Terms
    passed: bool
    label: str = ""


class Aided(Event):
    """`amount` is the new total."""

    aid: str
    faces: tuple[int, ...]
    passed: bool


class Swapped(Event):
    role: Role
    helper: str


class Vacant(Event):
    role: Role


class GroupTested(Event):
    """`amount` is the number who passed."""

    purpose: str
    rolled: int
    tier: Tier


class Benefited(Event):
    benefit: str
    says: str
    holders: tuple[str, ...]
    everyone: bool = False


class Lapsed(Event):
    benefit: str
    warded: bool = False


class Tallied(Event):
    """A change of `amount` in one of the things that a journey counts."""

    what: Tally
    total: int
    cause: str
    others: tuple[str, ...] = ()
    """Those besides `who` for whom the change and the total are the same."""


class Narrated(Event):
    text: str


class Rested(Event):
    length: Rest
    holders: tuple[str, ...] = ()
    """Those who rest, unless everyone does."""
    campcraft: bool = False


class HitDiceSpent(Event):
    """`amount` is the healing that they give."""

    faces: tuple[int, ...]


class PathFound(Event):
    offered: tuple[str, str]
    chosen: str


class Encountered(Event):
    """`amount` is the encounter's number. Its `tie` to a site nearby is for the GM alone."""

    encounter: str
    scene: str
    tie: str
    dc: int


class Met(Event):
    """The way in which the party takes on an encounter."""

    way: str
    dc: int | None = None


class Quickened(Event):
    """A Focus Die, of `amount`, is added to someone's initiative."""


class Fought(Event):
    result: str


class JourneyEnding(Event):
    outcome: Ending
    dc: int | None = None


class ArrivalRolled(Event):
    arrival: str
    faces: tuple[int, ...]
    says: str
    danger: bool


class JourneyEnded(Event):
    outcome: Ending
