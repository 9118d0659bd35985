"""The built-in TOML files."""

from __future__ import annotations

from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

MATERIAL = "Material"
_FOLDERS = (
    "worldgen/generation/tables",
    "worldgen/lore/tables",
    "worldgen/society/tables",
    "travel/tables",
    "travel/journey/tables",
    "worldgen/generation/planes",
)


def table_files() -> list[Path]:
    """Each lies beside the code that reads it."""
    packages = Path(__file__).parents[2]
    return [file for folder in _FOLDERS for file in sorted((packages / folder).glob("*.toml"))]


def built_in_text() -> str:
    return "\n".join(file.read_text("utf-8") for file in table_files())


@cache
def built_in_edition() -> str:
    """Tells one release's tables from another's, at a fraction of the cost of reading them."""
    return blake2b(built_in_text().encode(), digest_size=8).hexdigest()


@cache
def built_in_tables() -> dict[str, Any]:
    import tomli

    return tomli.loads(built_in_text())
