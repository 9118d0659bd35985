"""Fills a town or a city with wards, blocks and terraces."""

import shapely

from exports.plans.towns.model import Feature, Line, Wall
from worldgen.places.draws import Draws
from worldgen.places.streets.geometry import (
    area,
    edges,
    grown,
    heading,
    longest_edge,
    middle,
    outlines,
    polygon,
    spread,
    unit,
)
from worldgen.places.streets.houses import clear_of, terraces
from worldgen.places.streets.parcels import clearance, convex_parts, kernel, parcels, split
from worldgen.places.streets.works import Works

_LAND_TO_A_HOUSE = 2.35
"""In square frontages, with its share of lanes and yards."""
_WARD, _BLOCK = 72, 19
"""Likewise."""
_PARKS = {2: 1, 3: 3}


def _roomiest(outlines: list[Line], near: complex, enough: float) -> tuple[Line, complex, float]:
    """Takes one out, and gives it with its middle and the room round that."""
    nearby = sorted(outlines, key=lambda each: round(abs(middle(each) - near), 3))[:14]
    rooms = [(each, middle(each), clearance(each, middle(each))) for each in nearby]
    best = max(rooms, key=lambda room: min(room[2], enough) - abs(room[1] - near) / 30)
    outlines.remove(best[0])
    return best


def _build_keep(works: Works, wards: list[Line], draws: Draws) -> None:
    central = works.character.traits & {"rings", "central keep"}
    near = 0 if central else (-works.waters.seaward or heading(draws.below(360))) * works.radius * 0.7
    ward, at, room = _roomiest(wards, near, 50)
    works.greens.append(ward)
    for bailey in outlines(grown(polygon(kernel(ward) or ward), -5).simplify(4))[:1]:
        gate = min(((a + b) / 2 for a, b in edges(bailey) if abs(b - a) > 22), key=abs, default=at)
        gates = (Feature("gate", gate, 7, unit(gate - at)),)
        works.walls.append(Wall("stone", ((*bailey, bailey[0]),), 3.6, bailey, gates))
    works.features.append(Feature("keep", at, max(6, min(room - 10, 32)), unit(longest_edge(ward))))


def _plant(works: Works, park: Line, draws: Draws) -> None:
    works.greens.append(park)
    centre = middle(park)
    for corner in park[:7]:
        at = centre + (corner - centre) * spread(draws, 0.35, 0.7)
        works.trees.append(Feature("tree", at, works.frontage * spread(draws, 0.45, 0.65)))


def build_town(works: Works, draws: Draws) -> None:
    land = works.limits.difference(works.forbidden)
    works.frontage = frontage = (land.area / works.wanted / _LAND_TO_A_HOUSE) ** 0.5
    lane, walled = 1.8 + frontage * 0.22, bool(works.character.wall)
    wards = parcels(land, _WARD * frontage**2, lane * 1.6, draws)
    if "keep" in works.character.traits:
        _build_keep(works, wards, draws)
    works.wards = wards
    blocks = [block for ward in wards for block in split(ward, _BLOCK * frontage**2, lane, draws)]
    blocks = [part for block in blocks for part in convex_parts(block, lane * 0.8)]
    if not walled:
        # With no wall to fill, a town frays at its edge.
        blocks = [b for b in blocks if abs(middle(b)) < works.radius * spread(draws, 0.8, 1.12)]
    streets = works.limits
    if not walled:
        streets = shapely.union_all([grown(polygon(block), lane * 1.2) for block in blocks])
    works.paved += outlines(streets)
    for index, kind in enumerate(works.great_buildings()):
        near = heading(draws.below(360)) * works.radius * (0.6 if index > 2 else 0.1)
        grounds, at, room = _roomiest(blocks, near, frontage * 2.6)
        (works.yards if kind == "hall" else works.greens).append(grounds)
        radius = min(room, frontage * (1.2 if kind == "tower" else 2.6))
        works.features.append(Feature(kind, at, radius, unit(longest_edge(grounds))))
    for _ in range(_PARKS[works.setting.rank] + 4 * ("gardens" in works.character.traits)):
        _plant(works, _roomiest(blocks, heading(draws.below(360)) * works.radius * 0.75, 0)[0], draws)
    houses: list[Line] = []
    for block in blocks:
        out = abs(middle(block)) / works.radius
        built = 100 if out < 0.55 else round(100 - (out - 0.55) * (25 if walled else 60))
        terrace, yard = terraces(kernel(block), frontage * (0.9 + 0.2 * out), built, draws)
        houses += terrace
        (works.yards if terrace else works.greens).append(block)
        if len(yard) > 2 and area(yard) > frontage**2 * 1.6:
            works.trees.append(Feature("tree", middle(yard), frontage * spread(draws, 0.36, 0.55)))
    works.houses += clear_of(grown(works.forbidden, -0.5), houses)
