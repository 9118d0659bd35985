"""A picture of dark land on a light sea, as cells."""

import io
import math
import warnings

import numpy as np
from PIL import Image, ImageOps

from worldgen.base import limits
from worldgen.base.errors import WorldgenError
from worldgen.grid import lattice
from worldgen.grid.cells import Column
from worldgen.model.settings import DEFAULT_SIZE

SKETCH_SUFFIXES = (".png", ".jpg", ".jpeg")
_COLUMN_WIDTH = math.sqrt(3) / 2
_LEAST_CONTRAST = 40
_SAMPLES = 4
"""Down each hex. An even number, so that the lowered columns have samples of their own."""


def cells_of_sketch(
    content: bytes, home: int, size: tuple[int, int] | None
) -> tuple[Column, tuple[int, int]]:
    """The land's cells on a map round `home`, and that map's size. The sketch keeps its proportions."""
    grey = _greyscale(content)
    if size is None:
        rows = math.sqrt(math.prod(DEFAULT_SIZE) * _COLUMN_WIDTH * grey.height / grey.width)
        width, height = (
            min(max(round(side), 1), limits.MAP_SIDE) for side in (math.prod(DEFAULT_SIZE) / rows, rows)
        )
        size = (width, height)
    window = lattice.regular_window(home, size)

    hexes_per_pixel = min(size[0] * _COLUMN_WIDTH / grey.width, size[1] / grey.height)
    across = max(round(grey.width * hexes_per_pixel / _COLUMN_WIDTH), 1)
    down = max(round(grey.height * hexes_per_pixel * _SAMPLES), 1)
    shrunk = np.asarray(grey.resize((across, down), Image.Resampling.BOX), float)
    page = np.full(((size[1] + 1) * _SAMPLES, size[0]), shrunk.max())
    top, left = (size[1] * _SAMPLES - down) // 2, (size[0] - across) // 2
    page[top : top + down, left : left + across] = shrunk

    cols, rows_ = lattice.every_hex(window)
    first = (rows_ - 1) * _SAMPLES + (cols % 2 == 0) * (_SAMPLES // 2)
    shade = page[first + np.arange(_SAMPLES)[:, None], cols - 1].mean(axis=0)
    darkest, lightest = grey.getextrema()
    land = shade < (darkest + shrunk.max()) / 2
    if lightest - darkest < _LEAST_CONTRAST:  # type: ignore[operator]
        raise WorldgenError("The sketch is all one shade. Draw the land dark on a light sea.")
    if not land.any():
        raise WorldgenError(
            "No dark area of the sketch is as large as a hex. Fill the land in (an outline is not enough), "
            "or ask for a larger size."
        )
    return lattice.cells_at(window, cols[land], rows_[land]), size


def _greyscale(content: bytes) -> Image.Image:
    """Upright, as a camera meant it, with whatever is transparent taken for sea."""
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            upright = ImageOps.exif_transpose(Image.open(io.BytesIO(content), formats=("PNG", "JPEG")))
    except (Image.DecompressionBombWarning, Image.DecompressionBombError):
        raise WorldgenError(
            f"The sketch has more than {Image.MAX_IMAGE_PIXELS:,} pixels. Shrink it."
        ) from None
    except (OSError, SyntaxError, ValueError):
        raise WorldgenError("Not a readable PNG or JPEG picture.") from None
    if upright.mode == "I;16":
        upright = upright.point(lambda level: level / 256)
    coloured = upright.convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", coloured.size, "white"), coloured).convert("L")
