"""What one export worked out, kept in its folder so that the next need only redo what has changed.

Each entry is filed with a stamp: a digest of all that it was made from, this program's own files included.
The memo is never needed. One that is missing, damaged or from another version is simply made again.
"""

import hashlib
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

if TYPE_CHECKING:
    import polars as pl

MEMO = ".worldgen-memo"
_PACKAGES = ("worldgen", "travel", "exports")
_Value = TypeVar("_Value")
_Entries = dict[str, tuple[str, bytes]]


def stamp_of(*grounds: object) -> str:
    """Of bytes, or of anything that msgspec can write."""
    return hashlib.sha256(msgspec.msgpack.encode(grounds)).hexdigest()[:32]


def stamp_of_frame(frame: "pl.DataFrame") -> str:
    return stamp_of(frame.columns, frame.hash_rows().to_numpy().tobytes())


@cache
def _edition() -> str:
    """The version alone would not tell two commits apart."""
    digest = hashlib.sha256()
    for package in _PACKAGES:
        for folder, below, names in os.walk(str(files(package))):
            below[:] = sorted(name for name in below if name != "__pycache__")
            for name in sorted(names):
                digest.update(Path(folder, name).read_bytes())
    return digest.hexdigest()


class Memo:
    def __init__(self, folder: Path | None = None) -> None:
        """With no folder, it remembers nothing."""
        self.folder, self._changed = folder, False
        self._entries: _Entries = {}
        if folder:
            with suppress(OSError, zlib.error, msgspec.DecodeError):
                packed = zlib.decompress((folder / MEMO).read_bytes())
                edition, entries = msgspec.msgpack.decode(packed, type=tuple[str, _Entries])
                self._entries = entries if edition == _edition() else {}

    def find(self, key: str, stamp: str, kind: type[_Value]) -> _Value | None:
        filed, content = self._entries.get(key, (None, b""))
        return msgspec.msgpack.decode(content, type=kind) if filed == stamp else None

    def keep(self, key: str, stamp: str, value: Any) -> None:
        if self.folder:
            self._entries[key], self._changed = (stamp, msgspec.msgpack.encode(value)), True

    def recall(self, stamp: str, key: str, kind: type[_Value], make: Callable[[], _Value]) -> _Value:
        if (value := self.find(key, stamp, kind)) is None:
            self.keep(key, stamp, value := make())
        return value

    def file(self, name: str, grounds: Callable[[], object], make: Callable[[], bytes]) -> bytes:
        """A file's content: that on the disk, if it was made on the same grounds and is unchanged."""
        if not self.folder:
            return make()
        stamp, path = stamp_of(grounds()), self.folder / name
        if (digest := self.find(name, stamp, bytes)) and path.is_file():
            with suppress(OSError):
                if hashlib.sha256(content := path.read_bytes()).digest() == digest:
                    return content
        content = make()
        self.keep(name, stamp, hashlib.sha256(content).digest())
        return content

    def to_save(self) -> dict[str, bytes]:
        """Its own file, if that has changed."""
        if not self._changed:
            return {}
        return {MEMO: zlib.compress(msgspec.msgpack.encode((_edition(), self._entries), order="sorted"), 1)}
