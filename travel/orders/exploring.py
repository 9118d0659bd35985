"""Play inside a site, in turns."""

from msgspec.structs import replace

from travel import commands as cmd
from travel import events as ev
from travel.daily.sight import knows, lesson_of
from travel.errors import RuleError, choose
from travel.insides import OUTSIDE, Door, Interior, ways_from
from travel.orders.perform import perform, require_survivors, spend_minutes
from travel.state import Delving
from travel.turn import Turn


def _interior(turn: Turn, site_id: str) -> Interior:
    if (interior := turn.scene.interior(site_id)) is None:
        raise RuleError("That place has no rooms to go into.")
    return interior


def _under_way(turn: Turn) -> tuple[Delving, Interior]:
    if turn.party.inside is None:
        raise RuleError(f"{turn.party.name} is not inside a site. Enter one first.")
    return turn.party.inside, _interior(turn, turn.party.inside.site_id)


def _been_in(turn: Turn, site_id: str) -> set[int]:
    today = [room for lesson in turn.lessons for site, room in lesson.rooms if site == site_id]
    return {*turn.scene.knowledge.rooms.get(site_id, ()), *today}


def _barred(door: Door, been_in: set[int]) -> str:
    """Why it cannot be passed; empty if it can. A party that has been where a key lay is taken to have it."""
    if door.is_hidden:
        return "is secret. If they find it, mark the door"
    if door.is_locked and door.key_room not in been_in:
        return (
            f"is locked, and its key lies in room {door.key_room}. If they open it otherwise, mark the door"
        )
    return ""


@perform.register
def _enter(command: cmd.Enter, turn: Turn) -> None:
    party = turn.party
    require_survivors(party)
    site = next((site for site in turn.land.sites(party.position) if site.site_id == command.site), None)
    if site is None:
        raise RuleError("That site is not in the party's hex. Travel there first.")
    if not knows(turn, site):
        raise RuleError(f"{party.name} has not found {site.name}. Search for it, or reveal it.")
    interior = _interior(turn, site.site_id)
    ways_in = {door.room: door for door in interior.doors_of(OUTSIDE)}
    if command.room not in ways_in:
        raise RuleError(f"The ways into {site.name} are at these rooms: {', '.join(map(str, ways_in))}.")
    if why := _barred(ways_in[command.room], _been_in(turn, site.site_id)):
        raise RuleError(f"The way in at room {command.room} {why}.")
    light = choose(command.light or next(iter(turn.rules.lights)), turn.rules.lights, "light")
    party.inside = Delving(site.site_id, site.name, OUTSIDE, light)
    turn.emit(ev.WentIn(site.name, interior.history, amount=interior.level))
    _walk(turn, interior, [command.room])


@perform.register
def _go(command: cmd.Go, turn: Turn) -> None:
    delving, interior = _under_way(turn)
    if command.room in (None, delving.room):
        _take_a_turn(turn, interior)
        turn.emit(ev.Delved(turn.ground.danger, amount=turn.rules.exploring.minutes))
    else:
        _walk(turn, interior, _way_to(turn, command.room or OUTSIDE))


@perform.register
def _exit(command: cmd.Exit, turn: Turn) -> None:
    _walk(turn, _under_way(turn)[1], _way_to(turn, OUTSIDE), stops=False)


def _way_to(turn: Turn, goal: int) -> list[int]:
    """Through rooms that the party has been in."""
    delving, interior = _under_way(turn)
    if not OUTSIDE <= goal <= len(interior.rooms):
        raise RuleError(f"{delving.name} has rooms 1 to {len(interior.rooms)}, and no room {goal}.")
    been_in = _been_in(turn, delving.site_id)
    ways = ways_from(
        interior.doors, delving.room, lambda door, room: room in been_in and not _barred(door, been_in)
    )
    if goal in ways:
        return ways[goal]
    for door in interior.doors_of(goal):
        if door.beyond(goal) in been_in and (why := _barred(door, been_in)):
            raise RuleError(f"The way from room {door.beyond(goal)} to room {goal} {why}.")
    onward = ", ".join(str(room) for room in sorted(ways) if room and room not in been_in) or "none"
    raise RuleError(f"The party knows no way to room {goal}. The new rooms that it can reach are: {onward}.")


def _walk(turn: Turn, interior: Interior, way: list[int], stops: bool = True) -> None:
    """A turn for each room. With `stops`, wanderers end the walk where they are met."""
    party = turn.party
    for number in way:
        assert party.inside
        delving = party.inside
        been_in = _been_in(turn, delving.site_id)
        if number == OUTSIDE:
            party.inside = None
            turn.emit(ev.CameOut(delving.name, amount=delving.turns * turn.rules.exploring.minutes))
            return
        for door in interior.doors_of(number):
            if door.beyond(number) == delving.room and door.is_locked and number not in been_in:
                turn.emit(ev.Unlocked(door.key))
        party.inside = replace(delving, room=number)
        lesson_of(turn).rooms.append((delving.site_id, number))
        told = len(turn.events)
        met = _take_a_turn(turn, interior)
        if number == way[-1] or (met and stops):
            # The room is read out before whatever comes into it.
            later, turn.events[told:] = turn.events[told:], []
            _look_round(turn, interior, number, number not in been_in)
            turn.events += later
            return


def _look_round(turn: Turn, interior: Interior, number: int, first: bool) -> None:
    room = interior.rooms[number - 1]
    doors = tuple(door for door in interior.doors if number in (door.room, door.to_room, door.key_room))
    cast = {
        each.creature: interior.creatures[each.creature]
        for each in room.occupants
        if each.creature in interior.creatures
    }
    part = Interior(
        site_id=interior.site_id, level=interior.level, rooms=(room,), doors=doors, creatures=cast
    )
    turn.party.met = next(iter(cast), turn.party.met)
    turn.emit(ev.InRoom(part, first, amount=number))


def _take_a_turn(turn: Turn, interior: Interior) -> bool:
    """Gives whether anyone has been met."""
    party, numbers = turn.party, turn.rules.exploring
    assert party.inside
    room = interior.rooms[party.inside.room - 1]
    dark, wanderers = room.dark, interior.deep_wanderers if room.deep else interior.wanderers
    party.inside = delving = replace(
        party.inside, turns=party.inside.turns + 1, turns_lit=party.inside.turns_lit + dark
    )
    spend_minutes(turn, turn.ground.danger, numbers.minutes, (delving.turns - 1) * numbers.minutes)
    light = turn.rules.lights.get(delving.light)
    if dark and light and light.turns and delving.turns_lit % light.turns == 0:
        turn.emit(ev.Relit(light.says, amount=delving.turns_lit // light.turns))
    if not wanderers or delving.turns % numbers.check_every:
        return False
    if turn.secretly("Wandering", 6) > numbers.wandering:
        return False
    row = wanderers[turn.secretly("Wanderer", len(wanderers)) - 1]
    creature = None if isinstance(row, str) else interior.creatures.get(row.creature)
    turn.emit(ev.Wandered(row, delving.room, creature))
    party.met = creature.name if creature else party.met
    return not isinstance(row, str)
