"""Runs the benchmarks and prints a Markdown table: `python -m benchmarks [AREA ...]`."""

import os
import platform
import sys
from importlib import import_module

from benchmarks.harness import Row

AREAS = (
    "worlds",
    "lore",
    "sites",
    "towns",
    "gis",
    "maps",
    "days",
    "forecast",
    "campaign",
    "years",
    "commands",
    "exports",
    "calls",
    "screen",
)
ON_REQUEST = ("planet",)


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    unit, scale = next((pair for pair in (("s", 1), ("ms", 1e3)) if seconds * pair[1] >= 1), ("µs", 1e6))
    return f"{seconds * scale:.3g} {unit}"


def _pace(ratio: float) -> str:
    return f"{1 / ratio:.3g}x as fast" if ratio < 0.6 else f"{ratio:.2f}x the time"


def _line(row: Row) -> str:
    result = target = ""
    if row.peer_seconds:
        ratio = row.seconds / row.peer_seconds
        result = _pace(ratio)
        if row.target:
            target = f"{_pace(row.target)}: {'met' if ratio <= row.target else '**missed**'}"
    cells = (
        row.work,
        _duration(row.seconds),
        row.peer,
        _duration(row.peer_seconds),
        result,
        target,
        row.note,
    )
    return f"| {' | '.join(cells)} |"


def main(areas: list[str]) -> None:
    if unknown := set(areas) - {*AREAS, *ON_REQUEST}:
        sys.exit(f"Unknown area {unknown.pop()!r}. Choose from {', '.join(AREAS + ON_REQUEST)}.")
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {sys.version[:6]}\n")
    print("| Work | Ours | Beside | Theirs | Result | Target | Note |\n" + "|---" * 7 + "|")
    for area in areas or AREAS:
        for row in import_module(f"benchmarks.{area}").rows():
            print(_line(row), flush=True)


main(sys.argv[1:])
