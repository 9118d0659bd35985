"""Where things lie in a campaign's folder."""

from collections.abc import Sequence
from pathlib import Path

from exports.files.audience import PLAYERS, SAVE
from worldgen.base.errors import WorldgenError
from worldgen.base.paths import PathLike, as_path, file_name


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


def players_folder(party: str, parties: Sequence[str]) -> str:
    return PLAYERS if len(parties) == 1 else f"{PLAYERS}/{file_name(party)}"
