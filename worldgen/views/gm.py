"""The GM's view: everything."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from exports.view import View
from worldgen.rules import MATERIAL
from worldgen.settings import GENERATOR_VERSION
from worldgen.views.legend import looks, site_symbols, subtitle

if TYPE_CHECKING:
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


def gm_view(world: World, prose: bool, day: int | None = None) -> View:
    """Of a world alone. Given the `day` of a campaign, the tables are left for that to fill."""
    hexes, sites, rumours, realms = world.hexes, world.sites, world.rumours, world.realms
    if prose:
        from worldgen.lore.prose import described_hexes, described_realms, described_sites

        hexes, sites, realms = described_hexes(world), described_sites(world), described_realms(world)
    return View(
        title=world.name,
        subtitle=subtitle(f"Seed {world.seed}", world, day or 1),
        hexes=hexes,
        sites=sites,
        rivers=world.rivers,
        roads=world.roads,
        rumours=rumours,
        trail=pl.DataFrame(schema=_TRAIL),
        realms=realms,
        looks=looks(world),
        site_symbols=site_symbols(world),
        tables={} if day else {"weather": world.weather()},
        provenance=_provenance(world),
        north_degrees=world.window.north_degrees,
    )


def _provenance(world: World) -> dict[str, str]:
    facts = {"seed": world.seed, "style": world.settings.style, "generator": str(GENERATOR_VERSION)}
    if world.plane != MATERIAL:
        from worldgen.planes.records import PlaneRules

        facts["plane"] = f"{world.plane}. {world.book.section(PlaneRules).planes[world.plane].description}"
    return facts
