"""One book of tables, from which each part of the program takes the typed section that it reads."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from os import PathLike
from typing import Any, TypeAlias, TypeVar

import msgspec

from travel.errors import choose
from worldgen.rules.built_in import (
    MATERIAL,
    built_in_tables,
)
from worldgen.rules.merging import differences, on_plane, section_of

_Section = TypeVar("_Section", bound=msgspec.Struct)
HouseRules: TypeAlias = str | PathLike[str] | Mapping[str, Any]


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
        return Rules(built_in_tables())

    @staticmethod
    def of(house_rules: Rules | HouseRules | None = None) -> Rules:
        """The built-in tables, under the house rules of a TOML file or a dict, if one is given."""
        if isinstance(house_rules, Rules):
            return house_rules
        return Rules.built_in() if house_rules is None else Rules.built_in().amended(house_rules)

    def amended(self, house_rules: HouseRules) -> Rules:
        """These tables with house rules laid over them. Tables merge, key by key; lists replace."""
        from worldgen.base.reading import blaming, read_toml
        from worldgen.rules.amending import amend

        if isinstance(house_rules, Mapping):
            return Rules(amend(self.tables, house_rules))
        document = read_toml(house_rules, "rules file")
        with blaming(house_rules):
            return Rules(amend(self.tables, document))

    def changes(self) -> dict[str, Any]:
        """The house rules: whatever differs from the built-in tables."""
        return differences(Rules.built_in().tables, self.tables)

    def toml(self, *tables: str) -> str:
        """The named tables, or all of them, as commented TOML that can be read back as house rules."""
        from worldgen.rules.printing import commented_toml

        return commented_toml(self.tables, tables)

    def section(self, kind: type[_Section]) -> _Section:
        if kind not in self._sections:
            self._sections[kind] = section_of(self.tables, kind)
        section: _Section = self._sections[kind]
        return section

    def plane_named(self, name: object) -> str:
        return choose(name, dict.fromkeys([MATERIAL, *self.tables["planes"]]), "plane")

    def on(self, plane: str) -> Rules:
        """The rules on a plane."""
        if plane not in self._planes:
            self._planes[plane] = Rules(on_plane(self.tables, plane))
        return self._planes[plane]
