"""A campaign's database: its checksums, its guard against stale commands, and its copies."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakSet
from zlib import crc32

from exports.once import Once
from worldgen.campaign.store import schema
from worldgen.campaign.store.database import Database
from worldgen.campaign.store.errors import DamagedSave, LostRace, SaveError, unwritable

_Result = TypeVar("_Result")


def sealed(json: bytes, label: str = "") -> tuple[str, int]:
    """A value and its checksum, to be stored side by side. SQLite itself notices no flipped bit."""
    return json.decode(), crc32(json, crc32(label.encode()))


class Save(Database):
    def __init__(self, path: Path | None = None) -> None:
        super().__init__(path)
        self._me = os.urandom(8).hex()
        self._revision_seen = 0
        self._thread = threading.local()
        self._promised: WeakSet[Once[Any]] = WeakSet()
        self.refusal: SaveError | None = None
        """Why nothing can be written, if this is a copy in memory of a file that could not be upgraded."""

    @classmethod
    def blank(cls) -> Save:
        save = cls()
        save.write(lambda: schema.reshape(save, schema.FORMAT))
        return save

    @classmethod
    def open(cls, path: Path) -> Save:
        return cls(path.absolute())._checked(path, lambda: path.stat().st_size)

    @classmethod
    def of(cls, image: bytes, name: object = "in memory") -> Save:
        """A save in memory, from the bytes of one."""
        save = cls()
        if image:
            save.alone(lambda: save.load(image))
        return save._checked(name, lambda: len(image))

    def _checked(self, name: object, size: Callable[[], int]) -> Save:
        def check() -> None:
            # The first read puts right a file that a killed program left half written.
            self.one("PRAGMA page_count")
            schema.inspect(self, name, size())
            self.catch_up()

        try:
            self.read(check)
        except SaveError:
            self.close()
            raise
        return self

    def later(self, work: Callable[[], _Result]) -> Callable[[], _Result]:
        """A read of what never changes, put off until it is wanted or the file is closed."""
        promise = Once(lambda: self.read(work))
        self._promised.add(promise)
        return promise

    def close(self) -> None:
        try:
            for promise in list(self._promised):
                promise()
        finally:
            self._promised.clear()
            super().close()

    @property
    def revision(self) -> int:
        """Every command, undo and redo raises it."""
        return self.number("revision")

    def catch_up(self) -> None:
        """Note that the user has now been shown how things stand. One thread's look is not another's."""
        self._revision_seen = self._thread.revision_seen = self.revision

    def change(self, work: Callable[[], _Result], expected_revision: int | None = None) -> _Result:
        """Refused if the save is not at the revision expected, or else has changed behind our back."""

        def guarded() -> _Result:
            revision = self.revision
            # The save itself says whose the last changes were, so an interrupt after a commit loses no race.
            ours = self.one("SELECT value FROM meta WHERE key = 'writer'") == self._me
            last_by_others = self.number("writer_since") if ours else revision
            if expected_revision is None:
                stale = getattr(self._thread, "revision_seen", self._revision_seen) < last_by_others
                self.catch_up()
            else:
                stale = expected_revision != revision
            if stale:
                raise LostRace(
                    f"Another program changed {self.path or 'the campaign'} first, so this command was not "
                    "carried out. Look at the status, and give it again if you still want it."
                )
            self.set("revision", revision + 1)
            self.set("writer", self._me)
            self.set("writer_since", last_by_others)
            return work()

        return self.write(guarded)

    def write(self, work: Callable[[], _Result]) -> _Result:
        if self.refusal:
            raise self.refusal.with_traceback(None)
        return super().write(work)

    def number(self, key: str) -> int:
        value = self.one("SELECT value FROM meta WHERE key = ?", key)
        if not isinstance(value, int):
            raise DamagedSave(self.path, f"its {key} is missing")
        return value

    def set(self, key: str, value: int | str) -> None:
        self.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", key, value)

    def unsealed(self, stored: object, crc: int, label: str = "") -> bytes:
        content = stored.encode() if isinstance(stored, str) else stored
        if not isinstance(content, bytes) or crc32(content, crc32(label.encode())) != crc:
            raise DamagedSave(self.path, "a checksum does not match")
        return content

    def check_whole(self) -> None:
        """No checksum shows a row that an index has lost. This does, but reads the whole file."""
        if self.path and self.one("PRAGMA integrity_check(1)") != "ok":
            raise DamagedSave(self.path, "its tables and their indexes disagree")

    def copy(self) -> Save:
        """The same campaign in memory, with no files of its own yet."""
        self.read(self.check_whole)
        twin = Save.of(self.image())
        twin.write(lambda: twin.run("DELETE FROM exports"))
        return twin

    def compacted(self) -> bytes:
        """An image with no trace of what has been deleted."""
        self.alone(lambda: self.run("VACUUM"))
        return self.image()

    def move_to(self, path: Path) -> None:
        super().move_to(path.absolute())
        self.refusal = None
        self.read(self.catch_up)

    def keep_a_copy(self) -> Path:
        """Beside the file, and named for its format. An earlier copy that differs is left as it is."""
        assert self.path
        image, stem = self.image(), f"{self.path.stem}.format-{schema.format_of(self)}"
        names = (self.path.with_name(f"{stem}{f'.{n}' * (n > 1)}{self.path.suffix}") for n in count(1))
        copy = next(name for name in names if not name.exists() or name.read_bytes() == image)
        if not copy.exists():
            publish(image, copy)
        return copy


def refuse_if_taken(path: Path) -> None:
    if os.path.lexists(path):
        raise SaveError(f"There is already a campaign in {path.parent}. Choose another folder.")


def publish(image: bytes, path: Path) -> None:
    """Write a save's file. It appears whole, and never in place of another."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.write(image)
                file.flush()
                os.fsync(file.fileno())
            refuse_if_taken(path)
            # SQLite would play the journal of a deleted save into the new one.
            path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
            try:
                path.hardlink_to(draft)
            except OSError:
                refuse_if_taken(path)
                draft.rename(path)  # Memory sticks have no hard links.
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise unwritable(path.parent, error) from None
