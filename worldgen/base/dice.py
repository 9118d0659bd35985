"""Keyed dice: a roll is a hash of the seed, its purpose and what it is rolled for.

Nothing is drawn from a sequence, so a new roll never moves another.
"""

from __future__ import annotations

from functools import lru_cache
from hashlib import blake2b
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_Bits = TypeVar("_Bits", int, "NDArray[Any]")
_MASK = (1 << 64) - 1


def _mix(key: int, number: _Bits) -> _Bits:
    """The `number`th output of SplitMix64 seeded with `key`, for one integer or a uint64 array."""
    bits = (number * 0x9E3779B97F4A7C15 + key) & _MASK
    bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
    bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & _MASK
    mixed: _Bits = bits ^ (bits >> 31)
    return mixed


def _face(bits: _Bits, sides: Any) -> _Bits:
    face: _Bits = (((bits >> 32) * sides) >> 32) + 1
    return face


@lru_cache(maxsize=4096)
def _number_of(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "big")


class Dice:
    """One stream of rolls. `Dice.from_seed("42").stream("biome").roll(10, cell)` never varies."""

    __slots__ = ("key",)

    def __init__(self, key: int) -> None:
        self.key = key

    @classmethod
    def from_seed(cls, seed: str) -> Dice:
        return cls(_number_of(seed))

    def stream(self, *parts: str | int) -> Dice:
        """Dice of their own for a purpose, a party, a day and so on."""
        key = self.key
        for part in parts:
            key = _mix(key, _number_of(part) if isinstance(part, str) else part)
        return Dice(key)

    def bits(self, subject: int) -> int:
        """64 random bits for one subject, such as a cell or a day."""
        return _mix(self.key, subject)

    def roll(self, sides: int, subject: int) -> int:
        """A face from 1 to `sides`."""
        return _face(_mix(self.key, subject), sides)

    def bits_each(self, subjects: NDArray[Any]) -> NDArray[np.uint64]:
        """`bits` for a whole column of subjects."""
        return _mix(self.key, subjects.astype("uint64"))

    def roll_each(self, sides: int | NDArray[Any], subjects: NDArray[Any]) -> NDArray[np.int64]:
        """`roll` for a whole column of subjects, with one size of die or one for each."""
        size = sides if isinstance(sides, int) else sides.astype("uint64")
        return _face(self.bits_each(subjects), size).view("int64")
