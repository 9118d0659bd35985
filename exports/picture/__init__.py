"""The map as a picture. The drawing libraries load when a name that needs them is first used."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from exports.picture.drawing import MapPicture, draw
    from exports.picture.image import Picture

__all__ = ["LAYERS", "MAX_PIXELS", "THEMES", "MapPicture", "Picture", "draw"]

THEMES = ("atlas", "ink", "night")
LAYERS = ("grid", "addresses", "borders", "rivers", "roads", "sites", "labels", "rumours", "trail")
MAX_PIXELS = 64_000_000
"""Below the size at which Pillow and browsers balk at opening a picture."""

_HOMES = {"draw": "drawing", "MapPicture": "drawing", "Picture": "image"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
