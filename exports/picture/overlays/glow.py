"""Light on the night map: bioluminescence, and the lamps of settlements."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageChops

from exports.canvas import fields
from exports.canvas.layout import Array
from exports.canvas.pen import stamp
from exports.picture.overlays.marks import Mark
from exports.picture.terrain.land import Land
from exports.picture.terrain.ways import centres
from exports.style.palette import NATURE
from exports.style.themes import WHITE, Colour, faded, mix, rgb

GLOW, _BLUE_GLOW, _LAMP = rgb(NATURE["glow"]), rgb(NATURE["blue_glow"]), rgb(NATURE["lamp"])
_MOST_MOTES = 9


def brightness(level: ArrayLike) -> Array:
    """From a level of 1 to 100. Levels are evenly spread, so only the highest may shine or all would."""
    return np.asarray(np.divide(level, 100) ** 6)


@lru_cache(maxsize=32)
def light_sprite(colour: Colour, radius: int, core: float) -> Image.Image:
    span = np.linspace(-1, 1, 2 * radius + 1)
    ramp = [(0, faded(mix(colour, WHITE, 0.75), core)), (0.2, faded(colour, core * 0.7))]
    ramp += [(0.45, faded(colour, core * 0.25)), (1, faded(colour, 0))]
    return Image.fromarray(fields.shades(ramp, np.hypot(span[:, None], span[None, :])))


def draw_glow(image: Image.Image, land: Land, marks: list[Mark]) -> None:
    layout = land.layout
    strength = brightness(land.numbers("bioluminescence"))
    # Under deep water the light is dimmed, which keeps the shape of the land.
    strength[land.showing("sea")] *= 0.45
    haze = fields.smoothed(strength[land.under], max(1.5, 0.45 * land.cells_per_hex)) * (1 + 0.3 * land.grain)
    hues = fields.shades([(-0.5, _BLUE_GLOW), (0.1, GLOW)], land.noise(6, 9))
    light = (hues * np.clip(haze * 0.46, 0, 1)[..., None]).astype(np.uint8)
    image.paste(ImageChops.screen(image, land.enlarged(Image.fromarray(light))))

    cols, rows = land.hexes["col"].to_numpy(), land.hexes["row"].to_numpy()
    middles, room = centres(land.hexes), min(1, layout.hex_pixels / 64) ** 2
    for mote in range(_MOST_MOTES):
        lit = fields.jitter(cols, rows, 20 + mote) < strength[:-1] * room
        spot = np.sqrt(fields.jitter(cols, rows, 40 + mote)) * np.exp(
            7j * fields.jitter(cols, rows, 60 + mote)
        )
        sprite = light_sprite(GLOW, round((4 + mote % 3 * 1.5) * layout.pen), 1)
        for place in layout.pixels((middles + 0.48 * spot)[lit]).tolist():
            stamp(image, sprite, place)
    for mark in marks:
        if mark.rank:
            stamp(image, light_sprite(_LAMP, mark.pixels, 0.9), mark.at)
