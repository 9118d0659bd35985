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
_Texts = Annotated[tuple[str, ...], Meta(max_length=100)]


class Creature(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    source: str = HOUSE
    sort: Sort = "monster"
    cr: Annotated[float, Meta(ge=0, le=30)]
    ac: Annotated[int, Meta(ge=0, le=40)]
    hp: Annotated[int, Meta(ge=1, le=10_000)]
    speed: str = "30"
    attacks: str = ""
    number: _Dice = "1"
    morale: Annotated[int, Meta(ge=2, le=12)] = 7
    active: Literal["day", "night", "any"] = "any"
    wants: str = ""
    doing: _Texts = ()
    sign: str = ""
    weight: Annotated[int, Meta(ge=0, le=100)] = 1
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


class CreatureRules(Struct, frozen=True):
    creatures: Annotated[dict[str, Creature], Meta(max_length=2000)]
    cast: Cast

    def in_play(self) -> dict[str, Creature]:
        """The rows that house rules have not switched off. It may be empty."""
        rows = self.creatures.items()
        return {name: row for name, row in rows if row.weight and row.source not in self.cast.without}
