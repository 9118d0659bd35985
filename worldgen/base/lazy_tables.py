"""Tables that are made only when they are first asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import polars as pl


class LazyTables(Mapping[str, "pl.DataFrame"]):
    def __init__(self, names: Iterable[str], make: Callable[[str], pl.DataFrame]) -> None:
        self._tables: dict[str, pl.DataFrame | None] = dict.fromkeys(names)
        self._make = make

    def __getitem__(self, name: str) -> pl.DataFrame:
        table = self._tables[name]
        if table is None:
            table = self._tables[name] = self._make(name)
        return table

    def __contains__(self, name: object) -> bool:
        return name in self._tables

    def __iter__(self) -> Iterator[str]:
        return iter(self._tables)

    def __len__(self) -> int:
        return len(self._tables)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)
