"""Writes the planet's hexes and sites as GeoParquet, one tile for each of H3's 122 base cells."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from hashlib import blake2b
from os import PathLike
from pathlib import Path

import msgspec
import numpy as np
import polars as pl

from exports.files.audience import refuse_secrets_in
from exports.files.writing import disk_errors, replace_files
from exports.gis.geoparquet import cells_parquet
from worldgen.base import limits
from worldgen.base.errors import WorldgenError, user_errors
from worldgen.generation.country.stages import generate_country
from worldgen.generation.naming import Frames
from worldgen.generation.worlds import planet_of
from worldgen.grid import cells
from worldgen.model.settings import GENERATOR_VERSION
from worldgen.model.tables import WORLD_TABLES
from worldgen.model.world import WorldData

TILES = 122
_MEGABYTES_A_WORKER, _SPARE_MEGABYTES = 550, 300
_MANIFEST = "planet.json"
_SHAPES = ("hexes", "sites")
_FIRST_BASE_CELL = 0x8001FFFFFFFFFFF


class Written(msgspec.Struct, frozen=True):
    folder: str
    tiles: int
    """Written by this call. `skipped` were there already; `hexes` and `sites` count both."""
    skipped: int
    hexes: int
    sites: int


def _base_cells(tiles: Iterable[int]) -> cells.Column:
    return np.array([_FIRST_BASE_CELL + (tile << 45) for tile in tiles])


def tiles_near(world: WorldData, count: int) -> list[int]:
    """The numbers of the tiles nearest to a map, starting with the one that holds its centre."""
    home = np.array([int(world.window.home, 16)])
    bases = _base_cells(range(TILES))
    away = ((cells.positions(bases) - cells.positions(home)) ** 2).sum(axis=0)
    away[bases == cells.parents(home, 0)] = 0
    return [
        int(tile)
        for tile in np.argsort(away, kind="stable")[: limits.whole_number(count, "The tiles", 1, TILES)]
    ]


def generate_tile(world: WorldData, wanted: cells.Column) -> dict[str, pl.DataFrame]:
    """The hexes and sites of some cells, with every column but those that only a map has."""
    planet = planet_of(world.settings, world.book, world.window, world.plane)
    frames = Frames(planet, world.rules, generate_country(planet, wanted))
    tables = {"hexes": frames.hexes(), "sites": frames.sites()}
    return {
        name: table.select(key for key in WORLD_TABLES[name].columns if key in table)
        for name, table in tables.items()
    }


@user_errors()
def write_planet(
    world: WorldData,
    out: str | PathLike[str],
    part: Iterable[int] | None = None,
    progress: Callable[[int, int], object] | None = None,
    gigabytes: int = 2,
) -> Written:
    """Write the planet that a world lies on, or the tiles numbered in `part`. Run again, it resumes."""
    folder = Path(out)
    numbers = range(TILES) if part is None else part
    tiles = list(
        dict.fromkeys(limits.whole_number(tile, "A tile's number", 0, TILES - 1) for tile in numbers)
    )
    # Polars counts the cores that this process may use, a container's quota included.
    room = (
        limits.whole_number(gigabytes, "The gigabytes of memory", 1, limits.AMOUNT) * 1000 - _SPARE_MEGABYTES
    )
    workers = min(pl.thread_pool_size(), room // _MEGABYTES_A_WORKER)
    refuse_secrets_in(folder)
    provenance = _claim(folder, world)
    missing = [tile for tile in tiles if not all((folder / _file(name, tile)).exists() for name in _SHAPES)]

    def write(tile: int) -> None:
        tables = generate_tile(world, cells.children(_base_cells([tile])))
        hexes = cells_parquet(tables["hexes"], "outline", provenance)
        sites = cells_parquet(tables["sites"], "centre", provenance)
        replace_files(folder, {_file("hexes", tile): hexes, _file("sites", tile): sites})

    # NumPy and polars let go of the interpreter, so threads fill the cores, and are safe in a notebook.
    pool = ThreadPoolExecutor(workers)
    try:
        for done, job in enumerate(as_completed([pool.submit(write, tile) for tile in missing]), 1):
            job.result()
            if progress:
                progress(len(tiles) - len(missing) + done, len(tiles))
    finally:
        pool.shutdown(cancel_futures=True)
    hexes, sites = (sum(_rows(folder / _file(name, tile)) for tile in tiles) for name in _SHAPES)
    return Written(str(folder), len(missing), len(tiles) - len(missing), hexes, sites)


def _file(table: str, tile: int) -> str:
    return f"{table}/tile={tile}/{table}.parquet"


def _rows(path: Path) -> int:
    return int(pl.scan_parquet(path, glob=False).select(pl.len()).collect().item())


def _claim(folder: Path, world: WorldData) -> dict[str, str]:
    """Mark the folder as this planet's, so that tiles of two planets are never mixed."""
    inputs = msgspec.json.encode([world.settings, world.rules.tables])
    provenance = {
        "seed": world.seed,
        "plane": world.plane,
        "generator": str(GENERATOR_VERSION),
        "inputs": blake2b(inputs, digest_size=16).hexdigest(),
    }
    manifest = msgspec.json.format(msgspec.json.encode(provenance))
    with disk_errors(folder):
        if (folder / _MANIFEST).exists():
            if (folder / _MANIFEST).read_bytes() != manifest:
                raise WorldgenError(
                    f"{folder} holds a planet of another seed, settings or rules. Choose a new folder."
                )
            for leftover in folder.glob("*/tile=*/.*.part"):
                leftover.unlink()
        elif taken := [name for name in _SHAPES if (folder / name).exists()]:
            raise WorldgenError(f"{folder / taken[0]} was not written by worldgen. Choose a new folder.")
    replace_files(folder, {_MANIFEST: manifest})
    return provenance
