"""The pale grid, the address in each hex, and highlighted hexes."""

import numpy as np
import polars as pl
from PIL import Image, ImageFilter

from exports.canvas import fields, strokes
from exports.canvas.layout import COLUMN_STEP, CORNER, Array, Layout, hex_under, on_plane
from exports.canvas.lettering import Lettering, Style
from exports.canvas.pen import Pen, oval, stamp_all, tinted
from exports.canvas.strokes import Stroke
from exports.picture.terrain.land import Land, within
from exports.picture.terrain.ways import NEIGHBOURS, centres, hex_sides
from exports.style.themes import DARK, LIGHTNESS, Colour, Theme, faded, mix

_LEAST_GRID_PIXELS, _LEAST_ADDRESS_PIXELS = 24, 46
_OPEN_GROUND = ("sea", "lake", "grass", "river", "dunes", "tundra")


def draw_grid(image: Image.Image, layout: Layout, theme: Theme) -> None:
    """One row of hexes is worked out exactly, and repeated down the picture."""
    size = layout.hex_pixels
    if size < _LEAST_GRID_PIXELS:
        return
    x = (np.arange(layout.width, dtype=np.float32)[None, :] + 0.5) / size + layout.origin.real
    y = (np.arange(size, dtype=np.float32)[:, None] + 0.5) / size + layout.origin.imag
    offset = x + 1j * y - on_plane(*hex_under(x, y))
    across, down = np.abs(offset.real), np.abs(offset.imag)
    to_side = (0.5 - np.maximum(down, across * COLUMN_STEP + down / 2)) * size
    # A dark thread in a pale line shows on forest and on sand alike.
    strength, half = min(1, size / 54) ** 1.5 * max(1, layout.pen) ** 0.7, 0.5 * layout.pen
    thread = faded(mix(theme.land_ink, theme.halo, 0.35), (0.4 if theme.washed else 0.55) * strength)
    rim = faded(theme.halo, 0.2 * strength)
    ramp = [(half - 0.4, thread), (half + 0.45, rim), (half + 0.8, rim), (half + 1.5, faded(rim, 0))]
    palette = fields.shades(ramp, np.arange(256) / 32)
    strip = Image.fromarray(palette.take(np.clip(to_side * 32, 0, 255).astype(np.uint8), axis=0))
    for top in range(0, layout.height, size):
        image.paste(strip, (0, top), strip)


def draw_addresses(image: Image.Image, land: Land, colours: Array, taken: Array, theme: Theme) -> None:
    """Dark on a pale hex and pale on a dark one. An address gives way to a name written across it."""
    layout = land.layout
    if layout.hex_pixels < _LEAST_ADDRESS_PIXELS:
        return
    size = round(10.5 * layout.pen)
    tops = (land.centres + complex(0.1 * size, 0.72 * size - layout.hex_pixels / 2)).round()
    clear = land.in_picture & ~land.sample(taken, tops[:, None] + np.array([-size, 0, size])).any(axis=1)
    dim = (colours[:-1] @ np.array(LIGHTNESS) < DARK)[clear]
    busy, tops = ~land.showing(*_OPEN_GROUND)[:-1][clear], tops[clear]
    dark, pale = sorted((theme.land_ink, theme.halo), key=sum)
    pads = [_pad(size, faded(colour, 0.45 if theme.washed else 0.9)) for colour in (pale, theme.outline)]
    stamp_all(image, pads, dim[busy].astype(int), tops[busy] - 0.1 * size)
    # Each column's and each row's half of an address is lettered just once.
    addresses = land.hexes["address"].filter(clear)
    for halves, side in (
        (addresses.str.extract(r"^([^.]*\.?)"), -1),
        (addresses.str.replace(r"^[^.]*\.?", ""), 1),
    ):
        parts = [Lettering(text, Style("semibold", size, dark)) for text in halves.unique().sort()]
        shifts = np.array([part.offset + side * part.advance / 2 for part in parts], complex)
        sprites = [
            tinted(mask, faded(ink, 0.72)) for mask in map(Lettering.mask, parts) for ink in (dark, pale)
        ]
        kinds = halves.rank("dense").to_numpy().astype(int) - 1
        stamp_all(image, sprites, 2 * kinds + dim, tops + shifts[kinds])


def _pad(size: int, colour: Colour) -> Image.Image:
    """A soft patch that quietens the trees or peaks behind an address."""
    mask = Image.new("L", (4 * size, 2 * size))
    mask.paste(255, (round(0.7 * size), round(0.5 * size), round(3.3 * size), round(1.5 * size)))
    return tinted(mask.filter(ImageFilter.GaussianBlur(0.16 * size)), colour)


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
