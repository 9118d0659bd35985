"""Scatters terrain symbols on lattices that ignore the hexes, so that woods and ranges read as masses."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from exports.canvas.fields import jitter
from exports.canvas.layout import USUAL_HEX_PIXELS, Array
from exports.picture.terrain.land import Land
from exports.style.themes import Colour, Theme
from exports.symbols.terrain_art import SCENERY, Scenery, terrain_sprite

_VARIANTS = 4
_SMALLEST_UNIT = 34

Batch = tuple[Image.Image, Array]
"""A sprite, and the pixels at which it stands."""


def _unit(hex_pixels: int) -> float:
    """Symbols stop shrinking while they can still be made out, and close up they multiply as they grow."""
    if hex_pixels > USUAL_HEX_PIXELS:
        return float(USUAL_HEX_PIXELS * (hex_pixels / USUAL_HEX_PIXELS) ** 0.75)
    return max(hex_pixels, _SMALLEST_UNIT)


def _lattice(land: Land, spacing: complex) -> tuple[Array, Array]:
    """Staggered and shaken points over the picture, in pixels, with a number from 0 to 1 for each."""
    layout = land.layout
    start = layout.origin * layout.hex_pixels
    end = start + complex(layout.width, layout.height)
    across = np.arange(start.real // spacing.real - 1, end.real / spacing.real + 1).astype(int)[None, :]
    down = np.arange(start.imag // spacing.imag - 1, end.imag / spacing.imag + 1).astype(int)[:, None]
    x = (across + down % 2 / 2 + 0.55 * jitter(across, down, 11)) * spacing.real
    y = (down + 0.55 * jitter(across, down, 12)) * spacing.imag
    return (x + 1j * y - start).ravel(), jitter(across, down, 13).ravel()


def _batches(
    land: Land, scenery: Scenery, inside: Array, blocked: Array, colour: Colour, theme: Theme
) -> Iterator[Batch]:
    unit = _unit(land.layout.hex_pixels)
    points, luck = _lattice(land, scenery.spacing * unit)
    # In black ink a full wood would drown the names.
    share = scenery.share * (1 if theme.washed or scenery.fade else 0.68)
    chosen = land.sample(inside, points) & (luck < share)
    points, luck = points[chosen], luck[chosen] / share
    footprint = scenery.footprint(unit)
    surroundings = np.array([-0.6, 0.6, -0.55j, 0.45j]) * unit
    heart = land.sample(inside, points[:, None] + surroundings).mean(axis=1)
    wanted = 1 + (heart**2 * (0.45 + 0.54 * (luck * 97 % 1)) * (len(scenery.sizes) - 1)).astype(int)
    # Each takes the largest size, up to the one it wants, that keeps clear of water, roads and towns.
    grades = np.full(len(points), -1)
    for grade, size in enumerate(scenery.sizes):
        fits = ~land.sample(blocked, points[:, None] + footprint * size).any(axis=1)
        grades[fits & (wanted >= grade)] = grade
    kinds = grades * _VARIANTS + (luck * _VARIANTS).astype(int) % _VARIANTS
    for kind in sorted(set(kinds[grades >= 0].tolist())):
        size = scenery.sizes[kind // _VARIANTS]
        yield terrain_sprite(scenery, colour, theme, unit, size, kind % _VARIANTS), points[kinds == kind]


def scattered(land: Land, number: int, blocked: Array, theme: Theme) -> Iterator[Batch]:
    """The symbols of one of the land's covers."""
    cover = land.covers[number]
    return _batches(land, SCENERY[cover.symbol], land.covered == number, blocked, cover.colour, theme)


def waves(land: Land, number: int, offshore: Array, theme: Theme) -> Iterator[Batch]:
    return scattered(land, number, offshore < 0.8 * _unit(land.layout.hex_pixels), theme)
