"""Plans as pixels and as files."""

import dataclasses
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from exports.errors import ExportError
from exports.files.writing import claimed
from exports.plans.drawing import draw_plan
from exports.plans.model import Area, Furnishing, Level
from tests.plans.samples import FEATURES, level, plan, rectangle


def pixels(site, width=600):
    return Image.open(BytesIO(draw_plan(site).png(width))).convert("RGB")


@pytest.mark.parametrize("width", [16, 333, 1200])
def test_a_png_is_as_wide_as_asked(width):
    assert pixels(plan(), width).size == (width, round(width * draw_plan(plan()).aspect))


@pytest.mark.parametrize("width", [0, -5, 10**6, 300.5, "wide"])
def test_an_impossible_width_is_refused(width):
    with pytest.raises(ExportError, match="pixels wide"):
        draw_plan(plan()).png(width)


def test_a_pdf_has_our_font_and_no_date():
    pdf = draw_plan(plan()).pdf()
    assert pdf.startswith(b"%PDF-") and b"CrimsonText" in pdf and b"CreationDate" not in pdf
    assert pdf == draw_plan(plan()).pdf()


@pytest.mark.parametrize(
    "title", ["قلعة Keep 城 🐉", "Крепость <Ω>", '#panic("x") $ \\', "e\u0301\u202e", ""]
)
def test_a_title_in_any_script_can_be_printed(title):
    picture = draw_plan(plan(title=title))
    assert picture.png(200).startswith(b"\x89PNG") and picture.pdf().startswith(b"%PDF-")


def test_a_cyrillic_title_is_lettered():
    assert pixels(plan(title="Крепость")) != pixels(plan(title="Подворье"))


@pytest.mark.parametrize("facing", range(4))
@pytest.mark.parametrize("size", [(1, 1), (2, 1), (2, 2), (4, 3)])
def test_furnishings_keep_to_their_boxes(size, facing):
    def room(*things):
        furnishings = tuple(Furnishing(thing, (2, 2, *size), facing) for thing in things)
        return pixels(plan(Level("", "halls", (Area(1, rectangle(0, 0, 8, 7), (0.5, 0.5), furnishings),))))

    bare = room()
    left, top, right, bottom = ImageChops.difference(bare, room("garden")).getbbox()
    reach = ImageChops.difference(bare, room(*FEATURES)).getbbox()
    assert max(left - reach[0], top - reach[1], reach[2] - right, reach[3] - bottom) <= 6


def test_a_way_cuts_a_gap_in_a_shared_wall():
    joined = level("building", kinds=("open",))
    walled = replace(joined, ways=joined.ways[:1])
    gap = ImageChops.difference(pixels(plan(joined)), pixels(plan(walled))).getbbox()
    left, top, right, bottom = gap
    middle = (left + right) // 2, (top + bottom) // 2
    assert sum(pixels(plan(walled)).getpixel(middle)) < 200 < 450 < sum(pixels(plan(joined)).getpixel(middle))


@pytest.mark.parametrize(("name", "start"), [("a.svg", b"<svg"), ("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF-")])
def test_the_suffix_chooses_the_format(tmp_path, name, start):
    assert draw_plan(plan()).save(tmp_path / name).read_bytes().startswith(start)


def test_an_unknown_suffix_names_the_choices(tmp_path):
    with pytest.raises(ExportError, match=r"\.svg, \.png, \.pdf"):
        draw_plan(plan()).save(tmp_path / "a.gif")


def test_only_a_handout_goes_among_the_players_files(tmp_path):
    with claimed(tmp_path, handout=True):
        pass
    with pytest.raises(ExportError):
        draw_plan(plan()).save(tmp_path / "a.svg")
    assert dataclasses.replace(draw_plan(plan()), handout=True).save(tmp_path / "a.svg").exists()


def test_a_notebook_shows_the_picture():
    assert draw_plan(plan())._repr_png_().startswith(b"\x89PNG")


# At these widths no tile starts on an exact half pixel, which may round either way.
@pytest.mark.parametrize("width", [950, 1111, 1200])
def test_the_grid_keeps_step_with_the_squares_across_a_wide_floor(width):
    def picture(*columns):
        pillars = tuple(Furnishing("pillars", (column, 1, 1, 1)) for column in columns)
        area = Area(1, rectangle(0, 0, 46, 9), (20.5, 7.5), pillars)
        return pixels(plan(Level("", "building", (area,))), width)

    bare = picture()
    west, east = (ImageChops.difference(bare, picture(column)).getbbox() for column in (1, 43))
    around = [bare.crop((left - 9, top - 9, left + 24, top + 24)) for left, top, _, _ in (west, east)]
    assert around[0] == around[1]
