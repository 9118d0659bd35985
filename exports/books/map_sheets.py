"""Divides a map among pages, so that its hexes can be counted and their addresses read."""

import math
from collections.abc import Iterator
from itertools import product

from exports.canvas.layout import COLUMN_STEP, CORNER, Area, Layout

LEAST_HEX_MM, MOST_HEX_MM = 12.5, 24


def sheets(area: Area, width: float, height: float) -> Iterator[tuple[Area, float]]:
    """Row by row, the fewest parts whose hexes can be read in a box, and their size, all in millimetres.

    Neighbours share a column or a row.
    """
    most_cols = int((width / LEAST_HEX_MM - 2 * CORNER) / COLUMN_STEP) + 1
    most_rows = int(height / LEAST_HEX_MM - 0.5)
    for (top, bottom), (left, right) in product(
        _split(area[1], area[3], most_rows), _split(area[0], area[2], most_cols)
    ):
        trial = Layout(left, top, right, bottom, 100)
        millimetres = min(MOST_HEX_MM, 100 * width / trial.width, 100 * height / trial.height)
        yield (left, top, right, bottom), millimetres


def _split(first: int, last: int, most: int) -> list[tuple[int, int]]:
    count = max(1, math.ceil((last - first) / (most - 1)))
    span = math.ceil((last - first) / count)
    starts = (first + (last - first - span) * place // max(1, count - 1) for place in range(count))
    return [(start, start + span) for start in starts]
