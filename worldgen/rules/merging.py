"""Tables as plain dicts: laying one over another, and telling them apart."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec

_Section = TypeVar("_Section", bound=msgspec.Struct)


def merged(old: dict[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """`old` under `changes`. Rows keep their order, which is that of the faces of a die."""
    return old | {
        key: merged(old[key], value) if _both_tables(old.get(key), value) else value
        for key, value in changes.items()
    }


def filled(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """`old`, with each table, row and field that only `new` has."""
    kept = {
        key: filled(value, new[key]) if _both_tables(value, new.get(key)) else value
        for key, value in old.items()
    }
    return kept | {key: value for key, value in new.items() if key not in old}


def _both_tables(old: object, new: object) -> bool:
    return isinstance(old, dict) and isinstance(new, dict)


def differences(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """The least that must be merged into `old` to give `new`."""
    return {
        key: differences(old[key], value) if _both_tables(old.get(key), value) else value
        for key, value in new.items()
        if old.get(key) != value
    }


def on_plane(tables: dict[str, Any], plane: str) -> dict[str, Any]:
    """A plane's own `tables` replace the usual ones, and its `changes` merge over them."""
    own = tables["planes"].get(plane, {})
    return merged(tables | own.get("tables", {}), own.get("changes", {}))


def section_of(tables: dict[str, Any], kind: type[_Section]) -> _Section:
    return msgspec.convert({name: tables[name] for name in kind.__struct_fields__}, kind)
