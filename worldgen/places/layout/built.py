"""Buildings, strongholds and towers, whose chambers share their walls."""

from itertools import accumulate, combinations, pairwise

from exports.plans.model import Box, Point
from worldgen.places.draws import Draws
from worldgen.places.layout.shapes import (
    CIRCLE,
    EAST,
    NORTH,
    SOUTH,
    STEP,
    WEST,
    Chamber,
    Floor,
    Join,
    Layout,
    corners,
    on_oval,
    usable,
)

_LEAST_SIDE = 3
_FLOORS = ("Ground", "First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth")


def _door(chambers: list[Chamber], a: int, b: int | None, side: int, line: int) -> Join:
    left, top, width, height = chambers[a].box
    x, y = ((line, top), (left + width - 1, line), (line, top + height - 1), (left, line))[side]
    east, south = STEP[side]
    return Join(a, b, side, ((x, y), (x + east, y + south)), (x + 0.5 + east / 2, y + 0.5 + south / 2))


def _between(chambers: list[Chamber], a: int, b: int, draws: Draws) -> Join | None:
    (left, top, width, height), (x, y, wide, high) = chambers[a].box, chambers[b].box
    touching = top == y + high, x == left + width, y == top + height, left == x + wide
    if True not in touching:
        return None
    side = touching.index(True)
    ends = (
        (max(top, y), min(top + height, y + high))
        if side % 2
        else (max(left, x), min(left + width, x + wide))
    )
    lines = range(*ends)
    return _door(chambers, a, b, side, draws.pick(lines[1:-1] or lines)) if lines else None


def _every_door(chambers: list[Chamber], rooms: range, draws: Draws) -> list[Join]:
    return draws.shuffled(
        [join for pair in combinations(rooms, 2) if (join := _between(chambers, *pair, draws))]
    )


def _enough_doors(doors: list[Join], loops: int) -> list[Join]:
    """The first that join everything, and then a few more."""
    groups: dict[int | None, int | None] = {end: end for door in doors for end in (door.a, door.b)}
    needed: list[Join] = []
    spare: list[Join] = []
    for door in doors:
        one, other = groups[door.a], groups[door.b]
        (spare if one == other else needed).append(door)
        groups = {room: one if group == other else group for room, group in groups.items()}
    return needed + spare[:loops]


def _way_out(chambers: list[Chamber], room: int, side: int) -> Join:
    left, top, width, height = chambers[room].box
    return _door(chambers, room, None, side, top + height // 2 if side % 2 else left + width // 2)


def _plain(boxes: list[Box]) -> list[Chamber]:
    return [Chamber(0, box, corners(box)) for box in boxes]


def building(rooms: int, draws: Draws) -> Layout:
    depth = 5 if rooms < 3 else draws.between(7, 8)
    boxes: list[Box] = [(0, 0, max(5, rooms * 20 // depth), depth)]
    while len(boxes) < rooms:
        left, top, width, height = largest = max(boxes, key=lambda box: box[2] * box[3])
        boxes.remove(largest)
        cut = draws.between(_LEAST_SIDE, max(_LEAST_SIDE, max(width, height) - _LEAST_SIDE))
        if width > height:
            boxes += [(left, top, cut, height), (left + cut, top, width - cut, height)]
        else:
            boxes += [(left, top, width, cut), (left, top + cut, width, height - cut)]
    chambers = _plain(sorted(boxes, key=lambda box: (-box[1] - box[3], -box[2] * box[3], box)))
    joins = [
        _way_out(chambers, 0, SOUTH),
        *_enough_doors(_every_door(chambers, range(rooms), draws), int(rooms > 4)),
    ]
    behind = [room for room in range(1, rooms) if chambers[room].box[1] == 0]
    if rooms > 3 and behind:
        joins.append(_way_out(chambers, draws.pick(behind), NORTH))
    return Layout([Floor("", "building")], chambers, joins)


def _cuts(start: int, length: int, pieces: int, draws: Draws) -> list[tuple[int, int]]:
    """The start and the length of each."""
    inner = [
        start + length * piece // pieces + draws.below(2) * (length >= 5 * pieces)
        for piece in range(1, pieces)
    ]
    return [(one, other - one) for one, other in pairwise([start, *inner, start + length])] if pieces else []


def stronghold(rooms: int, draws: Draws) -> Layout:
    """A gatehouse between two towers, a yard, and ranges round that."""
    spare = max(0, rooms - 5)
    north = min(spare, max(1, min(3, spare - 2, spare // 2)))
    west, east = (spare - north) // 2, (spare - north + 1) // 2
    width, height = draws.between(9, 12), max(draws.between(7, 9), 4 * east)
    gate = (width - 3) // 2
    boxes: list[Box] = [(gate, height, 3, 4), (0, 0, width, height)]
    boxes += [(-4, height, gate + 4, 5), (gate + 3, height, width - gate + 1, 5)]
    for number, (left, long) in enumerate(_cuts(-4, width + 8, north, draws)):
        deep = draws.between(6, 7) if number == north // 2 else 5
        boxes.append((left, -deep, long, deep))
    boxes += [(-3, top, 3, long) for top, long in _cuts(0, height, west, draws)]
    boxes += [(width, top, 4, long) for top, long in _cuts(0, height, east, draws)]
    chambers = _plain(boxes)
    chambers[1] = Chamber(0, boxes[1], corners(boxes[1]), unroofed=True)
    doors = _every_door(chambers, range(len(boxes)), draws)
    # The keep is reached through other rooms, where it has any beside it.
    keep = 4 + north // 2 if north else None
    doors.sort(key=lambda door: ((door.a, door.b) != (0, 1), (door.a, door.b) == (1, keep)))
    joins = [_way_out(chambers, 0, SOUTH), *_enough_doors(doors, rooms // 4)]
    joins.append(_way_out(chambers, len(boxes) - 1, EAST) if east else _way_out(chambers, 2, WEST))
    return Layout([Floor("", "stronghold")], chambers, joins, keep)


def _storey(floor: int, size: int, rooms: int, is_round: bool, draws: Draws) -> list[Chamber]:
    """Whole, halved, or a half and two quarters. A room is a run of quarters, clockwise from the east."""
    whole, half, first = (0, 0, size, size), size // 2, draws.below(4)
    quarters = (half, half), (0, half), (0, 0), (half, 0)
    chambers = []
    for start, end in pairwise(accumulate({1: (4,), 2: (2, 2), 3: (2, 1, 1)}[rooms], initial=first)):
        xs, ys = zip(*(quarters[each % 4] for each in range(start, end)), strict=True)
        box = min(xs), min(ys), max(xs) - min(xs) + half, max(ys) - min(ys) + half
        arc: list[Point] = [
            on_oval(whole, CIRCLE[point % 24]) for point in range(6 * start, 6 * end + (rooms > 1))
        ]
        outline = (*arc, *[(half, half)] * (end - start == 1)) if is_round else corners(box)
        chambers.append(Chamber(floor, box, outline, whole if is_round else None))
    return chambers


def tower(rooms: int, draws: Draws) -> Layout:
    size, is_round = 8 if rooms < 6 else 10, rooms < 6 or draws.chance(65)
    counts: list[int] = []
    while (left := rooms - 1 - sum(counts)) > 0:
        counts.append(min(left, draws.between(1, 2) if rooms < 6 else draws.between(2, 3)))
    chambers: list[Chamber] = []
    joins: list[Join] = []
    for floor, count in enumerate([*counts, 1]):
        chambers += _storey(floor, size, count, is_round, draws)
        joins += _enough_doors(
            _every_door(chambers, range(len(chambers) - count, len(chambers)), draws), int(draws.chance(50))
        )
    half = size // 2
    joins.insert(0, _tower_door(chambers, 0, half))
    if rooms > 7:
        # The back door is on the other side from the front.
        doors = (_tower_door(chambers, room, half, (NORTH, SOUTH)) for room in range(counts[0] - 1, 0, -1))
        joins += [door for door in doors if door.side != joins[0].side][:1]
    flights = [*range(len(counts)), *[draws.below(len(counts) or 1)] * (rooms > 5)]
    for floor in flights:
        joins += _stair(chambers, joins, floor, size, draws)
    floors = [Floor(f"{_FLOORS[min(floor, 9)]} floor", "tower", floor) for floor in range(len(counts) + 1)]
    return Layout(floors, chambers, joins, len(chambers) - 1)


def _tower_door(
    chambers: list[Chamber], room: int, half: int, sides: tuple[int, int] = (SOUTH, NORTH)
) -> Join:
    """Beside the tower's middle line, where a round wall is nearly flat."""
    left, top, width, height = chambers[room].box
    outer = {SOUTH: top + height == 2 * half, NORTH: top == 0}
    side = next(side for side in sides if outer[side])
    return _door(chambers, room, None, side, half if left + width > half else half - 1)


def _stair(chambers: list[Chamber], joins: list[Join], floor: int, size: int, draws: Draws) -> list[Join]:
    """On the same square of both floors, between rooms that no stair joins yet."""
    holders = [
        {square: room for room, each in enumerate(chambers) if each.floor == level for square in usable(each)}
        for level in (floor, floor + 1)
    ]
    near = [join for join in joins if abs(chambers[join.a].floor - floor) <= 1]
    taken = {
        (x + east, y + south) for join in near for x, y in join.squares for east, south in ((0, 0), *STEP)
    }
    pairs = {(join.a, join.b) for join in joins}
    free = [
        square
        for square in holders[0]
        if square not in taken and (holders[0][square], holders[1][square]) not in pairs
    ]
    if not free:
        return []
    square = max(draws.shuffled(free), key=lambda at: abs(2 * at[0] + 1 - size) + abs(2 * at[1] + 1 - size))
    return [Join(holders[0][square], holders[1][square], None, (square, square))]
