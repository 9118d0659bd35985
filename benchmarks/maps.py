"""The map picture, beside mapwright's terrain."""

import subprocess
import sys
from collections.abc import Iterator
from statistics import median
from tempfile import TemporaryDirectory

from mapwright import RegionalTerrainGenerator, SeededRNG

from benchmarks.harness import Row, peak_megabytes, timed
from exports.picture import draw
from worldgen.api.new_worlds import generate

_FIRST_SEED, _ROUNDS = 70_400, 7
# A process of its own for each map, so that no letter or symbol has been drawn before.
_COLD = """
import sys, time
from exports.picture import draw
from worldgen import generate
view = generate(sys.argv[1]).view(prose=False)
began = time.perf_counter()
draw(view).save(sys.argv[2] + "/map.png")
print(time.perf_counter() - began)
"""


def _cold_map(number: int) -> float:
    with TemporaryDirectory() as folder:
        return float(
            subprocess.check_output([sys.executable, "-c", _COLD, str(_FIRST_SEED + number), folder])
        )


def _mapwright(number: int) -> object:
    return RegionalTerrainGenerator(SeededRNG(_FIRST_SEED + number)).generate(100, 60)


def _large_map(columns: int, rows: int) -> Row:
    view = generate(_FIRST_SEED, (columns, rows)).view(prose=False)
    return Row(f"A {columns}x{rows} map, drawn and encoded", timed(lambda _: draw(view).png()))


def rows() -> Iterator[Row]:
    _mapwright(_ROUNDS)
    ours, theirs = zip(*((_cold_map(n), timed(_mapwright, n)) for n in range(_ROUNDS)), strict=True)
    yield Row(
        "The default map, drawn and saved",
        median(ours),
        "mapwright, default",
        median(theirs),
        1,
        "cold caches",
    )
    yield _large_map(200, 150)
    memory = peak_megabytes(f"import worldgen; worldgen.generate({_FIRST_SEED}, (400, 400)).map().png()")
    yield _large_map(400, 400).noting(f"peak {memory} MB; target 1,500")
