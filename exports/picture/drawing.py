"""Draws a view as a map, on a page or bare."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial

from PIL import Image

from exports.canvas.fonts import FontFile, checked_font
from exports.canvas.image import Picture
from exports.canvas.layout import Area, Layout
from exports.canvas.lettering import can_letter
from exports.picture import framing
from exports.picture.layers import Hexes, Layers
from exports.picture.limits import LAYERS
from exports.picture.margin.frame import Page
from exports.picture.margin.legend import sections
from exports.picture.overlays.placement import Label
from exports.style.themes import Theme, theme_named
from exports.view import View


@dataclass(frozen=True, repr=False)
class MapPicture(Picture):
    """A map. `layout` says where each hex is in it, and `labels` where each name is."""

    layout: Layout
    labels: tuple[Label, ...]
    paint_terrain: Callable[[], Image.Image]

    @cached_property
    def terrain(self) -> Image.Image:
        """The land, sea and fog alone, with no margin. Few ask for it, so it is painted afresh."""
        return self.paint_terrain()

    @cached_property
    def ground(self) -> Image.Image:
        """The terrain alone, at the size and place that it has in `image`."""
        ground = Image.new("RGB", self.image.size, self.image.getpixel((0, 0)))
        ground.paste(self.terrain, (self.layout.left, self.layout.top))
        return ground


def lettered(theme: str, font: FontFile | None) -> Theme:
    return replace(theme_named(theme), font=checked_font(font))


def _terrain(view: View, layout: Layout, theme: Theme, colour_by: str | None) -> Image.Image:
    return Layers(view, layout, theme, LAYERS, colour_by, ()).terrain()


def draw(
    view: View,
    *,
    theme: str = "atlas",
    colour_by: str | None = None,
    around: tuple[int, int] | None = None,
    radius: int = framing.USUAL_RADIUS,
    area: Area | None = None,
    hex_pixels: int | None = None,
    highlight: Hexes = (),
    hide: Iterable[str] = (),
    bare: bool = False,
    font: FontFile | None = None,
) -> MapPicture:
    """Draw all that the view holds, an `area` of it, or the hexes within `radius` of `around`.

    Hexes are given as (col, row). `colour_by` is a column of the hexes, `hide` names any of `LAYERS`, and
    a `bare` map has no frame, title or legend. `font` is a file with letters that ours lack.
    The same view and options give the same picture.
    """
    colours = lettered(theme, font)
    layout = framing.layout_of(framing.chosen_area(view, area, around, radius), hex_pixels)
    plain = partial(_terrain, view, layout, colours, colour_by)
    page = Page(layout, colours)
    framing.check_size(*((layout.width, layout.height) if bare else page.size()))

    layers = Layers(view, layout, colours, hide, colour_by, highlight)
    image, board = layers.terrain(), layers.labelled()
    layers.draw_lines(image, board)
    layers.draw_top(image, board)
    if bare:
        return MapPicture(image, layout, tuple(board.labels), plain, handout=view.handout)

    names = "".join(mark.name for mark in layers.sites + layers.tokens + layers.flags)
    unlettered = not can_letter(names, colours.font)
    image = page.compose(image, view, sections(layers, page.swatch_pixels), unlettered)
    left, top = page.corner
    labels = tuple(label.moved(left, top) for label in board.labels)
    return MapPicture(image, replace(layout, left=left, top=top), labels, plain, handout=view.handout)
