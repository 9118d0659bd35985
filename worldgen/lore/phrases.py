"""Phrase tables, and the filler that makes sentences of them.

A phrase may hold `{one|of|these}`, the `{name}` of another table, or a `<column>` that is
filled in later. A table is a list of phrases, or lists keyed by a fact of the place such as its biome.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, TypeAlias
from zlib import crc32

import msgspec

from worldgen.dice import Dice
from worldgen.rules.book import Rules

_OTHER = "other"
_SLOT = re.compile(r"\{([^{}]*)\}")
_SENTENCE_START = re.compile(r"(?<=\. )[a-z]")
_MOST_CHOICES = 200
_LONGEST = 2000
_Phrases = Annotated[list[Annotated[str, msgspec.Meta(max_length=_LONGEST)]], msgspec.Meta(min_length=1)]
Facts: TypeAlias = Sequence[str | None]
_Table: TypeAlias = _Phrases | dict[str, _Phrases]


class ProseRules(msgspec.Struct, frozen=True):
    prose: dict[str, _Table]

    def __post_init__(self) -> None:
        for name, table in self.prose.items():
            lists = table.values() if isinstance(table, dict) else [table]
            text = "{|}".join(phrase for phrases in lists for phrase in phrases)
            slots = _SLOT.findall(text)
            if text.count("{") + text.count("}") != 2 * len(slots):
                raise ValueError(f"prose.{name} has braces that do not pair up, or one pair inside another")
            for slot in slots:
                if "|" not in slot and slot not in self.prose:
                    raise ValueError(f"prose.{name} uses {{{slot}}}, but there is no table prose.{slot}")


@lru_cache(maxsize=8192)
def _pieces(phrase: str) -> tuple[str, ...]:
    """Plain text and slots by turns, last first."""
    return tuple(reversed(_SLOT.split(phrase)))


def _fitting(table: _Table, facts: Facts) -> Sequence[str]:
    if isinstance(table, list):
        return table
    for fact in facts:
        if fact in table:
            return table[fact]
    return table.get(_OTHER, ("",))


def compose(dice: Dice, rules: Rules, table: str, facts: Facts, draw: int) -> str:
    """One text from a table. Of keyed lists, that of the earliest fact is used, or else "other".

    The draw is spent digit by digit on the choices, so two draws give one text only when the choices run out.
    """
    tables = rules.section(ProseRules).prose
    shift = dice.key ^ crc32(table.encode())
    text, waiting = "", ["", table]
    # The limits end a house rule's phrases that name each other in a ring.
    for _ in range(_MOST_CHOICES):
        slot = waiting.pop()
        options = slot.split("|") if "|" in slot else _fitting(tables[slot], facts)
        draw, digit = divmod(draw, len(options))
        shift = (shift * 6364136223846793005 + 1442695040888963407) & 0xFFFFFFFFFFFFFFFF
        pick = (digit + (shift >> 33)) % len(options)
        shift += pick << 20
        *inner, opening = _pieces(options[pick])
        text += opening
        if inner:
            waiting[-1] = inner[0] + waiting[-1]
            waiting += inner[1:]
        else:
            text += waiting.pop()
        if not waiting or len(text) > _LONGEST:
            break
    return text[:1].upper() + _SENTENCE_START.sub(lambda letter: letter[0].upper(), text[1:])
