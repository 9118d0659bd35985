"""A site's plan, as the GM has it or as a party has seen it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from exports.plans.model import Area, Box, Furnishing, Level, Plan, Point, Stair, Way
from travel.insides import DoorKind, Interior
from worldgen.base.dice import Dice
from worldgen.places.draws import Draws
from worldgen.places.layout.shapes import STEP, Chamber, Join, Layout, Square, usable

# A thing's sizes, the largest first, with the long side along a wall. Any other fills one square.
_SIZES: dict[str, tuple[tuple[int, int], ...]] = {
    **dict.fromkeys(
        ("altar", "bed", "coffin", "desk", "hearth", "rack", "cart", "boat", "banner"), ((2, 1),)
    ),
    **dict.fromkeys(("shelves", "bunks", "stalls", "pillars"), ((4, 1), (3, 1), (2, 1))),
    **dict.fromkeys(("pool", "graves", "garden", "benches", "stones"), ((3, 3), (3, 2), (2, 2), (2, 1))),
    **dict.fromkeys(("circle", "tree", "hut"), ((3, 3), (2, 2))),
    **dict.fromkeys(
        ("tent", "pit", "machine", "millstone", "telescope", "nest", "hoard", "rubble", "web"), ((2, 2),)
    ),
    **dict.fromkeys(("bones", "bushes", "mushrooms", "eggs", "crystals", "cage"), ((2, 2), (2, 1))),
    **dict.fromkeys(("crates", "barrels", "sacks"), ((2, 1),)),
    "table": ((3, 1), (2, 1)),
    **dict.fromkeys(("stream", "rails"), tuple((length, 1) for length in range(9, 1, -1))),
}
_IN_THE_OPEN = {
    "table", "pool", "circle", "tree", "pit", "fire", "well", "basin", "cauldron", "millstone", "telescope",
    "stones", "coffin", "benches", "stream", "rails",
}  # fmt: skip

_UNDERFOOT = ("stream", "rails", "circle")


class Seen(NamedTuple):
    """The features of each room that a party has been in, and the kind that it takes each door for."""

    features: Mapping[int, Sequence[str]]
    doors: Mapping[int, DoorKind]


def _squares(box: Box) -> list[Square]:
    return [(x, y) for x in range(box[0], box[0] + box[2]) for y in range(box[1], box[1] + box[3])]


def _area(
    number: int, chamber: Chamber, features: Sequence[str], kept_free: Collection[Square], draws: Draws
) -> Area:
    floor = usable(chamber)
    left, top, width, height = chamber.box
    inside, middle = set(floor), (left + width / 2, top + height / 2)
    free, furnishings = inside.difference(kept_free), []

    def off_centre(box: Box) -> float:
        return abs(box[0] + box[2] / 2 - middle[0]) + abs(box[1] + box[3] / 2 - middle[1])

    order = draws.shuffled(floor)
    for thing in sorted(features, key=lambda thing: thing != "pillars"):
        if thing == "pillars" and (aisles := _aisles(chamber, free)):
            furnishings += [Furnishing(thing, box) for box in aisles]
            free.difference_update(*map(_squares, aisles))
            continue
        sizes = _SIZES.get(thing, ())
        for long, deep in (*sizes[draws.below(2) if len(sizes) > 2 else 0 :], (1, 1)):
            # The number needs a square, and so do those who walk about.
            if long * deep > max(1, len(free) // 2) or len(free) < 2:
                continue
            boxes = [
                (x, y, *size)
                for x, y in order
                if (x, y) in free
                for size in {(long, deep): 0, (deep, long): 0}
            ]
            boxes = [box for box in boxes if (box[0] + box[2] - 1, box[1] + box[3] - 1) in free]
            if thing not in _UNDERFOOT:
                # There is always a way round it.
                boxes = [box for box in boxes if box[2] <= max(1, width - 2) and box[3] <= max(1, height - 2)]
            if thing in _IN_THE_OPEN:
                boxes.sort(key=off_centre)
            fitting = (box for box in boxes if free.issuperset(_squares(box)))
            if placed := _against_a_wall(fitting, inside, thing not in _IN_THE_OPEN):
                furnishings.append(Furnishing(thing, *placed))
                free.difference_update(_squares(placed[0]))
                break
    x, y = min(sorted(free) or floor, key=lambda square: off_centre((square[0], square[1], 1, 1)))
    return Area(number, chamber.outline, (x + 0.5, y + 0.5), tuple(furnishings), chamber.unroofed)


def _aisles(chamber: Chamber, free: set[Square]) -> list[Box]:
    """Two rows down the length of a room that is wide enough."""
    left, top, width, height = chamber.box
    rows = (
        [(left + 1, y, width - 2, 1) for y in (top + 1, top + height - 2)]
        if width >= height
        else [(x, top + 1, 1, height - 2) for x in (left + 1, left + width - 2)]
    )
    return rows if min(width, height) >= 5 and all(free.issuperset(_squares(row)) for row in rows) else []


def _up_to_its_door(join: Join, side: int) -> tuple[Point, ...]:
    """The part of a passage that is seen by one who looks towards a side, when its door is shut."""
    (east, south), (door_x, door_y) = STEP[side], join.at
    beyond = [max(0.0, (x - door_x) * east + (y - door_y) * south - 0.2) for x, y in join.outline]
    return tuple((x - far * east, y - far * south) for (x, y), far in zip(join.outline, beyond, strict=True))


def _against_a_wall(boxes: Iterable[Box], floor: Collection[Square], wanted: bool) -> tuple[Box, int] | None:
    """The first box with a wall along its back, and the way that it then faces; or else the first of all."""
    first = None
    for box in boxes:
        first = first or (box, 2 if box[2] >= box[3] else 1)
        if not wanted:
            break
        squares = _squares(box)
        for side, (east, south) in enumerate(STEP):
            behind = [(x + east, y + south) for x, y in squares if (x + east, y + south) not in squares]
            if len(behind) == max(box[2:]) and not any(square in floor for square in behind):
                return box, (side + 2) % 4
    return first


def plan_of(
    inside: Interior,
    layout: Layout,
    title: str,
    subtitle: str,
    surroundings: str,
    seen: Seen | None = None,
    here: int | None = None,
) -> Plan:
    """A party's plan has the number at the end of a stair only once it has been there."""
    features = seen.features if seen else {room.room: room.features for room in inside.rooms}
    kinds = seen.doors if seen else dict(enumerate(door.kind for door in inside.doors))
    kept_free: dict[int | None, list[Square]] = {}
    ways: dict[int, list[Way]] = {}
    stairs: dict[int, list[Stair]] = {}
    for at, join in enumerate(layout.joins):
        ends = [end for end in (join.a, join.b) if end is not None]
        for end, square in zip(ends, join.squares, strict=False):
            # Furniture may stand before a secret door, or its absence would be a hint.
            if inside.doors[at].kind != "secret" or join.side is None:
                kept_free.setdefault(end, []).append(square)
        if at not in kinds:
            continue
        floors = [layout.chambers[end].floor for end in ends]
        if join.side is not None:
            outline, unseen = join.outline, [end for end in ends if end + 1 not in features]
            if unseen and kinds[at] != "open":
                outline = _up_to_its_door(join, join.side if unseen == [join.b] else (join.side + 2) % 4)
            way = Way(kinds[at], join.at, join.side % 2 == 1, outline, join.side if join.b is None else None)
            ways.setdefault(floors[0], []).append(way)
            continue
        for one, other in (0, 1), (1, 0):
            if ends[one] + 1 in features:
                up = layout.floors[floors[other]].height > layout.floors[floors[one]].height
                to = str(ends[other] + 1) if ends[other] + 1 in features else ""
                stairs.setdefault(floors[one], []).append(Stair(join.squares[one], up, to, kinds[at]))
    areas: dict[int, list[Area]] = {}
    dice = Dice.from_seed(inside.site_id)
    for number in sorted(features):
        chamber, draws = layout.chambers[number - 1], Draws(dice.stream(number))
        area = _area(number, chamber, features[number], kept_free.get(number - 1, ()), draws)
        areas.setdefault(chamber.floor, []).append(replace(area, dark=inside.rooms[number - 1].dark))
    levels = [
        Level(
            _floor_name(floor.name, floor.height, len(areas)) if seen else floor.name,
            floor.style,
            tuple(areas[at]),
            tuple(ways.get(at, ())),
            tuple(stairs.get(at, ())),
            floor.fence,
        )
        for at, floor in enumerate(layout.floors)
        if at in areas
    ]
    return Plan(title, subtitle, tuple(levels), surroundings, here)


def _floor_name(name: str, height: int, floors_seen: int) -> str:
    """The GM's names would tell what lies below, and how much of it."""
    return f"Down {-height}" if height < 0 else name * (floors_seen > 1)
