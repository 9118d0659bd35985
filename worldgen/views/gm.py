"""The GM's view: everything."""

from __future__ import annotations

from typing import TYPE_CHECKING

import polars as pl

from exports.view import View
from worldgen.rules import MATERIAL
from worldgen.settings import GENERATOR_VERSION
from worldgen.views.legend import looks, site_symbols, subtitle

if TYPE_CHECKING:
    from worldgen.campaign.record import Play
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


def gm_view(world: World, prose: bool, play: Play | None = None) -> View:
    """A world as it was made, or with the trails, logs and discoveries of `play`."""
    hexes, sites, rumours, realms = world.hexes, world.sites, world.rumours, world.realms
    if prose:
        from worldgen.lore.prose import described_hexes, described_realms, described_sites

        hexes, sites, realms = described_hexes(world), described_sites(world), described_realms(world)
    if play:
        found = play.sites.filter(knowledge="discovered")["site_id"].implode()
        sites = sites.with_columns(pl.col("hidden") & ~pl.col("site_id").is_in(found))
        rumours = rumours.join(play.rumours, on="rumour_id", how="left", maintain_order="left")
        rumours = rumours.with_columns(heard=pl.col("day").is_not_null())
    return View(
        title=world.name,
        subtitle=subtitle(f"Seed {world.seed}", world, play.day if play else 1),
        hexes=hexes,
        sites=sites,
        rivers=world.rivers,
        roads=world.roads,
        rumours=rumours,
        trail=_trails(play.trail) if play else pl.DataFrame(schema=_TRAIL),
        realms=realms,
        looks=looks(world),
        site_symbols=site_symbols(world),
        tables=play.tables if play else {"weather": world.weather()},
        provenance=_provenance(world),
        north_degrees=world.window.north_degrees,
    )


def _trails(trail: pl.DataFrame) -> pl.DataFrame:
    """Each party's true track, and its believed one if the two have ever parted."""
    true = trail.filter(track="true")
    astray = trail.join(true, on=["party", "day", "col", "row"], how="anti")["party"].implode()
    return pl.concat([true, trail.filter(pl.col("track") != "true", pl.col("party").is_in(astray))])


def _provenance(world: World) -> dict[str, str]:
    facts = {"seed": world.seed, "style": world.settings.style, "generator": str(GENERATOR_VERSION)}
    if world.plane != MATERIAL:
        from worldgen.planes.records import PlaneRules

        facts["plane"] = f"{world.plane}. {world.book.section(PlaneRules).planes[world.plane].description}"
    return facts
