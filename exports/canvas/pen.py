"""Small antialiased drawings, and stamping them on a picture. Points are complex numbers."""

import cmath
import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from exports.canvas.layout import Array
from exports.style.themes import Colour

Points = Sequence[complex]


def curve(start: complex, control: complex, end: complex, steps: int = 8) -> list[complex]:
    shares = [step / steps for step in range(steps + 1)]
    return [(1 - t) ** 2 * start + 2 * t * (1 - t) * control + t * t * end for t in shares]


def oval(centre: complex, across: float, down: float | None = None, sides: int = 20) -> list[complex]:
    turns = [cmath.rect(1, math.tau * side / sides) for side in range(sides)]
    return [centre + complex(turn.real * across, turn.imag * (down or across)) for turn in turns]


class Pen:
    """A transparent sheet `width` by `height` units, with `unit` pixels to each, and 0 at its centre."""

    def __init__(self, width: float, height: float, unit: float) -> None:
        size = 2 * math.ceil(width * unit / 2), 2 * math.ceil(height * unit / 2)
        self._fineness = 4 if max(size) < 72 else 3
        self._sheet = Image.new("RGBA", (size[0] * self._fineness, size[1] * self._fineness))
        self._draw = ImageDraw.Draw(self._sheet)
        self._scale = unit * self._fineness
        self._centre = complex(*self._sheet.size) / 2

    def _placed(self, points: Points) -> list[tuple[float, float]]:
        scale, x, y = self._scale, self._centre.real, self._centre.imag
        return [(point.real * scale + x, point.imag * scale + y) for point in points]

    def fill(self, points: Points, colour: Colour) -> None:
        self._draw.polygon(self._placed(points), colour)

    def line(self, points: Points, colour: Colour, width: float) -> None:
        placed, pixels = self._placed(points), max(2, round(width * self._scale))
        self._draw.line(placed, colour, pixels)
        if pixels > 7:
            for point in placed:
                self._draw.circle(point, pixels / 2 - 0.7, colour)

    def shape(self, points: Points, colour: Colour, outline: Colour, width: float) -> None:
        self.fill(points, colour)
        self.line([*points, points[0]], outline, width)

    def sprite(self, fade: tuple[float, float] | None = None) -> Image.Image:
        """The drawing. Between the two heights of `fade` it melts into the ground."""
        sprite = self._sheet.reduce(self._fineness)
        if fade:
            heights = (np.arange(sprite.height) + 0.5 - sprite.height / 2) * self._fineness / self._scale
            veil = Image.fromarray(np.interp(heights, fade, (255, 0)).astype(np.uint8)[:, None])
            sprite.putalpha(ImageChops.multiply(sprite.getchannel("A"), veil.resize(sprite.size)))
        return sprite


def tinted(mask: Image.Image, colour: Colour) -> Image.Image:
    """A sprite of one colour, in the shape of a mask."""
    sprite = Image.new("RGBA", mask.size, colour[:3])
    sprite.putalpha(ImageChops.multiply(mask, Image.new("L", mask.size, colour[3])) if colour[3:] else mask)
    return sprite


def haloed(sprite: Image.Image, colour: Colour, radius: float, opacity: float = 0.9) -> Image.Image:
    """A sprite with a soft rim, which needs about twice `radius` of clear space round it."""
    spread = np.asarray(sprite.getchannel("A").filter(ImageFilter.GaussianBlur(radius)))
    halo = tinted(Image.fromarray(np.minimum(spread, np.uint8(51 * opacity)) * np.uint8(5)), colour)
    halo.alpha_composite(sprite)
    return halo


def stamp(image: Image.Image, sprite: Image.Image, centre: complex) -> None:
    corner = round(centre.real - sprite.width / 2), round(centre.imag - sprite.height / 2)
    image.paste(sprite, corner, sprite)


def stamp_all(image: Image.Image, sprites: Sequence[Image.Image], kinds: Array, centres: Array) -> None:
    """Stamp `sprites[kind]` at each centre, in order."""
    sizes = np.array([sprite.size for sprite in sprites], int).reshape(-1, 2)[kinds]
    corners = (np.stack([centres.real, centres.imag], axis=1) - sizes / 2).round().astype(int)
    for kind, (left, top) in zip(kinds.tolist(), corners.tolist(), strict=True):
        image.paste(sprites[kind], (left, top), sprites[kind])
