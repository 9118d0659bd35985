"""What is scattered on the ground out of doors."""

from typing import NamedTuple

from exports.plans.art.things import BOULDER, CROWN, TREE
from exports.plans.svg import disc, group, line, moved, patch, shape, stroke


def _grown(art: str, scale: float, turn: int = 0) -> str:
    return group(stroke(width=1.4 / scale), moved(art, 0, 0, turn, scale))


_SHADE = moved(patch("shadow", CROWN, 0.16), 2, 3)
_NEEDLES = (
    "M0-18l3 7 6-5-1 8 8-1-5 6 7 3-7 3 5 6-8-1 1 8-6-5-3 7-3-7-6 5 1-8-8 1 5-6-7-3 7-3-5-6 8 1-1-8 6 5z"
)
_SHRUB = _grown(_SHADE + shape("leaf", CROWN) + line("M-7 0a5 5 0 0 1 6-6M7 2a5 5 0 0 1-6 5"), 0.72)
_TUFT = line("M-3 5q-1-6-7-9M0 5v-14M3 5q1-6 7-9", "tuft", 1.7)

MARKS = {
    "oak": _grown(_SHADE + TREE, 2.1),
    "sapling": _grown(_SHADE + TREE, 1.5),
    "fir": _grown(
        shape("deep_leaf", _NEEDLES) + moved(shape("leaf", _NEEDLES), 0, 0, 15, 0.55) + disc("dark", 0.6), 1.6
    ),
    "shrub": _SHRUB,
    "crag": _grown(BOULDER, 1.7) + moved(_grown(BOULDER, 0.7), 19, 16),
    "rock": _grown(BOULDER, 0.85),
    "pebbles": shape("stone", "M-11-3l4-4 5 2v5l-6 2zM4 3l5-2 3 4-5 4z")
    + line("M6-7h.1M-4 9h.1", "drift", 2.5),
    "tuft": _TUFT + moved(_TUFT, 19, 13, 0, 0.7) + moved(_TUFT, -16, 17, 0, 0.6),
    "flowers": _TUFT
    + line("M-14 6h.1M13-2h.1M9 13h.1", "linen", 6)
    + line("M-14 6h.1M13-2h.1M9 13h.1", "flame", 2.6),
    "thicket": _SHRUB + moved(_SHRUB, 17, 9, 70, 0.85) + moved(_SHRUB, -3, 18, 200, 0.75),
    "reeds": line("M-4 8l-4-17M0 8v-21M4 8l5-16M-13 9h26M-7 13h14", "tuft")
    + line("M0-14v5M-8-10l1 4M9-9l-1 4", "timber", 3.4),
    "puddle": group(
        stroke("ripple", 1),
        shape("water", "M-22 0q0-10 14-9 10-6 22 0 13 5 6 13-6 7-19 4-21 5-23-8z"),
        line("M-9 0q3-3 7 0t7 0"),
    ),
    "dune": line("M-26 6q14-3 24-12 10 9 28 10M-2-6q3 8-3 14", "drift")
    + line("M4 3h.1M9 7h.1M15 8h.1M3 9h.1", "drift", 2),
    "drift": patch("linen", "M-24 5q10-15 24-9 12-7 24 8z")
    + line("M-24 5q10-15 24-9 12-7 24 8M-8 10q9-4 18 0", "drift"),
    "stump": disc("timber", 7) + disc("straw", 4.5),
    "shell": shape("linen", "M0 6l-7-7q7-9 14 0z") + line("M0 6v-11M0 6l-3-10M0 6l3-10", width=0.6),
}
LARGE = frozenset({"oak", "sapling", "fir", "crag", "puddle", "dune", "drift", "thicket"})
"""These need more room than a path's edge leaves."""
TRAMPLED = ("tuft", "pebbles", "stump", "", "", "", "")
"""What is left within a palisade."""


class Ground(NamedTuple):
    paint: str
    marks: tuple[str, ...]
    """One is picked for each place. An empty name leaves the place bare."""


GROUNDS = {
    "plain": Ground("grass", (*["tuft"] * 5, "flowers", "flowers", "shrub", "thicket", "thicket", "sapling")),
    "forest": Ground(
        "wood_floor", ("oak", "oak", "oak", "oak", "sapling", "sapling", "fir", "thicket", "shrub", "tuft")
    ),
    "hills": Ground("grass", ("tuft", "tuft", "tuft", "rock", "pebbles", "crag", "thicket", "sapling")),
    "range": Ground("scree", ("crag", "crag", "rock", "rock", "pebbles", "fir", "")),
    "canyon": Ground("red_rock", ("crag", "crag", "rock", "pebbles", "pebbles", "")),
    "desert": Ground("sand", ("dune", "dune", "pebbles", "", "")),
    "swamp": Ground("mire", ("reeds", "reeds", "reeds", "puddle", "puddle", "tuft", "sapling")),
    "lake": Ground("grass", ("reeds", "reeds", "puddle", "pebbles", "tuft", "")),
    "sea": Ground("sand", ("puddle", "shell", "pebbles", "rock", "tuft", "", "")),
    "snow": Ground("snow", ("drift", "drift", "drift", "fir", "rock", "", "")),
}
