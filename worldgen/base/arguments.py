"""The forms in which users give arguments, and how each becomes one form."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias, TypeVar

from worldgen.base import limits
from worldgen.base.errors import WorldgenError
from worldgen.base.paths import PathLike

_Read = TypeVar("_Read")


Place: TypeAlias = object
"""An address, an H3 id or a place's name."""
Source: TypeAlias = PathLike | Mapping[str, Any]
"""A TOML file, or a dict of the same shape."""
Progress: TypeAlias = Callable[[int, int], None]


def several(given: object) -> list[Any]:
    """A list, from one value or from many."""
    return list(given) if isinstance(given, list | tuple | set) else [given]


def record_of(source: object, kind: type[_Read], what: str) -> _Read:
    """A record, from a user's file or dict."""
    from msgspec import to_builtins

    from worldgen.base.decoding import decode
    from worldgen.base.reading import read

    if isinstance(source, kind):
        # A record made in Python has not yet been checked against its types.
        source = to_builtins(source)
    if isinstance(source, Mapping):
        return decode(source, kind)
    if not hasattr(source, "__fspath__") and not isinstance(source, str):
        raise WorldgenError(f"Give the {what} as a path or a dict, not {source!r}.")
    return read(source, kind, what)


def waypoints(via: Place | Iterable[Place]) -> list[Place]:
    places = [] if via is None else several(via)
    limits.whole_number(len(places), "The number of waypoints", 0, limits.WAYPOINTS)
    return places
