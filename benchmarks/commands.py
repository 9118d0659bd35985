"""Whole processes of the command line, beside the import of the libraries that any peer would need."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import worldgen as wg
from benchmarks.harness import Row, race, timed

IMPORT = "import numpy, polars, PIL.Image"
SEED = "commands"
_TEN_YEARS = 3600
_AT_THE_TABLE = (
    *(
        "status",
        "hex {goal}",
        "site",
        "people",
        "shop",
        "jobs",
        "rumours",
        "encounter --table",
        "news",
        "factions",
    ),
    *("travel --to {goal} --days 1 --auto", "undo"),
)
# Each command at its usual size, and at ten times the map, the party, the history or the route.
OTHERS = (
    "status",
    "sites",
    "weather",
    "party",
    "log",
    "history",
    "route --to {goal}",
    "travel --to {goal} --auto",
    "rest --days 10 --auto",
    "search --auto",
    "journey start --to {goal} --auto",
    "forecast --to {goal} --runs 100",
    "edit {goal} --biome swamp",
    "overrule --doom 3",
    "portal Ethereal",
    "grow --by 5",
    "rewind 2",
    "rules",
    "fork twin",
    "replay save again.replay",
    "replay verify played.replay",
    "map",
    "export",
    "export vtt",
    "export obsidian",
)


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # An installed package has its bytecode, so the timed ones must be allowed theirs.
        self.environment = os.environ | {"PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def python(self, *words: str, inside: str = "") -> bytes:
        command = [sys.executable, *words]
        ran = subprocess.run(command, cwd=self.folder / inside, env=self.environment, capture_output=True)
        if ran.returncode:
            raise RuntimeError(f"{shlex.join(command)}: {ran.stderr.decode()}")
        return ran.stdout

    def worldgen(self, line: str, inside: str = "") -> bytes:
        return self.python("-m", "worldgen", *shlex.split(line), inside=inside)

    def race(self, work: str, line: str, target: float, inside: str = "") -> Row:
        return race(
            work,
            lambda number: self.worldgen(line.format(number=number), inside),
            f"`{IMPORT}`",
            lambda _: self.python("-c", IMPORT),
            target,
        )

    def campaign(self, name: str, size: tuple[int, int], members: int, days: int, reach: int) -> str:
        """Saves a campaign that has rested for some days, and gives a goal `reach` hexes from its party."""
        characters = [{"name": f"Walker {number}", "cunning": 4, "brawn": 4} for number in range(members)]
        party = {"name": "Walkers", "supplies": 12 * members, "characters": characters}
        with wg.Campaign(wg.generate(SEED, size, season="Summer", day=1), party) as game:
            for first in range(0, days, 10):
                game.rest(days=min(10, days - first), auto=True)
            game.save(self.folder / name)
            game.save_replay(self.folder / name / "played.replay")
            for site in game.sites().filter(hidden=False).iter_rows(named=True):
                if site["miles"] >= 6 * reach and _reachable(game, site["address"]):
                    return str(site["address"])
        raise RuntimeError(f"No settlement of {name} is far enough away.")

    def on_a_copy(self, name: str, line: str) -> float:
        shutil.rmtree(self.folder / "copy", ignore_errors=True)
        shutil.copytree(self.folder / name, self.folder / "copy")
        return timed(lambda _: self.worldgen(line, "copy"))


def _reachable(game: wg.Campaign, goal: str) -> bool:
    try:
        return bool(game.route(goal))
    except wg.WorldgenError:
        return False


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        yield bench.race("`worldgen --help`", "--help", 0.7)
        for name, size, days in (("new", (40, 30), 1), ("old", (400, 400), _TEN_YEARS)):
            goal = bench.campaign(name, size, members=4, days=days, reach=18)
            campaign = f"{size[0]}x{size[1]}, day {days + 1}"
            for line in _AT_THE_TABLE:
                work = f"`{line.format(goal='HEX')}` on {campaign}"
                yield bench.race(work, line.format(goal=goal), 1.5, inside=name)

        usual = bench.campaign("usual", (40, 30), members=4, days=30, reach=5)
        large = bench.campaign("large", (126, 95), members=40, days=300, reach=50)
        for line in OTHERS:
            bench.on_a_copy("usual", line.format(goal=usual))
            yield Row(
                f"`{line.format(goal='HEX')}`, ten times the map, party, history and route",
                bench.on_a_copy("large", line.format(goal=large)),
                "the usual size",
                bench.on_a_copy("usual", line.format(goal=usual)),
                note="one run each" + "; a hundred times the work" * line.startswith("forecast"),
            )
