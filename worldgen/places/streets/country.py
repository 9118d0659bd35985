"""The fields round a settlement, and the wild beyond them."""

import numpy as np
import shapely

from exports.plans.towns.model import Feature, Field, Line
from worldgen.places.draws import Draws
from worldgen.places.streets.geometry import (
    FRAME,
    Shape,
    disc,
    grown,
    heading,
    in_frame,
    lattice,
    longest_edge,
    middle,
    polygon,
    spread,
    unit,
    within,
)
from worldgen.places.streets.parcels import parcels, split
from worldgen.places.streets.works import Works

_FARMLAND = {"plain": 210, "hills": 160, "forest": 85, "lake": 160, "swamp": 60, "range": 40, "canyon": 40}
"""By ground, about how far the fields reach beyond the houses."""
_FIELD = {1: 4200, 2: 2600, 3: 1700}
_CROPS = 4
_ORCHARDS = 5
"""As a percentage of the fields."""


def lay_country(works: Works, draws: Draws) -> tuple[list[Field], Line]:
    setting, traits = works.setting, works.character.traits
    built = [polygon(each) for each in works.paved] + [disc(f.at, f.radius + 4, 6) for f in works.features]
    if works.walls:
        built.append(grown(works.limits, 24 if works.walls[0].moated else 12))
    gardens = grown(polygon(works.outlying), 5).tolist() if works.outlying else []
    land = FRAME.difference(shapely.union_all([works.forbidden, *built, *gardens]))
    reach = works.radius + _FARMLAND.get(setting.ground, 0)
    size, fields, taken = _FIELD[setting.rank], [], []
    farmed = setting.farmed and setting.ground in _FARMLAND
    for furlong in parcels(land, size * 5, 6, draws) if farmed else ():
        if abs(middle(furlong)) < reach * spread(draws, 0.8, 1.15):
            taken.append(grown(polygon(furlong), 7))
            for plot in split(furlong, size, 2.5, draws):
                fields.append(Field(plot, draws.below(_CROPS), unit(longest_edge(plot))))
                if draws.chance(_ORCHARDS) and len(plot) > 3:
                    _plant_orchard(works, fields, land)
    for kind, count in (
        ("windmill", 9 * ("windmills" in traits)),
        ("scarecrow", 14 * ("scarecrows" in traits)),
    ):
        ring = np.array([heading(360 * n / count) * (works.radius * 1.1 + 30) for n in range(count)], complex)
        spots = within(grown(land, -12), ring).tolist() if count else []
        works.features += [Feature(kind, at, 12) for at in spots if in_frame(at, 20)]
    wilds = within(land, lattice(draws, 19 if setting.ground == "forest" else 30))
    for shape in taken:
        wilds = wilds[~shapely.contains_xy(shape, wilds.real, wilds.imag)]
    roomy = ~shapely.dwithin(works.forbidden, shapely.points(wilds.real, wilds.imag), 6)
    return fields, tuple(wilds[roomy].tolist())


def _plant_orchard(works: Works, fields: list[Field], land: Shape) -> None:
    """In place of the last field."""
    field = fields.pop()
    works.greens.append(field.outline)
    steps = np.arange(-3, 4) * 12
    rows = middle(field.outline) + (steps + 1j * steps[:, None]).ravel() * field.furrows
    rows = within(polygon(field.outline).buffer(-4), within(land, rows))
    works.trees += [Feature("tree", at, 4.5) for at in rows.tolist()]
