"""Gives each landmark a building. One that comes later in the key never moves an earlier one."""

from collections.abc import Sequence

import numpy as np

from exports.plans.towns.model import BADGE, Landmark, Numbered, TownPlan
from worldgen.base.dice import Dice
from worldgen.places.streets.geometry import Places, heading, paces, unit
from worldgen.places.streets.names import footprint

_SUITS = {
    "inn": "road",
    "stables": "gate",
    "smith": "road",
    "guide": "gate",
    "barracks": "gate",
    "harbour": "water",
    "temple": "middle",
    "hall": "middle",
    "market": "middle",
    "store": "middle",
    "hiring": "road",
}
"""What a kind stands near. The rest stand anywhere."""
_OWN_BUILDINGS = {
    "temple": ("temple", "dome"),
    "hall": ("hall",),
    "market": ("covered market", "stall"),
    "barracks": ("keep",),
    "smith": ("smithy",),
}
_ROUND = np.array([heading(45 * step) for step in range(8)])


def _distances(places: Places, targets: Sequence[complex]) -> np.ndarray:
    return np.asarray(np.abs(places[:, None] - np.array(targets or [0j])).min(axis=1))


def _targets(plan: TownPlan, reach: float) -> dict[str, list[complex]]:
    roads = [street for street in plan.streets if street.side is not None] or plan.streets[:1]
    along = [at for road in roads for at, _ in paces(road.course, 24) if abs(at) < reach]
    gates = [gate.at * 0.92 for wall in plan.walls[:1] for gate in wall.gates]
    piers = [each.course[0] for each in plan.crossings if each.kind == "pier"]
    return {
        "middle": [0j],
        "road": along,
        "gate": gates or [at for at in along if abs(at) > reach * 0.7],
        "water": piers or [at for shore in plan.water for at in shore if abs(at) < 2 * reach],
    }


def numbered(plan: TownPlan, landmarks: Sequence[Landmark], dice: Dice) -> list[Numbered]:
    if not landmarks:
        return []
    corners = np.array(plan.houses)
    middles = corners.mean(axis=1)
    sizes = np.sqrt(np.abs(corners[:, 1] - corners[:, 0]) * np.abs(corners[:, 3] - corners[:, 0]))
    lettered = [place for label in plan.labels for place in footprint(label)]
    targets = _targets(plan, float(np.quantile(np.abs(middles), 0.85)))
    costs = {suit: _distances(middles, places) for suit, places in targets.items()}
    drawbacks = 150.0 * (_distances(middles, lettered) < 17) - 70 * sizes / sizes.mean()
    features, found = list(plan.features), []
    for landmark in sorted(landmarks, key=lambda each: each.number):
        own = next(
            (f for kind in _OWN_BUILDINGS.get(landmark.kind, ()) for f in features if f.kind == kind), None
        )
        if own:
            features.remove(own)
            at, house, size, back = own.at, tuple[complex, ...](), own.radius * 0.8, unit(own.at)
        else:
            luck = dice.stream(landmark.number % 2**32).roll_each(60, np.arange(len(middles)))
            suited = costs.get(_SUITS.get(landmark.kind, ""))
            cost = drawbacks + (3 * luck if suited is None else luck / 2 + suited)
            index = int(cost.round(3).argmin())
            drawbacks[index] += 1e5
            at, house, size = complex(middles[index]), plan.houses[index], float(sizes[index]) / 2
            back = unit(house[3] - house[0])
        spots = at + back * 1j * _ROUND * (size + BADGE + 1)
        room = np.minimum(_distances(spots, lettered), 2 * BADGE + 2)
        badge = complex(spots[room.round(1).argmax()])
        lettered += [badge, at]
        drawbacks += 120 * (np.abs(middles - at) < 36) + 200 * (np.abs(middles - badge) < 2 * BADGE)
        found.append(Numbered(landmark, at, house, badge))
    return found
