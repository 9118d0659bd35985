"""A plan's SVG as PNG or PDF, through Typst, which is given the drawing as data and never as source."""

import html
import math
import re
from array import array
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Literal

from exports.plans.floors import FLOOR_TILE

if TYPE_CHECKING:
    import typst

_FONT_PACKAGES = ("fontpkg_crimson_text", "fontpkg_eb_garamond")
_IMAGE = 'image(bytes(sys.inputs.svg), format: "svg", width: 100%, height: 100%, fit: "{}")'
_SHEET = re.compile(r'viewBox="0 0 (\d+) (\d+)"([^>]*>)(.*)</svg>')
_MOST_CROPPED = 0.012
"""A share of the sheet, which the margin outside its frame can spare."""
_WORDS = re.compile(r"(?<=>)[^<]+(?=</text>)")


def to_png(svg: str, width: int, height: int) -> bytes:
    page = f"#set page(width: {width}pt, height: {height}pt, margin: 0pt)"
    return _compiled(f"{page}\n#{_IMAGE.format('stretch')}", _on_pixels(svg, width, height), "png")


def to_pdf(svg: str, landscape: bool) -> bytes:
    # The margin leaves room for a printer's edges, on A4 and on US Letter.
    page = f'#set page(paper: "a4", flipped: {str(landscape).lower()}, margin: 10mm)'
    return _compiled(f"#set document(date: none)\n{page}\n#{_IMAGE.format('contain')}", svg, "pdf")


def _on_pixels(svg: str, width: int, height: int) -> str:
    """Typst rounds a tile to whole pixels, so the grid would drift unless the scale makes it whole."""

    def rescaled(sheet: re.Match[str]) -> str:
        across, down = int(sheet[1]), int(sheet[2])
        scale = _undoable(math.ceil(FLOOR_TILE * width / across) / FLOOR_TILE)
        if scale * across > width * (1 + _MOST_CROPPED):
            return sheet[0]
        x, y = round((width - scale * across) / 2), round((height - scale * down) / 2)
        drawing = f'<g transform="translate({x} {y})scale({scale!r})">{sheet[4]}</g>'
        return f'viewBox="0 0 {width} {height}"{sheet[3]}{drawing}</svg>'

    return _SHEET.sub(rescaled, svg, count=1)


def _undoable(scale: float) -> float:
    """Nudged until its inverse cancels it in 32 bits. Then tiles are copied, not slowly resampled."""

    def short(number: float) -> float:
        return array("f", [number])[0]

    nearby = (short(scale * (1 + step / 1e6)) for step in range(50))
    return next((each for each in nearby if short(each * short(1 / each)) == 1), scale)


def _compiled(source: str, svg: str, kind: Literal["png", "pdf"]) -> bytes:
    import typst

    inputs = {"svg": spelt(svg)}
    compiler = typst.Compiler(
        source.encode(), font_paths=fonts(), ignore_system_fonts=True, sys_inputs=inputs
    )
    content = compiler.compile(format=kind, ppi=72)
    assert isinstance(content, bytes), "A plan is one page."
    return content


def spelt(svg: str, font: str | None = None) -> str:
    """As on the maps, a word that the fonts cannot spell becomes an ellipsis. A browser has other fonts."""
    return _WORDS.sub(lambda words: _spelt(words, font), svg)


def _spelt(words: re.Match[str], font: str | None) -> str:
    if words[0].isascii():
        return words[0]
    from exports.canvas.lettering import legible

    return html.escape(legible(html.unescape(words[0]), font))


@cache
def fonts(*more_folders: str) -> "typst.Fonts":
    import typst

    folders = [str(files(package) / "files") for package in _FONT_PACKAGES] + [*more_folders]
    return typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=folders)
