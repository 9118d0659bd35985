"""Answers the players' questions from their own view, so that not even a refusal tells them a secret."""

from collections.abc import Callable
from functools import cache
from typing import Any

import polars as pl

from travel.state import Party
from worldgen.campaign.present import Present
from worldgen.campaign.viewing import play_of
from worldgen.errors import WorldgenError
from worldgen.grid.addresses import address, parse_address
from worldgen.locating import placed_options
from worldgen.places import HexEntry, entry_from
from worldgen.views.players import player_view
from worldgen.world import World


class PartyMap:
    def __init__(self, present: Present, party: Party, plane: str) -> None:
        world = present.world(plane)
        self._view = view = player_view(world, play_of(present, party, plane, history=False), True)
        tables = {"hexes": view.hexes, "sites": self.sites()}
        self._known = World(world.settings, world.book, world.window, tables, plane)

    def sites(self) -> pl.DataFrame:
        """Those discovered, and those only heard of, where the tales put them."""
        view = self._view
        rumoured = view.rumours.join(view.sites, ["name", "kind"], "anti").unique(
            ["name", "kind"], keep="first", maintain_order=True
        )
        pins = rumoured.select(
            "name", "kind", hex_id="pin_hex_id", col="pin_col", row="pin_row"
        ).with_columns(
            address=pl.Series(
                [address(*pin) for pin in rumoured["pin_col", "pin_row"].rows()], dtype=pl.String
            ),
            knowledge=pl.lit("rumoured"),
        )
        return pl.concat(
            [view.sites.with_columns(knowledge=pl.lit("discovered")), pins], how="diagonal_relaxed"
        )

    def locate(self, place: object) -> tuple[int, int]:
        """Any address will do, since the players do not know where the GM's map ends."""
        typed = getattr(place, "address", place)
        return (isinstance(typed, str) and parse_address(typed)) or self._known.locate(place)

    def hex(self, place: object) -> HexEntry:
        view = self._view
        col, row = self.locate(place)
        found = view.hexes.filter(col=col, row=row)
        if found.is_empty():
            raise WorldgenError(f"The party knows nothing of hex {address(col, row)}.")
        sites = view.sites.filter(col=col, row=row)
        heard = view.rumours.filter(pl.col("heard_at").is_in(sites["name"].to_list()))
        return entry_from(found, sites, view.rivers, view.roads, heard)


def placed_for(
    present: Present, party: Party, plane: str, player: bool, options: dict[str, Any]
) -> dict[str, Any]:
    """A picture's options with their hexes found. The players' picture finds only names that they know."""

    @cache
    def finder() -> Callable[[object], tuple[int, int]]:
        return PartyMap(present, party, plane).locate if player else present.world(plane).locate

    return placed_options(lambda place: finder()(place), options)
