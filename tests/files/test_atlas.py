"""The atlas, driven in a real browser."""

import io
import re
from dataclasses import replace
from math import sqrt

import polars as pl
import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

import worldgen as wg
from exports.atlas import contents, explore, painting
from exports.picture.drawing import draw
from exports.style.themes import theme_named
from tests.browsing import PHONE, find, heading, painted
from tests.files.views import HOSTILE, bare_view, gm_view, hostile_view


def look_at(page, col=5, row=4):
    """Gives where any hex then lies, by the geometry of flat-top hexes and the width of the sheet."""
    painted(page)
    box = page.locator("#map").bounding_box()
    whole = 0.96 * min(box["width"] / (8 * sqrt(3) / 2 + 2 / sqrt(3)), box["height"] / 7.5)
    pixels = max(72, min(whole, 108))
    find(page, f"{col}.{row}")
    expect(heading(page)).to_contain_text(f"{col:02}.{row:02}")

    def point(to_col, to_row):
        x, y = (to_col - col) * sqrt(3) / 2, to_row - row + (to_col % 2 == 0) / 2 - (col % 2 == 0) / 2
        return box["x"] + box["width"] / 2 + x * pixels, box["y"] + box["height"] / 2 + y * pixels

    point.pixels = pixels
    return point


def drawn(page):
    painted(page)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def average(image, x, y, reach):
    return ImageStat.Stat(image.crop((x - reach, y - reach, x + reach, y + reach))).mean


def test_a_click_finds_the_hex_that_is_painted_there_as_on_the_map(visit):
    view = gm_view()
    page = visit(view)
    point = look_at(page)
    picture, printed = drawn(page), draw(view, hex_pixels=round(point.pixels), hide=["labels"])
    for col, row, biome in [(1, 3, "Sea"), (4, 6, "Plains"), (7, 2, "Dark Forest"), (8, 1, "Mountains")]:
        x, y = point(col, row)
        there = average(printed.image, *map(float, printed.layout.centre(col, row)), 25)
        assert average(picture, x, y, 25) == pytest.approx(there, abs=12)
        # Close to the corner, where a square grid would pick the neighbour.
        page.mouse.click(x + 0.51 * point.pixels, y)
        expect(heading(page)).to_have_text(f"{col:02}.{row:02} {biome}")
        assert f"Ground number {col * 100 + row}." in page.inner_text("#page")


def test_dragging_moves_the_map_and_the_wheel_zooms_about_the_pointer(visit):
    page = visit(gm_view())
    point = look_at(page)
    page.mouse.move(*point(3, 2))
    page.mouse.down()
    page.mouse.move(*point(5, 3), steps=3)
    page.mouse.up()
    expect(heading(page)).to_contain_text("05.04")
    page.mouse.wheel(0, -150)
    page.mouse.wheel(0, -150)
    painted(page)
    page.mouse.click(*point(5, 3))
    expect(heading(page)).to_contain_text("03.02")
    page.mouse.click(*point(5, 5))
    expect(heading(page)).to_contain_text("03.03")


def test_each_place_has_an_address_and_back_returns_to_the_last(visit):
    page = visit(gm_view(), "site/town")
    assert "The Wet Hen" in page.inner_text("#page")
    page.locator("#page").get_by_text("The Leaning Spire (07.06)").first.click()
    expect(page.locator("#page")).to_contain_text("It is hollow.")
    find(page, "arden")
    expect(page.locator("#page")).to_contain_text("Old and proud.")
    assert page.url.endswith("#realm/Arden")
    page.go_back()
    expect(heading(page)).to_have_text("The Leaning Spire")


def test_search_finds_kinds_and_plain_spellings_and_counts_them_all(visit):
    view = gm_view(town="Łódź")
    tower = view.sites.filter(site_id="tower")
    towers = [tower.with_columns(site_id=pl.lit(f"t{n}"), name=pl.lit(f"Spire {n}")) for n in range(50)]
    page = visit(replace(view, sites=pl.concat([view.sites, *towers])))
    for typed, told in [("lodz", "1 found"), ("Atlantis", "Nothing of that"), ("WIZARD", "51 found")]:
        page.fill("#search", typed)
        expect(page.locator("#results p")).to_contain_text(told)
    page.click("#results .more")
    assert page.locator("#results button").count() == 51


def test_the_keyboard_alone_is_enough(visit):
    page = visit(gm_view())
    page.keyboard.press("/")
    page.keyboard.type("eastw")
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(heading(page)).to_have_text("Eastwick")
    for key in ("ArrowLeft", "ArrowUp", "+", "Shift+ArrowDown"):
        page.keyboard.press(key)
    expect(heading(page)).to_have_text("04.03 Plains")
    page.keyboard.press("[")
    expect(page.locator("#page")).to_contain_text("They rest in the rain.")


def test_a_layer_can_be_switched_off_and_a_tint_covers_the_sea_too(visit):
    page = visit(gm_view())
    point = look_at(page)
    before = drawn(page)
    page.click("#layers summary")
    page.get_by_label("Hidden sites").uncheck()
    assert average(drawn(page), *point(7, 6), 15) != pytest.approx(average(before, *point(7, 6), 15), abs=8)
    page.select_option("#colouring", "danger")
    page.keyboard.press("Escape")
    expect(page.locator("#legend")).to_contain_text("Deadly")
    assert average(drawn(page), *point(1, 3), 15) != pytest.approx(average(before, *point(1, 3), 15), abs=8)
    page.mouse.click(*point(7, 6))
    expect(heading(page)).to_contain_text("07.06")
    assert "hollow" not in page.inner_text("#page")


def test_the_slider_moves_the_party_and_shows_the_day(visit):
    page = visit(gm_view())
    point = look_at(page)
    at_the_end = drawn(page)
    page.fill("#day", "1")
    expect(page.locator("#page .aloud")).to_have_text("They set out.")
    moved = ImageChops.difference(at_the_end, drawn(page))
    x, y = point(4, 2)
    assert max(average(moved, x + 20, y - 30, 10)) > 20 > max(average(moved, *point(8, 6), 10))


def test_a_phone_can_tap_and_pinch(visit):
    page = visit(gm_view(), device=PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    point = look_at(page)
    page.touchscreen.tap(*point(4, 4))
    expect(heading(page)).to_have_text("04.04 Plains")
    x, y = point(5, 4)
    touch = page.context.new_cdp_session(page)
    for kind, spread in [("touchStart", 40), ("touchMove", 60), ("touchMove", 80), ("touchEnd", None)]:
        fingers = [{"x": x + side * spread, "y": y} for side in (-1, 1)] if spread else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    page.touchscreen.tap(*point(3, 4))
    expect(heading(page)).to_contain_text("04.0")
    page.set_viewport_size({"width": 568, "height": 320})
    assert page.locator("#map").bounding_box()["height"] == 320


def test_a_hostile_name_stays_text(visit):
    page = visit(hostile_view())
    page.fill("#search", "onerror")
    expect(page.locator("#results button")).to_have_count(4)
    for result in range(4):
        page.fill("#search", "onerror"[result:])
        page.locator("#results button").nth(result).click()
        expect(page.locator("#page")).to_contain_text(HOSTILE)
        assert page.locator("img").count() == 0
    page.fill("#day", "2")
    expect(page.locator("#page .aloud")).to_contain_text(HOSTILE)
    assert page.locator("#page .aloud bdi").inner_text() == "שלום"
    assert page.text_content("h1") == HOSTILE


@pytest.mark.parametrize("hexes", [1, 4])
def test_a_view_with_next_to_nothing_opens(visit, hexes):
    page = visit(bare_view(hexes))
    find(page, "01.01")
    painted(page)
    expect(heading(page)).to_have_text("01.01 Sea")
    assert page.locator("#trip").is_hidden()


def test_the_far_sites_of_a_large_map_keep_their_prose(visit, monkeypatch):
    monkeypatch.setattr(contents, "_MOST_PAGES", 0)
    view = gm_view()
    secret = "It is hollow. Mr. Crow nests in it. It is hollow. "
    page = visit(replace(view, sites=view.sites.with_columns(pl.col("secret").str.replace(".+", secret))))
    for name, told in [("Leaning", secret), ("Harrowgate", "1,800")]:
        find(page, name)
        expect(page.locator("#page")).to_contain_text(told)


def test_a_coarse_painting_is_given_its_roads_close_to(visit, monkeypatch):
    monkeypatch.setattr(painting, "_FINE_REACH", (0, 0))
    view = gm_view()
    page = visit(replace(view, trail=view.trail.clear()), hex_pixels=4)
    x, y = look_at(page)(5, 3)
    road = theme_named("atlas").road
    assert drawn(page).getpixel((x, y + 20)) == pytest.approx(road[:3], abs=6)


def test_a_played_campaign_shows_its_plans_its_days_and_only_the_parties_that_are_there(visit):
    game = wg.Campaign(wg.generate(seed=42, size=(8, 8), season="Summer"))
    game.split("Scouts", ["Pell"])
    game.merge("Scouts")
    game.rest(auto=True)
    game.rumours()
    page = visit(game.view())
    page.get_by_role("link", name="Journal").click()
    expect(page.locator("#page .aloud")).to_contain_text(game.reports()[-1].aloud[0])
    for name, found in [("Scouts party", "Nothing"), ("Lantern Company party", "1 found")]:
        page.fill("#search", name)
        expect(page.locator("#results p")).to_contain_text(found)
    site = game.site(game.sites().filter(rank=0)["site_id"][0])
    find(page, site.name)
    page.locator('#plan a[data-number="2"]').click()
    expect(page.locator("#page h3")).to_have_text(re.compile(f"^2\\. {site.rooms['name'][1]}"))


def test_a_notebook_gets_a_working_page_in_a_frame_and_a_picture_behind_it(browser):
    atlas = explore(replace(gm_view(), title=HOSTILE), height=500)
    page = browser.new_page()
    page.set_content(atlas._repr_html_())
    frame = page.frame_locator("iframe")
    frame.locator("#page h2").first.wait_for()
    frame.locator("#search").fill("Eastwick")
    frame.locator("#search").press("Enter")
    expect(frame.locator("#page h2").first).to_have_text("Eastwick")
    assert page.locator("body > *").count() == 1
    assert page.locator("iframe").bounding_box()["height"] == 500
    page.evaluate("document.querySelector('iframe').remove()")
    assert page.evaluate("document.querySelector('img').naturalWidth") > 500
