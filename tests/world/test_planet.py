import duckdb
import geopandas
import h3
import numpy as np
import polars as pl
import pytest

from tests.world.worlds import on_planet, rows_touching, world
from worldgen.base.errors import WorldgenError
from worldgen.generation.planet.overview import overview
from worldgen.generation.planet.tiles import generate_tile, tiles_near, write_planet

PENTAGON_TILE = 4


@pytest.fixture(scope="module")
def planet(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planet")
    write_planet(world(), folder, [*tiles_near(world(), 1), PENTAGON_TILE])
    return folder


def table(folder, name):
    return pl.scan_parquet(folder / name).drop("tile", "geometry").collect()


def test_the_tiles_read_as_one_table(planet):
    # A hexagonal base cell has 7^6 cells at resolution 6; a pentagonal one lacks a sixth of its rings.
    expected = 7**6 + 1 + 5 * (7**6 - 1) // 6
    query = "select count(distinct hex_id), count(distinct tile) from read_parquet(?)"
    assert duckdb.execute(query, [f"{planet}/hexes/*/*.parquet"]).fetchall() == [(expected, 2)]
    assert table(planet, "hexes").height == expected


def test_a_pentagon_has_five_sides(planet):
    tile = geopandas.read_parquet(planet / f"hexes/tile={PENTAGON_TILE}/hexes.parquet")
    corners = tile.geometry.count_coordinates() - 1
    assert [h3.is_pentagon(cell) for cell in tile.hex_id[corners != 6]] == [True]


@pytest.mark.parametrize("name", ["hexes", "sites"])
def test_a_tile_agrees_with_the_map_of_the_same_place(planet, name):
    shared = set(table(planet, "hexes")["hex_id"]) & set(world().hexes["hex_id"])
    assert len(shared) > 500
    assert on_planet(rows_touching(table(planet, name), shared)) == on_planet(
        rows_touching(world().tables[name], shared)
    )


@pytest.mark.parametrize("style", ["natural", "classic"])
def test_tiles_agree_along_their_borders_and_round_a_pentagon(style):
    made = world(5, (1, 1), style, at="63.9,10.5")
    pentagon = h3.latlng_to_cell(64.7, 10.536, 6)
    assert h3.is_pentagon(pentagon)
    disk = np.array(sorted(int(cell, 16) for cell in h3.grid_disk(pentagon, 25)))
    whole = generate_tile(made, disk)
    parts = [generate_tile(made, part) for part in np.array_split(disk, 5)]
    assert whole["sites"].height > 100
    for name, rows in whole.items():
        assert pl.concat(part[name] for part in parts).equals(rows)


def test_a_second_run_writes_only_what_is_missing(planet):
    lost = planet / f"sites/tile={PENTAGON_TILE}/sites.parquet"
    before, seen = lost.read_bytes(), []
    lost.rename(lost.with_name(".interrupted.part"))
    written = write_planet(
        world(), planet, [*tiles_near(world(), 1), PENTAGON_TILE], lambda *step: seen.append(step)
    )
    assert (written.tiles, written.skipped, seen) == (1, 1, [(2, 2)])
    assert [path.read_bytes() for path in lost.parent.iterdir()] == [before]


def test_another_planets_folder_is_refused(planet):
    with pytest.raises(WorldgenError, match="another seed"):
        write_planet(world(1, (1, 1)), planet, [0])


def test_the_globe_has_oceans_continents_and_ice():
    pixels = np.asarray(overview(world()).image).astype(int)
    red, green, blue = pixels[300:850, 200:800].reshape(-1, 3).T
    assert (blue > red + 40).mean() > 0.2
    assert (green > blue + 20).mean() > 0.1
    assert np.median(pixels[125:135, 470:490], axis=(0, 1)).min() > 190
