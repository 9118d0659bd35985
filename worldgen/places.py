"""The GM's entries for one hex and one site."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from travel.hexes import DIRECTIONS, STEPS, col_row, hex_at
from worldgen.display import Shown
from worldgen.grid.addresses import address

if TYPE_CHECKING:
    import polars as pl
    import shapely

    from worldgen.world import World


class SiteEntry(Struct, Shown, frozen=True, kw_only=True):
    """A settlement or a hidden site. What does not apply, or is not known, is None."""

    site_id: str
    hex_id: str
    address: str
    kind: str
    name: str
    rank: int = 0
    """1 for a village, 2 for a town, 3 for a city; 0 for any other site."""
    roll: int | None = None
    variant_name: str | None = None
    hidden: bool | None = None
    capital: bool | None = None
    approach: str | None = None
    occupant: str | None = None
    secret: str | None = None
    hook: str | None = None
    population: int | str | None = None
    trade: str | None = None
    inn: str | None = None
    person: str | None = None
    trouble: str | None = None

    def __repr__(self) -> str:
        return f"<Site: {self.name}, {self.kind} at {self.address}>"

    @property
    def shape(self) -> shapely.Point:
        """The centre of its hex, in longitude and latitude."""
        from exports.gis.cells import centre

        return centre(self.hex_id)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return dict(self.shape.__geo_interface__)


class RumourEntry(Struct, frozen=True, kw_only=True):
    text: str
    truth: str | None = None


class HexEntry(Struct, Shown, frozen=True, kw_only=True):
    """One hex and all that is in it. What does not apply, or is not known, is None."""

    hex_id: str
    address: str
    col: int
    row: int
    biome: str
    landscape: str
    variant: int | None = None
    variant_name: str | None = None
    elevation: int | None = None
    climate: str | None = None
    bioluminescence: int | None = None
    danger: str | None = None
    realm: str | None = None
    region: str | None = None
    description: str | None = None
    note: str | None = None
    knowledge: str | None = None
    river: str | None = None
    roads: dict[str, str] = {}
    """The name of the road that leaves in each direction."""
    neighbours: dict[str, str] = {}
    """The address in each direction."""
    sites: list[SiteEntry] = []
    rumours: list[RumourEntry] = []
    """Those that can be heard here."""

    def __repr__(self) -> str:
        return f"<Hex {self.address}: {', '.join([self.biome, *(site.name for site in self.sites)])}>"

    @property
    def shape(self) -> shapely.Geometry:
        """Its outline, in longitude and latitude."""
        from exports.gis.cells import outline

        return outline(self.hex_id)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return dict(self.shape.__geo_interface__)


def site_entries(world: World, sites: pl.DataFrame) -> list[SiteEntry]:
    from worldgen.lore.prose import described_sites

    return msgspec.convert(described_sites(world, sites).to_dicts(), list[SiteEntry])


def hex_entry(world: World, col: int, row: int) -> HexEntry:
    from worldgen.lore.prose import described_hexes, described_sites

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
