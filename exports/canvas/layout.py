"""Where each hex falls in a picture.

Drawing works in two spaces. The plane is measured in hexes and is the same for every picture of a
map, so whatever is keyed on it stays put when the area or the scale changes. Pixels are one picture's.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Area = tuple[int, int, int, int]
"""First column, first row, last column, last row."""

COLUMN_STEP = math.sqrt(3) / 2
CORNER = 1 / math.sqrt(3)
USUAL_HEX_PIXELS = 54


def on_plane(cols: ArrayLike, rows: ArrayLike) -> Array:
    """The centres of hexes, as complex numbers: x is the real part, and y (downwards) the imaginary."""
    columns = np.asarray(cols)
    return np.asarray(columns * COLUMN_STEP + 1j * (np.asarray(rows) + (columns % 2 == 0) / 2))


def hex_under(x: Array, y: Array) -> tuple[Array, Array]:
    """The column and row at points of the plane: the nearer of an odd and an even column's centre."""
    across = x / COLUMN_STEP
    odd_col, odd_row = np.floor(across / 2) * 2 + 1, np.rint(y)
    even_col, even_row = np.rint(across / 2) * 2, np.floor(y)
    is_odd = 1.5 * np.abs(across - odd_col) + np.abs(y - odd_row) < 1
    return np.where(is_odd, odd_col, even_col).astype(np.int32), np.where(is_odd, odd_row, even_row).astype(
        np.int32
    )


@dataclass(frozen=True)
class Layout:
    """Flat-top hexes, `hex_pixels` across the flats, whose bounding box starts at `left`, `top`."""

    first_col: int
    first_row: int
    last_col: int
    last_row: int
    hex_pixels: int
    left: int = 0
    top: int = 0

    @property
    def width(self) -> int:
        return math.ceil(((self.last_col - self.first_col) * COLUMN_STEP + 2 * CORNER) * self.hex_pixels)

    @property
    def height(self) -> int:
        return math.ceil((self.last_row - self.first_row + 1.5) * self.hex_pixels)

    @property
    def origin(self) -> complex:
        """The point of the plane at the top left of the hexes' bounding box."""
        return complex(self.first_col * COLUMN_STEP - CORNER, self.first_row - 0.5)

    @property
    def pen(self) -> float:
        """The size of lines and lettering: about 1 at the usual scale, and slower to change than hexes."""
        return float(max(0.55, (self.hex_pixels / 61) ** 0.55))

    def pixels(self, points: Array) -> Array:
        """Points of the plane as pixels, both as complex numbers."""
        pixels: Array = (points - self.origin) * self.hex_pixels + complex(self.left, self.top)
        return pixels

    def centre(self, cols: ArrayLike, rows: ArrayLike) -> tuple[Array, Array]:
        """The x and y of the centre of a hex, or of many."""
        points = self.pixels(on_plane(cols, rows))
        return points.real, points.imag
