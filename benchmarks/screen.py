"""The screen in Chromium, with the GM's page and eight players' open, against `worldgen serve`."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from playwright.sync_api import Browser, Page, sync_playwright

import worldgen as wg
from benchmarks.campaign import _play_until, _rested
from benchmarks.harness import Row

_PLAYERS, _ROUNDS, _TEN_YEARS = 8, 7, 3600
_PHONE = {"width": 390, "height": 760}
# The clocks of all pages are the machine's, so their times can be compared.
_WATCH = """() => {
  window.seen = {};
  addEventListener("click", () => (seen.click = Date.now()), true);
  const changes = { childList: true, attributes: true };
  const watch = (id, note) => new MutationObserver(note).observe(document.getElementById(id), changes);
  watch("when", () => (seen.page = Date.now()));
  watch("map", () => (seen.map = Date.now()));
}"""
_FIRST_MAP = """new MutationObserver((changes) => {
  const done = changes.some(({ target }) => target.id === "map" && target.ariaBusy === "false");
  if (done) window.whole ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });"""


@contextmanager
def _served(folder: Path) -> Iterator[dict[str, str]]:
    line = [sys.executable, "-m", "worldgen", "serve", "--no-browser", "--json", "--port", "0", "-C", folder]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as program:
        try:
            text = ""
            while not text.rstrip().endswith("}"):
                text += program.stdout.readline() or sys.exit("The server ended.")
            yield json.loads(text)
        finally:
            program.terminate()


def _opened(browser: Browser, url: str, **device: object) -> Page:
    page = browser.new_page(**device)
    page.add_init_script(_FIRST_MAP)
    page.goto(url)
    page.wait_for_selector("#map[aria-busy=false]")
    page.evaluate(_WATCH)
    return page


def _settled(pages: list[Page], day: int) -> None:
    for page in pages:
        page.wait_for_timeout(100)
        page.locator("#when b", has_text=f"Day {day}").wait_for()
        page.wait_for_selector("#map[aria-busy=false]")


def _rows_of(browser: Browser, game: wg.Campaign, name: str) -> Iterator[Row]:
    _rested(game)
    day = game.travel(direction="N", days=1, auto=True).status.day
    with TemporaryDirectory() as folder:
        game.fork(folder).close()
        with _served(Path(folder)) as links:
            gm = _opened(browser, links["gm"], viewport={"width": 1400, "height": 860})
            yield Row(f"The first map, {name}", gm.evaluate("whole") / 1000, "the target", 1, 1)
            pages = [gm, *(_opened(browser, links["players"], viewport=_PHONE) for _ in range(_PLAYERS))]
            times = []
            for _ in range(_ROUNDS):
                gm.get_by_role("button", name="Travel a day").click()
                gm.wait_for_timeout(600)
                _settled(pages, day + 1)
                seen = [page.evaluate("seen") for page in pages]
                since = [(each["page"] - seen[0]["click"]) / 1000 for each in seen]
                drawn = (max(each["map"] for each in seen) - seen[0]["click"]) / 1000
                times.append((max(since), max(since[0], min(since[1:])), drawn))
                gm.get_by_role("button", name="Undo").click()
                _settled(pages, day)
            last, first, drawn = map(median, zip(*times, strict=True))
            note = f"the GM's and one player's in {first:.3f} s; new ground on all in {drawn:.2f} s"
            yield Row(f"A day's travel, to nine pages changed, {name}", last, "the target", 0.15, 1, note)
            for page in pages:
                page.close()


def _atlas(game: wg.Campaign, name: str) -> Row:
    with TemporaryDirectory() as folder:
        began, used = perf_counter(), process_time()
        (file,) = game.export(folder, "html")
        note = f"{file.stat().st_size / 1e6:.1f} MB; {process_time() - used:.1f} s of CPU"
        return Row(f"atlas.html alone, with its plans, {name}", perf_counter() - began, note=note)


def rows() -> Iterator[Row]:
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        for size in ("40x30", "400x400"):
            game = wg.Campaign(wg.generate(seed=7, size=size))
            yield _atlas(game, size)
            yield from _rows_of(browser, game, f"{size}, new")
            _play_until(game, _TEN_YEARS)
            yield from _rows_of(browser, game, f"{size}, after ten years")
