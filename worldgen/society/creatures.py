"""The cast of creatures as a frame."""

import polars as pl
from msgspec.structs import asdict

from worldgen.rules.book import Rules
from worldgen.rules.sections.creatures import Creature, CreatureRules
from worldgen.rules.sections.land import LandRules

_TEXTS = pl.List(pl.String)
_SCHEMA = pl.Schema(
    {
        "creature": pl.String(),
        "sort": pl.String(),
        "cr": pl.Float64(),
        **dict.fromkeys(("ac", "hp"), pl.Int64()),
        **dict.fromkeys(("speed", "attacks", "powers", "number"), pl.String()),
        "morale": pl.Int64(),
        **dict.fromkeys(("active", "temper", "wants"), pl.String()),
        "doing": _TEXTS,
        **dict.fromkeys(("sign", "seems", "plural"), pl.String()),
        "disguised": pl.Boolean(),
        **dict.fromkeys(("weight", "roads"), pl.Int64()),
        **dict.fromkeys(("called", "dormant"), _TEXTS),
        **dict.fromkeys(("planes", "grounds", "biomes", "climates", "throughout"), _TEXTS),
        **dict.fromkeys(("lairs", "lair_planes"), _TEXTS),
        "source": pl.String(),
        "here": pl.Boolean(),
    }
)


def creature_frame(rules: Rules, plane: str) -> pl.DataFrame:
    """One row for each creature in play, given the rules on a plane."""
    land = rules.section(LandRules)
    rows = [
        {"creature": name, **asdict(creature), "here": _lives_on(creature, plane, land)}
        for name, creature in rules.section(CreatureRules).in_play().items()
    ]
    return pl.DataFrame({column: [row[column] for row in rows] for column in _SCHEMA}, schema=_SCHEMA)


def _lives_on(creature: Creature, plane: str, land: LandRules) -> bool:
    roams = any(creature.roams(plane, name, biome.ground) for name, biome in land.biomes.items())
    on_roads = bool(creature.roads) and plane in creature.planes
    return roams or on_roads or any(creature.lairs_in(plane, kind) for kind in land.sites)
