"""From what a user asks for to a world, or to several side by side."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from itertools import islice
from os import PathLike
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from worldgen.api.world import World
from worldgen.base import limits
from worldgen.base.errors import WorldgenError, user_errors
from worldgen.generation.worlds import make_world
from worldgen.model.settings import DEFAULT_SIZE, checked_settings, map_size
from worldgen.rules.book import Rules

if TYPE_CHECKING:
    from exports.canvas.image import Picture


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
    sea: str | None = None,
    sea_level: float | None = None,
    fit: bool = False,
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
        land: Your own land: a picture, GeoJSON or another GIS file, Azgaar's cells or a Text Mapper map.
            `World.settings.land.reading` says how it was read, and any doubt or loss is also a `UserWarning`.
        sea: "dark" or "light": which part of a picture is the sea, where it could be either.
        sea_level: How much of a heightmap's range of heights lies under water, as a percentage.
        fit: Scale the land into `size`, north up, at a place on the globe that has room for it.

    >>> world = generate(seed=42, size=(12, 10), season="winter")
    >>> world.start_date.season
    'Winter'
    """

    settings = checked_settings(seed, style, start, season, day, year, at)
    sides = None if size is None else map_size(size)
    book = Rules.of(rules)

    from worldgen.grid.lattice import home_cell, regular_window

    if land is not None:
        from worldgen.generation.own_land.land_files import read_land
        from worldgen.generation.own_land.survey import checked_wishes

        own_land, survey = read_land(land, book, checked_wishes(settings.at, sides, sea, sea_level, fit))
        settings, sides = replace(settings, at=survey.at, land=own_land), survey.size
        for doubt in survey.notes.doubts:
            warnings.warn(doubt, stacklevel=3)
    elif sea is not None or sea_level is not None or fit:
        raise WorldgenError("--sea, --sea-level and --fit say how to read your own land. Give --land too.")
    return World.of(make_world(settings, book, regular_window(home_cell(settings.at), sides or DEFAULT_SIZE)))


@user_errors()
def contact_sheet(seeds: Iterable[int | str], theme: str = "atlas", **settings: Any) -> Picture:
    """A small map of each seed, in one picture. `settings` are those of `generate`.

    >>> sheet = contact_sheet(range(4), size=(12, 10))
    """
    from exports.picture.contact_sheet import side_by_side

    if isinstance(seeds, str) or not isinstance(seeds, Iterable):
        raise WorldgenError(f"Give a list of seeds, such as [1, 2, 3], not {seeds!r}.")
    chosen = list(islice(seeds, limits.SEEDS_ON_A_SHEET + 1))
    if not 1 <= len(chosen) <= limits.SEEDS_ON_A_SHEET:
        raise WorldgenError(f"A contact sheet holds from 1 to {limits.SEEDS_ON_A_SHEET} seeds.")
    return side_by_side([generate(seed, **settings).view(prose=False) for seed in chosen], theme)
