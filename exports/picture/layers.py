"""Everything that one map shows, worked out in its pixels and painted from the ground up."""

from collections.abc import Iterable

import polars as pl
from PIL import Image

from exports.canvas.layout import Layout
from exports.errors import ExportError
from exports.picture.limits import LAYERS
from exports.picture.overlays import factions, grid, trails
from exports.picture.overlays.glow import draw_glow
from exports.picture.overlays.labels import place_labels
from exports.picture.overlays.marks import crown, draw_marks, rumour_marks, site_marks
from exports.picture.overlays.placement import Board
from exports.picture.terrain import ground, water, ways
from exports.picture.terrain.colouring import colouring
from exports.picture.terrain.land import Land
from exports.picture.terrain.scenery import draw_scenery
from exports.style.themes import Theme
from exports.view import View

Hexes = pl.DataFrame | Iterable[tuple[int, int]]


def _all_but(hide: Iterable[str]) -> set[str]:
    hidden = {str(name).strip().lower() for name in ([hide] if isinstance(hide, str) else hide or ())}
    if unknown := hidden - set(LAYERS):
        raise ExportError(f"There is no layer {min(unknown)!r} to hide. Choose from {', '.join(LAYERS)}.")
    return set(LAYERS) - hidden


def _places(hexes: Hexes) -> pl.DataFrame:
    if not isinstance(hexes, pl.DataFrame):
        return pl.DataFrame(list(hexes or ()), {"col": pl.Int32, "row": pl.Int32}, orient="row")
    if not {"col", "row"} <= set(hexes.columns):
        raise ExportError("A frame of hexes to highlight needs its col and row columns.")
    return hexes.select("col", "row").drop_nulls()


class Layers:
    def __init__(
        self,
        view: View,
        layout: Layout,
        theme: Theme,
        hide: Iterable[str],
        colour_by: str | None,
        highlight: Hexes,
    ) -> None:
        self.view, self.layout, self.theme = view, layout, theme
        self.shown, self.highlight = _all_but(hide), _places(highlight)
        self.land = Land(view, layout)
        self.colouring = colouring(self.land, colour_by, theme) if colour_by else None
        self._offshore = water.offshore(self.land)

        self._rivers = ways.rivers_shown(view, layout)
        self.rivers, self._river_widths = ways.river_courses(self._rivers, layout)
        self.roads = ways.road_courses(view, layout)
        self.borders = ways.border_courses(self.land)
        self._on_ways = self.land.cells_along([self.rivers, self.roads])
        self.tracks = trails.tracks(view.trail, theme) if "trail" in self.shown else []

        sites = site_marks(view, layout)
        # Only these shape the terrain, or a clearing would give a hidden site away when sites are not drawn.
        self._known = [site for site in sites if not site.hidden]
        self.sites = sites if "sites" in self.shown else []
        self.tokens = [crown(site) for site in self.sites if site.capital]
        self.tokens += rumour_marks(view, layout) if "rumours" in self.shown else []
        self.deeds = factions.faction_marks(view, layout) if "factions" in self.shown else []
        self.aims = factions.aims(view, layout)[: None if "factions" in self.shown else 0]
        self.flags = trails.party_marks(view, layout) if "trail" in self.shown else []

    def terrain(self) -> Image.Image:
        land, theme, offshore = self.land, self.theme, self._offshore
        image = land.enlarged(
            ground.wash(land, offshore, theme, self.colouring.of_hexes if self.colouring else None)
        )
        water.draw_coasts(image, land, offshore, theme)
        if not self.colouring:
            cleared = self._on_ways | land.cells_round(
                (site.at, 0.3 * site.pixels) for site in self._known if site.rank
            )
            reach = self.layout.hex_pixels
            farmed = land.cells_round(
                (site.at, (0.5 + 0.35 * site.rank) * reach) for site in self._known if site.rank
            )
            draw_scenery(image, land, offshore, cleared, farmed, self.view.rivers, theme)
            if theme.glows:
                draw_glow(image, land, self._known)
        ground.draw_fog(image, land, theme)
        return image

    def labelled(self) -> Board:
        lines = self._on_ways | self.land.cells_along(track.pieces(self.layout) for track in self.tracks)
        marks = self.sites + self.tokens + self.deeds + self.flags
        board = Board(self.land, lines, marks)
        if "labels" in self.shown:
            rivers = self._rivers if "rivers" in self.shown else self._rivers.clear()
            place_labels(board, marks, rivers, self.rivers, self.theme)
        return board

    def draw_lines(self, image: Image.Image, board: Board) -> None:
        """What lies between the terrain and the trails."""
        land, layout, theme = self.land, self.layout, self.theme
        if "grid" in self.shown:
            grid.draw_grid(image, land, self._offshore, theme)
        if "borders" in self.shown:
            for width, stroke in ways.border_styles(theme, layout.pen):
                ways.draw_way(image, land, self.borders, width, stroke, self._offshore)
        if "rivers" in self.shown:
            stroke = ways.river_stroke(self.view, theme, layout.pen)
            ways.draw_way(image, land, self.rivers, self._river_widths, stroke, self._offshore)
        if "roads" in self.shown:
            ways.draw_way(image, land, self.roads, *ways.road_style(theme, layout.hex_pixels, layout.pen))
        if self.highlight.height:
            grid.draw_highlight(image, layout, self.highlight, theme)
        if "addresses" in self.shown:
            colours = self.colouring.of_hexes if self.colouring else ground.terrain_colours(land, theme)
            crossed = self._on_ways | land.cells_along([self.borders])
            grid.draw_addresses(image, land, colours, board.taken, crossed, theme)

    def draw_top(self, image: Image.Image, board: Board) -> None:
        """Trails, symbols, names and the parties' flags."""
        trails.draw_tracks(image, self.tracks, self.layout, self.theme)
        factions.draw_aims(image, self.aims, self.theme, self.layout.pen)
        draw_marks(image, self.sites + self.tokens, self.theme)
        draw_marks(image, self.deeds, self.theme)
        board.draw(image)
        draw_marks(image, self.flags, self.theme)
