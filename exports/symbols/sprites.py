"""The symbols of sites, as sprites, and where each stands in its hex."""

import math
from functools import cache, lru_cache

import polars as pl
from PIL import Image

from exports.canvas.pen import Pen, curve, haloed, oval
from exports.style.palette import PAINTS
from exports.style.themes import Colour, Theme, faded, mix, rgb, theme_named
from exports.symbols.site_art import MARK_ART, SITE_ART
from exports.symbols.terrain_art import SCENERY, terrain_sprite
from exports.view import Look, View

_ART = SITE_ART | MARK_ART
_SHEET = 25
"""A drawing's 20 units, and room for its halo."""
_RINGED_SHEET = 28


def _points(words: list[str]) -> list[complex]:
    points: list[complex] = []
    control = None
    for word in words:
        x, y, *rest = map(float, word.lstrip("^").replace(":", ",").split(","))
        point = complex(x - 10, y - 10)
        if ":" in word:
            width, height = rest[0] - x, (rest[1] - y) * 1j
            points += [point, point + width, point + width + height, point + height]
        elif rest:
            points += oval(point, rest[0], rest[-1])
        elif word.startswith("^"):
            control = point
        else:
            points += [point] if control is None else curve(points[-1], control, point, 5)[1:]
            control = None
    return points


@cache
def _shapes(name: str) -> list[tuple[str, list[complex]]]:
    """A kind of site that a house rule has added has no art of its own."""
    shapes = (shape.split() for shape in _ART.get(name, _ART["plain"]).split(";") if shape.strip())
    return [(paint, _points(words)) for paint, *words in shapes]


@lru_cache(maxsize=4)
def _paints(theme: Theme) -> dict[str, Colour]:
    paints = {name: theme.symbol_tone(rgb(colour)) for name, colour in PAINTS.items()}
    return paints | {"dark": theme.outline}


@lru_cache(maxsize=512)
def symbol(name: str, pixels: int, theme: Theme, hidden: bool = False) -> Image.Image:
    """A square sprite about `pixels` wide. A hidden site stands in a dotted ring."""
    sheet = _RINGED_SHEET if hidden else _SHEET
    pen, paints = Pen(sheet, sheet, pixels / sheet), _paints(theme)
    ink, width = paints["dark"], sheet / pixels * (pixels / 32) ** 0.45 * (0.9 if hidden else 1)
    if hidden:
        pen.fill(
            oval(0, 12.9, sides=32),
            faded(mix(theme.halo, theme.secret_ink, 0.42 * theme.glows), 0.74 if theme.washed else 1),
        )
        for dot in oval(0, 12.9, sides=22):
            pen.fill(oval(dot, 0.7, sides=6), theme.secret_ink)
    for paint, points in _shapes(name):
        if paint == "line":
            pen.line(points, ink, width * 1.1)
        elif paint.startswith("-"):
            pen.line(points, ink, 1.2 + 2 * width)
            pen.line(points, paints[paint[1:]], 1.2)
        elif paint.startswith("~"):
            pen.fill(points, paints[paint[1:]])
        else:
            pen.shape(points, paints[paint], ink, width)
    rim = mix(theme.halo, theme.accent, 0.4 * theme.glows)
    return pen.sprite() if hidden else haloed(pen.sprite(), rim, pixels / 32, 0.8 if theme.washed else 1)


def site_symbol(book_kind: str, pixels: int, theme: str = "atlas", hidden: bool = False) -> Image.Image:
    """The symbol of one of the book's kinds of site, or of the Well of Power, on a clear square."""
    sprite = symbol(book_kind, pixels, theme_named(theme), hidden)
    return sprite.resize((pixels, pixels), Image.Resampling.LANCZOS)


def terrain_symbol(look: Look, pixels: int) -> Image.Image:
    """One hex's worth of a biome's scenery, on a clear square `pixels` across."""
    square = Image.new("RGBA", (pixels, pixels))
    if scenery := SCENERY.get(look.symbol):
        spots = [0j] if scenery.spacing.real > 0.5 else [-0.16j, -0.2 - 0.02j, 0.21 + 0j, -0.03 + 0.14j]
        for variant, spot in enumerate(spots):
            sprite = terrain_sprite(
                scenery, rgb(look.colour), theme_named("atlas"), pixels * 0.85, 1, variant
            )
            corner = (spot + 0.5 + 0.5j) * pixels - complex(*sprite.size) / 2
            square.alpha_composite(sprite, (round(corner.real), round(corner.imag)))
    return square


def site_places(view: View) -> pl.DataFrame:
    """The view's sites, with `dx` and `dy`: how far each is drawn from its hex's centre, in hexes.

    A settlement keeps the centre, where its roads meet. Other sites that share a hex stand round it.
    """
    place = ("col", "row")
    turn = pl.int_range(pl.len()).over(place, order_by=-pl.col("rank"))
    sharing, settled = pl.len().over(place), pl.col("rank").max().over(place) > 0
    angle = math.tau * turn / sharing + pl.when(settled).then(-2.4).otherwise(math.pi)
    reach = pl.when((sharing == 1) | (settled & (turn == 0))).then(0).when(settled).then(0.48).otherwise(0.26)
    return view.sites.with_columns(dx=reach * angle.cos(), dy=reach * angle.sin())
