"""Grows a plane's map, at the GM's word or ahead of a party."""

from msgspec.structs import replace

from travel.hexes import Hex, col_row
from travel.state import Party
from worldgen import limits
from worldgen.campaign.actions import Grow
from worldgen.campaign.present import Present
from worldgen.campaign.record import Remark
from worldgen.grid.window import Window
from worldgen.settings import GENERATOR_VERSION

SIDES = ("west", "east", "north", "south")
_LEAST_GROWTH = 10
# The hexes to keep ahead of a party. One with a goal follows a path on the map; any other may go anywhere.
_MARGIN_ON_A_PATH = 4
_MARGIN_ON_LAND = 8
_MARGIN_AT_SEA = 24


def grow(present: Present, order: Grow) -> list[Remark]:
    plane = present.plane_named(order.plane)
    sheet = present.store_plane(plane)
    old = present.generated(plane)
    world = old.grown(order.west, order.east, order.north, order.south)
    present.facts.set("map", plane, present.shelf.put_world(world, sheet.name))
    (width, height), span = world.size, world.window.span
    remarks = [Remark("grew", (span, world.fingerprint), f"The map grew to {width}x{height}, from {span}.")]
    if sheet.generator != GENERATOR_VERSION:
        seam = (
            f"The hexes from {old.window.span} were made by generator {sheet.generator} and stay as they are. "
            f"The new ones are by generator {GENERATOR_VERSION}, so there may be a seam where they meet."
        )
        remarks.append(Remark("seam", (old.window.span,), seam))
    return remarks


def margin_for(party: Party) -> int:
    """How near the edge the party may be before its next day. Only a day of travel needs any room."""
    if not (party.run and party.run.kind == "travel" and party.orders) or party.pending:
        return 0
    if party.orders.goal is not None and not party.lost:
        return _MARGIN_ON_A_PATH
    return _MARGIN_AT_SEA if party.ship else _MARGIN_ON_LAND


def shortfalls(window: Window, place: Hex, margin: int) -> list[int]:
    """On each of `SIDES`, how many hexes the map lacks to hold a place with a margin round it."""
    col, row = col_row(place)
    room = (col - window.first_col, window.last_col - col, row - window.first_row, window.last_row - row)
    return [max(0, margin - hexes) for hexes in room]


def grow_round(present: Present, plane: str, place: Hex, margin: int) -> list[Remark]:
    """Grow as far as the limit allows. A party that then reaches the edge is stopped there by the rules."""
    window = present.world(plane).window
    spare = [limits.MAP_SIDE - side for side in window.size]
    order = Grow(plane)
    for number, lacking in enumerate(shortfalls(window, place, margin)):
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
    return grow(present, order)
