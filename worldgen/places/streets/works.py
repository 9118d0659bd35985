"""A settlement while it is being laid out."""

from dataclasses import dataclass, field

from exports.plans.towns.model import Crossing, Feature, Line, Street, Wall
from worldgen.places.streets.character import Character
from worldgen.places.streets.geometry import Shape
from worldgen.places.streets.setting import Setting
from worldgen.places.streets.waters import Waters


@dataclass
class Works:
    setting: Setting
    character: Character
    waters: Waters
    radius: float
    limits: Shape
    """The land within the wall, or where one would be."""
    wanted: int
    """How many houses."""
    square: float
    """The radius of the market or the green."""
    frontage: float
    streets: list[Street]
    crossings: list[Crossing]
    walls: list[Wall]
    forbidden: Shape = None
    """Streets, water and walls, each with a margin."""
    paved: list[Line] = field(default_factory=list)
    squares: list[Line] = field(default_factory=list)
    lawns: list[Line] = field(default_factory=list)
    islands: list[Line] = field(default_factory=list)
    wards: list[Line] = field(default_factory=list)
    yards: list[Line] = field(default_factory=list)
    greens: list[Line] = field(default_factory=list)
    houses: list[Line] = field(default_factory=list)
    outlying: list[Line] = field(default_factory=list)
    """The gardens of houses that stand apart."""
    features: list[Feature] = field(default_factory=list)
    trees: list[Feature] = field(default_factory=list)

    def great_buildings(self) -> list[str]:
        """Those that stand near the middle, in grounds of their own."""
        traits, rank = self.character.traits, self.setting.rank
        temple = "dome" if "dome" in traits else "temple"
        hall = ["hall"] if rank > 1 or "manor" in traits else []
        return [temple, *hall, *["tower"] * ("tower" in traits), *[temple] * 2 * (rank == 3)]
