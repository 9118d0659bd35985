"""A picture's land as hexes. The picture keeps its proportions, and a hex is land if most of it is."""

import math

import numpy as np
from PIL import Image

from worldgen.base import limits
from worldgen.base.errors import WorldgenError
from worldgen.generation.own_land.pictures import masks
from worldgen.generation.own_land.pictures.coasts import find_coast
from worldgen.generation.own_land.pictures.opening import Drawing
from worldgen.generation.own_land.placing import COLUMN_WIDTH
from worldgen.generation.own_land.survey import Notes, Size, Survey, Wishes
from worldgen.grid import lattice
from worldgen.grid.cells import Column
from worldgen.grid.window import Window
from worldgen.model.settings import DEFAULT_SIZE

_SAMPLES = 4
"""Down each hex. An even number, so that the lowered columns have samples of their own."""
_LEAST_CONTRAST = 40
_SLACK = 1
"""Hexes by which a picture may fall short of the map's edge and still be carried on to it."""


def survey_picture(drawing: Drawing, wishes: Wishes) -> Survey:
    coast = find_coast(drawing, wishes)
    notes = Notes([f"A {drawing.kind} picture.", *coast.notes.facts], coast.notes.doubts)
    size = wishes.size or _size_for(drawing.grey)
    window = lattice.regular_window(lattice.home_cell(wishes.at), size)
    shades = drawing.grey
    if not _shows_plainly(shades, coast.land):
        shades = Image.fromarray(~coast.land).convert("L")
    page = _page(shades, drawing.grey.size, size)
    darkest = np.asarray(shades).min()
    land = _by_hex(page, window) < (darkest + page.max()) / 2
    if not land.any():
        raise WorldgenError("No land in it is as large as a hex. Draw it larger, or ask for a larger --size.")
    heights = None
    if coast.heights is not None:
        depths = _page(Image.fromarray(1 - coast.heights.astype(np.float32)), drawing.grey.size, size)
        heights = np.clip(1 - _by_hex(depths, window)[land], 0, 1)
    cols, rows = lattice.every_hex(window)
    members = lattice.cells_at(window, cols[land], rows[land])
    return Survey(members, np.full(len(members), ""), wishes.at, size, notes, heights)


def _size_for(picture: Image.Image) -> Size:
    hexes = math.prod(DEFAULT_SIZE)
    rows = math.sqrt(hexes * COLUMN_WIDTH * picture.height / picture.width)
    width, height = (min(max(round(side), 1), limits.MAP_SIDE) for side in (hexes / rows, rows))
    return width, height


def _shows_plainly(grey: Image.Image, land: Column) -> bool:
    """Whether the land is simply the darker half of the shades, which then place its coast most exactly."""
    small = np.asarray(grey.resize(land.shape[::-1], Image.Resampling.BOX))
    darkest, lightest = int(np.asarray(grey).min()), masks.blurred(small, masks.share(small, 0.005)).max()
    apart = (small < (darkest + lightest) / 2) != land
    patches = masks.thick(apart, masks.share(land, 0.008))
    is_alike = patches.sum() < 0.03 * land.sum() and apart.sum() < 0.3 * land.sum()
    return bool(is_alike and lightest - darkest >= _LEAST_CONTRAST)


def _page(shades: Image.Image, proportions: Size, size: Size) -> Column:
    """The picture in the middle of the map, with a sample for each column and several for each row."""
    hexes_per_pixel = min(size[0] * COLUMN_WIDTH / proportions[0], size[1] / proportions[1])
    across = max(round(proportions[0] * hexes_per_pixel / COLUMN_WIDTH), 1)
    down = max(round(proportions[1] * hexes_per_pixel * _SAMPLES), 1)
    page = np.asarray(shades.resize((across, down), Image.Resampling.BOX), float)
    top, left = (size[1] * _SAMPLES - down) // 2, (size[0] - across) // 2
    margins = (
        ((top, (size[1] + 1) * _SAMPLES - down - top), (0, 0)),
        ((0, 0), (left, size[0] - across - left)),
    )
    for margin, is_slight in zip(margins, (top <= _SLACK * _SAMPLES, left < _SLACK), strict=True):
        page = np.pad(page, margin, "edge") if is_slight else np.pad(page, margin, constant_values=page.max())
    return page


def _by_hex(page: Column, window: Window) -> Column:
    cols, rows = lattice.every_hex(window)
    first = (rows - 1) * _SAMPLES + (cols % 2 == 0) * (_SAMPLES // 2)
    means: Column = page[first + np.arange(_SAMPLES)[:, None], cols - 1].mean(axis=0)
    return means
