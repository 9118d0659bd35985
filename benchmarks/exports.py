"""Making a campaign, keeping its files up to date and setting its book, as whole processes."""

import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import IMPORT, Bench
from benchmarks.harness import Row, race, timed

_ROUNDS = 5
_LARGE_SECONDS, _LARGE_MEGABYTES = 8.5, 1000


def _after(bench: Bench, work: str, play: str, target: float) -> Row:
    """The median export, each after some play that is not timed."""
    times = []
    for _ in range(_ROUNDS):
        bench.worldgen(play, "new-0")
        ours = timed(lambda _: bench.worldgen("export", "new-0"))
        times.append((ours, timed(lambda _: bench.python("-c", IMPORT))))
    ours, theirs = (sorted(each)[_ROUNDS // 2] for each in zip(*times, strict=True))
    return Row(work, ours, f"`{IMPORT}`", theirs, target)


def _large(bench: Bench, work: str, line: str) -> Row:
    """In CPU time, with the most memory used. Linux only."""
    command = [sys.executable, "-m", "worldgen", *shlex.split(line)]
    process = subprocess.Popen(command, cwd=bench.folder, env=bench.environment, stdout=subprocess.DEVNULL)
    _, failed, used = os.wait4(process.pid, 0)
    if failed:
        raise RuntimeError(f"`worldgen {line}` failed.")
    seconds, megabytes = used.ru_utime + used.ru_stime, used.ru_maxrss * 1024 // 1_000_000
    time, memory = (
        "met" if met else "**missed**" for met in (seconds <= _LARGE_SECONDS, megabytes < _LARGE_MEGABYTES)
    )
    note = f"CPU time, against {_LARGE_SECONDS} s: {time}. {megabytes:,} MB, against 1 GB: {memory}"
    return Row(work, seconds, note=note)


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        yield bench.race("`worldgen new`, all its files", "new --seed timed-{number} --out new-{number}", 12)
        yield _after(bench, "`export` after a day's play", "travel --dir N --days 1 --auto", 4)
        yield _after(bench, "`export` after a week, with the factions' turn", "rest --days 7 --auto", 4)
        yield race(
            "`export book`, the default map's whole book",
            lambda number: bench.worldgen("export book --out book", f"new-{number}"),
            f"`{IMPORT}`",
            lambda _: bench.python("-c", IMPORT),
            40,
            rounds=3,
        )
        yield _large(bench, "`new` at 400x400", "new --seed timed --size 400x400 --out large")
        bench.worldgen("rest --auto", "large")
        yield _large(bench, "`export` after a day at 400x400", "export -C large")
