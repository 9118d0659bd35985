"""What a party can be told to do. Names are accepted in any letter case."""

from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Struct, field

from travel.hexes import Hex
from travel.options import option
from travel.rules.daily import Activity
from travel.sheets import (
    Animal,
    Bulk,
    Character,
    HitDie,
    HitPoints,
    Label,
    Level,
    Names,
    Score,
    Stat,
    Vehicle,
)
from travel.tags import Registry

Reply: TypeAlias = int | str | tuple[int, ...]
RouteKind: TypeAlias = Literal["quickest", "safest", "road", "sea"]


COMMANDS = Registry()


class Command(
    Struct,
    frozen=True,
    kw_only=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
    tag_field="command",
):
    auto: Annotated[bool, option("Settle whatever needs the GM, and go on.")] = False
    dice: Annotated[
        tuple[str, ...],
        option(
            "Ask for real dice from now on: players, all, a character, a roll's purpose, or none.",
            word="WHO",
            suggests=("players", "all", "none"),
        ),
    ] = ()


Tasks: TypeAlias = Annotated[
    dict[str, str],
    option(
        "A character's activity, idle or auto. Then any of +boon, +bane, +push, +safe or a die: +d10.",
        word="NAME=ACTIVITY",
    ),
]


@COMMANDS.add
class Travel(Command, frozen=True, tag="travel"):
    """Go to a place, or in a direction. With neither, carry on: what is None stays as last ordered."""

    to: Annotated[
        Hex | None, option("Where to go: an address such as 12.07, or a place's name.", kind="place")
    ] = None
    via: Annotated[tuple[Hex, ...], option("A place to pass through on the way.", kind="place")] = ()
    direction: Annotated[
        str | None,
        option(
            "Go in a direction instead.", flag="dir", choices=("N", "NE", "E", "SE", "S", "SW", "W", "NW")
        ),
    ] = None
    days: Annotated[int | None, option("Stop after this many days.")] = None
    do: Tasks = {}
    march: Annotated[int | None, option("A forced march: 1 or 2, or 0 to end it.")] = None
    route: Annotated[RouteKind | None, option("The kind of route.", choices=get_args(RouteKind))] = None
    brave: Annotated[bool | None, option("Walk on through storms.")] = None
    resupply: Annotated[bool | None, option("Fill the packs at each settlement.")] = None
    seeking: str | None = None
    """The id of a hidden site at the goal, which the party is told how to find."""


@COMMANDS.add
class Rest(Command, frozen=True, tag="rest"):
    days: Annotated[int, option("How long. Default: 1.")] = 1
    do: Tasks = {}


@COMMANDS.add
class Search(Command, frozen=True, tag="search"):
    """Spend a day finding whatever is hidden in this hex."""

    do: Tasks = {}


@COMMANDS.add
class Listen(Command, frozen=True, tag="listen"):
    """Hear every rumour of the settlement here."""


@COMMANDS.add
class Delve(Command, frozen=True, tag="delve"):
    """Spend time inside a site, where doom comes at the book's literal rates."""

    minutes: int
    danger: str | None = None


@COMMANDS.add
class Enter(Command, frozen=True, tag="enter"):
    """Go into a site of this hex, by its id: at its first room, or at another that has a way in."""

    site: str
    room: int = 1
    light: str | None = None


@COMMANDS.add
class Go(Command, frozen=True, tag="go"):
    """To a room next to those that the party knows. With none, it spends a turn where it is."""

    room: int | None = None


@COMMANDS.add
class Exit(Command, frozen=True, tag="exit"):
    pass


@COMMANDS.add
class SpendDoom(Command, frozen=True, tag="spend_doom"):
    """Buy a complication, rolled unless named. With only a `note`, the GM supplies the effect."""

    amount: int | None = None
    complication: str | None = None
    note: str = ""


@COMMANDS.add
class Meet(Command, frozen=True, tag="meet"):
    """Have an encounter now, from this hex's table."""

    night: bool = False
    creature: str | None = None


@COMMANDS.add
class EndMeeting(Command, frozen=True, tag="end_meeting"):
    """Record how the last encounter went, and the stress that it cost each character."""

    went: Literal["talked", "avoided", "fought", "fled"]
    stress: int = 0
    note: str = ""


@COMMANDS.add
class Join(Command, frozen=True, tag="join"):
    characters: tuple[Character, ...] = ()
    animals: tuple[Animal, ...] = ()
    vehicles: tuple[Vehicle, ...] = ()


@COMMANDS.add
class Leave(Command, frozen=True, tag="leave"):
    """Part with a character, an animal or a vehicle."""

    name: str


_NewScore: TypeAlias = Annotated[Score | None, option("A score, from 1 to 30.")]
_NewStat: TypeAlias = Annotated[Stat | None, option("A stat, from 1 to 5.")]


@COMMANDS.add
class SetCharacter(Command, frozen=True, tag="set_character"):
    """Change a character's sheet. What is None stays as it is, and the lists are added to."""

    name: str
    level: Annotated[Level | None, option("Hit points and Hit Dice follow it.")] = None
    class_: Annotated[
        Label | None, option("The hit die and saves follow it.", flag="class", kind="classes")
    ] = field(default=None, name="class")
    species: Annotated[Label | None, option("The species, or race.")] = None
    strength: _NewScore = None
    dexterity: _NewScore = None
    constitution: _NewScore = None
    intelligence: _NewScore = None
    wisdom: _NewScore = None
    charisma: _NewScore = None
    agility: _NewStat = None
    brawn: _NewStat = None
    cunning: _NewStat = None
    serious: _NewStat = None
    whimsical: _NewStat = None
    bold: _NewStat = None
    subtle: _NewStat = None
    idealistic: _NewStat = None
    pragmatic: _NewStat = None
    hit_points: Annotated[
        HitPoints | None, option("The maximum, which then no longer follows the level.")
    ] = None
    current_hit_points: Annotated[int | None, option("What is left of them.")] = None
    hit_die: Annotated[HitDie | None, option("Its sides.")] = None
    bulk: Annotated[Bulk | None, option("What is carried besides gear.")] = None
    gear: Annotated[Names, option("Gear to add.", kind="gear")] = ()
    backgrounds: Annotated[Names, option("A background to add.", flag="background", kind="backgrounds")] = ()
    skills: Annotated[Names, option("A skill to add.", flag="skill")] = ()
    tools: Annotated[Names, option("A tool proficiency to add.", flag="tool")] = ()
    saves: Annotated[Names, option("A save proficiency to add.", flag="save")] = ()
    extras: Annotated[Names, option("A note to add, which the players see.", flag="extra", word="TEXT")] = ()
    drop: Annotated[Names, option("Gear, a background, a skill, a tool, a save or a note to take away.")] = ()


@COMMANDS.add
class Buy(Command, frozen=True, tag="buy"):
    """Buy supplies, or skins for more water, in a settlement. Below zero, leave them behind anywhere."""

    supplies: int = 0
    water: int = 0


@COMMANDS.add
class Mount(Command, frozen=True, tag="mount"):
    """Put a character on an animal, or on foot."""

    character: str
    animal: str | None = None


@COMMANDS.add
class Board(Command, frozen=True, tag="board"):
    ship: str | None = None


@COMMANDS.add
class Disembark(Command, frozen=True, tag="disembark"):
    pass


@COMMANDS.add
class Overrule(Command, frozen=True, tag="overrule"):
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
    purse: float | None = None


@COMMANDS.add
class Invent(Command, frozen=True, tag="invent"):
    """Give this party an activity of the GM's own."""

    name: str
    activity: Activity


@COMMANDS.add
class Portal(Command, frozen=True, tag="portal"):
    """Cross to another plane. Play it with the scene of the plane to which it leads."""

    plane: str
    to: Hex | None = None


@COMMANDS.add
class Answer(Command, frozen=True, tag="answer"):
    """Settle the pending question. With no value, the dice or the chooser do."""

    value: Reply | None = None
