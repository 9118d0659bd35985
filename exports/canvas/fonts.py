"""The maps' two families of type, and a font of the user's for the letters that they lack."""

import os
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from pathlib import Path

from PIL import ImageFont

from exports.errors import ExportError

FontFile = str | os.PathLike[str]

_FACES = {
    "regular": "Regular",
    "italic": "Italic",
    "semibold": "SemiBold",
    "semibold italic": "SemiBoldItalic",
    "bold": "Bold",
}
# Font files by face. Crimson Text has the Latin alphabets; EB Garamond adds Greek and Cyrillic.
_FAMILIES = {
    "fontpkg_crimson_text": {face: f"CrimsonText-{name}.ttf" for face, name in _FACES.items()},
    "fontpkg_eb_garamond": {face: f"EBGaramond{'-Italic' * ('italic' in face)}[wght].ttf" for face in _FACES},
}
_USUAL_FAMILY = next(iter(_FAMILIES))
_TRIAL_SIZE = 24


@lru_cache(maxsize=128)
def opened(family: str, face: str, size: int) -> ImageFont.FreeTypeFont:
    """`family` is one of ours, or the path of the user's font, whose script may need shaping."""
    if family not in _FAMILIES:
        return ImageFont.truetype(family, size)
    path = str(files(family) / "files" / _FAMILIES[family][face])
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def checked_font(file: FontFile | None) -> str | None:
    """The whole path of a user's font, once it is known to open."""
    if file is None:
        return None
    if not isinstance(file, str | os.PathLike) or not Path(file).expanduser().is_file():
        raise ExportError(f"There is no font file {file!s}. Give the path of a .ttf, .otf or .ttc.")
    path = str(Path(file).expanduser().resolve())
    try:
        ImageFont.FreeTypeFont(path, _TRIAL_SIZE)
    except OSError as failure:
        raise ExportError(f"Cannot read {file} as a font: {failure}. Give a .ttf, .otf or .ttc.") from None
    return path


@cache
def family_with(letter: str, font: str | None) -> str | None:
    """The first family that has a letter: ours, and then the user's `font`."""
    if letter.isascii():
        return _USUAL_FAMILY
    for family in filter(None, (*_FAMILIES, font)):
        trial = opened(family, "regular", _TRIAL_SIZE)
        if bytes(trial.getmask(letter)) != bytes(trial.getmask("\uffff")):
            return family
    return None


def pieces(line: str, font: str | None) -> list[tuple[str, str]]:
    """A line as the pieces that are set one by one, each with its family.

    Our letters stand alone. A run in the user's font stays whole, since it may join up or read leftwards.
    """
    families = [family_with(letter, font) or _USUAL_FAMILY for letter in line]
    if font not in families:
        return list(zip(line, families, strict=True))
    for at, letter in enumerate(line[1:], 1):
        is_link = letter == " " or unicodedata.category(letter) in ("Mn", "Cf")
        if is_link and families[at - 1] == font and families[at + 1 : at + 2] in ([], [font]):
            families[at] = font
    found: list[tuple[str, str]] = []
    for family, run in groupby(zip(line, families, strict=True), lambda piece: piece[1]):
        letters = "".join(letter for letter, _ in run)
        found += [(piece, family) for piece in ([letters] if family == font else letters)]
    return found
