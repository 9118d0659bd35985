"""GeoJSON polygons as cells. A hex is land where its centre lies inside one."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
import numpy as np
import shapely
from shapely.geometry import shape

from travel.errors import choose, fold
from worldgen.base import limits
from worldgen.base.errors import WorldgenError
from worldgen.base.reading import blaming
from worldgen.grid import cells
from worldgen.grid.cells import PLANET_RADIUS, Column
from worldgen.rules.sections.land import LandRules

_BLOCK_RESOLUTION = 3
_BLOCK_WIDTH = 11
"""Hexes that a ring of blocks adds at the least, even where the grid is finest."""
_IN_DEGREES = re.compile(r"CRS:?84|\b(4326|4269|4258|4283)\b", re.IGNORECASE)
_REPROJECT = "Export it again in longitude and latitude (WGS 84, EPSG:4326)."


def cells_of_outlines(text: str, rules: LandRules) -> tuple[dict[str, Column], Column]:
    """The cells by the biome named for them ("" for none), and the position of the land's middle."""
    areas = _areas(text, rules)
    corners = shapely.get_coordinates(shapely.segmentize([area for _, area in areas], 1))
    positions = cells.positions(cells.distinct(cells.cells_at(corners[:, 1], corners[:, 0])))
    middle = (positions.min(axis=1, keepdims=True) + positions.max(axis=1, keepdims=True)) / 2
    radius = float(np.sqrt(((positions - middle) ** 2).sum(axis=0).max())) * PLANET_RADIUS
    if radius > limits.MAP_SIDE * 0.7:
        raise WorldgenError(
            f"The land is about {2 * radius:,.0f} hexes across; the largest map is {limits.MAP_SIDE}. "
            "Clip it to the part that you need."
        )
    hub = cells.cells_under(middle)
    nearby = cells.children(
        cells.disks(cells.parents(hub, _BLOCK_RESOLUTION), int(radius / _BLOCK_WIDTH) + 2)
    )
    latitudes, longitudes = cells.degrees(nearby)

    # A named area lies over plain land, and a small one over a large, whatever their order in the file.
    areas.sort(key=lambda named: (bool(named[0]), -named[1].area))
    polygons = np.array([area for _, area in areas])
    inside, points = shapely.STRtree(shapely.points(longitudes, latitudes)).query(polygons, "intersects")
    top = np.full(len(nearby), -1)
    np.maximum.at(top, points, inside)
    biomes = np.array([*(biome for biome, _ in areas), None]).take(top)
    sea = list(rules.biomes)[rules.biome_for("sea")]
    found = {biome: nearby[biomes == biome] for biome in sorted({biome for biome, _ in areas} - {sea})}
    found = {biome: members for biome, members in found.items() if len(members)}
    if not found:
        raise WorldgenError(
            "The land is smaller than a hex, which covers about 6 km of the globe. Draw it larger."
        )
    return found, middle


def _areas(text: str, rules: LandRules) -> list[tuple[str, shapely.Geometry]]:
    try:
        document = msgspec.json.decode(text, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError) as failure:
        raise WorldgenError(
            f"Not GeoJSON ({failure}). Land is GeoJSON polygons, or a .png or .jpg sketch."
        ) from None
    if (crs := document.get("crs")) and not _IN_DEGREES.search(str(crs)):
        raise WorldgenError(f"Its coordinates are projected, as its `crs` says. {_REPROJECT}")
    features = document.get("features") if document.get("type") == "FeatureCollection" else [document]
    areas = []
    for number, feature in enumerate(features if isinstance(features, list) else [], 1):
        with blaming(f"feature {number}"):
            areas += _feature_areas(feature, rules)
    if not areas:
        raise WorldgenError("It holds no polygon with any area.")
    return areas


def _feature_areas(feature: Any, rules: LandRules) -> list[tuple[str, shapely.Geometry]]:
    try:
        geometry = feature["geometry"] if feature["type"] == "Feature" else feature
        parts = list(_simple_parts(shape(geometry))) if geometry else []
        properties = {fold(key): value for key, value in (feature.get("properties") or {}).items()}
    except (shapely.errors.ShapelyError, LookupError, TypeError, ValueError, AttributeError, RecursionError):
        raise WorldgenError("Not a valid GeoJSON feature or geometry.") from None
    for part in parts:
        if part.geom_type != "Polygon":
            raise WorldgenError(
                f"It is a {part.geom_type}, and land needs areas. Close each coast into a polygon "
                "(in QGIS: Lines to Polygons), and remove any points."
            )
        west, south, east, north = part.bounds
        if not (-180.001 <= west <= east <= 180.001 and -90.001 <= south <= north <= 90.001):
            raise WorldgenError(
                f"Its coordinates, such as {east:g}, {north:g}, are projected or have latitude first. "
                + _REPROJECT
            )
    named = str(properties.get("biome") or "").strip()
    biome = choose(named, rules.biomes, "biome") if named else ""
    return (
        [(biome, area) for area in shapely.make_valid(parts, method="structure") if area.area]
        if parts
        else []
    )


def _simple_parts(geometry: shapely.Geometry) -> Iterator[shapely.Geometry]:
    if hasattr(geometry, "geoms"):
        for part in geometry.geoms:
            yield from _simple_parts(part)
    elif not geometry.is_empty:
        yield geometry
