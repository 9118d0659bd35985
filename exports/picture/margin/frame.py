"""The page round the map: a numbered frame, and a panel with the title, compass, scale and legend."""

import cmath
import math

import polars as pl
from PIL import Image, ImageDraw

from exports.canvas.layout import Layout
from exports.canvas.lettering import Style, can_letter, legible, shortened, text_width, tidied, wrapped, write
from exports.canvas.pen import Pen, oval, stamp
from exports.picture.margin.legend import Entry, Section
from exports.style.themes import Theme, mix
from exports.view import View

MILES_PER_HEX = 6
# In page units, which are pixels on the default map.
_MARGIN, _BAND, _COLUMN, _ROW, _HEAD, _LEAST_HEIGHT = 62, 26, 236, 40, 618, 1500
_ROUND_MILES = (3, 6, 12, 18, 24, 30, 60, 120, 240, 300, 600, 1200)
_UNLETTERED = "Some names need other letters: see the key, or give --font."


class Page:
    def __init__(self, layout: Layout, theme: Theme) -> None:
        self.layout, self.theme = layout, theme
        self.unit = min(2.6, max(0.72, min(layout.height, 1.5 * layout.width) / 1960))
        self.swatch_pixels = round(38 * self.unit)
        self._margin = round(_MARGIN * self.unit)
        self._height = max(layout.height, round(_LEAST_HEIGHT * self.unit)) + 2 * self._margin
        self.corner = self._margin, (self._height - layout.height) // 2
        """Where the map's top left lies on the page."""

    def size(self, columns: int = 2) -> tuple[int, int]:
        return self.layout.width + 2 * self._margin + round(
            (columns * _COLUMN + 30) * self.unit
        ), self._height

    def _style(self, face: str, size: float, tracking: float = 0, accent: bool = False) -> Style:
        colour = self.theme.accent if accent else self.theme.ink
        return Style(face, round(size * self.unit), colour, None, tracking, font=self.theme.font)

    def compose(
        self, ground: Image.Image, view: View, sections: list[Section], unlettered: bool
    ) -> Image.Image:
        room = (self._height - 2 * self._margin) / self.unit - _HEAD - 10
        columns = 2
        while columns < 12 and _rows(sections, columns) * _ROW > room:
            columns += 1
        page = Image.new("RGB", self.size(columns), self.theme.paper)
        page.paste(ground, self.corner)
        self._draw_frame(page, view.hexes)
        left, width = self.layout.width + 2 * self._margin, columns * _COLUMN * self.unit
        top = complex(left + width / 2, self._margin)
        self._draw_title(page, view, top, width)
        self._draw_compass(page, top + 395j * self.unit, view.north_degrees)
        self._draw_scale(page, top + 555j * self.unit, width * 0.85)
        corner = complex(left, self._margin + _HEAD * self.unit)
        for title, entries in sections:
            corner = self._draw_section(page, title, entries, corner, columns)
        if unlettered or not can_letter(view.title, self.theme.font):
            write(
                page,
                _UNLETTERED,
                self._style("italic", 18),
                complex(top.real, self._height - self._margin / 2),
            )
        return page

    def _draw_frame(self, page: Image.Image, hexes: pl.DataFrame) -> None:
        """A double rule, with the numbers of columns and rows between."""
        layout, draw, band = self.layout, ImageDraw.Draw(page), round(_BAND * self.unit)
        left, top = self.corner
        right, bottom = left + layout.width - 1, top + layout.height - 1
        for gap, weight in ((0, 1.6), (band, 1), (band + round(4 * self.unit), 3)):
            width = max(1, round(weight * self.unit))
            out = gap + width
            draw.rectangle((left - out, top - out, right + out, bottom + out), None, self.theme.ink, width)
        style = self._style("semibold", 15)
        every = next(step for step in (1, 2, 5, 10, 20, 50) if step * layout.hex_pixels >= 2.8 * style.size)
        for col, text in _numbers(hexes, "col", layout.first_col, layout.last_col, every):
            for y in (top - band / 2 - 1, bottom + band / 2 + 2):
                write(page, text, style, complex(left + float(layout.centre(col, 0)[0]), y))
        for row, text in _numbers(hexes, "row", layout.first_row, layout.last_row, every):
            for x, col in ((left - band / 2 - 1, layout.first_col), (right + band / 2 + 2, layout.last_col)):
                write(page, text, style, complex(x, top + float(layout.centre(col, row)[1])))

    def _draw_title(self, page: Image.Image, view: View, top: complex, width: float) -> None:
        title = view.title if can_letter(view.title, self.theme.font) else "The Map"
        lines, style = wrapped(title, self._style("semibold", 72, 0.01, accent=True), width, 2)
        for number, line in enumerate(lines):
            write(
                page, line, style, top + 1j * (72 * self.unit + (number - (len(lines) - 1) / 2) * style.size)
            )
        pen, ink = Pen(400, 16, self.unit), self.theme.ink
        for side in (-1, 1):
            pen.fill([side * 14 - 1.3j, side * 195, side * 14 + 1.3j], ink)
        pen.fill(oval(0, 8, 6, sides=4), self.theme.accent)
        stamp(page, pen.sprite(), top + 165j * self.unit)
        style, subtitle = self._style("italic", 26), legible(view.subtitle, self.theme.font)
        lines = subtitle.split(" · ", 1)
        if not max(text_width(line, style) for line in lines) <= width < text_width(subtitle, style):
            lines, style = wrapped(subtitle, style, width, 2)
        for number, line in enumerate(lines):
            write(page, line, style, top + 1j * (194 * self.unit + number * 1.15 * style.size))

    def _draw_compass(self, page: Image.Image, centre: complex, north_degrees: float) -> None:
        theme, pen = self.theme, Pen(200, 200, self.unit)
        north = cmath.rect(1, math.radians(north_degrees)) * -1j
        for radius, width in ((66, 1.8), (58, 1)):
            ring = oval(0, radius, sides=64)
            pen.line([*ring, ring[0]], theme.ink, width)
        for tick in oval(0, 1, sides=32):
            pen.line([tick * north * 58, tick * north * 66], theme.ink, 1)
        for eighth in (1, 3, 5, 7, 2, 4, 6, 0):
            way = north * cmath.rect(1, math.tau * eighth / 8)
            tip, waist = way * (54 if eighth % 2 else 94), 13 if eighth % 2 else 18
            dark = theme.accent if eighth == 0 else mix(theme.ink, theme.paper, 0.35 * (eighth % 2))
            for side, colour in ((1, dark), (-1, theme.halo)):
                pen.shape([0, tip, way * cmath.rect(waist, side * math.tau / 8)], colour, theme.ink, 1)
        stamp(page, pen.sprite(), centre)
        write(page, "N", self._style("bold", 28, accent=True), centre + north * 112 * self.unit)

    def _draw_scale(self, page: Image.Image, centre: complex, room: float) -> None:
        mile = self.layout.hex_pixels / MILES_PER_HEX
        miles = max((miles for miles in _ROUND_MILES if miles * mile <= room), default=1)
        parts = next(parts for parts in (4, 5, 3, 2, 1) if miles % (parts * (6 if miles > 6 else 1)) == 0)
        draw, style = ImageDraw.Draw(page), self._style("regular", 20)
        marks = [centre.real + miles * mile * (part / parts - 0.5) for part in range(parts + 1)]
        for part, x in enumerate(marks):
            write(page, str(miles * part // parts), style, complex(x, centre.imag - 17 * self.unit))
            if part:
                box = (
                    round(marks[part - 1]),
                    round(centre.imag),
                    round(x),
                    round(centre.imag + 8 * self.unit),
                )
                draw.rectangle(box, self.theme.ink if part % 2 else self.theme.halo, self.theme.ink)
        caption = f"Miles. One hex is {MILES_PER_HEX} miles across."
        write(page, caption, self._style("italic", 20), centre + 30j * self.unit)

    def _draw_section(
        self, page: Image.Image, title: str, entries: list[Entry], corner: complex, columns: int
    ) -> complex:
        """Returns the corner of the next section."""
        unit, style, rows = self.unit, self._style("regular", 20), math.ceil(len(entries) / columns)
        width, heading = columns * _COLUMN * unit, self._style("semibold", 19, 0.18, accent=True)
        write(page, shortened(tidied(title).upper(), heading, width), heading, corner + 20j * unit, align=0)
        rule = (corner.real, corner.imag + 36 * unit, corner.real + width, corner.imag + 36 * unit)
        ImageDraw.Draw(page).line(rule, mix(self.theme.ink, self.theme.paper, 0.5), max(1, round(unit)))
        for number, (swatch, text) in enumerate(entries):
            at = corner + complex(number // rows * _COLUMN + 22, (number % rows + 1.5) * _ROW) * unit
            stamp(page, swatch, at)
            lines, fitted = wrapped(
                text if can_letter(text, style.font) else "(see the key)", style, (_COLUMN - 54) * unit, 2
            )
            for line_number, line in enumerate(lines):
                drop = (line_number - (len(lines) - 1) / 2) * 0.95 * fitted.size
                write(page, line, fitted, at + complex(29 * unit, drop), align=0)
        return corner + 1j * (rows + 1.25) * _ROW * unit


def _numbers(hexes: pl.DataFrame, axis: str, first: int, last: int, every: int) -> list[tuple[int, str]]:
    """What columns or rows are called. Below zero, only a hex's address can say."""
    half = pl.col("address").str.split(".").list.get(int(axis == "row"))
    names = (
        dict(hexes.filter(pl.col(axis) < 0).unique(axis).select(axis, half).iter_rows()) if first < 0 else {}
    )
    marked = (number for number in range(first, last + 1) if number % every == 0)
    return [
        (number, names.get(number, f"{number:02}")) for number in marked if number >= 0 or number in names
    ]


def _rows(sections: list[Section], columns: int) -> float:
    return sum(math.ceil(len(entries) / columns) + 1.25 for _, entries in sections)
