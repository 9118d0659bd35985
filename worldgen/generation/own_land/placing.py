"""Where on the globe own land goes, how large a map it needs, and where on it play starts."""

import math

import numpy as np

from worldgen.base.errors import WorldgenError
from worldgen.generation.own_land.survey import Place, Size
from worldgen.grid import cells, lattice
from worldgen.grid.cells import Column
from worldgen.grid.window import Window
from worldgen.rules.sections.land import LandRules

COLUMN_WIDTH = math.sqrt(3) / 2
"""In hexes, which are measured across their flats."""
SEA_BORDER = 2
_HOME_LATITUDE = 40
_MOST_TILT = 1.5


def nearest_dry(land: Column, biomes: Column, centre: Column, rules: LandRules) -> Column:
    """The one cell, of those that are not lake, that lies nearest a position."""
    dry = land[~np.isin(biomes, [name for name, biome in rules.biomes.items() if biome.role == "lake"])]
    if not len(dry):
        raise WorldgenError("All of the land is lake, so there is nowhere to start.")
    start: Column = dry[[((cells.positions(dry) - centre) ** 2).sum(axis=0).argmin()]]
    return start


def size_round(home: int, land: Column) -> Size:
    """Of the least map round `home` that holds the land. Past a pentagon it is absurdly large."""
    sides = lattice.cols_rows(lattice.window_at(home, (1, 1)), land)
    width, height = (2 * int(np.abs(side - 1).max()) + 1 for side in sides)
    return width, height


def on_map(window: Window, land: Column) -> Column:
    cols, rows = lattice.cols_rows(window, land)
    width, height = window.size
    held: Column = (cols >= 1) & (cols <= width) & (rows >= 1) & (rows <= height)
    return held


def clear_place(latitude: float | None, size: Size) -> Place | None:
    """A place near that latitude where the map is regular and north is up. None is the default."""
    if latitude is None:
        return None
    first = round(min(max(latitude, -80), 80))
    last = _HOME_LATITUDE if first >= 0 else -_HOME_LATITUDE
    for each in range(first, last, 3 if last > first else -3) or [last]:
        for longitude in range(-180, 180, 4):
            window = lattice.window_at(cells.cell_at(each, longitude), size)
            if abs(window.north_degrees) <= _MOST_TILT and lattice.is_regular(window):
                return float(each), float(longitude)
    return None
