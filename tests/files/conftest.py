import os
import shutil

import pytest

from exports.formats import write


@pytest.fixture(scope="module")
def browser():
    names = [os.environ.get("WORLDGEN_BROWSER", ""), "chromium", "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip("the atlas needs Chromium: put it on the PATH, or name it in WORLDGEN_BROWSER")
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a view's atlas. The test fails on any error in the console, and on any request."""
    faults, pages = [], []

    def visit(view, **device):
        (path,) = write(view, tmp_path, ["html"])
        page = browser.new_page(**{"viewport": {"width": 1200, "height": 800}, **device})
        pages.append(page)
        page.set_default_timeout(10_000)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))
        page.goto(path.as_uri())
        page.evaluate("loaded")
        return page

    yield visit
    for page in pages:
        page.close()
    assert not faults
