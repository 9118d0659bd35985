"""Where things lie in a campaign's folder."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias
from zlib import crc32

from worldgen.errors import WorldgenError

PathLike: TypeAlias = str | os.PathLike[str]

SAVE = "campaign.db"
GM = "gm"
PLAYERS = "players"
GM_MARK, PLAYERS_MARK = ".worldgen-gm", ".worldgen-players"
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


def refuse_players_folder(folder: PathLike) -> None:
    """Handouts are often shared, so one forgotten `--player` must not put the GM's files in their place."""
    if os.path.lexists(Path(folder, PLAYERS_MARK)):
        raise WorldgenError(
            f"{folder} holds the players' files, and the GM's would give them every secret. "
            "Add --player if the command takes it, or name another folder."
        )


def refuse_gm_folder(folder: PathLike) -> None:
    """The players' files would replace only some of the GM's, and the rest would be handed out with them."""
    if os.path.lexists(Path(folder, GM_MARK)):
        raise WorldgenError(
            f"{folder} holds the GM's files, with every secret. Name another folder for the players'."
        )


def mark(folder: Path, player: bool) -> None:
    """Note whose files a folder holds."""
    from exports.folder import replace_files

    name, whom = (PLAYERS_MARK, "the players") if player else (GM_MARK, "the GM alone")
    if not os.path.lexists(folder / name):
        replace_files(folder, {name: f"These files are for {whom}.\n".encode()})
