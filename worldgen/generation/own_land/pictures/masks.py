"""Growing, shrinking and telling apart the areas of a picture. Each carries on beyond the picture's edge."""

import numpy as np

from worldgen.grid.cells import Column


def share(picture: Column, of_side: float) -> int:
    """In pixels, at least one."""
    return max(round(max(picture.shape[:2]) * of_side), 1)


def blurred(picture: Column, radius: int) -> Column:
    """The mean of the square round each pixel."""
    width = 2 * radius + 1
    for _ in range(2):
        sums = np.pad(picture, ((radius + 1, radius), (0, 0)), "edge").cumsum(axis=0, dtype=float)
        picture = (sums[width:] - sums[:-width]).T
    return picture / width**2


def blurred_within(picture: Column, known: Column, radius: int) -> Column:
    """Of the known pixels only, reaching further wherever there are none so near."""
    filled, missing = np.zeros(picture.shape), np.ones(picture.shape, bool)
    while missing.any() and known.any():
        weight = blurred(known, radius)
        reached = missing & (weight > (0.05 if radius < max(picture.shape) else 0))
        filled[reached] = blurred(picture * known, radius)[reached] / weight[reached]
        missing, radius = missing & ~reached, radius * 3
    return filled


def grown(mask: Column, radius: int) -> Column:
    """The most of the square round each pixel."""
    for _ in range(2):
        mask, reach = mask.copy(), 0
        while reach < radius:
            step = min(reach + 1, radius - reach)
            mask[step:] = np.maximum(mask[step:], mask[:-step])
            mask[:-step] = np.maximum(mask[:-step], mask[step:])
            reach += step
        mask = mask.T
    return mask


def shrunk(mask: Column, radius: int) -> Column:
    return ~grown(~mask, radius)


def thick(mask: Column, radius: int) -> Column:
    """The parts that have room for a square."""
    return grown(shrunk(mask, radius), radius)


def border(mask: Column, width: int) -> Column:
    """A band just inside its edge, and along the picture's."""
    inner: Column = np.pad(shrunk(mask, width)[width:-width, width:-width], width)
    return mask & ~inner


def without_lines(picture: Column) -> Column:
    """With its thin dark lines wiped off."""
    pen = share(picture, 0.007)
    return -grown(-grown(blurred(picture, 1).astype(np.float32), pen), pen)


def rim(picture: Column) -> Column:
    return np.concatenate([picture[0], picture[-1], picture[:, 0], picture[:, -1]])


class Pieces:
    """The connected parts of a mask, numbered from 1. Number 0 is all the rest, and has no area."""

    def __init__(self, mask: Column) -> None:
        starts = mask & ~np.pad(mask, ((0, 0), (1, 0)))[:, :-1]
        runs = starts.cumsum(dtype=np.int32).reshape(mask.shape) * mask
        meeting = mask[:-1] & mask[1:] & (starts[:-1] | starts[1:])
        upper, lower = runs[:-1][meeting], runs[1:][meeting]
        root = np.arange(starts.sum() + 1)
        while (root[upper] != root[lower]).any():
            above, below = root[upper], root[lower]
            np.minimum.at(root, np.maximum(above, below), np.minimum(above, below))
            while (root[root] != root).any():
                root = root[root]
        self.numbers: Column = np.unique(root, return_inverse=True)[1][runs]
        self.areas: Column = np.bincount(self.numbers.ravel())
        self.areas[0] = 0

    def counts(self, mask: Column) -> Column:
        """How many pixels of another mask each holds."""
        counts: Column = np.bincount(self.numbers[mask], minlength=len(self.areas))
        counts[0] = 0
        return counts

    def at_edge(self) -> Column:
        return np.isin(np.arange(len(self.areas)), rim(self.numbers))

    def where(self, chosen: Column) -> Column:
        mask: Column = (chosen & (self.areas > 0))[self.numbers]
        return mask

    def largest(self) -> Column:
        return self.where(np.arange(len(self.areas)) == self.areas.argmax())


def holes(mask: Column) -> Column:
    """What a mask cuts off from the picture's edge."""
    rest = Pieces(~mask)
    return rest.where(~rest.at_edge())


def parting(values: Column) -> float:
    """Otsu's threshold: the value that best splits the rest into two kinds."""
    counts, edges = np.histogram(values, 128, (values.min(), values.max() + 1e-4))
    below, sums = counts.cumsum()[:-1], (counts * edges[1:]).cumsum()
    above = values.size - below
    gaps = sums[:-1] / np.maximum(below, 1) - (sums[-1] - sums[:-1]) / np.maximum(above, 1)
    merit = below * gaps**2 * above
    return float(edges[1:-1][merit >= merit.max() * 0.99].mean())
