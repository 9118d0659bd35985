"""The insides of sites, as a user asks for them, beside dungeongen."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
from dungeongen.layout import DungeonGenerator, DungeonSize, GenerationParams
from dungeongen.webview.adapter import convert_dungeon

import worldgen as wg
from benchmarks.harness import Row, race, timed

_ROUNDS = 15


def rows() -> Iterator[Row]:
    # A world keeps what it has made, so the sites are chosen in a twin.
    world, twin = wg.generate("sites to time"), wg.generate("sites to time")
    sizes = twin.rooms.group_by("site_id", maintain_order=True).len()
    middling = sizes.filter(pl.col("len").is_between(10, 16))["site_id"].to_list()
    params = GenerationParams()
    params.size = DungeonSize.MEDIUM

    def their_layout(number: int) -> object:
        return DungeonGenerator(params).generate(seed=number)

    def written(number: int) -> str:
        return str(world.site(middling[number % len(middling)]))

    work = "A site of 10 to 16 rooms, laid out, stocked and written"
    yield race(work, written, "dungeongen's bare layout", their_layout, 1 / 20, _ROUNDS)
    with TemporaryDirectory() as folder:

        def drawn(number: int) -> None:
            written(site := number + _ROUNDS + 1)
            world.map(site=middling[site % len(middling)]).save(Path(folder) / "ours.png")

        def their_picture(number: int) -> None:
            convert_dungeon(their_layout(number)).render_to_png(f"{folder}/theirs.png")

        yield race(
            "The same, with its 1,200 px PNG", drawn, "dungeongen's two steps", their_picture, 1 / 4, _ROUNDS
        )
    fresh = wg.generate("other sites")
    yield Row("Every room of a default map", timed(lambda _: fresh.rooms), note=f"{fresh.rooms.height} rooms")
