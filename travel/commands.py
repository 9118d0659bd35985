"""What a party can be told to do. Names are accepted in any letter case."""

from typing import Literal, TypeAlias

from msgspec import Struct

from travel.hexes import Hex
from travel.rulebook import Activity
from travel.sheets import Animal, Character, Vehicle

Reply: TypeAlias = int | str | tuple[int, ...]
RouteKind: TypeAlias = Literal["quickest", "safest", "road", "sea"]


def snake_case(class_name: str) -> str:
    return "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in class_name)[1:]


class Command(
    Struct,
    frozen=True,
    kw_only=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
    tag_field="command",
    tag=snake_case,
):
    auto: bool = False
    """Settle whatever would need the GM."""
    dice: tuple[str, ...] = ()
    """The rolls for which to ask real dice: "players", "all", a character's name or a roll's purpose."""


class Travel(Command, frozen=True):
    """Go to a place, or in a direction. With neither, carry on: what is None stays as last ordered."""

    to: Hex | None = None
    via: tuple[Hex, ...] = ()
    direction: str | None = None
    days: int | None = None
    do: dict[str, str] = {}
    """By character: an activity, "idle" or "auto", then any of +boon +bane +push +safe +d4 ... +d20."""
    march: int | None = None
    route: RouteKind | None = None
    brave: bool | None = None
    """Walk on through storms, where the pace allows it."""
    resupply: bool | None = None
    """Fill the packs again at each settlement."""


class Rest(Command, frozen=True):
    days: int = 1
    do: dict[str, str] = {}


class Search(Command, frozen=True):
    """Spend a day finding whatever is hidden in this hex."""

    do: dict[str, str] = {}


class Listen(Command, frozen=True):
    """Hear every rumour of the settlement here."""


class Delve(Command, frozen=True):
    """Spend time inside a site, where doom comes at the book's literal rates."""

    minutes: int
    danger: str | None = None


class SpendDoom(Command, frozen=True):
    """Buy a complication, rolled unless named. With only a `note`, the GM supplies the effect."""

    amount: int | None = None
    complication: str | None = None
    note: str = ""


class Join(Command, frozen=True):
    characters: tuple[Character, ...] = ()
    animals: tuple[Animal, ...] = ()
    vehicles: tuple[Vehicle, ...] = ()


class Leave(Command, frozen=True):
    """Part with a character, an animal or a vehicle."""

    name: str


class Buy(Command, frozen=True):
    """Buy supplies, or skins for more water, in a settlement. Below zero, leave them behind anywhere."""

    supplies: int = 0
    water: int = 0


class Mount(Command, frozen=True):
    """Put a character on an animal, or on foot."""

    character: str
    animal: str | None = None


class Board(Command, frozen=True):
    ship: str | None = None


class Disembark(Command, frozen=True):
    pass


class Overrule(Command, frozen=True):
    """Set things outright. The dicts are by character."""

    position: Hex | None = None
    believed: Hex | None = None
    stress: dict[str, int] = {}
    afflictions: dict[str, tuple[str, ...]] = {}
    exhaustion: dict[str, int] = {}
    doom: int | None = None
    supplies: int | None = None
    water: int | None = None
    inspiration: dict[str, bool] = {}
    hope: int | None = None


class Invent(Command, frozen=True):
    """Give this party an activity of the GM's own."""

    name: str
    activity: Activity


class Portal(Command, frozen=True):
    """Cross to another plane. Play it with the scene of the plane to which it leads."""

    plane: str
    to: Hex | None = None


class Answer(Command, frozen=True):
    """Settle the pending question. With no value, the dice or the chooser do."""

    value: Reply | None = None
