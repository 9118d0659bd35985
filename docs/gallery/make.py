"""Draws the pictures of the README and the manual: `python docs/gallery/make.py`."""

from io import BytesIO
from pathlib import Path

import polars as pl
from PIL import Image

import worldgen as wg
from exports.canvas.lettering import Style, write
from exports.canvas.pen import stamp
from exports.style.themes import theme_named
from exports.symbols.signs import GREAT, GROUPS
from exports.symbols.sprites import site_symbol

FOLDER = Path(__file__).parent
SEED = 42
SMALL = 900


def keep(name: str, image: Image.Image, width: int = SMALL) -> None:
    image.thumbnail((width, width), Image.Resampling.LANCZOS)
    image.save(FOLDER / f"{name}.webp", quality=80, method=6)


def symbols() -> Image.Image:
    """A row for each group of signs."""
    theme, cell = theme_named("atlas"), 140 + 120j
    rows = [("Village", "Town", "City / Megalopolis"), *(group.kinds for group in GROUPS[:-1])]
    sheet = Image.new("RGB", (1280, 610), theme.paper)
    for row, kinds in enumerate(rows):
        for column, kind in enumerate(kinds):
            middle = complex((column + 0.57) * cell.real, row * cell.imag + 52)
            stamp(sheet, site_symbol(kind, 96 if kind in GREAT else 82, hidden=True), middle)
            write(sheet, kind, Style("regular", 16, theme.ink), middle + 54j)
    return sheet


def played(world: wg.World) -> wg.Campaign:
    """A tour of the three settlements nearest the start, asking for rumours in each."""
    game, (col, row) = wg.Campaign(world), world.start
    nearest = world.sites.filter(pl.col("rank") > 0).sort(
        (pl.col("col") - col) ** 2 + (pl.col("row") - row) ** 2, "site_id"
    )
    for address in nearest["address"][1:4]:
        game.travel(to=address, auto=True)
        game.rumours()
    return game


def main() -> None:
    world = wg.generate(SEED)
    game = played(world)
    keep("atlas", world.map().image, 1800)
    keep("close", world.map(around=world.start, radius=5).image)
    keep("ink", world.map(theme="ink").image)
    keep("night", world.map(theme="night").image)
    keep("danger", world.map(colour_by="danger").image)
    keep("players", game.map(player=True).image)
    later = wg.Campaign(world)
    later.rest(700, auto=True)
    keep("factions", later.map(area=(16, 1, 34, 16), hex_pixels=72).image, 1400)
    keep("continent", wg.generate(SEED, size=(200, 150)).map().image)
    keep("seeds", wg.contact_sheet(range(1, 10)).image)
    keep("ice", wg.generate(SEED, size=(20, 15), at=(79, 15)).map().image)
    for name, site in (("plan", "Holmisstrand Barrows"), ("town", "Runenberg")):
        keep(name, Image.open(BytesIO(world.map(site=site).png())))
    keep("symbols", symbols(), 1200)


if __name__ == "__main__":
    main()
