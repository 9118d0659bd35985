"""Registries of the records that saves and replays hold, by their tags. A released tag must never change."""

from typing import Any, TypeVar, Union

from msgspec import Struct

_Record = TypeVar("_Record", bound=type[Struct])


def tag_of(record: Struct | type[Struct]) -> str:
    return str(record.__struct_config__.tag)


class Registry(dict[str, Any]):
    def add(self, record: _Record) -> _Record:
        """A class decorator."""
        tag = tag_of(record)
        # With no tag given, msgspec takes the class's name, and renaming it would then break old saves.
        if tag in self or not tag.islower():
            raise TypeError(f"{record} needs a tag of its own, in lower case.")
        self[tag] = record
        return record

    def union(self) -> Any:
        """The type that decodes any of them."""
        return Union[tuple(self.values())]  # noqa: UP007 (the members are known only at run time)
