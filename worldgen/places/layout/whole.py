"""A whole site's layout: its own style, and any levels under that, with the rooms in the order of the key."""

from collections.abc import Callable

from msgspec.structs import replace

from worldgen.places.draws import Draws
from worldgen.places.layout.built import building, stronghold, tower
from worldgen.places.layout.grown import grown
from worldgen.places.layout.shapes import STEP, Join, Layout, Square, usable
from worldgen.places.schema import Style

_BUILT: dict[Style, Callable[[int, Draws], Layout]] = {
    "building": building,
    "stronghold": stronghold,
    "tower": tower,
}
_BACK_WAY_FROM = 7
_GREAT = 20, 40
_A_DEEP_LEVEL = 12
_ORDINALS = ("upper", "lower", "lowest")


def depths(layout: Layout) -> list[int]:
    """How many joins each chamber lies from the entrance."""
    found, queue = {0: 0}, [0]
    for room in queue:
        for join in layout.joins:
            other = join.b if join.a == room else join.a if join.b == room else None
            if other is not None and other not in found:
                found[other] = found[room] + 1
                queue.append(other)
    return [found[room] for room in range(len(layout.chambers))]


def lay_out(style: Style, rooms: int, draws: Draws) -> Layout:
    layout = (
        _BUILT[style](rooms, draws)
        if style in _BUILT
        else grown(style, rooms, draws, "", rooms >= _BACK_WAY_FROM)
    )
    return _in_order(layout)


def _in_order(layout: Layout) -> Layout:
    """Floor by floor, and nearest the entrance first. The goal comes last."""
    steps, chambers = depths(layout), layout.chambers
    goal = layout.goal
    if goal is None:
        backs = {join.a for join in layout.joins if join.b is None}
        goal = max(range(len(chambers)), key=lambda room: (room not in backs, steps[room], room))
    order = sorted(
        range(len(chambers)),
        key=lambda room: (room == goal, chambers[room].floor, steps[room], not chambers[room].unroofed),
    )
    place = {room: number for number, room in enumerate(order)}
    joins = [
        replace(join, a=place[join.a], b=None if join.b is None else place[join.b]) for join in layout.joins
    ]
    return Layout(layout.floors, [chambers[room] for room in order], joins, len(order) - 1)


def _by_the_wall(layout: Layout, room: int, draws: Draws) -> Square:
    """A square for a stair, out of the way of the doors."""
    ends = [
        square
        for join in layout.joins
        for end, square in zip((join.a, join.b), join.squares, strict=True)
        if end == room
    ]
    squares = usable(layout.chambers[room])
    floor = set(squares)

    def merit(square: Square) -> tuple[int, int]:
        walls = sum((square[0] + east, square[1] + south) not in floor for east, south in STEP)
        return min(3, *(abs(square[0] - x) + abs(square[1] - y) for x, y in ends), 3), walls

    return max(draws.shuffled(squares), key=merit)


def deepen(layout: Layout, style: Style, name: str, draws: Draws) -> list[range]:
    """Add levels under a site, until it is a great one. Gives the rooms of each."""
    wanted = max(draws.between(*_GREAT) - len(layout.chambers), _A_DEEP_LEVEL - 3)
    count, levels = -(-wanted // _A_DEEP_LEVEL), []
    above = [
        room for room, chamber in enumerate(layout.chambers) if not chamber.floor and not chamber.unroofed
    ]
    layout.floors[0] = replace(layout.floors[0], name=layout.floors[0].name or "First level")
    for depth in range(count):
        level = _in_order(grown(style, (wanted + depth) // count, draws))
        first, floor = len(layout.chambers), len(layout.floors)
        title = f"{name[0].upper()}{name[1:]}" + f", {_ORDINALS[depth]} level" * (count > 1)
        layout.floors.append(replace(level.floors[0], name=title, height=-1 - depth))
        layout.chambers += [replace(chamber, floor=floor) for chamber in level.chambers]
        layout.joins += [
            replace(join, a=join.a + first, b=join.b + first) for join in level.joins if join.b is not None
        ]
        levels.append(range(first, len(layout.chambers)))
        # Two stairs make a loop. The second, being last, is the one that may be secret.
        tops = draws.shuffled(above[len(above) // 2 :])[:2]
        for top, foot in zip(tops, (first, draws.pick(levels[-1][2:-1])), strict=False):
            ends = _by_the_wall(layout, top, draws), _by_the_wall(layout, foot, draws)
            layout.joins.append(Join(top, foot, None, ends))
        above = list(levels[-1])
    return levels
