"""One map of one plane, as plain data."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from typing import TYPE_CHECKING, Any

from worldgen.base import limits
from worldgen.base.calendar import Date, start_date
from worldgen.base.dice import Dice
from worldgen.grid.window import Window
from worldgen.model import locating
from worldgen.model.settings import Settings
from worldgen.model.tables import WORLD_TABLES
from worldgen.model.weather import Sky, weather_frame
from worldgen.rules.book import Rules
from worldgen.rules.built_in import MATERIAL
from worldgen.rules.sections.land import LandRules
from worldgen.rules.sections.weather import WeatherRules

if TYPE_CHECKING:
    import polars as pl


CLEARED = "cleared"
"""Among a site's rewritten lines, the mark that nothing goes out from it any more."""
ZONE_COLUMNS = ("biome", "landscape", "climate", "elevation")
Recall = Callable[[str, type[Any], Callable[[], Any]], Any]
"""Given a name, a type and a way to generate it, gives a record that depends on the land alone."""


def made_afresh(name: str, kind: type[Any], generate: Callable[[], Any]) -> Any:
    return generate()


class _Frame:
    """Hands out a cheap copy of a table, so that changing it in place cannot change the world."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name, self.__doc__ = name, WORLD_TABLES[name].summary

    def __get__(self, world: WorldData | None, owner: type) -> pl.DataFrame:
        return self if world is None else world.tables[self._name].clone()  # type: ignore[return-value]


@dataclass(eq=False, repr=False)
class WorldData:
    settings: Settings
    book: Rules
    """The rules of every plane."""
    window: Window
    tables: Mapping[str, pl.DataFrame]
    plane: str = MATERIAL
    name: str = ""
    """That of the country round the start."""
    rewritten: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """The GM's own lines of prose: by the id of a hex or a site, or "realm CAPITAL_ID"; then by column."""
    stored_insides: Mapping[str, Any] = field(default_factory=dict)
    """By site, the insides that a campaign has touched."""
    stored_towns: Mapping[str, Any] = field(default_factory=dict)
    """The same for settlements."""
    archive: Any = None
    """What a campaign has stored of its factions, as far as `day` needs it."""
    day: int = 1
    recall: Recall = field(default=made_afresh)

    hexes = _Frame()
    sites = _Frame()
    rumours = _Frame()
    rivers = _Frame()
    roads = _Frame()
    realms = _Frame()

    def __repr__(self) -> str:
        plane = "" if self.plane == MATERIAL else f", {self.plane} plane"
        return f"<World: seed {self.seed!r}, {self.size[0]}x{self.size[1]}, {self.settings.style}{plane}>"

    @property
    def seed(self) -> str:
        return self.settings.seed

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows."""
        return self.window.size

    @property
    def rules(self) -> Rules:
        """The rules on this world's plane."""
        return self.book.on(self.plane)

    @property
    def dice(self) -> Dice:
        return self.settings.dice_on(self.plane)

    @cached_property
    def start(self) -> tuple[int, int]:
        """The column and row where play starts."""
        land = self.settings.land
        return self.locate(land.start) if land else (self.window.home_col, self.window.home_row)

    @cached_property
    def start_date(self) -> Date:
        chosen = self.settings
        return start_date(chosen.dice_on(MATERIAL), chosen.year, chosen.season, chosen.day)

    @cached_property
    def sky(self) -> Sky:
        return Sky(self.dice, self.rules)

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the tables' contents and the start date, the same on any machine."""

        digest = blake2b(str(self.start_date).encode(), digest_size=16)
        for name in WORLD_TABLES:
            digest.update(self.tables[name].write_csv(quote_style="non_numeric").encode())
        return digest.hexdigest()

    def weather(self, days: int = 360, at: object = None) -> pl.DataFrame:
        """One row a day, from the start date on: as rolled for the whole map, or as it is `at` a hex.

        >>> import worldgen as wg
        >>> world = wg.generate(seed=42, size=(1, 1), season="Winter", day=45)
        >>> world.weather(days=3)["day_of_season"].to_list()
        [45, 46, 47]
        """

        count = limits.whole_number(days, "Days", 1, limits.DAYS)
        dates = [self.start_date.plus(day) for day in range(count)]
        zone = "" if at is None else self.zone_at(*self.locate(at))
        return weather_frame(
            [(day, date, self.sky.in_zone(self.sky.on(date), zone)) for day, date in enumerate(dates, 1)]
        )

    def zone(self, biome: str, landscape: str, climate: str | None, elevation: int | None) -> str:
        """The row of `local_weather` that such a hex has; empty where the book's weather stands."""
        if self.settings.style != "natural" or self.plane != MATERIAL:
            return ""
        ground, zones = (
            self.rules.section(LandRules).biomes[biome].ground,
            self.rules.section(WeatherRules).local_weather,
        )
        return next(
            (name for name, zone in zones.items() if zone.fits(climate, landscape, ground, elevation)), ""
        )

    def zone_at(self, col: int, row: int) -> str:
        return self.zone(*self.tables["hexes"][ZONE_COLUMNS].row(self.window.index(col, row)))

    def locate(self, place: object) -> tuple[int, int]:
        """The column and row of an address ("12.07", "12.7", "1207"), an H3 id or a place's name."""
        return locating.locate(self.window, self.tables, place)

    def find_site(self, place: object) -> pl.DataFrame:
        """The one row of `sites` that has this name or id, or that stands in this hex."""
        return locating.find_site(self.window, self.tables, place)
