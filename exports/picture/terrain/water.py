"""Coasts. One field, the distance from the shore, gives the beach, the inked line, ripples and depths."""

import numpy as np
from PIL import Image

from exports.canvas import fields
from exports.canvas.layout import Array
from exports.picture.terrain.land import WATERS, Land
from exports.style.palette import NATURE
from exports.style.themes import WHITE, Colour, Theme, faded, mix, rgb

_DEPTH_BANDS = (0.55, 1.2, 2.1)
_FARTHEST, _INLAND = 2.6, -0.22
_SAND, _DEEP = rgb(NATURE["sand"]), rgb(NATURE["deep"])


def _reach(land: Land) -> float:
    """The unit of the distances above, in pixels: a hex, or more where hexes are tiny."""
    return max(land.layout.hex_pixels, 30)


def offshore(land: Land) -> Array:
    """For each cell, how many pixels it lies out from the shore; negative on land."""
    wet = fields.blurred(land.showing(*WATERS)[land.under], max(0.8, 0.2 * land.cells_per_hex))
    # Coves and points, too small to move the shore off its hexes.
    wet += (
        wet
        * (1 - wet)
        * (0.42 * land.noise(max(0.24, 3.5 / land.cells_per_hex), 10) + 0.6 * land.noise(0.75, 15))
    )
    down, across = np.gradient(wet)
    # Close to the shore, height over slope is the distance to a small part of a cell.
    near = (wet - 0.5) / np.maximum(np.sqrt(down * down + across * across), 1e-3)
    farthest = _FARTHEST * _reach(land) / land.cell_pixels
    far = _swept(np.where(near < 1.2, np.maximum(near, 0.2), farthest), farthest)
    rounded = fields.smoothed(far, farthest / 6) * (1 + 0.05 * land.grain)
    far += (rounded - far) * np.clip(far * 7 / farthest - 1, 0, 1)
    return np.asarray(np.where(near < 1.2, near, far) * land.cell_pixels)


def _swept(distance: Array, farthest: float) -> Array:
    """Carry distances outwards along eight directions, in strides that double."""
    sixteenths = (distance * 16).astype(np.int16)
    height, width = distance.shape
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
        stride = 1
        while stride < min(farthest, height, width):
            rows, cols = down * stride, across * stride
            here = sixteenths[rows:, max(cols, 0) : width + min(cols, 0)]
            there = sixteenths[: height - rows, max(-cols, 0) : width + min(-cols, 0)]
            cost = round(16 * abs(complex(rows, cols)))
            np.minimum(here, there + cost, out=here)
            np.minimum(there, here + cost, out=there)
            stride *= 2
    return sixteenths.astype(np.float32) / 16


def _ramp(theme: Theme, reach: float, pen: float) -> fields.Ramp:
    shore = mix(theme.outline, theme.tone(_DEEP), 0.45) if theme.washed else theme.ink
    shore = mix(shore, theme.water_ink, 0.7 * theme.glows)
    foam = mix(theme.tone(WHITE), theme.water_ink, 0.4 * theme.glows)
    if not theme.washed:
        foam = mix(WHITE, theme.ink, 0.2)
    sand, deep, line = theme.tone(_SAND), theme.tone(_DEEP), 0.85 * pen
    ramp: list[tuple[float, Colour]] = [
        (-0.16 * reach, faded(sand, 0)),
        (-line - 0.5, faded(sand, 0.75)),
        (-line + 0.4, faded(shore, 0.95)),
        (line - 0.4, faded(shore, 0.95)),
        (line + 0.5, faded(foam, 0.62)),
    ]
    ripples = ((0.11, 0.5, 0.5), (0.23, 0.4, 0.34), (0.38, 0.33, 0.2)) if reach > 30 else ((0.16, 0.45, 0.3),)
    for distance, paleness, strength in ripples:
        ripple = faded(mix(foam, shore, 0.75), strength) if theme.washed else faded(shore, strength * 1.7)
        at, calm = distance * reach, faded(foam, paleness)
        ramp += [(at - 1.1 * pen**0.5, calm), (at, ripple), (at + 1.1 * pen**0.5, calm)]
    if not theme.washed:
        return [*ramp, (_DEPTH_BANDS[1] * reach, faded(foam, 0))]
    bands = (faded(foam, 0.3), faded(foam, 0.16), faded(foam, 0.03), faded(deep, 0.09))
    for distance, inner, outer in zip(_DEPTH_BANDS, bands, bands[1:], strict=False):
        ramp += [(distance * reach - 1, inner), (distance * reach + 1, outer)]
    return ramp


def draw_coasts(image: Image.Image, land: Land, distance: Array, theme: Theme) -> None:
    reach = _reach(land)
    # Half of the 256 codes are spent close to the shore, where the inked line and the ripples need them.
    close = 4 * land.layout.pen
    stops = np.array([_INLAND * reach, -close, close, 0.42 * reach, _FARTHEST * reach], np.float32)
    codes_at = (0, 14, 54, 124, 255)
    codes = np.interp(distance, stops, codes_at) + 0.5
    palette = fields.shades(_ramp(theme, reach, land.layout.pen), np.interp(np.arange(256), codes_at, stops))
    land.paint(image, codes, palette)
