"""Which hexes a picture takes in, and how large it draws them."""

import math
from collections.abc import Sequence
from numbers import Integral

import polars as pl

from exports.canvas.layout import USUAL_HEX_PIXELS, Area, Layout
from exports.errors import ExportError
from exports.picture.limits import MAX_PIXELS
from exports.picture.overlays.marks import pinned
from exports.view import View

LEAST_HEX_PIXELS, MOST_HEX_PIXELS = 4, 512
USUAL_RADIUS = 7
_USUAL_HEXES, _LARGEST_USUAL_PIXELS = 1200, 128
_LONGEST_USUAL_SIDE = 12_000
_LEAST_FOGGY_SIZE = 9, 7


def bounds(places: pl.DataFrame) -> Area:
    cols, rows = places["col"].to_numpy(), places["row"].to_numpy()
    return int(cols.min()), int(rows.min()), int(cols.max()), int(rows.max())


def _sides(area: Area) -> tuple[int, int]:
    return area[2] - area[0] + 1, area[3] - area[1] + 1


def with_surroundings(area: Area, margin: int = 1) -> Area:
    """The area and a margin all round, and more still if that would be a cramped page."""
    across, down = (
        max(margin, math.ceil((least - side) / 2))
        for least, side in zip(_LEAST_FOGGY_SIZE, _sides(area), strict=True)
    )
    return area[0] - across, area[1] - down, area[2] + across, area[3] + down


def whole_area(view: View) -> Area:
    """A map with no fog is framed by its hexes. One with fog takes in its pins and trail too."""
    if view.hexes.height:
        area = bounds(view.hexes)
        if math.prod(_sides(area)) == view.hexes.height and min(_sides(area)) >= 3:
            return area
    places = pl.concat(
        frame.select(pl.col("col", "row").cast(pl.Int64)) for frame in (view.hexes, pinned(view), view.trail)
    )
    if places.is_empty():
        raise ExportError("There is nothing to draw: no hex is known here.")
    area = bounds(places)
    return area if math.prod(_sides(area)) == view.hexes.height else with_surroundings(area)


def _whole_number(name: str, value: object, least: int, most: int) -> int:
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        raise ExportError(f"{name} must be a whole number from {least} to {most}, not {value!r}.")
    return int(value)


def chosen_area(view: View, area: Area | None, around: tuple[int, int] | None, radius: int) -> Area:
    if area and around:
        raise ExportError("Give an area or a hex to draw around, not both.")
    if area:
        numbers = (
            isinstance(area, Sequence) and len(area) == 4 and all(isinstance(edge, Integral) for edge in area)
        )
        if not numbers or area[0] > area[2] or area[1] > area[3]:
            raise ExportError(
                f"An area is its first column and row, then its last column and row, not {area}."
            )
        return area
    whole = whole_area(view)
    if not around:
        return whole
    (col, row), reach = around, _whole_number("The radius", radius, 0, 1000)
    near = (col - reach, row - reach, col + reach, row + reach)
    if not (whole[0] <= col <= whole[2] and whole[1] <= row <= whole[3]):
        return near
    return overlap(near, whole)


def overlap(one: Area, other: Area) -> Area:
    return max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3])


def pixels_to_fit(area: Area, width: float, height: float) -> int:
    """The size of hex at which the area fills a box."""
    trial = Layout(*area, 100)
    return max(
        LEAST_HEX_PIXELS, min(MOST_HEX_PIXELS, int(100 * min(width / trial.width, height / trial.height)))
    )


def layout_of(area: Area, hex_pixels: int | None) -> Layout:
    """Unless told otherwise, larger maps get smaller hexes, though on a larger page."""
    if hex_pixels is None:
        share = _USUAL_HEXES / math.prod(_sides(area))
        suited = USUAL_HEX_PIXELS * share ** (0.4 if share > 1 else 0.29)
        largest = max(_LARGEST_USUAL_PIXELS, min(400, 900 // max(_sides(area))))
        hex_pixels = max(
            LEAST_HEX_PIXELS, round(min(suited, largest, _LONGEST_USUAL_SIDE / max(_sides(area))))
        )
    return Layout(
        *area, _whole_number("The size of a hex in pixels", hex_pixels, LEAST_HEX_PIXELS, MOST_HEX_PIXELS)
    )


def check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise ExportError(
            f"A picture of {width:,} x {height:,} pixels is past the limit of {MAX_PIXELS:,}. "
            "Draw smaller hexes, or a part of the map."
        )
