"""All that decides what a planet holds, apart from the rule tables. The size of a map is not among it."""

import re
import secrets
import unicodedata

from msgspec import Struct

from travel.errors import choose
from worldgen.base import limits
from worldgen.base.calendar import DAYS_IN_SEASON, SEASONS
from worldgen.base.dice import Dice
from worldgen.base.errors import WorldgenError

GENERATOR_VERSION = 2
"""Raised by any change to what a seed generates."""

STYLES = ("natural", "classic")
START_RANKS = {"village": 1, "town": 2, "city": 3, "wilderness": 0}
"""In the order of the d4 that a random start is rolled on."""
STARTS = (*START_RANKS, "keep", "random")
_SAME_RANK = {"keep": "city"}
"""The book has one result for "City/Keep"."""
DEFAULT_SIZE = (40, 30)

_SEED_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


TOP_HEIGHT = 255
OWN_CLIMATES = ("", "Frozen", "Cold", "Temperate", "Hot")


class OwnLand(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    cells: dict[str, str]
    """Compacted H3 ids with spaces between, by the biome named for them; "" where none was."""
    start: str
    heights: str = ""
    """Two hexadecimal digits for each cell, in the order of their ids: from the shore to `TOP_HEIGHT`."""
    climates: str = ""
    """Likewise, places in `OWN_CLIMATES`."""
    reading: str = ""
    """How the file was read, in words."""


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    seed: str
    style: str = "natural"
    start: str = "town"
    season: str | None = None
    day: int | None = None
    year: int | None = None
    at: tuple[float, float] | None = None
    land: OwnLand | None = None

    def dice_on(self, plane: str) -> Dice:
        return Dice.from_seed(self.seed).stream(plane)

    @property
    def start_rank(self) -> int:
        rolled = list(START_RANKS)[Dice.from_seed(self.seed).stream("start").roll(len(START_RANKS), 0) - 1]
        return START_RANKS[rolled if self.start == "random" else _SAME_RANK.get(self.start, self.start)]


def seed_text(seed: object) -> str:
    """A seed as it is kept, so that 42 and "42" agree. With no seed, one too long to guess."""
    if seed is None:
        return "-".join("".join(secrets.choice(_SEED_LETTERS) for _ in range(4)) for _ in range(3))
    if isinstance(seed, str):
        return unicodedata.normalize("NFC", limits.text(seed, "The seed"))
    if isinstance(seed, bool) or not hasattr(seed, "__index__"):
        raise WorldgenError(f"The seed must be a whole number or text, not {seed!r}.")
    if abs(seed.__index__()) >= 10 ** (limits.NAME_LENGTH - 1):
        raise WorldgenError(f"The seed is too long; the limit is {limits.NAME_LENGTH} characters.")
    return str(seed.__index__())


def _pair(value: object, separator: str, complaint: str) -> tuple[object, object]:
    parts = re.split(separator, value.strip()) if isinstance(value, str) else value
    if not isinstance(parts, tuple | list) or len(parts) != 2:
        raise WorldgenError(complaint)
    return parts[0], parts[1]


def map_size(size: object) -> tuple[int, int]:
    """Columns and rows, from `(40, 30)` or `"40x30"`."""
    sides = _pair(size, r"\s*[xX×,]\s*", f"A size is columns by rows, such as 40x30, not {size!r}.")
    width, height = (
        limits.whole_number(
            int(side) if isinstance(side, str) and re.fullmatch(r"-?[0-9]{1,18}", side) else side,
            f"The map's {name}",
            1,
            limits.MAP_SIDE,
        )
        for side, name in zip(sides, ("width", "height"), strict=True)
    )
    return width, height


def globe_place(at: object) -> tuple[float, float]:
    """Latitude and longitude, from `(53.3, -7.7)` or `"53.3,-7.7"`."""
    complaint = f"A place is latitude then longitude in degrees, such as 53.3,-7.7, not {at!r}."
    try:
        latitude, longitude = (float(str(part)) for part in _pair(at, r"\s*,\s*|\s+", complaint))
    except ValueError:
        raise WorldgenError(complaint) from None
    for name, value, most in (("latitude", latitude, 90), ("longitude", longitude, 180)):
        if not -most <= value <= most:
            raise WorldgenError(
                f"The {name} must be from -{most} to {most}, not {value:g}. Latitude comes first."
            )
    return latitude, longitude


def checked_settings(
    seed: object, style: object, start: object, season: object, day: object, year: object, at: object
) -> Settings:
    """From what a user typed, or a replay holds."""
    return Settings(
        seed_text(seed),
        choose(style, STYLES, "style"),
        choose(start, STARTS, "start"),
        None if season is None else choose(season, SEASONS, "season"),
        None if day is None else limits.whole_number(day, "The day of the season", 1, DAYS_IN_SEASON),
        None if year is None else limits.whole_number(year, "The year", 0, limits.AMOUNT),
        None if at is None else globe_place(at),
    )
