"""The SQLite file: its schema, its transactions and its checksums. docs/saves.md describes the format."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from threading import RLock
from typing import Any
from zlib import crc32

from worldgen.campaign.faults import DamagedSave, LostRace, NewerSave, NotASave, SaveError, explained
from worldgen.errors import WorldgenError

FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"WGEN", "big")
_PATIENCE_SECONDS = 5.0
_SCHEMA = (
    "CREATE TABLE meta (key TEXT PRIMARY KEY, value NOT NULL)",
    "CREATE TABLE shelf (key TEXT PRIMARY KEY, content BLOB NOT NULL, crc INTEGER NOT NULL)",
    "CREATE TABLE commands (id INTEGER PRIMARY KEY, party TEXT NOT NULL, command TEXT NOT NULL,"
    " crc INTEGER NOT NULL)",
    "CREATE TABLE steps (id INTEGER PRIMARY KEY, parent INTEGER, command INTEGER NOT NULL,"
    " live INTEGER NOT NULL, party TEXT NOT NULL, day INTEGER NOT NULL, record TEXT NOT NULL,"
    " crc INTEGER NOT NULL)",
    "CREATE INDEX steps_by_life ON steps (live)",
    "CREATE INDEX steps_by_day ON steps (party, day) WHERE live",
    "CREATE TABLE facts (step INTEGER NOT NULL, topic TEXT NOT NULL, key TEXT NOT NULL,"
    " value TEXT NOT NULL, crc INTEGER NOT NULL)",
    "CREATE UNIQUE INDEX facts_by_key ON facts (topic, key, step)",
    "CREATE TABLE exports (folder TEXT NOT NULL, format TEXT NOT NULL, step INTEGER NOT NULL,"
    " PRIMARY KEY (folder, format))",
)


def sealed(json: bytes, label: str = "") -> tuple[str, int]:
    """A value and its checksum, to be stored side by side. SQLite itself notices no flipped bit."""
    return json.decode(), crc32(json, crc32(label.encode()))


class Save:
    """One database, in memory or on disk. Every use of it lies inside one of its transactions."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._lock = RLock()
        self._depth = 0
        self._revision_seen: int | None = None
        self._closed = False
        target = f"{path.absolute().as_uri()}?mode=rw" if path else ":memory:"
        with self._explaining():
            self._db = sqlite3.connect(
                target, timeout=_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False, uri=True
            )
            self._db.execute("PRAGMA trusted_schema = OFF")

    def __del__(self) -> None:
        if hasattr(self, "_db"):
            self._db.close()

    @classmethod
    def blank(cls) -> Save:
        save = cls()
        save.run(f"PRAGMA application_id = {_APPLICATION_ID}")
        save.run(f"PRAGMA user_version = {FORMAT}")
        for statement in _SCHEMA:
            save.run(statement)
        save.set("revision", 0)
        return save

    @classmethod
    def open(cls, path: Path) -> Save:
        save = cls(path.absolute())
        try:
            with save.fetching():
                save._inspect(path)
            with save.reading():
                return save
        except SaveError:
            save.close()
            raise

    def _inspect(self, path: Path) -> None:
        if not self.one("PRAGMA page_count"):
            raise DamagedSave(path, "it is empty")
        if self.one("PRAGMA application_id") != _APPLICATION_ID:
            raise NotASave(path)
        if (version := self.one("PRAGMA user_version")) > FORMAT:
            raise NewerSave(path, version, FORMAT)
        if path.stat().st_size % self.one("PRAGMA page_size"):
            raise DamagedSave(path, "it has been cut short")
        # A trigger, or a view in a table's place, would be code that runs from the file.
        found = dict(self.rows("SELECT sql, type FROM sqlite_master"))
        if not found.keys() >= set(_SCHEMA) or "trigger" in found.values():
            raise DamagedSave(path, "its tables have been altered")

    def close(self) -> None:
        self._closed = True
        self._db.close()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise explained(error, self.path) from None
        except UnicodeDecodeError:
            raise DamagedSave(self.path, "its text is garbled") from None

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[bool]:
        """Whole or not at all. Yields whether it is the outermost, since an inner one only joins in."""
        if self._closed:
            raise WorldgenError("This campaign has been closed. Open it again with Campaign.open.")
        with self._lock, self._explaining():
            outermost = not self._depth
            self._depth += 1
            try:
                if outermost:
                    self._db.execute(begin)
                yield outermost
                if outermost:
                    self._db.commit()
            finally:
                self._depth -= 1
                if outermost:
                    self._db.rollback()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """One consistent look at the save as it is now, whoever wrote last."""
        with self._transaction("BEGIN") as outermost:
            if outermost:
                self._revision_seen = self.number("revision")
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One change. It is refused if the save has changed since this program last looked."""
        with self._transaction("BEGIN IMMEDIATE") as outermost:
            revision = self.number("revision")
            if outermost and self._revision_seen not in (None, revision):
                self._revision_seen = revision
                raise LostRace(
                    f"Another program changed {self.path} first, so this command was not carried out. "
                    "Look at the status, and give it again if you still want it."
                )
            yield
            self.set("revision", revision + 1)
        self._revision_seen = revision + 1

    @contextmanager
    def fetching(self) -> Iterator[None]:
        """A read of what never changes, which does not count as having seen another program's work."""
        with self._transaction("BEGIN"):
            yield

    @contextmanager
    def noting(self) -> Iterator[None]:
        """A write that is no change to the campaign, and so makes nobody lose a race."""
        with self._transaction("BEGIN IMMEDIATE"):
            yield

    def run(self, statement: str, *values: object) -> int:
        """Returns the id of the row that was inserted, if one was."""
        return self._db.execute(statement, values).lastrowid or 0

    def run_each(self, statement: str, rows: Sequence[Sequence[object]]) -> None:
        self._db.executemany(statement, rows)

    def rows(self, query: str, *values: object) -> list[Any]:
        return self._db.execute(query, values).fetchall()

    def one(self, query: str, *values: object) -> Any:
        row = self._db.execute(query, values).fetchone()
        return row[0] if row else None

    def number(self, key: str) -> int:
        value = self.one("SELECT value FROM meta WHERE key = ?", key)
        if not isinstance(value, int):
            raise DamagedSave(self.path, f"its {key} is missing")
        return value

    def set(self, key: str, value: int) -> None:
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
        """The same campaign, in memory."""
        twin = Save()
        with self.reading():
            self.check_whole()
            self._db.backup(twin._db)
        return twin

    def write_to(self, path: Path) -> None:
        """Make `path` a copy of this save. It appears whole, and never in place of another file."""
        draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                with self.reading():
                    self._back_up(draft, path)
                _publish(draft, path)
            finally:
                draft.unlink(missing_ok=True)
        except OSError as error:
            raise SaveError(f"Could not save in {path.parent}: {error.strerror}.") from None

    def _back_up(self, draft: Path, path: Path) -> None:
        try:
            with closing(sqlite3.connect(draft)) as target:
                self._db.backup(target)
        except sqlite3.Error as error:
            raise explained(error, path) from None


def _publish(draft: Path, path: Path) -> None:
    if not path.exists():
        # SQLite would play the journal of a deleted save into the new one.
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
    try:
        path.hardlink_to(draft)
    except OSError:
        if path.exists():
            raise SaveError(f"There is already a campaign in {path.parent}. Choose another folder.") from None
        draft.rename(path)  # Memory sticks have no hard links.
