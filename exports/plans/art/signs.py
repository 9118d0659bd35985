"""Doors, stairs and the other signs. A door is drawn in a wall that runs east and west."""

from exports.plans.svg import disc, group, line, moved, patch, shape, slab, stroke

JAMB = 24
"""How far a door's own posts reach from its middle."""

_POSTS = patch("wall", "M-24-7h10v14h-10zM14-7h10v14h-10z")
_PEN = stroke("wall", 2)
_KEYHOLE = disc("ink", 2.6, 0, -2) + shape("ink", "M0-2l2.4 7h-4.8z")
LOCK = group(stroke("ink", 1.6), disc("badge", 9)) + group('stroke="none"', _KEYHOLE)
SECRET = group(stroke("secret", 1.6), disc("badge", 13)) + line(
    "M5-6c-3-4-10-2-10 2 0 5 10 3 10 8 0 4-7 6-10 2", "secret", 3
)

DOORS = {
    "door": group(_PEN, slab("wood", 28, 10)) + _POSTS,
    "locked": group(_PEN, slab("timber", 28, 10)) + _POSTS,
    "secret": patch("wall", "M-24-4h48v8h-48z"),
}
BADGES = {"locked": LOCK, "secret": SECRET}
"""These go over a door or a stair, and stay upright."""

ARROW = group(stroke("badge", 1.5), shape("accent", "M0 16l-13-17 8 2v-17h10v17l8-2z"))
"""For a way in from the north."""
ONWARD = line("M0-2v-21", "faded", 4, "0 10")
PARTY = group(
    stroke("badge", 1.5),
    shape("party", "M0-29l7 12 13-3-3 13 12 7-12 7 3 13-13-3-7 12-7-12-13 3 3-13-12-7 12-7-3-13 13 3z"),
)

STAIRS = {
    "up": slab("linen", 36, 36)
    + line("M-18-12h36m0 6h-36m0 6h36m0 6h-36m0 6h36", width=1.1)
    + line("M-8-5l8-9 8 9", "linen", 7)
    + line("M-8-5l8-9 8 9", width=3),
    "down": slab("dark", 36, 36)
    + patch("linen", "M-16-16h32v5h-32zM-13-9h26v4.5h-26zM-10-2.5h20v4h-20zM-7 3.5h14v3.5h-14zM-4 9h8v3h-8z")
    + line("M-18-18h36v36h-36z", "wall"),
}

PROP = patch("timber", "M-20-3h40v6h-40z", 0.22) + shape("wood", "M-23-5h10v10h-10zM13-5h10v10h-10z")

COMPASS = group(
    stroke("ink", 1),
    '<circle r="17"/><circle r="14" stroke-width=".5"/>',
    *(
        moved(shape("badge", "M0-22l4 18-4 4z") + shape("ink", "M0-22l-4 18 4 4z"), turn=turn)
        for turn in (90, 180, 270)
    ),
    shape("badge", "M0-30l5 25-5 5z") + shape("accent", "M0-30l-5 25 5 5z"),
)
