"""A plan for the screen: one level with no margins, in which each room or building is a link."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from exports.plans.drawing import draw_plan
from exports.plans.levels import draw_level
from exports.plans.model import Plan
from exports.plans.sheet import whole_sheet
from exports.plans.svg import SQUARE, Library, escaped, finished, moved
from exports.plans.towns.model import BADGE, HALF_HEIGHT, HALF_WIDTH, TownPlan
from exports.plans.towns.sheet import _TOP, _WIDTH
from exports.style.palette import PLANS

_STREETS = (_WIDTH // 2 - HALF_WIDTH, _TOP, 2 * HALF_WIDTH, 2 * HALF_HEIGHT)
Links = Mapping[int, tuple[str, str]]
"""By the number on the plan: an address, and a name."""


def plan_part(
    plan: Plan | TownPlan, level: int, theme: str, links: Links, chosen: int | None
) -> dict[str, Any]:
    """As the client takes it. With no such `level`, it is that of the room `chosen`, or else the first."""
    levels = () if isinstance(plan, TownPlan) else plan.levels
    if not 1 <= level <= len(levels):
        holding = (
            number for number, each in enumerate(levels, 1) if chosen in [a.number for a in each.areas]
        )
        level = next(holding, 1)
    return {
        "key": f"{plan.title} {level}",
        "svg": _linked(plan, level, theme, links),
        "paper": PLANS[theme]["paper"],
        "levels": [each.name for each in levels],
        "level": level,
        "chosen": chosen,
        "box": _STREETS if isinstance(plan, TownPlan) else None,
    }


def _linked(plan: Plan | TownPlan, level: int, theme: str, links: Links) -> str:
    """`level` counts from 1. A settlement has only the one."""
    if isinstance(plan, TownPlan):
        middle = complex(_WIDTH // 2, _TOP + HALF_HEIGHT)
        shapes = {
            each.landmark.number: f'<circle cx="{at.real:.0f}" cy="{at.imag:.0f}" r="{2.1 * BADGE:.0f}"/>'
            for each in plan.numbered
            for at in [middle + each.badge]
        }
    else:
        left, top = _drawn(plan, level, theme)[1]
        shapes = {
            area.number: '<polygon points="{}"/>'.format(
                " ".join(f"{x * SQUARE - left:.0f},{y * SQUARE - top:.0f}" for x, y in area.outline)
            )
            for area in plan.levels[level - 1].areas
        }
    spots = "".join(
        f'<a href="#{escaped(address)}" data-number="{number}">'
        f"<title>{escaped(name)}</title>{shapes[number]}</a>"
        for number, (address, name) in links.items()
        if number in shapes
    )
    return f"{_drawn(plan, level, theme)[0].removesuffix('</svg>')}{spots}</svg>"


@lru_cache(16)
def _drawn(plan: Plan | TownPlan, level: int, theme: str) -> tuple[str, tuple[int, int]]:
    """With the point of the level that is at its top left."""
    if isinstance(plan, TownPlan):
        return draw_plan(plan, theme).svg, (0, 0)
    library = Library()
    drawn = draw_level(plan, level, library)
    left, top, right, bottom = drawn.bounds
    sheet = whole_sheet(plan.title, library, moved(drawn.art, -left, -top), right - left, bottom - top)
    return finished(sheet.svg, PLANS[theme]), (left, top)
