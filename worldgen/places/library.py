"""The written tables. They are too large for the rule book, so each file is read when it is first needed."""

import re
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
import tomli

from worldgen.places.schema import Common, Kind, KindFile

_TABLES = Path(__file__).parent / "tables"
_Table = TypeVar("_Table")


def read_tables(file: Path, kind: type[_Table]) -> _Table:
    return msgspec.convert(tomli.loads(file.read_text("utf-8")), kind)


@cache
def common() -> Common:
    return read_tables(_TABLES / "common.toml", Common)


@cache
def _kinds_in(file: Path) -> dict[str, Kind]:
    return {kind.kind: kind for kind in read_tables(file, KindFile).kinds}


@cache
def kind_named(name: str) -> Kind | None:
    """A kind of the Material plane has a file named for it. The other planes have one each."""
    stem = "-".join(re.findall("[a-z]+", name.lower().replace("'", "")))
    own = _TABLES / "kinds" / f"{stem[:60]}.toml"
    files = [own] if own.is_file() else sorted(_TABLES.glob("kinds/plane-*.toml"))
    return next((kinds[name] for kinds in map(_kinds_in, files) if name in kinds), None)
