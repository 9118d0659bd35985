"""Each level of a site, made ready for a tabletop that knows of walls and light."""

from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import NamedTuple, TypeVar

from PIL import Image

from exports.books.entries import Entries, Row
from exports.canvas.image import encode
from exports.plans.barriers import CUT_IN_ROCK
from exports.plans.geometry import spot
from exports.plans.model import Level, Plan
from exports.plans.scenes import Scene, level_scene
from exports.plans.svg import SQUARE

SQUARE_PIXELS = 70
"""Roll20's own square, and above the 50 that any Foundry takes."""
SCALE = SQUARE_PIXELS / SQUARE
_FIRE_SQUARES = 8
_Made = TypeVar("_Made")
_Part = TypeVar("_Part")


class Light(NamedTuple):
    x: float
    y: float
    squares: float
    """How far it reaches, dimly."""
    is_fire: bool


class Stage(NamedTuple):
    name: str
    file: str
    """With no folder and no ending."""
    level: Level
    scene: Scene

    @property
    def has_daylight(self) -> bool:
        return self.level.style not in CUT_IN_ROCK and not any(area.dark for area in self.level.areas)

    def lights(self) -> Iterator[Light]:
        """Each fire that burns, and a lamp in each room that is neither dark nor in daylight."""
        for area in self.level.areas:
            burning = ("fire",) if area.dark else ("fire", "hearth")
            fires = [thing.box for thing in area.furnishings if thing.thing in burning]
            for left, top, width, height in fires:
                yield Light(*spot((left + width / 2, top + height / 2)), _FIRE_SQUARES, is_fire=True)
            if not (area.dark or self.has_daylight or fires):
                x, y = area.label
                reach = max(abs(complex(x - u, y - v)) for u, v in area.outline)
                yield Light(*spot(area.label), round(reach) + 1, is_fire=False)


def chosen_sites(entries: Entries, sites: Collection[str]) -> list[Row]:
    """Of those that have a plan. With none named, all of them."""
    return [entries.sites[each] for each in entries.file_names if each in sites or not sites]


def stages_of(entries: Entries, site: Row, plan: Plan, theme: str) -> list[Stage]:
    stem, is_one = entries.file_names[site["site_id"]], len(plan.levels) == 1
    return [
        Stage(
            site["name"] if is_one else f"{site['name']}: {level.name or f'level {number}'}",
            stem if is_one else f"{stem}-level-{number}",
            level,
            level_scene(level, plan.surroundings, theme),
        )
        for number, level in enumerate(plan.levels, 1)
    ]


def webp(scene: Scene, scale: float = SCALE) -> bytes:
    return encode(Image.open(BytesIO(scene.png(scale))).convert("RGB"), format="WEBP", quality=82, method=0)


def in_parallel(make: Callable[[_Part], _Made], parts: Iterable[_Part]) -> list[_Made]:
    """Typst and Pillow let go of the interpreter while they paint."""
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(make, parts))
