"""Smooth fields of numbers over a picture, and how they become paint."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageFilter

from exports.canvas.layout import Array
from exports.style.themes import Colour

Ramp = Sequence[tuple[float, Colour]]
"""Colours at rising values, blended in between."""


def jitter(across: Array, down: Array, salt: int) -> Array:
    """A number from 0 to 1 for each pair of integers, the same every time."""
    bits = across.astype(np.uint32) * np.uint32(0x9E3779B1) + down.astype(np.uint32) * np.uint32(0x85EBCA77)
    bits += np.uint32(salt * 0xC2B2AE3D % 2**32)
    for multiplier in (0x7FEB352D, 0x846CA68B):
        bits = (bits ^ (bits >> 15)) * np.uint32(multiplier)
    return np.asarray((bits >> 8).astype(np.float32) / 2**24)


def noise(start: complex, end: complex, size: tuple[int, int], salt: int) -> Array:
    """Smooth noise from -1 to 1 over a box, with a bump to each unit of it."""
    left, top = math.floor(start.real) - 2, math.floor(start.imag) - 2
    across, down = np.arange(left, end.real + 3).astype(int), np.arange(top, end.imag + 3).astype(int)
    lattice = Image.fromarray(jitter(across[None, :], down[:, None], salt) * 2 - 1)
    box = (start.real - left, start.imag - top, end.real - left, end.imag - top)
    return np.asarray(lattice.resize(size, Image.Resampling.BICUBIC, box))


def blurred(mask: Array, radius: float) -> Array:
    """A field of true and false as one from 0 to 1, with soft edges."""
    image = Image.fromarray(mask.astype(np.uint8) * np.uint8(255)).filter(ImageFilter.GaussianBlur(radius))
    return np.asarray(image, np.float32) / 255


def smoothed(field: Array, span: float) -> Array:
    """A field without its detail finer than `span` cells."""
    image = Image.fromarray(field.astype(np.float32, copy=False))
    small = (math.ceil(image.width / span), math.ceil(image.height / span))
    return np.asarray(
        image.resize(small, Image.Resampling.BILINEAR).resize(image.size, Image.Resampling.BICUBIC)
    )


def shades(ramp: Ramp, values: Array) -> Array:
    """The ramp's colour at each value."""
    stops = [stop for stop, _ in ramp]
    channels = zip(*(colour for _, colour in ramp), strict=True)
    return np.stack([np.interp(values, stops, channel) for channel in channels], -1).round().astype(np.uint8)
