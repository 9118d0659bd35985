"""What stands on the map: sites, crowns over capitals, and the pins of rumours."""

from dataclasses import dataclass

import polars as pl
from PIL import Image

from exports.canvas.layout import Layout
from exports.canvas.pen import stamp
from exports.picture.terrain.land import flag, within
from exports.picture.terrain.ways import centres
from exports.style.themes import Theme
from exports.symbols.sprites import site_places, symbol
from exports.view import View

# By rank: the symbol's width at the usual scale, and the smallest hexes that still show it, or a dot.
_WIDTHS = (37, 46, 58, 72)
_LEAST_PIXELS = (36, 30, 26, 16)
_LEAST_DOT_PIXELS = (36, 16, 10, 0)
_DOT_WIDTHS = (0, 8, 11, 15)
_HIDDEN_WIDTH = 31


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
            width = _HIDDEN_WIDTH if hidden and not rank else _WIDTHS[rank]
            art, pixels = view.site_symbols[kind], round(width * scale)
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


def rumour_marks(view: View, layout: Layout) -> list[Mark]:
    pins = within(pinned(view), layout)
    pixels = round(40 * layout.pen)
    fan = pins.select((pl.int_range(pl.len()) - (pl.len() - 1) / 2).over("col", "row")).to_series().to_numpy()
    places = layout.pixels(centres(pins)) + (0.5 * fan - 0.2j) * pixels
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
        stamp(image, symbol(mark.art, mark.pixels, theme, mark.hidden), mark.at)
