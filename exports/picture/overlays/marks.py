"""What stands on the map: sites, crowns over capitals, and the pins of rumours."""

from dataclasses import dataclass

import polars as pl
from PIL import Image

from exports.canvas.layout import Array, Layout
from exports.canvas.pen import stamp
from exports.picture.terrain.land import flag, within
from exports.picture.terrain.ways import centres
from exports.style.themes import Theme
from exports.symbols.signs import GREAT
from exports.symbols.sprites import art_of, clock, site_places, symbol
from exports.view import View

# By rank: the symbol's width at the usual scale, and the smallest hexes that still show it, or a dot.
_WIDTHS = (39, 54, 64, 78)
_LEAST_PIXELS = (32, 30, 26, 16)
_LEAST_DOT_PIXELS = (32, 16, 10, 0)
_DOT_WIDTHS = (0, 8, 11, 15)
_GREAT_WIDTH = 51
_DROP = 0.08j
"""Signs stand a little low in their hexes, to leave the address clear."""


@dataclass(frozen=True)
class Mark:
    art: str
    at: complex
    pixels: int
    kind: str
    name: str = ""
    address: str = ""
    rank: int = 0
    hidden: bool = False
    capital: bool = False
    room: float = 1
    """Less than 1 on a map so full of sites that symbols and names must shrink."""
    clock: tuple[int, int] | None = None
    """A faction's progress, and the steps to its goal."""

    def sprite(self, theme: Theme, pixels: int) -> Image.Image:
        if self.clock:
            return clock(*self.clock, pixels, theme)
        return symbol(self.art, pixels, theme, self.hidden)


def site_marks(view: View, layout: Layout) -> list[Mark]:
    """The sites that the scale has room for."""
    least_rank = next(rank for rank, least in enumerate(_LEAST_DOT_PIXELS) if layout.hex_pixels >= least)
    sites = within(site_places(view), layout).filter(pl.col("rank") >= least_rank)
    places = layout.pixels(centres(sites) + sites["dx"].to_numpy() + 1j * sites["dy"].to_numpy())
    rows = sites.select(
        "kind", "name", "address", "rank", hidden=flag(sites, "hidden"), capital=flag(sites, "capital")
    )
    crowded = sites.height > 0.6 * max(100, within(view.hexes, layout).height)
    room = 0.76 if crowded else 1
    scale = min(layout.pen**1.25, layout.hex_pixels / 46) * room**0.8
    marks = []
    for at, (kind, name, address, rank, hidden, capital) in zip(
        places.tolist(), rows.iter_rows(), strict=True
    ):
        if layout.hex_pixels < _LEAST_PIXELS[rank]:
            art, pixels = "ringed dot" if rank > 1 else "dot", _DOT_WIDTHS[rank]
        else:
            art, at = art_of(view.site_symbols[kind]), at + _DROP * layout.hex_pixels
            pixels = round((_GREAT_WIDTH if art in GREAT and not rank else _WIDTHS[rank]) * scale)
        marks.append(Mark(art, at, pixels, kind, name, address, rank, hidden, capital, room))
    return marks


def pinned(view: View) -> pl.DataFrame:
    """The rumours that have been heard, of sites that the view does not show anyway."""
    rumours = view.rumours
    if {"heard", "truth"} & set(rumours.columns):
        rumours = rumours.filter(flag(rumours, "heard"))
    if "site_id" in rumours.columns:
        rumours = rumours.join(view.sites, on="site_id", how="anti", maintain_order="left")
    return rumours.select("name", col="pin_col", row="pin_row").drop_nulls().unique(maintain_order=True)


def fanned(rows: pl.DataFrame) -> Array:
    """How far to one side, in its own widths, each mark stands to clear others in its hex."""
    turns = rows.select((pl.int_range(pl.len()) - (pl.len() - 1) / 2).over("col", "row"))
    return (turns.to_series() / 2).to_numpy()


def rumour_marks(view: View, layout: Layout) -> list[Mark]:
    pins = within(pinned(view), layout)
    pixels = round(40 * layout.pen)
    places = layout.pixels(centres(pins)) + (fanned(pins) - 0.2j) * pixels
    return [
        Mark("rumour", at, pixels, "Rumour", name)
        for at, name in zip(places.tolist(), pins["name"], strict=True)
    ]


def crown(mark: Mark) -> Mark:
    pixels = max(12, round(mark.pixels * 0.36))
    return Mark(
        "capital", mark.at - 1j * (0.4 * mark.pixels + 0.26 * pixels), pixels, "Capital", rank=mark.rank
    )


def draw_marks(image: Image.Image, marks: list[Mark], theme: Theme) -> None:
    for mark in sorted(marks, key=lambda mark: (not mark.rank, mark.at.imag)):
        stamp(image, mark.sprite(theme, mark.pixels), mark.at)
