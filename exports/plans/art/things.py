"""Furnishings that keep their proportions, each drawn to fit one square."""

from exports.plans.svg import box, disc, line, moved, patch, ring, rod, shape, slab


def _round_about(art: str, count: int) -> str:
    return "".join(moved(art, turn=360 * step // count) for step in range(count))


def _barrel(x: int, y: int) -> str:
    return disc("timber", 8.5, x, y) + disc("wood", 6, x, y) + line(f"M{x - 2} {y - 5}v10m4 0v-10", width=0.8)


def _crate(side: int, x: int, y: int, turn: int) -> str:
    at = side / 2 - 3
    braces = line(box(-at, -at, 2 * at, 2 * at) + f"L{at:g} {at:g}M{at:g} {-at:g}L{-at:g} {at:g}", width=0.8)
    return moved(slab("wood", side, side) + braces, x, y, turn)


def _cap(radius: int, x: int, y: int) -> str:
    spots = "".join(
        f"M{x + radius * i // 12} {y + radius * j // 12}h.1" for i, j in ((-6, 0), (3, -6), (4, 4))
    )
    return disc("cloth", radius, x, y) + line(spots, "linen", radius / 2.8)


_SACK = shape("straw", "M-2-7l-3-4h10l-3 4c9 5 8 16-2 16s-11-11-2-16z") + line("M-3-7h6M-2-3l-1 4", width=1)
_EGG = shape("linen", "M0-8c7 0 9 15 0 15s-7-15 0-15z") + line("M-2-2h.1M2 1h.1M-1 3h.1")
_SHARD = shape("magic", "M0 2l-5-13 5-8 5 8z") + line("M0 0v-18", width=0.7)
_BONE = shape("linen", "M-7-1.5h14c3-5 7-1 4 1.5 3 2.5-1 6.5-4 1.5h-14c-3 5-7 1-4-1.5-3-2.5 1-6.5 4-1.5z")
FLAME = shape("flame", "M1-11c0 5 7 7 6 13s-13 7-14 0c0-3 2-5 3-7l2 3c-1-4 0-7 3-9z") + patch(
    "gold", "M0-2c5 4 3 8 0 8s-4-4 0-8z"
)
_COG = (
    line(ring(0, 0, 11), width=6, dashes="0 6.9")
    + disc("iron", 10)
    + line("M-10 0h20M0-10v20")
    + disc("gold", 4)
)
CROWN = (
    "M-4-16a7 7 0 0 1 12 1a7 7 0 0 1 8 9a7 7 0 0 1-1 13a7 7 0 0 1-9 8"
    "a7 7 0 0 1-13-1a7 7 0 0 1-9-9a7 7 0 0 1 2-13a7 7 0 0 1 10-8z"
)
TREE = (
    shape("deep_leaf", CROWN)
    + moved(patch("leaf", CROWN), -1.5, -2, 40, 0.76)
    + line("M-9-2a4 4 0 0 1 4-6M2-8a4 4 0 0 1 6 4M7 4a4 4 0 0 1-6 4M-3 4a3 3 0 0 1-4 0", width=0.7)
)
BOULDER = (
    shape("stone", "M-13-4l6-9 12-1 9 9-1 11-9 7-13-2z")
    + patch("shadow", "M14-5l-1 11-9 7-13-2 11-4 6-6z", 0.25)
    + line("M-9 11l11-4 6-6 6-6M2 7l2 6", width=0.8)
)

SINGLE = {
    "anvil": disc("timber", 13)
    + shape("iron", "M-19 0q7-6 14-6v-1h21v14h-21v-1q-7 0-14-6z")
    + line("M-5-6v12")
    + slab("dark", 3, 3, 11),
    "banner": shape("cloth", "M-11-14h22v30l-11-8-11 8z")
    + shape("gold", "M0-9l5 6-5 6-5-6z")
    + rod("timber", "M-16-15h32", 2),
    "basin": shape("stone", "M-7-17h14l10 10v14l-10 10h-14l-10-10v-14z")
    + disc("water", 12)
    + line(ring(0, 0, 6.5), "ripple", 1, "6 4")
    + disc("stone", 2),
    "bell": slab("timber", 36, 5, 0, -13)
    + disc("dark", 3, 0, 13)
    + shape("gold", "M-14 11c6-5 4-22 14-22s8 17 14 22z")
    + line("M-10 6h20", width=0.9),
    "cage": slab("straw", 30, 30)
    + line("M-9-15v30m6 0v-30m6 0v30m6 0v-30")
    + rod("iron", "M-15-15h30v30h-30zM-15 0h30", 1.6)
    + slab("gold", 6, 6, 0, 15),
    "cauldron": line(ring(-14, 0, 4) + ring(14, 0, 4), "trace", 1.8)
    + disc("iron", 14)
    + disc("leaf", 10)
    + line(ring(-3, -3, 2.5) + ring(4, 2, 1.5) + ring(-2, 5, 1), width=0.9),
    "chest": slab("wood", 30, 20, corner=2)
    + line("M-15-4h30M-15 3h30", width=0.7)
    + slab("iron", 4, 20, -8)
    + slab("iron", 4, 20, 8)
    + slab("gold", 6, 7, 0, 9),
    "circle": line(ring(0, 0, 18) + ring(0, 0, 14), "secret")
    + line(ring(0, 0, 16), "secret", 1, "0.1 2 1.5 2")
    + line("M0-14L8.2 11.3-13.3-4.3H13.3L-8.2 11.3z", "secret"),
    "fire": rod("stone", "M0-14h.1M10-10h.1M14 0h.1M10 10h.1M0 14h.1M-10 10h.1M-14 0h.1M-10-10h.1", 6)
    + rod("timber", "M-8 8L8-4M8 8L-8-4", 2)
    + FLAME,
    "hoard": shape("gold", "M-16 4q-2-9 7-11 4-9 12-5 10-1 11 8 6 8-3 12-5 7-13 4-11 3-14-8z")
    + line("M-10 0q2 3 5 0M-4-6q2 3 5 0M5 5q2 3 5 0M-6 7q2 3 5 0M6-6q2 3 4 0", width=0.8)
    + shape("cloth", "M2-3l3 3-3 3-3-3z")
    + shape("gold", ring(-14, 14, 2) + ring(13, 14, 2) + ring(-13, -13, 2) + ring(15, -13, 2)),
    "hut": slab("timber", 10, 6, 0, 16)
    + disc("straw", 17)
    + line(ring(0, 0, 11), width=0.7, dashes="3 2")
    + _round_about(line("M0-5v-12M4-12l1-4", width=0.6), 9)
    + disc("dark", 3),
    "machine": slab("timber", 34, 30, corner=2) + moved(_COG, -5, -3) + moved(_COG, 10, 9, 20, 0.6),
    "millstone": disc("stone", 17)
    + _round_about(line("M3-4l4-11M7-5l5-6", width=0.7), 6)
    + rod("wood", "M0 0l16 16", 2.5)
    + slab("dark", 6, 6),
    "mirror": slab("timber", 20, 4, 0, 15)
    + '<ellipse rx="12" ry="16" cy="-2" fill="{gold}"/><ellipse rx="8.5" ry="12.5" cy="-2" fill="{water}"/>'
    + line("M-4-3l6-7M-3 3l7-8", "linen"),
    "nest": disc("straw", 16)
    + disc("timber", 9)
    + _round_about(line("M-11-13q11-3 21 5M-7-10l20-5", width=0.8), 7)
    + moved(_EGG, -3, 0, -20, 0.6)
    + moved(_EGG, 3, 1, 30, 0.6),
    "statue": slab("stone", 32, 32)
    + disc("linen", 13.5)
    + shape("dark", "M0-11l2.6 7.4 7.9.2-6.3 4.8 2.3 7.5-6.5-4.5-6.5 4.5 2.3-7.5-6.3-4.8 7.9-.2z"),
    "telescope": rod("timber", "M0 0v16M0 0l-14-9M0 0l15 6", 1.5)
    + disc("iron", 5)
    + moved(
        shape("gold", "M-19-2h8v4h-8zM-11-3h12v6h-12zM1-4h13v8h-13z") + slab("water", 4, 11, 16), turn=-45
    ),
    "throne": slab("stone", 36, 36)
    + slab("cloth", 18, 19, 0, 1)
    + shape("gold", "M-13 12v-27l7 3 6-5 6 5 7-3v27h-5v-18h-16v18z"),
    "tree": TREE,
    "web": line("M0-19V19M-19 0H19M-16-16L16 16M16-16L-16 16", "trace", 0.8)
    + _round_about(
        line("M0-8Q2-6 6-6Q6-2 8 0M0-12Q3-9 9-9Q9-3 12 0M0-16Q4-12 12-12Q12-4 16 0", "trace", 0.7), 4
    )
    + disc("dark", 2),
    "well": disc("stone", 16)
    + line("M0-16V16M-11-11L11 11M11-11L-11 11", width=0.9)
    + disc("dark", 10.5)
    + disc("water", 8)
    + rod("wood", "M-18 0h36v5", 2),
}
"""One of these stands in the middle of its box, and grows with it."""

HEAPED = {
    "barrels": _barrel(-9, -8) + _barrel(9, -7) + _barrel(-1, 9),
    "bones": moved(_BONE, 4, 10, -25)
    + moved(_BONE, 11, -5, 70, 0.8)
    + shape("linen", "M-12-2a8 8 0 1 1 10 0v4h-10z")
    + line("M-10-8h.1M-4-8h.1", width=3.6)
    + line("M-8.5 2v-3m3 0v3", width=0.8),
    "bushes": moved(shape("deep_leaf", CROWN), -6, -5, 0, 0.66)
    + moved(shape("leaf", CROWN), 7, 6, 50, 0.62)
    + line("M-9-8h.1M-3-10h.1M-10-1h.1M6 3h.1M11 8h.1M4 10h.1", "cloth", 2.6),
    "crates": _crate(18, -8, -8, 0) + _crate(14, 10, -6, 12) + _crate(15, 0, 10, -8),
    "crystals": moved(_SHARD, -3, 10, -48, 0.9)
    + moved(_SHARD, 3, 10, 42)
    + moved(_SHARD, 0, 10, -4, 1.4)
    + shape("stone", "M-9 15l3-6 7-2 7 3 2 5z"),
    "eggs": disc("straw", 15) + moved(_EGG, -7, -4, -25) + moved(_EGG, 7, -5, 20) + moved(_EGG, 0, 8, 80),
    "mushrooms": _cap(9, -7, -6) + _cap(7, 9, 6) + _cap(5, -6, 11) + _cap(4, 10, -11),
    "rubble": shape(
        "stone", "M-15-8l6-6 8 3 1 8-9 4zM3 2l9-3 5 7-6 8-8-4zM-12 8l6-2 3 6-7 3zM6-14l6 1 1 5-6 1z"
    )
    + line("M-1 4h.1M16-5h.1M-16 3h.1M1 16h.1M2-16h.1", "trace", 2),
    "sacks": moved(_SACK, -8, -5, -20) + moved(_SACK, 9, -5, 25) + moved(_SACK, 0, 9, 80),
    "stones": moved(BOULDER, scale=1.15),
}
"""One of these lies in each square of its box, turned at random."""

RANKED = {
    "bunks": slab("timber", 24, 36)
    + slab("straw", 18, 30)
    + slab("linen", 14, 7, 0, -10, 2)
    + slab("iron", 18, 18, 0, 6)
    + line("M12-4h5m-5 6h5m-5 6h5m0-16v20", "trace", 1.2),
    "garden": slab("timber", 36, 36, corner=3)
    + rod("leaf", "M-11-11h23M-11 0h23M-11 11h23", 0.5)
    + line("M-11-11h23M-11 0h23M-11 11h23", "", 8.6, "0 11")
    + line("M-11-11h23M-11 0h23M-11 11h23", "leaf", 6.6, "0 11"),
    "graves": slab("yard", 18, 28, 0, 3, 6)
    + slab("stone", 23, 7, 0, -13, 2)
    + line("M0-3v14M-4 2h8", "trace"),
    "pillars": patch("shadow", ring(3, 4, 13), 0.25) + disc("stone", 13) + patch("wall", ring(0, 0, 8.5)),
    "stalls": patch("straw", "M-19-18h38v32h-38z")
    + line("M-10 2l5 3M3 8l6-3M0-2l4 2M-9 11l4-2", width=0.7)
    + slab("wood", 22, 7, 0, -12)
    + rod("timber", "M-19 16v-34h38v34", 1.6),
}
"""One of these stands in each square of its box, all facing the same way."""
