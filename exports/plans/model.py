"""What a plan is drawn from. Lengths are in squares of five feet; x runs east, and y south."""

from typing import Literal, TypeAlias

from msgspec import Struct

Point: TypeAlias = tuple[float, float]
Box: TypeAlias = tuple[int, int, int, int]
"""Left, top, width and height."""


class Furnishing(Struct, frozen=True):
    thing: str
    box: Box
    """The squares that it fills. They lie within its area, clear of the ways in and of the number."""
    facing: int = 2
    """From 0, north, clockwise. What stands against a wall faces away from it."""


class Area(Struct, frozen=True):
    number: int
    outline: tuple[Point, ...]
    label: Point
    """The middle of a free square for the number."""
    furnishings: tuple[Furnishing, ...] = ()
    unroofed: bool = False
    """A yard among buildings."""
    dark: bool = False


class Way(Struct, frozen=True):
    """From one area to another or to the outside: east and west if `across`, or else north and south."""

    kind: Literal["open", "door", "locked", "secret"]
    at: Point
    """The middle of its door, or of its mouth."""
    across: bool
    outline: tuple[Point, ...] = ()
    """Of its passage or path, which overlaps the areas that it joins. A gap in a shared wall has none."""
    outside: int | None = None
    """For a way in, the side on which the outside lies: from 0, north, clockwise."""


class Stair(Struct, frozen=True):
    square: tuple[int, int]
    up: bool
    to: str
    """The number of the area that it leads to, if that is to be shown."""
    kind: Literal["open", "door", "locked", "secret"] = "open"


class Level(Struct, frozen=True):
    name: str
    style: Literal["halls", "mine", "cave", "tower", "stronghold", "camp", "building", "open"]
    """The first three are cut in rock; the next two and `building` have walls; the rest are out of doors."""
    areas: tuple[Area, ...]
    ways: tuple[Way, ...] = ()
    stairs: tuple[Stair, ...] = ()
    fence: tuple[Point, ...] = ()
    """A camp's palisade, which has a gap wherever a way crosses it."""


class Plan(Struct, frozen=True):
    """It is drawn as it is given: one for the players holds only what they have seen."""

    title: str
    subtitle: str
    levels: tuple[Level, ...]
    surroundings: str = "plain"
    """What lies round about: range, hills, forest, desert, swamp, plain, canyon, lake, sea or snow."""
    here: int | None = None
    """The number of the area in which the party stands."""
