import json

import h3
import polars as pl
import pytest
from PIL import Image, ImageDraw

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
        ([ISLAND], {"crs": {"properties": {"name": "urn:ogc:def:crs:EPSG::3857"}}}, "projected"),
        ([ISLAND, feature(*box(1, 1, 2, 2), kind="LineString")], {}, "feature 2: It is a LineString"),
        ([feature(box(20, 10, 20.001, 10.001))], {}, "smaller than a hex"),
        ([feature(box(0, 0, 90, 60))], {}, "largest map is 400"),
        ([feature(box(20, 10, 22, 12), biome="Mountian")], {}, "Did you mean 'Mountains'"),
        ([feature([[1, 2], "x"])], {}, "Not a valid GeoJSON"),
        ([], {}, "no polygon"),
    ],
)
def test_unusable_outlines_name_their_cause(tmp_path, features, members, cause):
    with pytest.raises(WorldgenError, match=cause):
        generate(1, land=written(tmp_path, *features, **members))


@pytest.mark.parametrize(
    ("name", "mode", "sea", "land"),
    [
        ("a.png", "L", 255, 0),
        ("a.JPG", "RGB", "#c8c0b0", "#403020"),
        ("a.png", "RGBA", 0, "black"),
        ("a.png", "I;16", 60000, 9000),
    ],
)
def test_a_sketchs_dark_corner_is_the_maps_land(tmp_path, name, mode, sea, land):
    sketch = Image.new(mode, (346, 300), sea)
    ImageDraw.Draw(sketch).rectangle((0, 0, 172, 99), fill=land)
    sketch.save(tmp_path / name)
    made = generate(1, land=tmp_path / name)
    assert made.size == (40, 30)
    assert set(made.hexes.filter(pl.col("col") <= 20, pl.col("row") <= 9)["hex_id"]) <= dry(made)
    assert dry(made) <= set(made.hexes.filter(pl.col("col") <= 20, pl.col("row") <= 10)["hex_id"])
    assert made.hexes.filter(col=made.start[0], row=made.start[1])["hex_id"].item() in dry(made)


def test_unusable_sketches_name_their_cause(tmp_path):
    path, sketch = tmp_path / "a.png", Image.new("L", (400, 300), 255)
    sketch.save(path)
    with pytest.raises(WorldgenError, match="all one shade"):
        generate(1, land=path)
    ImageDraw.Draw(sketch).ellipse((50, 50, 350, 250), outline=0)
    sketch.save(path)
    with pytest.raises(WorldgenError, match="Fill the land in"):
        generate(1, land=path)
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(WorldgenError, match="Not a readable"):
        generate(1, land=path)
