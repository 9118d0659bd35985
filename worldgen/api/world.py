"""A generated world, and the ways to look at it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import worldgen.display.places  # noqa: F401 (it registers the pages)
from travel.errors import choose
from worldgen.base.errors import PlainRefusal, user_errors
from worldgen.base.paths import as_path
from worldgen.base.shown import Shown
from worldgen.generation.worlds import on_plane
from worldgen.model.entries import HexEntry
from worldgen.model.locating import placed_options
from worldgen.model.world import WorldData
from worldgen.views.entries import WholeSite, hex_entry, site_entry

if TYPE_CHECKING:
    import polars as pl
    import shapely

    from exports.atlas import Atlas
    from exports.canvas.image import Picture
    from exports.picture.drawing import MapPicture
    from exports.plans.drawing import PlanPicture
    from exports.plans.model import Plan
    from exports.plans.towns.model import TownPlan
    from exports.view import View
    from worldgen.generation.planet.tiles import Written


class World(WorldData, Shown):
    """One map of one plane of a seed's planet. Nothing changes it; `wg.generate` makes one.

    >>> import worldgen as wg
    >>> world = wg.generate(seed=42, size=(12, 10))
    >>> world.hexes.height
    120
    """

    @staticmethod
    def of(data: WorldData) -> World:
        world = World(data.settings, data.book, data.window, data.tables, data.plane, data.name)
        # What has been worked out already, such as the fingerprint, comes along.
        vars(world).update(vars(data))
        return world

    def _repr_html_(self) -> None:
        """A notebook prefers HTML, which would hide the map."""

    @user_errors()
    def weather_chart(self, days: int = 360) -> Picture:
        """The weather from the start date on, as a picture."""
        from exports.picture.charts import weather_chart

        return weather_chart(self.weather(days))

    @property
    def creatures(self) -> pl.DataFrame:
        """The cast under this plane's rules, one row a creature. `here` marks those that live on it."""
        from worldgen.society.creatures import creature_frame

        return creature_frame(self.rules, self.plane)

    @cached_property
    def _insides(self) -> Mapping[str, pl.DataFrame]:
        from worldgen.views.places import Places

        return Places(self, self.sites).frames

    @property
    def rooms(self) -> pl.DataFrame:
        """One row a room of every wild site. This frame and the next six are made on first use."""
        return self._insides["rooms"]

    @property
    def doors(self) -> pl.DataFrame:
        """One row a way between two rooms, passable in both directions. Room 0 is the outside."""
        return self._insides["doors"]

    @property
    def denizens(self) -> pl.DataFrame:
        """One row a group of creatures in a room."""
        return self._insides["denizens"]

    @property
    def treasures(self) -> pl.DataFrame:
        """One row a thing of worth in a room."""
        return self._insides["treasures"]

    @property
    def people(self) -> pl.DataFrame:
        """One row a named person, of the settlements and of the wild sites."""
        return self._insides["people"]

    @property
    def shops(self) -> pl.DataFrame:
        """One row a shop or service."""
        return self._insides["shops"]

    @property
    def jobs(self) -> pl.DataFrame:
        """One row a job, from its patron to a room of a site, or to a person of another settlement."""
        return self._insides["jobs"]

    @cached_property
    def _politics(self) -> Mapping[str, pl.DataFrame]:
        from worldgen.views.faction_view import whole_map

        return whole_map(self).frames

    @property
    def factions(self) -> pl.DataFrame:
        """One row a faction whose seat is on the map."""
        return self._politics["factions"]

    @property
    def troubles(self) -> pl.DataFrame:
        """One row for each site, and each hex of a road, that bears a faction's mark."""
        return self._politics["troubles"]

    @property
    def annals(self) -> pl.DataFrame:
        """One row an event of a realm's past, or a site's or a named treasure's part in one."""
        return self._politics["annals"]

    def hex(self, place: object) -> HexEntry:
        """All that the GM knows of one hex, given its address, its H3 id or the name of a place in it."""

        return hex_entry(self, *self.locate(place))

    def site(self, name: object) -> WholeSite:
        """One site with its rooms or its people, given its name, its id, or a hex that holds no other."""

        return site_entry(self, name)

    @user_errors()
    def on(self, plane: str) -> World:
        """The same map on another plane, freshly generated."""

        plane = self.book.plane_named(plane)
        return self if plane == self.plane else World.of(on_plane(self, plane))

    def grown(self, west: int = 0, east: int = 0, north: int = 0, south: int = 0) -> World:
        """This world with more columns and rows. Its own hexes keep their addresses and contents."""

        from worldgen.generation.growing import grow

        return World.of(grow(self, west, east, north, south))

    def view(self, prose: bool = True) -> View:
        """The GM's view, from which every picture and file is made."""

        from worldgen.views.world_view import gm_view

        return gm_view(self, prose)

    @user_errors()
    def map(self, **options: Any) -> MapPicture | PlanPicture:
        """The map as a picture, which shows in a notebook and has `.save(path)`.

        Options: `theme` ("atlas", "ink" or "night"), `colour_by` (a column of `hexes`), `around` (a hex)
        with `radius`, `highlight` (hexes, or rows of any table), `hide` (layers) and `hex_pixels`.
        With `site` it is that site's plan, which takes `theme` and `level`.
        """
        if (site := options.pop("site", None)) is not None:
            return drawn_plan(self.site(site).plan, options)
        from exports.picture.drawing import draw

        return draw(self.view(prose=False), **placed_options(self.locate, options))

    @user_errors()
    def export(self, folder: str | PathLike[str], *formats: str, **options: Any) -> list[Path]:
        """Write files in any of png, geojson, parquet, key, html, places, book, vtt, uvtt, foundry, obsidian.

        On a large map only the sites near home get pages. `sites` names others, or is "all".
        The book takes `paper`, and for an extract `sites`, `sections`, `area`, or `around` with `radius`.
        """
        from exports.formats import DEFAULT_FORMATS, write
        from worldgen.api.export_options import view_for_export
        from worldgen.views.world_view import gm_view

        view, options = view_for_export(partial(gm_view, self, True), self.locate, formats, options)
        return write(view, as_path(folder), formats or DEFAULT_FORMATS, **options)

    @user_errors()
    def explore(self, **options: Any) -> Atlas:
        """The interactive atlas, to show in a notebook or `.save(path)`."""
        from exports.atlas import explore

        return explore(self.view(), **placed_options(self.locate, options))

    def globe(self) -> Picture:
        """A picture of the whole planet that this map lies on, with home marked."""

        from worldgen.generation.planet.overview import overview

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

        from worldgen.generation.planet.tiles import write_planet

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


def drawn_plan(plan: Plan | TownPlan, options: dict[str, Any], handout: bool = False) -> PlanPicture:
    from exports.plans.drawing import draw_plan

    if unknown := [name for name in options if name not in ("theme", "level")]:
        raise PlainRefusal(f"A site's plan has no option {unknown[0]!r}. Its options are theme and level.")
    return replace(draw_plan(plan, **options), handout=handout)
