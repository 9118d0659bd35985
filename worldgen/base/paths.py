"""Paths as users give them, and file names that every system takes."""

import os
import re
from pathlib import Path
from typing import TypeAlias
from zlib import crc32

from worldgen.base.errors import WorldgenError

PathLike: TypeAlias = str | os.PathLike[str]

_LONGEST_STEM = 40
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def as_path(given: PathLike) -> Path:
    if not isinstance(given, str | os.PathLike) or "\0" in str(given):
        raise WorldgenError(f"{given!r} is not the name of a file or folder.")
    return Path(os.path.expanduser(given))  # noqa: PTH111 (Path.expanduser raises on "~name")


def file_name(name: str) -> str:
    """A name that every file system takes. One that loses more than its letter case gains a checksum."""
    plain = name.lower().replace(" ", "-")
    stem = re.sub(r"[^\w-]+", "", plain)[:_LONGEST_STEM]
    if stem == plain and "-" not in name and not _WINDOWS_DEVICES.fullmatch(stem):
        return stem
    return f"{stem}-{crc32(name.encode()):08x}".lstrip("-")
