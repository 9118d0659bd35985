"""One SQLite connection, whose transactions are whole whatever interrupts them and whichever thread asks."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import ContextVar, copy_context
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar
from urllib.parse import quote

from worldgen.base.errors import WorldgenError
from worldgen.campaign.store.errors import DamagedSave, explained

_Result = TypeVar("_Result")
_PATIENCE_SECONDS = 5.0
# A commit deletes the journal, and only EXTRA waits for that. Only fullfsync reaches a Mac's disk.
_PRAGMAS = ("trusted_schema = OFF", "synchronous = EXTRA", "fullfsync = ON")
# The interpreter itself leaves a context when its call ends, so no interrupt can leave this set.
_HELD: ContextVar[tuple[Database, ...]] = ContextVar("held", default=())


def connect(path: Path | None) -> sqlite3.Connection:
    """To a file that exists, or to memory."""
    # Quoted whole, since SQLite would read the server of a Windows network path as a host, and refuse it.
    target = f"file:{quote(str(path), safe='', errors='surrogateescape')}?mode=rw" if path else ":memory:"
    connection = sqlite3.connect(
        target, timeout=_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
    return connection


class Database:
    """Work is handed in as a function, because an interrupt can stop a `with` block from ever closing."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._lock = RLock()
        self._closed = False
        self._db = self._explaining(lambda: connect(path))

    def __del__(self) -> None:
        if hasattr(self, "_db"):
            self._db.close()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._db.close()

    def alone(self, work: Callable[[], _Result]) -> _Result:
        """Do some work while other threads wait."""
        if self in _HELD.get():
            return work()
        # An interrupt may land in the first tidying up. Then the second does it.
        tidy = False
        try:
            try:
                return copy_context().run(self._holding, work)
            finally:
                self._let_go()
                tidy = True
        finally:
            if not tidy:
                self._let_go()

    def _holding(self, work: Callable[[], _Result]) -> _Result:
        _HELD.set((*_HELD.get(), self))
        self._lock.acquire()
        if self._closed:
            raise WorldgenError("This campaign has been closed. Open it again with Campaign.open.")
        self._db.rollback()
        return self._explaining(work)

    def _let_go(self) -> None:
        """Safe to repeat, and to call when another thread has the lock."""
        if self._lock.acquire(blocking=False):
            with suppress(sqlite3.Error):
                self._db.rollback()
            with suppress(RuntimeError):
                while True:
                    self._lock.release()

    def _explaining(self, work: Callable[[], _Result]) -> _Result:
        try:
            return work()
        except sqlite3.Error as error:
            raise explained(error, self.path) from None
        except UnicodeDecodeError:
            raise DamagedSave(self.path, "its text is garbled") from None

    def read(self, work: Callable[[], _Result]) -> _Result:
        """One consistent look, whoever wrote last. Inside another transaction it joins that."""
        return self.alone(lambda: work() if self._db.in_transaction else self._whole("BEGIN", work))

    def write(self, work: Callable[[], _Result]) -> _Result:
        """When this returns the work is on disk, so it never joins another transaction."""
        return self.alone(lambda: self._whole("BEGIN IMMEDIATE", work))

    def _whole(self, begin: str, work: Callable[[], _Result]) -> _Result:
        if self._db.in_transaction:
            raise WorldgenError("A command cannot be given while another is being carried out.")
        with self._db:
            self._db.execute(begin)
            return work()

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

    def image(self) -> bytes:
        """The bytes of the whole database, as its file has them."""
        return self.read(self._db.serialize)

    def load(self, image: bytes) -> None:
        """Become the database of which this is the image, in memory. It is not written back to any file."""
        loaded = connect(None)
        loaded.deserialize(image)
        self._swap(loaded)

    def move_to(self, path: Path) -> None:
        """Use that file from now on."""
        self._swap(connect(path), path)

    def _swap(self, connection: sqlite3.Connection, path: Path | None = None) -> None:
        old, self._db, self.path = self._db, connection, path or self.path
        old.close()
