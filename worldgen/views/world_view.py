"""The GM's view: everything."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

import polars as pl

from exports.files.memo import Memo
from exports.view import View
from travel.hexes import Hex
from worldgen.base.calendar import DAYS_IN_YEAR
from worldgen.base.lazy_tables import LazyTables
from worldgen.model.settings import GENERATOR_VERSION
from worldgen.model.tables import TRAIL, WORLD_TABLES
from worldgen.rules.built_in import MATERIAL
from worldgen.rules.sections.planes import PlaneRules
from worldgen.views.faction_view import with_politics
from worldgen.views.legend import looks, site_symbols, subtitle
from worldgen.views.paging import USUAL_PAGES, Paging
from worldgen.views.places import Places, home_area, paged_sites

if TYPE_CHECKING:
    from worldgen.model.world import WorldData


def gm_view(
    world: WorldData,
    prose: bool,
    day: int | None = None,
    parties: Collection[Hex] = (),
    paged: Paging = USUAL_PAGES,
    level: int = 1,
) -> View:
    """Given the `day` of a campaign, the tables of play are left for that to add.

    With `prose` come the insides of the sites at home, near the `parties`, and named in `paged`;
    and a first evening for a party of some `level`.
    """
    hexes, sites, rumours, realms = world.hexes, world.sites, world.rumours, world.realms
    if prose:
        from worldgen.generation.describing import described_hexes, described_realms, described_sites

        hexes, sites, realms = described_hexes(world), described_sites(world), described_realms(world)
    # A table that no export draws is still written to Parquet.
    tables = {name: world.tables[name] for name in WORLD_TABLES if name not in View.__dataclass_fields__}
    if not day:
        tables = {"weather": world.weather(DAYS_IN_YEAR, world.start)} | tables
    places, bestiary, memo = None, None, Memo(paged.folder)
    if prose:
        from worldgen.views.bestiary import Bestiary

        season = world.start_date.plus((day or 1) - 1).season
        places = Places(world, paged_sites(world, parties, paged), season, memo)
        world = places.world
        bestiary, sites = Bestiary(world, sites, season), places.with_town_lines(sites)
    frames = places.frames if places else LazyTables((), tables.__getitem__)
    view = View(
        title=world.name,
        subtitle=subtitle(f"Seed {world.seed}", world, day or 1),
        hexes=hexes,
        sites=sites,
        rivers=world.rivers,
        roads=world.roads,
        rumours=rumours,
        trail=pl.DataFrame(schema=TRAIL.schema),
        realms=realms,
        looks=looks(world),
        site_symbols=site_symbols(world),
        tables=LazyTables([*tables, *frames], lambda name: (tables if name in tables else frames)[name]),
        places=places.pages if places else {},
        first_evening=places.opening(level) if places else None,
        edition=places.edition if places else None,
        memo=memo,
        encounters=bestiary.encounters if bestiary else None,
        creatures=bestiary.pages if bestiary else dict,
        creature_credits=bestiary.credits if bestiary else "",
        rewritten=world.rewritten.keys(),
        home=home_area(world),
        provenance=_provenance(world),
        north_degrees=world.window.north_degrees,
    )
    return with_politics(view, world, parties, prose) if (prose or day) and world.plane == MATERIAL else view


def _provenance(world: WorldData) -> dict[str, str]:
    facts = {"seed": world.seed, "style": world.settings.style, "generator": str(GENERATOR_VERSION)}
    if world.plane != MATERIAL:
        facts["plane"] = f"{world.plane}. {world.book.section(PlaneRules).planes[world.plane].description}"
    return facts
