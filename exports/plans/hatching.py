"""A wrapping tile of clusters of strokes, each cluster cut to its own cell as a pen would leave it."""

import math
from functools import cache
from itertools import product

from exports.plans.geometry import jitter

_CELLS, _CELL = 6, 27
TILE = _CELLS * _CELL
_SLANTS = ((1, 0), (5, 3), (3, 5), (0, 1), (-3, 5), (-5, 3))
_OFFSETS = (-14, -8.4, -2.8, 2.8, 8.4, 14)


@cache
def _centre(column: int, row: int) -> tuple[int, int]:
    bits = jitter(column % _CELLS, row % _CELLS)
    return column * _CELL + 6 + bits % 16, row * _CELL + 6 + (bits >> 8) % 16


def _cluster(column: int, row: int) -> list[tuple[int, int, int, int]]:
    x, y = _centre(column, row)
    bits = jitter(column, row, 1)
    # Neighbours never share a slant.
    run, rise = _SLANTS[(column * 3 + row * 2 + (bits >> 4) % 2) % len(_SLANTS)]
    run, rise = run * 10 + bits % 5 - 2, rise * 10 + (bits >> 8) % 5 - 2
    length = math.sqrt(run * run + rise * rise)
    east, south = run / length, rise / length
    others = [_centre(column + i, row + j) for i, j in product((-1, 0, 1), repeat=2) if i or j]
    strokes = []
    for offset in _OFFSETS:
        across, down = -south * offset, east * offset
        start, end = -19.0, 19.0
        for u, v in others:
            u, v = u - x, v - y
            room = (u * u + v * v) * 0.48 - across * u - down * v
            rate = east * u + south * v or 1e-9
            start, end = (start, min(end, room / rate)) if rate > 0 else (max(start, room / rate), end)
        if end - start > 8:
            left, top = x + across + east * start, y + down + south * start
            strokes.append(
                (round(left), round(top), round(east * (end - start)), round(south * (end - start)))
            )
    return strokes


def _wrapped(start: int, length: int) -> list[int]:
    copies = (start - TILE, start, start + TILE)
    return [at for at in copies if min(at, at + length) <= TILE and max(at, at + length) >= 0]


@cache
def bands() -> tuple[str, ...]:
    """The tile's clusters, in two paths. The second reaches further from the wall, for a ragged edge."""
    paths = ["", ""]
    for column, row in product(range(_CELLS), repeat=2):
        band = (column + row + jitter(column, row, 2) % 4 // 3) % len(paths)
        for x, y, run, rise in _cluster(column, row):
            for left, top in product(_wrapped(x, run), _wrapped(y, rise)):
                paths[band] += f"M{left} {top}l{run} {rise}"
    return tuple(path.replace(" -", "-") for path in paths)
