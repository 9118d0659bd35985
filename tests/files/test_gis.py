"""The layers, as GDAL, geopandas and DuckDB read them."""

import json
from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import duckdb
import geopandas
import h3
import polars as pl
import pyogrio
import pytest
import shapely

from exports.errors import ExportError
from exports.formats import write
from exports.gis.cells import centre, outline
from exports.gis.geojson import feature_collection
from exports.gis.geoparquet import cells_parquet
from exports.gis.layers import LAYERS, shapes
from exports.gis.paint import realm_colours
from tests.files.views import HOME, HOSTILE, LOOKS, bare_view, cell, gm_view, hostile_view

AWKWARD = {
    "meridian": h3.latlng_to_cell(-17, 180, 6),
    "north pole": h3.latlng_to_cell(90, 0, 6),
    "south pole": h3.latlng_to_cell(-90, 0, 6),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gis")
    write(gm_view(), folder, ["geojson", "parquet"])
    return folder


def read(folder, layer):
    return pyogrio.read_dataframe(folder / f"{layer}.geojson")


def lng_lat(hex_id):
    return pytest.approx(h3.cell_to_latlng(hex_id)[::-1], abs=1e-6)


def assert_sound(geometries):
    """Valid, wound as RFC 7946 asks, and with no edge that runs round the globe but along a pole."""
    assert shapely.is_valid(geometries).all()
    for part in shapely.get_parts(geometries):
        if part.geom_type == "Polygon":
            assert part.exterior.is_ccw
            assert not any(hole.is_ccw for hole in part.interiors)
        line = part.exterior if part.geom_type == "Polygon" else part
        points = list(line.coords)
        assert all(abs(x) <= 180 and abs(y) <= 90 for x, y in points)
        assert all(abs(a[0] - b[0]) <= 180 or abs(a[1]) == 90 for a, b in pairwise(points))


def test_hexes_have_h3s_corners_longitude_first(folder):
    hexes = read(folder, "hexes")
    assert len(hexes) == 63
    for hex_id, shape in zip(hexes.hex_id, hexes.geometry, strict=True):
        expected = shapely.Polygon([corner[::-1] for corner in h3.cell_to_boundary(hex_id)])
        assert shape.equals_exact(expected, 1e-6)


def test_addresses_and_the_seed_stay_text(folder):
    assert list(read(folder, "hexes").address) == gm_view().hexes["address"].to_list()
    document = json.loads((folder / "hexes.geojson").read_bytes())
    assert document["worldgen"] == {"seed": "18446744073709551615"}
    assert set(document) == {"type", "name", "worldgen", "features"}


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_has_one_kind_of_shape_and_a_colour(folder, layer):
    assert pyogrio.read_info(folder / f"{layer}.geojson")["geometry_type"] != "Unknown"
    features = read(folder, layer)
    assert_sound(features.geometry.values)
    colour = next(name for name in ("fill", "stroke", "marker-color") if name in features)
    assert features[colour].str.fullmatch("#[0-9a-f]{6}").all()


def test_a_hex_is_filled_with_its_biomes_colour(folder):
    hexes = read(folder, "hexes")
    assert list(hexes["fill"]) == [LOOKS[biome].colour for biome in hexes.biome]


def test_neighbouring_realms_differ_in_colour():
    view = gm_view()
    # Nine realms, of which the first touches all the others.
    realm = pl.when(pl.col("row") == 1).then(0).otherwise(pl.col("col")).cast(pl.String)
    colours = realm_colours(
        replace(view, hexes=view.hexes.filter(pl.col("col") < 9).with_columns(realm=realm))
    )
    assert len(colours) == 9
    assert list(colours.values()).count(colours["0"]) == 1


def test_sites_lie_in_their_hexes_and_rumours_where_the_tale_puts_them(folder):
    hexes = read(folder, "hexes").set_index("hex_id").geometry
    sites = read(folder, "sites")
    assert all(hexes[site.hex_id].contains(site.geometry) for site in sites.itertuples())
    assert read(folder, "rumours").geometry[0].coords[0] == lng_lat(cell(8, 6))


def test_a_river_is_one_named_line_that_runs_downstream(folder):
    (river,) = read(folder, "rivers").itertuples()
    assert (river.name, river.steps) == ("Silverwash", 7)
    assert list(river.geometry.coords) == [lng_lat(cell(col, 5)) for col in range(8, 0, -1)]


def test_a_road_is_whole_whichever_way_its_steps_point(folder):
    (road,) = read(folder, "roads").geometry
    assert (road.geom_type, len(road.coords)) == ("LineString", 4)


def test_the_trail_skips_days_of_rest(folder):
    (trail,) = read(folder, "trail").itertuples()
    assert (trail.first_day, trail.last_day) == (1, 3)
    assert list(trail.geometry.coords) == [lng_lat(cell(*at)) for at in [(3, 2), (4, 2), (5, 3), (5, 4)]]


@pytest.mark.parametrize(("layer", "column"), [("regions", "biome"), ("realms", "realm")])
def test_dissolved_layers_cover_exactly_their_hexes(folder, layer, column):
    expected = read(folder, "hexes").dissolve(column).geometry
    found = read(folder, layer).set_index(column).geometry
    assert sorted(found.index) == sorted(expected.index)
    assert all(found[name].equals(expected[name]) and not found[name].interiors for name in found.index)


@pytest.mark.parametrize("layer", LAYERS)
def test_geoparquet_declares_what_it_holds(folder, layer):
    table = geopandas.read_parquet(folder / f"{layer}.parquet")
    geo = json.loads(pl.read_parquet_metadata(folder / f"{layer}.parquet")["geo"])
    assert set(geo["columns"]["geometry"]["geometry_types"]) == set(table.geom_type)
    assert table.crs.to_string() == "OGC:CRS84"


def test_duckdb_reads_steps_and_logs(folder):
    query = "select count(*), any_value(st_astext(geometry)) from read_parquet(?) where to_hex_id is not null"
    [(count, text)] = duckdb.execute(query, [str(folder / "rivers.parquet")]).fetchall()
    assert (count, text[:10]) == (7, "LINESTRING")
    assert duckdb.execute(
        "select max(day) from read_parquet(?)", [str(folder / "log.parquet")]
    ).fetchall() == [(3,)]
    assert "geo" not in pl.read_parquet_metadata(folder / "log.parquet")


@pytest.mark.parametrize("centre_cell", AWKWARD.values(), ids=AWKWARD)
def test_layers_are_valid_at_the_meridian_and_the_poles(tmp_path, centre_cell):
    write(gm_view(centre_cell), tmp_path, ["geojson", "parquet"])
    for layer in LAYERS:
        assert pyogrio.read_info(tmp_path / f"{layer}.geojson")["geometry_type"] != "Unknown"
        assert_sound(read(tmp_path, layer).geometry.values)
        assert_sound(geopandas.read_parquet(tmp_path / f"{layer}.parquet").geometry.values)
    hexes = read(tmp_path, "hexes").geometry.values
    whole = shapely.union_all(read(tmp_path, "regions").geometry.values)
    assert whole.area == pytest.approx(shapely.area(hexes).sum())
    assert not any(part.interiors for part in shapely.get_parts(whole))


@pytest.mark.parametrize("middle", [*AWKWARD.values(), *h3.get_pentagons(6)])
def test_any_table_of_cells_tiles_the_ground_as_geoparquet(tmp_path, middle):
    cells = sorted(h3.grid_disk(middle, 4))
    (tmp_path / "tile.parquet").write_bytes(cells_parquet(pl.DataFrame({"hex_id": cells})))
    tile = geopandas.read_parquet(tmp_path / "tile.parquet")
    assert list(tile.hex_id) == cells
    assert_sound(tile.geometry.values)
    assert shapely.union_all(tile.geometry.values).area == pytest.approx(
        shapely.area(tile.geometry.values).sum()
    )
    points = [shapely.Point(h3.cell_to_latlng(hex_id)[::-1]) for hex_id in cells]
    assert shapely.contains(tile.geometry.values, points).all()


def test_integer_cells_give_the_same_points(tmp_path):
    table = pl.DataFrame({"hex_id": [h3.str_to_int(HOME)]}, {"hex_id": pl.UInt64})
    (tmp_path / "tile.parquet").write_bytes(cells_parquet(table, "centre"))
    assert geopandas.read_parquet(tmp_path / "tile.parquet").geometry[0].coords[0] == lng_lat(HOME)


@pytest.mark.parametrize("hexes", [0, 1])
def test_empty_layers_still_open(tmp_path, hexes):
    write(bare_view(hexes), tmp_path, ["geojson", "parquet"])
    counts = {layer: len(read(tmp_path, layer)) for layer in LAYERS}
    assert counts == dict.fromkeys(LAYERS, 0) | {"hexes": hexes, "regions": hexes}
    assert geopandas.read_parquet(tmp_path / "roads.parquet").empty


def test_a_rumour_with_no_pin_has_no_shape():
    view = gm_view()
    rumours = pl.concat([view.rumours, view.rumours.with_columns(pin_hex_id=pl.lit(None, pl.String))])
    features = feature_collection(replace(view, rumours=rumours), "rumours")["features"]
    assert [feature["geometry"] is None for feature in features] == [False, True]


def test_hostile_names_survive_in_layers_and_styles(tmp_path):
    write(hostile_view(), tmp_path, ["geojson"])
    assert read(tmp_path, "sites").name[0] == read(tmp_path, "rivers").name[0] == HOSTILE
    classes = ElementTree.parse(tmp_path / "realms.qml").iter("category")
    assert [category.get("value") for category in classes] == ["- " + HOSTILE, "Brume"]


def test_shapes_and_features_serve_shapely_and_geopandas():
    view = gm_view()
    table = geopandas.GeoDataFrame.from_features(feature_collection(view))
    assert set(table.columns) == {*view.hexes.columns, "geometry"}
    assert list(table.geometry) == shapes(view)
    assert outline(HOME).contains(centre(HOME))
    with pytest.raises(ExportError, match="no layer 'towns'"):
        shapes(view, "towns")


def test_factions_and_their_troubles_are_points_at_their_hexes(tmp_path):
    view = gm_view()
    hex_id = view.hexes["hex_id"][3]
    tables = {
        "factions": pl.DataFrame({"name": [HOSTILE], "hex_id": [hex_id]}),
        "troubles": pl.DataFrame({"hex_id": [hex_id], "kind": ["burnt"], "text": ["Ash."]}),
    }
    write(replace(view, tables=tables), tmp_path, ["geojson", "parquet"])
    for name, table in tables.items():
        for layer in (read(tmp_path, name), geopandas.read_parquet(tmp_path / f"{name}.parquet")):
            assert layer.geometry[0].coords[0] == lng_lat(hex_id)
            assert layer[table.columns].to_dict("list") == table.to_dict(as_series=False)
        assert ElementTree.parse(tmp_path / f"{name}.qml").find(".//symbol") is not None
