import hashlib
import random

import numpy as np
import polars as pl
import pytest
import shapely
from PIL import Image, ImageDraw, ImageFilter

import worldgen as wg
from tests.land.drawings import drawn, flat, island, overlap
from tests.land.sweep import KINDS, outcome, read
from tests.world.test_crop import assert_crop
from worldgen.cli import main

SIZE = (400, 300)
LAND = island(random.Random(5), SIZE)


def saved(folder, picture, name="land.png"):
    picture.save(folder / name)
    return folder / name


def share_right(path, land=LAND, **wishes):
    dry, survey = read(path, **wishes)
    return overlap(dry, survey.size, land, SIZE)


def dry(world):
    return set(world.hexes.filter(pl.col("biome") != "Sea")["col", "row"].rows())


@pytest.mark.parametrize(("style", "is_photo"), KINDS, ids=lambda each: getattr(each, "__name__", each))
def test_a_known_land_is_read_within_a_tenth_or_refused_with_a_remedy(tmp_path, style, is_photo):
    outcomes = [outcome(*drawn(tmp_path, style, is_photo, seed)) for seed in range(40, 43)]
    for verdict, detail in outcomes:
        assert verdict == "right" or (
            verdict == "refused" and ("--sea" in detail or "colour the sea" in detail)
        )
    assert [verdict for verdict, _ in outcomes].count("right") >= 2


@pytest.mark.parametrize(
    ("name", "mode", "sea", "land"),
    [
        ("a.png", "L", 255, 0),
        ("a.JPG", "RGB", "#c8c0b0", "#403020"),
        ("a.png", "RGBA", 0, "black"),
        ("a.png", "I;16", 60000, 9000),
        ("a.jpg", "CMYK", (0, 0, 0, 0), (0, 0, 0, 255)),
        ("a.avif", "RGB", "white", "black"),
    ],
)
def test_a_sketchs_dark_corner_is_the_maps_land(tmp_path, name, mode, sea, land):
    sketch = Image.new(mode, (346, 300), sea)
    ImageDraw.Draw(sketch).rectangle((0, 0, 172, 99), fill=land)
    found, survey = read(saved(tmp_path, sketch, name))
    assert survey.size == (40, 30)
    assert {(col, row) for col in range(1, 21) for row in range(1, 10)} <= found
    assert all(col <= 20 and row <= 10 for col, row in found)


def test_a_filled_sketch_gives_the_world_that_the_first_release_gave(tmp_path):
    sketch = Image.new("L", SIZE, "white")
    ImageDraw.Draw(sketch).ellipse((40, 40, 360, 260), fill="black")
    world = wg.generate(1, land=saved(tmp_path, sketch))
    tables = (
        world.hexes["hex_id", "biome", "elevation"].write_csv() + world.sites["hex_id", "name"].write_csv()
    )
    assert hashlib.sha256(tables.encode()).hexdigest()[:12] == "deb7c18c473c"


@pytest.mark.parametrize(
    ("sea", "land"),
    [("#103070", "#90c0f0"), ("#208040", "#c03030"), ("#00a2e8", "#22b14c"), ("white", "yellow")],
)
def test_colours_that_are_alike_in_brightness_or_hue_are_told_apart(tmp_path, sea, land):
    assert share_right(saved(tmp_path, flat(LAND, SIZE, sea, land))) > 0.9


def test_a_soft_brush_makes_a_sketch_and_no_heightmap(tmp_path):
    path = saved(tmp_path, flat(LAND, SIZE, "white", "black").filter(ImageFilter.GaussianBlur(7)))
    assert share_right(path) > 0.9
    assert read(path)[1].heights is None


def test_blue_within_an_outline_is_a_lake(tmp_path):
    sketch = Image.new("RGB", SIZE, "white")
    ImageDraw.Draw(sketch).ellipse((50, 20, 310, 280), outline="black", width=2)
    ImageDraw.Draw(sketch).ellipse((130, 100, 230, 200), "#5090e0")
    ring = shapely.Point(180, 150).buffer(130) - shapely.Point(180, 150).buffer(50)
    assert share_right(saved(tmp_path, sketch), ring) > 0.9


def test_a_mainland_runs_to_the_maps_edge_with_no_pools(tmp_path):
    found, survey = read(saved(tmp_path, flat(shapely.box(0, 150, 400, 300), SIZE, "white", "black")))
    width, height = survey.size
    assert {(col, row) for col in range(1, width + 1) for row in range(16, height + 1)} <= found


def test_white_on_black_is_doubted_aloud_and_sea_settles_it(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = saved(tmp_path, flat(LAND, SIZE, "black", "white"))
    with pytest.warns(UserWarning, match="--sea dark"):
        assert overlap(dry(lakeland := wg.generate(1, land=path)), lakeland.size, LAND, SIZE) < 0.1
    assert share_right(path, sea="dark") > 0.9
    assert not read(path, sea="dark")[1].notes.doubts
    assert main(["new", "--seed", "1", "--size", "8x6", "--land", path.name]) == 0
    said = capsys.readouterr()
    assert "give --sea dark" in " ".join(said.out.split())
    assert not said.err


def two_hills():
    """One twice as high as the other, on a slope with no level sea."""
    y, x = np.mgrid[0:300, 0:400]
    hills = [
        top * np.exp(-((x - east) ** 2 + (y - 150) ** 2) / 5000) for east, top in ((110, 0.8), (290, 0.4))
    ]
    return sum(hills) + y / 2000 + x / 8000


@pytest.mark.parametrize("sea", ["dark", "light"])
def test_a_heightmaps_heights_shape_the_hills(tmp_path, sea):
    shades = two_hills() if sea == "dark" else 1 - two_hills()
    path = saved(tmp_path, Image.fromarray((shades * 65535).astype(np.uint16)))
    with pytest.raises(wg.WorldgenError, match=r"heightmap.*--sea dark or --sea light"):
        wg.generate(1, land=path)
    world = wg.generate(1, land=path, sea=sea, sea_level=22)
    mountains = world.hexes.filter(biome="Mountains")
    assert mountains.height > 5
    assert mountains["col"].is_between(6, 18).all()
    west, east = (world.hexes.filter(pl.col("col").is_between(c - 1, c + 1), row=14) for c in (12, 32))
    assert west["elevation"].mean() > 2 * east["elevation"].mean() > 0
    assert len(dry(wg.generate(1, land=path, sea=sea, sea_level=50))) < len(dry(world)) / 2
    assert_crop(world, world.grown(east=3))


def test_an_elevation_file_has_its_shore_at_zero(tmp_path):
    metres = (two_hills() * 3000 - 900).astype(np.float32)
    metres[:9, :9] = -32768
    found, survey = read(saved(tmp_path, Image.fromarray(metres), "land.tif"))
    assert len(found) / np.prod(survey.size) == pytest.approx((metres > 0).mean(), abs=0.01)


def test_unusable_pictures_name_their_cause(tmp_path):
    def refusal(*lines):
        sketch = Image.new("L", SIZE, 255)
        for line in lines:
            ImageDraw.Draw(sketch).line(line, 0, 2)
        with pytest.raises(wg.WorldgenError) as refused:
            wg.generate(1, land=saved(tmp_path, sketch))
        return str(refused.value)

    assert "all one shade" in refusal()
    assert "either side" in refusal([(0, 100), (200, 200), (400, 120)])
    assert "does not close" in refusal([(300, 60), (60, 60), (60, 240), (300, 240)])
    path = tmp_path / "land.png"
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(wg.WorldgenError, match="Not a readable"):
        wg.generate(1, land=path)


@pytest.mark.parametrize("size", [(1, 1), (2, 900), (900, 3), (9, 7)])
def test_a_tiny_or_narrow_picture_is_read_or_refused(tmp_path, size):
    noise = np.random.default_rng(1).integers(0, 256, (*size[::-1], 3), np.uint8)
    try:
        assert read(saved(tmp_path, Image.fromarray(noise)))[0]
    except wg.WorldgenError as refusal:
        assert "land.png" in str(refusal)


@pytest.mark.parametrize("colour", ["black", "grey", "blue", "#00000000"])
def test_a_picture_of_one_colour_is_refused(tmp_path, colour):
    with pytest.raises(wg.WorldgenError, match=r"one shade|No land"):
        read(saved(tmp_path, Image.new("RGBA", (50, 40), colour)))


def test_a_heightmaps_world_is_the_same_from_its_save_and_its_replay(tmp_path):
    path = saved(tmp_path, Image.fromarray((two_hills() * 255).astype(np.uint8)))
    world = wg.generate(1, (10, 8), land=path, sea="dark", sea_level=22)
    with wg.Campaign(world) as game:
        game.save(tmp_path / "game")
        game.save_replay(tmp_path / "game.replay")
    path.unlink()
    with wg.Campaign.open(tmp_path / "game") as opened:
        assert opened.world.grown(east=2).hexes.equals(world.grown(east=2).hexes)
    assert main(["replay", "verify", str(tmp_path / "game.replay")]) == 0
