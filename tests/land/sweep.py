"""Reads many drawings, and counts the right, the refused and the wrong: `python -m tests.land.sweep 0 50`."""

import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.land.drawings import ON_PAPER, STYLES, drawn, overlap
from worldgen.base.errors import WorldgenError
from worldgen.generation.own_land.land_files import read_land
from worldgen.generation.own_land.survey import Wishes
from worldgen.grid import lattice
from worldgen.rules.book import Rules

KINDS = [(style, False) for style in STYLES] + [(style, True) for style in ON_PAPER]


def read(path, **wishes):
    """The land's columns and rows, and the survey."""
    _, survey = read_land(path, Rules.of(None), Wishes(**wishes))
    cols, rows = lattice.cols_rows(lattice.window_at(lattice.HOME, survey.size), survey.cells)
    return set(zip(cols.tolist(), rows.tolist(), strict=True)), survey


def outcome(path, land, size):
    try:
        dry, survey = read(path)
    except WorldgenError as refusal:
        return "refused", str(refusal)
    share = overlap(dry, survey.size, land, size)
    return "right" if share >= 0.9 else "doubted" if survey.notes.doubts else "wrong", f"{share:.0%}"


if __name__ == "__main__":
    counts = Counter()
    with TemporaryDirectory() as folder:
        for style, is_photo in KINDS:
            for seed in range(*map(int, sys.argv[1:])):
                path, *truth = drawn(Path(folder), style, is_photo, seed, (400, 520, 900))
                verdict, detail = outcome(path, *truth)
                counts[verdict] += 1
                if verdict != "right":
                    print(path.name, verdict, detail)
    print(dict(counts))
