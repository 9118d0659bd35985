"""The colours of the three themes. Art is painted in daylight colours, which a theme then tones."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from PIL import ImageColor

from exports.errors import ExportError

Colour = tuple[int, ...]
"""Red, green and blue from 0 to 255, and sometimes opacity."""

LIGHTNESS = (0.3, 0.59, 0.11)
"""How much red, green and blue each count towards a grey."""
DARK = 125
"""On ground darker than this grey, pale letters read better."""
WHITE, BLACK = (255, 255, 255), (0, 0, 0)


def rgb(text: str) -> Colour:
    return ImageColor.getrgb(text)[:3]


def mix(start: Colour, end: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(start, end, strict=True))


def faded(colour: Colour, opacity: float) -> Colour:
    return (*colour[:3], round(255 * opacity))


def grey(colour: Colour) -> Colour:
    return (round(sum(weight * part for weight, part in zip(LIGHTNESS, colour, strict=False))),) * 3


def is_dark(colour: Colour) -> bool:
    return grey(colour)[0] < DARK


def _in_ink(colour: Colour) -> Colour:
    """Only shadows take ink."""
    return (max(0, min(255, grey(colour)[0] * 5 // 2 - 90)),) * 3


def _dimmed(channel: int, darkest: int, brightest: int) -> int:
    return round(darkest + (brightest - darkest) * math.pow(channel / 255, 1.5))


def _by_moonlight(colour: Colour) -> Colour:
    red, green, blue = mix(colour, grey(colour), 0.3)
    return _dimmed(red, 2, 88), _dimmed(green, 8, 108), _dimmed(blue, 24, 128)


@dataclass(frozen=True)
class Theme:
    tone: Callable[[Colour], Colour]
    symbol_tone: Callable[[Colour], Colour]
    paper: Colour
    ink: Colour
    halo: Colour
    outline: Colour
    accent: Colour
    border: Colour
    water_ink: Colour
    land_ink: Colour
    secret_ink: Colour
    road: Colour
    road_edge: Colour
    highlight: Colour
    faction: Colour
    grid: Colour
    trails: tuple[Colour, ...]
    washed: bool = True
    """Whether the ground is coloured at all."""
    glows: bool = False
    font: str | None = None
    """The path of a font of the user's, for letters that ours lack."""


THEMES = {
    "atlas": Theme(
        tone=lambda colour: colour,
        symbol_tone=lambda colour: colour,
        paper=rgb("#f4ecd6"),
        ink=rgb("#2b2118"),
        halo=rgb("#fbf5e2"),
        outline=rgb("#33271c"),
        accent=rgb("#8e2a25"),
        border=rgb("#a3262e"),
        water_ink=rgb("#1c4a68"),
        land_ink=rgb("#45361f"),
        secret_ink=rgb("#573366"),
        road=rgb("#f8e6b4"),
        road_edge=rgb("#74492a"),
        highlight=rgb("#d4145a"),
        faction=rgb("#4b2a7b"),
        grid=rgb("#2f2a1e"),
        trails=(rgb("#c8201c"), rgb("#1d3fa8"), rgb("#1f1a17"), rgb("#e07b00"), rgb("#8a2fa0")),
    ),
    "ink": Theme(
        tone=_in_ink,
        symbol_tone=_in_ink,
        paper=WHITE,
        ink=BLACK,
        halo=WHITE,
        outline=BLACK,
        accent=BLACK,
        border=BLACK,
        water_ink=BLACK,
        land_ink=BLACK,
        secret_ink=(50, 50, 50),
        road=WHITE,
        road_edge=BLACK,
        highlight=BLACK,
        faction=BLACK,
        grid=(70, 70, 70),
        trails=(BLACK, (110, 110, 110), (60, 60, 60), (160, 160, 160)),
        washed=False,
    ),
    "night": Theme(
        tone=_by_moonlight,
        symbol_tone=lambda colour: mix(colour, _by_moonlight(colour), 0.25),
        paper=rgb("#0d1424"),
        ink=rgb("#f1e6c8"),
        halo=rgb("#080d1a"),
        outline=rgb("#050912"),
        accent=rgb("#e8b86a"),
        border=rgb("#d9799a"),
        water_ink=rgb("#9fcdf0"),
        land_ink=rgb("#c5d6cf"),
        secret_ink=rgb("#b7a4dc"),
        road=rgb("#b69a66"),
        road_edge=rgb("#151522"),
        highlight=rgb("#ff7ab0"),
        faction=rgb("#c9a8ff"),
        grid=rgb("#b4c6d8"),
        trails=(rgb("#ff6a55"), rgb("#8fb4ff"), rgb("#ffffff"), rgb("#ffc14d"), rgb("#df8cf5")),
        glows=True,
    ),
}


def theme_named(name: str) -> Theme:
    try:
        return THEMES[str(name).strip().lower()]
    except KeyError:
        raise ExportError(f"There is no theme {name!r}. Choose from {', '.join(THEMES)}.") from None
