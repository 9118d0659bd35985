"""Grows a plane's map, at the GM's word or ahead of a party."""

from typing import Any, TypeAlias

from msgspec.structs import replace

from travel.errors import choose
from travel.hexes import STEPS, Hex, col_row
from travel.state import Party
from worldgen.base import limits
from worldgen.base.arguments import several
from worldgen.base.errors import WorldgenError
from worldgen.campaign.commands.base import Action, Run, handles
from worldgen.campaign.drafts import keeping_drafts
from worldgen.campaign.state import CampaignState
from worldgen.campaign.store.records import Entry, Remark
from worldgen.grid.window import Window
from worldgen.model.settings import GENERATOR_VERSION

SIDES = ("west", "east", "north", "south")
_LEAST_GROWTH = 10
_DAYS_WALK, _DAYS_SAIL, _STRAYING, _SIGHT = 6, 24, 4, 2
"""In hexes."""
Room: TypeAlias = list[tuple[Hex, int]]
"""Places that the map should hold, each with a margin of hexes round it."""


class Grow(Action, frozen=True, tag="grow"):
    plane: str
    west: int = 0
    east: int = 0
    north: int = 0
    south: int = 0


def _read(run: Run, options: dict[str, Any]) -> Grow:
    hexes = limits.whole_number(options.get("by"), "The hexes to grow by", 1, limits.MAP_SIDE)
    chosen = {choose(side, SIDES, "side"): hexes for side in several(options.get("sides", SIDES))}
    if not chosen:
        raise WorldgenError(f"Name a side to grow on: {', '.join(SIDES)}.")
    return Grow(run.plane(options.get("plane")), **chosen)


@handles(Grow, _read)
def _handle(run: Run, order: Grow) -> list[Entry]:
    with keeping_drafts(run.present):
        run.remarks = _grow(run.present, order)
    return [run.aside(run.plane(order.plane))]


def _grow(present: CampaignState, order: Grow) -> list[Remark]:
    from worldgen.generation.growing import grow

    plane = present.rules.plane_named(order.plane)
    stored = present.store_plane(plane)
    old = present.generated(plane)
    world = grow(old, order.west, order.east, order.north, order.south)
    present.facts.set("map", plane, present.blobs.put_world(world))
    (width, height), span = world.size, world.window.span
    remarks = [Remark("grew", (span, world.fingerprint), f"The map grew to {width}x{height}, from {span}.")]
    if stored.generator != GENERATOR_VERSION:
        seam = (
            f"The hexes from {old.window.span} were made by generator {stored.generator}, and stay. "
            f"The new ones are by generator {GENERATOR_VERSION}, so there may be a seam where they meet."
        )
        remarks.append(Remark("seam", (old.window.span,), seam))
    return remarks


def room_for(party: Party) -> Room:
    """What the party's next day may need. Only a day of travel needs anything."""
    orders = party.orders
    if not (party.run and party.run.kind == "travel" and orders) or party.pending:
        return []
    reach = _DAYS_SAIL if party.ship else _DAYS_WALK
    if not orders.path or party.lost:
        return [(party.position, reach)]
    ahead = party.position + sum(STEPS[int(digit)] for digit in orders.path[:reach])
    return [(party.position, _STRAYING), (ahead, _SIGHT)]


def shortfalls(window: Window, room: Room) -> list[int]:
    """On each of `SIDES`, how many hexes the map lacks."""
    lacking = [0] * len(SIDES)
    for place, margin in room:
        col, row = col_row(place)
        spare = (col - window.first_col, window.last_col - col, row - window.first_row, window.last_row - row)
        lacking = [max(most, margin - hexes) for most, hexes in zip(lacking, spare, strict=True)]
    return lacking


def make_room(present: CampaignState, plane: str, room: Room) -> list[Remark]:
    """Grow as far as the limit allows. A party that then reaches the edge is stopped there by the rules."""
    window = present.world(plane).window
    spare = [limits.MAP_SIDE - side for side in window.size]
    order = Grow(plane)
    for number, lacking in enumerate(shortfalls(window, room)):
        if lacking:
            axis = number // 2
            # Growing by a share of the size keeps the cost of a long trek in step with its length.
            by = min(spare[axis], max(lacking, _LEAST_GROWTH, window.size[axis] // 4))
            spare[axis] -= by
            order = replace(order, **{SIDES[number]: by})
    if order == Grow(plane):
        return []
    from worldgen.grid import lattice

    if not lattice.is_regular(lattice.widened(window, order.west, order.east, order.north, order.south)):
        return []
    return _grow(present, order)
