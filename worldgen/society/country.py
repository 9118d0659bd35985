"""The sites round a place, on the map or beyond its edge, and the bare inside of each wild one."""

from __future__ import annotations

from functools import cached_property, lru_cache
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import json
from msgspec.structs import replace

from travel.hexes import Hex, col_row, distance, hex_at
from travel.surroundings import Creature, Site
from worldgen.grid.window import Window
from worldgen.lore.phrases import Facts
from worldgen.model.settings import Settings
from worldgen.model.world import WorldData
from worldgen.places.inside import Brief, Builder, Inside
from worldgen.places.library import kind_named
from worldgen.rules.book import Rules
from worldgen.rules.sections.creatures import CreatureRules
from worldgen.rules.sections.land import LandRules
from worldgen.society.haunts import Haunts
from worldgen.society.lairs import Tenancy

if TYPE_CHECKING:
    import polars as pl

_TILE = (70, 60)
"""Land beyond the edge is generated in tiles. The first holds a default map and all that its towns see."""
_STRIP = 64


class Spot(NamedTuple):
    """A site with its prose, its land, and the keys by which phrases fit it."""

    site_id: str
    place: Hex
    row: dict[str, Any]
    facts: Facts


def spots_of(world: WorldData, sites: pl.DataFrame) -> list[Spot]:
    from worldgen.generation.describing import described_sites
    from worldgen.lore.prose import on_their_land, site_facts

    if sites.is_empty():
        return []
    placed = on_their_land(described_sites(world, sites), world.hexes)
    return [
        Spot(row["site_id"], hex_at(row["col"], row["row"]), row, facts)
        for row, facts in zip(placed.iter_rows(named=True), site_facts(world, placed), strict=True)
    ]


def generated(world: WorldData, window: Window) -> WorldData | None:
    """Another part of a world's planet; None round a pentagon."""
    return _generated(json.encode(world.settings), world.book, window, world.plane)


@lru_cache(6)
def _generated(settings: bytes, book: Rules, window: Window, plane: str) -> WorldData | None:
    from worldgen.generation.worlds import make_world
    from worldgen.grid.lattice import is_regular

    return (
        make_world(json.decode(settings, type=Settings), book, window, plane) if is_regular(window) else None
    )


class Country:
    def __init__(self, world: WorldData) -> None:
        self.world = world
        self._spots: dict[str, Spot] = {}
        self._near: dict[tuple[Hex, int, bool], list[Spot]] = {}
        self._strips: dict[tuple[Window, bool, int], list[tuple[str, int, int, int]]] = {}
        self._insides: dict[str, Inside] = {}

    def near(self, centre: Hex, hexes: int, settled: bool) -> list[Spot]:
        """The settlements or the wild sites within so many hexes, the nearest first."""
        if (key := (centre, hexes, settled)) not in self._near:
            self._near[key] = self._within(*key)
        return [*self._near[key]]

    def _within(self, centre: Hex, hexes: int, settled: bool) -> list[Spot]:
        found, (col, row) = [], col_row(centre)
        for source in self._sources(centre, hexes):
            wanted = [
                site_id
                for strip in range((col - hexes) // _STRIP, (col + hexes) // _STRIP + 1)
                for site_id, at_col, at_row, rank in self._strip(source, strip)
                if (rank > 0) == settled
                and abs(at_row - row) <= hexes
                and distance(centre, hex_at(at_col, at_row)) <= hexes
                and (source is self.world or not self.world.window.holds(at_col, at_row))
            ]
            found += self.named(wanted, source)
        return sorted(found, key=lambda spot: (distance(centre, spot.place), spot.site_id))

    def _strip(self, source: WorldData, number: int) -> list[tuple[str, int, int, int]]:
        """The sites of some columns. Many small queries would cost more than these few."""
        if (key := (source.window, source is self.world, number)) not in self._strips:
            sites = source.tables["sites"]["site_id", "col", "row", "rank"]
            self._strips[key] = sites.filter(sites["col"] // _STRIP == number).rows()
        return self._strips[key]

    def named(self, site_ids: list[str], source: WorldData | None = None) -> list[Spot]:
        """Of the map's own sites, or of another `source`'s."""
        if missing := [each for each in site_ids if each not in self._spots]:
            sites = (source or self.world).tables["sites"]
            self.spots(sites.filter(sites["site_id"].is_in(missing)), source)
        return [self._spots[each] for each in site_ids]

    def is_the_gms(self, spot: Spot) -> bool:
        """Whether the GM has added it. Nobody gossips of such a site, which may be a secret."""
        return spot.site_id in self._added

    @cached_property
    def _added(self) -> set[str]:
        world = self.world
        now, then = (
            each.tables["sites"]["site_id"]
            for each in (world, world.archive.generated if world.archive else world)
        )
        return set() if now.equals(then) else set(now) - set(then)

    def spots(self, sites: pl.DataFrame, source: WorldData | None = None) -> list[Spot]:
        """Of some rows of the map's own sites, or of another `source`'s."""
        ids = sites["site_id"].to_list()
        if any(missing := [site_id not in self._spots for site_id in ids]):
            fresh = spots_of(source or self.world, sites.filter(missing))
            self._spots.update({spot.site_id: spot for spot in fresh})
        return [self._spots[site_id] for site_id in ids]

    def _sources(self, centre: Hex, hexes: int) -> list[WorldData]:
        world, (col, row), (width, height) = self.world, col_row(centre), _TILE
        window, corners = world.window, [*product((col - hexes, col + hexes), (row - hexes, row + hexes))]
        if all(window.holds(*corner) for corner in corners):
            return [world]
        west, north = window.home_col - width // 2 + 1, window.home_row - height // 2 + 1
        tiles = [
            replace(
                window, first_col=left, last_col=left + width - 1, first_row=top, last_row=top + height - 1
            )
            for left, top in sorted({(x - (x - west) % width, y - (y - north) % height) for x, y in corners})
        ]
        beyond = (generated(world, tile) for tile in tiles)
        return [world, *filter(None, beyond)]

    @cached_property
    def cast(self) -> dict[str, Creature]:
        haunts = Haunts(self.world.dice, self.world.rules.section(CreatureRules), self.world.plane)
        return {name: haunts.creature(name) for name in haunts.names}

    def builder(self, spot: Spot) -> Builder:
        world, row, land = self.world, spot.row, self.world.rules.section(LandRules)
        ground, kind = land.biomes[row["land_biome"]].ground, row["kind"]
        frozen = row["land_landscape"] == land.terrain.frozen_landscape
        by_the_gm = "occupant" in world.rewritten.get(spot.site_id, {})
        situation, tenant = None if by_the_gm else row["situation"], None
        if situation is None:
            tenancy = Tenancy(world.dice, world.rules.section(CreatureRules), world.plane)
            surroundings = row["land_biome"], ground, row["land_climate"]
            tenant = tenancy.tenant(
                Site(spot.site_id, row["name"], kind), row["occupant"] or "", by_the_gm, *surroundings
            )
        tables = kind if kind_named(kind) else land.sites[kind].symbol or kind
        brief = Brief(
            spot.site_id,
            row["name"],
            tables,
            spot.facts,
            "snow" if frozen else ground,
            situation,
            bool(row["great"]),
            tenant,
        )
        return Builder(world.dice, world.rules, self.cast, brief)

    def inside(self, spot: Spot) -> Inside:
        """As generated, before any job is put in it."""
        if spot.site_id not in self._insides:
            self._insides[spot.site_id] = self.world.recall(
                f"inside {spot.site_id}", Inside, lambda: self.builder(spot).build()
            )
        return self._insides[spot.site_id]
