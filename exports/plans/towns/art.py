"""The features of a settlement, from above. Each fits a circle of radius `RADIUS`, and faces east."""

from exports.plans.art.things import CROWN, TREE
from exports.plans.svg import box, disc, group, line, moved, patch, shape, slab, stroke

RADIUS = 40


def _gabled(paint: str, width: int, depth: int, x: int = 0, y: int = 0) -> str:
    left = x - width / 2
    return (
        patch("shadow", box(left + 2, y - depth / 2 + 3, width, depth), 0.3)
        + slab(paint, width, depth, x, y)
        + patch("shadow", box(left, y, width, depth / 2), 0.25)
        + line(f"M{left:g} {y}h{width}", width=1)
    )


def _spire(paint: str, half: int, x: int = 0, y: int = 0) -> str:
    side = 2 * half
    facets = patch("shadow", f"M{half} {-half}v{side}h{-side}z", 0.28)
    hips = line(f"M{-half} {-half}l{side} {side}m0 {-side}l{-side} {side}", width=1)
    return moved(slab(paint, side, side) + facets + hips, x, y)


def _turret(radius: int, x: int = 0, y: int = 0) -> str:
    return disc("battlement", radius, x, y) + disc("stone", radius * 0.55, x, y)


_HULL = "M40 0Q22-15-10-14-34-13-38-7V7Q-34 13-10 14 22 15 40 0z"
_CORNERS = [(x, y) for x in (-21, 21) for y in (-21, 21)]
_BOLD = stroke(width=3.5)

FEATURES = {
    "temple": moved(_gabled("copper", 54, 19), 9, 0, 90)
    + disc("copper", 11, 27)
    + _gabled("copper", 58, 23, -2)
    + _spire("copper", 10, -27)
    + _spire("gold", 7, 9),
    "dome": slab("stone", 52, 52)
    + "".join(disc("gold", 7, x, y) for x, y in _CORNERS)
    + disc("gold", 20)
    + line("M-20 0h40M0-20v40M-14-14l28 28m0-28l-28 28", width=0.8)
    + disc("linen", 4),
    "hall": moved(_gabled("civic", 40, 17), -22, 2, 90)
    + moved(_gabled("civic", 40, 17), 22, 2, 90)
    + _gabled("civic", 61, 23, 0, -10)
    + _spire("gold", 6, 0, -10),
    "keep": slab("battlement", 44, 44) + _spire("slate", 15) + "".join(_turret(10, *at) for at in _CORNERS),
    "tower": group(_BOLD, slab("battlement", 56, 56), _spire("slate", 20)),
    "lighthouse": group(_BOLD, disc("stone", 40), disc("linen", 27), disc("gold", 14)),
    "well": group(stroke(width=5), disc("stone", 30), disc("water", 17), line("M-34 0h68", "timber", 8)),
    "fountain": group(stroke(width=4), disc("stone", 40), disc("water", 29), disc("stone", 9)),
    "shrine": group(_BOLD, disc("stone", 32), _spire("gold", 15)),
    "smithy": _gabled("iron", 60, 42) + slab("flame", 12, 12, 16, -8),
    "colossus": slab("stone", 56, 56)
    + slab("copper", 14, 18, 11, -9, 6)
    + slab("copper", 14, 18, 15, 9, 6)
    + slab("copper", 24, 58, 0, 0, 12)
    + disc("dark", 6),
    "gallows": slab("wood", 44, 44) + line("M-12 14v-28h26v12", "dark", 5),
    "covered market": _gabled("straw", 64, 46) + line("M-26-27h53M-26 27h53", "dark", 6, "0.1 13"),
    "great tree": moved(TREE, scale=2),
    "stall": group(stroke(width=5), slab("linen", 48, 64), line("M-16-17h32m0 34h-32", "cloth", 14)),
    "mill": group(_BOLD, _gabled("tile", 58, 52, 2), slab("timber", 18, 50, 46))
    + line("M37-15h18m0 10h-18m0 10h18m0 10h-18", width=2.5),
    "windmill": group(
        _BOLD,
        disc("stone", 19),
        *(moved(shape("linen", "M0 0h40v13h-28v-13"), turn=30 + 90 * n) for n in range(4)),
    ),
    "scarecrow": line("M0-14v36M-14-2h28", "dark", 4) + disc("straw", 7, 0, -15),
    "stilt house": group(stroke(width=4), _gabled("thatch", 60, 56)),
    "boat": group(_BOLD, shape("wood", _HULL), line("M-18-12v24M8-12v24")),
    "ship": group(stroke(width=2.6), shape("wood", _HULL), line("M30 0h20M-26-11v22"))
    + "".join(shape("linen", f"M{x}-25q30 25 0 50q4-25 0-50z") for x in (-20, 4)),
    "wreck": line(_HULL, "dark", 2.5, "30 9")
    + line("M-36 0h70M-22-12v24M-10-14v28M2-13v26M14-11v22", "timber", 3),
    "gate": group(stroke(width=4), *(slab("battlement", 56, 36, 0, y) for y in (-38, 38))),
    "tree": moved(patch("shadow", CROWN, 0.2), 7, 9, scale=2) + moved(TREE, scale=2),
}
