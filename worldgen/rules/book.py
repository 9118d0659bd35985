"""One book of tables, from which each part of the program takes the typed section that it reads."""

from __future__ import annotations

import tomllib
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, TypeVar

import msgspec

MATERIAL = "Material"
_FOLDERS = ("worldgen/generation", "worldgen/lore", "travel", "travel/journey", "worldgen/planes")
_Section = TypeVar("_Section", bound=msgspec.Struct)


def table_files() -> list[Traversable]:
    """The built-in TOML files. Each lies in a `tables` folder beside the code that reads it."""
    found: list[Traversable] = []
    for folder in _FOLDERS:
        package, *inside = folder.split("/")
        tables = files(package).joinpath(*inside, "tables")
        if tables.is_dir():
            found += sorted(tables.iterdir(), key=lambda file: file.name)
    return found


class Rules:
    """Top-level tables by name. A section is a struct whose fields name the tables that it needs."""

    def __init__(self, tables: dict[str, Any]) -> None:
        self.tables = tables
        self._sections: dict[type, Any] = {}

    @staticmethod
    @cache
    def built_in() -> Rules:
        return Rules(tomllib.loads("\n".join(file.read_text("utf-8") for file in table_files())))

    def section(self, kind: type[_Section]) -> _Section:
        if kind not in self._sections:
            wanted = {name: self.tables[name] for name in kind.__struct_fields__}
            self._sections[kind] = msgspec.convert(wanted, kind)
        section: _Section = self._sections[kind]
        return section

    def on(self, plane: str) -> Rules:
        """The rules on a plane, where each table under `planes.NAME.tables` replaces the usual one."""
        if plane == MATERIAL:
            return self
        return Rules(self.tables | self.tables["planes"][plane]["tables"])
