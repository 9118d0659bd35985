"""What a plan's SVG holds."""

import re
import subprocess
import sys
from xml.etree import ElementTree

import msgspec
import pytest
from msgspec.structs import replace

from exports.errors import ExportError
from exports.plans.art.scenery import GROUNDS
from exports.plans.drawing import draw_plan
from exports.plans.model import Level, Plan, Stair
from exports.style.palette import PLANS
from exports.style.themes import THEMES
from tests.plans.samples import FEATURES, STYLES, level, plan, showroom


def elements(svg, tag):
    return list(ElementTree.fromstring(svg).iterfind(f".//{{*}}{tag}"))


def words(svg):
    return [element.text for element in elements(svg, "text")]


def ids(svg):
    return re.findall(r' id="([^"]+)"', svg)


def symbols(svg):
    return {name.split("-")[1] for name in ids(svg)}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("surroundings", GROUNDS)
def test_a_plan_is_valid_xml_that_defines_just_what_it_uses(style, surroundings):
    svg = draw_plan(plan(level(style), surroundings=surroundings, here=1)).svg
    assert {"1", "2", "3", "4", "5"} <= set(words(svg))
    assert sorted(ids(svg)) == sorted(set(re.findall(r'(?:href="|url\()#([^")]+)', svg)))


@pytest.mark.parametrize(
    "title", ['</text><script>alert("x")</script>', "{paper} & {id} {", "]]> <!-- &amp;"]
)
def test_a_title_stays_text(title):
    svg = draw_plan(Plan(title, title, (replace(level(), name=title), level()))).svg
    assert words(svg).count(title) == 3
    assert not elements(svg, "script")


def test_what_xml_cannot_hold_is_left_out_of_a_title():
    assert "a b c" in words(draw_plan(plan(title="a\x00\nb\ud800\uffffc")).svg)


def test_a_long_title_is_set_smaller():
    def size(title):
        texts = elements(draw_plan(plan(title=title)).svg, "text")
        return next(float(text.get("font-size")) for text in texts if text.text == title)

    assert size("Hall" * 20) < size("Hall") / 2


def test_each_feature_has_a_symbol_of_its_own():
    drawings = set()
    for thing in FEATURES:
        svg = draw_plan(showroom(thing)).svg
        assert symbols(svg) & set(FEATURES) == {thing}
        (art,) = (each for each in elements(svg, "g") if f"-{thing}" in each.get("id", ""))
        drawings.add(b"".join(map(ElementTree.tostring, art)))
    assert len(drawings) == len(FEATURES)


def test_an_unknown_furnishing_gets_a_plain_symbol():
    assert "unknown" in symbols(draw_plan(showroom('"><harp')).svg)


def test_pillars_fill_their_box_by_repeating():
    assert draw_plan(showroom("pillars", 3, 2)).svg.count('-pillars"') == 1 + 6


@pytest.mark.parametrize("style", STYLES)
def test_an_absent_secret_door_leaves_no_trace(style):
    whole = level(style)
    seen = replace(whole, areas=whole.areas[:3], ways=whole.ways[:3])
    for shown, expected in ((whole, True), (seen, False)):
        svg = draw_plan(plan(shown)).svg
        assert ("secret" in symbols(svg)) is expected
        assert (PLANS["atlas"]["secret"] in svg) is expected
        assert bool({"Secret door", "Hidden path"} & set(words(svg))) is expected


@pytest.mark.parametrize("style", STYLES)
def test_only_a_way_to_an_absent_area_trails_off(style):
    whole = level(style)
    assert "onward" not in symbols(draw_plan(plan(whole)).svg)
    assert "onward" in symbols(draw_plan(plan(replace(whole, areas=whole.areas[:3]))).svg)


def test_the_legend_explains_only_the_signs_that_appear():
    signs = {"Door", "Locked door", "Secret door", "Stairs up", "Stairs down", "The party"}
    floor = replace(level(kinds=("locked", "open")), stairs=(Stair((4, 5), True, ""),))
    assert signs & set(words(draw_plan(plan(floor)).svg)) == {"Locked door", "Stairs up"}


def test_the_party_is_marked_only_on_its_own_level():
    site = plan(level(kinds=()), level(), here=3)
    assert ["party" in symbols(draw_plan(site, level=number).svg) for number in (1, 2)] == [False, True]


def test_levels_are_drawn_together_or_alone():
    site = plan(level("tower"), level("cave"))
    assert {"Tower", "Cave"} <= set(words(draw_plan(site).svg))
    assert {"Tower", "Cave"} & set(words(draw_plan(site, level=2).svg)) == {"Cave"}


def test_many_levels_make_a_compact_sheet():
    assert 0.6 < draw_plan(plan(*[level("tower", kinds=())] * 9)).aspect < 1.5


@pytest.mark.parametrize("levels", [(), *((Level("Unseen", style, ()),) for style in STYLES)])
def test_a_plan_of_nothing_is_still_a_sheet(levels):
    assert "Nowhere" in words(draw_plan(Plan("Nowhere", "", levels)).svg)


def test_every_theme_of_the_map_has_a_plan_of_its_own():
    assert len({draw_plan(plan(), theme).svg for theme in THEMES}) == len(THEMES)


def test_the_ink_theme_has_no_colour():
    assert all(re.fullmatch(r"#(.|..)\1\1", colour) for colour in PLANS["ink"].values())


def test_a_bad_theme_or_level_names_the_choices():
    with pytest.raises(ExportError, match="atlas, ink, night"):
        draw_plan(plan(), "sepia")
    for number in (0, 3, -1, "1", True):
        with pytest.raises(ExportError, match=r"1 \(Tower\), 2 \(Cave\)"):
            draw_plan(plan(level("tower"), level("cave")), level=number)


def test_plans_on_one_page_share_no_names_and_no_style():
    pictures = [draw_plan(plan()), draw_plan(plan(), "ink"), draw_plan(plan(level("cave")))]
    names = [name for picture in pictures for name in ids(picture.svg)]
    assert len(names) == len(set(names))
    assert not elements(pictures[0].svg, "style")


def test_another_process_draws_the_same_bytes_without_heavy_libraries():
    site = plan(*map(level, STYLES))
    script = (
        "import sys, msgspec\n"
        "from exports.plans.drawing import Plan, draw_plan\n"
        "svg = draw_plan(msgspec.json.decode(sys.stdin.buffer.read(), type=Plan)).svg\n"
        "assert not {'polars', 'numpy', 'PIL', 'typst'} & set(sys.modules)\n"
        "sys.stdout.buffer.write(svg.encode())"
    )
    run = subprocess.run(
        [sys.executable, "-c", script], input=msgspec.json.encode(site), capture_output=True, check=True
    )
    assert run.stdout.decode() == draw_plan(site).svg
