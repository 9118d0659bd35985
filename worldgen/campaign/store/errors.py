"""What can go wrong with a command or a save, in words that say which it is and what to do."""

import sqlite3

from worldgen.base.errors import WorldgenError

_GARBLED = ("Could not decode to UTF-8", "unsupported file format")


class SaveError(WorldgenError):
    """The save could not be read or written. It still holds its last good state."""


class DamagedSave(SaveError):
    """Part of the save is missing or garbled."""

    def __init__(self, name: object, detail: object) -> None:
        super().__init__(
            f"The save {name} is damaged ({detail}). Put back a copy, or rebuild it from a replay file."
        )


class NotASave(SaveError):
    """The file is some other program's."""

    def __init__(self, name: object) -> None:
        super().__init__(f"{name} is not a worldgen save. It was left as it is.")


class NewerSave(SaveError):
    """The save is in a format that only a later release reads."""

    def __init__(self, name: object, theirs: int, ours: int) -> None:
        super().__init__(
            f"{name} was saved by a newer worldgen, in format {theirs}; this one reads format {ours}. "
            "Upgrade worldgen to open it."
        )


class LostRace(SaveError):
    """Another program wrote to the save first, and this command was not saved."""


def unwritable(folder: object, error: OSError) -> SaveError:
    cause = "it is read-only" if isinstance(error, PermissionError) else error.strerror
    return SaveError(f"Could not save in {folder}: {cause}. Nothing was changed.")


def explained(error: sqlite3.Error, name: object) -> SaveError:
    """SQLite's complaint, as the user needs to hear it."""
    # The low byte is the primary code. Python's own complaints, such as bad UTF-8, carry none.
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_NOTADB:
            return NotASave(name)
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return LostRace(f"Another program is using {name}, so nothing was done. Try again when it ends.")
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return SaveError(
                f"Could not write {name}: the disk is full or failing ({error}). "
                "Nothing was changed. Free some space and try again."
            )
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return SaveError(
                f"Could not use {name}: it or its folder is read-only, or has been moved ({error}). "
                "Nothing was changed. Allow writing there, or copy the folder elsewhere."
            )
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_CONSTRAINT | sqlite3.SQLITE_MISMATCH:
            return DamagedSave(name, error)
    if str(error).startswith(_GARBLED):
        return DamagedSave(name, error)
    return SaveError(f"Could not use {name} ({error}). Nothing was changed.")
