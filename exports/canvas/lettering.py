"""Text, set letter by letter so that it can be spaced out, tilted and bent.

Each letter is rendered once, large, and names are set from reduced copies: quicker than rendering each name.
"""

import cmath
import math
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw

from exports.canvas.fonts import family_with, opened, pieces
from exports.canvas.layout import Array
from exports.canvas.pen import haloed, stamp, tinted
from exports.style.themes import Colour

_FINENESS, _MASTER_EM = 2, 64
_LINE_HEIGHT = 1.08
_MIDDLE = 0.27
"""How far above the baseline, in ems, the eye puts the middle of a line."""


@dataclass(frozen=True)
class Style:
    face: str
    size: int
    colour: Colour
    halo: Colour | None = None
    tracking: float = 0
    """Extra space between letters, in ems."""
    halo_opacity: float = 0.92
    font: str | None = None
    """The user's, for letters that ours lack."""


def tidied(text: str) -> str:
    """One line, with accents joined to their letters and apostrophes curled."""
    return " ".join(unicodedata.normalize("NFC", text).replace("'", "’").split())


def can_letter(text: str, font: str | None = None) -> bool:
    """Whether our fonts, with the user's, have every letter of the text."""
    return text.isascii() or all(family_with(letter, font) for letter in tidied(text))


def legible(text: str, font: str | None = None) -> str:
    """The text, with an ellipsis for each word that the fonts cannot spell."""
    return " ".join(word if can_letter(word, font) else "…" for word in tidied(text).split())


@lru_cache(maxsize=4096)
def _master(piece: str, family: str, face: str, em: int) -> tuple[Image.Image, complex, float]:
    """A piece's mask; in ems, the mask's centre from the middle of the piece's place, and its advance."""
    font = opened(family, face, em)
    advance = font.getlength(piece) / em
    sheet = Image.new("L", (math.ceil((advance + 1) * em), 2 * em))
    ImageDraw.Draw(sheet).text((em // 2, em * 3 // 2), piece, 255, font, anchor="ls")
    left, top, right, bottom = box = sheet.getbbox() or (0, 0, 0, 0)
    centre = complex(left + right, top + bottom) / (2 * em) - complex(0.5 + advance / 2, 1.5 - _MIDDLE)
    return sheet.crop(box), centre, advance


@lru_cache(maxsize=8192)
def _glyph(piece: str, family: str, face: str, size: int) -> tuple[Image.Image, complex, float]:
    """The same at a size, in pixels."""
    em = _MASTER_EM * math.ceil(size * _FINENESS / _MASTER_EM)
    mask, centre, advance = _master(piece, family, face, em)
    if mask.height:
        scaled = [max(1, round(side * size * _FINENESS / em)) for side in mask.size]
        mask = mask.resize(scaled, Image.Resampling.HAMMING)
    return mask, centre * size, advance * size


def _glyphs(line: str, style: Style) -> list[tuple[Image.Image, complex, float]]:
    return [_glyph(*piece, style.face, style.size) for piece in pieces(line, style.font)]


class Lettering:
    """Lines of text centred on 0, tilted by `angle` radians, and arched by `bend` (1 over the radius)."""

    def __init__(self, text: str, style: Style, angle: float = 0, bend: float = 0) -> None:
        self.style = style
        self.advance = 0.0
        self._letters: list[tuple[Image.Image, complex, float]] = []
        lines, tilt, gap = text.split("\n"), cmath.rect(1, angle), style.tracking * style.size
        for number, line in enumerate(lines):
            glyphs = _glyphs(line, style)
            length = sum(advance + gap for _, _, advance in glyphs) - gap
            self.advance = max(self.advance, length)
            along, drop = -length / 2, (number - (len(lines) - 1) / 2) * _LINE_HEIGHT * style.size
            for mask, centre, advance in glyphs:
                x = along + advance / 2
                turn = angle + math.atan(bend * x)
                place = complex(x, drop + bend * (x * x / 2 - length**2 / 16)) * tilt
                if mask.height:
                    self._letters.append((mask, place + centre * cmath.rect(1, turn), turn))
                along += advance + gap
        self.spots: Array = np.array([place for _, place, _ in self._letters] or [0j])
        """The middle of each letter."""
        extents = np.array([_turned_size(mask, turn) for mask, _, turn in self._letters] or [0j]) / 2
        self._rim = 0.5 + style.size * (0.084 + 0.2 * style.tracking)
        margin = math.ceil(2 * self._rim if style.halo else 1)
        low, high = self.spots - extents, self.spots + extents
        self._corner = complex(math.floor(low.real.min()) - margin, math.floor(low.imag.min()) - margin)
        self.width = math.ceil(high.real.max() - self._corner.real) + margin
        self.height = math.ceil(high.imag.max() - self._corner.imag) + margin
        self.offset = self._corner + complex(self.width, self.height) / 2
        """Where the middle of the sprite lies."""

    def mask(self) -> Image.Image:
        sheet = Image.new("L", (self.width * _FINENESS, self.height * _FINENESS))
        draw = ImageDraw.Draw(sheet)
        for mask, place, turn in self._letters:
            # A letter that would turn by less than a degree or so stays upright.
            upright = abs(turn) < 0.03
            turned = (
                mask if upright else mask.rotate(-math.degrees(turn), Image.Resampling.BILINEAR, expand=True)
            )
            corner = (place - self._corner) * _FINENESS - complex(*turned.size) / 2
            draw.bitmap((round(corner.real), round(corner.imag)), turned, 255)
        return sheet.reduce(_FINENESS)

    def sprite(self) -> Image.Image:
        style = self.style
        sprite = tinted(self.mask(), style.colour)
        return haloed(sprite, style.halo, self._rim, style.halo_opacity) if style.halo else sprite


def _turned_size(mask: Image.Image, turn: float) -> complex:
    (width, height), cos, sin = mask.size, abs(math.cos(turn)), abs(math.sin(turn))
    return complex(width * cos + height * sin, width * sin + height * cos) / _FINENESS


def text_width(text: str, style: Style) -> float:
    return sum(advance + style.tracking * style.size for _, _, advance in _glyphs(text, style))


def shortened(text: str, style: Style, width: float) -> str:
    """The text, cut short with an ellipsis if it is wider than `width`."""
    text = text[: int(width)]
    if text_width(text, style) <= width:
        return text
    kept = bisect_right(range(1, len(text)), width, key=lambda end: text_width(text[:end] + "…", style))
    return text[:kept].rstrip() + "…"


def wrapped(text: str, style: Style, width: float, most_lines: int) -> tuple[list[str], Style]:
    """Lines no wider than `width`, in type made smaller if that is what it takes."""
    for share in (1, 0.85, 0.7, 0.58):
        smaller = replace(style, size=max(6, round(style.size * share)))
        lines: list[str] = []
        for word in tidied(text).split():
            if lines and text_width(f"{lines[-1]} {word}", smaller) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        if len(lines) <= most_lines and all(text_width(line, smaller) <= width for line in lines):
            return lines, smaller
    lines[most_lines - 1 :] = [" ".join(lines[most_lines - 1 :])]
    return [shortened(line, smaller, width) for line in lines if line], smaller


@lru_cache(maxsize=256)
def _line(text: str, style: Style) -> tuple[Image.Image, complex, float]:
    lettering = Lettering(text, style)
    return lettering.sprite(), lettering.offset, lettering.advance


def write(image: Image.Image, text: str, style: Style, at: complex, align: float = 0.5) -> None:
    """Write a line whose left end (`align` 0), middle (0.5) or right end (1) is at a point."""
    sprite, offset, advance = _line(text, style)
    stamp(image, sprite, at + offset + (0.5 - align) * advance)
