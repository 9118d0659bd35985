"""Open sites and camps: clearings and paths in the country round them."""

from collections.abc import Iterator

from exports.plans.art.scenery import GROUNDS, LARGE, MARKS, TRAMPLED
from exports.plans.floors import Floor
from exports.plans.geometry import STEPS, Outline, edges, jitter, trace
from exports.plans.survey import Survey
from exports.plans.svg import SQUARE, Library, group, line, patch, stroke, use

COUNTRY = 124
"""How far the ground is painted beyond a site."""
_WASHES = (COUNTRY - 2, COUNTRY - 20)
"""Thin coats of it, each narrower, so that it fades into the paper."""
_CELL = SQUARE // 2
_SPACING = 3
"""Cells from one mark to the next."""
_PLAY = 2 * _CELL
"""How far a mark may stray within its block."""


def in_the_open(survey: Survey, surroundings: str, library: Library) -> str:
    seen = [each.path for each in survey.passages if each.way.kind != "secret"]
    hidden = "".join(each.path for each in survey.passages if each.way.kind == "secret")
    floor = Floor(survey.name, "".join(survey.paths + seen), library)
    ground, marks = country(survey, surroundings, library, clearance=0)
    art = [ground]
    if survey.fence:
        fence = trace(survey.fence)
        art += [
            patch("earth", fence, 0.35),
            line(fence, "line", 18, "0.01 15"),
            line(fence, "wood", 14, "0.01 15"),
        ]
    if hidden:
        art += [
            patch(GROUNDS.get(surroundings, GROUNDS["plain"]).paint, hidden),
            line(hidden, "secret", 2.2, "7 7"),
        ]
    verge = floor.edged("tuft", 11, ' stroke-opacity=".16"')
    edge = group('stroke-linecap="butt"', verge, floor.edged("hatch", 2.4))
    return "".join((*art, edge, floor.laid("earth"), floor.gridded("grit"), marks))


def country(survey: Survey, surroundings: str, library: Library, clearance: int) -> tuple[str, str]:
    """The ground round a site, and the marks on it, which keep `clearance` more cells away."""
    ground = GROUNDS.get(surroundings, GROUNDS["plain"])
    outlines = [*survey.rooms, *(passage.outline for passage in survey.passages)]
    cells = _Cells(survey)
    taken = cells.within(outlines)
    enclosed = cells.within([survey.fence])
    near = cells.grown(taken | enclosed, 4)
    taken |= enclosed & cells.grown(~enclosed, 1)
    for passage in survey.passages:
        if passage.leaves is not None:
            (x, y), (east, south) = passage.end, STEPS[passage.leaves]
            for away in (20, 50, 80):
                taken |= cells.at(x + east * away, y + south * away)
    too_near = cells.grown(taken, 1 + clearance)
    cramped = cells.grown(too_near, 1)
    small = [name for name in ground.marks if name not in LARGE]
    marks = []
    for x, y, index, bits in cells.scattered(cells.grown(near, 1) & ~too_near):
        name = ground.marks[bits % len(ground.marks)]
        if enclosed >> index & 1:
            name = TRAMPLED[bits % len(TRAMPLED)]
        elif name in LARGE and cramped >> index & 1:
            name = small[bits % len(small)]
        if name:
            marks.append(library.place(name, MARKS[name], x, y))
    hidden = (each.path for each in survey.passages if each.way.kind == "secret" and each.leaves is not None)
    outlying = trace(survey.fence) + "".join(hidden)
    land = use(survey.name) + (line(outlying) if outlying else "")
    washes = (group(stroke(width=2 * reach), land) for reach in _WASHES)
    brush = f'fill="{{{ground.paint}}}" stroke-opacity=".66" stroke-linejoin="round" stroke-linecap="round"'
    return group(brush + stroke(ground.paint), *washes), "".join(marks)


class _Cells:
    """Sets of half-squares as the bits of one integer, so that a whole set grows with a few shifts."""

    def __init__(self, survey: Survey) -> None:
        left, top, right, bottom = (side // _CELL for side in survey.bounds)
        border = 10
        self._left, self._top = left - border, top - border
        self._width, self._height = right - left + 2 * border, bottom - top + 2 * border
        self._block = 0b11 | 0b11 << self._width

    def index(self, column: int, row: int) -> int:
        return (row - self._top) * self._width + column - self._left

    def at(self, x: int, y: int) -> int:
        return 1 << self.index(x // _CELL, y // _CELL)

    def within(self, outlines: list[Outline]) -> int:
        cells, half = 0, _CELL // 2
        for outline in outlines:
            # Each crossing of a row flips all the cells before it, and so each pair leaves those between.
            inside = 0
            for (x, y), (u, v) in edges(outline):
                first, last = (y + half) // _CELL, (v + half) // _CELL
                for row in range(first, last) if first < last else range(last, first):
                    crossing = x + (u - x) * (row * _CELL + half - y) // (v - y)
                    inside ^= (1 << self.index((crossing + half) // _CELL, row)) - 1
            cells |= inside
        return cells

    def grown(self, cells: int, steps: int) -> int:
        for step in range(steps):
            wider = cells | cells << 1 | cells >> 1
            # Corners grow only every other step, which keeps the shape round.
            middle = cells if step % 2 else wider
            cells = wider | middle << self._width | middle >> self._width
        return cells

    def scattered(self, cells: int) -> Iterator[tuple[int, int, int, int]]:
        """At most one of the cells from each block, as x, y, index and some jitter to spare."""
        width = self._width
        rows = range(-(-self._top // _SPACING) * _SPACING, self._top + self._height - _SPACING, _SPACING)
        for row in rows:
            band = cells >> (row - self._top) * width & (1 << _SPACING * width) - 1
            first = self._left + (row // _SPACING % 2 - self._left) % _SPACING
            for column in range(first, self._left + width - _SPACING, _SPACING):
                block = band >> column - self._left
                if block & self._block:
                    bits = jitter(column, row)
                    east, south = (bits >> 8) % _PLAY, (bits >> 16) % _PLAY
                    if block >> south // _CELL * width + east // _CELL & 1:
                        index = self.index(column + east // _CELL, row + south // _CELL)
                        yield column * _CELL + east, row * _CELL + south, index, bits
