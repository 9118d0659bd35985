"""Furnishings that are drawn to the width and depth of their box."""

from collections.abc import Callable
from typing import TypeAlias

from exports.plans.art.things import FLAME
from exports.plans.geometry import jitter, rounded
from exports.plans.svg import SQUARE, box, disc, line, moved, patch, ring, rod, shape, slab

Fitted: TypeAlias = Callable[[int, int], str]

_HALF_SHORE = ((10, 0), (9, 5), (6, 9), (0, 10), (-6, 9), (-9, 5))
_SHORE = (*_HALF_SHORE, *((-x, -y) for x, y in _HALF_SHORE))


def _spaced(length: int, step: int) -> range:
    """As many places as fit, `step` apart, about 0."""
    reach = (max(1, length // step) - 1) * step // 2
    return range(-reach, reach + 1, step)


def _blob(width: int, depth: int) -> str:
    shares = (72 + jitter(corner, width, depth) % 31 for corner in range(len(_SHORE)))
    corners = zip(_SHORE, shares, strict=True)
    return rounded([(x * width * share // 2000, y * depth * share // 2000) for (x, y), share in corners])


def _ripples(width: int, depth: int) -> str:
    places = [(x, y) for x in _spaced(width - 24, 26) for y in _spaced(depth - 24, 17)]
    waves = "".join(
        f"M{x - 11 + jitter(x, y) % 9} {y}q3-3 7 0t7 0" for x, y in places if jitter(x, y) % 4 or not y
    )
    return line(waves, "ripple", 1)


def _altar(width: int, depth: int) -> str:
    width, depth = min(width, 76), min(depth, 54)
    candles = ring(12 - width / 2, -3, 2) + ring(width / 2 - 12, -3, 2)
    return (
        slab("stone", width - 4, depth - 8)
        + slab("linen", width - 12, depth - 20, 0, -3)
        + slab("cloth", width // 5, depth - 16, 0, -1)
        + shape("gold", candles + ring(0, -3, 3))
    )


def _bed(length: int, width: int) -> str:
    length, width = min(length - 4, 68), min(width - 8, length * 3 // 5)
    head = -length / 2
    return (
        slab("linen", length, width, corner=2)
        + slab("linen", length / 6, width - 8, head + length / 6, corner=3)
        + shape("cloth", box(head / 3, -width / 2, length * 2 // 3, width))
        + slab("linen", 4, width, head / 3 + 2)
        + slab("timber", 3, width + 3, head + 1)
    )


def _benches(width: int, depth: int) -> str:
    rows = _spaced(depth, 20)
    seats = "".join(box(4 - width / 2, y - 4, width - 8, 9) for y in rows)
    return shape("wood", seats) + shape(
        "timber", "".join(box(4 - width / 2, y - 6, width - 8, 3) for y in rows)
    )


def _boat(length: int, width: int) -> str:
    x, y = length // 2 - 2, min(width // 2 - 5, length // 5)

    def hull(x: int, y: int) -> str:
        stern, belly, bow = y * 2 // 3, y * 3 // 2, x * 2 // 3
        return f"M{-x} {-stern}C0 {-belly} {bow} {-y} {x} 0C{bow} {y} 0 {belly} {-x} {stern}z"

    thwarts = "".join(box(at, 1 - y, x // 6, 2 * y - 2) for at in (-x // 2, x // 8))
    oar = rod("straw", f"M{-x * 2 // 3} {y + 1}L{x // 2} {-y // 3}", 1.2)
    return shape("wood", hull(x, y)) + shape("timber", hull(x - 4, y - 3)) + shape("wood", thwarts) + oar


def _cart(length: int, width: int) -> str:
    bed, y = length * 3 // 5, min(width // 2 - 8, length // 4)
    left = 3 - length // 2
    wheels = "".join(slab("dark", bed * 3 // 5, 4, left + bed / 2, side * (y + 4), 2) for side in (-1, 1))
    shafts = rod("wood", f"M0 {3 - y}L{-left} {5 - y}M0 {y - 3}L{-left} {y - 5}", 1.4)
    planks = "".join(f"M{left} {at}h{bed}" for at in _spaced(2 * y - 4, 6))
    body = box(left, -y, bed, 2 * y)
    return wheels + shafts + shape("wood", body) + line(planks, width=0.7) + rod("timber", body, 1.4)


def _coffin(length: int, width: int) -> str:
    x, y = min(length // 2 - 3, 33), min(width // 2 - 6, length // 4 - 1, 15)

    def lid(x: int, y: int) -> str:
        return f"M{-x} {-y // 2}L{-x // 2} {-y}L{x} {-y // 2}V{y // 2}L{-x // 2} {y}L{-x} {y // 2}z"

    cross = f"M{-x * 2 // 3} 0H{x // 3}M{-x * 2 // 5} {-y // 3}V{y // 3}"
    return shape("stone", lid(x, y)) + line(lid(x - 3, y - 3), width=0.7) + line(cross)


def _desk(width: int, depth: int) -> str:
    width = min(width - 6, 62)
    book = shape("linen", "M-9-12q4-2 8 0 4-2 8 0v11q-4-2-8 0-4-2-8 0z") + line("M-1-12v11", width=0.8)
    chair = slab("timber", 14, 12, 0, 10, 3)
    return chair + slab("wood", width, 22, 0, -6) + book + disc("dark", 1.6, width / 2 - 5, -11)


def _hearth(width: int, depth: int) -> str:
    x, top = min(width // 2 - 2, 30), -depth // 2
    cheeks = shape("stone", f"M{-x} {top}h{2 * x}v27h-7l-2-20h{18 - 2 * x}l-2 20h-7z")
    apron = slab("stone", 2 * x - 4, 33, 0, top + 17) + slab("dark", 2 * x - 8, 24, 0, top + 14)
    return apron + cheeks + moved(FLAME, 0, top + 18, 0, 0.85)


def _rack(width: int, depth: int) -> str:
    places, top = _spaced(width - 6, 10), 2 - min(depth, SQUARE) // 2
    frame = slab("wood", width - 6, 5, 0, top + 14) + slab("wood", width - 6, 5, 0, top + 26)
    shafts = line("".join(f"M{x} {top + 8}v25" for x in places), "trace", 1.8)
    return frame + shafts + shape("stone", "".join(f"M{x} {top}l3 7-3 3-3-3z" for x in places))


def _shelves(width: int, depth: int) -> str:
    art = ""
    for y in _spaced(depth, SQUARE):
        art += slab("timber", width - 4, 17, 0, y - 9)
        for order, paint in enumerate(("cloth", "linen", "water")):
            places = _spaced(width - 8, 5)[order::3]
            spines = "".join(box(x - 2.5, y - 15, 5, 9 + jitter(x, y) % 4) for x in places)
            art += f'<g stroke-width=".8">{shape(paint, spines)}</g>'
    return art


def _table(length: int, width: int) -> str:
    top = width - 20
    seats = "".join(
        box(x - 5, y - 4, 10, 8) for x in _spaced(length - 4, 18) for y in (-top / 2 - 3, top / 2 + 3)
    )
    planks = "".join(f"M{3 - length // 2} {y}h{length - 6}" for y in _spaced(top - 4, 7))
    dishes = shape("linen", "".join(ring(x, 0, 3.5) for x in _spaced(length, 32)))
    return shape("timber", seats) + slab("wood", length - 6, top, corner=2) + line(planks, width=0.6) + dishes


def _tent(width: int, depth: int) -> str:
    x, y = min(width // 2 - 6, depth * 2 // 5), depth // 2 - 4
    ropes = "".join(f"M{-x - 5} {at}H{x + 5}" for at in (3 - y, 0, y - 8))
    eave = y - y // 3
    canvas = shape("linen", f"M{-x} {-y}H{x}V{y}H{-x}z") + patch("shadow", f"M0 {-y}H{x}V{y}L0 {eave}z", 0.2)
    flap = shape("dark", f"M{-x // 3} {y}L0 {eave}L{x // 3} {y}z")
    return line(ropes, "trace", 1) + canvas + line(f"M0 {-y}V{eave}M{-x} {y}L0 {eave}L{x} {y}") + flap


def _rails(length: int, width: int) -> str:
    sleepers = "".join(box(x - 2.5, -14, 5, 28) for x in _spaced(length, 13))
    return shape("wood", sleepers) + rod("iron", f"M{2 - length // 2}-8h{length - 4}m0 16h{4 - length}", 1)


def _stream(length: int, width: int) -> str:
    bends, left = length // SQUARE, -length // 2
    north = "q20-9 40 0" + "t40 0" * (bends - 1)
    south = f"q-20 {-9 if bends % 2 else 9}-40 0" + "t-40 0" * (bends - 1)
    banks = f"M{left}-12{north}v24{south}z"
    flow = "".join(
        f"M{x - 12} {-5 if bend % 2 == 0 else 3}q5-3 10 0t10 0"
        for bend, x in enumerate(_spaced(length, SQUARE))
    )
    return f'<g stroke="{{ripple}}">{shape("water", banks)}{line(flow, width=1)}</g>'


def _pond(width: int, depth: int) -> str:
    shore = _blob(width, depth)
    shallows = moved(line(shore, width=0.7, dashes="14 6"), scale=0.82)
    return f'<g stroke="{{ripple}}">{shape("water", shore)}{shallows}</g>' + _ripples(
        width * 3 // 4, depth * 3 // 4
    )


def _cistern(width: int, depth: int) -> str:
    kerb = slab("stone", width - 4, depth - 4, corner=3)
    return kerb + slab("water", width - 14, depth - 14) + _ripples(width, depth)


def _chasm(width: int, depth: int) -> str:
    lip = _blob(width, depth)
    ticks = "".join(f"M0 0L{x * width // 25} {y * depth // 25}" for x, y in _SHORE)
    return shape("stone", lip) + line(ticks, width=0.9) + moved(shape("dark", lip), scale=0.66)


def _shaft(width: int, depth: int) -> str:
    x, y = width // 2 - 4, depth // 2 - 4
    sides = slab("stone", 2 * x, 2 * y) + line(f"M{-x} {-y}l8 8M{x} {-y}l-8 8M{-x} {y}l8-8M{x} {y}l-8-8")
    return sides + slab("dark", 2 * x - 14, 2 * y - 14)


FACING: dict[str, Fitted] = {
    "altar": _altar,
    "benches": _benches,
    "desk": _desk,
    "hearth": _hearth,
    "pit": _shaft,
    "pool": _cistern,
    "rack": _rack,
    "shelves": _shelves,
    "tent": _tent,
}
LENGTHWAYS: dict[str, Fitted] = {
    "bed": _bed,
    "boat": _boat,
    "cart": _cart,
    "coffin": _coffin,
    "rails": _rails,
    "stream": _stream,
    "table": _table,
}
"""These lie the long way of their box, and are drawn with their head to the west."""
NATURAL: dict[str, Fitted] = {"pit": _chasm, "pool": _pond}
"""What stands in for the built form where no mason has been."""
