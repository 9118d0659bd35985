"""Halls, mines, caves and open ground: each chamber is set near an earlier one, where it can make a loop."""

from itertools import count, dropwhile, pairwise
from typing import NamedTuple

from exports.plans.model import Box, Point
from worldgen.places.draws import Draws
from worldgen.places.layout.shapes import (
    CIRCLE,
    STEP,
    Floor,
    Join,
    Layout,
    Shape,
    chamber,
    corners,
    on_oval,
    shaken,
)
from worldgen.places.schema import Style

_TRIES, _GOOD_ENOUGH = 60, 5
_WAY_IN = 3
_ROOMS_A_LOOP = 4


class _Manner(NamedTuple):
    sizes: tuple[tuple[int, int], ...]
    shapes: tuple[Shape, ...]
    gaps: tuple[int, int]
    """The shortest and longest passage to a new chamber. One that closes a loop may be 2 longer."""
    centred: int
    """The percent of chambers that lie square on to the one before."""
    wander: int
    """How far a passage strays from straight, in hundredths of a square."""


_OPEN = _Manner(((7, 5), (7, 7), (9, 7), (6, 6), (8, 6), (9, 9)), ("blob",), (2, 3), 0, 22)
_MANNERS: dict[Style, _Manner] = {
    "halls": _Manner(
        ((5, 5), (5, 3), (7, 5), (5, 5), (9, 5), (7, 7), (7, 5), (3, 3), (11, 5)),
        ("square", "square", "square", "square", "cut", "round"),
        (1, 3),
        70,
        0,
    ),
    "mine": _Manner(
        ((8, 3), (5, 4), (6, 5), (4, 4), (10, 3), (7, 6)), ("rough", "rough", "rough", "blob"), (2, 4), 20, 8
    ),
    "cave": _Manner(((6, 5), (7, 6), (9, 6), (5, 5), (8, 8), (11, 7)), ("blob",), (2, 3), 0, 26),
    "open": _OPEN,
    "camp": _OPEN._replace(gaps=(1, 2)),
}


class _Plot(NamedTuple):
    box: Box
    shape: Shape

    def mouths(self, across: bool) -> range:
        """The rows, or columns, at which a passage may meet it."""
        start, length = (self.box[1], self.box[3]) if across else (self.box[0], self.box[2])
        inset = (
            (length - 1) // 3 if self.shape in ("round", "blob") else int(length > 3 or self.shape == "cut")
        )
        return range(start + inset, start + length - inset)


class _Passage(NamedTuple):
    a: int
    b: int | None
    side: int
    box: Box


def _meet(one: Box, other: Box, margin: int) -> bool:
    return (
        one[0] - margin < other[0] + other[2]
        and other[0] - margin < one[0] + one[2]
        and one[1] - margin < other[1] + other[3]
        and other[1] - margin < one[1] + one[3]
    )


def _strip(box: Box, side: int, line: int, length: int) -> Box:
    """One square wide, leading away from a side."""
    left, top, width, height = box
    return (
        (line, top - length, 1, length),
        (left + width, line, length, 1),
        (line, top + height, 1, length),
        (left - length, line, length, 1),
    )[side]


class _Works:
    def __init__(self, style: Style, draws: Draws) -> None:
        self.manner, self.draws = _MANNERS[style], draws
        self.plots = [self._plot(0, 0)]
        self.side_in = draws.below(4)
        self.passages = [self.way_out(0, self.side_in, _WAY_IN)]
        # Nothing is built in front of the way in.
        self._kept_clear = self.way_out(0, self.side_in, 99).box

    def _plot(self, left: int, top: int, grand: bool = False) -> _Plot:
        draws, sizes = self.draws, self.manner.sizes
        size = max(draws.pick(sizes), draws.pick(sizes), key=sum) if grand else draws.pick(sizes)
        width, height = size if draws.chance(50) else size[::-1]
        shape = draws.pick(self.manner.shapes)
        fits = min(size) > 3 and (shape != "round" or width == height)
        return _Plot((left, top, width, height), shape if fits else self.manner.shapes[0])

    def way_out(self, room: int, side: int, length: int) -> _Passage:
        mouths = self.plots[room].mouths(side % 2 == 1)
        return _Passage(
            room, None, side, _strip(self.plots[room].box, side, mouths[len(mouths) // 2], length)
        )

    def _is_clear(self, strip: Box, *ends: int | None) -> bool:
        return not (
            any(_meet(strip, plot.box, 1) for number, plot in enumerate(self.plots) if number not in ends)
            or any(_meet(strip, passage.box, 1) for passage in self.passages)
        )

    def _between(self, number: int, other: _Plot, to: int, longest: int) -> _Passage | None:
        """A straight passage from a chamber to a plot, if they face each other and nothing is in the way."""
        plot = self.plots[number]
        (left, top, width, height), (x, y, wide, high) = plot.box, other.box
        for side, gap in enumerate((top - y - high, x - left - width, y - top - height, left - x - wide)):
            if 0 < gap <= longest:
                mine, theirs = plot.mouths(side % 2 == 1), other.mouths(side % 2 == 1)
                if lines := range(max(mine.start, theirs.start), min(mine.stop, theirs.stop)):
                    strip = _strip(plot.box, side, lines[len(lines) // 2], gap)
                    return _Passage(number, to, side, strip) if self._is_clear(strip, number, to) else None
        return None

    def _beside(self, parent: int, grand: bool) -> _Plot:
        draws, (left, top, width, height) = self.draws, self.plots[parent].box
        side, gap, ((_, _, wide, high), shape) = (
            draws.below(4),
            draws.between(*self.manner.gaps),
            self._plot(0, 0, grand),
        )
        slide = 0 if draws.chance(self.manner.centred) else draws.between(-2, 2)
        x = (
            left + (width - wide) // 2 + slide,
            left + width + gap,
            left + (width - wide) // 2 + slide,
            left - gap - wide,
        )
        y = (
            top - gap - high,
            top + (height - high) // 2 + slide,
            top + height + gap,
            top + (height - high) // 2 + slide,
        )
        return _Plot((x[side], y[side], wide, high), shape)

    def add(self, grand: bool) -> None:
        new, (least, most) = len(self.plots), self.manner.gaps
        found: list[tuple[int, _Plot, _Passage]] = []
        tries = 0
        while not found or (len(found) < _GOOD_ENOUGH and tries < _TRIES):
            tries += 1
            parent = max(self.draws.below(new), self.draws.below(new))
            plot = self._beside(parent, grand)
            box = plot.box
            if _meet(box, self._kept_clear, 2) or any(_meet(box, other.box, least) for other in self.plots):
                continue
            if any(_meet(box, passage.box, 1) for passage in self.passages):
                continue
            if passage := self._between(parent, plot, new, most):
                near = [number for number, other in enumerate(self.plots) if _meet(box, other.box, most + 3)]
                loops = any(
                    number != parent and self._between(number, plot, new, most + 2) for number in near
                )
                found.append((loops * 4 + min(3, len(near)) + self.draws.below(3), plot, passage))
        _, plot, passage = max(found, key=lambda each: each[0])
        self.plots.append(plot)
        self.passages.append(passage)

    def close_loops(self, wanted: int) -> int:
        """Gives how many were closed. Those between chambers that were dug far apart come first."""
        joined, made = {(passage.a, passage.b) for passage in self.passages}, 0
        pairs = [(a, b) for b in range(len(self.plots)) for a in range(b) if (a, b) not in joined]
        for a, b in sorted(pairs, key=lambda pair: pair[0] - pair[1]):
            if made < wanted and (passage := self._between(a, self.plots[b], b, self.manner.gaps[1] + 2)):
                self.passages.append(passage)
                made += 1
        return made

    def open_a_back_way(self) -> None:
        sides = [
            (room, side) for room in range(len(self.plots) // 3, len(self.plots) - 1) for side in range(4)
        ]
        for room, side in self.draws.shuffled(sides):
            if room and side != self.side_in and self._is_clear(self.way_out(room, side, 99).box, room):
                self.passages.append(self.way_out(room, side, _WAY_IN))
                return

    def join(self, passage: _Passage) -> Join:
        (left, top, width, height), (east, south) = passage.box, STEP[passage.side]
        first = left + (width - 1) * (east < 0), top + (height - 1) * (south < 0)
        length = max(width, height)
        last = first[0] + east * (length - 1), first[1] + south * (length - 1)
        door = (
            first
            if passage.b is None
            else (first[0] + east * (length // 2), first[1] + south * (length // 2))
        )
        # A rounded chamber falls short of its box, so the passage goes on into it.
        before, after = (
            0 if room is None else {"square": 0.1, "cut": 0.1, "rough": 0.4}.get(self.plots[room].shape, 1.2)
            for room in (passage.a, passage.b)
        )
        stops = (
            [-before, *range(1, length), length + after] if self.manner.wander else [-before, length + after]
        )

        def edge(side: float) -> list[Point]:
            x, y = first[0] + 0.5 - east / 2 + south * side, first[1] + 0.5 - south / 2 + east * side
            return [
                shaken((x + east * stop, y + south * stop), self.manner.wander, self.draws) for stop in stops
            ]

        half = 0.5 + self.manner.wander / 150
        ends = (first[0] - east, first[1] - south), (last[0] + east, last[1] + south)
        outline = (*edge(half), *edge(-half)[::-1])
        return Join(passage.a, passage.b, passage.side, ends, (door[0] + 0.5, door[1] + 0.5), outline)


def grown(style: Style, rooms: int, draws: Draws, name: str = "", back_way: bool = False) -> Layout:
    for _ in range(4):
        works = _Works(style, draws)
        for number in range(1, rooms):
            works.add(grand=number >= rooms - 2)
        if works.close_loops(rooms // _ROOMS_A_LOOP) or rooms < 2 * _ROOMS_A_LOOP - 1:
            break
    if back_way:
        works.open_a_back_way()
    fence: tuple[Point, ...] = ()
    if style == "camp":
        fence = _round_all(works)
        works.passages = [
            _out_through(works, each, fence) if each.b is None else each for each in works.passages
        ]
    chambers = [chamber(0, plot.box, plot.shape, draws) for plot in works.plots]
    return Layout([Floor(name, style, 0, fence)], chambers, list(map(works.join, works.passages)))


def _round_all(works: _Works) -> tuple[Point, ...]:
    """The convex hull of the chambers, each a little enlarged."""
    points = sorted({on_oval(_wider(plot.box), point) for plot in works.plots for point in CIRCLE[::2]})

    def half(ordered: list[Point]) -> list[Point]:
        hull: list[Point] = []
        for x, y in ordered:
            while len(hull) > 1 and (hull[-1][0] - hull[-2][0]) * (y - hull[-2][1]) <= (
                hull[-1][1] - hull[-2][1]
            ) * (x - hull[-2][0]):
                hull.pop()
            hull.append((x, y))
        return hull[:-1]

    return (*half(points), *half(points[::-1]))


def _wider(box: Box) -> Box:
    return box[0] - 2, box[1] - 2, box[2] + 4, box[3] + 4


def _out_through(works: _Works, passage: _Passage, fence: tuple[Point, ...]) -> _Passage:
    """A way out that ends a little beyond the fence."""

    def is_within(x: float, y: float) -> bool:
        return all(
            (bx - ax) * (y - ay) >= (by - ay) * (x - ax)
            for (ax, ay), (bx, by) in pairwise((*fence, fence[0]))
        )

    def ends_within(length: int) -> bool:
        return all(
            is_within(*corner) for corner in corners(works.way_out(passage.a, passage.side, length).box)
        )

    return works.way_out(passage.a, passage.side, next(dropwhile(ends_within, count(1))) + 2)
