"""Phrase tables, and the filler that makes sentences of them.

A phrase may hold `{one|of|these}`, the `{name}` of another table, or a `<column>` that is
filled in later. A table is a list of phrases, or lists keyed by a fact of the place such as its biome.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import TypeAlias
from zlib import crc32

from worldgen.base.dice import Dice
from worldgen.rules.book import Rules
from worldgen.rules.sections.prose import LONGEST_TEXT, SLOT, PhraseTable, ProseRules

_OTHER, _SPARE = "other", "spare"
_SECOND_TRIES = 3
_SENTENCE_START = re.compile(r"\. ([a-z])")
_MOST_CHOICES = 200
Facts: TypeAlias = Sequence[str | None]


@lru_cache(maxsize=8192)
def _pieces(phrase: str) -> tuple[str, ...]:
    """Plain text and slots by turns, last first."""
    return tuple(reversed(SLOT.split(phrase)))


def fitting(table: PhraseTable, facts: Facts) -> Sequence[str]:
    if isinstance(table, list):
        return table
    for fact in facts:
        if fact in table:
            return table[fact]
    return table.get(_OTHER, ("",))


def _write(rules: Rules, table: str, choose: Callable[[str, PhraseTable | None], str]) -> str:
    """`choose` is given each slot in turn, with the table that it names if it names one."""
    tables = rules.section(ProseRules).prose
    text, waiting = "", ["", table]
    # The limits end a house rule's phrases that name each other in a ring.
    for _ in range(_MOST_CHOICES):
        slot = waiting.pop()
        phrase = choose(slot, None if "|" in slot else tables[slot])
        if "{" in phrase:
            *inner, opening = _pieces(phrase)
            text += opening
            waiting[-1] = inner[0] + waiting[-1]
            waiting += inner[1:]
        else:
            text += phrase + waiting.pop()
        if not waiting or len(text) > LONGEST_TEXT:
            break
    return text[:1].upper() + _SENTENCE_START.sub(_capital, text[1:])


def _capital(letter: re.Match[str]) -> str:
    return f". {letter[1].upper()}"


def _stirred(bits: int) -> int:
    return (bits * 6364136223846793005 + 1442695040888963407) & 0xFFFFFFFFFFFFFFFF


def compose(
    dice: Dice, rules: Rules, table: str, facts: Facts, draw: int, given: Mapping[str, str] | None = None
) -> str:
    """One text from a table. Of keyed lists, that of the earliest fact is used, or else "other".

    The draw is spent digit by digit on the choices, so two draws give one text only when the choices run out.
    `given` has the text for some of the slots.
    """
    shift = dice.key ^ crc32(table.encode())

    def choose(slot: str, named: PhraseTable | None) -> str:
        nonlocal draw, shift
        if given and slot in given:
            return given[slot]
        options = slot.split("|") if named is None else fitting(named, facts)
        draw, digit = divmod(draw, len(options))
        shift = _stirred(shift)
        pick = (digit + (shift >> 33)) % len(options)
        shift += pick << 20
        return options[pick]

    return _write(rules, table, choose)


class Dealer:
    """Deals every list like a pack of cards, so that no phrase comes again until the rest have been used.

    A table's "spare" list, which suits any place, stands in for a pack that has run out.
    """

    def __init__(self, dice: Dice, rules: Rules) -> None:
        self._rules, self._bits = rules, dice.key
        self._packs: dict[str | int, list[str]] = {}
        self._spares: dict[str, list[str]] = {}
        self._said: set[str] = set()

    def deal(self, table: str, facts: Facts) -> str:
        for keys in (facts, *[(_SPARE, *facts)] * _SECOND_TRIES):
            text = _write(self._rules, table, partial(self._card, keys))
            if text not in self._said:
                break
        self._said.add(text)
        return text

    def _card(self, facts: Facts, slot: str, named: PhraseTable | None) -> str:
        options = None if named is None else fitting(named, facts)
        name = slot if options is None else id(options)
        pack = self._packs.get(name)
        if pack == [] and isinstance(named, dict) and _SPARE in named:
            pack = self._spares.setdefault(slot, named[_SPARE].copy())
        if not pack:
            pack = self._packs[name] = list(options or slot.split("|"))
        self._bits = _stirred(self._bits)
        return pack.pop((self._bits >> 33) % len(pack))
