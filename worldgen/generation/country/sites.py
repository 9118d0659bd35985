"""The d30 of sites, and which settlements grow into towns, cities and capitals."""

from __future__ import annotations

from dataclasses import dataclass, fields

import numpy as np

from worldgen.base.dice import Dice
from worldgen.generation.terrain.biomes import roll_table, roll_variants
from worldgen.generation.terrain.stages import Planet, Terrain
from worldgen.grid.cells import Column
from worldgen.grid.patch import Patch
from worldgen.rules.sections.land import LandRules

_ELBOW_ROOM = {1: 2, 2: 5, 3: 12}
"""By rank: the hexes within which a settlement gives way to a greater one of at least that rank."""
SITE_REACH = 1 + _ELBOW_ROOM[1]
"""How far away lies what decides whether a site is there at all."""
RANK_REACH = SITE_REACH + _ELBOW_ROOM[3] + _ELBOW_ROOM[2]
WATERSIDES = (None, "sea", "lake", "river")
_NOBODY = np.iinfo(np.uint32).max


@dataclass(frozen=True)
class Sites:
    """One entry a site, in order of cell and then of number."""

    cell: Column
    """The index of its hex in the patch."""
    roll: Column
    """0 for a site that is not on the die."""
    kind: Column
    rank: Column
    capital: Column

    def where(self, chosen: Column) -> Sites:
        return Sites(*(getattr(self, column.name)[chosen] for column in fields(self)))

    def numbers(self) -> Column:
        """Each site's number within its hex, from 1."""
        return np.arange(len(self.cell)) - np.searchsorted(self.cell, self.cell) + 1

    def subjects(self, patch: Patch) -> Column:
        """What dice are rolled for: the low bits of a cell are all ones, so its number fits there."""
        subjects: Column = patch.cells[self.cell] - self.numbers()
        return subjects


def watersides(patch: Patch, terrain: Terrain, rules: LandRules) -> Column:
    """For each cell, the first of `WATERSIDES` that applies."""
    biome = terrain.biome[: len(patch)]
    river = (terrain.rivers.flow[: len(patch)] > 0) | (biome == rules.biome_for("river"))
    shores = [patch.touches(biome == rules.biome_for(role)) for role in ("sea", "lake")]
    return np.select([*shores, river], [1, 2, 3])


def site_variants(dice: Dice, rules: LandRules, kinds: Column, subjects: Column) -> Column:
    sides = [len(kind.variants) for kind in rules.sites.values()]
    return roll_variants(dice.stream("site variant"), sides, kinds, subjects)


def place_sites(planet: Planet, patch: Patch, terrain: Terrain, waterside: Column) -> Sites:
    rules = planet.rules
    ranks = np.array([kind.rank for kind in rules.sites.values()])
    cell, roll, kind = _roll(planet, patch, terrain.biome[: len(patch)], waterside, ranks)
    sites = Sites(cell, roll, kind, ranks[kind], np.zeros(len(cell), bool))

    standing = _standing(planet, patch, sites)
    if planet.natural:
        kept = ~_overshadowed(patch, sites, standing, 1)
        sites, standing = sites.where(kept), standing[kept]
    sites.capital[:] = (sites.rank == 3) & ~_overshadowed(patch, sites, standing, 3)
    if planet.natural:
        _demote(rules, sites, (sites.rank == 3) & ~sites.capital, 2)
        _demote(rules, sites, (sites.rank == 2) & _overshadowed(patch, sites, standing, 2), 1)
    return sites


def _roll(planet: Planet, patch: Patch, biome: Column, waterside: Column, ranks: Column) -> list[Column]:
    """The cells, faces and kinds of all sites, before any settlement gives way to another."""
    rules, style = planet.rules, planet.style
    faces = [kind.faces for kind in rules.sites.values()]
    stands = np.array(
        [
            [
                row.ground in kind.stands_in if planet.natural else row.role != "sea"
                for kind in rules.sites.values()
            ]
            for row in rules.biomes.values()
        ]
    )
    at_start = np.flatnonzero(patch.cells == planet.start) if planet.start_rank is not None else np.arange(0)

    def rolled(dice: Dice, percent: int, eligible: Column | bool = True) -> list[Column]:
        cell = np.flatnonzero((dice.stream("made").roll_each(100, patch.cells) <= percent) & eligible)
        roll, kind = roll_table(dice, faces, patch.cells[cell])
        kept = stands[biome[cell], kind] & ~((ranks[kind] > 0) & np.isin(cell, at_start))
        return [cell[kept], roll[kept], kind[kept]]

    def placed(cell: Column, kind: int) -> list[Column]:
        return [cell, np.full(len(cell), rules.face_of(kind)), np.full(len(cell), kind)]

    batches = [
        rolled(planet.dice.stream("site", turn), style.site_percent) for turn in range(style.site_rolls)
    ]
    by_water = rolled(planet.dice.stream("waterside"), style.waterside_percent, waterside > 0)
    batches.append([column[ranks[by_water[2]] > 0] for column in by_water])
    if planet.start_rank and (start_kind := rules.kind_of_rank(planet.start_rank)) is not None:
        # The start takes the place of its hex's first roll.
        batches[0] = [column[~np.isin(batches[0][0], at_start)] for column in batches[0]]
        batches.insert(0, placed(at_start, start_kind))
    if rules.terrain.one_well_in:
        wells = np.flatnonzero(planet.well_dice.roll_each(rules.terrain.one_well_in, patch.cells) == 1)
        for row in np.flatnonzero([kind.well for kind in rules.sites.values()]):
            batches.append(placed(wells[stands[biome[wells], row]], int(row)))
    columns = [np.concatenate(column) for column in zip(*batches, strict=True)]
    # A settlement comes first in its hex, and so has the plainer name.
    order = np.lexsort((ranks[columns[2]] == 0, columns[0]))
    return [column[order] for column in columns]


def _standing(planet: Planet, patch: Patch, sites: Sites) -> Column:
    """Lower is greater: the start first, then by rank, then by dice."""
    luck = planet.dice.stream("standing").roll_each(1 << 29, sites.subjects(patch))
    standing = ((4 - sites.rank) << 29) + luck
    return np.where(patch.cells[sites.cell] == planet.start, 0, standing).astype(np.uint32)


def _overshadowed(patch: Patch, sites: Sites, standing: Column, rank: int) -> Column:
    """Which settlements of at least a rank have a greater such one too near."""
    rivals = sites.rank >= rank
    greatest = np.full(len(patch), _NOBODY, np.uint32)
    np.minimum.at(greatest, sites.cell[rivals], standing[rivals])
    overshadowed: Column = rivals & (patch.least_within(greatest, _ELBOW_ROOM[rank])[sites.cell] < standing)
    return overshadowed


def _demote(rules: LandRules, sites: Sites, chosen: Column, rank: int) -> None:
    if (kind := rules.kind_of_rank(rank)) is not None:
        sites.kind[chosen], sites.rank[chosen], sites.roll[chosen] = kind, rank, rules.face_of(kind)
