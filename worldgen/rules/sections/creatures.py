"""The typed form of the table of creatures. `society/tables/creatures.toml` explains each field."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from worldgen.rules.built_in import MATERIAL
from worldgen.rules.sections.land import Climate, Ground

Sort = Literal[
    "people",
    "beast",
    "monster",
    "giant",
    "dragon",
    "undead",
    "fey",
    "celestial",
    "fiend",
    "elemental",
    "construct",
]
HOUSE = "house"

_Dice = Annotated[str, Meta(pattern=r"^[1-9][0-9]?(d[1-9][0-9]?(\+[1-9][0-9]?)?)?\Z")]
_Weight = Annotated[int, Meta(ge=0, le=100)]
_Percent = Annotated[int, Meta(ge=1, le=10_000)]
_Texts = Annotated[tuple[str, ...], Meta(max_length=100)]


class Creature(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    source: str = HOUSE
    sort: Sort = "monster"
    cr: Annotated[float, Meta(ge=0, le=30)]
    ac: Annotated[int, Meta(ge=0, le=40)]
    hp: Annotated[int, Meta(ge=1, le=10_000)]
    speed: str = "30"
    attacks: str = ""
    powers: str = ""
    """The spells, traits and resistances that decide a fight, in a line."""
    number: _Dice = "1"
    morale: Annotated[int, Meta(ge=2, le=12)] = 7
    active: Literal["day", "night", "any"] = "any"
    temper: str = "predatory"
    seems: str = ""
    plural: str = ""
    disguised: bool = False
    dormant: _Texts = ()
    roads: _Weight = 0
    called: _Texts = ()
    wants: str = ""
    doing: _Texts = ()
    sign: str = ""
    weight: _Weight = 1
    planes: _Texts = (MATERIAL,)
    grounds: tuple[Ground, ...] = ()
    biomes: _Texts = ()
    climates: tuple[Climate, ...] = ()
    throughout: _Texts = ()
    lairs: _Texts = ()
    lair_planes: _Texts = ()

    def roams(self, plane: str, biome: str, ground: Ground, climate: Climate | None = None) -> bool:
        """Whether it is met in the open in such a hex. With no climate given, any will do."""
        if plane in self.throughout:
            return True
        bearable = climate is None or not self.climates or climate in self.climates
        return plane in self.planes and bearable and (ground in self.grounds or biome in self.biomes)

    def lairs_in(self, plane: str, kind: str) -> bool:
        """Whether it may live in a kind of site. Planes share some kinds, but not always their tenants."""
        return kind in self.lairs and plane in (self.lair_planes or (*self.planes, *self.throughout))


class Cast(Struct, frozen=True, forbid_unknown_fields=True):
    without: _Texts = ()
    credits: str = ""


class Haunts(Struct, frozen=True, forbid_unknown_fields=True):
    die: Annotated[int, Meta(ge=1, le=100)]
    roamers: _Weight
    lairs: _Weight
    lair_faces: Annotated[tuple[_Weight, ...], Meta(max_length=7)]
    most_lair_faces: _Weight
    road_faces: dict[Literal["day", "night"], _Weight]
    travellers: _Weight
    glow_from: Annotated[int, Meta(ge=1, le=101)]
    glow_draws: tuple[Sort, ...]
    too_great: _Percent
    too_slight: _Percent
    drawn_by_glow: _Percent
    people: dict[str, _Percent]


class Lair(Struct, frozen=True, forbid_unknown_fields=True):
    usual: _Texts = ()
    den: bool = False


class CreatureRules(Struct, frozen=True):
    creatures: Annotated[dict[str, Creature], Meta(max_length=2000)]
    cast: Cast
    haunts: Haunts
    lairs: dict[str, Lair]

    def in_play(self) -> dict[str, Creature]:
        """The rows that house rules have not switched off. It may be empty."""
        rows = self.creatures.items()
        return {name: row for name, row in rows if row.weight and row.source not in self.cast.without}
