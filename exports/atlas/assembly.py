"""Puts the atlas together: the client, and in place of a server all that it could ask for."""

import hashlib
from base64 import b64encode
from typing import Any

import msgspec
from markupsafe import Markup

from exports.atlas import client
from exports.atlas.chart import SIGNS, chart, flags, marks, pins, scenery_png, symbol_png, trails
from exports.atlas.colourings import colourable, tint
from exports.atlas.contents import contents
from exports.atlas.packing import squeezed
from exports.atlas.painting import close_up, pieces
from exports.books.entries import Entries
from exports.document.html import data_url, render
from exports.picture import framing

_FRAMING = ("area", "around", "radius")


def atlas_page(entries: Entries, theme: str = "atlas", **options: Any) -> str:
    """The options are those of `picture.draw`."""
    view = entries.view
    area, around, radius = (options.pop(name, None) for name in _FRAMING)
    bounds = framing.chosen_area(view, area, around, framing.USUAL_RADIUS if radius is None else radius)
    ground = pieces(view, bounds, theme, options)
    drawn = chart(view, bounds, bounds, theme)
    deeds = marks(view, bounds)
    arts = [(art, False) for art in (*SIGNS, *(each["art"] for each in deeds), *drawn["symbols"].values())]
    arts += [(art, True) for art in drawn["symbols"].values() if "hidden" in view.sites]
    data = {
        "pieces": ground,
        "closeUp": close_up(view, bounds, theme, ground[0]["scale"]),
        "symbols": {f"{art} {hidden:d}": _png(symbol_png(art, theme, hidden)) for art, hidden in arts},
        "scenery": {biome: _png(scenery_png(view.looks[biome])) for biome in drawn["terrain"]},
        "tokens": {
            "flags": flags(view),
            "pins": pins(view),
            "trails": trails(view.trail),
            "found": [],
            "marks": deeds,
        },
        "chart": squeezed(drawn),
        "tints": squeezed({column: tint(view, bounds, column, theme) for column in colourable(view)}),
        **contents(entries, theme),
    }
    script = client.script("exports/atlas/client/atlas.js")
    parts = {
        "digest": b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        "style": Markup(client.style(lambda face: data_url("font/ttf", client.font(face)))),
        # With no "<" in it, no name can end the element that holds the data.
        "data": Markup(msgspec.json.encode(data).decode().replace("<", "\\u003c")),
        "script": Markup(script),
    }
    return str(render("atlas/atlas.html", title=view.title, subtitle=view.subtitle, role="atlas", **parts))


def _png(content: bytes) -> str:
    return data_url("image/png", content)
