import math
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from zlib import crc32

import numpy as np
import pytest
from PIL import Image

from exports.errors import ExportError
from exports.picture import draw, framing
from exports.picture.animation import MOST_FRAMES, animate
from exports.picture.contact_sheet import side_by_side
from exports.picture.limits import LAYERS, MAX_PIXELS
from exports.picture.margin.frame import Page
from exports.style.themes import THEMES, theme_named
from tests.picture.scenes import changed, pixels, scene, walk, world_view


@pytest.mark.parametrize("size", [(1, 1), (1, 9), (9, 1), (2, 2)])
@pytest.mark.parametrize("theme", THEMES)
def test_the_smallest_maps_draw_just_their_hexes(size, theme):
    layout = draw(world_view(4, size), theme=theme, hex_pixels=60).layout
    assert (layout.first_col, layout.first_row, layout.last_col, layout.last_row) == (1, 1, *size)


@pytest.mark.parametrize("size", [(1, 1), (1, 400), (400, 1), (60, 400), (200, 150), (400, 400)])
def test_every_size_of_map_fits_the_pixel_limit_by_default(size):
    page = Page(framing.layout_of((1, 1, *size), None), theme_named("atlas"))
    assert math.prod(page.size()) <= MAX_PIXELS and max(page.size()) < 16_000


def test_even_columns_sit_half_a_hex_lower():
    layout = draw(scene(range(-1, 4), range(0, 4)), hex_pixels=60, bare=True).layout
    x, y = layout.centre([-1, 0, 1], [0, 0, 1])
    assert x == pytest.approx([34.641, 86.603, 138.564], abs=0.001) and y == pytest.approx([30, 60, 90])


def test_a_part_of_the_map_shows_the_same_ground_as_the_whole():
    view = world_view(1)
    whole, part = (
        draw(view, hex_pixels=56, hide=LAYERS, bare=True, around=around) for around in (None, (20, 15))
    )
    assert (part.layout.first_col, part.layout.last_row) == (13, 22)
    left, top = (
        round(float(a - b))
        for a, b in zip(whole.layout.centre(20, 15), part.layout.centre(20, 15), strict=True)
    )
    same_place = whole.image.crop((left, top, left + part.image.width, top + part.image.height))
    small = [np.asarray(image.reduce(8)).astype(int) for image in (same_place, part.image)]
    assert np.abs(small[0] - small[1]).mean() < 4


def test_a_part_round_a_hex_near_the_edge_stops_at_the_edge():
    layout = draw(scene(), around=(2, 7), radius=2, hex_pixels=10).layout
    assert (layout.first_col, layout.first_row, layout.last_col, layout.last_row) == (1, 5, 4, 7)


def test_a_part_where_nothing_is_known_is_all_fog():
    for theme in THEMES:
        assert (
            pixels(draw(scene(), around=(50, 50), hex_pixels=20, bare=True, theme=theme))
            .std(axis=(0, 1))
            .max()
            < 10
        )


def test_the_compass_points_to_true_north():
    usual, east = (draw(replace(scene(), north_degrees=degrees), hex_pixels=20) for degrees in (0, 90))
    rows, cols = np.nonzero(changed(usual, east))

    def red_centre(picture):
        rose = pixels(picture)[rows.min() : rows.max(), cols.min() : cols.max()]
        return np.argwhere(rose[..., 0] - rose[..., 1] > 70).mean(axis=0)

    down, right = red_centre(east) - red_centre(usual)
    assert right > 20 and right == pytest.approx(down, abs=8)


def test_the_same_view_gives_the_same_bytes_in_another_process_and_in_threads():
    script = (
        "from zlib import crc32; from exports.picture import draw; from worldgen import generate;"
        "print(crc32(draw(generate(2, size=(12, 10)).view(prose=False), hex_pixels=56).png()))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "77", "POLARS_MAX_THREADS": "1"}
    elsewhere = int(subprocess.check_output([sys.executable, "-c", script], env=environment))
    view = world_view(2, (12, 10))
    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(lambda _: crc32(draw(view, hex_pixels=56).png()), range(3))) == {elsewhere}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"theme": "sepia"}, "no theme 'sepia'. Choose from atlas, ink, night"),
        ({"hide": ["trees"]}, "no layer 'trees'"),
        ({"hex_pixels": 0}, "from 4 to 512"),
        ({"hex_pixels": 30.5}, "whole number"),
        ({"around": (2, 2), "radius": -1}, "radius"),
        ({"area": (5, 5, 1, 1)}, "first column and row"),
        ({"area": "north"}, "first column and row"),
        ({"area": (1, 1, 2, 2), "around": (1, 1)}, "not both"),
        ({"area": (1, 1, 400, 400), "hex_pixels": 64}, "past the limit of 64,000,000"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(options, message):
    with pytest.raises(ExportError, match=message):
        draw(scene(), **options)


@pytest.mark.parametrize(("name", "kind"), [("a.png", "PNG"), ("b.JPG", "JPEG"), ("new/c.webp", "WEBP")])
def test_the_suffix_chooses_the_format(tmp_path, name, kind):
    picture = draw(scene(), hex_pixels=10, bare=True)
    with Image.open(picture.save(tmp_path / name)) as saved:
        assert (saved.format, saved.size) == (kind, picture.image.size)


def test_a_pdf_is_the_same_whenever_it_is_saved(tmp_path):
    content = draw(scene(), hex_pixels=10, bare=True).save(tmp_path / "map.pdf").read_bytes()
    assert content.startswith(b"%PDF") and b"Date" not in content


def test_saving_spoils_no_file_of_the_users(tmp_path):
    picture, theirs = draw(scene(), hex_pixels=10, bare=True), tmp_path / "holiday.png"
    theirs.write_text("mine")
    with pytest.raises(ExportError, match="not written by worldgen"):
        picture.save(theirs)
    with pytest.raises(ExportError, match=r"End it in \.png"):
        picture.save(tmp_path / "map.svg")
    assert theirs.read_text() == "mine"


def test_a_notebook_gets_a_picture_of_screen_size():
    assert max(Image.open(BytesIO(draw(scene(), hex_pixels=200)._repr_png_())).size) == 1600


@pytest.mark.parametrize("suffix", [".gif", ".webp", ".png"])
def test_an_animation_has_a_frame_a_day(tmp_path, suffix):
    animation = animate(scene(trail=walk((2, 2), (3, 3), (4, 3), (5, 4))), hex_pixels=30)
    with Image.open(animation.save(tmp_path / f"trip{suffix}")) as saved:
        assert saved.n_frames == 4


def test_the_trail_grows_from_frame_to_frame():
    view = scene(trail=walk(*((5, row) for row in range(1, 8))))
    frames = animate(view, hex_pixels=40, hide="labels").frames
    lowest = [np.nonzero(np.asarray(frame)[..., 1] < 45)[0].max() for frame in frames]
    assert np.diff(lowest) == pytest.approx([40] * 6, abs=5)


def test_a_long_trip_keeps_its_first_and_last_days():
    days = animate(scene(trail=walk(*[(2, 2), (2, 3)] * 200)), hex_pixels=10).days
    assert (len(days), days[0], days[-1]) == (MOST_FRAMES, 1, 400)


def test_a_party_that_has_not_moved_has_no_animation():
    with pytest.raises(ExportError, match="Travel first"):
        animate(scene(trail=walk((2, 2), (2, 2))))


def test_a_contact_sheet_shows_each_map_in_its_turn():
    sea, land = scene(biome=lambda col, row: "Sea"), scene()
    sheet = pixels(side_by_side([sea, land, land, sea]))
    height, width, _ = sheet.shape
    middles = [sheet[height * down // 4, width * across // 4] for down in (1, 3) for across in (1, 3)]
    assert [blue > red for red, _, blue in middles] == [True, False, False, True]
