"""The one reader of users' files. A mistake is refused with the file and the line."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO, TextIOWrapper
from os import PathLike
from pathlib import Path
from reprlib import repr as brief
from typing import Any, TypeVar

from travel.errors import RuleError
from worldgen.base import limits
from worldgen.base.decoding import (
    decode,
)
from worldgen.base.errors import WorldgenError

_Record = TypeVar("_Record")


def read(path: str | PathLike[str], kind: type[_Record], what: str) -> _Record:
    """A TOML file as a record: `read("party.toml", PartySheet, "party file")`."""
    document = read_toml(path, what)
    with blaming(path):
        return decode(document, kind)


def read_bytes(path: str | PathLike[str], what: str, most: int) -> bytes:
    """A file of at most `most` bytes."""
    if not isinstance(path, str | PathLike):
        raise WorldgenError(f"Give the {what} as a path, not {brief(path)}.")
    try:
        with Path(path).expanduser().open("rb") as file:
            content = file.read(most + 1)
    except (OSError, ValueError, RuntimeError) as failure:
        reason = getattr(failure, "strerror", None) or failure
        raise WorldgenError(f"Cannot read the {what} {path}: {reason}.") from None
    if len(content) > most:
        raise WorldgenError(f"{path} is too large for a {what}: the limit is {most // limits.MEGABYTE} MB.")
    return content


def read_text(path: str | PathLike[str], what: str, most: int) -> str:
    try:
        text = TextIOWrapper(BytesIO(read_bytes(path, what, most)), "utf-8-sig").read()
    except UnicodeDecodeError:
        raise WorldgenError(f"{path} is not UTF-8 text. Save the {what} again as UTF-8.") from None
    if not text.strip():
        raise WorldgenError(f"The {what} {path} is empty.")
    return text


def read_toml(path: str | PathLike[str], what: str) -> dict[str, Any]:
    import tomli

    # Text pasted from a web page brings no-break spaces, which nobody can see and TOML forbids.
    text = unicodedata.normalize("NFC", read_text(path, what, limits.TOML_BYTES)).replace("\xa0", " ")
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as failure:
        line = text.split("\n")[failure.lineno - 1].strip()
        hint = ' Text goes in straight quotes, as in name = "Wren".' * (failure.msg == "Invalid value")
        raise WorldgenError(
            f"{path}, line {failure.lineno}: not valid TOML ({failure.msg}) in {line[:80]!r}.{hint}"
        ) from None
    except RecursionError:
        raise WorldgenError(f"{path}: tables nest more than {limits.TABLE_NESTING} deep.") from None
    except ValueError:
        raise WorldgenError(f"{path}: a number has too many digits.") from None


@contextmanager
def blaming(source: object) -> Iterator[None]:
    """Put a file's name, or a place in it, before any refusal."""
    try:
        yield
    except (RuleError, WorldgenError) as refusal:
        raise WorldgenError(f"{source}: {refusal}") from None
