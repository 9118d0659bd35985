"""The state of a campaign, as facts that its steps set. A fact's value is the last that a live step gave it.

So a step stores only what it changed, and undoing one is only a matter of marking it dead.
"""

from collections.abc import Iterator, MutableMapping
from typing import Any, Generic, TypeVar

import msgspec

from worldgen.campaign.store.errors import DamagedSave
from worldgen.campaign.store.save import Save, sealed

_Value = TypeVar("_Value")
_Key = TypeVar("_Key", int, str)
UPGRADE = "upgrade"
"""The topic of what a migration has added. A save's fingerprint leaves it out, and so stays as it was."""
_GONE = b"null"
_FEW = 16
_ROWS_A_QUERY = 4
"""About how many rows can be read together in the time that one takes alone."""

# A fact whose step is garbled or missing gets a false checksum. Passing over it would turn the clock back.
_LIVE = """topic, key, value, facts.crc + (steps.live IS NOT 1)
    FROM facts LEFT JOIN steps ON steps.id = facts.step WHERE steps.live IS NOT 0"""


def _label(step: int, topic: str, key: str) -> str:
    """It goes into the checksum, so that no value can pass for another fact's."""
    return f"{step}/{topic}/{key}"


def decoded(save: Save, stored: object, crc: int, kind: type[_Value]) -> _Value:
    return _parsed(save, save.unsealed(stored, crc), kind)


def _parsed(save: Save, json: bytes, kind: type[_Value]) -> _Value:
    try:
        return msgspec.json.decode(json, type=kind)
    except msgspec.DecodeError as error:
        raise DamagedSave(save.path, error) from None


class Facts:
    """Reads the present, and gathers the changes that the next step will store."""

    def __init__(self, save: Save) -> None:
        self._save = save
        self._changes: dict[tuple[str, str], bytes] = {}
        self.stored: dict[str, list[str]] = {}
        """The keys that have been stored through this object, by topic."""

    def _unsealed(self, step: int, topic: str, key: str, value: object, crc: int) -> bytes:
        return self._save.unsealed(value, crc, _label(step, topic, key))

    def find(self, topic: str, key: object, kind: type[_Value]) -> _Value | None:
        value = self._changes.get((topic, str(key)))
        if value is None:
            query = f"SELECT step, {_LIVE} AND topic = ? AND key = ? ORDER BY step DESC LIMIT 1"
            found = self._save.rows(query, topic, str(key))
            value = self._unsealed(*found[0]) if found else _GONE
        return None if value == _GONE else _parsed(self._save, value, kind)

    def get(self, topic: str, key: object, kind: type[_Value]) -> _Value:
        value = self.find(topic, key, kind)
        if value is None:
            raise DamagedSave(self._save.path, f"its {topic} {key} is missing")
        return value

    def about(self, topic: str, kind: type[_Value]) -> dict[str, _Value]:
        """Every fact of one topic, in order of key."""
        rows = self._save.rows(f"SELECT max(step), {_LIVE} AND topic = ? GROUP BY key", topic)
        found = {row[2]: self._unsealed(*row) for row in rows}
        found |= {key: value for (changed, key), value in self._changes.items() if changed == topic}
        return {key: _parsed(self._save, found[key], kind) for key in sorted(found) if found[key] != _GONE}

    def fewer_than(self, topic: str, rows: int) -> bool:
        return not self._save.one("SELECT 1 FROM facts WHERE topic = ? LIMIT 1 OFFSET ?", topic, rows - 1)

    def set_by(self, step: int, topic: str, key: object) -> bytes | None:
        """The JSON that one step gave a fact, if it gave any."""
        query = "SELECT value, crc FROM facts WHERE topic = ? AND key = ? AND step = ?"
        found = self._save.rows(query, topic, str(key), step)
        return self._unsealed(step, topic, str(key), *found[0]) if found else None

    def last_step(self, topic: str, key: object) -> int:
        """The live step that last set a fact; 0 if none has."""
        return self._save.one(f"SELECT max(step), {_LIVE} AND topic = ? AND key = ?", topic, str(key)) or 0

    def first_days(self, topic: str) -> dict[str, int]:
        """By key, the first day on which a live step set each fact of a topic."""
        query = "SELECT key, min(day) FROM facts JOIN steps ON id = step WHERE live AND topic = ? GROUP BY 1"
        return dict(self._save.rows(query, topic))

    def every_json(self, topic: str) -> list[bytes]:
        """All that the live steps have set under one topic, in order, as if none replaced another."""
        query = """SELECT step, topic, key, value, crc FROM facts WHERE topic = ?
            AND +step IN (SELECT id FROM steps WHERE live = 1) ORDER BY step"""
        return [self._unsealed(*row) for row in self._save.rows(query, topic)]

    def every_value(self, topic: str, kind: type[_Value]) -> list[_Value]:
        return _parsed(self._save, b"[%b]" % b",".join(self.every_json(topic)), list[kind])  # type: ignore[valid-type]

    def keys_by_step(self) -> dict[int, dict[str, list[str]]]:
        """What each step, live or dead, has set: the keys, by topic."""
        steps: dict[int, dict[str, list[str]]] = {}
        for step, topic, key in self._save.rows("SELECT step, topic, key FROM facts"):
            steps.setdefault(step, {}).setdefault(topic, []).append(key)
        return steps

    def everything(self) -> list[tuple[str, str, bytes]]:
        rows = self._save.rows(f"SELECT max(step), {_LIVE} GROUP BY topic, key ORDER BY topic, key")
        found = [(row[1], row[2], self._unsealed(*row)) for row in rows]
        return [fact for fact in found if fact[2] != _GONE]

    def set(self, topic: str, key: object, value: Any) -> None:
        """None takes the fact away."""
        self._changes[topic, str(key)] = msgspec.json.encode(value)

    def store(self, step: int) -> None:
        rows = [
            (step, topic, key, *sealed(value, _label(step, topic, key)))
            for (topic, key), value in self._changes.items()
        ]
        self._save.run_each("INSERT INTO facts VALUES (?, ?, ?, ?, ?)", rows)
        for topic, key in self._changes:
            self.stored.setdefault(topic, []).append(key)
        self._changes.clear()


class Topic(MutableMapping[_Key, _Value], Generic[_Key, _Value]):
    """One topic's facts as a dict, which reads only the keys that it is asked for."""

    def __init__(self, facts: Facts, topic: str, keys: type[_Key], values: type[_Value]) -> None:
        self._facts, self._topic, self._values = facts, topic, values
        self._keys: type[_Key] = keys
        self._read: dict[_Key, _Value | None] = {}
        self._whole = False
        self._next_count = _FEW

    def get(self, key: _Key, default: Any = None) -> Any:
        if not self._whole and key not in self._read:
            self._fetch(key)
        value = self._read.get(key)
        return default if value is None else value

    def _fetch(self, key: _Key) -> None:
        """Key by key, until that has cost about as much as reading them all would."""
        self._read[key] = self._facts.find(self._topic, key, self._values)
        if len(self._read) >= self._next_count:
            self._next_count *= 2
            if self._facts.fewer_than(self._topic, self._next_count * _ROWS_A_QUERY):
                self.copy()

    def __contains__(self, key: Any) -> bool:
        return self.get(key) is not None

    def __getitem__(self, key: _Key) -> _Value:
        value: _Value | None = self.get(key)
        if value is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: _Key, value: _Value) -> None:
        if self.get(key) != value:
            self._read[key] = value
            self._facts.set(self._topic, key, value)

    def __delitem__(self, key: _Key) -> None:
        self._read[key] = None
        self._facts.set(self._topic, key, None)

    def __iter__(self) -> Iterator[_Key]:
        return iter(self.copy())

    def __len__(self) -> int:
        return len(self.copy())

    def last_step(self, key: _Key) -> int:
        return self._facts.last_step(self._topic, key)

    def copy(self) -> dict[_Key, _Value]:
        whole = {
            self._keys(key): value for key, value in self._facts.about(self._topic, self._values).items()
        }
        self._read.update(whole)
        self._whole = True
        return whole
