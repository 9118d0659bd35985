"""Warmth, wetness and gloom, each from 0 to 100."""

import numpy as np

from worldgen.generation.noise import Noise
from worldgen.generation.records import Scale, TerrainRules
from worldgen.generation.relief import ruggedness
from worldgen.grid.cells import Column

# By the sine of the latitude, in hundredths: wet tropics, a dry belt, wet westerlies and dry poles.
_SINES = (0, 17, 34, 47, 64, 77, 87, 94, 100)
_WARMTH = (94, 92, 84, 75, 58, 46, 33, 17, 0)
_WETNESS = (72, 62, 36, 28, 51, 58, 55, 46, 38)
_BANDS = 1000


def _by_latitude(values: tuple[int, ...]) -> Column:
    return (
        np.interp(np.arange(_BANDS + 1), np.array(_SINES) * 10, np.array(values) * 16).round(3).astype(int)
        / 16
    )


_WARMTH_BANDS, _WETNESS_BANDS = (_by_latitude(values).astype(np.float32) for values in (_WARMTH, _WETNESS))


def measure(
    noise: Noise, points: Column, sines: Column, ridge: Column, rules: TerrainRules
) -> dict[Scale, Column]:
    """The four scales on which biomes thrive. `sines` are those of the points' latitudes."""
    band = (np.abs(sines) * _BANDS).astype(np.intp)
    relief = ruggedness(noise, points, ridge, rules)
    altitude = np.maximum(relief - 45, 0).astype(np.float32) * 0.62
    warmth = _WARMTH_BANDS.take(band) + noise.layer(points, "warmth", 83) * 13 - altitude
    wetness = _WETNESS_BANDS.take(band) + noise.layers(points, "wetness", {150: 16.0, 15: 30.0, 5: 14.0})
    gloom = noise.layer(points, "gloom", 13) * 70 + 50
    return {
        "relief": relief,
        "warmth": _scale(warmth + rules.warmth_shift),
        "wetness": _scale(wetness + rules.wetness_shift),
        "gloom": _scale(gloom),
    }


def _scale(values: Column) -> Column:
    return np.clip(values, 0, 100).astype(np.intp)


def climates(warmth: Column, rules: TerrainRules) -> Column:
    """Places in `CLIMATES`."""
    return np.where(warmth < rules.cold_below, 0, 1 + (warmth >= rules.hot_from))
