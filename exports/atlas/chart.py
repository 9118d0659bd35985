"""What the client draws over the painting: sites, names, trails and flags."""

import re
from functools import lru_cache
from typing import Any

import polars as pl

from exports.atlas.colourings import colourable
from exports.canvas.image import encode
from exports.canvas.layout import COLUMN_STEP, USUAL_HEX_PIXELS, Area, Layout
from exports.columns import has_values
from exports.picture.overlays.factions import faction_marks
from exports.picture.overlays.marks import pinned
from exports.picture.terrain.land import WATERS, flag
from exports.style.themes import Colour, rgb, theme_named
from exports.symbols.sprites import clock, site_places, symbol, terrain_symbol
from exports.view import Look, View

SIGNS = ("party", "capital", "rumour", "dot")
_SYMBOL_PIXELS, _SWATCH_PIXELS = 112, 88
_CLOCK = re.compile(r"clock (\d\d?) (\d\d?)", re.ASCII)
_INKS = ("paper", "ink", "halo", "accent", "water_ink", "land_ink", "secret_ink", "road_edge", "highlight")


def css(colour: Colour) -> str:
    return "#" + bytes(colour[:3]).hex()


def chart(view: View, bounds: Area, home: Area, theme: str) -> dict[str, Any]:
    """`bounds` is the whole sheet, and `home` the part of it that holds anything."""
    colours, sites = theme_named(theme), site_places(view)
    sites = sites.select(
        *("name", "kind", "rank", "col", "row", pl.col("dx", "dy").round(2)),
        id="site_id",
        hidden=flag(sites, "hidden").cast(pl.Int8),
        capital=flag(sites, "capital").cast(pl.Int8),
    )
    return {
        "bounds": bounds,
        "home": home,
        "inks": {name: css(getattr(colours, name)) for name in _INKS},
        "trailInks": [*map(css, colours.trails)],
        "sites": sites.to_dict(as_series=False),
        "symbols": {kind: view.site_symbols[kind] for kind in sites["kind"].unique().sort()},
        "names": _names(view),
        "terrain": {
            biome: css(colours.tone(rgb(view.looks[biome].colour)))
            for biome in view.hexes["biome"].unique().sort()
        },
        "colourings": colourable(view),
    }


@lru_cache(256)
def symbol_png(art: str, theme: str, hidden: bool) -> bytes:
    colours, dial = theme_named(theme), _CLOCK.fullmatch(art)
    image = (
        clock(int(dial[1]), int(dial[2]), _SYMBOL_PIXELS, colours)
        if dial
        else symbol(art, _SYMBOL_PIXELS, colours, hidden)
    )
    return encode(image, format="PNG")


@lru_cache(64)
def scenery_png(look: Look) -> bytes:
    return encode(terrain_symbol(look, _SWATCH_PIXELS), format="PNG")


def _names(view: View) -> list[dict[str, Any]]:
    """Each realm, region, river and road, largest first: the hex in its midst, and the way that it lies."""
    waters = [biome for biome, look in view.looks.items() if look.symbol in WATERS]
    region = pl.when(pl.col("biome").is_in(waters)).then(pl.lit("water")).otherwise(pl.lit("region"))
    sources = [
        (view.hexes, "realm", pl.lit("realm")),
        (view.hexes, "region", region),
        (view.rivers, "name", pl.lit("river")),
        (view.roads, "name", pl.lit("road")),
    ]
    parts = [
        frame.select(pl.col("col", "row").cast(pl.Int32), name=column, kind=kind).drop_nulls("name")
        for frame, column, kind in sources
        if has_values(frame, column)
    ]
    if not parts:
        return []
    x, y = pl.col("col") * COLUMN_STEP, pl.col("row") + (pl.col("col") % 2 == 0) / 2
    x, y = x - x.mean(), y - y.mean()
    named = (
        pl.concat(parts)
        .group_by("name", "kind")
        .agg(
            pl.col("col", "row").get((x * x + y * y).arg_min()),
            hexes=pl.len(),
            angle=(pl.arctan2((2 * x * y).mean(), (x * x - y * y).mean()) / 2).round(2),
        )
    )
    return named.sort("hexes", "name", "kind", descending=True).to_dicts()


def flags(view: View) -> list[dict[str, Any]]:
    """Where each party that is still on the map stands."""
    own = pl.col("track") == pl.col("track").first().over("party")
    ends = view.trail.filter(own, ~pl.col("party").is_in(list(view.absent)))
    ends = ends.group_by("party", maintain_order=True).last()
    return [{"name": name, "at": at} for name, *at in ends["party", "col", "row"].rows()]


def marks(view: View, bounds: Area) -> list[dict[str, Any]]:
    """The factions' clocks and the signs of their deeds, at their points of the plane."""
    layout = Layout(*bounds, USUAL_HEX_PIXELS)
    return [
        {
            "art": "clock {} {}".format(*mark.clock) if mark.clock else mark.art,
            "x": round(at.real, 2),
            "y": round(at.imag, 2),
        }
        for mark in faction_marks(view, layout)
        for at in [mark.at / layout.hex_pixels + layout.origin]
    ]


def pins(view: View) -> list[dict[str, Any]]:
    """Where rumours put the sites that the view lacks."""
    return [{"name": name or "Rumour", "at": at} for name, *at in pinned(view)["name", "col", "row"].rows()]


def trails(trail: pl.DataFrame) -> list[dict[str, Any]]:
    """Each leg of each track, with the day, column and row of its stops, and whether each was a camp."""
    legs = trail.with_columns(solid=pl.col("track") == pl.col("track").first().over("party"))
    stops = pl.concat_list("day", "col", "row", pl.col("camp").cast(pl.Int32))
    legs = legs.group_by("party", "solid", "leg", maintain_order=True).agg(stops=stops)
    return legs.drop("leg").to_dicts()
