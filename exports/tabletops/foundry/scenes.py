"""Scenes: the hex map, each settlement, and each level of a site."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

import polars as pl

from exports.books.entries import Row
from exports.canvas.fonts import FontFile
from exports.canvas.image import encode
from exports.plans.barriers import barriers
from exports.plans.geometry import spot
from exports.plans.scenes import Scene, found_secrets, town_scene
from exports.plans.towns.model import TownPlan
from exports.style.palette import LIGHTS
from exports.tabletops.foundry.journal import OVERVIEW, Journal
from exports.tabletops.foundry.naming import Document, Names, plain
from exports.tabletops.hex_maps import bare_map, tabletop_layout
from exports.tabletops.stages import SCALE, SQUARE_PIXELS, Stage, webp
from exports.view import View

_GRIDLESS, _SQUARES, _EVEN_HEX_COLUMNS = 0, 1, 5
_DOORS = {
    "wall": {},
    "door": {"door": 1},
    "locked": {"door": 1, "ds": 2},
    "secret": {"door": 2},
}
_SQUARE_FEET, _HEX_MILES = 5, 6
_TOWN_SCALE, _TOWN_GRID = 2.5, 100
_GM_LAYERS = ("rumours", "trail", "factions")
_ICONS = {"room": "book", "site": "ruins", "village": "village", "town": "city"}
"""Among those that come with Foundry."""


class Scenes:
    def __init__(self, view: View, names: Names, journal: Journal, theme: str) -> None:
        self._view, self._names, self._journal, self._theme = view, names, journal, theme
        self.pictures: dict[str, Callable[[], bytes]] = {}
        """Each gives the content of the file that it is filed under."""

    def hex_map(self, sites: Iterable[Row], hide: Iterable[str], font: FontFile | None) -> Document:
        view, layout = self._view, tabletop_layout(self._view)
        hidden = [*([hide] if isinstance(hide, str) else hide), *_GM_LAYERS]
        shown = (
            view.sites.filter(~pl.col("hidden").fill_null(False)) if "hidden" in view.sites else view.sites
        )
        paint = partial(
            bare_map, replace(view, sites=shown), layout, theme=self._theme, hide=hidden, font=font
        )
        file = "maps/hexes.webp"
        self.pictures[self._names.on_disk(file)] = lambda: encode(
            paint(), format="WEBP", quality=85, method=2
        )
        pins, placed = [], dict[str, int]()
        for site in sites:
            x, y = map(float, layout.centre(site["col"], site["row"]))
            placed[site["address"]] = placed.get(site["address"], -1) + 1
            # Above the site's own sign, and beside any other pin in the hex.
            at = round(x + 32 * placed[site["address"]]), round(y - layout.hex_pixels * 0.3)
            icon = "site" if not site["rank"] else "village" if site["rank"] == 1 else "town"
            if 0 <= at[0] < layout.width and 0 <= at[1] < layout.height:
                pins.append(self._pin(site, OVERVIEW, at, site["name"], icon))
        grid = {"type": _EVEN_HEX_COLUMNS, "size": layout.hex_pixels, "distance": _HEX_MILES, "units": "mi"}
        size = (layout.width, layout.height)
        return self._scene(view.title, ("hexes",), file, size, grid, navigation=True, notes=pins)

    def town(self, site: Row, stem: str, plan: TownPlan) -> Document:
        scene = town_scene(plan, self._theme)
        pins = [
            self._pin(
                site,
                each.landmark.number,
                scene.pixel(each.at.real, each.at.imag, _TOWN_SCALE),
                f"{each.landmark.number}. {each.landmark.name}",
            )
            for each in plan.numbered
        ]
        feet = round(plan.feet * _TOWN_GRID / _TOWN_SCALE, 2)
        grid = {"type": _GRIDLESS, "size": _TOWN_GRID, "distance": feet, "units": "ft"}
        file, size = self._picture(stem, scene, _TOWN_SCALE), scene.size(_TOWN_SCALE)
        journal = self._journal.entry_id(site)
        return self._scene(site["name"], (site["site_id"],), file, size, grid, notes=pins, journal=journal)

    def level(
        self, site: Row, number: int, stage: Stage, surroundings: str, titles: dict[str | int, str]
    ) -> Document:
        pixel = partial(stage.scene.pixel, scale=SCALE)
        walls = [
            {"c": [*start, *end], **_DOORS[barrier.kind]}
            for barrier in barriers(stage.level)
            for start, end in pairwise(pixel(*corner) for corner in barrier.line)
            if start != end
        ]
        lights = [
            dict(zip("xy", pixel(light.x, light.y), strict=True))
            | {
                "config": {
                    "dim": light.squares * _SQUARE_FEET,
                    "bright": light.squares * _SQUARE_FEET / 2,
                    "color": LIGHTS["fire" if light.is_fire else "lamp"],
                    "alpha": 0.2,
                    "animation": {"type": "torch" if light.is_fire else None},
                }
            }
            for light in stage.lights()
        ]
        tiles = [
            dict(zip(("x", "y"), pixel(*found.bounds[:2]), strict=True))
            | dict(zip(("width", "height"), found.size(SCALE), strict=True))
            | {"texture": self._texture(self._picture(f"{stage.file}-secret-{count}", found)), "hidden": True}
            for count, found in enumerate(found_secrets(stage.level, surroundings, self._theme), 1)
        ]
        pins = [
            self._pin(site, area.number, pixel(*spot(area.label)), titles[area.number])
            for area in stage.level.areas
        ]
        return self._scene(
            stage.name,
            (site["site_id"], number),
            self._picture(stage.file, stage.scene),
            stage.scene.size(SCALE),
            {"type": _SQUARES, "size": SQUARE_PIXELS, "distance": _SQUARE_FEET, "units": "ft"},
            tokenVision=True,
            fog={"exploration": True},
            environment={"globalLight": {"enabled": stage.has_daylight}},
            journal=self._journal.entry_id(site),
            walls=walls,
            lights=lights,
            tiles=tiles,
            notes=pins,
        )

    def _picture(self, stem: str, scene: Scene, scale: float = SCALE) -> str:
        file = f"maps/{plain(stem)}.webp"
        if self._names.on_disk(file) in self.pictures:
            file = f"maps/{plain(stem)}-{self._names.id_of(stem)}.webp"
        path = self._names.on_disk(file)
        self.pictures[path] = partial(self._view.memo.file, path, lambda: scene, partial(webp, scene, scale))
        return file

    def _texture(self, file: str) -> Document:
        return {"src": self._names.in_foundry(file)}

    def _pin(
        self, site: Row, page: str | int, at: tuple[int, int], text: str, icon: str = "room"
    ) -> Document:
        """Players see a pin only if they may read its entry."""
        return {
            "entryId": self._journal.entry_id(site),
            "pageId": self._journal.page_id(site, page),
            "x": at[0],
            "y": at[1],
            "text": text,
            "texture": {"src": f"icons/svg/{_ICONS[icon]}.svg"},
            "iconSize": 32,
            "fontSize": 24,
        }

    def _scene(
        self,
        name: str,
        key: Collection[object],
        file: str,
        size: tuple[int, int],
        grid: Document,
        **more: Any,
    ) -> Document:
        for part in ("walls", "lights", "tiles", "notes"):
            more[part] = [
                {"_id": self._names.id_of(part, *key, number), **each}
                for number, each in enumerate(more.get(part, ()))
            ]
        usual = {"navigation": False, "tokenVision": False, "fog": {"exploration": False}}
        return self._names.document(
            name,
            *("scene", *key),
            width=size[0],
            height=size[1],
            padding=0,
            background=self._texture(file),
            # The picture has a grid of its own.
            grid=grid | {"alpha": 0},
            ownership={"default": 0},
            **usual | more,
        )
