"""Finds room for labels: never over each other or the picture's edge, and over as little else as can be."""

from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from exports.canvas.layout import Array
from exports.canvas.lettering import Lettering
from exports.picture.overlays.marks import Mark
from exports.picture.terrain.land import Land

Box = tuple[int, int, int, int]

# What it costs for a letter to cover something.
_LINE_COST, _SITE_COST, _LANDMARK_COST = 1, 12, 120
_EDGE_PIXELS = 3


@dataclass(frozen=True)
class Label:
    """A name on the map. `kind` is settlement, site, realm, region, river, rumour, party or faction."""

    text: str
    kind: str
    box: Box
    size: int
    """Of its type, in pixels."""

    def moved(self, across: int, down: int) -> "Label":
        left, top, right, bottom = self.box
        return replace(self, box=(left + across, top + down, right + across, bottom + down))


@dataclass(frozen=True)
class Option:
    """One way to set a label, the points at which it might be centred, and a cost for each."""

    lettering: Lettering
    places: Array
    costs: Array


def _square(centre: complex, half: float) -> Box:
    return (
        round(centre.real - half),
        round(centre.imag - half),
        round(centre.real + half),
        round(centre.imag + half),
    )


class Board:
    def __init__(self, land: Land, lines: Array, marks: list[Mark]) -> None:
        self.land = land
        self.labels: list[Label] = []
        self._sprites: list[Image.Image] = []
        self._boxed = np.zeros(lines.shape, bool)
        self.taken = np.zeros(lines.shape, bool)
        """The cells under letters."""
        self._costs = lines.astype(np.uint8) * np.uint8(_LINE_COST)
        for mark in sorted(marks, key=lambda mark: not mark.hidden):
            cells = self._cells(_square(mark.at, mark.pixels * 0.36))
            self._costs[cells] = _LANDMARK_COST if mark.rank or not mark.address else _SITE_COST

    def _cells(self, box: Box) -> tuple[slice, slice]:
        left, top, right, bottom = (max(0, edge) // self.land.cell_pixels for edge in box)
        return slice(top, bottom + 1), slice(left, right + 1)

    def place(self, text: str, kind: str, options: list[Option], limit: float = np.inf) -> bool:
        """Take the cheapest free place, unless it costs more than `limit`."""
        costs, corners = [], []
        for option in options:
            lettering = option.lettering
            edges = np.array([-0.3 - 0.3j, 0.3 - 0.3j, -0.3 + 0.3j, 0.3 + 0.3j]) * lettering.style.size
            covered = self.land.sample(
                self._costs, option.places[:, None] + (lettering.spots[:, None] + edges).ravel()
            )
            costs.append(option.costs + covered.sum(axis=1) / len(edges))
            corners.append(option.places + lettering.offset - complex(lettering.width, lettering.height) / 2)
        letterings = [option.lettering for option in options for _ in range(len(option.places))]
        cost, corner = np.concatenate(costs), np.concatenate(corners).round().tolist()
        room = self.land.layout.width - _EDGE_PIXELS, self.land.layout.height - _EDGE_PIXELS
        for index in np.argsort(cost, kind="stable")[: np.count_nonzero(cost <= limit)].tolist():
            left, top, lettering = int(corner[index].real), int(corner[index].imag), letterings[index]
            box = (left, top, left + lettering.width, top + lettering.height)
            inside = min(left, top) >= _EDGE_PIXELS and box[2] <= room[0] and box[3] <= room[1]
            if inside and not self._boxed[self._cells(box)].any():
                self._boxed[self._cells(box)] = True
                spots = lettering.spots - lettering.offset + complex(box[0] + box[2], box[1] + box[3]) / 2
                for spot in spots.tolist():
                    self.taken[self._cells(_square(spot, 0.45 * lettering.style.size))] = True
                self.labels.append(Label(text, kind, box, lettering.style.size))
                self._sprites.append(lettering.sprite())
                return True
        return False

    def draw(self, image: Image.Image) -> None:
        for label, sprite in zip(self.labels, self._sprites, strict=True):
            image.paste(sprite, label.box[:2], sprite)
