"""Times our work and a peer's in turn, so that both meet the same load on the machine."""

import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import median
from time import perf_counter

Job = Callable[[int], object]
"""Takes the number of the round, from which it should make a fresh seed."""


@dataclass(frozen=True)
class Row:
    work: str
    seconds: float
    peer: str = ""
    peer_seconds: float | None = None
    target: float | None = None
    """The most that our time may be, as a multiple of the peer's."""
    note: str = ""

    def noting(self, note: str) -> "Row":
        return replace(self, note=note)


def peak_megabytes(script: str) -> int:
    """The most memory that a script uses, in a process of its own. Linux only."""
    report = "; print(next(line.split()[1] for line in open('/proc/self/status') if 'VmHWM' in line))"
    printed = subprocess.run([sys.executable, "-c", script + report], capture_output=True, check=True)
    return int(printed.stdout.split()[-1]) * 1024 // 1_000_000


def timed(job: Job, round_number: int = 0) -> float:
    began = perf_counter()
    job(round_number)
    return perf_counter() - began


def race(work: str, ours: Job, peer_name: str, peer: Job, target: float | None, rounds: int = 5) -> Row:
    """Medians of alternating rounds, after one unmeasured round that pays for imports."""
    times = [(timed(ours, number), timed(peer, number)) for number in range(rounds + 1)][1:]
    return Row(work, median(t for t, _ in times), peer_name, median(t for _, t in times), target)


def typical(work: str, job: Job, rounds: int = 5) -> Row:
    """As `race`, for work that has no peer."""
    return Row(work, median([timed(job, number) for number in range(rounds + 1)][1:]))
