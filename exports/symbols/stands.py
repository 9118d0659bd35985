"""How each terrain's drawings stand in one hex. They keep inside its sides, and below its address."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from PIL import Image

from exports.style.themes import Colour, Theme
from exports.symbols.terrain_art import SCENERY, terrain_sprite

VARIANTS = 4


class Stand(NamedTuple):
    """One drawing's place from the hex's centre, in hexes, and its scale."""

    place: complex
    scale: float
    variant: int = 0


class Arrangement(NamedTuple):
    usual: list[Stand]
    tight: list[Stand] = []
    """Smaller drawings, for a hex in which a road, a river or the shore leaves no room for those."""
    shake: float = 0.018


def _rows(scale: float, *rows: tuple[float, ...]) -> list[Stand]:
    """Each row is its height and then each place along it."""
    return [Stand(complex(x, y), scale) for y, *across in rows for x in across]


_WOOD = Arrangement(
    _rows(0.92, (-0.1, -0.24, 0, 0.24), (0.08, -0.36, -0.12, 0.12, 0.36), (0.28, -0.21, 0, 0.21))
)
_FIRS = Arrangement(
    _rows(0.95, (-0.06, -0.3, -0.1, 0.1, 0.3), (0.11, -0.37, -0.19, 0, 0.19, 0.37), (0.28, -0.18, 0.01, 0.2))
)
_RANGE = Arrangement(
    [Stand(0.14j, 1.02)], _rows(0.52, (-0.03, -0.25, 0.25), (0.06, 0), (0.28, -0.15, 0.15)), 0.012
)
_HILLS = Arrangement(
    _rows(0.9, (-0.07, -0.15), (0.05, 0.2), (0.26, -0.07)),
    _rows(0.62, (-0.08, -0.25, 0.25), (0.08, 0), (0.14, -0.3, 0.3), (0.33, -0.13, 0.13)),
    0.03,
)
_SPARSE = Arrangement(_rows(1.1, (-0.07, -0.24), (-0.02, 0.25), (0.25, -0.04)), shake=0.07)
ARRANGEMENTS = {
    "trees": _WOOD,
    "bare trees": _WOOD,
    "conifers": _FIRS,
    "snowy conifers": _FIRS,
    "palms": Arrangement(
        _rows(0.92, (-0.07, -0.22, 0.2), (0.04, 0), (0.11, -0.32, 0.32), (0.27, -0.14, 0.14))
    ),
    "peaks": _RANGE,
    "snow": _RANGE,
    "hills": _HILLS,
    "snowy hills": _HILLS,
    "canyon": _HILLS,
    "dunes": _HILLS._replace(tight=[]),
    "drifts": Arrangement(_rows(0.85, (-0.02, -0.14), (0.22, 0.1)), shake=0.06),
    "grass": _SPARSE,
    "river": _SPARSE,
    "tundra": _SPARSE,
    "cracks": _SPARSE,
    "ice": _SPARSE,
    "floes": _SPARSE,
    "reeds": Arrangement(_rows(0.95, (-0.08, -0.19, 0.2), (0.12, -0.31, 0.02, 0.33), (0.31, -0.13, 0.15))),
    "farms": Arrangement(_rows(0.9, (-0.12, -0.2, 0.16), (0.06, -0.32, 0, 0.32), (0.28, -0.15, 0.17))),
}


def shaken(symbol: str, stands: list[Stand], variant: int) -> list[Stand]:
    """The stands of one variant of a hex, back to front. Every other variant is a mirror image."""
    chance, shake, side = Random(variant), ARRANGEMENTS[symbol].shake, (-1) ** variant
    moved = [
        Stand(
            complex(side * place.real, place.imag)
            + shake * complex(2 * chance.random() - 1, 2 * chance.random() - 1),
            scale,
            (variant + number * 3) % VARIANTS,
        )
        for number, (place, scale, _) in enumerate(stands)
    ]
    return sorted(moved, key=lambda stand: stand.place.imag)


def stand_sprite(symbol: str, stand: Stand, colour: Colour, theme: Theme, hex_pixels: int) -> Image.Image:
    return terrain_sprite(SCENERY[symbol], colour, theme, hex_pixels * stand.scale, 1, stand.variant)


@lru_cache(maxsize=256)
def clump(symbol: str, colour: Colour, theme: Theme, hex_pixels: int, variant: int = 0) -> Image.Image:
    """All that stands in a hex with nothing in the way, on a sheet centred on the hex."""
    sheet = Image.new("RGBA", (2 * round(0.6 * hex_pixels), 2 * round(0.52 * hex_pixels)))
    for stand in shaken(symbol, ARRANGEMENTS[symbol].usual, variant) if symbol in ARRANGEMENTS else ():
        sprite = stand_sprite(symbol, stand, colour, theme, hex_pixels)
        corner = stand.place * hex_pixels + (complex(*sheet.size) - complex(*sprite.size)) / 2
        sheet.alpha_composite(sprite, (round(corner.real), round(corner.imag)))
    return sheet
