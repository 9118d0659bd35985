"""The grid, the address in each hex, and highlighted hexes."""

from functools import lru_cache

import numpy as np
import polars as pl
from PIL import Image, ImageFilter

from exports.canvas import strokes
from exports.canvas.layout import COLUMN_STEP, CORNER, Array, Layout, hex_under, on_plane
from exports.canvas.lettering import Lettering, Style
from exports.canvas.pen import Pen, oval, stamp_all, tinted
from exports.canvas.strokes import Stroke
from exports.picture.terrain.land import Land, within
from exports.picture.terrain.ways import NEIGHBOURS, centres, hex_sides
from exports.style.themes import DARK, LIGHTNESS, WHITE, Theme, faded, mix

_LEAST_ADDRESS_PIXELS = 40
_ON_LAND, _AT_SEA, _IN_FOG = 255, 105, 130
"""How strong the grid is."""


def draw_grid(image: Image.Image, land: Land, offshore: Array, theme: Theme) -> None:
    """One row of hexes is worked out exactly, and repeated down the picture."""
    layout, size = land.layout, land.layout.hex_pixels
    if not land.hex_by_hex:
        return
    x = (np.arange(layout.width, dtype=np.float32)[None, :] + 0.5) / size + layout.origin.real
    y = (np.arange(size, dtype=np.float32)[:, None] + 0.5) / size + layout.origin.imag
    offset = x + 1j * y - on_plane(*hex_under(x, y))
    across, down = np.abs(offset.real), np.abs(offset.imag)
    to_side = (0.5 - np.maximum(down, across * COLUMN_STEP + down / 2)) * size
    opacity = (0.62 if theme.washed else 0.8) * (0.7 if theme.glows else 1) * min(1, size / 48) ** 0.6
    line = np.clip(0.72 * layout.pen + 0.5 - to_side, 0, 1) * opacity
    rows, cols = np.nonzero(line)
    inked = line[rows, cols]
    strength = np.select([land.unknown, offshore > 0], [_IN_FOG, _AT_SEA], _ON_LAND).astype(np.uint8)
    strip = np.zeros(line.shape, np.uint8)
    for top in range(0, layout.height, size):
        cells = np.minimum((rows + top) // land.cell_pixels, len(strength) - 1), cols // land.cell_pixels
        strip[rows, cols] = inked * strength[cells]
        image.paste(theme.grid, (0, top), Image.fromarray(strip))


def _address_size(land: Land) -> int:
    """As large as fits under the top of a hex."""
    longest = max(5, land.hexes["address"].str.len_chars().to_numpy().max(initial=0))
    return round(min(14 * land.layout.pen, 1.32 * land.layout.hex_pixels / longest))


def draw_addresses(
    image: Image.Image, land: Land, colours: Array, taken: Array, crossed: Array, theme: Theme
) -> None:
    """Dark on a pale hex and pale on a dark one. An address gives way to a name written across it.

    Where a line has `crossed` it, it lies on a patch of its hex's colour.
    """
    layout = land.layout
    if layout.hex_pixels < _LEAST_ADDRESS_PIXELS:
        return
    size = _address_size(land)
    tops = (land.centres + complex(0.12 * size, 0.66 * size - layout.hex_pixels / 2)).round()
    spots = tops[:, None] + np.linspace(-1, 1, 7) * size
    clear = land.in_picture & ~land.sample(taken, spots).any(axis=1)
    at_sea = land.showing("sea")[:-1]
    padded = clear & land.sample(crossed, spots).any(axis=1) & ~at_sea
    grounds, kinds = np.unique(colours[:-1][padded], axis=0, return_inverse=True)
    pads = [tinted(_pad(size), tuple(colour)) for colour in grounds.tolist()]
    stamp_all(image, pads, kinds.ravel(), tops[padded] - 0.12 * size)

    dark, pale = (theme.outline, theme.ink) if theme.glows else (theme.ink, WHITE)
    inks = [faded(ink, opacity) for opacity in (0.92, 0.55) for ink in (dark, pale)]
    ink_of = ((colours[:-1] @ np.array(LIGHTNESS) < DARK) + 2 * at_sea)[clear]
    # Each column's and each row's half of an address is lettered just once.
    addresses = land.hexes["address"].filter(clear)
    for halves, side in (
        (addresses.str.extract(r"^([^.]*\.?)"), -1),
        (addresses.str.replace(r"^[^.]*\.?", ""), 1),
    ):
        parts = [Lettering(text, Style("bold", size, dark)) for text in halves.unique().sort()]
        shifts = np.array([part.offset + side * part.advance / 2 for part in parts], complex)
        sprites = [tinted(mask, ink) for mask in map(Lettering.mask, parts) for ink in inks]
        kinds = halves.rank("dense").to_numpy().astype(int) - 1
        stamp_all(image, sprites, len(inks) * kinds + ink_of, tops[clear] + shifts[kinds])


@lru_cache(maxsize=8)
def _pad(size: int) -> Image.Image:
    mask = Image.new("L", (4 * size, 2 * size))
    mask.paste(235, (round(0.75 * size), round(0.55 * size), round(3.25 * size), round(1.45 * size)))
    return mask.filter(ImageFilter.GaussianBlur(0.07 * size))


def highlight_sprite(hex_pixels: float, theme: Theme) -> Image.Image:
    pen = Pen(2 * CORNER, 1, hex_pixels)
    pen.fill(oval(0, CORNER, sides=6), faded(mix(theme.highlight, theme.halo, 0.55), 0.5))
    return pen.sprite()


def draw_highlight(image: Image.Image, layout: Layout, hexes: pl.DataFrame, theme: Theme) -> None:
    """A tint over each hex, and a line round each group of them."""
    middles = np.unique(centres(within(hexes, layout, 1)))
    tint = highlight_sprite(layout.hex_pixels, theme)
    stamp_all(image, [tint], np.zeros(len(middles), int), layout.pixels(middles))
    beside: Array = middles[:, None] + NEIGHBOURS
    inner, sides = np.nonzero(~np.isin(on_plane(*hex_under(beside.real, beside.imag)), middles))
    ends = hex_sides(middles[inner], NEIGHBOURS[sides])
    start, end = (layout.pixels(point) for point in ends)
    overshoot = (end - start) / (CORNER * layout.hex_pixels) * layout.pen
    pieces = np.stack([start - overshoot, end + overshoot], axis=1)
    strokes.draw_line(image, pieces, 5.5 * layout.pen, Stroke(theme.highlight, theme.halo, layout.pen))
