"""The map as the key shows it, and prints it over several pages."""

import math
from typing import NamedTuple

import numpy as np

from exports.books.map_sheets import sheets
from exports.canvas.layout import Layout
from exports.document.webpage import image_url
from exports.picture.drawing import MapPicture

_PRINTED_MM = 180, 240
_LONGEST_SIDE = 5_000


class KeyMap(NamedTuple):
    url: str
    size: tuple[int, int]
    sheets: list[tuple[int, int, int, int]]
    """The parts that are printed a page each: left, top, width and height."""

    @staticmethod
    def of(picture: MapPicture) -> "KeyMap":
        image, whole, boxes = picture.image, picture.layout, []
        for area, _ in sheets(
            (whole.first_col, whole.first_row, whole.last_col, whole.last_row), *_PRINTED_MM
        ):
            part = Layout(*area, whole.hex_pixels)
            corner = whole.pixels(np.asarray(part.origin)).item()
            boxes.append((round(corner.real), round(corner.imag), part.width, part.height))
        url = image_url(image.reduce(math.ceil(max(image.size) / _LONGEST_SIDE)), "JPEG")
        return KeyMap(url, image.size, boxes if len(boxes) > 1 else [])
