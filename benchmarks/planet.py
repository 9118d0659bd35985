"""The whole planet. It takes minutes and gigabytes of disk, so it runs only when asked for."""

from collections.abc import Iterator
from tempfile import TemporaryDirectory

from benchmarks.harness import Row, peak_megabytes, timed
from worldgen.api.new_worlds import generate

_HEXES = 14_117_882


def rows() -> Iterator[Row]:
    by_map = min(timed(lambda seed: generate(seed, (400, 250)), seed) for seed in range(3)) * _HEXES / 100_000
    peaks = []
    with TemporaryDirectory() as folder:
        script = f"import worldgen; worldgen.generate(90210, (1, 1)).write_planet({folder!r})"
        seconds = timed(lambda _: peaks.append(peak_megabytes(script)))
    note = f"peak {peaks[0]} MB; target 2,000"
    yield Row("The planet", seconds, "as many hexes of a 100,000-hex map", by_map, 3, note)
