"""The ground of the atlas: the whole map, and on a large one the country round the party more finely."""

import math
from typing import Any

import polars as pl

from exports.atlas.chart import css, flags
from exports.atlas.colourings import packed
from exports.atlas.packing import squeezed
from exports.atlas.tiles import DRAWN_BY_THE_CLIENT, as_jpeg, cropped, fingerprint, rectangle
from exports.canvas.layout import COLUMN_STEP, Area, Layout
from exports.document.html import data_url
from exports.files.memo import Memo, stamp_of
from exports.picture.drawing import draw
from exports.picture.framing import LEAST_HEX_PIXELS, overlap
from exports.picture.terrain.land import within
from exports.style.themes import theme_named
from exports.view import View

_FINEST, _FINE = 108, 54
"""In pixels to a hex."""
_USUAL_PIXELS, _MOST_PIXELS = 6_000_000, 12_000_000
_FINE_REACH, _FINE_STEP = (22, 17), 10


def pieces(view: View, bounds: Area, theme: str, options: dict[str, Any]) -> list[dict[str, Any]]:
    hide = options.get("hide") or ()
    hidden = [*([hide] if isinstance(hide, str) else hide), *DRAWN_BY_THE_CLIENT]
    shared: dict[str, Any] = options | {"theme": theme, "hide": hidden, "bare": True}

    memo = Memo() if options else view.memo

    def piece(part: View, area: Area, scale: int) -> dict[str, Any]:
        # A day's play changes none of the GM's ground, so the last export's painting will often do.
        key, stamp = f"atlas {scale}", stamp_of(fingerprint(part), area, theme)
        if (jpeg := memo.find(key, stamp, bytes)) is None:
            image = draw(part, area=area, hex_pixels=scale, **shared).image
            memo.keep(key, stamp, jpeg := as_jpeg(image, 80 if scale >= _FINE else 65))
        url = data_url("image/jpeg", jpeg)
        return {"key": str(scale), "box": rectangle(area), "scale": scale, "url": url}

    hexes = (bounds[2] - bounds[0] + 1) * (bounds[3] - bounds[1] + 1) * COLUMN_STEP
    usual, most = (int(math.sqrt(pixels / hexes)) for pixels in (_USUAL_PIXELS, _MOST_PIXELS))
    scale = shared.pop("hex_pixels", None) or max(
        LEAST_HEX_PIXELS, min(_FINEST, usual if usual >= _FINE else most)
    )
    made = [piece(view, bounds, scale)]
    middle = [(bounds[0] + bounds[2]) // 2, (bounds[1] + bounds[3]) // 2]
    (col, row), (across, down) = next((flag["at"] for flag in flags(view)), middle), _FINE_REACH
    col, row = col - col % _FINE_STEP + _FINE_STEP // 2, row - row % _FINE_STEP + _FINE_STEP // 2
    near = overlap((col - across, row - down, col + across, row + down), bounds)
    if scale < 0.75 * _FINE and near[0] <= near[2] and near[1] <= near[3]:
        made.append(piece(cropped(view, near), near, _FINE))
    return made


def close_up(view: View, bounds: Area, theme: str, scale: int) -> str | None:
    """What the client lays over a painting of that scale, if it is too coarse to be read close to."""
    if scale >= _FINE / 2:
        return None
    colours, hexes = theme_named(theme), within(view.hexes, Layout(*bounds, 1))
    names = hexes["biome"].cast(pl.String)
    biomes = packed(
        bounds,
        hexes["col"].to_numpy(),
        hexes["row"].to_numpy(),
        names.rank("dense").to_numpy(),
        [None, *names.unique().sort()],
    )
    inks = (view.rivers, colours.water_ink, colours.halo), (view.roads, colours.road, colours.road_edge)
    ways = [
        {"steps": steps["col", "row", "to_col", "to_row"].rows(), "ink": css(ink), "halo": css(edge)}
        for steps, ink, edge in inks
    ]
    return squeezed({"biomes": biomes, "ways": ways})
