"""Any picture that Pillow opens, upright and at a size that is quick to study."""

import io
import warnings
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from worldgen.base.errors import WorldgenError
from worldgen.grid.cells import Column

_WORKING_SIDE = 800
_LEAST_SIDE = 200
_DEEP_MODES = ("I", "I;16", "I;16B", "I;16L", "F")
_NO_DATA = 30_000
"""Elevation files mark a gap with a number this far below zero, or further."""


@dataclass(frozen=True)
class Drawing:
    kind: str
    """The format's name."""
    grey: Image.Image
    """At full size, on white."""
    colours: Column
    """Rows of red, green and blue from 0 to 1, at the working size, on white."""
    opaque: Column
    zero: float | None = None
    """The shade that stood for 0, in a file of heights that go below it."""


def open_picture(content: bytes, suffix: str) -> Drawing | None:
    """None for what is not a picture, and is not named like one."""
    named = Image.registered_extensions().get(suffix)
    # To open PostScript, Pillow would run Ghostscript on it.
    formats = [name for name in Image.OPEN if name != "EPS"]
    try:
        with warnings.catch_warnings(action="ignore"):
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            with Image.open(io.BytesIO(content), formats=formats) as opened:
                return _drawing(opened.format or "", ImageOps.exif_transpose(opened))
    except (Image.DecompressionBombWarning, Image.DecompressionBombError):
        raise WorldgenError(f"The picture has over {Image.MAX_IMAGE_PIXELS:,} pixels. Shrink it.") from None
    except (OSError, SyntaxError, ValueError, EOFError, NotImplementedError) as failure:
        if isinstance(failure, UnidentifiedImageError) and named not in formats:
            return None
        raise WorldgenError("Not a readable picture: it is damaged or cut short. Save it again.") from None


def _drawing(kind: str, image: Image.Image) -> Drawing:
    scale = min(max(max(image.size), _LEAST_SIDE), _WORKING_SIDE) / max(image.size)
    size = (max(round(image.width * scale), 8), max(round(image.height * scale), 8))
    if image.mode in _DEEP_MODES:
        return _deep(kind, image, size)
    clear = image.convert("RGBA")
    on_white = Image.alpha_composite(Image.new("RGBA", clear.size, "white"), clear).convert("RGB")
    colours = np.asarray(on_white.resize(size, Image.Resampling.BOX)) / 255
    opaque = np.asarray(clear.getchannel("A").resize(size, Image.Resampling.BOX)) > 63
    return Drawing(kind, on_white.convert("L"), colours, opaque)


def _deep(kind: str, image: Image.Image, size: tuple[int, int]) -> Drawing:
    """More than 256 shades, which may be metres and fill any part of their range."""
    values = np.asarray(image, np.float32)
    known = np.isfinite(values) & (values > -_NO_DATA)
    least, most = (float(values[known].min()), float(values[known].max())) if known.any() else (0, 0)
    shades = (np.where(known, values, least) - least) / (most - least or 1)
    small = np.asarray(Image.fromarray(shades).resize(size, Image.Resampling.BOX), float)
    grey = values / 256 if image.mode == "I;16" and most - least > 10_000 else shades * 255
    zero = -least / (most - least) if least < 0 < most else None
    return Drawing(
        kind, Image.fromarray(grey.astype(np.uint8)), np.dstack([small] * 3), np.ones_like(small, bool), zero
    )
