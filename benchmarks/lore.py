"""The prose, which is written only when a key or a save asks for it."""

from collections.abc import Iterator

import worldgen as wg
from benchmarks.harness import Row, timed
from worldgen.generation.describing import prose_tables


def _prose_row(columns: int, rows: int) -> Row:
    world = wg.generate("prose", (columns, rows))
    seconds = min(timed(lambda _: prose_tables(world)) for _ in range(3))
    return Row(f"All the prose of a {columns} x {rows} map", seconds)


def rows() -> Iterator[Row]:
    yield _prose_row(40, 30)
    yield _prose_row(400, 400)
