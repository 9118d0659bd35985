"""The bulky things that a save keeps once, under a hash: rule books as JSON, and worlds as Parquet."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from functools import cache
from hashlib import blake2b
from io import BytesIO
from typing import TYPE_CHECKING, Any, TypeVar
from zlib import crc32

import msgspec

from worldgen.base.lazy_tables import LazyTables
from worldgen.campaign.store.errors import DamagedSave
from worldgen.campaign.store.facts import decoded
from worldgen.campaign.store.save import Save
from worldgen.generation.worlds import make_world
from worldgen.grid.window import Window
from worldgen.model.settings import GENERATOR_VERSION, Settings
from worldgen.model.tables import WORLD_TABLES
from worldgen.model.world import WorldData
from worldgen.rules.book import Rules
from worldgen.rules.built_in import built_in_edition
from worldgen.rules.merging import filled

if TYPE_CHECKING:
    import polars as pl

_Kept = TypeVar("_Kept")
_ROWS_A_GROUP = 16_384
_PROSE = ("hex_prose", "site_prose", "realm_prose")


def digest(*parts: object) -> str:
    return blake2b(msgspec.json.encode(parts), digest_size=12).hexdigest()


class StoredMap(msgspec.Struct, frozen=True, omit_defaults=True):
    """The map of one plane as generated, before any edit."""

    key: str
    name: str
    settings: Settings
    window: Window
    rules: str
    """The book that made it, by which it also grows."""
    generator: int
    tables: tuple[str, ...] = ("hexes", "sites", "rumours", "rivers", "roads", "realms", *_PROSE)
    """Those that are stored. The default is what format 1 kept."""


class BlobStore:
    """What a key names never changes, so anything read once stays good through undo and other writers."""

    def __init__(self, save: Save) -> None:
        self.save = save
        self._rules: dict[str, Rules] = {}
        self._unwritten: dict[str, Mapping[str, pl.DataFrame]] = {}
        self._kept: dict[Hashable, tuple[object, Any]] = {}

    def keep(self, slot: Hashable, version: object, make: Callable[[], _Kept]) -> _Kept:
        """Something costly that is derived from the save, remade only when its version changes."""
        if slot not in self._kept or self._kept[slot][0] != version:
            self._kept[slot] = version, make()
        kept: _Kept = self._kept[slot][1]
        return kept

    def put_rules(self, rules: Rules) -> str:
        content = msgspec.json.encode(rules.tables)
        key = digest(content)
        self._put(f"{key}/rules", content)
        self._put(f"{key}/edition", built_in_edition().encode())
        self._rules.setdefault(key, rules)
        return key

    def rules(self, key: str) -> Rules:
        if key not in self._rules:
            self._rules[key] = Rules(self._completed(key))
        return self._rules[key]

    def _completed(self, key: str) -> dict[str, Any]:
        """A stored book, with whatever the built-in tables have gained since it was last completed."""
        tables = decoded(self.save, *self._row(f"{key}/rules"), dict[str, Any])
        edition = self.save.read(
            lambda: self.save.one("SELECT content FROM shelf WHERE key = ?", f"{key}/edition")
        )
        return tables if edition == built_in_edition().encode() else filled(tables, Rules.built_in().tables)

    def complete_rules(self) -> None:
        """Store each book as completed, so that what it has gained stays as it is in later releases."""
        for (name,) in self.save.rows("SELECT key FROM shelf WHERE key LIKE '%/rules'"):
            key = name.removesuffix("/rules")
            content = msgspec.json.encode(self.rules(key).tables)
            self.save.run("DELETE FROM shelf WHERE key IN (?, ?)", name, f"{key}/edition")
            self._put(name, content)
            self._put(f"{key}/edition", built_in_edition().encode())

    def discard_unless_named_in(self, text: bytes) -> None:
        """For a copy that has been cut back: drop each book and map whose key is not in the text."""
        keys = [
            row
            for row in self.save.rows("SELECT key FROM shelf")
            if row[0].split("/")[0].encode() not in text
        ]
        self.save.run_each("DELETE FROM shelf WHERE key = ?", keys)

    def put_world(self, world: WorldData) -> StoredMap:
        rules = self.put_rules(world.book)
        key = digest(world.fingerprint, world.plane, rules, GENERATOR_VERSION)
        tables = _with_prose(world)
        if self.save.path:
            self._write(key, tables)
        else:
            # Most campaigns in memory are never saved, and so need neither Parquet nor prose.
            self._unwritten[key] = tables
        self.keep(("tables", world.plane), key, lambda: tables)
        return StoredMap(
            key, world.name, world.settings, world.window, rules, GENERATOR_VERSION, tuple(tables)
        )

    def world(self, stored: StoredMap, plane: str) -> WorldData:
        @cache
        def made_again() -> WorldData:
            return make_world(stored.settings, self.rules(stored.rules), stored.window, plane)

        def table(name: str) -> pl.DataFrame:
            """One that the release which stored the map did not have is generated."""
            return (
                self._read(f"{stored.key}/{name}")
                if name in stored.tables
                else _with_prose(made_again())[name]
            )

        def stored_tables() -> Mapping[str, pl.DataFrame]:
            return LazyTables((*WORLD_TABLES, *_PROSE), table)

        tables = self._unwritten.get(stored.key) or self.keep(("tables", plane), stored.key, stored_tables)
        return WorldData(stored.settings, self.rules(stored.rules), stored.window, tables, plane, stored.name)

    def hex_prose(self, stored: StoredMap, index: int, count: int = 1) -> pl.DataFrame:
        """Some rows of the largest table, without reading the rest."""
        if stored.key in self._unwritten:
            return self._unwritten[stored.key]["hex_prose"].slice(index, count)
        return self._read(f"{stored.key}/hex_prose", index, count)

    def write_all(self) -> None:
        """Bring the database up to date, before it is copied."""

        def write() -> None:
            for key, tables in self._unwritten.items():
                self._write(key, tables)

        if self._unwritten:
            self.save.write(write)
            self._unwritten.clear()

    def copy(self) -> Save:
        def copied() -> Save:
            self.write_all()
            return self.save.copy()

        return self.save.alone(copied)

    def _write(self, key: str, tables: Mapping[str, pl.DataFrame]) -> None:
        for name, table in tables.items():
            buffer = BytesIO()
            table.write_parquet(buffer, compression_level=1, statistics=False, row_group_size=_ROWS_A_GROUP)
            self._put(f"{key}/{name}", buffer.getvalue())

    def _read(self, key: str, first: int = 0, rows: int | None = None) -> pl.DataFrame:
        import polars as pl

        try:
            return pl.scan_parquet(self.save.unsealed(*self._row(key))).slice(first, rows).collect()
        except pl.exceptions.PolarsError:
            raise DamagedSave(self.save.path, "a table of the map cannot be read") from None

    def _put(self, key: str, content: bytes) -> None:
        self.save.run("INSERT OR IGNORE INTO shelf VALUES (?, ?, ?)", key, content, crc32(content))

    def _row(self, key: str) -> tuple[object, int]:
        found = self.save.read(lambda: self.save.rows("SELECT content, crc FROM shelf WHERE key = ?", key))
        if not found:
            raise DamagedSave(self.save.path, f"{key} is missing")
        return found[0][0], found[0][1]


def _with_prose(world: WorldData) -> Mapping[str, pl.DataFrame]:
    def prose(name: str) -> pl.DataFrame:
        from worldgen.generation.describing import prose_tables

        return prose_tables(world, name)[name]

    return LazyTables(
        (*WORLD_TABLES, *_PROSE), lambda name: world.tables[name] if name in WORLD_TABLES else prose(name)
    )
