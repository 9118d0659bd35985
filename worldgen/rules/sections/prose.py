"""The tables of phrases, glows and populations."""

import re
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

SLOT = re.compile(r"\{([^{}]*)\}")
LONGEST_TEXT = 2000
_Phrases = Annotated[list[Annotated[str, msgspec.Meta(max_length=LONGEST_TEXT)]], msgspec.Meta(min_length=1)]
PhraseTable: TypeAlias = _Phrases | dict[str, _Phrases]


class ProseRules(msgspec.Struct, frozen=True):
    prose: dict[str, PhraseTable]

    def __post_init__(self) -> None:
        for name, table in self.prose.items():
            lists = table.values() if isinstance(table, dict) else [table]
            text = "{|}".join(phrase for phrases in lists for phrase in phrases)
            slots = SLOT.findall(text)
            if text.count("{") + text.count("}") != 2 * len(slots):
                raise ValueError(f"prose.{name} has braces that do not pair up, or one pair inside another")
            for slot in slots:
                if "|" not in slot and slot not in self.prose:
                    raise ValueError(f"prose.{name} uses {{{slot}}}, but there is no table prose.{slot}")


class GlowRules(Struct, frozen=True):
    clashes: dict[str, tuple[str, ...]]
    glows: Annotated[dict[str, Annotated[int, Meta(ge=1, le=100)]], Meta(min_length=1)]


Size = Literal["village", "town", "city"]
_People = Annotated[int, Meta(ge=1, le=10_000_000)]


class PopulationRules(Struct, frozen=True):
    populations: dict[Size, tuple[_People, _People]]
