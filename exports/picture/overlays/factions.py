"""What the factions are about: a clock at each seat, an arrow to its aim, and the marks of their deeds."""

import numpy as np
import polars as pl
from PIL import Image

from exports.canvas import strokes
from exports.canvas.layout import Array, Layout
from exports.canvas.strokes import Stroke
from exports.picture.overlays.marks import Mark
from exports.picture.terrain.land import within
from exports.picture.terrain.ways import centres
from exports.style.themes import Theme
from exports.view import View

_LEAST_PIXELS = 16
_CLOCK_WIDTH, _TROUBLE_WIDTH = 29, 31
# In hexes from the centre: clear of the address, and of most of a site's sign.
_CLOCK_PLACE, _TROUBLE_PLACE = 0.38 - 0.08j, -0.37 - 0.06j
_TROUBLE_ART = {
    "annexed": "seal",
    "bad-coin": "bad coin",
    "beset": "skull",
    "blessed": "star",
    "burnt": "fire",
    "dearth": "empty bowl",
    "disputed": "stakes",
    "guarded": "shield",
    "haunted": "ghost",
    "held": "banner",
    "monopoly": "padlock",
    "plague": "plague door",
    "plenty": "sheaf",
    "raided": "axe",
    "succession": "broken crown",
    "swayed": "eye",
    "tribute": "coins",
    "unrest": "pitchfork",
    "walled": "wall",
    "war": "blades",
}
TROUBLE_ARTS = (*_TROUBLE_ART.values(), "trouble")
_MOST_IN_A_HEX = 2


def _table(view: View, name: str, layout: Layout) -> pl.DataFrame | None:
    return view.tables[name] if name in view.tables and layout.hex_pixels >= _LEAST_PIXELS else None


def _places(rows: pl.DataFrame, layout: Layout, place: complex, pixels: int) -> Array:
    """Those that share a hex stand one below another."""
    turn = rows.select(pl.int_range(pl.len()).over("col", "row")).to_series().to_numpy()
    return np.asarray(layout.pixels(centres(rows) + place) + 0.68j * pixels * turn)


def _clocks(view: View, layout: Layout) -> list[Mark]:
    if (factions := _table(view, "factions", layout)) is None:
        return []
    seats, pixels = within(factions, layout), round(_CLOCK_WIDTH * layout.pen)
    # A realm's name is already written across its land.
    called = (
        pl.when(pl.col("kind") == "crown")
        .then(pl.lit(""))
        .otherwise(pl.col("name").str.replace("^the ", "The "))
    )
    rows = seats.select(called, pl.col("progress", "steps").fill_null(0)).iter_rows()
    return [
        Mark(
            "clock",
            at,
            pixels,
            "Faction and its clock" if steps else "Faction at rest",
            name,
            clock=(progress, steps),
        )
        for at, (name, progress, steps) in zip(
            _places(seats, layout, _CLOCK_PLACE, pixels).tolist(), rows, strict=True
        )
    ]


def _troubles(view: View, layout: Layout) -> list[Mark]:
    """Of those in one hex, the last in the table."""
    if (troubles := _table(view, "troubles", layout)) is None:
        return []
    rows = within(troubles, layout).select("col", "row", pl.col("kind").cast(pl.String)).drop_nulls()
    rows = rows.unique(keep="last", maintain_order=True)
    rows = rows.group_by("col", "row", maintain_order=True).tail(_MOST_IN_A_HEX)
    pixels = round(_TROUBLE_WIDTH * layout.pen)
    places = _places(rows, layout, _TROUBLE_PLACE, pixels).tolist()
    return [
        Mark(_TROUBLE_ART.get(kind, "trouble"), at, pixels, kind.replace("-", " ").capitalize())
        for at, kind in zip(places, rows["kind"], strict=True)
    ]


def faction_marks(view: View, layout: Layout) -> list[Mark]:
    return _clocks(view, layout) + _troubles(view, layout)


def aims(view: View, layout: Layout) -> Array:
    """A bowed line in pixels from each seat to just short of its aim, if it passes through the picture."""
    if (factions := _table(view, "factions", layout)) is None:
        return np.zeros((0, 2), complex)
    aimed = factions.drop_nulls(["col", "row", "to_col", "to_row"])
    away = aimed.filter((pl.col("col") != pl.col("to_col")) | (pl.col("row") != pl.col("to_row")))
    starts, ends = centres(away) + _CLOCK_PLACE, centres(away, "to_")
    bows = (starts + ends) / 2 + 0.16j * (ends - starts)
    ends += 0.34 * (bows - ends) / np.abs(bows - ends)
    lines = layout.pixels(strokes.bends(starts, bows, ends, np.inf))
    seen = (lines.real.max(axis=1) > 0) & (lines.real.min(axis=1) < layout.width)
    return np.asarray(lines[seen & (lines.imag.max(axis=1) > 0) & (lines.imag.min(axis=1) < layout.height)])


def aim_style(theme: Theme, pen: float) -> tuple[float, Stroke]:
    return 6.4 * pen, Stroke(theme.faction, theme.halo, 1.3 * pen, 0.95, 15 * pen)


def draw_aims(image: Image.Image, lines: Array, theme: Theme, pen: float) -> None:
    if not len(lines):
        return
    width, stroke = aim_style(theme, pen)
    strokes.draw_line(image, lines, width, stroke)
    tips, back = lines[:, -1], lines[:, -2] - lines[:, -1]
    shafts = tips[:, None] + (back / np.abs(back))[:, None] * np.array([-2, 18]) * pen
    heads = strokes.trace(shafts, np.array([1, 19]) * pen)
    strokes.draw_traced(image, *heads, Stroke(theme.faction, theme.halo, 0.9 * pen))
