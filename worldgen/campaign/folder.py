"""Where things lie in a campaign's folder."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias
from zlib import crc32

from exports.audience import PLAYERS, SAVE
from worldgen.errors import WorldgenError

PathLike: TypeAlias = str | os.PathLike[str]

_LONGEST_STEM = 40
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def as_path(given: PathLike) -> Path:
    if not isinstance(given, str | os.PathLike) or "\0" in str(given):
        raise WorldgenError(f"{given!r} is not the name of a file or folder.")
    return Path(os.path.expanduser(given))  # noqa: PTH111 (Path.expanduser raises on "~name")


def find_save(place: PathLike = ".") -> Path:
    """The save that `place` means: itself, the one in that folder, or the only one directly below it."""
    path = as_path(place)
    try:
        if path.is_file():
            return path
        if (path / SAVE).is_file():
            return path / SAVE
        if not path.is_dir():
            raise WorldgenError(f"There is no folder {path}. Make a campaign with `worldgen new`.")
        below = sorted(path.glob(f"*/{SAVE}"))
    except OSError as error:
        raise WorldgenError(f"Could not look in {path}: {error.strerror}.") from None
    if not below:
        raise WorldgenError(
            f"There is no campaign in {path.absolute()}. "
            "Name its folder with -C, or make one with `worldgen new`."
        )
    if len(below) > 1:
        names = ", ".join(save.parent.name for save in below)
        raise WorldgenError(f"There are several campaigns here: {names}. Choose one with -C.")
    return below[0]


def file_name(name: str) -> str:
    """A name that every file system takes. One that loses more than its letter case gains a checksum."""
    plain = name.lower().replace(" ", "-")
    stem = re.sub(r"[^\w-]+", "", plain)[:_LONGEST_STEM]
    if stem == plain and "-" not in name and not _WINDOWS_DEVICES.fullmatch(stem):
        return stem
    return f"{stem}-{crc32(name.encode()):08x}".lstrip("-")


def players_folder(party: str, parties: Sequence[str]) -> str:
    return PLAYERS if len(parties) == 1 else f"{PLAYERS}/{file_name(party)}"
