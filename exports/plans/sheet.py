"""The sheet: levels side by side under a title, with a legend, a scale and a north arrow."""

from collections.abc import Sequence
from typing import NamedTuple

from exports.plans.art.signs import BADGES, COMPASS, DOORS, PARTY, STAIRS
from exports.plans.levels import DrawnLevel
from exports.plans.model import Plan
from exports.plans.svg import (
    SQUARE,
    Library,
    box,
    disc,
    ems,
    escaped,
    group,
    lettering,
    line,
    moved,
    one_line,
    patch,
    shape,
    stroke,
    text,
)

_FONTS = "'Crimson Text','EB Garamond','Times New Roman',serif"
_PAGE = 1000
"""The margins are designed for a sheet this wide, and scaled to the real one."""
_SIDE, _HEAD, _FOOT, _LEGEND_ROW = 36, 128, 84, 32
_NARROWEST = 22 * SQUARE
_GUTTER = 24
_LONGEST_TITLE = 110
_SCALES = (2, 4, 6, 10, 20, 40)

_LEGEND = {
    "door": ("Door", DOORS["door"]),
    "locked": ("Locked door", DOORS["locked"] + BADGES["locked"]),
    "secret": ("Secret door", DOORS["secret"] + BADGES["secret"]),
    "hidden": ("Hidden path", line("M-24-9h48m0 18h-48", "secret", 2.2, "6 8") + BADGES["secret"]),
    "up": ("Stairs up", STAIRS["up"]),
    "down": ("Stairs down", STAIRS["down"]),
    "locked stair": ("Locked stairs", BADGES["locked"]),
    "secret stair": ("Secret stairs", BADGES["secret"]),
    "party": ("The party", moved(PARTY + disc("badge", 15), scale=0.75)),
}


class Sheet(NamedTuple):
    svg: str
    width: int
    height: int


class _Arrangement(NamedTuple):
    width: int
    height: int
    corners: list[tuple[int, int, int]]
    """The top left of each level's name, and how far its drawing drops to line up with its neighbours."""


def _size(level: DrawnLevel) -> tuple[int, int]:
    left, top, right, bottom = level.bounds
    return right - left, bottom - top


def _in_rows(sizes: Sequence[tuple[int, int]], limit: int) -> _Arrangement:
    rows: list[list[tuple[int, int]]] = [[]]
    for size in sizes:
        if rows[-1] and sum(width + _GUTTER for width, _ in rows[-1]) + size[0] > limit:
            rows.append([])
        rows[-1].append(size)
    widths = [sum(width + _GUTTER for width, _ in row) - _GUTTER for row in rows]
    corners, y = [], 0
    for row, row_width in zip(rows, widths, strict=True):
        x = (max(widths) - row_width) // 2
        tallest = max((height for _, height in row), default=0)
        for width, height in row:
            corners.append((x, y, (tallest - height) // 2 if 3 * height > 2 * tallest else 0))
            x += width + _GUTTER
        y += tallest + _GUTTER
    return _Arrangement(max(*widths, 0), y - _GUTTER, corners)


def _arranged(levels: Sequence[DrawnLevel], heading: int) -> _Arrangement:
    """In reading order, in whichever rows leave the squares largest on a printed page."""
    sizes = [(width, height + heading) for width, height in map(_size, levels)]
    runs = (sizes[first:last] for first in range(len(sizes)) for last in range(first + 1, len(sizes) + 1))
    limits = sorted({sum(width + _GUTTER for width, _ in run) for run in runs}) or [0]
    return min(
        (_in_rows(sizes, limit) for limit in limits),
        key=lambda rows: (max(rows.width, rows.height * 1.05), rows.width * rows.height),
    )


def fitted(words: str, x: float, y: float, room: float, paint: str, size: float, weight: int = 400) -> str:
    words = one_line(words)
    if len(words) > _LONGEST_TITLE:
        words = words[: _LONGEST_TITLE - 1] + "…"
    return text(words, x, y, lettering(paint, min(size, room / ems(words)), weight)) if words else ""


def head(title: str, subtitle: str) -> str:
    middle = _PAGE // 2
    rule = line(f"M{middle - 150} 82h138m24 0h138", "faded", 0.8) + patch(
        "accent", f"M{middle} 78l6 4-6 4-6-4z"
    )
    return (
        fitted(title, middle, 67, 780, "accent", 42, 600)
        + rule
        + group('font-style="italic"', fitted(subtitle, middle, 109, 780, "ink", 20))
        + moved(COMPASS + text("N", 0, -34, lettering("accent", 16, 700)), _PAGE - 64, 80)
    )


def framed(page: int) -> str:
    outer, inner = box(10, 10, _PAGE - 20, page - 20), box(15, 15, _PAGE - 30, page - 30)
    return line(outer, "ink", 2.2) + line(inner, "ink", 0.7)


def scale_bar(feet: int, length: float, note: str = "") -> str:
    half = round(length / 2, 1)
    figures = (text(f"{step * feet // 2}{' ft' * (step == 2)}", step * half, -6) for step in range(3))
    below = text(note, 0, 22, 'text-anchor="start" font-style="italic"') if note else ""
    bar = group(stroke("ink", 1), shape("ink", box(0, 0, half, 5)), shape("badge", box(half, 0, half, 5)))
    return bar + group(lettering("ink", 15), *figures, below)


def _scale_bar(scale: float) -> str:
    squares = max((count for count in _SCALES if count * SQUARE / scale <= 190), default=_SCALES[0])
    return scale_bar(squares * 5, squares * SQUARE / scale, "One square is 5 feet")


def _legend(signs: set[str]) -> list[str]:
    """Its rows, each ending at 0."""
    rows, widths = [""], [0]
    for sign, (name, art) in _LEGEND.items():
        if sign in signs:
            width = round(ems(name) * 15) + 50
            if widths[-1] + width > 690:
                rows.append("")
                widths.append(0)
            rows[-1] += moved(art, widths[-1] + 23, 0, scale=0.62) + text(
                name, widths[-1] + 44, 5, lettering("ink", 16)
            )
            widths[-1] += width
    pen = 'text-anchor="start"' + stroke("line", 1.4)
    return [moved(group(pen, row), -width) for row, width in zip(rows, widths, strict=True)]


def lay_out(plan: Plan, levels: Sequence[DrawnLevel], library: Library) -> Sheet:
    named = len(plan.levels) > 1
    bare = _arranged(levels, 0)
    heading = max(bare.width, _NARROWEST) // 24 * named
    rows = _arranged(levels, heading) if named else bare
    width = max(rows.width * _PAGE // (_PAGE - 2 * _SIDE), rows.height * 3 // 4, _NARROWEST)
    scale = round(width / _PAGE + 0.005, 2)
    width = round(scale * _PAGE)
    legend = _legend({sign for level in levels for sign in level.signs})
    page = round(rows.height / scale) + _HEAD + _FOOT + _LEGEND_ROW * (len(legend) - 1)
    height = round(page * scale)

    art = [patch("paper", box(0, 0, width, height))]
    for level, (x, y, drop) in zip(levels, rows.corners, strict=True):
        x, y = x + (width - rows.width) // 2, y + round(_HEAD * scale)
        art.append(moved(level.art, x - level.bounds[0], y + drop + heading - level.bounds[1]))
        if named:
            room = _size(level)[0]
            art.append(fitted(level.name, x + room / 2, y + heading * 0.8, room, "ink", heading * 0.58, 600))
    margins = (
        framed(page),
        head(plan.title, plan.subtitle),
        moved(_scale_bar(scale), 46, page - 54),
        *(moved(row, _PAGE - 40, page - 48 - _LEGEND_ROW * up) for up, row in enumerate(reversed(legend))),
    )
    art.append(moved("".join(margins), scale=scale))
    return whole_sheet(plan.title, library, "".join(art), width, height)


def whole_sheet(title: str, library: Library, art: str, width: int, height: int) -> Sheet:
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" fill="none" '
        f'stroke-linecap="round" stroke-linejoin="round" text-anchor="middle" font-family="{_FONTS}">'
        f"<title>{escaped(title)}</title>{library}{art}</svg>"
    )
    return Sheet(svg, width, height)
