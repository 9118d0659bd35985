"""Phrases for whole columns. A text is composed once, however many rows it serves."""

from collections.abc import Callable, Mapping
from zlib import crc32

import numpy as np
import polars as pl

from worldgen.base.dice import Dice
from worldgen.lore.phrases import Dealer, Facts, compose
from worldgen.lore.slots import Numbers
from worldgen.rules.book import Rules


class Writer:
    """Writes a text for each row. `facts_of` turns the values of a row into the keys of phrase tables."""

    def __init__(self, dice: Dice, rules: Rules, rows: pl.DataFrame, facts_of: Callable[..., Facts]) -> None:
        self._dice, self._rules = dice, rules
        alike = rows.select(pl.struct(pl.all()).rank("dense") - 1).to_series().to_numpy()
        _, firsts = np.unique(alike, return_index=True)
        self._alike = alike.astype(np.int64)
        self._facts = [facts_of(*row) for row in rows[firsts].iter_rows()]

    def write(self, table: str, draws: Numbers) -> pl.Series:
        cases, places = np.unique(draws * len(self._facts) + self._alike, return_inverse=True)
        texts = []
        for case in cases.tolist():
            draw, alike = divmod(case, len(self._facts))
            texts.append(compose(self._dice, self._rules, table, self._facts[alike], draw))
        return pl.Series(table, texts, pl.String).gather(places)

    def deal(self, table: str, dealer: Dealer) -> pl.Series:
        """Texts that avoid each other, and so depend on the rows before them."""
        return pl.Series(table, [dealer.deal(table, facts) for facts in self.facts()], pl.String)

    def facts(self) -> list[Facts]:
        """Of each row."""
        return [self._facts[alike] for alike in self._alike.tolist()]


def numbers_of(ids: pl.Series) -> Numbers:
    """A number to roll on for each text id. Polars' own hash changes between releases."""
    return np.array([crc32(one.encode()) for one in ids.to_list()], dtype=np.int64)


def filled(text: pl.Expr, values: Mapping[str, pl.Expr]) -> pl.Expr:
    """Put each value in place of its `<name>`. A user's own text should come last, to stay as typed."""
    for name, value in values.items():
        text = text.str.replace_all(f"<{name}>", value.fill_null(""), literal=True)
    return text


def way(miles: str, bearing: str) -> pl.Expr:
    """Such as "12 miles to the north", from two columns."""
    far = pl.format("{} miles to the {}", miles, bearing)
    return pl.when(pl.col(miles) > 0).then(far).otherwise(pl.lit("close by"))
