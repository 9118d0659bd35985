"""Fits each furnishing's drawing to its box."""

from functools import lru_cache

from exports.plans.art.fitted import FACING, LENGTHWAYS, NATURAL
from exports.plans.art.things import HEAPED, RANKED, SINGLE
from exports.plans.geometry import jitter
from exports.plans.model import Furnishing
from exports.plans.svg import SQUARE, Library, group, slab, stroke

PEN = 1.4
_UNKNOWN = slab("stone", 24, 24, corner=4)
_FILLS_ITS_BOX = frozenset({"circle", "hoard", "hut", "nest", "tree", "web"})
_UPRIGHT = frozenset({"bell", "circle", "fire", "mirror", "statue", "telescope", "tree"})
_HEAPS = ((0.75, 4), (0.85, 2), (0.95, 0), (0.95, 0))
_LARGEST = 1.7
"""How many times its size anything else may grow: a chest in a big box is still a chest."""


def furnish(furnishing: Furnishing, built: bool, library: Library) -> str:
    thing = furnishing.thing
    left, top, columns, rows = furnishing.box
    turn = 0 if thing in _UPRIGHT else (furnishing.facing - 2) % 4 * 90
    if thing in HEAPED or thing in RANKED:
        return "".join(
            _repeated(thing, column, row, turn, library)
            for row in range(top, top + rows)
            for column in range(left, left + columns)
        )
    x, y = (left + columns / 2) * SQUARE, (top + rows / 2) * SQUARE
    width, depth = (rows, columns) if turn % 180 else (columns, rows)
    if thing in FACING or thing in LENGTHWAYS:
        if thing in LENGTHWAYS and depth >= width:
            width, depth, turn = depth, width, (turn + 90) % 360
        natural = not built and thing in NATURAL
        if natural or thing == "pool":
            # Ripples lie level.
            width, depth, turn = columns, rows, 0
        name = f"{thing}-{width}x{depth}{'n' * natural}"
        return library.place(name, _fitted(thing, width, depth, natural), x, y, turn)
    scale = min(width, depth) if thing in _FILLS_ITS_BOX else min(width, depth, _LARGEST)
    name = thing if thing in SINGLE else "unknown"
    art = library.place(name, SINGLE.get(thing, _UNKNOWN), x, y, turn, scale)
    return art if scale == 1 else group(stroke(width=PEN * 1.15 / scale), art)


def _repeated(thing: str, column: int, row: int, turn: int, library: Library) -> str:
    x, y = column * SQUARE + SQUARE // 2, row * SQUARE + SQUARE // 2
    if thing in RANKED:
        return library.place(thing, RANKED[thing], x, y, turn)
    bits = jitter(column, row)
    # What is made smaller has room to stray from the middle of its square.
    scale, play = _HEAPS[(bits >> 16) % len(_HEAPS)]
    x, y = x + ((bits >> 8) % 3 - 1) * play, y + ((bits >> 12) % 3 - 1) * play
    return library.place(thing, HEAPED[thing], x, y, (bits % 7 - 3) * 9, scale)


@lru_cache(maxsize=512)
def _fitted(thing: str, width: int, depth: int, natural: bool) -> str:
    draw = NATURAL[thing] if natural else FACING.get(thing) or LENGTHWAYS[thing]
    return draw(width * SQUARE, depth * SQUARE)
