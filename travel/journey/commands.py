"""What a party can be told to do about a journey. Between these, it travels by the day as usual."""

from typing import Literal

from travel.commands import Command, RouteKind
from travel.hexes import Hex
from travel.journey.plan import Plan


class StartJourney(Command, frozen=True):
    """Take roles, prepare, rest and make the Group Travel Test. With `auto`, go on to the journey's end."""

    to: Hex
    via: tuple[Hex, ...] = ()
    route: RouteKind = "quickest"
    plan: Plan = Plan()


class JourneyRest(Command, frozen=True):
    """Take the journey's Short Rest. `hit_dice` is how many each character spends."""

    long: bool = False
    hit_dice: dict[str, int] = {}


class EndJourney(Command, frozen=True):
    outcome: Literal["abandoned", "catastrophe"] = "abandoned"
