import json
import sys
import zipfile

import geopandas
import h3
import polars as pl
import pytest
import shapely

from tests.world.test_crop import assert_crop
from worldgen.api.new_worlds import generate
from worldgen.base.errors import WorldgenError


def box(west, south, east, north):
    return [[west, south], [east, south], [east, north], [west, north], [west, south]]


def feature(*rings, kind="Polygon", **properties):
    return {
        "type": "Feature",
        "properties": properties,
        "geometry": {"type": kind, "coordinates": list(rings)},
    }


def written(folder, *features, **members):
    path = folder / "land.geojson"
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features, **members}), "utf-8-sig")
    return path


def inside(shape):
    return set(h3.geo_to_cells(shape["geometry"], 6))


def dry(made):
    return set(made.hexes.filter(pl.col("biome") != "Sea")["hex_id"])


ISLAND = feature(box(20, 10, 22, 11.5), box(20.3, 10.3, 20.7, 10.7))
ISLET = feature(box(22.4, 10, 22.8, 10.4))
RANGE = feature(box(21.2, 10.2, 21.5, 11.3), Biome=" mountains ")


@pytest.mark.parametrize("style", ["natural", "classic"])
def test_the_land_is_exactly_the_polygons_and_a_named_biome_stands(tmp_path, style):
    made = generate(1, style=style, land=written(tmp_path, RANGE, ISLAND, ISLET))
    assert dry(made) == inside(ISLAND) | inside(ISLET)
    assert inside(RANGE) <= set(made.hexes.filter(biome="Mountains")["hex_id"])
    assert made.sites.filter(col=made.start[0], row=made.start[1], kind="Town").height == 1


def test_rivers_reach_the_given_coast(tmp_path):
    made = generate(1, land=written(tmp_path, RANGE, ISLAND))
    mouths = made.rivers.filter(~pl.col("to_hex_id").is_in(made.rivers["hex_id"].implode()))
    ends = mouths.join(made.hexes, left_on="to_hex_id", right_on="hex_id")["biome"]
    assert len(ends) == mouths.height
    assert set(ends) <= {"Sea", "Lake"}
    assert (ends == "Sea").sum() >= 3


@pytest.mark.filterwarnings("ignore:.*beyond the edge")
def test_own_land_crops_like_any_other(tmp_path):
    path = written(tmp_path, feature(box(20, 10, 25, 14)))
    assert_crop(generate(1, (6, 5), land=path), generate(1, land=path))


def test_land_cut_at_the_180th_meridian_is_one_island(tmp_path):
    halves = feature([box(179.5, -17, 180, -16)], [box(-180, -17, -179.5, -16)], kind="MultiPolygon")
    made = generate(1, land=written(tmp_path, halves))
    assert dry(made) == inside(halves)
    assert max(made.size) < 40


@pytest.mark.parametrize(
    ("features", "members", "cause"),
    [
        ([feature(box(500_000, 4e6, 600_000, 4.1e6))], {}, "projected"),
        ([ISLAND], {"crs": {"type": "link", "properties": {"href": "land.prj"}}}, "no EPSG code"),
        ([feature(*box(1, 1, 2, 2)[:-1], kind="LineString")], {}, "does not close"),
        ([feature(box(0, 0, 32, 3))], {}, "--fit"),
        ([feature(box(9, 63, 12, 66))], {}, "pentagons.*--fit"),
        ([feature(box(20, 10, 20.001, 10.001))], {}, "smaller than a hex"),
        ([feature(box(0, 0, 90, 60))], {}, "largest map is 400"),
        ([feature(box(20, 10, 22, 12), biome="Mountian")], {}, "Did you mean 'Mountains'"),
        ([feature([[1, 2], "x"])], {}, "Not a valid GeoJSON"),
        (
            [feature(box(20, 10, 22, 12), biome=6)],
            {},
            "Azgaar's cells, but this has no number for its height",
        ),
        ([feature(box(20, 10, 22, float("nan")))], {}, "feature 1"),
        ([], {}, "no polygon"),
    ],
)
def test_unusable_outlines_name_their_cause(tmp_path, features, members, cause):
    with pytest.raises(WorldgenError, match=cause):
        generate(1, land=written(tmp_path, *features, **members))


def test_land_past_the_180th_meridian_is_the_same_however_it_is_written(tmp_path):
    halves = feature([box(179.5, -17, 180, -16)], [box(-180, -17, -179.5, -16)], kind="MultiPolygon")
    for east in (180.5, -179.5):
        assert dry(generate(1, land=written(tmp_path, feature(box(179.5, -17, east, -16))))) == inside(halves)


def test_a_coastline_in_pieces_is_filled_and_points_are_reported(tmp_path):
    ring = box(22.4, 10, 22.8, 10.4)
    pieces = [feature(*part, kind="LineString") for part in (ring[:3], ring[2:])]
    with pytest.warns(UserWarning, match="Left out: 1 point"):
        assert dry(generate(1, land=written(tmp_path, *pieces, feature(22, 10, kind="Point")))) == inside(
            ISLET
        )


@pytest.mark.parametrize(
    ("name", "system"),
    [
        ("a.shp", 4326),
        ("a.shp", 32634),
        ("a.gpkg", 3857),
        ("a.kml", 4326),
        ("a.fgb", 4326),
        ("a.geojson", 32634),
        ("a.zip", 3857),
    ],
)
def test_what_gdal_writes_in_any_coordinate_system_gives_the_same_land(tmp_path, name, system):
    frame = geopandas.GeoDataFrame.from_features([ISLAND, ISLET], 4326)
    frame = frame.set_geometry(frame.geometry.apply(shapely.segmentize, args=(0.05,))).to_crs(system)
    frame.to_file(tmp_path / name.replace(".zip", ".shp"), "KML" if name.endswith(".kml") else None)
    if name.endswith(".zip"):
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            for part in ("shp", "shx", "dbf", "prj"):
                archive.write(tmp_path / f"a.{part}", f"my coast/a.{part}")
    assert dry(generate(1, land=tmp_path / name)) == inside(ISLAND) | inside(ISLET)


def test_topojson_is_read(tmp_path):
    objects = {"land": {"type": "GeometryCollection", "geometries": [{"type": "Polygon", "arcs": [[0]]}]}}
    path = tmp_path / "land.json"
    path.write_text(json.dumps({"type": "Topology", "objects": objects, "arcs": [box(22.4, 10, 22.8, 10.4)]}))
    assert dry(generate(1, land=path)) == inside(ISLET)


def test_without_the_extra_the_refusal_names_the_format_and_the_extra(tmp_path, monkeypatch):
    geopandas.GeoDataFrame.from_features([ISLAND], 4326).to_file(tmp_path / "a.gpkg")
    monkeypatch.setitem(sys.modules, "pyogrio", None)
    with pytest.raises(WorldgenError, match=r"GeoPackage needs the optional extra `gis`"):
        generate(1, land=tmp_path / "a.gpkg")
    assert dry(generate(1, land=written(tmp_path, ISLET))) == inside(ISLET)


def test_azgaars_cells_bring_their_coast_lakes_and_biomes(tmp_path):
    cells = {
        "Sea": {"biome": 0, "height": -30, "type": "ocean"},
        "Desert": {"biome": 1, "height": 82, "type": "island"},
        "Lake": {"biome": 0, "height": -3, "type": "lake"},
        "Swamp": {"biome": "12", "height": "13", "culture": float("nan"), "type": "island"},
        "Mountains": {"biome": 6, "height": 12612, "type": "island"},
    }
    shapes = {
        biome: feature(box(20 + at / 2, 10, 20.5 + at / 2, 10.5), **cell)
        for at, (biome, cell) in enumerate(cells.items())
    }
    made = generate(1, land=written(tmp_path, *shapes.values()))
    assert dry(made) == set().union(*(inside(shape) for biome, shape in shapes.items() if biome != "Sea"))
    for biome in list(cells)[1:]:
        assert inside(shapes[biome]) == set(made.hexes.filter(biome=biome)["hex_id"])
    assert set(made.hexes.filter(biome="Desert")["climate"]) == {"Hot"}


def test_a_text_mapper_map_keeps_its_addresses(tmp_path):
    path = tmp_path / "map.txt"
    path.write_text(
        '0101 water\n0201 grey mountain "Mount Sea"\n0102 sand\n0202 swamp\ninclude gnomeyland.txt\n'
    )
    biomes = dict(generate(1, land=path).hexes["address", "biome"].rows())
    assert biomes == {"01.01": "Sea", "02.01": "Mountains", "01.02": "Desert", "02.02": "Swamp"}


def test_land_beyond_a_given_size_is_reported(tmp_path):
    with pytest.warns(UserWarning, match=r"lie beyond the edge of a 6x5 map"):
        generate(1, (6, 5), land=written(tmp_path, ISLAND))


@pytest.mark.parametrize(("west", "south", "side"), [(8, 62, 6), (-110, 10, 20), (500_000, 4e6, 90_000)])
def test_fitted_land_is_whole_and_north_up(tmp_path, west, south, side):
    """An L, whose gap is in the north-east: on a pentagon, too large, and in metres."""
    corners = [(0, 0), (1, 0), (1, 0.4), (0.4, 0.4), (0.4, 1), (0, 1), (0, 0)]
    path = written(tmp_path, feature([[west + x * side, south + y * side] for x, y in corners]))
    made = generate(1, (30, 30), land=path, fit=True)
    land = made.hexes.filter(pl.col("biome") != "Sea")
    assert made.size == (30, 30)
    assert abs(made.window.north_degrees) < 2
    assert land["col"].is_between(2, 29).all() and land["row"].is_between(2, 29).all()
    assert max(land["col"].n_unique(), land["row"].n_unique()) >= 24
    quarters = dict(land.group_by(quarter=(pl.col("col") > 15) + 2 * (pl.col("row") > 15)).len().rows())
    assert quarters.get(1, 0) < min(quarters[0], quarters[2], quarters[3]) / 5
