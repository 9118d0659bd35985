"""Cuts the painted map into squares, at each of several scales."""

import math
from dataclasses import replace
from typing import NamedTuple

import polars as pl
from PIL import Image

from exports.canvas.image import encode
from exports.canvas.layout import COLUMN_STEP, Area, Layout
from exports.files.memo import stamp_of, stamp_of_frame
from exports.picture.drawing import draw
from exports.picture.framing import overlap
from exports.picture.terrain.land import flag, within
from exports.view import View

SCALES = (4, 8, 14, 27, 40, 54, 80, 108, 160, 216)
"""In pixels to a hex."""
TILE_PIXELS = 640
DRAWN_BY_THE_CLIENT = ("grid", "addresses", "sites", "labels", "rumours", "trail", "factions")
"""So they stay sharp at any zoom, no name is cut by a tile's edge, and a day's play repaints nothing."""
_BLEED_PIXELS, _SIGHT = 24, 4


def rectangle(area: Area) -> tuple[float, float, float, float]:
    """The left, top, width and height of some hexes on the plane."""
    layout = Layout(*area, 10_000)
    return layout.origin.real, layout.origin.imag, layout.width / 10_000, layout.height / 10_000


def cropped(view: View, area: Area) -> View:
    """Only what shapes the painting of an area."""
    layout = Layout(*area, 1)
    near = {name: within(getattr(view, name), layout, _SIGHT) for name in ("hexes", "rivers", "roads")}
    sites = within(view.sites, layout, _SIGHT)
    return replace(
        view,
        hexes=near["hexes"],
        rivers=near["rivers"],
        roads=near["roads"],
        sites=sites,
        rumours=view.rumours.clear(),
        trail=view.trail.clear(),
    )


def _shapes_of(view: View) -> list[pl.DataFrame]:
    """All of a view that its painting depends on."""
    # A party that goes back to a hex knows it better, but it looks the same.
    hexes = view.hexes.select(pl.exclude("knowledge", "note", "hex_id", "address", "description"))
    sites = view.sites.select("col", "row", "rank", "kind", hidden=flag(view.sites, "hidden"))
    return [hexes, view.rivers, view.roads, sites]


def fingerprint(view: View) -> str:
    """Two views with the same are painted alike."""
    shown = {biome: view.looks[biome] for biome in view.hexes["biome"].unique().sort()}
    return stamp_of(shown, *map(stamp_of_frame, _shapes_of(view)))


def as_jpeg(image: Image.Image, quality: int = 84) -> bytes:
    return encode(image, format="JPEG", quality=quality)


class Tile(NamedTuple):
    """The square `across` and `down` from the plane's origin."""

    scale: int
    across: int
    down: int
    theme: str

    def area(self, bounds: Area) -> Area | None:
        """The hexes to paint, with some to spare all round; None if it lies outside the bounds."""
        side, bleed = TILE_PIXELS / self.scale, _BLEED_PIXELS / self.scale
        left, top = self.across * side - bleed, self.down * side - bleed
        right, bottom = left + side + 2 * bleed, top + side + 2 * bleed
        cols = math.floor(left / COLUMN_STEP), math.ceil(right / COLUMN_STEP)
        area = overlap((cols[0], math.floor(top), cols[1], math.ceil(bottom)), bounds)
        return area if area[0] <= area[2] and area[1] <= area[3] else None

    def stamp(self, near: View, area: Area) -> str:
        """The same for any two views that paint it alike."""
        return stamp_of(self, area, fingerprint(near))

    def painted(self, near: View, area: Area) -> bytes:
        picture = draw(
            near, theme=self.theme, area=area, hex_pixels=self.scale, hide=DRAWN_BY_THE_CLIENT, bare=True
        )
        corner = picture.layout.origin * self.scale
        left, top = (
            round(self.across * TILE_PIXELS - corner.real),
            round(self.down * TILE_PIXELS - corner.imag),
        )
        return as_jpeg(picture.image.crop((left, top, left + TILE_PIXELS, top + TILE_PIXELS)))
