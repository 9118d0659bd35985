"""The typed form of the files in `tables/`. `tables/README.md` says how to write one."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

Style: TypeAlias = Literal["halls", "mine", "cave", "tower", "stronghold", "camp", "building", "open"]
State: TypeAlias = Literal["kept", "ruined"]
Position: TypeAlias = Literal["entrance", "yard", "near", "far", "goal"]
Feature: TypeAlias = Literal[
    "altar", "anvil", "banner", "barrels", "basin", "bed", "bell", "benches", "boat", "bones", "bunks",
    "bushes", "cage", "cart", "cauldron", "chest", "circle", "coffin", "crates", "crystals", "desk", "eggs",
    "fire", "garden", "graves", "hearth", "hoard", "hut", "machine", "millstone", "mirror", "mushrooms",
    "nest", "pillars", "pit", "pool", "rack", "rails", "rubble", "sacks", "shelves", "stalls", "statue",
    "stones", "stream", "table", "telescope", "tent", "throne", "tree", "web", "well",
]  # fmt: skip


class Row(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    pass


class Cast(Row, frozen=True, kw_only=True):
    """Who is in one of a situation's own rooms."""

    creature: str
    count: Annotated[int, Meta(ge=1, le=60)] = 1
    name: str = ""
    looks: str
    doing: str
    wants: str
    hostile: bool = False


class Dweller(Row, frozen=True, kw_only=True):
    """Who may be in any other room, or wandering."""

    creature: str
    looks: str
    plural: str = ""
    doing: Annotated[tuple[str, ...], Meta(min_length=3)]
    wants: str
    hostile: bool = False


class Prize(Row, frozen=True, kw_only=True):
    name: str
    gp: Annotated[int, Meta(ge=0, le=100_000)]
    text: str = ""


class RoomRow(Row, frozen=True, kw_only=True):
    name: str
    aloud: str
    text: str = ""
    features: Annotated[tuple[Feature, ...], Meta(max_length=3)] = ()
    at: Position | None = None
    state: State | None = None
    style: Style | None = None
    key: str = ""
    cast: tuple[Cast, ...] = ()
    treasure: tuple[Prize, ...] = ()


class Situation(Row, frozen=True, kw_only=True):
    id: str
    level: Annotated[int, Meta(ge=1, le=20)]
    state: State
    style: Style | None = None
    variants: tuple[str, ...] = ()
    traps: bool = False
    great_dragon: bool = False
    roams: str = ""
    vars: dict[str, str] = {}
    approach: str
    history: str
    occupant: str
    secret: str
    if_left: str
    omens: Annotated[tuple[str, ...], Meta(min_length=2)]
    dwellers: tuple[Dweller, ...] = ()
    rooms: Annotated[tuple[RoomRow, ...], Meta(min_length=1)]


class Kind(Row, frozen=True, kw_only=True):
    kind: str
    style: Style
    size: tuple[int, int]
    great: bool = False
    rooms: tuple[RoomRow, ...] = ()
    situations: tuple[Situation, ...] = ()


class KindFile(Row, frozen=True, kw_only=True):
    kinds: tuple[Kind, ...]


class Trap(Row, frozen=True, kw_only=True):
    styles: tuple[Style, ...]
    warning: str
    """Read aloud, after the room's own words."""
    text: str
    """With {dc} and {damage}, which grow with the level and the depth."""


class Concealment(Row, frozen=True, kw_only=True):
    styles: tuple[Style, ...]
    clue: str
    """Read aloud, in the room from which the secret way can be found."""
    text: str
    """What the way is, and how it opens."""


class Lock(Row, frozen=True, kw_only=True):
    styles: tuple[Style, ...]
    door: str
    key: str
    """Two noun phrases, which match."""


class Loot(Row, frozen=True, kw_only=True):
    name: str
    gp: tuple[int, int]


class Heirloom(Row, frozen=True, kw_only=True):
    name: str
    text: str
    """Its past, and anything that it does."""
    gp: int


class Depths(Row, frozen=True, kw_only=True):
    """What lies under a great site."""

    id: str
    style: Style
    level: int
    name: str
    history: str
    omens: tuple[str, ...]
    dwellers: tuple[Dweller, ...]
    goal: RoomRow


class Common(Row, frozen=True, kw_only=True):
    deep_rooms: dict[Style, tuple[RoomRow, ...]]
    depths: tuple[Depths, ...]
    traps: tuple[Trap, ...]
    concealments: tuple[Concealment, ...]
    locks: tuple[Lock, ...]
    caches: dict[Style, tuple[str, ...]]
    """Where a key or some loose treasure lies, in words that suit any room."""
    loot: tuple[Loot, ...]
    heirlooms: tuple[Heirloom, ...]
