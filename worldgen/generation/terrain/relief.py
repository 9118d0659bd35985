"""Continents, coasts and ranges."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from worldgen.generation.terrain.noise import Noise
from worldgen.grid.cells import Column
from worldgen.rules.sections.land import TerrainRules

# Strength by size in hexes. Water drains on the broad layers alone, which have few hollows to trap it.
_CONTINENTS = {640: 1.0, 270: 0.55}
_COUNTRY = {110: 0.33, 43: 0.24, 17: 0.12}
_SHORE = {8: 0.085, 3: 0.045}
_HEADLAND = 0.07
_COASTAL = sum(_SHORE.values()) + _HEADLAND + 0.01
_ROUGHNESS = {9: 24.0, 3: 9.0}
_METRES_PER_UNIT = 700
_DEPTH_PER_UNIT = 3000
_RANGE_METRES = 1100
UPLAND_RIDGE = 0.35


@dataclass(frozen=True)
class Relief:
    inland: Column
    """Above 0 on land, and higher towards the heart of a continent."""
    ridge: Column
    """From 0 far from any range to 1 on its crest."""
    sea: Column
    upland: Column
    """Where most springs rise."""
    rugged: Column | None = None
    """On the scale of `ruggedness`, where the GM's own heights take the place of the noise."""

    @cached_property
    def drainage(self) -> Column:
        """The height in metres of the valley floors, down which rivers run."""
        height: Column = self.inland * _METRES_PER_UNIT + self.ridge * self.ridge * _RANGE_METRES
        return height


def continents(noise: Noise, points: Column, rules: TerrainRules) -> Column:
    """Above 0 on the broad masses of land, whatever bays and islands break their edges."""
    return noise.layers(points, "land", _CONTINENTS) - np.float32(rules.sea_level / 100)


def inland(noise: Noise, points: Column, rules: TerrainRules) -> Column:
    height: Column = continents(noise, points, rules) + noise.layers(points, "land", _COUNTRY)
    return height


def _ridge(noise: Noise, points: Column) -> Column:
    """Ranges run along the line where one layer crosses zero; another decides where they rise and end."""
    ridge: Column = np.maximum(1 - np.abs(noise.layers(points, "crest", {31: 1.0, 11: 0.2})) * 3.6, 0)
    near = np.flatnonzero(ridge)
    ridge[near] *= np.clip(noise.layers(points.take(near, 1), "rise", {160: 1.5, 23: 1.7}) + 0.5, 0, 1)
    return ridge


def lay_relief(noise: Noise, points: Column, rules: TerrainRules) -> Relief:
    with ThreadPoolExecutor(1) as aside:
        broad = aside.submit(inland, noise, points, rules)
        ridge = _ridge(noise, points)
    height = broad.result()
    # Further inland or out to sea, nothing below can carry the sum across zero.
    coast, sea = np.flatnonzero(np.abs(height) < _COASTAL), height < 0
    shore, crest = noise.layers(points.take(coast, 1), "shore", _SHORE), ridge[coast]
    # A range pushes headlands and islands out into shallow water.
    sea[coast] = height[coast] + shore + crest * crest * _HEADLAND < 0
    return Relief(height, ridge, sea, ridge > UPLAND_RIDGE)


def ruggedness(noise: Noise, points: Column, ridge: Column, rules: TerrainRules) -> Column:
    """From 0 on flats to 100 among peaks."""
    rough = noise.layers(points, "rough", _ROUGHNESS) + ridge * ridge * ridge * 80 + (9 + rules.relief_shift)
    return on_scale(rough)


def on_scale(values: Column) -> Column:
    """As whole numbers from 0 to 100."""
    return np.asarray(np.clip(values, 0, 100), np.intp)


def elevation(lie: Relief, relief: Column, sea: Column, valley: Column) -> Column:
    """Metres. Rivers and lakes lie on the valley floor, so no river climbs; other land stands above it."""
    near = slice(len(relief))
    land = np.maximum(lie.drainage[near].astype(np.int32), 1) + np.where(
        valley, 0, relief * relief // 4 + relief
    )
    return np.where(sea, np.minimum((lie.inland[near] * _DEPTH_PER_UNIT).astype(np.int32), 0) - 10, land)
