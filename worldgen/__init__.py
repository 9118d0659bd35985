"""Hex-crawl campaign worlds from one seed.

>>> import worldgen as wg
>>> world = wg.generate(seed=42, size=(12, 10))
>>> game = wg.Campaign(world)
>>> game.rest(days=2).status.day
3

`generate` makes a `World`, and a `Campaign` plays in it. A user's mistake raises `WorldgenError`.
"""

import lazy_loader

from worldgen.base.shadowing import refuse_impostors

refuse_impostors()

# __init__.pyi lists the names. Each is imported on first use, so that the command line starts quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__version__ = "0.1.0"
