from dataclasses import replace
from functools import cache
from itertools import combinations
from struct import pack

import numpy as np
import pytest

from exports.canvas.lettering import can_letter
from exports.errors import ExportError
from exports.picture import draw
from exports.picture.globe import draw_globe
from tests.picture.scenes import changed, pixels, scene, site, world_view

DEFAULT_MAPS = [(seed, (40, 30), "natural") for seed in range(1, 9)] + [(1, (40, 30), "classic")]
MAPS = [*DEFAULT_MAPS, (2, (12, 10), "natural"), (2, (12, 10), "classic"), (3, (100, 70), "natural")]


@cache
def labels_and_layout(seed, size, style):
    picture = draw(world_view(seed, size, style))
    return picture.labels, picture.layout


@pytest.mark.parametrize("settings", MAPS, ids=str)
def test_no_labels_overlap_or_leave_the_map(settings):
    labels, layout = labels_and_layout(*settings)
    assert len(labels) >= 5
    for left, top, right, bottom in (label.box for label in labels):
        assert layout.left <= left < right <= layout.left + layout.width
        assert layout.top <= top < bottom <= layout.top + layout.height
    for one, other in combinations(labels, 2):
        a, b = one.box, other.box
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], (one, other)


@pytest.mark.parametrize("settings", DEFAULT_MAPS, ids=str)
def test_every_settlement_on_a_default_map_is_named_close_by(settings):
    labels, layout = labels_and_layout(*settings)
    boxes = {label.text.replace("’", "'"): label.box for label in labels if label.kind == "settlement"}
    sites = world_view(*settings).sites
    for name, col, row in sites.filter(sites["rank"] > 0).select("name", "col", "row").iter_rows():
        left, top, right, bottom = boxes[name]
        x, y = layout.centre(col, row)
        assert np.hypot(max(left - x, x - right, 0), max(top - y, y - bottom, 0)) < 1.2 * layout.hex_pixels


def test_realms_regions_and_rivers_are_named_too():
    kinds = {label.kind for settings in DEFAULT_MAPS[:3] for label in labels_and_layout(*settings)[0]}
    assert {"realm", "region", "river"} <= kinds


def test_all_lettering_lies_within_the_reported_boxes():
    view = world_view(1)
    named, unnamed = (draw(view, hide=hide, bare=True) for hide in (["addresses"], ["addresses", "labels"]))
    ink = changed(named, unnamed)
    for left, top, right, bottom in (label.box for label in named.labels):
        assert ink[top:bottom, left:right].any()
        ink[top:bottom, left:right] = False
    assert not ink.any()


def test_the_fonts_spell_every_generated_name():
    for seed in range(1, 9):
        view = world_view(seed)
        for names in (view.sites["name"], view.hexes["region"], view.hexes["realm"], view.rivers["name"]):
            assert can_letter("".join(names.drop_nulls().unique()))


def square_font(path, letters):
    """The least TrueType font, in which each of the letters is a black square."""
    square = pack(">5h2H4B8h", 1, 100, 0, 900, 800, 3, 0, 1, 1, 1, 1, 100, 0, 800, 0, 0, 800, 0, -800)
    groups = b"".join(pack(">3I", code, code, 1) for code in sorted(map(ord, letters)))
    tables = {
        b"cmap": pack(">4HI2H3I", 0, 1, 3, 10, 12, 12, 0, 16 + len(groups), 0, len(letters)) + groups,
        b"glyf": square,
        b"head": pack(">4I2H16x4h6x2h", 1 << 16, 0, 0, 0x5F0F3CF5, 0, 1000, 0, 0, 1000, 800, 1, 0),
        b"hhea": pack(">I2h26xH", 1 << 16, 800, -200, 2),
        b"hmtx": pack(">4h", 1000, 0, 1000, 100),
        b"loca": pack(">3I", 0, 0, len(square)),
        b"maxp": pack(">I3H22x", 1 << 16, 2, 4, 1),
    }
    index, at = pack(">IH6x", 1 << 16, len(tables)), 12 + 16 * len(tables)
    for tag, table in tables.items():
        index, at = index + pack(">4s3I", tag, 0, at, len(table)), at + len(table)
    path.write_bytes(index + b"".join(tables.values()))
    return path


def town_called(name):
    return draw(scene(sites=[site(5, 4, name)]), hex_pixels=50)


@pytest.mark.parametrize("name", ["Þórsmörk", "Łódź", "Huế", "Новгород", "Ἀθῆναι", "<b>a/b</b>"])
def test_latin_greek_and_cyrillic_names_are_written_as_they_are(name):
    assert [label.text for label in town_called(name).labels] == [name]


def test_cyrillic_letters_are_not_drawn_as_empty_boxes():
    assert changed(town_called("жжж"), town_called("ддд")).any()


def test_a_name_the_fonts_lack_gives_way_to_its_address_and_the_page_says_so():
    unspellable, plain = town_called("東京"), town_called("Town 05.04")
    assert [label.text for label in unspellable.labels] == ["Town 05.04"]
    beside_the_map = changed(unspellable, plain)[:, plain.layout.left + plain.layout.width :]
    assert beside_the_map.any()


def test_a_font_of_the_users_supplies_the_letters_that_ours_lack(tmp_path):
    view, font = scene(sites=[site(5, 4, "Port 東京")]), square_font(tmp_path / "squares.ttf", "東京")
    picture = draw(view, hex_pixels=50, font=font, bare=True)
    assert [label.text for label in picture.labels] == ["Port 東京"]
    left, top, right, bottom = picture.labels[0].box
    inked = pixels(picture)[top:bottom, left:right].max(axis=2) < 90
    assert inked[:, -40:].sum() > 2 * inked[:, :40].sum()


@pytest.mark.parametrize(("name", "cause"), [("gone.ttf", "no font file"), ("notes.ttf", "as a font")])
def test_a_font_that_cannot_be_read_is_refused(tmp_path, name, cause):
    (tmp_path / "notes.ttf").write_text("Not a font")
    with pytest.raises(ExportError, match=cause):
        draw(scene(), font=tmp_path / name)


def test_a_very_long_name_is_cut_short_and_still_placed():
    (label,) = town_called("Llanfair " * 500).labels
    assert label.text.startswith("Llanfair") and label.text.endswith("…")


@pytest.mark.parametrize("title", ["", "W" * 300, "A very long title " * 20, "世界"])
def test_no_title_runs_off_the_page(title):
    page = pixels(draw(replace(scene(), title=title, subtitle=title), hex_pixels=20))
    assert (page[:, -8:] == page[0, 0]).all()


def test_hidden_sites_are_named_only_close_up():
    view = scene(sites=[site(5, 4, "Grey Barrow", "Graveyard", 0, hidden=True)])
    assert not draw(view, hex_pixels=56, bare=True).labels
    assert [label.text for label in draw(view, hex_pixels=100, bare=True).labels] == ["Grey Barrow"]


def test_the_globes_title_is_written_to_its_end():
    def sea(points):
        return np.zeros((points.shape[1], 3), np.uint8), np.zeros(points.shape[1])

    title = "The Lands of Volkenomysl and Zorgorduk, and the Wider Wor"
    assert changed(*(draw_globe(sea, title + end, "", (0, 0)) for end in ("ld", "ms"))).any()
