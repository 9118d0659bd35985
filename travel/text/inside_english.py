"""The words for rooms, in the key and in play."""

from collections.abc import Iterator

from travel import events as ev
from travel.insides import OUTSIDE, Door, Interior, Occupant, Room
from travel.surroundings import Creature
from travel.text.encounter_english import numbers
from travel.text.english import Address, Told, tell
from travel.wording import capital, in_words, listed, plural


def aloud_in(inside: Interior, room: Room) -> str:
    """What is there whether or not anyone is."""
    clues = [door.clue for door in inside.doors if door.room == room.room and door.is_hidden]
    return " ".join(filter(None, (room.aloud, room.warning, *clues)))


def notes_on(inside: Interior, room: Room) -> Iterator[str]:
    yield from filter(None, (room.text, room.trap and f"Trap: {room.trap}", *room.jobs))
    for door in inside.doors:
        if door.key_room == room.room:
            key = f"{door.key[0].upper()}{door.key[1:]} lies {door.text}."
            yield f"{key} It opens the way from {door.room} to {door.to_room}."


def sight_of(occupant: Occupant) -> str:
    return f"You see {occupant.looks}, {occupant.doing}."


def briefing_on(occupant: Occupant, creature: Creature | None) -> str:
    who = f"{occupant.name}, as {occupant.creature}" if occupant.name else occupant.creature
    who = capital(who)
    mood = (
        "dealt with" if occupant.dealt_with else "hostile" if occupant.hostile else "peaceful unless crossed"
    )
    wants = occupant.wants and f" Wants: {occupant.wants}."
    several = f" x{occupant.count}" * (occupant.count > 1)
    return f"{who}{several}, {mood}.{wants} {numbers(creature) if creature else ''}".rstrip()


def treasures_in(room: Room) -> Iterator[str]:
    for prize in room.treasures:
        worth = f", {prize.gp:,} gp" * bool(prize.gp)
        yield f"{prize.name}{worth}{' (taken)' * prize.taken}. {prize.text}".rstrip()


def way_from(door: Door, room: int) -> str:
    """For the GM."""
    beyond = door.beyond(room)
    way = f"{door.side_in(room).capitalize()} to {'outside' if beyond == OUTSIDE else beyond}: {door.looks}"
    if door.opened:
        return f"{way} ({'found' if door.kind == 'secret' else 'opened'})."
    if door.kind == "locked":
        return f"{way}, locked, with its key in {door.key_room}."
    return f"{way}. {door.text}" if door.kind == "secret" else f"{way}."


def _exits(doors: tuple[Door, ...], room: int) -> str:
    alike: dict[tuple[str, bool], list[str]] = {}
    for door in doors:
        if not door.is_hidden:
            side = door.side_in(room)
            alike.setdefault((door.looks, side in ("up", "down")), []).append(side)
    ways = []
    for (looks, is_stair), sides in alike.items():
        what = looks if len(sides) == 1 else f"{in_words(len(sides))} {plural(looks.partition(' ')[2])}"
        where = listed(list(dict.fromkeys(sides)))
        ways.append(f"{what} {'leading' if is_stair else 'to the'} {where}")
    verb = "is" if ways and len(next(iter(alike.values()))) == 1 else "are"
    return f"There {verb} {', and '.join(ways)}." if ways else ""


def briefing_in(inside: Interior, room: Room) -> list[str]:
    """All of a room that is for the GM alone."""
    return [
        *notes_on(inside, room),
        *(briefing_on(each, inside.creatures.get(each.creature)) for each in room.occupants),
        *(f"Treasure: {line}" for line in treasures_in(room)),
        " ".join(way_from(door, room.room) for door in inside.doors_of(room.room)),
    ]


@tell.register
def _entered(event: ev.WentIn, address: Address) -> Told:
    return Told(f"You go into {event.name}.", f"For level {event.amount}. {event.history}".rstrip())


@tell.register
def _room(event: ev.InRoom, address: Address) -> Told:
    inside, (room,) = event.part, event.part.rooms
    present = [each for each in room.occupants if not each.dealt_with]
    looks = (
        aloud_in(inside, room)
        if event.first
        else f"You are back in the {room.name.removeprefix('The ').lower()}."
    )
    exits = tuple(inside.doors_of(room.room))
    gm = [f"Room {room.room}: {room.name}.", *briefing_in(inside, room)]
    aloud = " ".join(filter(None, (looks, *map(sight_of, present), _exits(exits, room.room))))
    return Told(aloud, "\n".join(gm))


@tell.register
def _wandered(event: ev.Wandered, address: Address) -> Told:
    if isinstance(event.row, str):
        return Told(event.row, "An omen, from the wandering table.")
    return Told(
        sight_of(event.row), f"Wandering, in room {event.room}: {briefing_on(event.row, event.creature)}"
    )


@tell.register
def _unlocked(event: ev.Unlocked, address: Address) -> Told:
    return Told(
        f"You open the lock with {event.key}.", "They have been where the key lay. If they missed it, undo."
    )


@tell.register
def _relit(event: ev.Relit, address: Address) -> Told:
    return Told(event.text, f"That makes {event.amount} used up.")


@tell.register
def _left(event: ev.CameOut, address: Address) -> Told:
    return Told(f"You come out of {event.name}.", f"They were inside for {event.amount} minutes.")
