"""A year at rest, with the factions at work, beside the same in release 0.1.0, which had none."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from shutil import unpack_archive
from statistics import median
from tempfile import TemporaryDirectory

import worldgen as wg
from benchmarks.harness import Row, race, timed

_RELEASE = "6c5ce07"
_ROOT = Path(__file__).parents[1]
_A_YEAR = """
import sys, time, worldgen as wg
wg.Campaign(wg.generate("warming up")).rest(days=20, auto=True)
game = wg.Campaign(wg.generate(sys.argv[1]))
began = time.perf_counter()
game.rest(days=360, auto=True)
print(time.perf_counter() - began)
"""


def _year_in(source: Path, seed: str) -> float:
    return float(subprocess.check_output([sys.executable, "-c", _A_YEAR, seed], cwd=source))


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        old, archive = Path(name, "old"), Path(name, "old.tar")
        subprocess.run(["git", "archive", "-o", archive, _RELEASE], cwd=_ROOT, check=True)
        unpack_archive(archive, old)
        ours, theirs = zip(
            *[[_year_in(source, f"year {n}") for source in (_ROOT, old)] for n in range(5)], strict=True
        )
    yield Row("A year at rest", median(ours), "the same in 0.1.0", median(theirs), 2)
    small, large = (wg.Campaign(wg.generate("a day", size=size)) for size in ((40, 30), (400, 400)))
    for game in small, large:
        game.rest(days=100, auto=True)
    yield race(
        "A week, day by day, on 400 x 400",
        lambda _: [large.rest(auto=True) for _ in range(7)],
        "on 40 x 30",
        lambda _: [small.rest(auto=True) for _ in range(7)],
        1.1,
        15,
    )
    yield Row("The news of ten years ahead", timed(lambda _: small.tidings(ahead=3600)))
