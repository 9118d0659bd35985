"""The map as the browser is given it: a chart to draw, and tiles of the painting."""

from collections import OrderedDict
from collections.abc import Callable
from hashlib import blake2b
from threading import Lock
from typing import NamedTuple

from msgspec import Raw, json

from exports.atlas.chart import chart
from exports.atlas.tiles import Tile, cropped, fingerprint
from exports.canvas.layout import Area
from exports.once import Once
from exports.view import View

_MOST_TILES = 300


class Stamped(NamedTuple):
    """One part of a page, and a mark that changes only when it does."""

    stamp: str
    value: Raw


def digest(content: bytes) -> str:
    return blake2b(content, digest_size=12).hexdigest()


def stamped(value: object) -> Stamped:
    if isinstance(value, Stamped):
        return value
    content = json.encode(value)
    return Stamped(digest(content), Raw(content))


def theme_of(dark: bool) -> str:
    return "night" if dark else "atlas"


class Sheet:
    """`bounds` is all that can be looked at, and `home` the part of it that holds anything."""

    def __init__(self, view: View, plane: str, bounds: Area, home: Area) -> None:
        self.view, self.plane, self.bounds, self.home = view, plane, bounds, home
        self._charts: dict[bool, Stamped] = {}
        self._stamps: dict[Tile, str] = {}
        self._ground = digest(f"{fingerprint(view)} {bounds}".encode())

    def stamp_of(self, tile: Tile, area: Area) -> str:
        if tile not in self._stamps:
            self._stamps[tile] = tile.stamp(cropped(self.view, area), area)
        return self._stamps[tile]

    def parts(self, dark: bool) -> dict[str, object]:
        if dark not in self._charts:
            self._charts[dark] = stamped(chart(self.view, self.bounds, self.home, theme_of(dark)))
        ground = {"plane": self.plane, "theme": theme_of(dark), "stamp": self._ground}
        return {"ground": ground, "chart": self._charts[dark]}


class Easel:
    """Keeps the last tiles. Pages that want one together wait for one painting of it."""

    def __init__(self) -> None:
        self._kept: OrderedDict[str, Callable[[], bytes]] = OrderedDict()
        self._lock = Lock()

    def painted(self, sheet: Sheet, tile: Tile, area: Area) -> bytes:
        stamp = sheet.stamp_of(tile, area)
        with self._lock:
            painting = self._kept.setdefault(
                stamp, Once(lambda: tile.painted(cropped(sheet.view, area), area))
            )
        jpeg = painting()
        with self._lock:
            # The work itself would keep a whole map in memory.
            self._kept[stamp] = lambda: jpeg
            self._kept.move_to_end(stamp)
            while len(self._kept) > _MOST_TILES:
                self._kept.popitem(last=False)
        return jpeg
