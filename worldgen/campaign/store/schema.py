"""The tables of each format of the save. docs/saves.md describes the newest."""

from worldgen.campaign.store.database import Database
from worldgen.campaign.store.errors import DamagedSave, NewerSave, NotASave

FORMAT = 2
_APPLICATION_ID = int.from_bytes(b"WGEN", "big")

# What takes a database from the format before to each. A released entry must never change.
_CHANGES = {
    1: (
        f"PRAGMA application_id = {_APPLICATION_ID}",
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
        "INSERT INTO meta VALUES ('revision', 0)",
    ),
    2: (
        "ALTER TABLE commands ADD COLUMN generator INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE commands ADD COLUMN engine INTEGER NOT NULL DEFAULT 1",
    ),
}


def format_of(database: Database) -> int:
    return int(database.one("PRAGMA user_version"))


def reshape(database: Database, version: int) -> None:
    """Give a database the tables of that format."""
    for number in range(format_of(database) + 1, version + 1):
        for statement in _CHANGES[number]:
            database.run(statement)
        database.run(f"PRAGMA user_version = {number}")


def _definitions(database: Database) -> dict[str, str]:
    return dict(database.rows("SELECT sql, type FROM sqlite_master"))


def inspect(database: Database, name: object, size: int) -> None:
    """Refuse a file of `size` bytes unless it is a save that this release can read."""
    if not size:
        raise DamagedSave(name, "it is empty")
    if database.one("PRAGMA application_id") != _APPLICATION_ID:
        raise NotASave(name)
    if (version := format_of(database)) > FORMAT:
        raise NewerSave(name, version, FORMAT)
    if size % database.one("PRAGMA page_size"):
        raise DamagedSave(name, "it has been cut short")
    model = Database()
    reshape(model, max(version, 1))
    # A trigger, or a view in a table's place, would be code that runs from the file.
    found = _definitions(database)
    if version < 1 or not found.keys() >= _definitions(model).keys() or "trigger" in found.values():
        raise DamagedSave(name, "its tables have been altered")
