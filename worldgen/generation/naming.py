"""Turns a country's columns of numbers into tables with names."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
import polars as pl

from travel.hexes import MILES_PER_HEX
from worldgen.generation.country.leads import BEARINGS, bearings
from worldgen.generation.country.sites import WATERSIDES, site_variants
from worldgen.generation.country.stages import Country
from worldgen.generation.terrain.climate import climates
from worldgen.generation.terrain.stages import Planet
from worldgen.grid import cells
from worldgen.grid.cells import Column
from worldgen.lore.names import feature_names, site_names
from worldgen.rules.book import Rules
from worldgen.rules.sections.land import CLIMATES, DANGERS, GROUNDS


def _picked(column: pl.Series, rows: Column) -> pl.Series:
    """The column begins with a null, which is row -1. Indexing spares the query that `gather` would plan."""
    return column[(rows + 1).astype(np.uint32)]


def words(table: Iterable[str | None], rows: Column) -> pl.Series:
    """Looks rows up in a short table of text. Row -1 is null."""
    return _picked(pl.Series([None, *table], dtype=pl.String), rows)


def _unless_zero(numbers: Column) -> pl.Series:
    return _picked(pl.Series([None, *range(1, numbers.max(initial=0) + 1)], dtype=pl.Int32), numbers - 1)


def _variant_names(labels: list[tuple[str, ...]], rows: Column, variant: Column) -> pl.Series:
    firsts = np.cumsum([0, *(len(row) + 1 for row in labels)])
    return words((label for row in labels for label in (None, *row)), firsts.take(rows) + variant)


class Frames:
    """The tables of hexes and sites, which are the same on any map and on the whole planet."""

    def __init__(self, planet: Planet, rules: Rules, country: Country) -> None:
        self.planet, self.rules, self.country = planet, rules, country
        self.own_sites = np.flatnonzero(country.sites.cell < country.patch.wanted)

    def features(self, anchors: Column, kinds: str | pl.Series) -> pl.Series:
        """The name of the feature at each anchor, a cell of the patch; null for -1."""
        found = np.flatnonzero(anchors >= 0)
        example = np.full(len(self.country.patch) + 1, -1)
        example[anchors[found]] = found
        distinct = np.flatnonzero(example >= 0)
        kinds = words([kinds], distinct * 0) if isinstance(kinds, str) else kinds[example[distinct]]
        names = feature_names(self.planet.dice, self.rules, self.country.patch.cells[distinct], kinds)
        example[distinct] = np.arange(len(distinct))
        return _picked(pl.Series([None], dtype=pl.String).append(names).rechunk(), example.take(anchors))

    @cached_property
    def every_site(self) -> pl.DataFrame:
        """How each site of the patch is known, on the map or off it, and a last row of nulls for "none"."""
        country = self.country
        wanted = np.concatenate([self.own_sites, country.hook, country.rumours.subject])
        capitals = np.flatnonzero(country.sites.capital)
        sites = country.sites.where(np.arange(max(wanted.max(initial=-1), capitals.max(initial=-1)) + 1))
        places, numbers = country.patch.cells[sites.cell], sites.numbers()
        kinds = words(self.planet.rules.sites, sites.kind)
        names = site_names(self.planet.dice, self.rules, places, kinds, numbers)
        hex_ids = cells.cell_ids(places)
        site_ids = hex_ids + words((f"-{number}" for number in range(numbers.max(initial=0) + 1)), numbers)
        known = pl.DataFrame({"hex_id": hex_ids, "kind": kinds, "name": names, "site_id": site_ids})
        return pl.concat([known, known.clear(1)], rechunk=True)

    def hexes(self) -> pl.DataFrame:
        country, rules = self.country, self.planet.rules
        own = slice(country.patch.wanted)
        places, terrain = country.patch.cells[own], country.terrain
        biome, variant = terrain.biome[own], terrain.variant[own]
        climate = climates(terrain.warmth[own], rules.terrain)
        grounds = words(GROUNDS, np.where(country.anchor >= 0, country.ground, -1))
        return pl.DataFrame(
            {
                "hex_id": cells.cell_ids(places),
                "biome": words(rules.biomes, biome),
                "variant": _unless_zero(variant),
                "variant_name": _variant_names(
                    [row.variants for row in rules.biomes.values()], biome, variant
                ),
                "landscape": self._landscapes(biome, variant, climate),
                "elevation": terrain.elevation[own].astype(np.int32),
                "climate": words(CLIMATES, climate),
                "bioluminescence": self.planet.dice.stream("bioluminescence")
                .roll_each(100, places)
                .astype(np.int32),
                "danger": self._dangers(biome),
                "realm": self.features(country.capital, "realm"),
                "region": self.features(country.anchor, grounds),
                "region_kind": grounds,
            }
        )

    def _landscapes(self, biome: Column, variant: Column, climate: Column) -> pl.Series:
        rules = self.planet.rules
        rows = rules.biomes.values()
        table = [
            row.landscape_for(label, name if self.planet.natural else None)
            for row in rows
            for label in (None, *row.variants)
            for name in CLIMATES
        ]
        firsts = np.cumsum([0, *(len(row.variants) + 1 for row in rows)])
        place = (firsts.take(biome) + variant) * len(CLIMATES) + climate
        frozen = self.country.terrain.warmth[: len(biome)] < rules.terrain.frozen_below
        frozen &= biome != rules.biome_for("sea")
        return words([*table, rules.terrain.frozen_landscape], np.where(frozen, len(table), place))

    def _dangers(self, biome: Column) -> pl.Series:
        """`LandRules.danger_of` for a whole column."""
        rules, sites = self.planet.rules, self.country.sites.where(self.own_sites)
        by_kind = np.array(
            [DANGERS.index(kind.danger) if kind.danger else -1 for kind in rules.sites.values()]
        )
        worst = np.full(len(biome), -1)
        np.maximum.at(worst, sites.cell, by_kind.take(sites.kind))
        by_biome = np.array([DANGERS.index(row.danger) for row in rules.biomes.values()])
        return words(DANGERS, np.where(worst >= 0, worst, by_biome.take(biome)))

    def sites(self) -> pl.DataFrame:
        country, rules = self.country, self.planet.rules
        sites = country.sites.where(self.own_sites)
        variant = site_variants(self.planet.dice, rules, sites.kind, sites.subjects(country.patch))
        goals = self.every_site[country.hook]
        hooks = [goals[column].alias(f"hook_{column}") for column in ("site_id", "name", "kind")]
        positions = country.terrain.positions
        bearing = bearings(positions[:, sites.cell], positions[:, country.sites.cell[country.hook]])
        return self.every_site.head(len(variant)).with_columns(
            *hooks,
            roll=_unless_zero(sites.roll),
            variant=_unless_zero(variant),
            variant_name=_variant_names(
                [kind.variants for kind in rules.sites.values()], sites.kind, variant
            ),
            hidden=pl.Series(sites.rank == 0),
            rank=pl.Series(sites.rank, dtype=pl.Int32),
            capital=pl.Series(sites.capital),
            waterside=words(WATERSIDES, country.waterside[sites.cell]),
            hook_bearing=words(BEARINGS, np.where(country.hook >= 0, bearing, -1)),
            hook_miles=_unless_zero(country.hook_steps * MILES_PER_HEX),
        )
