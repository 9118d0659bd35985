"""What the GM marks and changes inside a site. The save keeps an inside once it has been touched."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal

from msgspec.structs import replace

from travel.commands import Enter
from travel.errors import choose, fold
from travel.insides import Room, Treasure
from travel.wording import listed
from worldgen.base import limits
from worldgen.base.decoding import spelling
from worldgen.base.errors import WorldgenError
from worldgen.campaign.commands.base import Action, Run, checked, handles
from worldgen.campaign.state import INSIDES, TOWNS, CampaignState
from worldgen.campaign.store.records import Entry, Remark

if TYPE_CHECKING:
    from worldgen.places.inside import Inside

ROOM_LINES = ("aloud", "text", "warning", "trap")


class Mark(Action, frozen=True, tag="mark"):
    """`which` is the room beyond a door, or one foe or treasure. Without it, all in the room are meant."""

    plane: str
    site: str
    room: int
    what: Literal["door", "foe", "treasure"]
    which: str | None = None
    undone: bool = False


class EditRoom(Action, frozen=True, tag="edit_room"):
    plane: str
    site: str
    room: int
    reroll: bool = False
    rename: str | None = None
    write: dict[str, str] = {}


def touch(
    present: CampaignState, plane: str, site_id: str, afresh: bool = False, day: int | None = None
) -> "Inside":
    """Store an inside, and the settlements whose jobs lead to it. `afresh` looks those up again."""
    if not afresh and (inside := present.stored_inside(plane, site_id)):
        return inside
    from worldgen.society.towns.society import Society

    present.store_plane(plane)
    society = Society.of(present.world_with_insides(plane, day))
    if society.world.sites.filter(site_id=site_id, rank=0).is_empty():
        raise WorldgenError("Only a wild site on the map has rooms.")
    inside = society.inside(spot := society.spot(site_id))
    present.facts.set(f"{INSIDES}/{plane}", site_id, inside)
    for town in society.patrons_of(spot):
        if town.site_id not in society.world.stored_towns:
            present.facts.set(f"{TOWNS}/{plane}", town.site_id, town)
    return inside


def site_meant(run: Run, place: object, plane: str) -> str:
    """The id of the one named; or else of the one that the party is in, or has found here."""
    party, land = run.party, run.present.land(plane)
    if place is not None:
        return str(land.world.find_site(place)["site_id"][0])
    if party.inside:
        return party.inside.site_id
    known = run.present.memory(party.name, plane).known.sites
    here = [site for site in land.sites(party.position) if not site.rank and site.site_id in known]
    if len(here) != 1:
        several = f"Name one of {listed([site.name for site in here])}."
        raise WorldgenError(several if here else f"{party.name} has found no wild site in this hex.")
    return here[0].site_id


def read_enter(record: type[Enter], run: Run, options: dict[str, Any]) -> Enter:
    return checked(record, options | {"site": site_meant(run, options.get("site"), run.party.plane)})


def _read_mark(run: Run, options: dict[str, Any]) -> Mark:
    plane, inside = run.party.plane, run.party.inside
    site = site_meant(run, options.get("site"), plane)
    if "room" not in options and not (inside and inside.site_id == site):
        raise WorldgenError("The party is not inside that site, so give the room too. Room 0 is the outside.")
    which = {"which": str(options["which"])} if "which" in options else {}
    return checked(Mark, {"room": inside and inside.room} | options | which | {"plane": plane, "site": site})


def _room(inside: "Inside", number: int) -> Room:
    return inside.rooms[limits.whole_number(number, "The room", 1, len(inside.rooms)) - 1]


def _with_room(inside: "Inside", room: Room) -> "Inside":
    return replace(inside, rooms=tuple(room if each.room == room.room else each for each in inside.rooms))


def _keep(run: Run, plane: str, inside: "Inside", rooms: set[int], text: str, *values: str) -> list[Entry]:
    """A party that stands in one of the `rooms` sees the change."""
    run.present.facts.set(f"{INSIDES}/{plane}", inside.site_id, inside)
    for party in run.present.parties:
        here = party.inside
        if here and (party.plane, here.site_id) == (plane, inside.site_id) and here.room in rooms:
            run.present.memory(party.name, plane).see_room(inside, here.room)
    run.remarks.insert(0, Remark("room", (inside.site_id, *values), text))
    return [run.aside(plane)]


@handles(Mark, _read_mark)
def _mark(run: Run, mark: Mark) -> list[Entry]:
    plane = run.plane(mark.plane)
    inside, done, no_longer = (
        touch(run.present, plane, mark.site),
        not mark.undone,
        "no longer " * mark.undone,
    )
    if mark.what == "door":
        shut = {
            str(door.beyond(mark.room)): door
            for door in inside.doors_of(mark.room)
            if door.kind in ("secret", "locked")
        }
        (name,) = names = _chosen(mark, list(shut), "locked or secret way to a room", only_one=True)
        door = shut[name]
        doors = tuple(replace(each, opened=done) if each is door else each for each in inside.doors)
        state = "found" if door.kind == "secret" else "open"
        text = f"The way from {mark.room} to {name} is {no_longer}{state}."
        return _keep(run, plane, replace(inside, doors=doors), {door.room, door.to_room}, text, *names)
    room = _room(inside, mark.room)
    if mark.what == "foe":
        names = _chosen(mark, [each.name or each.creature for each in room.occupants], "creature")
        occupants = [
            replace(each, dealt_with=done) if (each.name or each.creature) in names else each
            for each in room.occupants
        ]
        room, text = replace(room, occupants=tuple(occupants)), f"{no_longer}dealt with"
        if done and any(each.name in names for each in occupants):
            from worldgen.campaign.commands.politics.consequences import leaders_beaten

            leaders_beaten(run, plane, mark.site, names)
    else:
        names = _chosen(mark, [each.name for each in room.treasures], "treasure")
        treasures = [replace(each, taken=done) if each.name in names else each for each in room.treasures]
        worth = sum(each.gp for each in room.treasures if each.name in names)
        _carry(run, [each for each in room.treasures if each.name in names and each.taken != done], done)
        room, text = replace(room, treasures=tuple(treasures)), f"{no_longer}taken, worth {worth:,} gp"
    return _keep(
        run, plane, _with_room(inside, room), set(), f"Room {room.room}, {text}: {listed(names)}.", *names
    )


def _carry(run: Run, treasures: list[Treasure], taken: bool) -> None:
    """A party with a purse keeps what it takes, to sell."""
    party, loot = run.party, list(run.party.loot)
    for prize in ((each.name, each.gp) for each in treasures if each.gp and party.purse is not None):
        if taken:
            loot.append(prize)
        elif prize in loot:
            loot.remove(prize)
    run.present.put_party(replace(party, loot=tuple(loot)))


def _chosen(mark: Mark, names: list[str], what: str, only_one: bool = False) -> list[str]:
    if not names:
        raise WorldgenError(f"Room {mark.room} has no {what}.")
    if mark.which is None and (len(names) == 1 or not only_one):
        return names
    if mark.which is None:
        raise WorldgenError(f"Say which: the way to room {' or to '.join(names)}.")
    partly = [name for name in names if fold(mark.which) in fold(name) and not only_one]
    return partly if len(partly) == 1 else [choose(mark.which, names, what)]


@handles(EditRoom)
def _edit(run: Run, edit: EditRoom) -> Iterator[Entry]:
    plane = run.plane(edit.plane)
    inside = touch(run.present, plane, edit.site)
    room = _room(inside, edit.room)
    if not (edit.reroll or edit.write or edit.rename is not None):
        raise WorldgenError("Say what to change in the room: reroll it, rename it, or write a line.")
    if edit.reroll:
        inside, room = _rerolled(run, plane, inside, room)
    lines = {
        spelling(line, ROOM_LINES, "line of a room"): text.strip()
        and limits.text(text, "The line", limits.NOTE_LENGTH)
        for line, text in edit.write.items()
    }
    name = room.name if edit.rename is None else limits.text(edit.rename, "The room's name")
    room = replace(room, name=name, **lines)
    text = f"Room {room.room} is {'rolled afresh' if edit.reroll else 'changed'}: {room.name}."
    yield from _keep(run, plane, _with_room(inside, room), {room.room}, text, str(room.room), room.name)


def _rerolled(run: Run, plane: str, inside: "Inside", room: Room) -> tuple["Inside", Room]:
    from worldgen.society.towns.society import Society

    facts, topic, key = run.present.facts, f"rerolls of rooms/{plane}", f"{inside.site_id}/{room.room}"
    facts.set(topic, key, times := (facts.find(topic, key, int) or 0) + 1)
    society = Society.of(run.present.world(plane))
    if inside.site_id not in society.site_names:
        raise WorldgenError("That site is no longer on the map.")
    builder = society.country.builder(society.spot(inside.site_id))
    if not room.ordinary:
        run.advice.append("That room was part of the site's story, which may still speak of what was in it.")
    fresh = builder.rerolled(inside, room.room, times)
    # What a job seeks stays where it is.
    fresh = replace(
        fresh,
        occupants=(*fresh.occupants, *(each for each in room.occupants if each.job)),
        treasures=(*fresh.treasures, *(each for each in room.treasures if each.job)),
        jobs=room.jobs,
    )
    return replace(inside, creatures=builder.creatures(fresh.occupants) | inside.creatures), fresh
