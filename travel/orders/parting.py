"""One party becomes two, as when some will not join a forced march; and two become one."""

from collections.abc import Sequence

from msgspec.structs import astuple, replace

from travel import events as ev
from travel.daily.sight import put_right
from travel.errors import RuleError, choose, fold
from travel.limits import MOST_IN_PARTY
from travel.party.load import burden
from travel.party.muster import tidy_name
from travel.state import Day, Party
from travel.turn import Turn
from travel.wording import counted


def split_off(turn: Turn, name: str, going: Sequence[str], supplies: int | None) -> Party:
    """Take those named out of the turn's party. Gives the party that they make, with its share of stores."""
    party = turn.party
    if party.ship:
        raise RuleError("A party cannot split aboard ship. Disembark first.")
    names = _with_their_animals(party, going)
    others = Party(
        tidy_name(name),
        party.plane,
        party.day,
        party.position,
        party.believed,
        [member for member in party.members if member.name in names],
        [beast for beast in party.animals if beast.name in names],
        tuple(vehicle for vehicle in party.vehicles if vehicle.drawn_by in names),
        haven=party.haven,
        disoriented=party.disoriented,
        heading=party.heading,
        progress=party.progress,
        dice=party.dice,
        inside=party.inside,
        today=party.today and _their_day(party.today, names),
        activities=party.activities,
        orders=party.orders and replace(party.orders, path="", march=0, overloaded=False),
    )
    heads, all_heads = len(others.living), len(party.living)
    if not 0 < heads < all_heads:
        raise RuleError("Each party needs a living character. Name at least one, and leave at least one.")
    if supplies is not None and not 0 <= supplies <= party.supplies:
        raise RuleError(f"They can take from 0 to {party.supplies} supplies, not {supplies}.")
    party.members = [member for member in party.members if member.name not in names]
    party.today = party.today and _their_day(party.today, set(party.names))
    party.animals = [beast for beast in party.animals if beast.name not in names]
    party.vehicles = tuple(vehicle for vehicle in party.vehicles if vehicle.drawn_by not in names)
    for beast in party.animals + others.animals:
        if (beast.name in names) != (beast.rider in names):
            beast.rider = ""
    if party.orders:
        party.orders.path = ""

    if party.purse is not None:
        others.purse = party.purse * heads // all_heads
        party.purse -= others.purse
    others.skins = party.skins * heads // all_heads
    others.full_packs = party.full_packs * heads // all_heads
    party.full_packs -= others.full_packs
    turn.emit(ev.Parted(others.name, others.names))
    cause = f"to {others.name}"
    # Water fills only what room the food leaves, except where it is needed to live.
    water, dry = party.water * heads // all_heads, turn.rules.landscapes[turn.ground.landscape].dry
    others.water = water * dry
    turn.water(-others.water, cause)
    others.supplies = _share(turn, others, heads, all_heads) if supplies is None else supplies
    turn.supplies(-others.supplies, cause)
    if not dry:
        load, capacity = burden(turn.rules, others)
        others.water = max(0, min(water, capacity - load))
        turn.water(-others.water, cause)
    others.skins = min(others.skins, party.skins - party.water)
    party.skins -= others.skins
    return others


def _their_day(today: Day, names: set[str]) -> Day:
    """Each party has the hours that are left, and the food that its own have found."""
    ledger = today.ledger and replace(
        today.ledger, food=tuple(row for row in today.ledger.food if row[0] in names)
    )
    return replace(today, ledger=ledger)


def _one_day(ours: Day | None, theirs: Day | None) -> Day | None:
    """The day of whichever has fewer hours left, with the work of both."""
    if not (ours and theirs):
        return ours or theirs
    later, other = sorted((ours, theirs), key=lambda today: today.time)
    if later.ledger and other.ledger:
        later.ledger.effects += tuple(row for row in other.ledger.effects if row not in later.ledger.effects)
        later.ledger.food += other.ledger.food
    return later


def _with_their_animals(party: Party, going: Sequence[str]) -> set[str]:
    """A mount goes with its rider, and a vehicle with its animal."""
    brings = {each.name: each.name for group in (party.members, party.animals) for each in group}
    brings |= {vehicle.name: vehicle.drawn_by for vehicle in party.vehicles}
    names = {brings[choose(given, brings, "character, animal or vehicle")] for given in going}
    return names | {beast.name for beast in party.animals if beast.rider in names}


def _share(turn: Turn, others: Party, heads: int, all_heads: int) -> int:
    """By head, but that neither party is overloaded while the other has room."""
    supplies = turn.party.supplies
    (load, capacity), (their_load, their_capacity) = (burden(turn.rules, one) for one in (turn.party, others))
    share = max(supplies * heads // all_heads, load - capacity)
    return max(0, min(share, their_capacity - their_load, supplies))


def take_in(turn: Turn, others: Party) -> None:
    """Add another party to the turn's. If the two disagree about where they are, they work it out."""
    party = turn.party
    _check_meeting(party, others)
    party.members += others.members
    party.animals += others.animals
    party.vehicles += others.vehicles
    party.full_packs += others.full_packs
    party.skins += others.skins
    party.hope += others.hope
    if others.purse is not None:
        party.purse, party.loot = (party.purse or 0) + others.purse, party.loot + others.loot
    party.today = _one_day(party.today, others.today)
    party.activities = others.activities | party.activities
    if party.orders:
        party.orders.path = ""
    turn.emit(ev.Merged(others.name, others.names))
    cause = f"from {others.name}"
    turn.supplies(others.supplies, cause)
    turn.water(others.water, cause)
    turn.doom(others.doom, cause)
    if others.believed != party.believed:
        mistaken_for = party.believed
        put_right(turn)
        if mistaken_for != party.position:
            turn.emit(ev.FoundBearings("meeting", mistaken_for))


def _check_meeting(party: Party, others: Party) -> None:
    if others.name == party.name:
        raise RuleError(f"{party.name} cannot merge with itself. Name the other party.")
    if (others.plane, others.position) != (party.plane, party.position):
        raise RuleError(f"{party.name} and {others.name} are not in the same hex. Bring them together first.")
    if (party.inside and astuple(party.inside)[:3]) != (others.inside and astuple(others.inside)[:3]):
        raise RuleError(
            f"{party.name} and {others.name} are not in the same room. Bring them together first."
        )
    if others.day != party.day:
        early, late = sorted((party, others), key=lambda one: one.day)
        raise RuleError(
            f"{early.name} is on day {early.day}, and {late.name} on day {late.day}. "
            f"Let {early.name} rest for {counted(late.day - early.day, 'day')} first."
        )
    if others.journey:
        raise RuleError(f"{others.name} is on a journey. End it first, or merge the other way round.")
    if others.ship != party.ship:
        raise RuleError(f"{party.name} and {others.name} must both be ashore, or aboard one kind of ship.")
    if max(len(party.members + others.members), len(party.animals + others.animals)) > MOST_IN_PARTY:
        raise RuleError(f"A party has at most {MOST_IN_PARTY} characters, and as many animals.")
    taken = set(map(fold, party.names))
    for name in others.names:
        if fold(name) in taken:
            raise RuleError(f"Both parties have the name {name!r} in them. Remove one of the two.")
