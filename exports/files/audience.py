"""Keeps the GM's files out of any folder that is handed to the players.

Only what is called a handout may be written there, so a new kind of file is the GM's until it says otherwise.
"""

import os
from pathlib import Path

from exports.errors import ExportError

GM_MARK, PLAYERS_MARK = ".worldgen-gm", ".worldgen-players"
SAVE, GM, PLAYERS = "campaign.db", "gm", "players"
"""What a campaign's own folder holds."""


def _is_handed_out(folder: Path) -> bool:
    own = folder.name.casefold() == PLAYERS and os.path.lexists(folder.parent / SAVE)
    return own or os.path.lexists(folder / PLAYERS_MARK)


def refuse_secrets_in(folder: Path) -> None:
    """A folder is shared whole, so all that lies below it counts, by whichever link it is reached."""
    for start in dict.fromkeys([Path(os.path.realpath(folder)), Path(os.path.abspath(folder))]):  # noqa: PTH100
        for holder in filter(_is_handed_out, (start, *start.parents)):
            raise ExportError(
                f"{holder} holds the players' files, and the GM's would give them every secret. "
                "Add --player if the command takes it, or write outside that folder."
            )


def refuse_handouts_in(folder: Path) -> None:
    """The players' files would replace only some of the GM's, and the rest would be handed out with them."""
    # Two levels find a campaign that was made here, without searching all of somebody's home folder.
    patterns = (f"{'*/' * depth}{name}" for depth in range(3) for name in (GM_MARK, SAVE))
    if any(next(folder.glob(pattern), None) for pattern in patterns):
        raise ExportError(
            f"{folder} holds the GM's files, with every secret. Name another folder for the players'."
        )


def mark(handout: bool) -> dict[str, bytes]:
    """The file that says whose a folder is."""
    name, whom = (PLAYERS_MARK, "the players") if handout else (GM_MARK, "the GM alone")
    return {name: f"These files are for {whom}.\n".encode()}
