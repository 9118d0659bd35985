"""The symbols of sites, as sprites, and where each stands in its hex."""

import cmath
import math
from functools import cache, lru_cache

import polars as pl
from PIL import Image

from exports.canvas.pen import Pen, curve, haloed, oval
from exports.style.palette import BADGES, PAINTS
from exports.style.themes import WHITE, Colour, Theme, faded, mix, rgb, theme_named
from exports.symbols.signs import GREAT, GROUP_OF
from exports.symbols.site_art import MARK_ART, SITE_ART
from exports.symbols.stands import clump
from exports.view import Look, View

_ART = SITE_ART | MARK_ART
_SHEET = 25
"""A drawing's 20 units, and room for its halo."""
_BADGE_SHEET, _ON_BADGE = 30, 0.86
_MOST_SPOKES = 12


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
            points += oval(point, rest[0], rest[-1], 40 if rest[0] > 8 else 20)
        elif word.startswith("^"):
            control = point
        else:
            points += [point] if control is None else curve(points[-1], control, point, 5)[1:]
            control = None
    return points


def art_of(kind: str) -> str:
    """A kind of site that a house rule has added has no art of its own."""
    return kind if kind in _ART else "plain"


@cache
def _shapes(name: str) -> list[tuple[str, list[complex]]]:
    shapes = (shape.split() for shape in _ART[name].split(";") if shape.strip())
    return [(paint, _points(words)) for paint, *words in shapes]


@lru_cache(maxsize=4)
def _paints(theme: Theme) -> dict[str, Colour]:
    paints = {name: theme.symbol_tone(rgb(colour)) for name, colour in PAINTS.items()}
    return paints | {"dark": theme.outline}


def _draw_in_colour(pen: Pen, name: str, paints: dict[str, Colour], width: float) -> None:
    ink = paints["dark"]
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


def _draw_in_relief(pen: Pen, name: str, middle: complex, paints: dict[str, Colour]) -> None:
    """Each shape keeps its whole size, and cuts a gap in those behind it, so that it reads when small."""
    for paint, shape in _shapes(name):
        points = [middle + point * _ON_BADGE for point in shape]
        if paint == "line":
            pen.line(points, paints["dark"], 0.7)
        elif paint.startswith("-"):
            pen.line(points, paints[paint[1:]], 1.35)
        else:
            if not paint.startswith(("~", "dark")):
                pen.line([*points, points[0]], paints["dark"], 1.3)
            pen.fill(points, paints[paint.lstrip("~")])


def _badge(name: str, pixels: int, theme: Theme, hidden: bool) -> Image.Image:
    """What the party has found is ringed with a broad band of white. The rest has only a thread."""
    group, paints = GROUP_OF[name], _paints(theme)
    pen = Pen(_BADGE_SHEET, _BADGE_SHEET, pixels / _BADGE_SHEET)
    field = theme.symbol_tone(rgb(BADGES[group.paint])) if theme.washed else theme.ink
    pale, outline = mix(paints["wall"], WHITE, 0.3), _points(group.outline.split())
    if not theme.washed:
        field, pale = (pale, field) if hidden and name not in GREAT else (field, pale)
    gold = paints["gold"] if theme.washed else pale
    edge = theme.outline if theme.washed else theme.ink
    rims = [(1.3, edge), (1.24, WHITE)] if not hidden else [(1.16, faded(theme.halo, 0.7))]
    rims += [(1.13, edge), (1.08, gold), (0.95, field)] if name in GREAT else [(1.06, edge), (0.99, field)]
    for size, colour in rims:
        pen.fill([point * size for point in outline], colour)
    relief = {"wall": pale, "gold": gold, "shade": mix(pale, field, 0.4), "dark": field}
    _draw_in_relief(pen, name, group.middle, relief)
    return pen.sprite()


@lru_cache(maxsize=512)
def symbol(name: str, pixels: int, theme: Theme, hidden: bool = False) -> Image.Image:
    """A square sprite about `pixels` wide: a badge for a wild site, and for the rest a drawing in colour."""
    name = art_of(name)
    if name in GROUP_OF:
        return _badge(name, pixels, theme, hidden)
    pen = Pen(_SHEET, _SHEET, pixels / _SHEET)
    _draw_in_colour(pen, name, _paints(theme), _SHEET / pixels * (pixels / 30) ** 0.45)
    rim = mix(theme.halo, theme.accent, 0.4 * theme.glows)
    return haloed(pen.sprite(), rim, pixels / 32, 0.8 if theme.washed else 1)


@lru_cache(maxsize=128)
def clock(progress: int, steps: int, pixels: int, theme: Theme) -> Image.Image:
    """A dial with `progress` of its `steps` filled in; with no steps, a lozenge in a ring."""
    pen = Pen(_SHEET, _SHEET, pixels / _SHEET)
    for radius, colour in ((11.2, theme.halo), (9.6, theme.faction), (8, theme.halo)):
        pen.fill(oval(0, radius, sides=28), colour)
    if steps < 1:
        pen.fill(oval(0, 5.5, sides=4), theme.faction)
        return pen.sprite()
    share = min(max(progress, 0), steps) / steps
    pen.fill([0, *(cmath.rect(8.4, math.tau * share * part / 24) * -1j for part in range(25))], theme.faction)
    for step in range(steps) if 1 < steps <= _MOST_SPOKES else ():
        colour = theme.halo if 0 < step < progress else theme.faction
        pen.line([0, cmath.rect(8, math.tau * step / steps) * -1j], colour, 0.7)
    return pen.sprite()


def site_symbol(book_kind: str, pixels: int, theme: str = "atlas", hidden: bool = False) -> Image.Image:
    """The symbol of one of the book's kinds of site, or of the Well of Power, on a clear square."""
    sprite = symbol(book_kind, pixels, theme_named(theme), hidden)
    return sprite.resize((pixels, pixels), Image.Resampling.LANCZOS)


def terrain_symbol(look: Look, pixels: int) -> Image.Image:
    """One hex's worth of a biome's scenery, on a clear square `pixels` across."""
    sheet = clump(look.symbol, rgb(look.colour), theme_named("atlas"), round(pixels * 0.9))
    left, top = (sheet.width - pixels) // 2, (sheet.height - pixels) // 2
    return sheet.crop((left, top, left + pixels, top + pixels))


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
