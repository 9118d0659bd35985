"""The wash of colour under everything, with its hill shading, and the fog over it."""

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from exports.canvas import fields
from exports.canvas.layout import Array
from exports.picture.terrain.land import WATERS, Land
from exports.style.themes import Theme, faded, mix

_ROUGHNESS = {"peaks": 1.0, "snow": 1.0, "canyon": 0.8, "hills": 0.65, "snowy hills": 0.65, "dunes": 0.3}
_LEVEL_ROUGHNESS = 0.22
_METRES_A_SHADE, _DEEPEST_METRES = 3500, -2500


def terrain_colours(land: Land, theme: Theme) -> Array:
    """For each hex, the colour of its cover."""
    colours = [theme.tone(cover.colour) if theme.washed else theme.paper for cover in land.covers]
    return np.array([*colours, theme.paper], np.uint8)[land.cover_of]


def _cells(colours: Array, under: Array) -> Image.Image:
    return Image.fromarray(colours.take(under, axis=0))


def _light(land: Land, dry: Array) -> Image.Image:
    """How brightly a sun in the north-west lights each cell, with 128 for level ground."""
    span = max(2.0, land.cells_per_hex * 0.7)
    metres = fields.smoothed(land.numbers("elevation")[land.under], span)
    height = np.maximum(metres, 0) / _METRES_A_SHADE
    by_cover = [_ROUGHNESS.get(cover.symbol, _LEVEL_ROUGHNESS) for cover in land.covers]
    roughness = fields.smoothed(np.array([*by_cover, 0], np.float32)[land.cover_of][land.under], span)
    folds = land.noise(max(0.9, 5 / land.cells_per_hex), 5)
    down, across = np.gradient(height + roughness * (0.12 - 0.075 * np.abs(folds) + 0.008 * land.grain))
    slope = np.tanh((down + across) * (4 * max(land.cells_per_hex, 12))) * dry
    depth = np.clip(metres / _DEEPEST_METRES, 0, 1) * ~dry
    mottle = 3.5 * land.noise(2.3, 6) + 1.5 * land.grain
    return Image.fromarray(
        (128 + (13 if land.hex_by_hex else 24) * slope - 16 * depth + mottle).astype(np.uint8)
    )


def _keeping_to_hexes(land: Land) -> Array:
    """The hex whose colour each cell takes: its own, except where the shore wanders."""
    wet = land.showing(*WATERS)
    return np.where(wet.take(land.under) != wet.take(land.exactly_under), land.under, land.exactly_under)


def wash(land: Land, offshore: Array, theme: Theme, data_colours: Array | None) -> Image.Image:
    """The coloured ground, in cells. Colours that stand for data are not shaded."""
    if data_colours is not None:
        return _cells(data_colours, _keeping_to_hexes(land))
    cells = _cells(terrain_colours(land, theme), _keeping_to_hexes(land) if land.hex_by_hex else land.under)
    if not theme.washed:
        return cells
    # Colours bleed like wet paint, but barely past the grid, and not across a shore.
    bled = cells.filter(ImageFilter.BoxBlur(0.4 if land.hex_by_hex else 0.11 * land.cells_per_hex))
    off_the_shore = np.clip(np.abs(offshore) * (255 / (0.25 * land.layout.hex_pixels)), 0, 255)
    cells.paste(bled, mask=Image.fromarray(off_the_shore.astype(np.uint8)))
    light = _light(land, ~land.showing(*WATERS)[land.under])
    return ImageChops.hard_light(cells, light.convert("RGB"))


def draw_fog(image: Image.Image, land: Land, theme: Theme) -> None:
    """Unknown land is blank paper, clouded a little, that thins out over the edge of the known."""
    if not land.unknown.any():
        return
    thickness = land.fog
    clouds = 0.6 * land.noise(2.6, 7) + 0.3 * land.noise(1.0, 8) + 0.1 * land.grain
    edge = np.clip((thickness - 0.3 + 0.08 * land.grain) / 0.6, 0, 1)
    codes = edge * 160 + np.clip(thickness * 8 - 7, 0, 1) * np.clip(40 + 48 * clouds, 0, 95)
    cloud = mix(theme.paper, theme.land_ink, 0.13 * theme.washed)
    ramp = [(0, faded(theme.paper, 0)), (150, faded(theme.paper, 1)), (255, faded(cloud, 1))]
    palette = fields.shades(ramp, np.arange(256))
    land.paint(image, codes, palette)
