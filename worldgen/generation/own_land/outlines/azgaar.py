"""The cells that Azgaar's Fantasy Map Generator exports as GeoJSON."""

from typing import Any

import numpy as np

from worldgen.generation.own_land.outlines.geojson import Feature
from worldgen.grid.cells import Column

# By Azgaar's number: our biome, and the climate. Those that the GM added there are left to the seed.
_BIOMES = {
    1: ("Desert", "Hot"),
    2: ("Desert", "Temperate"),
    3: ("Grasslands", "Hot"),
    4: ("Grasslands", "Temperate"),
    5: ("Tranquil Forest", "Hot"),
    6: ("Tranquil Forest", "Temperate"),
    7: ("Dark Forest", "Hot"),
    8: ("Dark Forest", "Temperate"),
    9: ("Dark Forest", "Cold"),
    10: ("Grasslands", "Cold"),
    11: ("Grasslands", "Frozen"),
    12: ("Swamp", ""),
}
_MARINE = 0
# Azgaar keeps a level from 0 to 100, and exports that of land as (level - 18) ** exponent in some unit.
_SHORE, _HILLS, _MOUNTAINS, _TOP = 20, 50, 70, 100
_UNITS = (3.281, 1, 0.5468)
_EXPONENTS = (2.0, 1.8, *(hundredths / 100 for hundredths in range(150, 221)))


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and abs(value) < 1e9


def are_cells(features: list[Feature]) -> bool:
    return bool(features) and all(
        _is_number(each.properties.get("biome")) and _is_number(each.properties.get("height"))
        for each in features
    )


def _levels(heights: Column) -> Column:
    """The file names neither unit nor exponent, so take the pair that could have given the most heights."""
    steps = np.arange(_SHORE, _TOP + 1) - 18
    scales = [np.rint(steps**exponent * unit) for exponent in _EXPONENTS for unit in _UNITS]
    distinct = np.unique(heights)
    scale = max(scales, key=lambda each: np.isin(distinct, each).mean() > 0.9)
    return np.asarray(np.interp(heights, scale, steps + 18).round())


def terrains(features: list[Feature]) -> list[tuple[str, str, float]]:
    """The biome, the climate and the height, from 0 to 1, of each cell. Water is "Sea" or "Lake"."""
    cells = [feature.properties for feature in features]
    heights = np.array([cell["height"] for cell in cells], float)
    is_lake = np.array([cell.get("type") == "lake" for cell in cells])
    dry = ~is_lake & np.array([cell["biome"] != _MARINE and cell.get("type") != "ocean" for cell in cells])
    levels = np.full(len(cells), float(_SHORE))
    if dry.any():
        levels[dry] = _levels(heights[dry])
    found = []
    for cell, level, is_dry, lake in zip(cells, levels.tolist(), dry, is_lake, strict=True):
        biome, climate = _BIOMES.get(cell["biome"], ("", "")) if is_dry else ("Lake" if lake else "Sea", "")
        if level >= _MOUNTAINS:
            biome = "Mountains"
        elif level >= _HILLS and biome == "Grasslands":
            biome = "Hills"
        found.append((biome, climate, min((level - _SHORE) / (_MOUNTAINS - _SHORE) * 0.75, 1)))
    return found
