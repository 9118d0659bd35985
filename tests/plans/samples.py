"""Plans made by hand."""

from typing import get_args

from exports.plans.model import Area, Furnishing, Level, Plan, Stair, Way
from worldgen.places.schema import Feature, Style

FEATURES, STYLES = get_args(Feature), get_args(Style)
WALLED = ("tower", "building", "stronghold")


def rectangle(left, top, width, height):
    return (left, top), (left + width, top), (left + width, top + height), (left, top + height)


def level(style="halls", kinds=("door", "locked", "secret"), things=("table", "barrels", "pool", "altar")):
    """Four areas in a row, entered from the west, with a way of each kind between them."""
    gap = 0 if style in WALLED else 3
    lefts = [(6 + gap) * place for place in range(len(kinds) + 1)]
    areas = tuple(
        Area(number, rectangle(left, 0, 6, 6), (left + 2.5, 3.5), (Furnishing(thing, (left + 1, 0, 2, 2)),))
        for number, (left, thing) in enumerate(zip(lefts, things, strict=False), 1)
    )
    ways = [Way("open", (0, 3.5), True, rectangle(-2, 3, 2.5, 1) if gap else (), outside=3)]
    for left, kind in zip(lefts, kinds, strict=False):
        ways.append(Way(kind, (left + 6 + gap / 2, 3.5), True, rectangle(left + 5.5, 3, 4, 1) if gap else ()))
    fence = rectangle(-1, -1.5, lefts[-1] + 8.5, 9) if style == "camp" else ()
    return Level(style.title(), style, areas, tuple(ways), (Stair((4, 5), False, "5"),), fence)


def plan(*levels, title="The Salt Vault", **options):
    return Plan(title, "A ruin in hex 12.07", levels or (level(),), **options)


def showroom(thing, width=1, height=1, facing=2, style="halls"):
    area = Area(1, rectangle(0, 0, 6, 6), (5.5, 5.5), (Furnishing(thing, (0, 0, width, height), facing),))
    return plan(Level("Floor", style, (area,)))
