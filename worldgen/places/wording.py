"""Fills the slots of a written text for one site."""

import re
from collections.abc import Mapping

from travel.wording import capital
from worldgen.base.dice import Dice
from worldgen.lore.phrases import Facts, fitting
from worldgen.places.draws import Draws
from worldgen.rules.book import Rules
from worldgen.rules.sections.prose import LONGEST_TEXT, SLOT, ProseRules

_SENTENCE_START = re.compile(r"[.!?] [a-z]")
_BEFORE_A_VOWEL = re.compile(r" (?=[aeio])(?<=\b[Aa] )(?!.(?:ne\b|nce\b|we))")
_RENAMINGS = 8
_DEEPEST = 6
"""Ends a house rule's phrases that name each other in a ring."""


def in_its_place(words: str, slot: re.Match[str]) -> str:
    """With a capital, if the slot begins a sentence."""
    before = slot.string[: slot.start()]
    return capital(words) if not before or before.endswith((". ", "! ", "? ")) else words


def filled(text: str, names: Mapping[str, str]) -> str:
    return re.sub(r"<(\w+)>", lambda slot: in_its_place(names.get(slot[1], slot[0]), slot), text)


class Wording:
    """Each of `variables` is drawn once, and so is the same in the key and in every room."""

    def __init__(self, dice: Dice, rules: Rules, facts: Facts, variables: Mapping[str, str] = {}) -> None:
        self._tables, self._facts = rules.section(ProseRules).prose, facts
        self._draws, self._given = Draws(dice.stream("variables")), dict[str, str]()
        self._named = set[str]()
        for name, text in variables.items():
            self._given[name] = self.phrase(text)
        self._dice, self._cast = dice, frozenset(self._named)

    def about(self, subject: str) -> "Wording":
        """Turn to a subject, whose choices do not depend on what has been worded before."""
        self._draws = Draws(self._dice.stream(subject))
        self._named = set(self._cast)
        return self

    def phrase(self, text: str, depth: int = 0) -> str:
        if "{" not in text:
            return text
        return SLOT.sub(lambda slot: self._filled(slot[1], depth), text)[:LONGEST_TEXT]

    def _filled(self, slot: str, depth: int) -> str:
        if slot in self._given:
            return self._given[slot]
        options = slot.split("|") if "|" in slot else fitting(self._tables.get(slot, [""]), self._facts)
        if depth >= _DEEPEST:
            return ""
        text = self.phrase(self._draws.pick(options), depth + 1)
        if slot == "someone":
            # Two who share a name would be taken for kin.
            for _ in range(_RENAMINGS):
                if self._named.isdisjoint(text.split()):
                    break
                text = self.phrase(self._draws.pick(options), depth + 1)
            self._named.update(filter(str.istitle, text.split()))
        return text

    def sentences(self, text: str) -> str:
        text = _BEFORE_A_VOWEL.sub("n ", self.phrase(text))
        text = _SENTENCE_START.sub(lambda start: start[0].upper(), text)
        return capital(text) if "a" <= text[:1] <= "z" else text
