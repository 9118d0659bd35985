"""Islands off a harbour, built to the waterline and bridged one to another."""

import shapely

from exports.plans.towns.model import Crossing
from worldgen.places.draws import Draws
from worldgen.places.streets.geometry import FRAME, disc, grown, outlines, places_of, points, polygon, unit
from worldgen.places.streets.houses import terraces
from worldgen.places.streets.parcels import kernel, parcels, split
from worldgen.places.streets.works import Works

_CANAL = 13
_FRONTAGE = 9
_BLOCK = 1500


def build_islands(works: Works, quay: complex, draws: Draws) -> None:
    count = works.character.counts["island"]
    reach = 40 * count**0.5
    shoal = disc(quay + works.waters.seaward * reach * 0.95, reach, 9) & grown(
        works.waters.sea, -_CANAL * 1.4
    )
    shoal &= grown(FRAME, -30)
    shores = [polygon(each) for each in parcels(shoal, max(1, shoal.area) / count, _CANAL, draws)]
    shores = [each for shore in shores if (each := shore.buffer(-7).buffer(7, quad_segs=2)).area]
    joined = [points([quay])[0]]
    for shore in sorted(shores, key=lambda each: round(each.distance(joined[0]), 3)):
        nearest = min(joined, key=lambda each: round(each.centroid.distance(shore.centroid), 3))
        span = shapely.linestrings([*nearest.centroid.coords, *shore.centroid.coords]) - nearest - shore
        if ends := places_of(span):
            way = unit(ends[-1] - ends[0])
            works.crossings.append(Crossing("bridge", (ends[0] - way * 2, ends[-1] + way * 2), 5))
        joined.append(shore)
        works.islands += outlines(shore)
        for block in outlines(grown(shore, -3).simplify(3)):
            for part in split(block, _BLOCK, 3, draws):
                works.houses += terraces(kernel(part), _FRONTAGE, 100, draws)[0]
