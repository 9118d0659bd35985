"""What happens on a journey, as typed records. `travel.text` puts them into words."""

from typing import Literal, TypeAlias

from travel.events import EVENTS, Band, Event, Terms
from travel.hexes import Hex
from travel.rules.journey import Ending, Rest, Role, Test, Tier

Tally: TypeAlias = Literal[
    "Journey Difficulty", "encounters", "Supply Dice", "Supply Die", "Focus Dice", "Hope", "Inspiration",
    "Hit Dice", "temporary hit points",
]  # fmt: skip


class JourneyEvent(Event):
    pass


@EVENTS.add
class JourneyBegan(JourneyEvent, tag="journey_began"):
    origin: str
    goal: Hex
    goal_name: str
    miles: int
    difficulty: Terms


@EVENTS.add
class RoleTaken(JourneyEvent, tag="role_taken"):
    role: Role
    holders: tuple[str, ...]
    ability: str
    secondary: bool = False


@EVENTS.add
class Preparing(JourneyEvent, tag="preparing"):
    preparation: str
    detail: str = ""
    dc: int | None = None
    deed: str = ""
    """What the taker is seen to do."""


@EVENTS.add
class Prepared(JourneyEvent, tag="prepared"):
    preparation: str
    result: Literal["great success", "success", "failure", "great failure", "barred", "refused"]


@EVENTS.add
class Departed(JourneyEvent, tag="departed"):
    """Preparations are over, and the Group Travel Test begins."""

    difficulty: int
    encounters: int


@EVENTS.add
class Tested(JourneyEvent, tag="tested"):
    """One d20 roll. `amount` is its total: the face that counts, and the `terms`. It may yet be aided."""

    test: Test
    faces: tuple[int, ...]
    edge: int
    terms: Terms
    passed: bool
    label: str = ""


@EVENTS.add
class Aided(JourneyEvent, tag="aided"):
    """`amount` is the new total."""

    aid: str
    faces: tuple[int, ...]
    passed: bool


@EVENTS.add
class Swapped(JourneyEvent, tag="swapped"):
    role: Role
    helper: str


@EVENTS.add
class Vacant(JourneyEvent, tag="vacant"):
    role: Role


@EVENTS.add
class GroupTested(JourneyEvent, tag="group_tested"):
    """`amount` is the number who passed."""

    purpose: str
    rolled: int
    tier: Tier
    failed: tuple[str, ...] = ()


@EVENTS.add
class Led(JourneyEvent, tag="led"):
    """The verdict on a role's own test in an encounter."""

    passed: bool


@EVENTS.add
class Benefited(JourneyEvent, tag="benefited"):
    benefit: str
    says: str
    holders: tuple[str, ...]
    everyone: bool = False
    aloud: str = ""


@EVENTS.add
class Lapsed(JourneyEvent, tag="lapsed"):
    benefit: str
    warded: bool = False


@EVENTS.add
class Tallied(JourneyEvent, tag="tallied"):
    """A change of `amount` in one of the things that a journey counts."""

    what: Tally
    total: int
    cause: str
    others: tuple[str, ...] = ()
    """Those besides `who` for whom the change and the total are the same."""


@EVENTS.add
class Narrated(JourneyEvent, tag="narrated"):
    text: str
    note: str = ""
    """What it means in the rules."""


@EVENTS.add
class Rested(JourneyEvent, tag="rested"):
    length: Rest
    holders: tuple[str, ...] = ()
    """Those who rest, unless everyone does."""
    campcraft: bool = False


@EVENTS.add
class Crafted(JourneyEvent, tag="crafted"):
    craft: str


@EVENTS.add
class HitDiceSpent(JourneyEvent, tag="hit_dice_spent"):
    """`amount` is the healing that they give."""

    faces: tuple[int, ...]


@EVENTS.add
class PathFound(JourneyEvent, tag="path_found"):
    offered: tuple[str, str]
    chosen: str


@EVENTS.add
class Encountered(JourneyEvent, tag="encountered"):
    """`amount` is the encounter's number. Its `tie` to a site nearby is for the GM alone."""

    encounter: str
    scene: str
    tie: str
    dc: int
    band: Band | None = None


@EVENTS.add
class Met(JourneyEvent, tag="met"):
    """The way in which the party takes on an encounter."""

    way: str
    dc: int | None = None


@EVENTS.add
class Quickened(JourneyEvent, tag="quickened"):
    """A Focus Die, of `amount`, is added to someone's initiative."""


@EVENTS.add
class Fought(JourneyEvent, tag="fought"):
    result: str


@EVENTS.add
class JourneyEnding(JourneyEvent, tag="journey_ending"):
    outcome: Ending
    dc: int | None = None


@EVENTS.add
class ArrivalRolled(JourneyEvent, tag="arrival_rolled"):
    arrival: str
    faces: tuple[int, ...]
    says: str
    danger: bool


@EVENTS.add
class JourneyEnded(JourneyEvent, tag="journey_ended"):
    outcome: Ending
