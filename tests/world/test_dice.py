from collections import Counter

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.world.worlds import fits
from worldgen.base.dice import Dice


def test_bits_are_splitmix64():
    # The first outputs of the reference generator, seeded with 1234567.
    assert [Dice(1234567).bits(n) for n in (1, 2, 3)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


@settings(derandomize=True, max_examples=60)
@given(st.text(), st.lists(st.integers(-(2**63), 2**63 - 1), min_size=1), st.integers(1, 2**31))
def test_a_column_of_rolls_equals_the_same_rolls_one_by_one(seed, subjects, sides):
    dice = Dice.from_seed(seed).stream("test", 3)
    assert dice.roll_each(sides, np.array(subjects)).tolist() == [dice.roll(sides, s) for s in subjects]


def test_two_streams_are_independent():
    dice, subjects = Dice.from_seed("1"), np.arange(20_000)
    pairs = zip(*(dice.stream(name).roll_each(6, subjects).tolist() for name in "ab"), strict=True)
    assert fits(Counter(pairs), {(a, b): 1 for a in range(1, 7) for b in range(1, 7)})
