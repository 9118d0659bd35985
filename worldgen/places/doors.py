"""Makes doors of a layout's joins: open, locked with a key to find, or secret."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from travel.insides import OUTSIDE, Door, Side, ways_from
from worldgen.places.draws import Draws
from worldgen.places.layout.shapes import Join, Layout
from worldgen.places.library import common
from worldgen.places.schema import Concealment, Lock, Style, Trap
from worldgen.places.wording import Wording

_SIDES: tuple[Side, ...] = ("north", "east", "south", "west")
# For each style: the percent of its ways that have a door, and what one without is called.
_WAYS: dict[Style, tuple[int, str]] = {
    "halls": (65, "an archway"), "mine": (20, "a tunnel"), "cave": (0, "a passage"),
    "tower": (90, "an archway"), "stronghold": (90, "an archway"), "building": (100, ""),
    "camp": (0, "a path"), "open": (0, "a path"),
}  # fmt: skip
_LOCKS_FROM, _SECRETS_FROM, _ROOMS_A_SECRET = 6, 5, 8
_Row = TypeVar("_Row", Lock, Concealment, Trap)


def suiting(rows: Sequence[_Row], style: Style, draws: Draws) -> list[_Row]:
    return draws.shuffled([row for row in rows if style in row.styles])


def _plain(layout: Layout, join: Join, draws: Draws) -> Door:
    floor = layout.floors[layout.chambers[join.a].floor]
    room, beyond = join.a + 1, OUTSIDE if join.b is None else join.b + 1
    if join.side is None:
        assert join.b is not None
        rising = layout.floors[layout.chambers[join.b].floor].height > floor.height
        return Door(room=room, to_room=beyond, kind="open", side="up" if rising else "down", looks="a stair")
    percent, opening = _WAYS[floor.style]
    shut = draws.chance(percent) or (join.b is None and percent > 50)
    return Door(
        room=room,
        to_room=beyond,
        kind="door" if shut else "open",
        side=_SIDES[join.side],
        looks="a door" if shut else opening,
    )


def _reached(doors: Sequence[Door], last_room: int, without: Door) -> dict[int, list[int]]:
    """From the entrance, by no secret way, and keeping inside and to the rooms up to the last."""
    return ways_from(
        doors,
        1,
        lambda door, _: (
            door is not without
            and door.kind != "secret"
            and door.to_room > OUTSIDE
            and max(door.room, door.to_room) <= last_room
        ),
    )


def doors_of(
    layout: Layout, parts: Sequence[range], in_use: set[int], words: Wording, draws: Draws
) -> list[Door]:
    """In the order of the joins. `parts` are the site's own rooms and each deep level's, counted from 0.

    The rooms numbered in `in_use` are where people come and go, so no lock shuts them off.
    """
    doors, used = [_plain(layout, join, draws) for join in layout.joins], set[object]()

    def fresh(rows: Sequence[_Row], door: Door) -> _Row | None:
        style = layout.floors[layout.chambers[door.room - 1].floor].style
        row = next((row for row in suiting(rows, style, draws) if row not in used), None)
        used.add(row)
        return row

    for part in parts:
        last = part.stop
        own = [at for at, door in enumerate(doors) if at and max(door.room, door.to_room) - 1 in part]
        # A secret way is a short cut or a back way, so no room is lost to those who miss it.
        secrets = (len(part) >= _SECRETS_FROM) + (len(part) > _ROOMS_A_SECRET and draws.chance(50))
        for at in sorted(draws.shuffled(own), key=lambda at: last not in (doors[at].room, doors[at].to_room)):
            door = doors[at]
            if (
                secrets
                and door.side not in ("up", "down")
                and len(_reached(doors, last, door)) == last
                and (hiding := fresh(common().concealments, door))
            ):
                clue, text = words.sentences(hiding.clue), words.sentences(hiding.text)
                doors[at] = replace(door, kind="secret", looks="a secret way", clue=clue, text=text)
                secrets -= 1
        lockable = [at for at in draws.shuffled(own) if doors[at].kind != "secret" and doors[at].to_room]
        lockable.sort(key=lambda at: -max(doors[at].room, doors[at].to_room))
        # One that can be walked round is a last resort.
        for at in sorted(lockable, key=lambda at: len(_reached(doors, last, doors[at])) == last):
            door = doors[at]
            places = _places_for_a_key(doors, door, part) if len(part) >= _LOCKS_FROM else []
            if (
                places
                and in_use <= _reached(doors, last, door).keys()
                and (lock := fresh(common().locks, door))
            ):
                doors[at] = replace(
                    door, kind="locked", looks=lock.door, key=lock.key, key_room=draws.pick(places)
                )
                break
    return doors


def _places_for_a_key(doors: Sequence[Door], door: Door, part: range) -> list[int]:
    """Of this part's rooms that can be reached without the door, those farthest from it."""
    before = _reached(doors, part.stop, door)
    from_door = ways_from(doors, door.room, lambda each, _: bool(each.to_room))
    rooms = [room for room in before if room - 1 in part[1:-1] and room not in (door.room, door.to_room)]
    return sorted(rooms, key=lambda room: -len(from_door[room]))[:3]
