"""A journey under way. Its story is not here but in the events, from which the Chronicle is made."""

from msgspec import Struct
from msgspec.structs import replace

from travel.hexes import Hex
from travel.rules.journey import Ending, Role


class Roles(Struct, frozen=True, omit_defaults=True):
    holders: dict[Role, tuple[str, ...]]
    """None for a vacant role. Two sharers take turns to roll, and the first alone uses the ability."""
    secondary: tuple[Role, ...] = ()


class Journey(Struct, omit_defaults=True):
    goal: Hex
    miles: int
    difficulty: int
    roles: Roles
    supply_die: int
    dead_before: tuple[str, ...] = ()
    """Those who had died before it began, and so count for nothing toward a catastrophe."""
    ally: str = ""
    under_way: bool = False
    """Preparations are over, and the roles' abilities can be used."""
    walked: int = 0
    spaced_from: int = 0
    """The encounters that are left are spread evenly from this mile to the last."""
    encounters_left: int = 0
    encounters_met: int = 0
    foretold: tuple[str, ...] = ()
    """The types of the next encounters, where those are already settled."""
    supply_dice: int = 0
    focus_dice: int = 0
    inspired: tuple[str, ...] = ()
    """Those who have had the Leader's reroll."""
    path_found: bool = False
    short_rests: int = 0
    rest_after: tuple[int, ...] = ()
    hope_barred: bool = False
    benefits: dict[str, tuple[str, ...]] = {}
    outcome: Ending | None = None
    """Set for what is left of the turn in which it ends."""
    resolute: tuple[str, ...] = ()
    """Those whose temporary hit points end with the journey."""
    second_up: tuple[Role, ...] = ()
    """The shared roles whose next test falls to the second holder."""

    @property
    def next_encounter_mile(self) -> int:
        return self.spaced_from + max(0, self.miles - self.spaced_from) // (self.encounters_left + 1)

    def copy(self) -> "Journey":
        twin = replace(self)
        twin.benefits = self.benefits.copy()
        return twin
