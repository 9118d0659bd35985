"""A finished picture, which saves itself and shows itself in a notebook."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any

from PIL import Image

from exports.errors import ExportError
from exports.files.writing import write_file

Formats = Mapping[str, Mapping[str, Any]]
"""Pillow's options for saving, by file suffix."""

_JPEG = {"format": "JPEG", "quality": 90, "subsampling": 0}
_FORMATS: Formats = {
    # On painted ground, run lengths pack nearly as well as a search for repeats, and sooner.
    ".png": {"format": "PNG", "compress_level": 1, "compress_type": zlib.Z_RLE},
    ".jpg": _JPEG,
    ".jpeg": _JPEG,
    ".webp": {"format": "WEBP", "quality": 88, "method": 2},
    ".pdf": {"format": "PDF", "resolution": 240, "quality": 92, "creationDate": None, "modDate": None},
}
_NOTEBOOK_WIDTH = 1600


def encode(image: Image.Image, **options: Any) -> bytes:
    file = BytesIO()
    image.save(file, **options)
    return file.getvalue()


def save_image(
    image: Image.Image, path: str | PathLike[str], formats: Formats, handout: bool, **options: Any
) -> Path:
    """Write the format that the suffix names."""
    target = Path(path).expanduser()
    if target.suffix.lower() not in formats:
        raise ExportError(f"Cannot tell the format of {target.name!r}. End it in {', '.join(formats)}.")
    try:
        content = encode(image, **formats[target.suffix.lower()], **options)
    except (OSError, ValueError) as failure:
        raise ExportError(f"Cannot save this picture as {target.suffix}: {failure}. Try .png.") from None
    return write_file(target, content, handout)


@dataclass(frozen=True, repr=False)
class Picture:
    """A map, a chart or a contact sheet. `image` is a Pillow image."""

    image: Image.Image
    handout: bool = field(default=False, kw_only=True)
    """Whether it may be saved among the players' files."""

    def png(self) -> bytes:
        """The picture as the bytes of a PNG file."""
        return encode(self.image, **_FORMATS[".png"])

    def webp(self) -> bytes:
        """The same as a WebP file, which is lossy and far smaller."""
        return encode(self.image, **_FORMATS[".webp"])

    def save(self, path: str | PathLike[str]) -> Path:
        """Write a .png, .jpg, .webp or .pdf file, and return its path."""
        return save_image(self.image, path, _FORMATS, self.handout)

    def _repr_png_(self) -> bytes:
        # A notebook stores what it shows, and shows no more than a screen's width.
        preview = self.image.copy()
        preview.thumbnail((_NOTEBOOK_WIDTH, _NOTEBOOK_WIDTH), Image.Resampling.LANCZOS)
        return encode(preview, format="PNG")

    def __repr__(self) -> str:
        return f"<Picture {self.image.width} x {self.image.height}>"
