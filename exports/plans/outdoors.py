"""Open sites and camps: clearings and paths in the country round them."""

from exports.plans.art.scenery import GROUNDS, LARGE, MARKS
from exports.plans.floors import Floor
from exports.plans.geometry import STEPS, Outline, edges, jitter, trace
from exports.plans.survey import Survey
from exports.plans.svg import SQUARE, Library, group, line, patch, stroke, use

COUNTRY = 100
"""How far the ground is painted beyond a site."""
_CELL = SQUARE // 2
_SPACING = 3
"""Cells from one mark to the next."""


def in_the_open(survey: Survey, surroundings: str, library: Library) -> str:
    seen = [each.path for each in survey.passages if each.way.kind != "secret"]
    hidden = "".join(each.path for each in survey.passages if each.way.kind == "secret")
    floor = Floor(survey.name, "".join(survey.paths + seen), library)
    ground, marks = country(survey, surroundings, library, clearance=0)
    art = [ground]
    if survey.fence:
        fence = trace(survey.fence)
        art += [
            patch("yard", fence, 0.6),
            line(fence, "line", 14, "0.01 12"),
            line(fence, "wood", 10.5, "0.01 12"),
        ]
    if hidden:
        art += [
            patch(GROUNDS.get(surroundings, GROUNDS["plain"]).paint, hidden),
            line(hidden, "secret", 2.2, "7 7"),
        ]
    edge = group('stroke-linecap="butt"', floor.edged("hatch", 1.8, ' stroke-dasharray="46 5 9 5 23 6"'))
    return "".join((*art, edge, floor.laid("earth"), floor.gridded(), marks))


def country(survey: Survey, surroundings: str, library: Library, clearance: int) -> tuple[str, str]:
    """The ground round a site, and the marks on it, which keep `clearance` more cells away."""
    ground = GROUNDS.get(surroundings, GROUNDS["plain"])
    outlines = [*survey.rooms, *(passage.outline for passage in survey.passages)]
    cells = _Cells(survey)
    taken = cells.within(outlines)
    for passage in survey.passages:
        if passage.leaves is not None:
            (x, y), (east, south) = passage.end, STEPS[passage.leaves]
            taken |= cells.at(x + east * 20, y + south * 20) | cells.at(x + east * 50, y + south * 50)
    whole = taken | cells.within([survey.fence])
    too_near = cells.grown(whole, 1 + clearance)
    roomy = ~cells.grown(too_near, 1)
    free = cells.grown(too_near, 3 - clearance) & ~too_near
    marks = []
    for column, row, bits in cells.scattered(free):
        name = ground.marks[bits % len(ground.marks)]
        if name in LARGE and not roomy >> cells.index(column, row) & 1:
            name = next(small for small in ground.marks if small not in LARGE)
        if name:
            x, y = column * _CELL + 6 + (bits >> 8) % 9, row * _CELL + 6 + (bits >> 16) % 9
            marks.append(library.place(name, MARKS[name], x, y))
    land = use(survey.name) + (line(trace(survey.fence)) if survey.fence else "")
    wash = f'fill="{{{ground.paint}}}"' + stroke(ground.paint, 2 * COUNTRY - 24)
    return group(stroke(ground.paint, 2 * COUNTRY) + ' stroke-opacity=".4"', land) + group(
        wash, land
    ), "".join(marks)


class _Cells:
    """Sets of half-squares as the bits of one integer, so that a whole set grows with a few shifts."""

    def __init__(self, survey: Survey) -> None:
        left, top, right, bottom = (side // _CELL for side in survey.bounds)
        border = 9
        self._left, self._top = left - border, top - border
        self._width, self._height = right - left + 2 * border, bottom - top + 2 * border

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

    def scattered(self, cells: int) -> list[tuple[int, int, int]]:
        """Some of the cells, evenly but in no rows, each with a jitter of its own."""
        found = []
        for row in range(self._top + self._top % 2, self._top + self._height - 1, 2):
            band = cells >> (row - self._top) * self._width & (1 << 2 * self._width) - 1
            start = self._left + (row // 2 % 2 * 2 - self._left) % _SPACING
            for column in range(start, self._left + self._width - 1, _SPACING):
                if band >> column - self._left & 1:
                    found.append((column, row, jitter(column, row)))
        return found
