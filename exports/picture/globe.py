"""A whole planet as the two hemispheres of an old atlas."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from exports.canvas.image import Picture
from exports.canvas.lettering import Style, legible, wrapped, write
from exports.style.themes import theme_named

Array = NDArray[Any]
Surface = Callable[[Array], tuple[Array, Array]]
"""From 3 x N points of the unit sphere to their N x 3 colours and N heights in metres (0 at sea)."""

_RADIUS = 460
_MARGIN = 40
_HEADING = 110
_GRATICULE_DEGREES = 30
_METRES_TO_SHADE = 5000


def draw_globe(surface: Surface, title: str, subtitle: str, home: tuple[float, float]) -> Picture:
    """The left hemisphere is centred on the longitude of `home`, a latitude and longitude."""
    theme = theme_named("atlas")
    page = Image.new("RGB", (4 * _RADIUS + 3 * _MARGIN, 2 * _RADIUS + _HEADING + _MARGIN), theme.paper)
    for side in (0, 1):
        disc = _hemisphere(surface, home[1] + 180 * side)
        page.paste(disc, (_MARGIN + side * (2 * _RADIUS + _MARGIN), _HEADING), disc)

    height = math.sin(math.radians(home[0]) / 2) * math.sqrt(2)
    spot = complex(_MARGIN + _RADIUS, _HEADING + _RADIUS * (1 - height))
    pin = Image.new("RGBA", (80, 80))
    ImageDraw.Draw(pin).ellipse((8, 8, 72, 72), theme.accent, theme.halo, 10)
    pin = pin.reduce(4)
    page.paste(pin, (round(spot.real) - 10, round(spot.imag) - 10), pin)
    write(page, "Home", Style("bold", 26, theme.accent, theme.halo), spot + 16, align=0)
    for text, style, top in (
        (title, Style("semibold", 52, theme.ink), 50),
        (subtitle, Style("italic", 26, theme.ink), 98),
    ):
        lines, fitted = wrapped(legible(text), style, page.width - 2 * _MARGIN, 1)
        write(page, "".join(lines), fitted, complex(page.width / 2, top))
    return Picture(page)


def _softened(layers: Array) -> Array:
    for axis in (0, 1, 0, 1):
        layers = np.stack([np.roll(layers, shift, axis) for shift in (-4, -2, 0, 2, 4)]).mean(0, np.float32)
    return layers


def _hemisphere(surface: Surface, middle: float) -> Image.Image:
    """Lambert's equal-area projection, which keeps continents their true size out to the rim."""
    down, across = (np.mgrid[: 2 * _RADIUS, : 2 * _RADIUS].astype(np.float32) + 0.5) / _RADIUS - 1
    out = across * across + down * down
    stretch = np.sqrt(2 - np.minimum(out, 1))
    towards, east, north = 1 - out, across * stretch, -down * stretch
    cos, sin = math.cos(math.radians(middle)), math.sin(math.radians(middle))
    points = np.stack([towards * cos - east * sin, towards * sin + east * cos, north])

    inside = out < 1
    colours, heights = np.zeros((*out.shape, 3), np.float32), np.zeros(out.shape, np.float32)
    colours[inside], heights[inside] = surface(points[:, inside])
    # Woods and fields are far finer than continents; softened, they read as a tint instead of as noise.
    land = (heights > 0)[..., None]
    tint = _softened(colours * land) / np.maximum(_softened(land), 1e-3)
    colours = np.where(land, colours * 0.35 + tint * 0.65, colours)
    shade = 1 + np.clip(sum(np.gradient(heights)) / _METRES_TO_SHADE, -0.25, 0.25)
    for degrees in (np.arcsin(np.clip(north, -1, 1)), np.arctan2(east, towards)):
        band = np.floor(np.degrees(degrees) / _GRATICULE_DEGREES)
        shade *= np.where((band != np.roll(band, 1, 0)) | (band != np.roll(band, 1, 1)), 0.88, 1)
    from_rim = (1 - np.sqrt(out)) * _RADIUS
    shade *= np.clip(from_rim - 2, 0.25, 1) * (1 - 0.14 * out * out)
    pixels = np.dstack([colours * shade[..., None], np.clip(from_rim, 0, 1) * 255])
    return Image.fromarray(np.clip(pixels, 0, 255).astype(np.uint8))
