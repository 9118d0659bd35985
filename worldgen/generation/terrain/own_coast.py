"""The GM's own land, laid on a patch."""

import numpy as np
import polars as pl

from worldgen.generation.terrain.noise import Noise
from worldgen.generation.terrain.relief import UPLAND_RIDGE, Relief
from worldgen.grid import cells
from worldgen.grid.cells import Column
from worldgen.grid.patch import Patch
from worldgen.grid.spread import spread
from worldgen.model.settings import OwnLand
from worldgen.rules.sections.land import LandRules

COAST_REACH = 26
UNNAMED = -1
_RISE_PER_HEX = 0.03
_RANGE_FOOT = 4
_SPRING_LINE = (3, 4, 5)


def named_biomes(land: OwnLand, places: Column, rules: LandRules) -> Column:
    """The biome that the GM gave each cell: `UNNAMED` on land left to the generator, and sea off the land."""
    named = np.full(len(places), rules.biome_for("sea"))
    for biome, ids in land.cells.items():
        members = cells.children(cells.from_ids(pl.Series(ids.split())))
        named[np.isin(places, members)] = rules.biome_named(biome) if biome else UNNAMED
    return named


def own_relief(
    noise: Noise, points: Column, rolled: Relief, patch: Patch, named: Column, rules: LandRules
) -> Relief:
    """Land that climbs steadily from the given coast, so that rivers find their way down to it."""
    sea = named == rules.biome_for("sea")
    from_shore = (
        spread(patch, np.flatnonzero(patch.touches(sea) & patch.touches(~sea)), COAST_REACH - 1).cost + 1
    )
    slope = from_shore.astype(np.float32) * _RISE_PER_HEX
    inland = np.where(sea, -slope, slope) + noise.layer(points, "own land", 9) * (1.5 * _RISE_PER_HEX)

    ranges = [row for row, biome in enumerate(rules.biomes.values()) if biome.ground == "range"]
    peaks = np.flatnonzero(np.isin(named, ranges))
    ridge = rolled.ridge * np.minimum(from_shore.astype(np.float32) / _RANGE_FOOT, 1)
    foot = 1 - spread(patch, peaks, _RANGE_FOOT - 1).cost.astype(np.float32) / _RANGE_FOOT
    ridge = np.maximum(ridge, foot)
    # A narrow land may have no range at all, so its springs also rise a few hexes from the shore.
    return Relief(inland, ridge, sea, (ridge > UPLAND_RIDGE) | np.isin(from_shore, _SPRING_LINE))
