"""Warmth, wetness and gloom, each from 0 to 100."""

from itertools import pairwise

import numpy as np

from worldgen.generation.terrain.noise import Noise
from worldgen.generation.terrain.relief import on_scale, ruggedness
from worldgen.grid.cells import Column
from worldgen.rules.sections.land import Scale, TerrainRules

# By the sine of the latitude, in hundredths: wet tropics, a dry belt, wet westerlies and dry poles.
_SINES = (0, 17, 34, 47, 60, 64, 77, 87, 94, 100)
_WARMTH = (94, 92, 84, 75, 62, 58, 46, 31, 10, -22)
_WETNESS = (76, 66, 28, 18, 47, 51, 60, 58, 48, 38)
_BANDS = 1000


def _by_latitude(values: tuple[int, ...]) -> Column:
    """A value for each thousandth of the sine, interpolated in whole sixteenths."""
    stretches = zip(pairwise(_SINES), pairwise(values), strict=True)
    sixteenths = [
        16 * first + 16 * (last - first) * step // (10 * (end - start))
        for (start, end), (first, last) in stretches
        for step in range(10 * (end - start))
    ]
    return np.array([*sixteenths, 16 * values[-1]], np.float32) / 16


_WARMTH_BANDS, _WETNESS_BANDS = _by_latitude(_WARMTH), _by_latitude(_WETNESS)


def measure(
    noise: Noise,
    points: Column,
    sines: Column,
    ridge: Column,
    rules: TerrainRules,
    rugged: Column | None = None,
) -> dict[Scale, Column]:
    """The four scales on which biomes thrive. `sines` are those of the points' latitudes."""
    band = np.minimum(np.abs(sines) * _BANDS, _BANDS).astype(np.intp)
    relief = ruggedness(noise, points, ridge, rules) if rugged is None else rugged[: len(ridge)]
    altitude = np.maximum(relief - 45, 0).astype(np.float32) * 0.52
    warmth = _WARMTH_BANDS.take(band) + noise.layer(points, "warmth", 83) * 13 - altitude
    wetness = _WETNESS_BANDS.take(band) + noise.layers(points, "wetness", {170: 24.0, 15: 30.0, 5: 14.0})
    gloom = noise.layer(points, "gloom", 13) * 70 + 50
    return {
        "relief": relief,
        "warmth": on_scale(warmth + rules.warmth_shift),
        "wetness": on_scale(wetness + rules.wetness_shift),
        "gloom": on_scale(gloom),
    }


def climates(warmth: Column, rules: TerrainRules) -> Column:
    """Places in `CLIMATES`."""
    return np.where(warmth < rules.cold_below, 0, 1 + (warmth >= rules.hot_from))
