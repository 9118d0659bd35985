"""Names the wards, streets, roads and waters, and finds each name a place."""

import shapely

from exports.plans.towns.model import Label, Line
from worldgen.places.draws import Draws
from worldgen.places.streets.geometry import area, bearing, holds, in_frame, middle, paces, polyline, unit
from worldgen.places.streets.works import Works

_WARDS = (
    *("Old Town", "The Shambles", "Tanners' Ward", "Weavers' Ward", "Candlewick", "The Rookery"),
    *("Goldsmiths'", "Potters' End", "Highside", "The Warrens", "Coopers' Ward", "Newmarket"),
    *("Strangers' Ward", "Cheapside", "The Stews", "Masons' Ward", "Pilgrims' Rest", "Dyers' End"),
)
_BY_THE_WATER = ("The Wharves", "Fishers' Ward", "Ropewalk", "The Strand", "Waterside")
_BY_A_FEATURE = {"keep": "Castle Ward", "temple": "Temple Close", "dome": "Temple Close"}
_STREETS = (
    *("Corn", "Bell", "Salt", "Sheep", "Silver", "Broad", "Cross", "Iron", "Bread", "Lantern"),
    *("Wool", "Pepper", "Cart", "Goose", "Hay", "Crown"),
)
_QUARTERS = ("North", "East", "South", "West")
_NAMED_WARDS = {1: 0, 2: 5, 3: 9}
_LETTER = {"ward": 8.6, "street": 5.2, "road": 6.4, "water": 7.4}
"""About how wide one is."""


def footprint(label: Label) -> list[complex]:
    """Places all along a label."""
    half = len(label.words) * _LETTER[label.kind] / 2
    return [label.at + label.along * step for step in range(-round(half), round(half) + 6, 12)]


class _Lettering:
    def __init__(self, works: Works) -> None:
        self.labels: list[Label] = []
        self._taken = [(each.at, each.radius + 5) for each in works.features]
        self._taken += [(gate.at, 18) for wall in works.walls for gate in wall.gates]
        self._taken += [(middle(each.course), 18) for each in works.crossings]
        self._taken += [(middle(island), 45) for island in works.islands]

    def put(self, choices: list[Label], or_first: bool = False) -> bool:
        """The first of them that has room."""
        framed = (label for label in choices if all(in_frame(end, 14) for end in footprint(label)[::-1]))
        first = None
        for label in framed:
            first, places = first or label, footprint(label)
            near = [(at, room) for at, room in self._taken if abs(at - label.at) < room + 7 * len(places)]
            if all(abs(place - at) > room for at, room in near for place in places):
                break
        else:
            if not (or_first and first):
                return False
            label = first
        self.labels.append(label)
        self._taken += [(place, 19) for place in footprint(label)]
        return True


def _stretches(course: Line, words: str) -> list[tuple[complex, complex]]:
    """The middle and direction of each stretch of a course that is long enough for some words."""
    steps = [at for at, _ in paces(course, 14)]
    span = len(words) * 6 // 14 + 1
    return [
        ((a + b + 2 * steps[n + span // 2]) / 4, unit(b - a))
        for n, (a, b) in enumerate(zip(steps, steps[span:], strict=False))
    ]


def _name_ways(works: Works, lettering: _Lettering, draws: Draws) -> None:
    setting, spare = works.setting, draws.shuffled(_STREETS)
    for street in works.streets:
        if street.side is not None:
            words = setting.roads[street.side][:40]
            outer = [each for each in _stretches(street.course, words)[::-1] if in_frame(each[0], 20)][:12]
            lettering.put([Label("road", words, at, way) for at, way in outer], or_first=True)
    used = set()
    for index, street in enumerate(each for each in works.streets if not each.course[0]):
        bridged = any(abs(unit(e.course[0]) - unit(street.course[-1])) < 0.3 for e in works.crossings[:1])
        gated = street.side is not None and works.character.wall == "stone"
        fitting = (
            ["High Street"] * (index == 0)
            + ["Bridge Street"] * (bridged and works.crossings[0].kind in ("bridge", "plank"))
            + [f"{_QUARTERS[(bearing(street.course[-1]) + 45) // 90 % 4]}gate"] * gated
            + [f"{spare[index % len(spare)]} {'Lane' if setting.rank == 1 else 'Street'}"]
        )
        words = next((each for each in fitting if each not in used), fitting[-1])
        used.add(words)
        inner = [s for s in _stretches(street.course, words) if works.square + 30 < abs(s[0]) < works.radius]
        inner.sort(key=lambda stretch: round(abs(abs(stretch[0]) - works.radius * 0.55), 3))
        lettering.put([Label("street", words, at, way) for at, way in inner])


def _name_waters(works: Works, lettering: _Lettering) -> None:
    waters, setting = works.waters, works.setting
    if waters.rivers and (words := setting.river_name[:40]):
        reaches = [s for s in _stretches(waters.rivers[0], words) if not holds(waters.sea, s[0] * 1.15)]
        reaches.sort(key=lambda reach: round(abs(abs(reach[0]) - works.radius * 1.35), 3))
        lettering.put([Label("water", words, at, way) for at, way in reaches], or_first=True)
    if waters.coast and (words := setting.shore_name[:40]):
        spots = (
            waters.seaward * complex(far, off)
            for far in (400, 360, 320, 470, 520)
            for off in (0, 90, -90, 160, -160)
        )
        choices = (Label("water", words, at) for at in spots)
        lettering.put([each for each in choices if all(holds(waters.sea, at) for at in footprint(each))])


def _name_wards(works: Works, lettering: _Lettering, draws: Draws) -> None:
    streets = shapely.multilinestrings([polyline(each.course) for each in works.streets])
    shapely.prepare(streets)
    spare, named = draws.shuffled(_WARDS), list[complex]()
    fitting = {
        _BY_A_FEATURE[each.kind]: each.at for each in works.features[::-1] if each.kind in _BY_A_FEATURE
    }
    fitting |= {draws.pick(_BY_THE_WATER): e.course[0] for e in works.crossings[::-1] if e.kind == "pier"}
    middles = [middle(ward) for ward in sorted(works.wards, key=lambda each: -round(area(each)))]
    # The wards that have something to be named after go first.
    special = [min(middles, key=lambda at: round(abs(at - e), 3)) for e in fitting.values() if middles]
    for at in special + middles:
        if len(named) < _NAMED_WARDS[works.setting.rank] and all(abs(at - e) > 125 for e in named):
            words = next((name for name, place in fitting.items() if abs(place - at) < 100), spare[-1])
            choices = [Label("ward", words, at + off) for off in (0, 16j, -16j, 22, -22)]
            choices.sort(key=lambda label: streets.intersects(polyline(footprint(label))))
            if lettering.put(choices):
                named.append(at)
                if fitting.pop(words, None) is None:
                    spare.pop()
                if words in _BY_THE_WATER:
                    fitting = {name: place for name, place in fitting.items() if name not in _BY_THE_WATER}


def labels_for(works: Works, draws: Draws) -> tuple[Label, ...]:
    lettering = _Lettering(works)
    _name_ways(works, lettering, draws)
    _name_waters(works, lettering)
    _name_wards(works, lettering, draws)
    return tuple(lettering.labels)
