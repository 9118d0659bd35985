"""Draws the pictures of the README and the manual: `python docs/gallery/make.py`."""

from io import BytesIO
from pathlib import Path

import polars as pl
from PIL import Image

import worldgen as wg
from exports.canvas.lettering import Style, write
from exports.canvas.pen import stamp
from exports.style.themes import theme_named
from exports.symbols.site_art import SITE_ART
from exports.symbols.sprites import site_symbol

FOLDER = Path(__file__).parent
SEED = 42
SMALL = 900


def keep(name: str, image: Image.Image, width: int = SMALL) -> None:
    image.thumbnail((width, width), Image.Resampling.LANCZOS)
    image.save(FOLDER / f"{name}.webp", quality=80, method=6)


def symbols() -> Image.Image:
    theme, columns, cell = theme_named("atlas"), 8, 150 + 120j
    sheet = Image.new("RGB", (1200, 490), theme.paper)
    for number, kind in enumerate(SITE_ART):
        middle = complex((number % columns + 0.5) * cell.real, number // columns * cell.imag + 52)
        stamp(sheet, site_symbol(kind, 88), middle)
        write(sheet, kind, Style("regular", 17, theme.ink), middle + 54j)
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
    keep("continent", wg.generate(SEED, size=(200, 150)).map().image)
    keep("seeds", wg.contact_sheet(range(1, 10)).image)
    keep("plan", Image.open(BytesIO(world.map(site="Holmisstrand Barrows").png())), 900)
    keep("symbols", symbols(), 1200)


if __name__ == "__main__":
    main()
