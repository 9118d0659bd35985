"""The insides of a world's sites, each made when it is asked for, and their frames."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from travel.text.inside_english import aloud_in, notes_on
from worldgen.model.world import CLEARED, WorldData
from worldgen.places.inside import Inside
from worldgen.society.country import Spot
from worldgen.society.towns.society import Society

if TYPE_CHECKING:
    import polars as pl


def standing(society: Society, spot: Spot) -> Inside:
    inside = society.inside(spot)
    return inside.once_cleared() if CLEARED in society.world.rewritten.get(spot.site_id, {}) else inside


def insides(world: WorldData, sites: pl.DataFrame) -> list[Inside]:
    """Of the wild sites among some rows, as they now stand."""
    society = Society.of(world)
    return [standing(society, spot) for spot in society.country.spots(sites.filter(rank=0))]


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


def rows_of(table: str, inside: Inside) -> list[Any]:
    return [(inside.site_id, *row) for row in _rows(table, inside)]
