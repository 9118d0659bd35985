"""Whole worlds, with their tables built, beside the peers' terrain."""

from collections.abc import Iterator

from mapwright import RegionalTerrainGenerator, SeededRNG
from pyworldgen.biomes.landscape import generate_landscape

from benchmarks.harness import Row, peak_megabytes, race, timed
from worldgen.api.new_worlds import generate
from worldgen.generation.planet.overview import overview

_FIRST_SEED = 90_210


def _world(columns: int, rows: int):
    return lambda number: generate(_FIRST_SEED + number, (columns, rows))


def mapwright(*size: int, **options: float):
    return lambda number: RegionalTerrainGenerator(SeededRNG(_FIRST_SEED + number)).generate(*size, **options)


def _heightmap(number: int) -> object:
    return generate_landscape(seed=_FIRST_SEED + number, params={"domain_size": (630.0, 630.0)})


def rows() -> Iterator[Row]:
    yield race("A world of 1,000 hexes", _world(40, 25), "mapwright, default", mapwright(100, 60), 1 / 10, 9)
    yield race(
        "A world of 8,000 hexes",
        _world(100, 80),
        "mapwright, fastest",
        mapwright(100, 80, cell_area=1.0),
        1 / 20,
    )
    large = race("A world of 100,000 hexes", _world(400, 250), "pyworldgen heightmap", _heightmap, 1 / 2)
    memory = peak_megabytes("import worldgen; worldgen.generate(90210, (400, 250))")
    yield large.noting(f"peak {memory} MB; target 600")
    yield Row("The globe's overview", timed(lambda _: overview(generate(_FIRST_SEED, (1, 1)))))
