"""Tables that are made only when they are first asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

_Name = TypeVar("_Name")
_Table = TypeVar("_Table")


class LazyTables(Mapping[_Name, _Table]):
    def __init__(self, names: Iterable[_Name], make: Callable[[_Name], _Table]) -> None:
        self._tables: dict[_Name, _Table | None] = dict.fromkeys(names)
        self._make = make

    def __getitem__(self, name: _Name) -> _Table:
        table = self._tables[name]
        if table is None:
            table = self._tables[name] = self._make(name)
        return table

    def __contains__(self, name: object) -> bool:
        return name in self._tables

    def __iter__(self) -> Iterator[_Name]:
        return iter(self._tables)

    def __len__(self) -> int:
        return len(self._tables)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)
