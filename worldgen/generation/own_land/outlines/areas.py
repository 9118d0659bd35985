"""From a file's shapes to areas of land and water, in the order in which they lie on one another."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from travel.errors import choose, fold
from travel.wording import counted, listed
from worldgen.base.errors import WorldgenError
from worldgen.base.reading import blaming
from worldgen.generation.own_land.outlines import azgaar
from worldgen.generation.own_land.outlines.geojson import Feature, Outlines
from worldgen.grid.cells import Column
from worldgen.rules.sections.land import LandRules, Role

_WATER_LAYERS: dict[str, Role] = {"sea": "sea", "ocean": "sea", "water": "lake", "lake": "lake"}
_WIDEST_GAP = 0.02
"""Between the ends of a coastline, as a share of its length."""


class Area(NamedTuple):
    shape: shapely.Geometry
    biome: str
    climate: str = ""
    height: float | None = None


def areas_of(outlines: Outlines, rules: LandRules, in_degrees: bool) -> list[Area]:
    """Bottom first: a named area lies over plain land, and a small one over a large."""
    areas, lines, left_out = [], [], Counter[str]()
    for feature, terrain in zip(outlines.features, _terrains(outlines, rules), strict=True):
        for part in _simple_parts(feature.shape):
            if isinstance(part, shapely.Polygon):
                areas.append(Area(_unwrapped(part) if in_degrees else part, *terrain))
            elif isinstance(part, shapely.Point):
                left_out["point"] += 1
            else:
                lines.append(_unwrapped(part) if in_degrees else part)
    whole = shapely.make_valid([area.shape for area in areas], method="structure") if areas else []
    areas = [area._replace(shape=shape) for area, shape in zip(areas, whole, strict=True) if shape.area]
    if lines:
        enclosed, left_out["open line"] = _enclosed(
            lines, is_coast=all(area.biome for area in areas), alone=not areas
        )
        if enclosed.area:
            areas.append(Area(enclosed, ""))
            outlines.notes.facts.append("What its closed lines enclose is land.")
    if not areas:
        raise WorldgenError("It holds no polygon with any area, and no line that closes.")
    if skipped := [counted(count, kind) for kind, count in left_out.items() if count]:
        outlines.notes.doubts.append(f"Left out: {listed(skipped)}.")
    return sorted(areas, key=lambda area: (bool(area.biome), -area.shape.area))


def _terrains(outlines: Outlines, rules: LandRules) -> list[tuple[str, str, float | None]]:
    names = list(rules.biomes)
    if not azgaar.are_cells(outlines.features):
        return [(_biome(feature, rules), "", None) for feature in outlines.features]
    ours = {"Sea": names[rules.biome_for("sea")], "Lake": names[rules.biome_for("lake")]}
    ours |= {name: name for name in names}
    return [
        (ours.get(biome, ""), climate, height)
        for biome, climate, height in azgaar.terrains(outlines.features)
    ]


def _biome(feature: Feature, rules: LandRules) -> str:
    if named := str(feature.properties.get("biome") or "").strip():
        with blaming(feature.place):
            return choose(named, rules.biomes, "biome")
    role = _WATER_LAYERS.get(fold(feature.layer).rpartition(" ")[2].removesuffix("s"))
    return list(rules.biomes)[rules.biome_for(role)] if role else ""


def _simple_parts(geometry: shapely.Geometry) -> Iterator[shapely.Geometry]:
    if hasattr(geometry, "geoms"):
        for part in geometry.geoms:
            yield from _simple_parts(part)
    elif not geometry.is_empty:
        yield geometry


def _unwrapped(part: shapely.Geometry) -> shapely.Geometry:
    """A shape that steps over the 180th meridian carries on past it, and not back round the globe."""
    west, _, east, _ = part.bounds
    if east - west <= 180:
        return part
    if not isinstance(part, shapely.Polygon):
        return shapely.LineString(_continuous(part))
    shell, *holes = map(_continuous, shapely.get_rings(part))
    if abs(shell[-1, 0] - shell[0, 0]) > 180:
        pole = np.copysign(90, shell[:, 1].mean())
        shell = np.vstack([shell, [(shell[-1, 0], pole), (shell[0, 0], pole)]])
    for hole in holes:
        hole[:, 0] -= (hole[0, 0] - shell[:, 0].min()) // 360 * 360
    return shapely.Polygon(shell, holes)


def _continuous(line: shapely.Geometry) -> Column:
    corners: Column = shapely.get_coordinates(line)
    steps = np.diff(corners[:, 0])
    # An edge from -180 to 180 is meant: it runs along the top or the bottom of a map of the world.
    jumps = (np.abs(steps) > 180) & (np.abs(steps) < 359.999)
    corners[1:, 0] -= 360 * np.cumsum(np.sign(steps) * jumps)
    return corners


def _enclosed(lines: list[shapely.Geometry], is_coast: bool, alone: bool) -> tuple[shapely.Geometry, int]:
    """The land within closed lines, and how many stay open.

    Pieces are joined up only where no polygon gives the coast, since roads would make loops too.
    """
    joined = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(lines))) if is_coast else lines
    land, loose = shapely.Polygon(), []
    for line in joined:
        corners = shapely.get_coordinates(line)
        if len(corners) > 3 and np.hypot(*(corners[0] - corners[-1])) <= _WIDEST_GAP * line.length:
            ring = shapely.make_valid(shapely.Polygon(corners), method="structure", keep_collapsed=False)
            land = land.symmetric_difference(ring)
        else:
            loose.append(line)
    astray = [line for line in loose if not land.intersects(line)]
    if alone and sum(line.length for line in astray) > land.length / 4:
        east, north = max(astray, key=lambda line: line.length).coords[0][:2]
        raise WorldgenError(
            f"Its coastline does not close: a line ends at {east:g}, {north:g}, so either side could be the "
            "land. Join the ends, or draw the land as a polygon."
        )
    return land, len(loose)
