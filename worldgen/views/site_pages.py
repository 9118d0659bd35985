"""The inside of a site as a page and a plan: the GM's, and a party's."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from exports.document.model import Block, Group, Heading, Lines, Page, facts_of, table_of_values
from travel.insides import OUTSIDE, Occupant, Room
from travel.text.inside_english import aloud_in, briefing_in, briefing_on, sight_of
from worldgen.places.plans import Seen, plan_of

if TYPE_CHECKING:
    from exports.plans.model import Plan
    from worldgen.campaign.adapters.memory import SeenRoom
    from worldgen.places.inside import Inside


def inside_page(inside: Inside) -> Page:
    ways_in = [
        f"room {door.room}, from the {door.side}{' (secret)' * door.is_hidden}"
        for door in inside.doors_of(OUTSIDE)
    ]
    worth = sum(prize.gp for room in inside.rooms for prize in room.treasures if not prize.taken)
    background = [
        ("What happened", inside.history),
        ("If nobody comes", "" if inside.cleared else inside.if_left),
        ("Ways in", "; ".join(ways_in)),
        ("Treasure", f"{worth:,} gp in all" if worth else "none"),
    ]
    page: Page = [Group("background", [facts_of(background)])]
    for heading, table in {"Wandering": inside.wanderers, "Wandering below": inside.deep_wanderers}.items():
        if rows := [(face, _wanderer(inside, row)) for face, row in enumerate(table, 1)]:
            page += [Heading(2, heading), table_of_values([f"d{len(rows)}", "Met or noticed"], rows)]
    return [*page, Heading(2, "Rooms"), *(room_page(inside, room) for room in inside.rooms)]


def _wanderer(inside: Inside, row: Occupant | str) -> str:
    if isinstance(row, str):
        return row
    return f"{sight_of(row)} {briefing_on(row, inside.creatures.get(row.creature))}"


def room_page(inside: Inside, room: Room) -> Block:
    floors = inside.layout.floors
    aside = [floors[room.level - 1].name] * (len(floors) > 1) + ["dark"] * room.dark
    sights = [sight_of(each) for each in room.occupants if not each.dealt_with]
    return Group(
        "room",
        [
            Heading(3, f"{room.room}. {room.name}", f"room-{room.room}", ", ".join(aside)),
            Lines([" ".join([aloud_in(inside, room), *sights])], "aloud"),
            Lines(briefing_in(inside, room), "secret"),
        ],
    )


def seen_page(rooms: Mapping[int, SeenRoom]) -> Page:
    return [
        Group("room", [Heading(3, f"{number}. {room.name}"), Lines([room.aloud], "aloud")])
        for number, room in sorted(rooms.items())
    ]


def seen_plan(inside: Inside, rooms: Mapping[int, SeenRoom], name: str, party: str, here: int | None) -> Plan:
    doors = {at: kind for room in rooms.values() for at, kind in room.doors.items()}
    seen = Seen({number: room.features for number, room in rooms.items()}, doors)
    return plan_of(inside, inside.layout, name, f"As seen by {party}", inside.surroundings, seen, here)
