"""The GM's entries for one hex and one site."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from msgspec import Struct

from worldgen.base.shown import Shown

if TYPE_CHECKING:
    import shapely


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
    level: int | None = None
    """That of the party of four that it suits."""
    lair_of: str | None = None
    """In a campaign, the creature that goes out from it."""
    cleared: bool = False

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
