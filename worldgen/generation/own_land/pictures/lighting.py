"""Telling what was drawn from the light that fell on it."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from worldgen.generation.own_land.pictures import masks
from worldgen.generation.own_land.pictures.masks import blurred
from worldgen.grid.cells import Column

_FAINTEST_EDGE = 0.004
_PHOTO_GRAIN = 0.0015
_COARSE = 4
"""Light changes slowly, so it is worked out at one pixel in this many."""


@dataclass(frozen=True)
class Light:
    even: Column
    """The logarithm of each pixel's brightness, as it would be in even light."""
    sharp: Column
    """Where the shade changes sharply, or a line is drawn."""
    grain: float
    """The noise of a camera: 0 in a picture made on a computer."""
    is_uneven: bool

    @property
    def is_photo(self) -> bool:
        return self.is_uneven or self.grain > _PHOTO_GRAIN


def study_light(colours: Column) -> Light:
    tone = np.log(_brightness(colours) + 0.08)
    bare = masks.without_lines(tone)
    sharp = _edges(bare)
    # Paper of one dead-level shade has no light on it, and the soft edge of a brush is then no shadow.
    is_level = (
        np.ptp(np.percentile(masks.rim(tone), (10, 90))) < 0.01 and masks.rim(tone).mean() > tone.mean()
    )
    even = tone if is_level else tone - _light(bare, sharp)
    is_uneven = bool(np.ptp(np.percentile(tone - even, (2, 98))) > 0.1)
    if _grain(tone) > _PHOTO_GRAIN:
        even = (even + 2 * blurred(even, 1)) / 3
    return Light(even, sharp | _edges(tone), _grain(even), is_uneven)


def _brightness(colours: Column) -> Column:
    """Of colours that are equally bright, that at the picture's edge counts as the paper."""
    # Half of it is the dimmest channel, so that yellow shows on white.
    brightness: Column = (colours @ (0.3, 0.59, 0.11) + colours.min(axis=2)) / 2
    sample = np.dstack([colours, brightness])[::4, ::4]
    *spreads, spread = np.ptp(np.percentile(sample, (1, 99), axis=(0, 1)), axis=0)
    if max(spreads) < 3 * spread + 0.1:
        return brightness
    channel = colours[..., np.argmax(spreads)]
    return channel if masks.rim(channel).mean() > channel.mean() else 1 - channel


def _grain(tone: Column) -> float:
    """A standard deviation, judged from the quietest quarter so that ruled lines do not count."""
    return 3.3 * float(np.percentile(np.abs(tone - blurred(tone, 1)), 25))


def _edges(tone: Column) -> Column:
    """A shadow's edge is soft, and is not among them."""
    fine = blurred(tone, 1)
    sharpness = np.hypot(*np.gradient(fine - blurred(fine, 3)))
    return masks.grown(sharpness > max(_FAINTEST_EDGE, 4 * float(np.percentile(sharpness, 30)) + 0.002), 3)


def _light(tone: Column, sharp: Column) -> Column:
    """The sum of the gentle slopes in a logarithm of brightness (Horn's retinex)."""
    smooth = blurred(tone, 1)
    height, width = (side // _COARSE for side in tone.shape)

    def coarse(fine: Column) -> Column:
        return np.asarray(
            Image.fromarray(fine.astype(np.float32)).resize((width, height), Image.Resampling.BOX)
        )

    known = coarse(~sharp) > 0.999
    down, across = (masks.blurred_within(coarse(slope), known, 1) for slope in np.gradient(smooth))
    light = _summed(down * tone.shape[0] / height, across * tone.shape[1] / width)
    return np.asarray(Image.fromarray(light).resize(tone.shape[::-1], Image.Resampling.BILINEAR))


def _summed(down: Column, across: Column) -> Column:
    """The surface with most nearly these slopes. Mirrored, it repeats, as a Fourier series must."""
    steps = (
        np.pad((down[1:] + down[:-1]) / 2, ((1, 1), (0, 0))),
        np.pad((across[:, 1:] + across[:, :-1]) / 2, ((0, 0), (1, 1))),
    )
    height, width = down.shape
    bend = np.pad(
        np.diff(steps[0], axis=0) + np.diff(steps[1], axis=1), ((0, height), (0, width)), "symmetric"
    )
    rows, cols = (
        2 * np.cos(2 * np.pi * turns) - 2
        for turns in (np.fft.fftfreq(2 * height), np.fft.rfftfreq(2 * width))
    )
    gain = rows[:, None] + cols
    gain[0, 0] = np.inf
    return np.fft.irfft2(np.fft.rfft2(bend) / gain)[:height, :width].astype(np.float32)
