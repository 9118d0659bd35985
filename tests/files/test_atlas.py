"""The atlas, driven in a real browser."""

import io
from dataclasses import replace
from math import sqrt

import pytest
from PIL import Image, ImageColor

from exports.atlas import explore
from tests.files.views import HOSTILE, LOOKS, bare_view, gm_view, hostile_view

PIXELS_A_HEX = 72
"""The scale that a search zooms to."""

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}


def find(page, query):
    page.fill("#search", query)
    page.press("#search", "Enter")


def heading(page):
    return page.locator("#entry h2").first.inner_text()


def point(page, col, row):
    """Where a hex lies once 05.04 has been searched for, by the geometry of flat-top hexes."""
    box = page.locator("#map").bounding_box()
    x = (col - 5) * sqrt(3) / 2
    y = row - 4 + (0.5 if col % 2 == 0 else 0)
    return box["x"] + box["width"] / 2 + x * PIXELS_A_HEX, box["y"] + box["height"] / 2 + y * PIXELS_A_HEX


def drawn(page):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def test_a_click_finds_the_hex_that_is_drawn_there(visit):
    page = visit(gm_view())
    find(page, "05.04")
    page.click("#layers summary")
    page.select_option("#colouring", "Biome")
    page.keyboard.press("Escape")
    picture = drawn(page)
    for col, row, biome in [(1, 1, "Sea"), (4, 7, "Plains"), (7, 2, "Dark Forest"), (8, 1, "Mountains")]:
        x, y = point(page, col, row)
        assert picture.getpixel((x - 25, y)) == ImageColor.getrgb(LOOKS[biome].colour)
        # Close to the corner, where a square grid would pick the neighbour.
        page.mouse.click(x + 37, y)
        assert heading(page) == f"{col:02}.{row:02} {biome}"
        assert f"Ground number {col * 100 + row}." in page.inner_text("#entry")


def test_dragging_moves_the_map_and_the_wheel_zooms_about_the_pointer(visit):
    page = visit(gm_view())
    find(page, "5.4")
    page.mouse.move(*point(page, 3, 2))
    page.mouse.down()
    page.mouse.move(*point(page, 5, 3), steps=3)
    page.mouse.up()
    assert heading(page).startswith("05.04")
    page.mouse.wheel(0, -150)
    page.mouse.wheel(0, -150)
    drawn(page)
    page.mouse.click(*point(page, 5, 3))
    assert heading(page).startswith("03.02")
    page.mouse.click(*point(page, 5, 5))
    assert heading(page).startswith("03.03")


def test_search_and_cross_references_lead_to_entries(visit):
    page = visit(gm_view())
    find(page, "HARROW")
    assert "The Wet Hen" in page.inner_text("#entry")
    page.locator("#entry").get_by_text("The Leaning Spire (07.06)").first.click()
    assert heading(page).startswith("07.06") and "It is hollow." in page.inner_text("#entry")
    find(page, "arden")
    assert "Old and proud." in page.inner_text("#entry")
    find(page, "Atlantis")
    assert page.inner_text("#results") == "Nothing of that name."


def test_the_keyboard_alone_is_enough(visit):
    page = visit(gm_view())
    page.keyboard.press("/")
    page.keyboard.type("eastw")
    for key in ("ArrowDown", "Enter", "ArrowLeft", "ArrowUp", "+", "Shift+ArrowDown"):
        page.keyboard.press(key)
    assert heading(page) == "04.03 Plains"
    page.keyboard.press("[")
    assert "They rest in the rain." in page.inner_text("#entry")


def test_a_layer_can_be_switched_off(visit):
    page = visit(gm_view())
    find(page, "0504")
    x, y = point(page, 7, 6)
    spot = (x - 20, y - 20, x + 20, y + 20)
    before = drawn(page).crop(spot)
    page.click("#layers summary")
    page.get_by_label("Hidden sites").uncheck()
    assert drawn(page).crop(spot) != before
    page.mouse.click(x, y)
    assert heading(page).startswith("07.06") and "hollow" not in page.inner_text("#entry")


def test_the_slider_moves_the_party_and_shows_the_day(visit):
    page = visit(gm_view())
    find(page, "05.04")
    for day, (col, row), told in [(1, (4, 2), "They set out."), (3, (5, 4), "They reach Eastwick.")]:
        page.fill("#day", str(day))
        x, y = point(page, col, row)
        red, green, blue = drawn(page).getpixel((x, y))
        assert red > 3 * max(green, blue)
        assert told in page.inner_text("#entry")


def test_a_phone_can_tap_and_pinch(visit):
    page = visit(gm_view(), **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    find(page, "05.04")
    page.touchscreen.tap(*point(page, 4, 4))
    assert heading(page) == "04.04 Plains"
    x, y = point(page, 5, 4)
    touch = page.context.new_cdp_session(page)
    for kind, spread in [("touchStart", 40), ("touchMove", 60), ("touchMove", 80), ("touchEnd", None)]:
        fingers = [{"x": x + side * spread, "y": y} for side in (-1, 1)] if spread else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    page.touchscreen.tap(*point(page, 5, 6))
    assert heading(page).startswith("05.05")


def test_a_hostile_name_stays_text(visit):
    page = visit(hostile_view())
    page.fill("#search", "onerror")
    assert page.locator("#results button").count() == 3
    for result in range(3):
        page.fill("#search", "onerror"[result:])
        page.locator("#results button").nth(result).click()
        assert HOSTILE in page.text_content("#entry")
        assert page.locator("img").count() == 0
    page.fill("#day", "2")
    assert HOSTILE in page.text_content("#entry")
    assert page.title() == page.text_content("h1") == HOSTILE


@pytest.mark.parametrize("hexes", [1, 4])
def test_a_view_with_next_to_nothing_opens(visit, hexes):
    page = visit(bare_view(hexes))
    find(page, "01.01")
    drawn(page)
    assert heading(page) == "01.01 Sea"
    assert page.locator("#trip").is_hidden()


def test_a_notebook_gets_a_working_page_in_a_frame(browser):
    atlas = explore(replace(gm_view(), title=HOSTILE), height=500)
    page = browser.new_page()
    page.set_content(atlas._repr_html_())
    frame = page.frame_locator("iframe")
    frame.locator("#search").fill("Eastwick")
    frame.locator("#search").press("Enter")
    assert frame.locator("#entry h3").inner_text() == "Eastwick"
    assert page.locator("body > *").count() == 1
    assert page.locator("iframe").bounding_box()["height"] == 500
