"""A town with its people and its plan, as a user asks for it, beside mapwright."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import worldgen as wg
from benchmarks.harness import Row, race
from benchmarks.worlds import mapwright

_ROUNDS = 9


def rows() -> Iterator[Row]:
    world = wg.generate("towns to time", size=(100, 80))
    inland = world.sites["col"].is_between(12, 88) & world.sites["row"].is_between(12, 68)
    towns = world.sites.filter(inland, rank=2)["site_id"].to_list()
    with TemporaryDirectory() as folder:

        def made(number: int) -> None:
            str(world.site(towns[number]))
            world.map(site=towns[number]).save(Path(folder) / "town.svg")

        work = "A town with its people, its jobs' sites and its SVG"
        yield race(work, made, "mapwright's default map", mapwright(100, 60), 1 / 10, _ROUNDS)
