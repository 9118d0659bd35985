"""The stages of generation, in order."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from worldgen.generation.country.leads import HOOK_REACH, RUMOUR_REACH, Rumours, find_hooks, find_rumours
from worldgen.generation.country.realms import REALM_REACH, claim_realms
from worldgen.generation.country.regions import REGION_REACH, find_regions
from worldgen.generation.country.roads import ROAD_REACH, Roads, lay_roads, step_costs
from worldgen.generation.country.sites import RANK_REACH, SITE_REACH, Sites, place_sites, watersides
from worldgen.generation.terrain.stages import Planet, Terrain, lay_terrain
from worldgen.grid.cells import Column
from worldgen.grid.patch import Patch
from worldgen.grid.window import Window

_SETTLED_MARGIN = max(
    1 + ROAD_REACH + SITE_REACH,
    REALM_REACH + RANK_REACH,
    RUMOUR_REACH + RANK_REACH,
    HOOK_REACH + RANK_REACH,
    REGION_REACH,
)
"""How far round the wanted cells the terrain must be right, for all that stands on it to be right in them."""


@dataclass(frozen=True)
class Country:
    """All that was generated, as columns over a patch."""

    patch: Patch
    terrain: Terrain
    waterside: Column
    sites: Sites
    roads: Roads
    capital: Column
    anchor: Column
    ground: Column
    hook: Column
    hook_steps: Column
    rumours: Rumours


def generate_country(planet: Planet, wanted: Column | Window) -> Country:
    dice, rules = planet.dice, planet.rules
    margin = _SETTLED_MARGIN + planet.terrain_reach
    whole = Patch.of_map(wanted, margin) if isinstance(wanted, Window) else Patch.around(wanted, margin)
    terrain = lay_terrain(planet, whole, _SETTLED_MARGIN)

    patch = whole.within(_SETTLED_MARGIN)
    # numpy lets go of the interpreter, so stages that do not need each other's results overlap.
    with ThreadPoolExecutor(1) as aside:
        regions = aside.submit(find_regions, dice, patch.within(REGION_REACH), terrain.biome, rules)
        waterside = watersides(patch, terrain, rules)
        sites = place_sites(planet, patch, terrain, waterside)
        hooks = aside.submit(find_hooks, dice, patch.within(HOOK_REACH), sites)
        rumours = aside.submit(find_rumours, planet, patch.within(RUMOUR_REACH), sites)
        costs = step_costs(dice, patch, terrain.biome, rules)
        roads = lay_roads(dice, patch, costs, sites.cell[sites.rank > 0])
        sea = np.equal(terrain.biome, rules.biome_for("sea"))
        capital = claim_realms(dice, patch.within(REALM_REACH), costs, sea, sites.cell[sites.capital])
    return Country(
        patch, terrain, waterside, sites, roads, capital, *regions.result(), *hooks.result(), rumours.result()
    )
