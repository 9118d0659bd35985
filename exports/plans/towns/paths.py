"""Paths in whole numbers, which are short to write. They are drawn shrunk by `FINE`."""

import cmath
import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from exports.plans.towns.model import Line

FINE = 4
"""Units of a path to one of the plan."""


def path(lines: Iterable[Line], closed: bool = True) -> str:
    lines = [each for each in lines if each]
    places = np.array([place for each in lines for place in each], np.complex128)
    numbers = np.rint(places.view(np.float64) * FINE).astype(int).tolist()
    end = "z" if closed else ""
    return "".join("M%d %d" + " %d %d" * (len(each) - 1) + end for each in lines) % tuple(numbers)


def alike(shapes: NDArray[np.complex128], end: str = "z") -> str:
    """Many small shapes with as many corners each, one to a row."""
    steps = np.diff(np.rint(shapes * FINE), axis=1, prepend=0)
    numbers = np.ascontiguousarray(steps).view(np.float64).astype(int).ravel().tolist()
    form = "M%d %dl" + " ".join(["%d %d"] * (shapes.shape[1] - 1)) + end
    return (form * len(shapes) % tuple(numbers)).replace(" -", "-")


def fine(place: complex) -> tuple[int, int]:
    return round(place.real * FINE), round(place.imag * FINE)


def degrees(way: complex) -> int:
    """Clockwise from east."""
    return round(math.degrees(cmath.phase(way)))
