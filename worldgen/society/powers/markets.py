"""What marks and fairs do to a settlement's trade."""

from collections.abc import Iterable
from typing import NamedTuple

from worldgen.society.powers import schema
from worldgen.society.powers.model import Mark


class Market(NamedTuple):
    percent: int = 100
    shut: bool = False
    """Only supplies are sold."""


def market_of(marks: Iterable[Mark], fair: bool) -> Market:
    """The worst of its troubles sets the prices, or else the best of its fortunes."""
    rows = [schema.marks()[each.kind] for each in marks]
    percents = [100, *(row.prices for row in rows), *[schema.calendar().fair_prices] * fair]
    return Market(max(percents) if max(percents) > 100 else min(percents), any(row.shuts for row in rows))
