"""Several maps side by side, to choose from."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from exports.canvas.image import Picture
from exports.canvas.lettering import Style, legible, shortened, write
from exports.errors import ExportError
from exports.picture import framing
from exports.picture.drawing import draw
from exports.style.themes import theme_named
from exports.view import View

_WIDTH, _HEIGHT, _GAP, _CAPTION = 640, 560, 28, 70
_FINENESS = 1.7
"""Each map is drawn this much larger and then reduced, which keeps its woods and towns."""


def side_by_side(views: Sequence[View], theme: str = "atlas", columns: int | None = None) -> Picture:
    """A small map of each view, over its title and subtitle."""
    if not views or (columns is not None and columns < 1):
        raise ExportError("A contact sheet needs at least one map and one column.")
    colours, columns = theme_named(theme), columns or math.ceil(math.sqrt(len(views)))
    cell = _WIDTH + _GAP, _HEIGHT + _CAPTION + _GAP
    size = columns * cell[0] + _GAP, math.ceil(len(views) / columns) * cell[1] + _GAP
    framing.check_size(*size)
    sheet = Image.new("RGB", size, colours.paper)
    captions = (Style("semibold", 30, colours.accent), 26), (Style("italic", 22, colours.ink), 56)
    for number, view in enumerate(views):
        pixels = framing.pixels_to_fit(framing.whole_area(view), _WIDTH * _FINENESS, _HEIGHT * _FINENESS)
        small = draw(view, theme=theme, hex_pixels=pixels, hide=("grid", "addresses"), bare=True).image
        small.thumbnail((_WIDTH, _HEIGHT), Image.Resampling.LANCZOS)
        middle, foot = (
            _GAP + number % columns * cell[0] + _WIDTH // 2,
            _GAP + number // columns * cell[1] + _HEIGHT,
        )
        left, top = middle - small.width // 2, foot - small.height
        sheet.paste(small, (left, top))
        ImageDraw.Draw(sheet).rectangle(
            (left - 2, top - 2, left + small.width + 1, foot + 1), None, colours.ink, 2
        )
        for text, (style, drop) in zip((view.title, view.subtitle), captions, strict=True):
            write(sheet, shortened(legible(text), style, _WIDTH), style, complex(middle, foot + drop))
    return Picture(sheet)
