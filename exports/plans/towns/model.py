"""What a settlement's plan is drawn from.

A place is a complex number: its real part runs east from the middle of the sheet, and the other south.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

HALF_WIDTH, HALF_HEIGHT = 476, 430
"""Every plan fills the same frame, and `TownPlan.feet` gives its scale."""
BADGE = 9
"""The radius of a landmark's number."""

Line: TypeAlias = tuple[complex, ...]
"""A run of places, or an outline."""


class Landmark(Struct, frozen=True):
    number: int
    name: str
    kind: str
    """inn, temple, smith, stables, healer, sage, store, guide, hiring, harbour, hall, market, house,
    workshop or barracks. Any other is an ordinary house."""


class Numbered(Struct, frozen=True):
    landmark: Landmark
    at: complex
    """The middle of its building."""
    house: Line
    """Empty where it is one of the plan's features."""
    badge: complex


class Feature(Struct, frozen=True):
    """Something with a picture of its own, such as a temple, a well or a boat."""

    kind: str
    at: complex
    radius: float
    facing: complex = 1


class Street(Struct, frozen=True):
    course: Line
    width: float
    side: int | None = None
    """For a road of the map, the side of the hex that it leaves by: from 0, north, clockwise."""


class Crossing(Struct, frozen=True):
    kind: str
    """bridge, plank, ford, ferry, pier, mole, chain, weir or aqueduct."""
    course: Line
    width: float


class Wall(Struct, frozen=True):
    kind: str
    """stone, palisade, hedge or ditch."""
    runs: tuple[Line, ...]
    width: float
    towers: Line = ()
    gates: tuple[Feature, ...] = ()
    moated: bool = False


class Label(Struct, frozen=True):
    kind: Literal["ward", "street", "road", "water"]
    words: str
    at: complex
    along: complex = 1


class Field(Struct, frozen=True):
    outline: Line
    crop: int
    furrows: complex


class TownPlan(Struct, frozen=True):
    """It is drawn as it is given: one for the players numbers only what they know of."""

    title: str
    subtitle: str
    surroundings: str = "plain"
    """As for a site's plan."""
    feet: float = 2
    """To one unit of length."""
    households: int = 1
    """How many houses each stands for."""
    roofs: str = "tile"
    """tile, thatch, slate, turf or clay."""
    molten: bool = False
    water: tuple[Line, ...] = ()
    """Every shore. A place is wet if it lies within an odd number of them."""
    paved: tuple[Line, ...] = ()
    """The lanes of a town are what the yards leave of this."""
    squares: tuple[Line, ...] = ()
    lawns: tuple[Line, ...] = ()
    """Within the squares."""
    yards: tuple[Line, ...] = ()
    gardens: tuple[Line, ...] = ()
    """Of houses that stand apart."""
    greens: tuple[Line, ...] = ()
    fields: tuple[Field, ...] = ()
    streets: tuple[Street, ...] = ()
    crossings: tuple[Crossing, ...] = ()
    walls: tuple[Wall, ...] = ()
    houses: tuple[Line, ...] = ()
    """Four corners each, the first two on the street."""
    features: tuple[Feature, ...] = ()
    trees: tuple[Feature, ...] = ()
    wilds: Line = ()
    """Places for whatever grows or lies in the country round about."""
    labels: tuple[Label, ...] = ()
    numbered: tuple[Numbered, ...] = ()
