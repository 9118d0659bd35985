"""The layers that play leaves as they were need not be written out again."""

from collections.abc import Callable
from functools import partial

from exports.gis.layers import Layers

_OF_THE_LAND = ("hexes", "regions", "realms", "rivers", "roads")


def layer_file(layers: Layers, name: str, suffix: str, write: Callable[[Layers, str], bytes]) -> bytes:
    view, make = layers.view, partial(write, layers, name)
    return view.memo.file(name + suffix, lambda: view.land_stamp, make) if name in _OF_THE_LAND else make()
