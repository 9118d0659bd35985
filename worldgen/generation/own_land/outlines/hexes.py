"""Areas as hexes, where they lie on the globe or scaled into a map. A hex is land if its centre is."""

from dataclasses import replace

import numpy as np
import shapely

from worldgen.base import limits
from worldgen.base.errors import WorldgenError
from worldgen.generation.own_land import placing
from worldgen.generation.own_land.outlines.areas import Area, areas_of
from worldgen.generation.own_land.outlines.geojson import Outlines
from worldgen.generation.own_land.outlines.projection import Globe
from worldgen.generation.own_land.placing import COLUMN_WIDTH, SEA_BORDER
from worldgen.generation.own_land.survey import Notes, Size, Survey, Wishes
from worldgen.grid import cells, lattice
from worldgen.grid.cells import PLANET_RADIUS, Column
from worldgen.model.settings import DEFAULT_SIZE, OWN_CLIMATES
from worldgen.rules.sections.land import LandRules

_BLOCK_RESOLUTION = 3
_BLOCK_WIDTH = 11
"""Hexes that a ring of blocks adds at the least, even where the grid is finest."""
_FIT = "Add --fit to scale it into --size"
_ON_A_PENTAGON = (
    "The land lies too far from the map's centre, or near one of the twelve pentagons that close the "
    f"planet's grid, for a regular map. {_FIT} at a clear place, or give a small --size to map a part."
)
_EARTH_MILES = 3959
_HEMISPHERE = 0.95
"""The radius, on the unit sphere, of land too wide to be seen from one side."""


def survey_outlines(outlines: Outlines, rules: LandRules, wishes: Wishes) -> Survey:
    corners = shapely.get_coordinates([feature.shape for feature in outlines.features])
    astray = corners[(np.abs(corners) > (360.001, 90.001)).any(axis=1)]
    areas = areas_of(outlines, rules, in_degrees=not len(astray))
    sea = list(rules.biomes)[rules.biome_for("sea")]
    dry = [area.shape for area in areas if area.biome != sea]
    if not dry:
        raise WorldgenError("All of it is sea.")
    is_azgaar = areas[0].height is not None
    notes = outlines.notes
    notes.facts.insert(
        0, "Azgaar's cells, with their biomes and heights." if is_azgaar else f"{outlines.kind}."
    )
    hexes = _Hexes(areas, sea, notes)
    if wishes.fit:
        return _fitted(hexes, dry, wishes, in_degrees=not len(astray), is_flat=is_azgaar)
    if len(astray):
        raise WorldgenError(
            f"Its coordinates, such as {astray[0, 0]:g}, {astray[0, 1]:g}, are projected or have latitude "
            f"first, and it names no system. {_FIT}, or export it again in longitude and latitude."
        )
    return _in_place(hexes, dry, rules, wishes)


class _Hexes:
    def __init__(self, areas: list[Area], sea: str, notes: Notes) -> None:
        self.areas, self.sea, self.notes = areas, sea, notes

    def survey(self, places: Column, x: Column, y: Column, turns: tuple[int, ...]) -> Survey:
        """Of cells whose centres are at these points. An area may lie some `turns` of the globe away."""
        shapes = np.array([area.shape for area in self.areas])
        west, _, east, _ = shapely.total_bounds(shapes)
        top = np.full(len(places), -1)
        for turn in turns:
            near = np.flatnonzero((x + 360 * turn >= west) & (x + 360 * turn <= east))
            tree = shapely.STRtree(shapely.points(x[near] + 360 * turn, y[near]))
            inside, points = tree.query(shapes, "intersects")
            np.maximum.at(top, near[points], inside)
        biomes = np.array([*(area.biome for area in self.areas), self.sea]).take(top)
        land = biomes != self.sea
        if not land.any():
            raise WorldgenError(
                "The land is smaller than a hex, which covers about 6 km of the globe. "
                "Add --fit, with a --size that is large enough, or draw it larger."
            )
        heights = np.array([area.height or 0 for area in self.areas]).take(top[land])
        climates = np.array([OWN_CLIMATES.index(area.climate) for area in self.areas]).take(top[land])
        has_heights = self.areas[0].height is not None
        return Survey(
            places[land],
            biomes[land],
            None,
            DEFAULT_SIZE,
            self.notes,
            heights if has_heights else None,
            climates,
        )


def _rim(shapes: list[shapely.Geometry]) -> Column:
    """Longitudes and latitudes along the shapes' edges."""
    rim: Column = shapely.get_coordinates(shapely.segmentize(shapes, 1))
    return rim


def _extent(rim: Column) -> tuple[Column, float]:
    """The middle of some points and their radius, on the unit sphere."""
    positions = cells.positions(cells.distinct(cells.cells_at(rim[:, 1], rim[:, 0])))
    middle = (positions.min(axis=1, keepdims=True) + positions.max(axis=1, keepdims=True)) / 2
    return middle, float(np.sqrt(((positions - middle) ** 2).sum(axis=0).max()))


def _in_place(hexes: _Hexes, dry: list[shapely.Geometry], rules: LandRules, wishes: Wishes) -> Survey:
    middle, radius = _extent(_rim(dry))
    radius *= PLANET_RADIUS
    if radius > limits.MAP_SIDE * 0.7:
        raise WorldgenError(
            f"The land is about {2 * radius:,.0f} hexes across; the largest map is {limits.MAP_SIDE}. "
            f"{_FIT}, or clip it to the part that you need."
        )
    hub = cells.parents(cells.cells_under(middle), _BLOCK_RESOLUTION)
    nearby = cells.children(cells.disks(hub, int(radius / _BLOCK_WIDTH) + 2))
    latitudes, longitudes = cells.degrees(nearby)
    survey = hexes.survey(nearby, longitudes, latitudes, (-1, 0, 1))

    centre = cells.positions(np.array([lattice.home_cell(wishes.at)])) if wishes.at else middle
    start = placing.nearest_dry(survey.cells, survey.biomes, centre, rules)
    latitude, longitude = (round(float(each[0]), 4) for each in cells.degrees(start))
    at = wishes.at or (latitude, longitude)
    home = lattice.home_cell(at)
    size = wishes.size or _whole_size(home, survey.cells)
    window = lattice.window_at(home, size)
    if not placing.on_map(window, start).all():
        raise WorldgenError(
            "None of the land lies on a map of that size and place. Leave them out, or add --fit."
        )
    if not lattice.is_regular(window):
        raise WorldgenError(_ON_A_PENTAGON)
    survey.notes.facts.append("It lies at its own place and scale.")
    if beyond := int((~placing.on_map(window, survey.cells)).sum()):
        survey.notes.doubts.append(
            f"{beyond:,} of them ({beyond / len(survey.cells):.0%}) lie beyond the edge of a "
            f"{size[0]}x{size[1]} map, which can grow to show more. {_FIT}."
        )
    return replace(survey, at=at, size=size)


def _whole_size(home: int, land: Column) -> Size:
    needed = placing.size_round(home, land)
    if max(needed) > 10 * limits.MAP_SIDE:
        raise WorldgenError(_ON_A_PENTAGON)
    if max(needed) > limits.MAP_SIDE:
        raise WorldgenError(
            f"The land needs a map of {needed[0]}x{needed[1]} hexes; the largest map is {limits.MAP_SIDE}. "
            f"{_FIT}, or give only a --size to map a part."
        )
    width, height = (min(side + 2 * SEA_BORDER, limits.MAP_SIDE) for side in needed)
    return width, height


def _fitted(
    hexes: _Hexes, dry: list[shapely.Geometry], wishes: Wishes, in_degrees: bool, is_flat: bool
) -> Survey:
    """Azgaar's degrees are those of a flat map, and so is any view of a whole world."""
    size = wishes.size or DEFAULT_SIZE
    rim = _rim(dry) if in_degrees else shapely.get_coordinates(dry)
    latitude, globe = None, None
    if in_degrees:
        middle, radius = _extent(rim)
        if radius < _HEMISPHERE:
            latitude, longitude = (float(each[0]) for each in cells.degrees(cells.cells_under(middle)))
            globe = None if is_flat else Globe(latitude, longitude)
    flat = globe.flattened(rim) if globe else rim
    at = wishes.at or placing.clear_place(latitude, size)
    window = lattice.regular_window(lattice.home_cell(at), size)

    least, most = flat.min(axis=0), flat.max(axis=0)
    border = min(SEA_BORDER, min(size) // 10)
    step = ((most - least) / ((size[0] - 2 * border) * COLUMN_WIDTH, size[1] - 2 * border)).max()
    cols, rows = lattice.every_hex(window)
    across, down = (cols - (size[0] + 1) / 2) * COLUMN_WIDTH, rows + (cols % 2 == 0) / 2 - (size[1] + 1.5) / 2
    centres = (least + most) / 2 + step * np.column_stack([across, -down])
    x, y = (globe.in_degrees(centres) if globe else centres).T
    survey = hexes.survey(lattice.cells_at(window, cols, rows), x, y, (-1, 0, 1) if globe else (0,))
    scale = f" ({step * _EARTH_MILES:,.1f} of its miles to a hex)" if globe else ""
    where = f"at {at[0]:g},{at[1]:g}" if at else "at the default place"
    survey.notes.facts.append(f"It is scaled into {size[0]}x{size[1]}{scale}, north up, {where}.")
    return replace(survey, at=at, size=size)
