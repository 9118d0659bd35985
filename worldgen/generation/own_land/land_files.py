"""From a file of land to the cells that the settings keep, and the place and size that fit them."""

from os import PathLike
from pathlib import Path

import h3
import numpy as np

from worldgen.base import limits
from worldgen.base.errors import WorldgenError
from worldgen.base.reading import blaming, read_bytes, read_text
from worldgen.generation.own_land.outlines import cells_of_outlines
from worldgen.generation.own_land.sketch import SKETCH_SUFFIXES, cells_of_sketch
from worldgen.grid import cells, lattice
from worldgen.grid.cells import Column
from worldgen.model.settings import OwnLand
from worldgen.rules.book import Rules
from worldgen.rules.sections.land import LandRules

_SEA_BORDER = 2
Place = tuple[float, float]
Size = tuple[int, int]


def read_land(
    path: str | PathLike[str], book: Rules, at: Place | None, size: Size | None
) -> tuple[OwnLand, Place | None, Size]:
    rules = book.section(LandRules)
    is_sketch = isinstance(path, str | PathLike) and Path(path).suffix.lower() in SKETCH_SUFFIXES
    if is_sketch:
        picture = read_bytes(path, "land file", limits.LAND_BYTES)
        with blaming(path):
            drawn, size = cells_of_sketch(picture, lattice.home_cell(at), size)
        areas, centre = {"": drawn}, cells.positions(np.array([lattice.home_cell(at)]))
    else:
        text = read_text(path, "land file", limits.LAND_BYTES)
        with blaming(path):
            areas, centre = cells_of_outlines(text, rules)
        if at:
            centre = cells.positions(np.array([lattice.home_cell(at)]))

    with blaming(path):
        start = _start(areas, centre, rules)
        if not (at or is_sketch):
            latitudes, longitudes = cells.degrees(start)
            at = (round(float(latitudes[0]), 4), round(float(longitudes[0]), 4))
        size = size or _fitting_size(lattice.home_cell(at), np.concatenate(list(areas.values())))
        window = lattice.window_at(lattice.home_cell(at), size)
        if not window.holds(*(int(each[0]) for each in lattice.cols_rows(window, start))):
            raise WorldgenError(
                "None of the land lies on a map of that size and place. Leave them out to fit it."
            )
    compacted = {
        biome: " ".join(sorted(h3.compact_cells(cells.cell_ids(members).to_list())))
        for biome, members in areas.items()
    }
    return OwnLand(compacted, cells.cell_ids(start).item()), at, size


def _start(areas: dict[str, Column], centre: Column, rules: LandRules) -> Column:
    """The dry cell nearest the centre."""
    dry = [members for biome, members in areas.items() if not biome or rules.biomes[biome].role != "lake"]
    if not dry:
        raise WorldgenError("All of the land is lake, so there is nowhere to start.")
    candidates = np.concatenate(dry)
    away = ((cells.positions(candidates) - centre) ** 2).sum(axis=0)
    start: Column = candidates[[away.argmin()]]
    return start


def _fitting_size(home: int, land: Column) -> Size:
    window = lattice.window_at(home, (1, 1))
    reach = [int(np.abs(side - 1).max()) for side in lattice.cols_rows(window, land)]
    if max(reach) > 10 * limits.MAP_SIDE:
        raise WorldgenError(
            "The land lies too far from the map's centre, or across one of the twelve pentagons that close "
            "the planet's grid, for a regular map to hold it all. Give a size, such as 40x30, to map a part."
        )
    width, height = (min(2 * (side + _SEA_BORDER) + 1, limits.MAP_SIDE) for side in reach)
    return width, height
