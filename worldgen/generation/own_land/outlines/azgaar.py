"""The cells that Azgaar's Fantasy Map Generator exports as GeoJSON."""

import re
from typing import Any

import numpy as np

from worldgen.base.errors import WorldgenError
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
    """A GIS program may have turned it into text."""
    return bool(re.fullmatch(r"\s*-?\d{1,9}(\.\d+)?\s*", str(value)))


def are_cells(features: list[Feature]) -> bool:
    if not any(_is_number(each.properties.get("biome")) for each in features):
        return False
    for feature in features:
        for name in ("biome", "height"):
            if not _is_number(feature.properties.get(name)):
                raise WorldgenError(
                    f"{feature.place}: Biomes are numbered, as in Azgaar's cells, but this has no number for "
                    f"its {name}. Export the cells again, or give each biome's name."
                )
    return True


def _levels(heights: Column) -> Column:
    """The file names neither unit nor exponent, so take the pair that could have given the most heights."""
    steps = np.arange(_SHORE, _TOP + 1) - 18
    scales = [np.rint(steps**exponent * unit) for exponent in _EXPONENTS for unit in _UNITS]
    distinct = np.unique(heights)
    scale = max(scales, key=lambda each: np.isin(distinct, each).mean() > 0.9)
    return np.asarray(np.interp(heights, scale, steps + 18).round())


def terrains(features: list[Feature]) -> list[tuple[str, str, float]]:
    """The biome, the climate and the height, from 0 to 1, of each cell. Water is "Sea" or "Lake"."""
    cells = [each.properties | {"biome": round(float(each.properties["biome"]))} for each in features]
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
