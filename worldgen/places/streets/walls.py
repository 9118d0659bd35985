"""A settlement's bounds, and the wall along them."""

import shapely

from exports.plans.towns.model import Feature, Line, Street, Wall
from worldgen.places.draws import Draws
from worldgen.places.streets.geometry import (
    Shape,
    heading,
    lines_of,
    paces,
    places_of,
    polyline,
    spread,
)

_TOWER_ROOM = 24


def bounds(radius: float, corners: int, draws: Draws) -> Line:
    """Two slow swells keep it from being a circle."""
    long_way, lopsided = draws.below(360), draws.below(360)
    bearings = [360 * (step + spread(draws, -0.2, 0.2)) / corners for step in range(corners)]
    return tuple(
        heading(each)
        * radius
        * (
            spread(draws, 0.965, 1.035)
            + 0.085 * heading(2 * each + long_way).real
            + 0.055 * heading(3 * each + lopsided).real
        )
        for each in bearings
    )


def lay_wall(kind: str, ring: Line, width: float, streets: list[Street], water: Shape, moated: bool) -> Wall:
    circuit = polyline((*ring, ring[0]))
    gates = []
    for street in streets:
        for at in places_of(polyline(street.course).intersection(circuit)):
            way = min((abs(place - at), n, way) for n, (place, way) in enumerate(paces(street.course, 15)))[2]
            gates.append(Feature("gate", at, street.width / 2 + width, way))
    runs = lines_of(shapely.line_merge(circuit.difference(water)))
    towers: list[complex] = []
    ends = [end for run in runs for end in (run[0], run[-1])]
    for at in (*ends, *(corner for run in runs for corner in run)) if kind == "stone" else ():
        if all(abs(at - other) > _TOWER_ROOM for other in (*towers, *(gate.at for gate in gates))):
            towers.append(at)
    return Wall(kind, tuple(runs), width, tuple(towers), tuple(gates), moated)
