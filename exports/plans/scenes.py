"""A plan as players may see it on a tabletop: on the grid, with no margin, number, lock or secret way."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from exports.plans.conversion import to_png
from exports.plans.drawing import paints_of
from exports.plans.geometry import Bounds, bounds, spot
from exports.plans.levels import bare_level
from exports.plans.model import Level, Stair, Way
from exports.plans.sheet import whole_sheet
from exports.plans.survey import Survey
from exports.plans.svg import SQUARE, Library, box, finished, moved, patch
from exports.plans.towns.model import HALF_HEIGHT, HALF_WIDTH, TownPlan
from exports.plans.towns.sheet import bare_town

TOWN_BOUNDS = (-HALF_WIDTH, -HALF_HEIGHT, HALF_WIDTH, HALF_HEIGHT)
_MARGIN = 4
"""Squares round a level. The same for all, so that its width tells nothing."""


class Scene(NamedTuple):
    """Part of a drawing. Its bounds are in the drawing's units."""

    svg: str
    bounds: Bounds

    def size(self, scale: float) -> tuple[int, int]:
        left, top, right, bottom = self.bounds
        return round((right - left) * scale), round((bottom - top) * scale)

    def pixel(self, x: float, y: float, scale: float) -> tuple[int, int]:
        return round((x - self.bounds[0]) * scale), round((y - self.bounds[1]) * scale)

    def png(self, scale: float) -> bytes:
        return to_png(self.svg, *self.size(scale))


def level_scene(level: Level, surroundings: str, theme: str) -> Scene:
    seen = _as_seen(level)
    return _drawn(seen, surroundings, theme, _on_grid(Survey(seen, 1).bounds, _MARGIN))


def found_secrets(level: Level, surroundings: str, theme: str) -> Iterator[Scene]:
    """A patch for each secret way and stair, which shows it open when laid over the scene."""
    for way in level.ways:
        if way.kind == "secret":
            extent = bounds(map(spot, (*way.outline, way.at)))
            yield _drawn(_as_seen(level, way), surroundings, theme, _on_grid(extent, 1))
    for stair in level.stairs:
        if stair.kind == "secret":
            x, y = spot(stair.square)
            yield _drawn(_as_seen(level, stair), surroundings, theme, (x, y, x + SQUARE, y + SQUARE))


def town_scene(plan: TownPlan, theme: str) -> Scene:
    library = Library()
    return _cut(bare_town(plan, library), library, theme, TOWN_BOUNDS)


def _as_seen(level: Level, found: Way | Stair | None = None) -> Level:
    ways = (way for way in level.ways if way.kind != "secret" or way is found)
    stairs = (stair for stair in level.stairs if stair.kind != "secret" or stair is found)
    looks = {"locked": "door", "secret": "open"}
    return replace(
        level,
        ways=tuple(replace(way, kind=looks.get(way.kind, way.kind)) for way in ways),
        stairs=tuple(Stair(stair.square, stair.up, "") for stair in stairs),
    )


def _on_grid(extent: Bounds, margin: int) -> Bounds:
    left, top = (side // SQUARE - margin for side in extent[:2])
    right, bottom = (-(-side // SQUARE) + margin for side in extent[2:])
    return left * SQUARE, top * SQUARE, right * SQUARE, bottom * SQUARE


def _drawn(level: Level, surroundings: str, theme: str, extent: Bounds) -> Scene:
    library = Library()
    return _cut(bare_level(Survey(level, 1), surroundings, library), library, theme, extent)


def _cut(art: str, library: Library, theme: str, extent: Bounds) -> Scene:
    left, top, right, bottom = extent
    width, height = right - left, bottom - top
    art = patch("paper", box(0, 0, width, height)) + moved(art, -left, -top)
    return Scene(finished(whole_sheet("", library, art, width, height).svg, paints_of(theme)), extent)
