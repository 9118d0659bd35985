"""A generated world: its tables, its weather, and the ways to look at it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from travel.errors import choose
from worldgen import limits
from worldgen.calendar import Date, start_date
from worldgen.dice import Dice
from worldgen.display import Shown
from worldgen.errors import user_errors
from worldgen.grid.window import Window
from worldgen.rules import MATERIAL, Rules
from worldgen.settings import Settings
from worldgen.weather import Sky

if TYPE_CHECKING:
    import polars as pl
    import shapely

    from exports.atlas import Atlas
    from exports.picture import MapPicture, Picture
    from exports.view import View
    from worldgen.places import HexEntry, SiteEntry
    from worldgen.planet.tiles import Written

TABLES = ("hexes", "sites", "rumours", "rivers", "roads", "realms")


class World(Shown):
    """One map of one plane of a seed's planet. Nothing changes it; `wg.generate` makes one.

    >>> import worldgen as wg
    >>> world = wg.generate(seed=42, size=(12, 10))
    >>> world.hexes.height
    120
    """

    def __init__(
        self,
        settings: Settings,
        rules: Rules,
        window: Window,
        tables: Mapping[str, pl.DataFrame],
        plane: str = MATERIAL,
    ) -> None:
        self.settings = settings
        self.book = rules
        """The rules of every plane."""
        self.window = window
        self.tables = tables
        self.plane = plane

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

    # Each frame is handed out as a cheap copy, so that changing one in place cannot change the world.
    @property
    def hexes(self) -> pl.DataFrame:
        """One row a hex, by column and then row."""
        return self.tables["hexes"].clone()

    @property
    def sites(self) -> pl.DataFrame:
        """One row a settlement or hidden site."""
        return self.tables["sites"].clone()

    @property
    def rumours(self) -> pl.DataFrame:
        """One row a rumour, with the settlement where it is heard and whether it is true."""
        return self.tables["rumours"].clone()

    @property
    def rivers(self) -> pl.DataFrame:
        """One row a step downstream. At the map's edge, one end of a step lies off it."""
        return self.tables["rivers"].clone()

    @property
    def roads(self) -> pl.DataFrame:
        """One row a step. At the map's edge, one end of a step lies off it."""
        return self.tables["roads"].clone()

    @property
    def realms(self) -> pl.DataFrame:
        """One row a realm, with its capital, which may lie off the map."""
        return self.tables["realms"].clone()

    @cached_property
    def start(self) -> tuple[int, int]:
        """The column and row where play starts."""
        land = self.settings.land
        return self.locate(land.start) if land else (self.window.home_col, self.window.home_row)

    @cached_property
    def name(self) -> str:
        """The name of the country round the start."""
        from worldgen.making import country_name

        return country_name(self)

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
        from hashlib import blake2b

        digest = blake2b(str(self.start_date).encode(), digest_size=16)
        for name in TABLES:
            digest.update(self.tables[name].write_csv(quote_style="non_numeric").encode())
        return digest.hexdigest()

    def weather(self, days: int = 360) -> pl.DataFrame:
        """One row a day, from the start date on.

        >>> import worldgen as wg
        >>> world = wg.generate(seed=42, size=(1, 1), season="Winter", day=45)
        >>> world.weather(days=3)["day_of_season"].to_list()
        [45, 46, 47]
        """
        from worldgen.weather import weather_frame

        count = limits.whole_number(days, "Days", 1, limits.DAYS)
        dates = [self.start_date.plus(day) for day in range(count)]
        return weather_frame([(day, date, self.sky.on(date)) for day, date in enumerate(dates, 1)])

    @user_errors()
    def weather_chart(self, days: int = 360) -> Picture:
        """The weather from the start date on, as a picture."""
        from exports.charts import weather_chart

        return weather_chart(self.weather(days))

    def locate(self, place: object) -> tuple[int, int]:
        """The column and row of an address ("12.07", "12.7", "1207"), an H3 id or a place's name."""
        from worldgen.locating import locate

        return locate(self, place)

    def hex(self, place: object) -> HexEntry:
        """All that the GM knows of one hex, given its address, its H3 id or the name of a place in it."""
        from worldgen.places import hex_entry

        return hex_entry(self, *self.locate(place))

    def site(self, name: object) -> SiteEntry:
        """All that the GM knows of one site, given its name, its id, or a hex that holds no other."""
        from worldgen.locating import find_site
        from worldgen.places import site_entries

        return site_entries(self, find_site(self, name))[0]

    @user_errors()
    def on(self, plane: str) -> World:
        """The same map on another plane, freshly generated."""
        from worldgen.making import make_world

        plane = choose(plane, dict.fromkeys([MATERIAL, *self.book.tables["planes"]]), "plane")
        return self if plane == self.plane else make_world(self.settings, self.book, self.window, plane)

    def grown(self, west: int = 0, east: int = 0, north: int = 0, south: int = 0) -> World:
        """This world with more columns and rows. Its own hexes keep their addresses and contents."""
        from worldgen.growing import grow

        return grow(self, west, east, north, south)

    def view(self, prose: bool = True) -> View:
        """The GM's view, from which every picture and file is made."""
        from worldgen.views.gm import gm_view

        return gm_view(self, prose)

    @user_errors()
    def map(self, **options: Any) -> MapPicture:
        """The map as a picture, which shows in a notebook and has `.save(path)`.

        Options: `theme` ("atlas", "ink" or "night"), `colour_by` (a column of `hexes`), `around` (a hex)
        with `radius`, `highlight` (hexes, or rows of any table), `hide` (layers) and `hex_pixels`.
        """
        from exports.picture import draw
        from worldgen.locating import placed_options

        return draw(self.view(prose=False), **placed_options(self.locate, options))

    @user_errors()
    def export(self, folder: str | PathLike[str], *formats: str, **options: Any) -> list[Path]:
        """Write files into a folder: any of png, geojson, parquet, key, html, vtt and obsidian."""
        from exports.formats import DEFAULT_FORMATS, write
        from worldgen.campaign.folder import as_path
        from worldgen.locating import placed_options

        options = placed_options(self.locate, options)
        return write(self.view(), as_path(folder), formats or DEFAULT_FORMATS, **options)

    @user_errors()
    def explore(self, **options: Any) -> Atlas:
        """The interactive atlas, to show in a notebook or `.save(path)`."""
        from exports.atlas import explore
        from worldgen.locating import placed_options

        return explore(self.view(), **placed_options(self.locate, options))

    def globe(self) -> Picture:
        """A picture of the whole planet that this map lies on, with home marked."""
        from worldgen.planet.overview import overview

        return overview(self)

    def write_planet(
        self,
        folder: str | PathLike[str],
        part: Iterable[int] | None = None,
        progress: Callable[[int, int], object] | None = None,
        gigabytes: int = 2,
    ) -> Written:
        """Write every hex and site of the planet as GeoParquet, or the tiles (0 to 121) in `part`.

        Called again with the same folder, it resumes. `progress` is told the tiles done and wanted.
        It uses as many of the process's cores as fit in `gigabytes` of memory.
        """
        from worldgen.planet.tiles import write_planet

        return write_planet(self, folder, part, progress, gigabytes)

    @user_errors()
    def shapes(self, layer: str = "hexes") -> list[shapely.Geometry]:
        """A layer's shapes in longitude and latitude. Those of hexes and sites are in their tables' order."""
        from exports.gis.layers import LAYERS, shapes

        return shapes(self.view(prose=False), choose(layer, LAYERS, "layer"))

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        from exports.gis.geojson import feature_collection

        return feature_collection(self.view(prose=False))

    def _repr_png_(self) -> bytes:
        return self.map().png()
