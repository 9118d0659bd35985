"""Puts the atlas together: its markup, its script, and the view as JSON for the script to draw."""

from dataclasses import replace
from typing import Any

import msgspec
import numpy as np
import polars as pl

from exports.atlas.colourings import colourings
from exports.books.days import daily_entries
from exports.books.entries import HEX_FACTS, PLACES, Entries, Row, realm_anchor, site_anchor
from exports.canvas.layout import USUAL_HEX_PIXELS, Array, Layout
from exports.columns import has_values
from exports.document.html import as_html, render
from exports.document.model import Block, Group, Heading, Paragraph
from exports.document.webpage import asset, image_url, web_page
from exports.gis.paint import realm_colours
from exports.picture.drawing import MapPicture
from exports.picture.terrain.land import WATERS
from exports.picture.terrain.ways import river_courses, rivers_shown, road_courses
from exports.style.palette import ATLAS
from exports.symbols.sprites import site_places, site_symbol, terrain_symbol
from exports.view import View

_SCRIPTS = ("land.js", "labels.js", "draw.js", "panel.js", "controls.js")
_SITE_PIXELS, _TERRAIN_PIXELS = 72, 128
_POINTS_A_RUN = 8


def atlas_page(entries: Entries, picture: MapPicture) -> str:
    view = entries.view
    # With no "<" in it, no name can end the script element that holds the data.
    data = msgspec.json.encode(_data(entries, picture)).decode().replace("<", "\\u003c")
    body = render(
        "atlas/atlas.html", title=view.title, subtitle=view.subtitle, credits=view.credits, data=data
    )
    script = "\n".join(['"use strict";', *(asset(f"atlas/{name}") for name in _SCRIPTS)])
    return web_page(view.title, asset("atlas/atlas.css"), body, script)


def _data(entries: Entries, picture: MapPicture) -> dict[str, Any]:
    view, hexes = entries.view, entries.hexes
    texts = ["biome", "description", "note", *HEX_FACTS]
    origin_x, origin_y = replace(picture.layout, left=0, top=0).centre(0, 0)
    return {
        "hexes": hexes.select("col", "row", "address").to_dict(as_series=False),
        "columns": {name: _coded(hexes[name]) for name in texts if has_values(hexes, name)},
        "facts": {name: fact.label for name, fact in HEX_FACTS.items()},
        "colourings": colourings(view, hexes),
        "ground": {
            "url": image_url(picture.terrain, "JPEG"),
            "paper": f"rgb{picture.image.getpixel((0, 0))}",
            "size": picture.terrain.size,
            "scale": picture.layout.hex_pixels,
            "origin": [float(origin_x), float(origin_y)],
        },
        "terrain": {
            biome: image_url(terrain_symbol(view.looks[biome], _TERRAIN_PIXELS), "PNG")
            for biome in hexes["biome"].unique().sort()
        },
        **_sites(entries),
        "realms": _realms(entries),
        "features": entries.features,
        **_ways(view, picture.layout),
        "waters": [biome for biome, look in view.looks.items() if look.symbol in WATERS],
        "rumours": [_rumour(entries, rumour) for rumour in entries.rumours if rumour["pin_col"] is not None],
        "truths": has_values(view.rumours, "truth"),
        "trails": _trails(view),
        "days": _days(view),
        "palette": ATLAS,
        "north": view.north_degrees,
    }


def _coded(column: pl.Series) -> dict[str, Any]:
    """Each distinct value once, and for each hex its place among them."""
    codes = column.rank("dense").fill_null(0)
    return {"values": [None, *column.drop_nulls().unique().sort()], "codes": codes.to_list()}


def _ways(view: View, shown: Layout) -> dict[str, Any]:
    """The rivers and roads of the painted map, as short runs of x and y in hundredths of a hex."""
    layout = replace(shown, hex_pixels=USUAL_HEX_PIXELS, left=0, top=0)
    rivers, widths = river_courses(rivers_shown(view, layout), layout)

    def runs(pieces: Array) -> Any:
        kept = np.linspace(0, pieces.shape[1] - 1, _POINTS_A_RUN).round().astype(int)
        points = np.ascontiguousarray(100 * (pieces[:, kept] / layout.hex_pixels + layout.origin), complex)
        return points.view(float).round().astype(int).tolist()

    return {
        "rivers": runs(rivers),
        "widths": (widths.mean(axis=1) / layout.hex_pixels).round(2).tolist(),
        "roads": runs(road_courses(view, layout)),
    }


def _sites(entries: Entries) -> dict[str, Any]:
    view = entries.view
    symbols: dict[tuple[str, bool], int] = {}
    sites = []
    for site_id, dx, dy in site_places(view).select("site_id", "dx", "dy").iter_rows():
        site = entries.sites[site_id]
        hidden = bool(site.get("hidden"))
        blocks = [Heading(3, site["name"]), *entries.site(site)]
        if rumours := entries.rumours_heard_in(site):
            blocks.append(entries.rumour_table(rumours))
        sites.append(
            {
                **{column: site[column] for column in ("name", "kind", "rank", "col", "row")},
                "anchor": site_anchor(site),
                "offset": [round(dx, 3), round(dy, 3)],
                "hidden": hidden,
                "symbol": symbols.setdefault((view.site_symbols[site["kind"]], hidden), len(symbols)),
                "html": _html(blocks),
            }
        )
    images = [site_symbol(kind, _SITE_PIXELS, hidden=hidden) for kind, hidden in symbols]
    return {"sites": sites, "symbols": [image_url(image, "PNG") for image in images]}


def _realms(entries: Entries) -> list[dict[str, Any]]:
    colours = realm_colours(entries.view)
    return [
        {
            "name": name,
            "anchor": realm_anchor(name),
            "colour": colours[name],
            "html": _html([Heading(2, name), *entries.realm(realm)]),
        }
        for name, realm in entries.realms.items()
        if name in colours
    ]


def _rumour(entries: Entries, rumour: Row) -> dict[str, Any]:
    title = f"Rumour from {rumour['heard_at']}" if rumour["heard_at"] else "Rumour"
    blocks: list[Block] = [Heading(3, title), Paragraph([rumour["text"]]), Paragraph(entries.verdict(rumour))]
    return {
        "name": rumour["name"] or "Rumour",
        "col": rumour["pin_col"],
        "row": rumour["pin_row"],
        "open": rumour.get("site_id") not in entries.sites,
        "html": _html(blocks),
    }


def _trails(view: View) -> list[dict[str, Any]]:
    legs = view.trail.with_columns(solid=pl.col("track") == pl.col("track").first())
    stops = pl.concat_list("day", "col", "row", pl.col("camp").cast(pl.Int32))
    return legs.group_by("party", "track", "solid", "leg", maintain_order=True).agg(stops=stops).to_dicts()


def _days(view: View) -> dict[int, str]:
    days: dict[int, list[Block]] = {}
    for party, entries in daily_entries(view).items():
        for day, blocks in entries.items():
            days.setdefault(day, []).append(Group("day", [Heading(2, party), *blocks]))
    return {day: _html(blocks) for day, blocks in days.items()}


def _html(blocks: list[Block]) -> str:
    return str(as_html(blocks, lambda target: target if target.startswith(PLACES) else f"#{target}"))
