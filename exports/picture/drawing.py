"""Draws a view as a map, layer by layer."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import polars as pl
from PIL import Image

from exports.errors import ExportError
from exports.picture import LAYERS, framing, grid, ground, trails, water, ways
from exports.picture.colouring import colouring
from exports.picture.glow import draw_glow
from exports.picture.image import Picture
from exports.picture.labels import place_labels
from exports.picture.land import Land, within
from exports.picture.layout import Area, Layout
from exports.picture.legend import Section, Swatches
from exports.picture.lettering import can_letter
from exports.picture.marks import crown, draw_marks, rumour_marks, site_marks
from exports.picture.page import Page
from exports.picture.placement import Board, Label
from exports.picture.scenery import draw_scenery
from exports.picture.themes import Theme, theme_named
from exports.view import View


@dataclass(frozen=True, repr=False)
class MapPicture(Picture):
    """A map. `layout` says where each hex is in it, and `labels` where each name is."""

    layout: Layout
    labels: tuple[Label, ...]
    terrain: Image.Image
    """The land, sea and fog with nothing drawn over them, and no margin."""

    @cached_property
    def ground(self) -> Image.Image:
        """The terrain alone, at the size and place that it has in `image`."""
        ground = Image.new("RGB", self.image.size, self.image.getpixel((0, 0)))
        ground.paste(self.terrain, (self.layout.left, self.layout.top))
        return ground


def draw(
    view: View,
    *,
    theme: str = "atlas",
    colour_by: str | None = None,
    around: tuple[int, int] | None = None,
    radius: int = 7,
    area: Area | None = None,
    hex_pixels: int | None = None,
    highlight: pl.DataFrame | Iterable[tuple[int, int]] = (),
    hide: Iterable[str] = (),
    bare: bool = False,
) -> MapPicture:
    """Draw all that the view holds, an `area` of it, or the hexes within `radius` of `around`.

    Hexes are given as (col, row). `colour_by` is a column of the hexes, `hide` names any of `LAYERS`, and
    a `bare` map has no frame, title or legend. The same view and options give the same picture.
    """
    colours = theme_named(theme)
    layout = framing.layout_of(framing.chosen_area(view, area, around, radius), hex_pixels)
    page = Page(layout, colours)
    framing.check_size(*((layout.width, layout.height) if bare else page.size()))
    drawing = _Drawing(view, layout, colours, _layers(hide), colour_by, _places(highlight))
    terrain = drawing.terrain()
    image = terrain.copy()
    labels = drawing.overprint(image)
    if bare:
        return MapPicture(image, layout, tuple(labels), terrain)
    legend = drawing.legend(Swatches(colours, page.swatch_pixels))
    unlettered = not can_letter("".join(mark.name for mark in drawing.marks))
    image = page.compose(image, view, within(view.hexes, layout), legend, unlettered)
    left, top = page.corner
    moved = (
        Label(label.text, label.kind, (x0 + left, y0 + top, x1 + left, y1 + top))
        for label in labels
        for x0, y0, x1, y1 in [label.box]
    )
    return MapPicture(image, replace(layout, left=left, top=top), tuple(moved), terrain)


def _layers(hide: Iterable[str]) -> set[str]:
    hidden = {str(name).strip().lower() for name in ([hide] if isinstance(hide, str) else hide)}
    if unknown := hidden - set(LAYERS):
        raise ExportError(f"There is no layer {min(unknown)!r} to hide. Choose from {', '.join(LAYERS)}.")
    return set(LAYERS) - hidden


def _places(hexes: pl.DataFrame | Iterable[tuple[int, int]]) -> pl.DataFrame:
    if not isinstance(hexes, pl.DataFrame):
        return pl.DataFrame(list(hexes), {"col": pl.Int32, "row": pl.Int32}, orient="row")
    if not {"col", "row"} <= set(hexes.columns):
        raise ExportError("A frame of hexes to highlight needs its col and row columns.")
    return hexes.select("col", "row").drop_nulls()


class _Drawing:
    """Everything that one picture shows, worked out in its pixels."""

    def __init__(
        self,
        view: View,
        layout: Layout,
        theme: Theme,
        layers: set[str],
        colour_by: str | None,
        highlight: pl.DataFrame,
    ) -> None:
        self.view, self.layout, self.theme, self.layers, self.highlight = (
            view,
            layout,
            theme,
            layers,
            highlight,
        )
        self.land = Land(view, layout)
        self.offshore = water.offshore(self.land)
        self.colouring = colouring(self.land, colour_by, theme) if colour_by else None
        self.rivers = ways.rivers_shown(view, layout)
        self.river_courses, self.river_widths = ways.river_courses(self.rivers, layout)
        self.roads = ways.road_courses(view, layout)
        self.on_ways = self.land.cells_along([self.river_courses, self.roads])
        self.borders = ways.border_courses(self.land)
        self.tracks = trails.tracks(view.trail, theme) if "trail" in layers else []
        self.all_sites = site_marks(view, layout)
        self.sites = self.all_sites if "sites" in layers else []
        self.tokens = [
            *(crown(site) for site in self.sites if site.capital),
            *(rumour_marks(view, layout) if "rumours" in layers else []),
            *trails.party_marks(self.tracks, layout),
        ]
        self.marks = self.sites + self.tokens

    def terrain(self) -> Image.Image:
        land, theme, offshore = self.land, self.theme, self.offshore
        image = land.enlarged(
            ground.wash(land, offshore, theme, self.colouring.of_hexes if self.colouring else None)
        )
        if offshore.max() > 0:
            water.draw_coasts(image, land, offshore, theme)
        # A clearing would give a hidden site away when the sites are not drawn.
        known = [site for site in self.all_sites if not site.hidden]
        cleared = self.on_ways | land.cells_round((site.at, 0.4 * site.pixels) for site in known)
        reach = self.layout.hex_pixels
        farmed = land.cells_round((site.at, (0.55 + 0.25 * site.rank) * reach) for site in known if site.rank)
        if not self.colouring:
            draw_scenery(image, land, offshore, cleared, farmed, self.view.rivers, theme)
            if theme.glows:
                draw_glow(image, land, self.sites)
        ground.draw_fog(image, land, theme)
        return image

    def overprint(self, image: Image.Image) -> list[Label]:
        """Draw the layers over the terrain."""
        land, layout, theme, layers, offshore = self.land, self.layout, self.theme, self.layers, self.offshore
        if "grid" in layers:
            grid.draw_grid(image, layout, theme)
        if "borders" in layers:
            for width, stroke in ways.border_styles(theme, layout.pen):
                ways.draw_way(image, land, self.borders, width, stroke, offshore)
        if "rivers" in layers:
            stroke = ways.river_stroke(self.view, theme, layout.pen)
            ways.draw_way(image, land, self.river_courses, self.river_widths, stroke, offshore)
        if "roads" in layers:
            ways.draw_way(image, land, self.roads, *ways.road_style(theme, layout))
        board = self._labelled()
        if "addresses" in layers:
            colours = self.colouring.of_hexes if self.colouring else ground.terrain_colours(land, theme)
            grid.draw_addresses(image, land, colours, board.taken, theme)
        if self.highlight.height:
            grid.draw_highlight(image, layout, self.highlight, theme)
        trails.draw_tracks(image, self.tracks, layout, theme)
        draw_marks(image, self.marks, theme)
        board.draw(image)
        return board.labels

    def _labelled(self) -> Board:
        lines = self.on_ways | self.land.cells_along(track.pieces(self.layout) for track in self.tracks)
        board = Board(self.land, lines, self.marks)
        if "labels" in self.layers:
            rivers = self.rivers if "rivers" in self.layers else self.rivers.clear()
            place_labels(board, self.marks, rivers, self.river_courses, self.theme)
        return board

    def legend(self, swatches: Swatches) -> list[Section]:
        theme, pen = self.theme, swatches.pixels / 40
        if self.colouring:
            terrain = (
                self.colouring.title,
                [(swatches.colour(colour), name) for name, colour in self.colouring.legend],
            )
        else:
            terrain = "Terrain", [(swatches.cover(cover), cover.name) for cover in self.land.covers_shown()]
        lines = {
            "rivers": ("River", self.river_courses, [(6 * pen, ways.river_stroke(self.view, theme, pen))]),
            "roads": ("Road", self.roads, [ways.road_style(theme, self.layout)]),
            "borders": ("Border", self.borders, ways.border_styles(theme, pen)),
        }
        signs = swatches.marks([mark for mark in self.marks if mark.rank or mark in self.tokens])
        signs += [
            (swatches.line(*styles), name)
            for layer, (name, pieces, styles) in lines.items()
            if layer in self.layers and len(pieces)
        ]
        for track in self.tracks:
            whose = f"{track.party}: " if any(other.party != track.party for other in self.tracks) else ""
            signs.append((swatches.line(track.style(theme, pen)), f"{whose}{track.name.capitalize()} trail"))
        signs += [(trails.camp_sprite(track.colour, theme, pen), "Camp") for track in self.tracks[:1]]
        signs += [(swatches.highlight(), "Highlighted")] * bool(self.highlight.height)
        signs += [(swatches.colour(theme.paper), "Unexplored")] * bool(self.land.unknown.any())
        signs += [swatches.hidden(site) for site in [site for site in self.sites if site.hidden][:1]]
        glowing = theme.glows and not self.colouring and "bioluminescence" in self.land.hexes.columns
        return [
            terrain,
            ("Bioluminescence", [(swatches.glow(level), f"Level {level}") for level in (80, 100) if glowing]),
            ("Signs", signs),
            ("Sites", swatches.marks([site for site in self.sites if not site.rank])),
        ]
