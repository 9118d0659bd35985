"""The GM's own land, laid on a patch."""

import numpy as np
import polars as pl

from worldgen.base.errors import WorldgenError
from worldgen.generation.terrain.noise import Noise
from worldgen.generation.terrain.relief import UPLAND_RIDGE, Relief, on_scale
from worldgen.grid import cells
from worldgen.grid.cells import Column
from worldgen.grid.patch import Patch
from worldgen.grid.spread import spread
from worldgen.model.settings import OWN_CLIMATES, TOP_HEIGHT, OwnLand
from worldgen.rules.sections.land import LandRules, TerrainRules

COAST_REACH = 26
UNNAMED = -1
_RISE_PER_HEX = 0.03
_RANGE_FOOT = 4
_SPRING_LINE = (3, 4, 5)
_SMOOTHINGS = 3


def _members(ids: str) -> Column:
    return cells.children(cells.from_ids(pl.Series(ids.split())))


def _values(land: OwnLand, digits: str, places: Column) -> Column:
    """What `land.heights` or `land.climates` holds for some cells; 0 off the land."""
    members = np.sort(_members(" ".join(land.cells.values())))
    try:
        values = np.frombuffer(bytes.fromhex(digits), np.uint8).reshape(len(members))
    except ValueError:
        raise WorldgenError("The land's heights or climates do not match its cells.") from None
    found = np.minimum(cells.places_among(members, places), len(members) - 1)
    return np.where(members[found] == places, values[found], 0).astype(np.int32)


def named_biomes(land: OwnLand, places: Column, rules: LandRules) -> Column:
    """The biome that the GM gave each cell: `UNNAMED` on land left to the generator, and sea off the land."""
    named = np.full(len(places), rules.biome_for("sea"))
    for biome, ids in land.cells.items():
        named[np.isin(places, _members(ids))] = rules.biome_named(biome) if biome else UNNAMED
    return named


def own_relief(
    land: OwnLand, noise: Noise, points: Column, rolled: Relief, patch: Patch, named: Column, rules: LandRules
) -> Relief:
    """Land that climbs steadily from the given coast, so that rivers find their way down to it."""
    sea = named == rules.biome_for("sea")
    from_shore = (
        spread(patch, np.flatnonzero(patch.touches(sea) & patch.touches(~sea)), COAST_REACH - 1).cost + 1
    )
    slope = from_shore.astype(np.float32) * _RISE_PER_HEX
    inland = np.where(sea, -slope, slope) + noise.layer(points, "own land", 9) * (1.5 * _RISE_PER_HEX)

    rugged = None
    if land.heights:
        ridge, rugged = _hills(_values(land, land.heights, patch.cells), patch, noise, points, rules.terrain)
    else:
        ridge = _ranges(rolled, patch, named, from_shore, rules)
    # A narrow land may have no range at all, so its springs also rise a few hexes from the shore.
    return Relief(inland, ridge, sea, (ridge > UPLAND_RIDGE) | np.isin(from_shore, _SPRING_LINE), rugged)


def _ranges(rolled: Relief, patch: Patch, named: Column, from_shore: Column, rules: LandRules) -> Column:
    """The seed's ranges, which sink towards the shore, and those that the GM named."""
    ranges = [row for row, biome in enumerate(rules.biomes.values()) if biome.ground == "range"]
    peaks = np.flatnonzero(np.isin(named, ranges))
    ridge = rolled.ridge * np.minimum(from_shore.astype(np.float32) / _RANGE_FOOT, 1)
    foot = 1 - spread(patch, peaks, _RANGE_FOOT - 1).cost.astype(np.float32) / _RANGE_FOOT
    highest: Column = np.maximum(ridge, foot)
    return highest


def _hills(
    heights: Column, patch: Patch, noise: Noise, points: Column, rules: TerrainRules
) -> tuple[Column, Column]:
    """Ridges and ruggedness. Hills begin about halfway up, and mountains take the top quarter."""
    share = heights.astype(np.float32) / TOP_HEIGHT
    rugged = share * (share * 56 + 28) + noise.layer(points, "own hills", 3) * 7 + (3 + rules.relief_shift)
    # Water drains on a smoothed surface, or each small pit would hold a lake. Whole numbers add in any order.
    for _ in range(_SMOOTHINGS):
        heights = heights + heights.take(patch.neighbours).sum(axis=0, dtype=np.int32)
    return np.sqrt(heights.astype(np.float32) / (TOP_HEIGHT * 7**_SMOOTHINGS)), on_scale(rugged)


def own_warmth(land: OwnLand, places: Column, warmth: Column, rules: TerrainRules) -> Column:
    """Brought within the climate that the GM's file gave each cell."""
    if not land.climates:
        return warmth
    bands = {
        "": (0, 100),
        "Frozen": (0, rules.frozen_below - 1),
        "Cold": (rules.frozen_below, rules.cold_below - 1),
        "Temperate": (rules.cold_below, rules.hot_from - 1),
        "Hot": (rules.hot_from, 100),
    }
    given = _values(land, land.climates, places)
    least, most = np.array([bands[name] for name in OWN_CLIMATES]).T.take(given, axis=1, mode="clip")
    return on_scale(np.clip(warmth, least, most))
