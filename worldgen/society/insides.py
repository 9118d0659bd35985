"""The insides of a world's sites, each made when it is asked for, and their frames."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from travel.surroundings import Site
from travel.text.inside_english import aloud_in, notes_on
from worldgen.model.tables import INSIDE_TABLES
from worldgen.model.world import CLEARED, WorldData
from worldgen.places.inside import Brief, Builder, Inside
from worldgen.places.library import kind_named
from worldgen.rules.sections.creatures import CreatureRules
from worldgen.rules.sections.land import LandRules
from worldgen.society.haunts import Haunts
from worldgen.society.lairs import Tenancy

if TYPE_CHECKING:
    import polars as pl


def builders(world: WorldData, sites: pl.DataFrame) -> Iterator[Builder]:
    """For some rows of the world's wild sites."""
    from worldgen.generation.describing import described_sites
    from worldgen.lore.prose import on_their_land, site_facts

    creatures, land = world.rules.section(CreatureRules), world.rules.section(LandRules)
    haunts, tenancy = Haunts(world.dice, creatures, world.plane), Tenancy(world.dice, creatures, world.plane)
    cast = {name: haunts.creature(name) for name in haunts.names}
    placed = on_their_land(described_sites(world, sites), world.hexes)
    for row, facts in zip(placed.iter_rows(named=True), site_facts(world, placed), strict=True):
        ground, kind = land.biomes[row["land_biome"]].ground, row["kind"]
        frozen = row["land_landscape"] == land.terrain.frozen_landscape
        written = world.rewritten.get(row["site_id"], {})
        situation = None if "occupant" in written else row["situation"]
        tenant = None
        if situation is None:
            site = Site(row["site_id"], row["name"], kind)
            tenant = tenancy.tenant(
                site,
                row["occupant"] or "",
                "occupant" in written,
                row["land_biome"],
                ground,
                row["land_climate"],
            )
        tables = kind if kind_named(kind) else land.sites[kind].symbol or kind
        brief = Brief(
            row["site_id"],
            row["name"],
            tables,
            facts,
            "snow" if frozen else ground,
            situation,
            bool(row["great"]),
            tenant,
        )
        yield Builder(world.dice, world.rules, cast, brief)


def as_it_stands(world: WorldData, inside: Inside, name: str) -> Inside:
    inside = replace(inside, name=name)
    return inside.once_cleared() if CLEARED in world.rewritten.get(inside.site_id, {}) else inside


def insides(world: WorldData, sites: pl.DataFrame) -> list[Inside]:
    """Of the wild sites among some rows: those that a campaign has stored, and the rest as generated."""
    wild = sites.filter(rank=0)
    fresh = wild.filter(~wild["site_id"].is_in(list(world.stored_insides)))
    made = (
        {inside.site_id: inside for inside in map(Builder.build, builders(world, fresh))}
        if fresh.height
        else {}
    )
    return [
        as_it_stands(world, made.get(site_id) or world.stored_insides[site_id], name)
        for site_id, name in wild["site_id", "name"].rows()
    ]


def _rows(table: str, inside: Inside) -> Iterator[tuple[Any, ...]]:
    if table == "doors":
        for door in inside.doors:
            yield (
                door.room,
                door.to_room,
                door.kind,
                door.key_room,
                door.side,
                door.looks,
                door.key or None,
                door.opened,
            )
    for room in inside.rooms:
        if table == "rooms":
            yield room.room, room.level, room.name, aloud_in(inside, room), " ".join(notes_on(inside, room))
        for each in room.occupants if table == "denizens" else ():
            about = each.name or None, each.looks, each.doing, each.wants, each.hostile, each.dealt_with
            yield room.room, each.creature, each.count, *about
        for prize in room.treasures if table == "treasures" else ():
            yield room.room, prize.name, prize.gp, prize.text or None, prize.taken


def frame_of(table: str, made: Iterable[Inside]) -> pl.DataFrame:
    import polars as pl

    rows = [(inside.site_id, *row) for inside in made for row in _rows(table, inside)]
    return pl.DataFrame(rows, INSIDE_TABLES[table].schema, orient="row")
