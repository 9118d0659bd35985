"""Names for sites and natural features: a word in the local tongue, set in a pattern for its kind."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worldgen.base.dice import Dice
from worldgen.lore.slots import SLOTS, Numbers, ancestors, deal, slots
from worldgen.rules.book import Rules
from worldgen.rules.sections.names import NameRules

_OTHER = "other"


class _Speller:
    """Every piece of every name in one column, so that a name is a row of indexes into it."""

    def __init__(self, book: NameRules) -> None:
        self._pieces = ["", *(f"{word} " for word in book.names.neighbours)]
        self._neighbours = len(book.names.neighbours)
        self.tongue_names = pl.Series("tongue", sorted(book.tongues))
        tongues = [book.tongues[name] for name in self.tongue_names]
        self._spoken = np.repeat(np.arange(len(tongues)), [tongue.weight for tongue in tongues])
        spans = np.array([[self._add(part) for part in tongue.parts()] for tongue in tongues])
        self._firsts, self._sizes = spans.T
        self.sites = self._add_patterns(book.names.sites)
        self.features = self._add_patterns(book.names.features)
        self._column = pl.Series("name", self._pieces)

    def _add(self, pieces: list[str]) -> tuple[int, int]:
        self._pieces += pieces
        return len(self._pieces) - len(pieces), len(pieces)

    def _add_patterns(self, by_kind: Mapping[str, list[str]]) -> tuple[pl.Enum, Numbers]:
        """The kinds, the fallback first, and where the halves of each one's patterns lie."""
        patterns = {_OTHER: ["{}"], **by_kind}
        halves = ([half for one in some for half in one.split("{}")] for some in patterns.values())
        return pl.Enum(list(patterns)), np.array([self._add(pieces) for pieces in halves]).T

    def tongues(self, dice: Dice, cells: Numbers) -> Numbers:
        """A district of 343 hexes has a tongue of its own, or one time in three that of its province."""
        dice, district = dice.stream("tongue"), ancestors(cells, 3)
        speakers = np.where(dice.stream("follows").roll_each(3, district) == 1, district >> 3, district)
        return self._spoken[dice.roll_each(len(self._spoken), speakers) - 1]

    def spell(
        self,
        dice: Dice,
        patterns: tuple[pl.Enum, Numbers],
        cells: Numbers,
        kinds: pl.Series,
        numbers: Numbers,
    ) -> pl.Series:
        known, spans = patterns
        kind = kinds.cast(known, strict=False).to_physical().fill_null(0).to_numpy().astype(np.int64)
        first, halves = spans[:, kind]
        pattern = first + 2 * (dice.stream("pattern").roll_each(halves // 2, cells) - 1)

        tongue = self.tongues(dice, cells)
        sizes = self._sizes[:, tongue]
        # Words beyond one for each slot keep the names of a large map apart too.
        spare = np.maximum(self._sizes.prod(axis=0) // SLOTS, 1)[tongue]
        word = slots(cells) + SLOTS * (ancestors(cells, 2) % spare)
        words = dice.stream("site" if patterns is self.sites else "feature")
        syllables = self._firsts[:, tongue] + deal(words, word, list(sizes))

        neighbour = np.where(numbers > 1, (numbers - 2) % self._neighbours + 1, 0)
        pieces = np.stack([pattern, neighbour, *syllables, pattern + 1], axis=1).astype(np.uint32)
        return self._column[pieces.ravel()].reshape((len(cells), pieces.shape[1])).arr.join("")


@lru_cache(maxsize=16)
def _speller(rules: Rules) -> _Speller:
    return _Speller(rules.section(NameRules))


def tongues_spoken(dice: Dice, rules: Rules, cells: Numbers) -> pl.Series:
    """The name of the tongue in which each cell's places are named."""
    speller = _speller(rules)
    return speller.tongue_names.gather(speller.tongues(dice.stream("names"), cells))


def site_names(
    dice: Dice, rules: Rules, cells: Numbers, kinds: pl.Series, numbers: NDArray[Any]
) -> pl.Series:
    """A name for each site. `numbers` counts the sites within a hex, from 1."""
    speller = _speller(rules)
    return speller.spell(dice.stream("names"), speller.sites, cells, kinds, numbers)


def feature_names(dice: Dice, rules: Rules, cells: Numbers, kinds: pl.Series) -> pl.Series:
    """A name for each range, forest, river, road, realm and so on, from the cell that anchors it."""
    speller = _speller(rules)
    return speller.spell(dice.stream("names"), speller.features, cells, kinds, np.ones_like(cells))
