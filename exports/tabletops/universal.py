"""Universal VTT: one file for each level of a site, with its picture, walls, doors and lights."""

import math
from base64 import b64encode
from collections.abc import Collection
from typing import Any

import msgspec

from exports.books.entries import Entries
from exports.plans.barriers import Barrier, barriers
from exports.plans.model import Plan
from exports.plans.svg import SQUARE
from exports.style.palette import LIGHTS
from exports.tabletops.stages import SCALE, SQUARE_PIXELS, Stage, chosen_sites, in_parallel, stages_of


def uvtt_files(entries: Entries, theme: str = "atlas", sites: Collection[str] = ()) -> dict[str, bytes]:
    view, stages = entries.view, []
    for site in chosen_sites(entries, sites):
        if not site["rank"] and isinstance(plan := view.places[site["site_id"]].plan, Plan):
            stages += stages_of(entries, site, plan, theme)

    def file(stage: Stage) -> tuple[str, bytes]:
        name = f"uvtt/{stage.file}.uvtt"
        return name, view.memo.file(name, lambda: stage, lambda: msgspec.json.encode(_document(stage)))

    return dict(in_parallel(file, stages))


def _document(stage: Stage) -> dict[str, Any]:
    """The format has no secret door, and an ordinary one would show. So each is a short wall of its own."""
    left, top, right, bottom = stage.scene.bounds

    def point(x: float, y: float) -> dict[str, float]:
        return {"x": round((x - left) / SQUARE, 3), "y": round((y - top) / SQUARE, 3)}

    def portal(door: Barrier) -> dict[str, Any]:
        (x, y), (u, v) = door.line
        return {
            "position": point((x + u) / 2, (y + v) / 2),
            "bounds": [point(x, y), point(u, v)],
            "rotation": round(math.atan2(v - y, u - x) % math.pi, 6),
            "closed": True,
            "freestanding": False,
        }

    lines = barriers(stage.level)
    return {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": (right - left) // SQUARE, "y": (bottom - top) // SQUARE},
            "pixels_per_grid": SQUARE_PIXELS,
        },
        "line_of_sight": [
            [point(*corner) for corner in each.line] for each in lines if each.kind in ("wall", "secret")
        ],
        "objects_line_of_sight": [],
        "portals": [portal(each) for each in lines if each.kind in ("door", "locked")],
        "lights": [
            {
                "position": point(light.x, light.y),
                "range": light.squares,
                "intensity": 1,
                "color": _opaque(LIGHTS["fire" if light.is_fire else "lamp"]),
                "shadows": True,
            }
            for light in stage.lights()
        ],
        "environment": {
            "baked_lighting": False,
            "ambient_light": _opaque(LIGHTS["day" if stage.has_daylight else "dark"]),
        },
        "image": b64encode(stage.scene.png(SCALE)).decode(),
    }


def _opaque(colour: str) -> str:
    return colour.replace("#", "ff")
