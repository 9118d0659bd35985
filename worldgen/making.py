"""From what a user asks for to a world."""

from __future__ import annotations

from collections.abc import Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any

from travel.errors import choose
from worldgen import limits
from worldgen.calendar import DAYS_IN_SEASON, SEASONS
from worldgen.errors import user_errors
from worldgen.grid.window import Window
from worldgen.rules import MATERIAL, Rules
from worldgen.settings import DEFAULT_SIZE, STARTS, STYLES, Settings, globe_place, map_size, seed_text
from worldgen.world import World

if TYPE_CHECKING:
    from worldgen.generation.terrain import Planet


@user_errors()
def generate(
    seed: int | str | None = None,
    size: tuple[int, int] | str | None = None,
    style: str = "natural",
    *,
    start: str = "town",
    season: str | None = None,
    day: int | None = None,
    year: int | None = None,
    rules: Rules | Mapping[str, Any] | str | PathLike[str] | None = None,
    at: tuple[float, float] | str | None = None,
    land: str | PathLike[str] | None = None,
) -> World:
    """Make a world. The same arguments give the same world, and a small map is a crop of a large one.

    Args:
        seed: Any integer or text. Without one, an unguessable seed is picked: see `World.seed`.
        size: Columns and rows, up to 400 each. The default is 40 x 30, or whatever fits `land`.
        style: "natural", with coasts, ranges and rivers, or "classic", the book's dice exactly.
        start: "village", "town", "city", "wilderness" or "random".
        season: With `day` (of the season) and `year`, the start date. What is not given is rolled.
        rules: House rules, as a TOML file or a dict.
        at: The latitude and longitude of the map's centre.
        land: Your own land, as GeoJSON polygons or a PNG or JPEG sketch.

    >>> world = generate(seed=42, size=(12, 10), season="winter")
    >>> world.start_date.season
    'Winter'
    """
    from msgspec.structs import replace

    settings = Settings(
        seed_text(seed),
        choose(style, STYLES, "style"),
        choose(start, STARTS, "start"),
        None if season is None else choose(season, SEASONS, "season"),
        None if day is None else limits.whole_number(day, "The day of the season", 1, DAYS_IN_SEASON),
        None if year is None else limits.whole_number(year, "The year", 0, limits.AMOUNT),
        None if at is None else globe_place(at),
    )
    sides = None if size is None else map_size(size)
    book = Rules.of(rules)

    from worldgen.grid.lattice import home_cell, regular_window

    if land is not None:
        from worldgen.land.reading import read_land

        own_land, place, sides = read_land(land, book, settings.at, sides)
        settings = replace(settings, at=place, land=own_land)
    return make_world(settings, book, regular_window(home_cell(settings.at), sides or DEFAULT_SIZE))


def planet_of(settings: Settings, book: Rules, window: Window, plane: str = MATERIAL) -> Planet:
    from worldgen.generation.records import LandRules
    from worldgen.generation.terrain import Planet

    land = settings.land if plane == MATERIAL else None
    return Planet(
        dice=settings.dice_on(plane),
        well_dice=settings.dice_on(MATERIAL).stream("wells"),
        rules=book.on(plane).section(LandRules),
        natural=settings.style == "natural",
        home=int(window.home, 16),
        start=int(land.start if land else window.home, 16),
        start_rank=settings.start_rank if plane == MATERIAL else None,
        land=land,
    )


def make_world(settings: Settings, book: Rules, window: Window, plane: str = MATERIAL) -> World:
    from worldgen.generation.mapping import generate_tables

    tables = generate_tables(planet_of(settings, book, window, plane), book.on(plane), window)
    return World(settings, book, window, tables, plane)


def country_name(world: World) -> str:
    """A word in the tongue spoken at the home cell."""
    import numpy as np
    import polars as pl

    from worldgen.lore.names import feature_names

    home = np.array([int(world.window.home, 16)])
    return str(feature_names(world.dice, world.rules, home, pl.Series(["country"])).item())
