"""Small views made by hand, and ways to measure pictures."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np
import polars as pl

from exports.view import Look, View
from worldgen.api.new_worlds import generate

LOOKS = {
    "Salt": Look("#e0d0a0", "lake"),
    "Grasslands": Look("#c8d890", "grass"),
    "Dark Forest": Look("#508060", "conifers"),
    "Mountains": Look("#b0a8a0", "peaks"),
    "Sea": Look("#4080d0", "sea"),
}

_TEXT, _NUMBER, _FLAG = pl.String, pl.Int32, pl.Boolean
_STEP = {"col": _NUMBER, "row": _NUMBER, "to_col": _NUMBER, "to_row": _NUMBER, "name": _TEXT}
_SCHEMAS = {
    "sites": {
        **{"site_id": _TEXT, "address": _TEXT, "col": _NUMBER, "row": _NUMBER, "kind": _TEXT, "name": _TEXT},
        **{"rank": _NUMBER, "hidden": _FLAG, "capital": _FLAG},
    },
    "rivers": {**_STEP, "flow": _NUMBER},
    "roads": _STEP,
    "rumours": {"name": _TEXT, "pin_col": _NUMBER, "pin_row": _NUMBER},
    "trail": {
        **{"party": _TEXT, "track": _TEXT, "leg": _NUMBER, "day": _NUMBER},
        **{"col": _NUMBER, "row": _NUMBER, "camp": _FLAG},
    },
}


@cache
def world_view(seed, size=(40, 30), style="natural"):
    return generate(seed, size=size, style=style).view(prose=False)


def scene(cols=range(1, 10), rows=range(1, 8), biome=lambda col, row: "Grasslands", **tables):
    """A biome of None leaves a hex out. Each table is a list of rows."""
    hexes = [
        {
            "address": f"{col:02}.{row:02}",
            "col": col,
            "row": row,
            "biome": biome(col, row),
            "landscape": "Plains",
        }
        for col in cols
        for row in rows
        if biome(col, row)
    ]
    frames = {name: pl.DataFrame(tables.get(name, []), schema) for name, schema in _SCHEMAS.items()}
    kinds = {kind: kind for kind in frames["sites"]["kind"]}
    return View(
        "Testland",
        "A scene",
        pl.DataFrame(hexes),
        **frames,
        realms=pl.DataFrame(),
        looks=LOOKS,
        site_symbols=kinds,
    )


def with_columns(view, **columns):
    return replace(view, hexes=view.hexes.with_columns(**columns))


def site(col, row, name="Ashford", kind="Town", rank=2, hidden=False):
    place = {"site_id": f"{col}.{row}.{name}", "address": f"{col:02}.{row:02}", "col": col, "row": row}
    return place | {"kind": kind, "name": name, "rank": rank, "hidden": hidden, "capital": False}


def steps(*places, **more):
    return [
        {"col": col, "row": row, "to_col": to_col, "to_row": to_row, **more}
        for (col, row), (to_col, to_row) in pairwise(places)
    ]


def walk(*places, track="true", leg=0, first_day=1):
    return [
        {"party": "The Four", "track": track, "leg": leg, "day": day, "col": col, "row": row, "camp": True}
        for day, (col, row) in enumerate(places, first_day)
    ]


def pixels(picture):
    return np.asarray(picture.image).astype(int)


def patch(array, layout, col, row, share=0.3):
    """The square of an array round a hex's centre, `share` of a hex each way."""
    x, y = (round(float(part)) for part in layout.centre(col, row))
    half = max(1, round(share * layout.hex_pixels))
    return array[y - half : y + half, x - half : x + half]


def colour_at(picture, col, row):
    return np.median(patch(pixels(picture), picture.layout, col, row, 0.1), axis=(0, 1))


def changed(one, other):
    return np.abs(pixels(one) - pixels(other)).max(axis=2) > 24


# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
SIGHTS = {
    "normal": np.eye(3),
    "protanopia": [
        [0.152286, 1.052583, -0.204868],
        [0.114503, 0.786281, 0.099216],
        [-0.003882, -0.048116, 1.051998],
    ],
    "deuteranopia": [
        [0.367322, 0.860646, -0.227968],
        [0.280085, 0.672501, 0.047413],
        [-0.01182, 0.04294, 0.968881],
    ],
    "tritanopia": [
        [1.255528, -0.076749, -0.178779],
        [-0.078411, 0.930809, 0.147602],
        [0.004733, 0.691367, 0.3039],
    ],
}
_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def least_difference(colours, sight):
    """The CIE76 difference between the two most alike colours; about 2.3 is just noticeable."""
    srgb = np.array(colours) / 255
    linear = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    xyz = np.clip(linear @ np.array(SIGHTS[sight]).T, 0, 1) @ _TO_XYZ.T / [0.9505, 1, 1.089]
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116).T
    lab = np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=1)
    return np.linalg.norm(lab[:, None] - lab, axis=2)[np.triu_indices(len(lab), 1)].min()
