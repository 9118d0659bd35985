"""One book of tables, from which each part of the program takes the typed section that it reads."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from hashlib import blake2b
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import msgspec

MATERIAL = "Material"
_FOLDERS = ("worldgen/generation", "worldgen/lore", "travel", "travel/journey", "worldgen/planes")
_Section = TypeVar("_Section", bound=msgspec.Struct)
HouseRules: TypeAlias = str | PathLike[str] | Mapping[str, Any]


def table_files() -> list[Path]:
    """The built-in TOML files. Each lies in a `tables` folder beside the code that reads it."""
    packages = Path(__file__).parents[2]
    return [file for folder in _FOLDERS for file in sorted((packages / folder / "tables").glob("*.toml"))]


def built_in_text() -> str:
    return "\n".join(file.read_text("utf-8") for file in table_files())


@cache
def built_in_edition() -> str:
    """Tells one release's tables from another's, at a fraction of the cost of reading them."""
    return blake2b(built_in_text().encode(), digest_size=8).hexdigest()


class Rules:
    """The rule tables by name. A section is a struct whose fields name the tables that it needs.

    >>> rules = Rules.of({"landscapes": {"Woods": {"miles": 10}}})
    >>> rules.changes()
    {'landscapes': {'Woods': {'miles': 10}}}
    """

    def __init__(self, tables: dict[str, Any]) -> None:
        self.tables = tables
        self._sections: dict[type, Any] = {}
        self._planes = {MATERIAL: self}

    def __repr__(self) -> str:
        return f"<Rules: {len(self.tables)} tables, {len(self.changes())} house-ruled>"

    @staticmethod
    @cache
    def built_in() -> Rules:
        import tomli

        return Rules(tomli.loads(built_in_text()))

    @staticmethod
    def of(house_rules: Rules | HouseRules | None = None) -> Rules:
        """The built-in tables, under the house rules of a TOML file or a dict, if one is given."""
        if isinstance(house_rules, Rules):
            return house_rules
        return Rules.built_in() if house_rules is None else Rules.built_in().amended(house_rules)

    def amended(self, house_rules: HouseRules) -> Rules:
        """These tables with house rules laid over them. Tables merge, key by key; lists replace."""
        from worldgen.reading import blaming, read_toml
        from worldgen.rules.amending import amend

        if isinstance(house_rules, Mapping):
            return amend(self, house_rules)
        document = read_toml(house_rules, "rules file")
        with blaming(house_rules):
            return amend(self, document)

    def changes(self) -> dict[str, Any]:
        """The house rules: whatever differs from the built-in tables."""
        return differences(Rules.built_in().tables, self.tables)

    def toml(self, *tables: str) -> str:
        """The named tables, or all of them, as commented TOML that can be read back as house rules."""
        from worldgen.rules.printing import commented_toml

        return commented_toml(self, tables)

    def section(self, kind: type[_Section]) -> _Section:
        if kind not in self._sections:
            wanted = {name: self.tables[name] for name in kind.__struct_fields__}
            self._sections[kind] = msgspec.convert(wanted, kind)
        section: _Section = self._sections[kind]
        return section

    def on(self, plane: str) -> Rules:
        """The rules on a plane: its `tables` replace the usual ones, and its `changes` merge over them."""
        if plane not in self._planes:
            own = self.tables["planes"][plane]
            self._planes[plane] = Rules(merged(self.tables | own.get("tables", {}), own.get("changes", {})))
        return self._planes[plane]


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
