"""Finds the grid in each picture's pixels, and compares it with the program's own formula."""

import math
import re
from functools import cache
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from exports.errors import ExportError
from exports.tabletops.hex_maps import tabletop_files
from tests.picture.scenes import scene

COLUMNS, ROWS = 30, 12


@cache
def files(first_col=1):
    view = scene(range(first_col, COLUMNS + 1), range(1, ROWS + 1), lambda col, row: "Salt")
    return tabletop_files(view, theme="ink", hide=["addresses"])


def setting(title, name, first_col=1):
    section = files(first_col)["settings.md"].decode().split(f"## {title}")[1]
    line = next(line for line in section.splitlines() if line.startswith(f"| {name}"))
    return [float(number) for number in re.findall(r"[\d.]+", line.split("|")[2])]


def regular(size):
    """The first centre and the steps of flat-top hexes whose first bounding box touches the corner."""
    return (size / math.sqrt(3), size / 2), (size * math.sqrt(3) / 2, size)


def grid_of(tabletop, first_col):
    """The program's grid, and the size at which the settings say to show the picture."""
    if tabletop == "foundry":
        return regular(*setting("Foundry", "Grid size", first_col)), setting(
            "Foundry", "Scene dim", first_col
        )
    if tabletop == "owlbear":
        return regular(*setting("Owlbear", "Cell size", first_col)), None
    if tabletop == "roll20":
        return regular(70), setting("Roll20, Jumpgate", "Picture, on", first_col)
    return ((47, 40.5), (69.5851, 79.6888)), setting("Roll20, legacy", "Picture, on", first_col)


def measured_centre(darkness, x, y, steps):
    """The place near x, y at which a hexagon lies best on the inked lines."""
    angles = np.arange(7) * math.pi / 3
    corners = np.cos(angles) * steps[0] * 2 / 3 + 1j * np.sin(angles) * steps[1] / math.sqrt(3)
    outline = np.linspace(corners[:-1], corners[1:], 40).ravel()
    shifts = (np.arange(-6, 6.1, 0.25)[:, None] + 1j * np.arange(-6, 6.1, 0.25)).ravel()
    points = complex(x, y) + shifts[:, None] + outline
    rows = np.clip(points.imag.astype(int), 0, len(darkness) - 1)
    cols = np.clip(points.real.astype(int), 0, darkness.shape[1] - 1)
    scores = darkness[rows, cols].mean(axis=1)
    assert scores.max() > 20, "no hex is drawn here"
    return complex(x, y) + shifts[scores.argmax()]


@pytest.mark.parametrize("first_col", [1, 0], ids=["as made", "grown west"])
@pytest.mark.parametrize("tabletop", ["foundry", "roll20", "roll20-legacy", "owlbear"])
def test_the_corner_hexes_lie_within_a_pixel_of_the_programs_grid(tabletop, first_col):
    (first, steps), shown_size = grid_of(tabletop, first_col)
    image = Image.open(BytesIO(files(first_col)[f"{tabletop}.jpg"])).convert("L")
    image = image.resize([int(side) for side in shown_size or image.size], Image.Resampling.LANCZOS)
    darkness = 255.0 - np.asarray(image)
    last_col = COLUMNS - 1 if first_col else COLUMNS + 1
    for col, row in ((0, 0), (last_col, 0), (0, ROWS - 1), (last_col, ROWS - 1)):
        x, y = first[0] + col * steps[0], first[1] + (row + col % 2 / 2) * steps[1]
        assert abs(measured_centre(darkness, x, y, steps) - complex(x, y)) <= 1


def test_a_picture_has_no_margin():
    assert Image.open(BytesIO(files()["foundry.jpg"])).size == (2627, 1250)


def test_a_wide_map_gets_smaller_hexes_to_stay_within_the_limits():
    made = tabletop_files(scene(range(1, 301), range(1, 4)), [" Foundry", "roll20-legacy"])
    assert list(made) == ["foundry.jpg", "roll20-legacy.jpg", "settings.md"]
    for name in ("foundry.jpg", "roll20-legacy.jpg"):
        assert 7000 < Image.open(BytesIO(made[name])).width <= 8192 and len(made[name]) <= 10_000_000


def test_a_map_too_large_for_any_tabletop_is_refused():
    with pytest.raises(ExportError, match="too large for a tabletop"):
        tabletop_files(scene(range(1, 4), range(1, 501)))


def test_an_unknown_tabletop_is_refused_with_the_choices():
    with pytest.raises(ExportError, match=r"no tabletop 'tiled'\. Choose from foundry"):
        tabletop_files(scene(), "tiled")


def test_owlbears_rows_count_the_half_hex_at_the_foot():
    assert setting("Owlbear", "Columns and rows") == [COLUMNS, ROWS + 0.5]


def test_foundry_before_12_is_promised_only_a_grid_of_50_pixels():
    assert setting("Foundry", "Version") == [10]
    wide = tabletop_files(scene(range(1, 201), range(1, 3)), "foundry")
    assert "| 12 or later" in wide["settings.md"].decode()
