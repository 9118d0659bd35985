"""Takes the manual's picture of the screen: `python docs/gallery/screen.py`. It needs Chromium."""

import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

import worldgen as wg

HEIGHT, GAP = 860, 16


def picture(browser: Browser, url: str, width: int, awaited: str) -> Image.Image:
    page = browser.new_page(viewport={"width": width, "height": HEIGHT})
    page.goto(url)
    for selector in (awaited, "#map[aria-busy=false]"):
        page.wait_for_selector(selector)
    return Image.open(io.BytesIO(page.screenshot()))


def main() -> None:
    game = wg.Campaign(wg.generate(seed=42, season="summer"))
    game.rumours()
    game.travel("Raskenvoll", auto=True)
    with game.serve(port=0) as screen, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        gm = picture(browser, f"{screen.gm}#hex/{game.site('Stenaberg').address}", 1400, "text=trial trips")
        phone = picture(browser, screen.players, 400, ".aloud")
    both = Image.new("RGB", (gm.width + GAP + phone.width, HEIGHT), "white")
    both.paste(gm, (0, 0))
    both.paste(phone, (gm.width + GAP, 0))
    both.save(Path(__file__).with_name("screen.webp"), quality=82)


if __name__ == "__main__":
    main()
