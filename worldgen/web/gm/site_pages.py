"""The pages of a wild site and of its rooms."""

from markupsafe import Markup
from msgspec.structs import replace

from exports.atlas.client import route
from exports.document.model import Heading
from travel.insides import OUTSIDE
from worldgen.base.shown import page_of
from worldgen.places.inside import Inside
from worldgen.views.entries import WholeSite
from worldgen.web import leaves
from worldgen.web.gm import editing, town_pages
from worldgen.web.gm.desk import Desk, page
from worldgen.web.leaves import Leaf, Planned, hex_crumb, untitled
from worldgen.web.widgets import NOW, Part, button, link, row, tag


def _inside(desk: Desk, site_id: str) -> Inside:
    inside = desk.present.interior(desk.party.plane, site_id) or desk.eyes.site(site_id).inside
    assert inside
    return inside


def room_plan(desk: Desk, site_id: str, chosen: int | None) -> Planned:
    inside, here = _inside(desk, site_id), desk.eyes.room_in(site_id)
    links = {room.room: (route("room", site_id, room.room), room.name) for room in inside.rooms}
    return Planned(lambda: replace(inside.plan, here=here), links, chosen or here)


def ways_in(desk: Desk, site_id: str) -> Markup | None:
    """Buttons to go in, if the party is there."""
    if not desk.is_here(site_id) or desk.party.inside:
        return None
    if not desk.is_known(site_id):
        return row(button("They find it", "edit", {"place": site_id, "reveal": True}))
    inside = _inside(desk, site_id)
    doors = [door for door in inside.doors_of(OUTSIDE) if not door.is_hidden]
    return row(
        *(
            button(
                f"Enter by {inside.rooms[door.room - 1].name}" if len(doors) > 1 else "Enter",
                "enter",
                {"site": site_id, "room": door.room},
                then=NOW,
                main=door.room == 1,
            )
            for door in doors
        )
    )


def deeds_in(desk: Desk, site_id: str, number: int) -> list[Part]:
    """What can be ticked off in a room."""
    inside = _inside(desk, site_id)
    room, where = inside.rooms[number - 1], {"site": site_id, "room": number}
    shut = [door for door in inside.doors_of(number) if door.kind in ("secret", "locked")]
    marks = [
        *(("foe", each.name or each.creature, "Dealt with", "", each.dealt_with) for each in room.occupants),
        *(
            ("treasure", each.name, "Taken", f" ({each.gp:,} gp)" * bool(each.gp), each.taken)
            for each in room.treasures
        ),
    ]
    ticks = [
        _tick(f"{deed}: {name}{worth}", where | {"what": what, "which": name}, done)
        for what, name, deed, worth, done in marks
    ]
    ticks += [
        _tick(
            f"{'Found' if door.kind == 'secret' else 'Opened'}: the {door.kind} way {door.side_in(number)}",
            where | {"what": "door", "which": door.beyond(number)},
            door.opened,
        )
        for door in shut
    ]
    return [Heading(2, f"{number}. {room.name}"), row(*ticks, style="ticks")] if ticks else []


def _tick(label: str, mark: dict[str, object], done: bool) -> Markup:
    return button(label, "mark", mark | {"undone": done}, ticked=done)


def crumbs_to(site: WholeSite) -> list[leaves.Crumb]:
    return [hex_crumb(site.address), (site.name, route("site", site.site_id))]


@page("site")
def _site(desk: Desk, site_id: str) -> Leaf:
    site = desk.eyes.site(site_id)
    if site.inside is None:
        return town_pages.overview(desk, site)
    title, aside, (aloud, *body) = untitled(page_of(site))
    cleared = button(
        "Cleared", "edit", {"place": site.site_id, "cleared": not site.cleared}, ticked=site.cleared
    )
    way = None if desk.is_here(site.site_id) else link("The way there", route("hex", site.address), "button")
    parts = [aloud, ways_in(desk, site.site_id), row(way, cleared), editing.of_a_site(desk, site), *body]
    rooms = {
        f"{room.room}. {room.name}": route("room", site.site_id, room.room) for room in site.inside.rooms
    }
    planned = room_plan(desk, site.site_id, None)
    return Leaf(title, aside, parts, crumbs_to(site), site.address, links=rooms, planned=planned)


@page("room")
def _room(desk: Desk, site_id: str, number: str) -> Leaf:
    site = desk.eyes.site(site_id)
    entry = site.room(leaves.whole_number(number))
    inside, room, here = entry.inside, entry.room, desk.eyes.room_in(site.site_id)
    title, aside, body = untitled(page_of(entry))
    go = (
        button("Go here", "go", {"room": room.room}, then=NOW, main=True)
        if here not in (None, room.room)
        else None
    )
    beyond = [
        link(
            f"{door.side_in(room.room).capitalize()}: {other}. {inside.rooms[other - 1].name}",
            route("room", site.site_id, other),
            "button",
        )
        for door in inside.doors_of(room.room)
        if (other := door.beyond(room.room)) != OUTSIDE
    ]
    parts = [
        row(go, tag("small", "The party is here.") if here == room.room else None),
        *body,
        *deeds_in(desk, site.site_id, room.room)[1:],
        Heading(2, "Next to it"),
        row(*beyond),
        editing.of_a_room(site.site_id, room),
    ]
    rooms = {f"room {each.room}": route("room", site.site_id, each.room) for each in inside.rooms}
    planned = room_plan(desk, site.site_id, room.room)
    return Leaf(title, aside, parts, crumbs_to(site), site.address, links=rooms, planned=planned)
