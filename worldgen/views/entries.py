"""Makes the entry of one hex or one site."""

from __future__ import annotations

from typing import TYPE_CHECKING

import msgspec

from travel.hexes import DIRECTIONS, STEPS, col_row, hex_at
from worldgen.grid.addresses import address
from worldgen.model.entries import HexEntry, SiteEntry

if TYPE_CHECKING:
    import polars as pl

    from worldgen.model.world import WorldData


def site_entry(world: WorldData, name: object) -> SiteEntry:
    from worldgen.generation.describing import described_sites

    return msgspec.convert(described_sites(world, world.find_site(name)).row(0, named=True), SiteEntry)


def hex_entry(world: WorldData, col: int, row: int) -> HexEntry:
    from worldgen.generation.describing import described_hexes, described_sites

    here = {"col": col, "row": row}
    return entry_from(
        described_hexes(world, world.hexes.filter(**here)),
        described_sites(world, world.sites.filter(**here)),
        world.rivers,
        world.roads,
        world.rumours.filter(**here),
    )


def entry_from(
    one_hex: pl.DataFrame,
    sites: pl.DataFrame,
    rivers: pl.DataFrame,
    roads: pl.DataFrame,
    rumours: pl.DataFrame,
) -> HexEntry:
    """The entry that some rows make, whether they are the GM's or come from the players' view."""
    facts = one_hex.row(0, named=True)
    col, row = facts["col"], facts["row"]
    ways = {col_row(hex_at(col, row) + step): way for way, step in zip(DIRECTIONS, STEPS, strict=True)}
    leaving = roads.filter(col=col, row=row)["to_col", "to_row", "name"].rows()
    arriving = roads.filter(to_col=col, to_row=row)["col", "row", "name"].rows()
    road_to = {(to_col, to_row): name for to_col, to_row, name in leaving + arriving}
    facts |= {
        "river": rivers.filter(col=col, row=row)["name"].first(),
        "roads": {way: road_to[place] or "Road" for place, way in ways.items() if place in road_to},
        "neighbours": {way: address(*place) for place, way in ways.items()},
        "sites": sites.to_dicts(),
        "rumours": rumours.to_dicts(),
    }
    return msgspec.convert(facts, HexEntry)
