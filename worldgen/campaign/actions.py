"""The campaign's own commands. With the engine's, they are all that a history or a replay holds."""

from typing import TYPE_CHECKING, Any, TypeAlias

from msgspec import Struct

from travel.commands import Command, Overrule, snake_case
from travel.engine import AnyCommand
from travel.sheets import Name, PartySheet
from worldgen.grid.window import Window
from worldgen.settings import Settings


class Action(
    Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="command", tag=snake_case
):
    pass


class Found(Action, frozen=True):
    """The first command, which holds every input in full."""

    generator: int
    engine: int
    settings: Settings
    window: Window
    plane: str
    house_rules: dict[str, Any]
    sheet: PartySheet


class AddParty(Action, frozen=True):
    """Bring in another party, on the day and the plane of the one that the command is given for."""

    sheet: PartySheet
    at: str


class Split(Action, frozen=True):
    """Make a new party of some of the one that the command is given for."""

    name: Name
    going: tuple[str, ...]
    supplies: int | None = None


class Merge(Action, frozen=True):
    """Make another party a part of the one that the command is given for."""

    other: str


class Edit(Action, frozen=True):
    """Changes to one hex. `site` is the id of the site to rename, reveal, hide or remove."""

    plane: str
    hex: str
    reroll: bool = False
    biome: str | None = None
    danger: str | None = None
    add_site: str | None = None
    road_to: str | None = None
    name: str | None = None
    site: str | None = None
    rename: str | None = None
    reveal: bool = False
    hide: bool = False
    remove: bool = False
    note: str | None = None


class HouseRules(Action, frozen=True):
    changes: dict[str, Any]


class Grow(Action, frozen=True):
    plane: str
    west: int = 0
    east: int = 0
    north: int = 0
    south: int = 0


class SetWeather(Action, frozen=True):
    weather: str
    days: int = 1
    also: Overrule | None = None


if TYPE_CHECKING:
    AnyAction: TypeAlias = Action | Command
else:
    AnyAction = Found | AddParty | Split | Merge | Edit | HouseRules | Grow | SetWeather | AnyCommand
