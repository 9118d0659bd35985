"""What a party can be told to do about a journey. Between these, it travels by the day as usual."""

from typing import Literal

from travel.commands import COMMANDS, Command, RouteKind
from travel.hexes import Hex
from travel.journey.plan import Plan


@COMMANDS.add
class StartJourney(Command, frozen=True, tag="start_journey"):
    """Take roles, prepare, rest and make the Group Travel Test. With `auto`, go on to the journey's end."""

    to: Hex
    via: tuple[Hex, ...] = ()
    route: RouteKind = "quickest"
    plan: Plan = Plan()
    roles: dict[str, str] = {}
    prepare: dict[str, str] = {}
    """These two are choices in brief, laid over the plan."""
    seeking: str | None = None
    """As in `Travel`."""
    choose: bool = False
    """Ask the table for each role and preparation that is still open."""


@COMMANDS.add
class JourneyRest(Command, frozen=True, tag="journey_rest"):
    """Take the journey's Short Rest. `hit_dice` is how many each character spends."""

    long: bool = False
    hit_dice: dict[str, int] = {}


@COMMANDS.add
class EndJourney(Command, frozen=True, tag="end_journey"):
    outcome: Literal["abandoned", "catastrophe"] = "abandoned"
