"""Hex-crawl campaign worlds from one seed.

>>> import worldgen as wg
>>> world = wg.generate(seed=42, size=(12, 10))
>>> game = wg.Campaign(world)
>>> game.rest(days=2).status.day
3

`generate` makes a `World`, and a `Campaign` plays in it. A user's mistake raises `WorldgenError`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from worldgen.shadowing import refuse_impostors

refuse_impostors()

if TYPE_CHECKING:
    from travel.journey.plan import Plan
    from worldgen.campaign.campaign import Campaign
    from worldgen.campaign.faults import DamagedSave, LostRace, NewerSave, NotASave, SaveError
    from worldgen.campaign.replay import ReplayMismatch, assert_replay, update_replay, verify_replay
    from worldgen.choosing import contact_sheet
    from worldgen.errors import WorldgenError
    from worldgen.making import generate
    from worldgen.rules import Rules
    from worldgen.world import World

__all__ = [
    "Campaign",
    "DamagedSave",
    "LostRace",
    "NewerSave",
    "NotASave",
    "Plan",
    "ReplayMismatch",
    "Rules",
    "SaveError",
    "World",
    "WorldgenError",
    "assert_replay",
    "contact_sheet",
    "generate",
    "update_replay",
    "verify_replay",
]

# Each name is imported on first use, so that the command line starts quickly.
_HOMES = {
    "Campaign": "worldgen.campaign.campaign",
    "DamagedSave": "worldgen.campaign.faults",
    "LostRace": "worldgen.campaign.faults",
    "NewerSave": "worldgen.campaign.faults",
    "NotASave": "worldgen.campaign.faults",
    "Plan": "travel.journey.plan",
    "ReplayMismatch": "worldgen.campaign.replay",
    "Rules": "worldgen.rules",
    "SaveError": "worldgen.campaign.faults",
    "World": "worldgen.world",
    "WorldgenError": "worldgen.errors",
    "assert_replay": "worldgen.campaign.replay",
    "contact_sheet": "worldgen.choosing",
    "generate": "worldgen.making",
    "update_replay": "worldgen.campaign.replay",
    "verify_replay": "worldgen.campaign.replay",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return import_module("importlib.metadata").version(__name__)
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
