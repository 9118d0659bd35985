"""The book's pictures of the map: the whole, pages that can be read, and each region."""

import numpy as np
from PIL import Image, ImageDraw

from exports.books.pdf.parts import Figure, Paper
from exports.books.regions import Region
from exports.canvas.image import encode
from exports.canvas.layout import CORNER, Layout
from exports.picture.drawing import MapPicture

DOTS_A_MM = 7.5
_VEIL = 150
_LEAST_INSET = 12, 6


def jpeg(image: Image.Image) -> Figure:
    # Pillow keeps its options on the image while it saves, and another thread may be saving this one.
    return Figure(encode(image.copy(), format="JPEG", quality=82), "jpg", image.height / image.width)


def whole_page(image: Image.Image, width: float, height: float) -> Figure:
    """On its side, if it is much larger so."""
    upright = jpeg(image).fitted(width, height)
    turned = upright.fitted(height, width)._replace(place="turned")
    return turned if turned.height > 1.15 * upright.height else upright


def sheet_figure(picture: MapPicture, width: float, height: float) -> Figure:
    return jpeg(picture.image).fitted(width, min(height, picture.image.height / DOTS_A_MM))


def _box(layout: Layout) -> tuple[int, int, int, int]:
    return layout.left, layout.top, layout.left + layout.width, layout.top + layout.height


def cover(picture: MapPicture) -> Figure:
    """The land alone, without its ragged edge."""
    (left, top, right, bottom), edge = _box(picture.layout), picture.layout.hex_pixels // 2
    return jpeg(picture.ground.crop((left + edge, top + edge, right - edge + 1, bottom - edge + 1)))


def inset(picture: MapPicture, region: Region, paper: Paper) -> Figure:
    """The region, with what lies round it veiled."""
    layout, size = picture.layout, picture.layout.hex_pixels
    xs, ys = layout.centre([each.col for each in region.hexes], [each.row for each in region.hexes])
    limits = _box(layout)
    (left, right), (top, bottom) = (
        _widened(centres.min() - size, centres.max() + size, least * size, limits[axis], limits[axis + 2])
        for axis, (centres, least) in enumerate(zip((xs, ys), _LEAST_INSET, strict=True))
    )
    image = picture.image.crop((left, top, right, bottom))
    veil = Image.new("L", image.size, _VEIL)
    pen, corners = ImageDraw.Draw(veil), CORNER * size * 1.02 * np.exp(1j * np.pi / 3 * np.arange(6))
    for centre in xs - left + 1j * (ys - top):
        pen.polygon([(point.real, point.imag) for point in centre + corners], 0)
    image.paste("white", mask=veil)
    return jpeg(image).fitted(paper.column_width, 0.8 * paper.column_width)


def _widened(start: float, end: float, least: float, lowest: int, highest: int) -> tuple[int, int]:
    length = min(max(end - start, least), highest - lowest)
    start = min(max(lowest, (start + end - length) / 2), highest - length)
    return round(start), round(start + length)
