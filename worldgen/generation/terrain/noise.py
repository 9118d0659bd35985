"""Smooth noise over the planet, from adding and multiplying alone, so that it is the same on any machine."""

import numpy as np

from worldgen.base.dice import Dice
from worldgen.grid.cells import PLANET_RADIUS, Column

_SIDE = 16


class Noise:
    """Value noise on a repeating cubic lattice. The planet's surface cuts it askew, hiding the repeats."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        values = dice.stream("lattice").roll_each(2001, np.arange(_SIDE**3)).reshape((_SIDE,) * 3)
        terms = ((values - 1001) / 1000).astype(np.float32)[None]
        # Each cube keeps its value and its seven differences, so one gather serves a whole interpolation.
        for axis in (3, 2, 1):
            terms = np.concatenate([terms, np.roll(terms, -1, axis) - terms])
        self._terms = terms.reshape(8, -1)
        self._turn = _rotation(dice.stream("turn").roll_each(199, np.arange(4)) - 99.5)

    def place(self, positions: Column) -> Column:
        """Points of the unit sphere as 3 x N coordinates in hexes, turned so that no direction is special."""
        turn = (self._turn * PLANET_RADIUS).astype(np.float32)
        placed: Column = turn[:, :1] * positions[0] + turn[:, 1:2] * positions[1] + turn[:, 2:] * positions[2]
        return placed

    def layer(self, points: Column, name: str, hexes: int) -> Column:
        """Values from -1 to 1, in blobs about `hexes` across."""
        shift = self._dice.stream(name, hexes)
        moved = points * np.float32(1 / hexes)
        moved += np.array([[shift.roll(_SIDE * 64, axis) / 64] for axis in range(3)], np.float32)
        corner = np.floor(moved)
        moved -= corner
        eased = 3 - 2 * moved
        eased *= moved
        eased *= moved
        x, y, z = corner.astype(np.int16) & (_SIDE - 1)
        terms = self._terms.take((x * _SIDE + y) * _SIDE + z, axis=1)
        for weight in eased:
            terms, slopes = terms[: len(terms) // 2], terms[len(terms) // 2 :]
            slopes *= weight
            terms += slopes
        values: Column = terms[0]
        return values

    def layers(self, points: Column, name: str, strengths: dict[int, float]) -> Column:
        """The sum of layers, given as strength by size in hexes."""
        total = np.zeros(points.shape[1], np.float32)
        for hexes, strength in strengths.items():
            total += self.layer(points, name, hexes) * strength
        return total


def _rotation(quaternion: Column) -> Column:
    w, x, y, z = quaternion.tolist()
    rows = [
        [w * w + x * x - y * y - z * z, 2 * (x * y - w * z), 2 * (x * z + w * y)],
        [2 * (x * y + w * z), w * w - x * x + y * y - z * z, 2 * (y * z - w * x)],
        [2 * (x * z - w * y), 2 * (y * z + w * x), w * w - x * x - y * y + z * z],
    ]
    rotation: Column = np.array(rows) / (w * w + x * x + y * y + z * z)
    return rotation
