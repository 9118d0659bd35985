"""A real browser, for the atlas and the screen."""

import os
import shutil

import pytest

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def browser():
    names = [os.environ.get("WORLDGEN_BROWSER", ""), "chromium", "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip("this needs Chromium: put it on the PATH, or name it in WORLDGEN_BROWSER")
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture
def open_page(browser):
    """Opens an address. The test fails on a script's error, and on any request elsewhere."""
    faults, pages = [], []

    def open_page(url, **device):
        page = browser.new_page(**{"viewport": {"width": 1200, "height": 800}, **device})
        pages.append(page)
        page.set_default_timeout(20_000)
        own = (url.partition("#")[0], "data:")

        def logged(message):
            # A refused command is an answer like any other, though the browser logs it.
            if message.type == "error" and not message.text.startswith("Failed to load resource"):
                faults.append(message.text)

        page.on("console", logged)
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.on("response", lambda response: response.status < 500 or faults.append(response.url))
        page.goto(url)
        page.wait_for_selector("#page > *")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults


def painted(page):
    """Waits until the map is whole."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    page.wait_for_selector("#map[aria-busy=false]")


def find(page, query):
    page.fill("#search", query)
    page.locator("#results button").first.wait_for()
    page.press("#search", "Enter")


def heading(page):
    return page.locator("#page h2").first
