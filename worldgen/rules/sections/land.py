"""The typed form of the tables that the generator reads. The files in `tables` explain each field."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from exports.style.palette import NATURE
from travel.errors import choose

Danger = Literal["Safe", "Wild", "Dangerous", "Deadly"]
Climate = Literal["Cold", "Temperate", "Hot"]
Ground = Literal["range", "hills", "forest", "desert", "swamp", "plain", "canyon", "lake", "sea"]
Role = Literal["sea", "lake", "river"]
Scale = Literal["relief", "warmth", "wetness", "gloom"]
Symbol = Literal[
    "canyon", "conifers", "dunes", "grass", "hills", "lake", "peaks", "river", "reeds", "trees", "sea"
]
Truth = Literal["true", "distorted", "false"]

DANGERS: tuple[Danger, ...] = get_args(Danger)
CLIMATES: tuple[Climate, ...] = get_args(Climate)
GROUNDS: tuple[Ground, ...] = get_args(Ground)
DRY_GROUNDS = tuple(ground for ground in GROUNDS if ground not in ("lake", "sea"))
CHEAPEST_STEP = 4

_Percent = Annotated[int, Meta(ge=0, le=100)]
_Shift = Annotated[int, Meta(ge=-100, le=100)]
_Labels = Annotated[tuple[str, ...], Meta(max_length=100)]


class _Row(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    pass


class Biome(_Row, frozen=True, kw_only=True):
    landscape: str
    faces: _Percent = 1
    variants: _Labels = ()
    variant_landscapes: dict[str, str] = {}
    climate_landscapes: dict[Climate, str] = {}
    climate_variants: dict[Climate, str] = {}
    hexes: Annotated[int, Meta(ge=-10, le=10)] = 0
    danger: Danger = "Wild"
    grazing: bool = False
    ground: Ground = "plain"
    role: Role | None = None
    road_cost: Annotated[int, Meta(ge=CHEAPEST_STEP, le=100)] | None = None
    colour: Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")] = NATURE["new_biome"]
    symbol: Symbol = "grass"
    abundance: _Percent = 10
    thrives: dict[Scale, tuple[_Percent, _Percent]] = {}

    def __post_init__(self) -> None:
        for variant in (*self.variant_landscapes, *self.climate_variants.values()):
            if variant not in self.variants:
                raise ValueError(f"{variant!r} is not one of its variants ({', '.join(self.variants)})")

    def landscape_for(self, variant: str | None, climate: Climate | None) -> str:
        """The landscape of a hex. Climate counts only in the natural style."""
        usual = self.climate_landscapes.get(climate, self.landscape) if climate else self.landscape
        return self.variant_landscapes.get(variant or "", usual)


class SiteKind(_Row, frozen=True, kw_only=True):
    faces: _Percent = 1
    variants: _Labels = ()
    rank: Annotated[int, Meta(ge=0, le=3)] = 0
    danger: Danger | None = None
    stands_in: tuple[Ground, ...] = DRY_GROUNDS
    symbol: str | None = None
    well: bool = False
    conspicuous: bool = False


class Style(_Row, frozen=True, kw_only=True):
    copy_percent: _Percent
    site_rolls: Annotated[int, Meta(ge=0, le=6)]
    site_percent: _Percent
    waterside_percent: _Percent = 0


class Styles(_Row, frozen=True, kw_only=True):
    natural: Style
    classic: Style


class TerrainRules(_Row, frozen=True, kw_only=True):
    sea_level: Annotated[int, Meta(ge=-200, le=100)]
    relief_shift: _Shift
    warmth_shift: _Shift
    wetness_shift: _Shift
    cold_below: _Percent
    hot_from: Annotated[int, Meta(ge=0, le=101)]
    frozen_below: _Percent
    frozen_landscape: str
    springs_per_thousand: Annotated[int, Meta(ge=0, le=1000)]
    great_river_springs: Annotated[int, Meta(ge=1, le=1000)]
    one_well_in: Annotated[int, Meta(ge=0, le=1_000_000)]


class RumourRules(_Row, frozen=True, kw_only=True):
    percent: _Percent
    start_percent: _Percent
    truths: dict[Truth, _Percent]

    def __post_init__(self) -> None:
        if not any(self.truths.values()):
            raise ValueError("at least one of the truths needs a face")


class LandRules(_Row, frozen=True, kw_only=True):
    biomes: Annotated[dict[str, Biome], Meta(max_length=100)]
    sites: Annotated[dict[str, SiteKind], Meta(max_length=500)]
    styles: Styles
    terrain: TerrainRules
    rumours: RumourRules

    def __post_init__(self) -> None:
        for role in get_args(Role):
            if sum(biome.role == role for biome in self.biomes.values()) != 1:
                raise ValueError(f"exactly one of the biomes must have the role {role!r}")
        if not any(biome.faces and biome.abundance and not biome.role for biome in self.biomes.values()):
            raise ValueError("at least one biome of dry land needs a face of the die and some abundance")
        if not any(kind.faces for kind in self.sites.values()):
            raise ValueError("at least one of the sites needs a face of the die")

    def biome_for(self, role: Role) -> int:
        """The place in the table of the biome that plays a role."""
        return [biome.role for biome in self.biomes.values()].index(role)

    @property
    def easiest_biome(self) -> int:
        """The place in the table of the dry land that is easiest to cross."""
        costs = [(biome.role is not None, biome.road_cost or 101) for biome in self.biomes.values()]
        return costs.index(min(costs))

    def biome_named(self, name: str) -> int:
        return list(self.biomes).index(choose(name, self.biomes, "biome"))

    def kind_of_rank(self, rank: int) -> int | None:
        """The place in the table of the first kind of settlement of a rank."""
        return next((place for place, kind in enumerate(self.sites.values()) if kind.rank == rank), None)

    def face_of(self, kind: int) -> int:
        """The first face of the die that gives a kind of site; 0 if none does."""
        faces = [row.faces for row in self.sites.values()]
        return sum(faces[:kind]) + 1 if faces[kind] else 0

    def danger_of(self, biome: str, kinds: list[str]) -> Danger:
        """The danger of one hex: that of its worst site, or else of its biome."""
        levels = [danger for kind in kinds if (danger := self.sites[kind].danger)]
        return max(levels, key=DANGERS.index) if levels else self.biomes[biome].danger
