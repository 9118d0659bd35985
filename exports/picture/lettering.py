"""Text, set letter by letter so that it can be spaced out, tilted and bent.

Letters are rendered once at twice their size and reused, which is quicker than rendering each name.
"""

import cmath
import math
import unicodedata
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path

import fontpkg
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from exports.picture.layout import Array
from exports.picture.pen import haloed, stamp
from exports.picture.themes import Colour, faded

# Crimson Text has the Latin alphabets; EB Garamond adds Greek and Cyrillic.
_FAMILIES = ("Crimson Text", "EB Garamond")
_FACES = {
    "regular": (400, "normal"),
    "italic": (400, "italic"),
    "semibold": (600, "normal"),
    "semibold italic": (600, "italic"),
    "bold": (700, "normal"),
}
_FINENESS = 2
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


@cache
def _font_file(family: str, face: str) -> Path:
    return Path(fontpkg.path(family, *_FACES[face], nearest=True))


@lru_cache(maxsize=128)
def _font(family: str, face: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_font_file(family, face), size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _family_with(letter: str) -> str | None:
    if letter.isascii():
        return _FAMILIES[0]
    for family in _FAMILIES:
        font = _font(family, "regular", 24)
        if bytes(font.getmask(letter)) != bytes(font.getmask("\uffff")):
            return family
    return None


def tidied(text: str) -> str:
    """One line, with accents joined to their letters and apostrophes curled."""
    return " ".join(unicodedata.normalize("NFC", text).replace("'", "’").split())


def can_letter(text: str) -> bool:
    """Whether the fonts have every letter of the text."""
    return all(_family_with(letter) for letter in tidied(text))


def legible(text: str) -> str:
    """The text, with an ellipsis for each word that the fonts cannot spell."""
    return " ".join(word if can_letter(word) else "…" for word in tidied(text).split())


@lru_cache(maxsize=8192)
def _glyph(letter: str, face: str, size: int) -> tuple[Image.Image, complex, float]:
    """A letter's mask; the mask's centre, from the middle of the letter's place in a line; its advance."""
    font = _font(_family_with(letter) or _FAMILIES[0], face, size * _FINENESS)
    core, (left, top) = font.getmask2(letter, "L", anchor="ls")
    mask = Image.new("L", core.size)
    ImageDraw.Draw(mask).draw.draw_bitmap((0, 0), core, 255)
    advance = font.getlength(letter)
    centre = complex(left + (mask.width - advance) / 2, top + mask.height / 2) / _FINENESS
    return mask, centre + 1j * _MIDDLE * size, advance / _FINENESS


class Lettering:
    """Lines of text centred on 0, tilted by `angle` radians, and arched by `bend` (1 over the radius)."""

    def __init__(self, text: str, style: Style, angle: float = 0, bend: float = 0) -> None:
        self.style = style
        self.advance = 0.0
        self._letters: list[tuple[Image.Image, complex, float]] = []
        lines, tilt, gap = text.split("\n"), cmath.rect(1, angle), style.tracking * style.size
        for number, line in enumerate(lines):
            glyphs = [_glyph(letter, style.face, style.size) for letter in line]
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
        self._rim = 0.5 + style.size * 0.075
        margin = math.ceil(2 * self._rim if style.halo else 1)
        low, high = self.spots - extents, self.spots + extents
        self._corner = complex(math.floor(low.real.min()) - margin, math.floor(low.imag.min()) - margin)
        self.width = math.ceil(high.real.max() - self._corner.real) + margin
        self.height = math.ceil(high.imag.max() - self._corner.imag) + margin
        self.offset = self._corner + complex(self.width, self.height) / 2
        """Where the middle of the sprite lies."""

    def sprite(self) -> Image.Image:
        sheet = Image.new("L", (self.width * _FINENESS, self.height * _FINENESS))
        for mask, place, turn in self._letters:
            turned = (
                mask.rotate(-math.degrees(turn), Image.Resampling.BILINEAR, expand=True) if turn else mask
            )
            corner = (place - self._corner) * _FINENESS - complex(*turned.size) / 2
            sheet.paste(255, (math.floor(corner.real + 0.501), math.floor(corner.imag + 0.501)), turned)
        style = self.style
        sprite = Image.new("RGBA", (self.width, self.height), faded(style.colour, 0))
        sprite.putalpha(sheet.reduce(_FINENESS))
        return haloed(sprite, style.halo, self._rim, style.halo_opacity) if style.halo else sprite


def _turned_size(mask: Image.Image, turn: float) -> complex:
    cos, sin = abs(math.cos(turn)), abs(math.sin(turn))
    return complex(mask.width * cos + mask.height * sin, mask.width * sin + mask.height * cos) / _FINENESS


def text_width(text: str, style: Style) -> float:
    return sum(_glyph(letter, style.face, style.size)[2] + style.tracking * style.size for letter in text)


def shortened(text: str, style: Style, width: float) -> str:
    """The text, cut short with an ellipsis if it is wider than `width`."""
    text = text[: int(width)]
    if text_width(text, style) <= width:
        return text
    while text and text_width(text + "…", style) > width:
        text = text[:-1]
    return text.rstrip() + "…"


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


def write(image: Image.Image, text: str, style: Style, at: complex, align: float = 0.5) -> None:
    """Write a line whose left end (`align` 0), middle (0.5) or right end (1) is at a point."""
    lettering = Lettering(text, style)
    stamp(image, lettering.sprite(), at + lettering.offset + (0.5 - align) * lettering.advance)
