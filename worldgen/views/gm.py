"""The GM's view: everything."""

import polars as pl

from exports.view import Look, View
from worldgen.generation.records import LandRules
from worldgen.world import World

_TRAIL = {
    "party": pl.String,
    "track": pl.String,
    "leg": pl.Int32,
    "day": pl.Int32,
    "hex_id": pl.String,
    "col": pl.Int32,
    "row": pl.Int32,
    "camp": pl.Boolean,
}


def gm_view(world: World, prose: bool) -> View:
    rules = world.rules.section(LandRules)
    return View(
        title=world.name,
        subtitle=f"Seed {world.seed} · {world.start_date}",
        hexes=world.hexes,
        sites=world.sites,
        rivers=world.rivers,
        roads=world.roads,
        rumours=world.rumours,
        trail=pl.DataFrame(schema=_TRAIL),
        realms=world.realms,
        looks={name: Look(biome.colour, biome.symbol) for name, biome in rules.biomes.items()},
        site_symbols={name: kind.symbol or name for name, kind in rules.sites.items()},
        tables={"weather": world.weather()},
        provenance={"seed": world.seed},
        north_degrees=world.window.north_degrees,
    )
