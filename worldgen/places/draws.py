"""A run of small choices from one keyed roll, for work in which each choice follows from the last."""

from collections.abc import Sequence
from typing import TypeVar

from worldgen.base.dice import Dice

_Item = TypeVar("_Item")


class Draws:
    __slots__ = ("_bits",)

    def __init__(self, dice: Dice) -> None:
        self._bits = dice.key

    def below(self, limit: int) -> int:
        self._bits = (self._bits * 6364136223846793005 + 1442695040888963407) & 0xFFFFFFFFFFFFFFFF
        return (self._bits >> 32) * limit >> 32

    def between(self, least: int, most: int) -> int:
        return least + self.below(most - least + 1)

    def chance(self, percent: int) -> bool:
        return self.below(100) < percent

    def pick(self, items: Sequence[_Item]) -> _Item:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[_Item]) -> list[_Item]:
        return sorted(items, key=lambda _: self.below(1 << 30))
