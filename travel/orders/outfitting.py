"""The commands that change who and what a party is, or overrule where it stands."""

from msgspec.structs import replace

from travel import commands as cmd
from travel import events as ev
from travel.daily.sight import find_sites, look, put_right, settlement
from travel.errors import Mistakes, RuleError, choose, fold
from travel.hexes import STEPS, Hex
from travel.limits import MOST_GOLD, MOST_IN_PARTY, MOST_SUPPLIES
from travel.orders.perform import perform, warn_of_load
from travel.party.characters import LISTS, check_character, class_of, holdings, without
from travel.party.health import max_hit_points, remove_animal
from travel.party.load import burden
from travel.party.muster import check_load, check_party, check_rider, enlist
from travel.party.purse import pay, supply_price
from travel.rules.daily import TravelRules
from travel.sheets import ABILITIES, OPPOSITES, STATS, Character, PartySheet
from travel.state import Beast, Member
from travel.surroundings import OPEN_WATER
from travel.turn import MOST_EXHAUSTION, Turn

_MOST_AFFLICTIONS = 20
_FARTHEST_SHORE = 200


def _member(turn: Turn, given: str) -> Member:
    members = {member.name: member for member in turn.party.members}
    return members[choose(given, members, "character")]


def _forget_path(turn: Turn) -> None:
    """The way was planned for the party as it was."""
    if turn.party.orders:
        turn.party.orders.path = ""


def _is_sea(turn: Turn, place: Hex) -> bool:
    ground = turn.land.ground(place)
    return ground is not None and ground.landscape == OPEN_WATER


def _within(what: str, value: int, most: int) -> int:
    if not 0 <= value <= most:
        raise RuleError(f"{what} must be from 0 to {most:,}, not {value}.")
    return value


@perform.register
def _join(command: cmd.Join, turn: Turn) -> None:
    party = turn.party
    animals = tuple(replace(beast.sheet, rider=beast.rider) for beast in party.animals)
    together = PartySheet(
        party.name,
        tuple(member.sheet for member in party.members) + command.characters,
        animals=animals + command.animals,
        vehicles=party.vehicles + command.vehicles,
    )
    if max(len(together.characters), len(together.animals)) > MOST_IN_PARTY:
        raise RuleError(f"A party has at most {MOST_IN_PARTY} characters, and as many animals.")
    checked = check_party(together, turn.rules)
    for character in checked.characters[len(party.members) :]:
        party.members.append(enlist(character))
        turn.emit(ev.Roster("joined", who=character.name))
    for animal in checked.animals[len(party.animals) :]:
        party.animals.append(Beast(animal.name, animal, animal.rider))
        turn.emit(ev.Roster("joined", animal.kind, who=animal.name))
    for vehicle in checked.vehicles[len(party.vehicles) :]:
        turn.emit(ev.Roster("joined", vehicle.kind, who=vehicle.name))
        _forget_path(turn)
    party.vehicles = checked.vehicles


@perform.register
def _leave(command: cmd.Leave, turn: Turn) -> None:
    party = turn.party
    name = choose(command.name, party.names, "character, animal or vehicle")
    if [member.name for member in party.members] == [name]:
        raise RuleError(f"{name} is the last of {party.name}, and a party cannot be empty.")
    turn.emit(ev.Roster("left", who=name))
    party.members = [member for member in party.members if member.name != name]
    if any(vehicle.name == name or vehicle.drawn_by == name for vehicle in party.vehicles):
        _forget_path(turn)
    party.vehicles = tuple(vehicle for vehicle in party.vehicles if vehicle.name != name)
    for beast in party.animals:
        if beast.name == name:
            remove_animal(turn, beast)
        elif beast.rider == name:
            beast.rider = ""


def _revised(sheet: Character, command: cmd.SetCharacter, rules: TravelRules) -> Character:
    given = {
        field: value
        for field in Character.__struct_fields__
        if field not in ("name", *LISTS) and (value := getattr(command, field, None)) is not None
    }
    if command.class_ is not None and (usual := class_of(sheet, rules)):
        # What came with the old class goes with it.
        sheet = replace(
            sheet,
            hit_die=None if sheet.hit_die == usual.hit_die else sheet.hit_die,
            saves=() if set(sheet.saves) == set(usual.saves) else sheet.saves,
        )
    opposites = {OPPOSITES[stat]: None for stat in given if stat in OPPOSITES}
    mistakes = Mistakes()
    with mistakes.noting():
        sheet = check_character(replace(sheet, **opposites | given), rules)
    for name in command.drop:
        with mistakes.noting():
            sheet = without(sheet, name)
    with mistakes.noting():
        longer = {field: (*getattr(sheet, field), *getattr(command, field)) for field in LISTS}
        sheet = check_character(replace(sheet, **longer), rules)
    mistakes.refuse()
    once = {field: tuple(dict.fromkeys(getattr(sheet, field))) for field in ("skills", "tools", "saves")}
    return replace(sheet, **once)


def _values(member: Member) -> dict[str, object]:
    """As play uses them, so that the GM is told of whatever follows from a change."""
    sheet = member.sheet
    return {
        "level": sheet.level,
        "class": sheet.class_,
        "species": sheet.species,
        **{ability: sheet.score(ability) for ability in ABILITIES},
        **{stat: sheet.stat(stat) for stat in STATS},
        "hit die": f"d{sheet.hit_die_sides}",
        "hit points": f"{member.hit_points} of {sheet.max_hit_points}",
        "bulk": sheet.bulk,
    }


@perform.register
def _set_character(command: cmd.SetCharacter, turn: Turn) -> None:
    member = _member(turn, command.name)
    old, before, (load, capacity) = member.sheet, _values(member), burden(turn.rules, turn.party)
    wounds = max_hit_points(turn, member) - member.hit_points
    member.sheet = new = _revised(old, command, turn.rules)
    most = max_hit_points(turn, member)
    # Wounds and spent Hit Dice stay, but a lower maximum fells nobody.
    member.hit_points = max(min(1, member.hit_points), most - wounds)
    member.hit_dice = max(0, member.hit_dice + new.level - old.level)
    if command.current_hit_points is not None:
        member.hit_points = _within(f"{member.name}'s hit points", command.current_hit_points, most)
    values = tuple(
        (what, str(before[what]), str(now)) for what, now in _values(member).items() if now != before[what]
    )
    gained, lost = holdings(new) - holdings(old), holdings(old) - holdings(new)
    if values or gained or lost:
        turn.emit(ev.Revised(values, tuple(gained.elements()), tuple(lost.elements()), who=member.name))
    elif new == old:
        raise RuleError(
            f"That would leave {member.name} as before. Give something to change, such as a new level."
        )
    new_load, new_capacity = burden(turn.rules, turn.party)
    if new_load > load:
        check_load(turn.rules, turn.party)
    if new_load - new_capacity > load - capacity:
        warn_of_load(turn)


@perform.register
def _buy(command: cmd.Buy, turn: Turn) -> None:
    party = turn.party
    buying = max(command.supplies, command.water) > 0
    if not (command.supplies or command.water):
        raise RuleError("Say how many supplies, or how much water, to buy.")
    if buying and settlement(turn) is None:
        raise RuleError(
            "Supplies are bought in settlements, and there is none here. The GM may overrule them."
        )
    _within("The party's supplies", party.supplies + command.supplies, MOST_SUPPLIES)
    party.skins = _within("The water that the skins hold", party.skins + command.water, MOST_SUPPLIES)
    if command.supplies > 0 and (market := settlement(turn)):
        pay(turn, command.supplies * supply_price(turn, market), "supplies")
    turn.supplies(command.supplies, "bought" if command.supplies > 0 else "left behind")
    if command.water > 0 or party.water > party.skins:
        turn.water(party.skins - party.water, "bought" if command.water > 0 else "left behind")
    party.full_packs = max(party.full_packs, party.supplies)
    if buying:
        check_load(turn.rules, party)
        warn_of_load(turn)


@perform.register
def _mount(command: cmd.Mount, turn: Turn) -> None:
    party, who = turn.party, _member(turn, command.character).name
    for beast in party.animals:
        if beast.rider == who:
            beast.rider = ""
    if command.animal is None:
        turn.emit(ev.Roster("dismounted", who=who))
        return
    animals = {beast.name: beast for beast in party.animals}
    if not animals:
        raise RuleError(f"{party.name} has no animals. Add one first.")
    mount = animals[choose(command.animal, animals, "animal")]
    check_rider(turn.rules, mount.sheet, (vehicle.drawn_by for vehicle in party.vehicles))
    if mount.rider:
        turn.emit(ev.Roster("dismounted", who=mount.rider))
    mount.rider = who
    turn.emit(ev.Roster("mounted", mount.name, who=who))


@perform.register
def _board(command: cmd.Board, turn: Turn) -> None:
    party = turn.party
    if not any(_is_sea(turn, party.position + step) for step in (0, *STEPS)):
        raise RuleError("A ship can be boarded only on the coast, and there is no sea beside this hex.")
    party.ship = choose(command.ship or next(iter(turn.rules.ships)), turn.rules.ships, "ship")
    if party.lost:
        mistaken_for = party.believed
        put_right(turn)
        turn.emit(ev.FoundBearings("coast", mistaken_for))
    if settlement(turn):
        pay(turn, turn.rules.prices.passage * len(party.living), "the passage")
    turn.emit(ev.Roster("boarded", party.ship))
    _forget_path(turn)


@perform.register
def _disembark(command: cmd.Disembark, turn: Turn) -> None:
    party = turn.party
    if not party.ship:
        raise RuleError(f"{party.name} is not aboard a ship.")
    if _is_sea(turn, party.position):
        raise RuleError("The ship is on open water. Sail to a coast first.")
    turn.emit(ev.Roster("disembarked", party.ship))
    party.ship = ""
    _forget_path(turn)


@perform.register
def _invent(command: cmd.Invent, turn: Turn) -> None:
    name = " ".join(command.name.split())
    taken = {fold(each) for each in ("", "idle", "auto", *turn.rules.activities)}
    if fold(name) in taken or "+" in name:
        raise RuleError(
            f"{command.name!r} cannot name a new activity. Choose a name not in use, with no + in it."
        )
    others = {each: activity for each, activity in turn.party.activities.items() if fold(each) != fold(name)}
    turn.party.activities = others | {name: command.activity}
    turn.emit(ev.Roster("invented", name))


def _check_place(turn: Turn, place: Hex) -> None:
    where = turn.land.address(place)
    if turn.land.ground(place) is None:
        raise RuleError(f"{where} lies beyond the edge of the map. Grow the map first.")
    if _is_sea(turn, place) and not turn.party.ship:
        raise RuleError(f"{where} is open water, and the party has no ship.")


def _jump(turn: Turn, place: Hex, believed: Hex, plane: str = "") -> None:
    party = turn.party
    unawares = place != believed == party.believed
    party.position, party.inside = place, None
    if believed == place:
        put_right(turn)
    party.believed, party.progress, party.shelter = believed, 0, None
    if not any(_is_sea(turn, place + step) for step in (0, *STEPS)) or party.lost:
        party.ship = ""
    _forget_path(turn)
    turn.emit(ev.Moved(plane, unawares))
    look(turn)
    find_sites(turn)


@perform.register
def _portal(command: cmd.Portal, turn: Turn) -> None:
    party = turn.party
    party.plane, party.orders, party.ship = command.plane, None, ""
    place = _nearest_land(turn, party.position) if command.to is None else command.to
    _check_place(turn, place)
    _jump(turn, place, place, command.plane)


def _nearest_land(turn: Turn, centre: Hex) -> Hex:
    ring, seen = [centre], {centre}
    for _ in range(_FARTHEST_SHORE):
        for place in ring:
            if turn.land.ground(place) and not _is_sea(turn, place):
                return place
        ring = sorted({place + step for place in ring for step in STEPS} - seen)
        seen.update(ring)
    raise RuleError("That plane has no dry land near here. Name a hex for the portal to open on.")


@perform.register
def _overrule(command: cmd.Overrule, turn: Turn) -> None:
    party, cause = turn.party, "the GM's word"
    if command.position is not None or command.believed is not None:
        place = party.position if command.position is None else command.position
        believed = place if command.believed is None else command.believed
        _check_place(turn, place)
        _check_place(turn, believed)
        if place != believed and (_is_sea(turn, place) or _is_sea(turn, believed)):
            raise RuleError("A party cannot be lost on open water: the ship's crew know where they are.")
        _jump(turn, place, believed)
    for given, level in command.exhaustion.items():
        member = _member(turn, given)
        turn.exhaustion(member, _within("Exhaustion", level, MOST_EXHAUSTION) - member.exhaustion, cause)
    for given, stress in command.stress.items():
        bearers: dict[str, Member | Beast] = {member.name: member for member in party.members}
        bearers |= {beast.name: beast for beast in party.animals}
        bearer = bearers[choose(given, bearers, "character")]
        turn.stress(bearer, _within("Stress", stress, 1000) - bearer.stress, cause)
        if (
            isinstance(bearer, Member)
            and bearer.dead
            and stress < turn.rules.stress.dead + bearer.sheet.tolerance
        ):
            turn.exhaustion(bearer, -(bearer.exhaustion == MOST_EXHAUSTION), cause)
            bearer.dead = False
            turn.emit(ev.Overruled("lives after all", who=bearer.name))
    for given, names in command.afflictions.items():
        member = _member(turn, given)
        _within("The number of afflictions", len(names), _MOST_AFFLICTIONS)
        member.afflictions = tuple(choose(name, turn.rules.afflictions, "affliction") for name in names)
        # These stand in for whatever the new stress would have brought.
        member.tested = min(member.stress, turn.rules.stress.dying + member.sheet.tolerance - 1)
        listed = ", ".join(member.afflictions) or "none"
        turn.emit(ev.Overruled(f"has these afflictions: {listed}", who=member.name))
        _forget_path(turn)
    for given, inspired in command.inspiration.items():
        member = _member(turn, given)
        member.inspiration = inspired
        turn.emit(ev.Overruled("has Inspiration" if inspired else "has no Inspiration", who=member.name))
    if command.hope is not None:
        party.hope = _within("Hope", command.hope, MOST_SUPPLIES)
        turn.emit(ev.Overruled(f"has {party.hope} Hope"))
    if command.purse is not None:
        if not 0 <= command.purse <= MOST_GOLD:
            raise RuleError(f"The purse must hold from 0 to {MOST_GOLD:,} gp, not {command.purse}.")
        party.purse = round(100 * command.purse)
        turn.emit(ev.Paid("", party.purse))
    if command.doom is not None:
        turn.doom(_within("Doom", command.doom, MOST_SUPPLIES) - party.doom, cause)
    if command.supplies is not None:
        turn.supplies(_within("Supplies", command.supplies, MOST_SUPPLIES) - party.supplies, cause)
    if command.water is not None:
        turn.water(_within("Water", command.water, MOST_SUPPLIES) - party.water, cause)
        party.skins = max(party.skins, party.water)
