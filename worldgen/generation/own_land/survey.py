"""What the GM asks of a file of land, and what every reader makes of one."""

from dataclasses import dataclass, field
from numbers import Real

from travel.errors import choose
from worldgen.base.errors import WorldgenError
from worldgen.grid.cells import Column

Place = tuple[float, float]
Size = tuple[int, int]


@dataclass(frozen=True)
class Wishes:
    at: Place | None = None
    size: Size | None = None
    sea: str | None = None
    """Which part of a picture is sea: "dark" or "light"."""
    sea_level: float | None = None
    """From 0 to 1."""
    fit: bool = False


def checked_wishes(
    at: Place | None, size: Size | None, sea: object, sea_level: object, fit: object
) -> Wishes:
    if not isinstance(fit, bool):
        raise WorldgenError(f"`fit` is True or False, not {fit!r}. Give the size as `size`.")
    level = None
    if sea_level is not None:
        if (
            isinstance(sea_level, bool)
            or not isinstance(sea_level, Real)
            or sea_level < 0
            or not sea_level < 100
        ):
            raise WorldgenError(f"The sea level is a percentage, from 0 to below 100, not {sea_level!r}.")
        level = float(sea_level) / 100
    return Wishes(
        at, size, None if sea is None else choose(sea, ("dark", "light"), "shade of sea"), level, fit
    )


@dataclass
class Notes:
    """How a file was read, in sentences for the GM."""

    facts: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """What was guessed at or left out."""


@dataclass(frozen=True)
class Survey:
    """The land, a row to a cell, and the map that shows it."""

    cells: Column
    biomes: Column
    """Names, or "" where the generator is to choose."""
    at: Place | None
    size: Size
    notes: Notes
    heights: Column | None = None
    """From 0 at the shore to 1 on the highest peaks."""
    climates: Column | None = None
    """Places in `OWN_CLIMATES`."""
