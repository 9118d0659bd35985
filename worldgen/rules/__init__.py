"""The rule tables in force: the built-in TOML files, under any house rules."""

from worldgen.rules.book import MATERIAL, Rules

__all__ = ["MATERIAL", "Rules"]
