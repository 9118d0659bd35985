"""The save's note of which formats each of the campaign's folders has, and of when they were written."""

from collections.abc import Iterable

from worldgen.campaign.store.save import Save

UNFINISHED = 0
"""In place of a step: some of the files may be new, and some old."""


class ExportNotes:
    def __init__(self, save: Save) -> None:
        self._save = save

    def formats(self) -> dict[str, list[str]]:
        """By folder."""
        folders: dict[str, list[str]] = {}
        for folder, kind in self._save.rows("SELECT folder, format FROM exports"):
            folders.setdefault(str(folder), []).append(kind)
        return folders

    def older_than(self, step: int) -> list[str]:
        return [
            str(folder) for (folder,) in self._save.rows("SELECT folder FROM exports WHERE step != ?", step)
        ]

    def note(self, files: Iterable[tuple[str, str]], step: int) -> None:
        """`files` are pairs of a folder and a format."""
        rows = [(folder, kind, step) for folder, kind in files]
        self._save.run_each("INSERT OR REPLACE INTO exports VALUES (?, ?, ?)", rows)

    def forget(self, folders: Iterable[str]) -> None:
        self._save.run_each("DELETE FROM exports WHERE folder = ?", [(folder,) for folder in folders])
