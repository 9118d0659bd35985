"""Trees, peaks, dunes and the rest, lit from the left. Lengths are in hexes at the usual scale."""

import cmath
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

import numpy as np
from PIL import Image

from exports.canvas.layout import Array
from exports.canvas.pen import Pen, curve, oval
from exports.style.palette import CROPS, SCENERY_PAINTS
from exports.style.themes import WHITE, Colour, Theme, faded, mix, rgb

_SUN, _SHADOW, _EARTH = (
    rgb(SCENERY_PAINTS["sun"]),
    rgb(SCENERY_PAINTS["shadow"]),
    rgb(SCENERY_PAINTS["earth"]),
)
_FROST, _FIR = rgb(SCENERY_PAINTS["frost"]), rgb(SCENERY_PAINTS["fir"])
_LINE = 0.017


@dataclass(frozen=True)
class _Hand:
    """A pen, the tones of one cover, and the small accidents that make each drawing different."""

    pen: Pen
    colour: Colour
    theme: Theme
    variant: int
    chance: Random
    frozen: bool = False
    """Snow is lit white, and shaded and outlined in blue."""

    def about(self, middle: float, spread: float) -> float:
        return middle + spread * (2 * self.chance.random() - 1)

    def lit(self, share: float) -> Colour:
        return (
            self.theme.tone(WHITE if self.frozen else mix(self.colour, _SUN, share))
            if self.theme.washed
            else WHITE
        )

    def dark(self, share: float) -> Colour:
        if not self.theme.washed:
            return mix(WHITE, self.theme.ink, share * 0.6)
        return self.theme.tone(
            mix(self.colour, _FROST, 1.3 * share) if self.frozen else mix(self.colour, _SHADOW, share)
        )

    def leaf(self, shade: float) -> Colour:
        """Deeper and richer than the ground, whatever its hue."""
        if not self.theme.washed:
            return self.dark(max(0, shade - 0.3))
        return self.theme.tone(
            mix(self.colour, tuple(part**3 // 255**2 for part in self.colour), max(0, shade))
        )

    def ink(self, strength: float) -> Colour:
        if not self.theme.washed:
            return mix(WHITE, self.theme.ink, min(1, 0.25 + 0.75 * strength))
        return self.theme.tone(mix(self.colour, _FROST if self.frozen else _EARTH, strength))

    def cast_shadow(self, centre: complex, radius: float) -> None:
        if self.theme.washed:
            self.pen.fill(oval(centre, radius, radius * 0.42, 12), faded(self.dark(0.7), 0.3))


def _tree(hand: _Hand, size: float) -> None:
    pen, radius, turn = hand.pen, hand.about(0.128, 0.018) * size, hand.about(0, 3)
    hand.cast_shadow(0.035 + 0.135j, radius)
    pen.line([0.05j, 0.155j], hand.ink(0.8), 0.028)
    lobes = [cmath.rect(radius, turn + math.tau * lobe / 7) * hand.about(0.93, 0.07) for lobe in range(7)]
    crown = [
        point - 0.02j
        for start, end in zip(lobes, lobes[1:] + lobes[:1], strict=True)
        for point in curve(start, (start + end) * 0.7, end, 3)
    ]
    pen.fill(crown, hand.leaf(hand.about(0.62, 0.08)))
    pen.fill([point * 0.78 - 0.02 - 0.028j for point in crown], hand.leaf(hand.about(0.12, 0.14)))
    pen.line(crown, hand.ink(0.58), _LINE * 0.85)


def _conifer(hand: _Hand, size: float, snow: bool = False) -> None:
    pen, tall, wide = hand.pen, hand.about(0.33, 0.04) * size, hand.about(0.1, 0.01) * size
    hand.cast_shadow(0.03 + 0.16j, wide)
    pen.line([0.1j, 0.18j], hand.ink(0.85), 0.026)
    top = complex(hand.about(0, 0.012), 0.125 - tall)
    tiers = ((0.52, 0.38), (0.28, 0.37), (0.78, 0.69), (0.48, 0.68), (1, 1))
    right, left = ([top + complex(side * x * wide, y * tall) for x, y in tiers] for side in (1, -1))
    pen.fill([top, *right, 0.135j, *left[::-1]], replace(hand, frozen=snow).lit(hand.about(0.24, 0.08)))
    pen.fill([top, *right, 0.005 + 0.135j], hand.dark(0.16))
    pen.line([top, *right, 0.135j, *left[::-1], top], hand.ink(0.6), _LINE * 0.85)


def _palm(hand: _Hand, size: float) -> None:
    pen, top = hand.pen, complex(hand.about(0, 0.035), hand.about(-0.06, 0.02))
    hand.cast_shadow(0.02 + 0.16j, 0.11)
    pen.line(curve(0.18j, -top.real + 0.05j, top, 4), hand.ink(0.62), 0.026)
    for degrees in (35, 145, -5, 185, -55, -125):
        reach = cmath.rect(0.18 * size, math.radians(hand.about(degrees, 10)))
        tip, middle = top + reach + 0.03j, top + reach / 2
        frond = curve(top, middle - 0.11j, tip, 4) + curve(tip, middle + 0.04j, top, 3)
        pen.shape(frond, hand.lit(0.4 if reach.real < 0 else 0.2), hand.ink(0.5), _LINE * 0.7)


def _crag(hand: _Hand, top: complex, wide: float, foot: float, snow: float) -> None:
    pen, tall = hand.pen, foot - top.imag

    def slope(side: float, wobble: float) -> list[complex]:
        """Steep at the summit and easing to the foot, with ledges."""
        path = ((0.13, 0.2), (0.26, 0.3), (0.4, 0.55), (0.55, 0.63), (0.74, 0.85), (1, 1))
        return [
            top + complex((side * x + hand.about(0, wobble)) * wide, hand.about(y, 0.035) * tall)
            for x, y in path
        ]

    left, right = slope(hand.about(-1, 0.08), 0.035), slope(hand.about(1, 0.08), 0.035)
    zigzag = ((-0.03, 0.2), (0.08, 0.36), (-0.05, 0.55), (0.13, 0.75), (0.04, 1.05))
    ridge = [top + complex(hand.about(x, 0.06) * wide, y * tall) for x, y in zigzag]
    pen.fill([top, *left, ridge[-1], *right[::-1]], hand.lit(0.5))
    pen.fill([top, *ridge, *right[::-1]], hand.dark(0.31))
    if snow and hand.theme.washed:
        low = 2 if snow > 0.5 else 1
        for flank, colour in ((left, WHITE), (right, rgb(SCENERY_PAINTS["shaded_snow"]))):
            notch = (flank[low] + ridge[low]) / 2
            hem = [(notch + flank[low]) / 2 + 0.08j * tall, notch - 0.07j * tall]
            pen.fill([top, *flank[: low + 1], *hem, *ridge[low::-1]], hand.theme.tone(colour))
    for start in right[:5]:
        pen.line([start, start + complex(-0.09 * wide, hand.about(0.2, 0.05) * tall)], hand.ink(0.6), 0.011)
    for start in left[1:4:2]:
        pen.line([start, start + complex(0.05 * wide, 0.16 * tall)], hand.ink(0.4), 0.011)
    pen.line([top, *ridge[:4]], hand.ink(0.7), _LINE * 0.8)
    pen.line([*left[::-1], top, *right], hand.ink(0.78), _LINE * 1.25)


def _mountain(hand: _Hand, size: float, snow: float = 0) -> None:
    side = math.copysign(0.2, hand.about(0, 1)) * size
    _crag(hand, complex(side, hand.about(-0.16, 0.05) * size), 0.3 * size, 0.22 * size, 0)
    summit = complex(-side / 4, hand.about(-0.37, 0.05) * size)
    _crag(hand, summit, 0.44 * size, 0.27 * size, snow or 0.3 * (size > 1.2))


def _hill(hand: _Hand, size: float) -> None:
    pen, wide, foot = hand.pen, hand.about(0.28, 0.03) * size, 0.11j * size
    top = complex(hand.about(-0.02, 0.04), hand.about(-0.1, 0.025)) * size
    left = curve(foot - wide, top - wide * 0.45, top)
    right = curve(top, top + wide * 0.45, foot + wide)
    pen.fill(left + right, hand.lit(0.3))
    pen.fill(right + curve(foot + wide * 0.1, top + wide * 0.45 + 0.07j, top), hand.dark(0.22))
    for start in right[3:7]:
        pen.line([start, start - 0.03 + 0.06j], hand.ink(0.5), 0.01)
    pen.line(left + right, hand.ink(0.72), _LINE * 1.1)


def _mesa(hand: _Hand, size: float) -> None:
    pen, wide, top = hand.pen, hand.about(0.14, 0.06) * size, hand.about(-0.13, 0.03) * size * 1j
    foot = 0.17j * size
    left = [top - wide, -wide - 0.02 + 0.03j, foot - wide - 0.12]
    right = [top + wide, wide + 0.02 + 0.03j, foot + wide + 0.12]
    cleft = [top + wide * 0.3 + 0.03j, wide * 0.35 + 0.05j, foot + wide * 0.6]
    pen.fill(left[::-1] + right, hand.lit(0.28))
    pen.fill(cleft[::-1] + right, hand.dark(0.34))
    for share in (-0.6, -0.15, 0.3, 0.68):
        pen.line([top + wide * share, wide * share * 1.1 + hand.about(0.04, 0.03) * 1j], hand.ink(0.55), 0.01)
    rim = [
        left[0],
        top - wide * 0.4 - 0.035j,
        top + wide * 0.6 - 0.03j,
        right[0],
        cleft[0],
        top - wide / 2 + 0.025j,
    ]
    pen.shape(rim, hand.lit(0.55), hand.ink(0.75), _LINE * 0.8)
    pen.line(left, hand.ink(0.8), _LINE * 1.1)
    pen.line(right, hand.ink(0.8), _LINE * 1.1)


def _dune(hand: _Hand, size: float) -> None:
    pen, wide, crest = hand.pen, hand.about(0.25, 0.04) * size, complex(hand.about(0.04, 0.04), -0.06)
    back, lee = curve(0.04j - wide, -0.08 + 0.02j, crest), curve(crest, 0.13 + 0.03j, 0.05j + wide)
    ochre = (
        hand.theme.tone(mix(hand.colour, rgb(SCENERY_PAINTS["ochre"]), 0.3))
        if hand.theme.washed and not hand.frozen
        else hand.dark(0.15)
    )
    pen.fill(lee + curve(-0.03 + 0.08j, crest + 0.03 + 0.08j, crest), ochre)
    pen.line(back + lee, hand.ink(0.45), _LINE * 0.85)
    for _ in range(4):
        pen.fill(oval(complex(hand.about(-0.08, 0.16), hand.about(0.1, 0.03)), 0.008, sides=6), hand.ink(0.4))


def _tuft(hand: _Hand, size: float) -> None:
    for lean in (-1, -0.3, 0.35, 1)[: round(hand.about(3.6, 0.5))]:
        root, tall = complex(lean * 0.028, 0.04), hand.about(0.095 - 0.035 * abs(lean), 0.015) * size
        blade = curve(root, root - 0.6j * tall, root + complex(lean * 0.035, -tall), 3)
        hand.pen.line(blade, hand.ink(0.42), _LINE * 0.75)


def _farm(hand: _Hand, size: float) -> None:
    along = cmath.rect(hand.about(0.125, 0.015) * size, hand.about(-0.3, 0.05))
    across = complex(-along.imag * 0.9, 0.062)
    crop = rgb(CROPS[hand.variant % 4])
    corners = [along + across, along - across, -along - across, across - along]
    hand.pen.shape(corners, hand.theme.tone(mix(hand.colour, crop, 0.6)), hand.ink(0.25), 0.009)
    for furrow in (-0.5, 0, 0.5):
        hand.pen.line([across * furrow - along * 0.8, across * furrow + along * 0.8], hand.ink(0.2), 0.008)


def _tundra(hand: _Hand, size: float) -> None:
    wide = hand.about(0.09, 0.03) * size
    hand.pen.line([0.02j - wide, 0.02j + wide * 0.4], hand.ink(0.36), _LINE * 0.7)
    hand.pen.line([0.06j, 0.06j + wide * 1.2], hand.ink(0.28), _LINE * 0.7)
    for x in (-0.045, -0.005, 0.035):
        hand.pen.fill(oval(complex(x, hand.about(-0.02, 0.012)), 0.011, sides=6), hand.ink(0.45))


def _reeds(hand: _Hand, size: float) -> None:
    pen, wide = hand.pen, hand.about(0.14, 0.03) * size
    if hand.theme.washed:
        pool = hand.theme.tone(mix(hand.colour, rgb(SCENERY_PAINTS["pool"]), 0.55))
        pen.fill(oval(complex(hand.about(0, 0.03), 0.08), wide * 1.15, 0.042), pool)
    pen.line([0.06j - wide * 0.8, 0.06j + wide * 0.7], hand.ink(0.6), _LINE * 0.75)
    pen.line([0.105j - wide * 0.2, 0.105j + wide * 0.6], hand.ink(0.45), _LINE * 0.7)
    for lean in (-1, -0.4, 0.2, 0.9):
        root = complex(lean * 0.04, 0.06)
        tip = root + complex(lean * 0.04, -hand.about(0.17 - 0.07 * abs(lean), 0.02) * size)
        pen.line([root, tip], hand.ink(0.7), _LINE * 0.75)
        if abs(lean) < 0.5:
            pen.line([tip, tip + (root - tip) * 0.3], hand.ink(0.85), 0.028)


def _stream(hand: _Hand, size: float) -> None:
    phase, tilt = hand.about(0, 3), cmath.rect(size, hand.about(0, 0.7))
    along = [step / 10 - 1 for step in range(21)]
    middle = [complex(0.42 * t, 0.085 * math.sin(5 * t + phase)) for t in along]
    banks = [
        [(point + side * 0.042j * (1 - t**4)) * tilt for point, t in zip(middle, along, strict=True)]
        for side in (1, -1)
    ]
    water = hand.theme.tone(mix(hand.colour, rgb(SCENERY_PAINTS["water"]), 0.85))
    bank = hand.theme.tone(rgb(SCENERY_PAINTS["bank"])) if hand.theme.washed else hand.theme.ink
    hand.pen.shape(banks[0] + banks[1][::-1], water, bank, _LINE * 0.7)


def _wave(hand: _Hand, size: float) -> None:
    wide = hand.about(0.085, 0.015) * size
    crests = [curve(x * wide, (x + 0.5) * wide + 0.06j, (x + 1) * wide, 4) for x in (-1.5, -0.5, 0.5)]
    hand.pen.line(
        [point for crest in crests for point in crest],
        hand.lit(0.4) if hand.theme.washed else hand.ink(0.5),
        0.013,
    )


def _snowy_mountain(hand: _Hand, size: float) -> None:
    _mountain(replace(hand, colour=mix(hand.colour, _FROST, 0.25)), size, snow=1)


def _snowy_hill(hand: _Hand, size: float) -> None:
    _hill(replace(hand, frozen=True), size)


def _drift(hand: _Hand, size: float) -> None:
    _dune(replace(hand, frozen=True), size)


def _snowy_conifer(hand: _Hand, size: float) -> None:
    _conifer(replace(hand, colour=_FIR), size, snow=True)


def _bare_tree(hand: _Hand, size: float) -> None:
    hand.cast_shadow(0.03 + 0.15j, 0.08)
    hand.pen.line([0.155j, complex(hand.about(0, 0.015), -0.14 * size)], hand.ink(0.75), 0.02)
    for side, height in ((1, 0.07), (-1, 0.04), (1, -0.02), (-1, -0.04)):
        tip = complex(side * hand.about(0.075 + 0.3 * height, 0.015), height - 0.1) * size
        hand.pen.line(curve(1j * height, tip.real + 1j * height, tip, 3), hand.ink(0.65), 0.013)


def _crack(hand: _Hand, size: float) -> None:
    ink = replace(hand, frozen=True).ink(0.5)
    path = [complex(x, hand.about(0, 0.035)) * size for x in (-0.14, -0.05, 0.03, 0.14)]
    hand.pen.line(path, ink, 0.011)
    for start, way in ((path[1], -0.03 + 0.06j), (path[2], 0.05 - 0.06j)):
        hand.pen.line([start, start + way * size], ink, 0.01)


def _floe(hand: _Hand, size: float) -> None:
    hand = replace(hand, frozen=True)
    rim = [corner * hand.about(0.85, 0.25) * size for corner in oval(0, 0.12, 0.06, 6)]
    hand.pen.shape([corner + 0.022j for corner in rim], hand.dark(0.4), hand.ink(0.9), 0.01)
    hand.pen.shape(rim, hand.lit(1), hand.ink(0.6), 0.008)


@dataclass(frozen=True)
class Scenery:
    draw: Callable[[_Hand, float], None]
    box: tuple[float, float]
    spacing: complex
    """From one to the next along a row (real), and between rows (imaginary)."""
    share: float = 1
    """How many of those places are used."""
    sizes: tuple[float, ...] = (1,)
    """For a tight corner, and then from the edge of a mass to its heart."""
    fade: tuple[float, float] | None = None

    def footprint(self, unit: float) -> Array:
        """Points from its centre that must be clear of water and roads."""
        width, height = self.box[0] * unit, self.box[1] * unit
        return np.array(
            [0, *(side * 0.2 * width + 0.15j * height for side in (-1, 1)), -0.2j * height, 0.22j * height]
        )


_PEAKS = ((1.12, 0.9), 0.78 + 0.5j, 1, (0.5, 0.85, 1.15, 1.5), (0.1, 0.28))
_HILLS = ((0.66, 0.3), 0.58 + 0.33j, 0.92, (0.55, 0.85, 1.15), (0.03, 0.13))
_FIRS = ((0.3, 0.52), 0.25 + 0.23j, 0.95)
_CRACKS = Scenery(_crack, (0.32, 0.2), 0.6 + 0.4j, 0.6)
SCENERY = {
    "trees": Scenery(_tree, (0.38, 0.42), 0.3 + 0.225j, 0.92),
    "conifers": Scenery(_conifer, *_FIRS),
    "palms": Scenery(_palm, (0.48, 0.5), 0.35 + 0.25j),
    "peaks": Scenery(_mountain, *_PEAKS),
    "snow": Scenery(_snowy_mountain, *_PEAKS),
    "hills": Scenery(_hill, *_HILLS),
    "canyon": Scenery(_mesa, (0.76, 0.44), 0.6 + 0.38j, 0.95, (0.55, 0.85, 1.15), (0.08, 0.18)),
    "dunes": Scenery(_dune, (0.62, 0.3), 0.66 + 0.36j, 0.75),
    "grass": Scenery(_tuft, (0.18, 0.16), 0.46 + 0.34j, 0.5),
    "river": Scenery(_tuft, (0.18, 0.16), 0.46 + 0.34j, 0.35),
    "tundra": Scenery(_tundra, (0.32, 0.16), 0.5 + 0.33j, 0.65),
    "reeds": Scenery(_reeds, (0.46, 0.3), 0.44 + 0.29j, 0.85),
    "sea": Scenery(_wave, (0.34, 0.12), 1.5 + 0.9j, 0.4),
    "farms": Scenery(_farm, (0.4, 0.26), 0.3 + 0.19j),
    "drifts": Scenery(_drift, (0.62, 0.3), 0.8 + 0.5j, 0.6),
    "snowy hills": Scenery(_snowy_hill, *_HILLS),
    "snowy conifers": Scenery(_snowy_conifer, *_FIRS),
    "bare trees": Scenery(_bare_tree, (0.38, 0.42), 0.3 + 0.225j, 0.92),
    "cracks": _CRACKS,
    "ice": _CRACKS,
    "floes": Scenery(_floe, (0.3, 0.2), 0.6 + 0.4j),
}
STREAM = Scenery(_stream, (0.9, 0.8), 1 + 1j)
"""For a river hex through which no traced river runs."""


@lru_cache(maxsize=1024)
def terrain_sprite(
    scenery: Scenery, colour: Colour, theme: Theme, unit: float, size: float, variant: int
) -> Image.Image:
    pen = Pen(scenery.box[0] * max(size, 0.9), scenery.box[1] * max(size, 0.9), unit)
    scenery.draw(_Hand(pen, colour, theme, variant, Random(variant * 31 + round(size * 100))), size)
    return pen.sprite(scenery.fade and (scenery.fade[0] * size, scenery.fade[1] * size))
