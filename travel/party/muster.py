"""Checking a party's sheets against the tables, and bringing them into play."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from travel.errors import Mistakes, RuleError, choose, fold
from travel.hexes import Hex
from travel.party.characters import check_character
from travel.party.load import burden
from travel.rules.daily import TravelRules
from travel.sheets import Animal, Character, PartySheet, Vehicle
from travel.state import Beast, Member, Party

_Sheet = TypeVar("_Sheet", Character, Animal, Vehicle)


def tidy_name(name: str) -> str:
    if not name.split():
        raise RuleError("The name is blank. Give one.")
    return " ".join(name.split())


def check_rider(rules: TravelRules, animal: Animal, drawing: Iterable[str]) -> None:
    if not rules.animals[animal.kind].ridden:
        raise RuleError(f"{animal.name} cannot be ridden: no {animal.kind.lower()} can.")
    if animal.name in drawing:
        raise RuleError(f"{animal.name} cannot both draw a vehicle and carry a rider.")


def check_party(sheet: PartySheet, rules: TravelRules) -> PartySheet:
    """The same party, with every name spelled as its table has it; or a refusal that lists each mistake."""
    characters: list[Character] = []
    animals: list[Animal] = []
    vehicles: list[Vehicle] = []
    names: set[str] = set()
    mistakes = Mistakes()

    def entries(table: str, sheets: Iterable[_Sheet]) -> Iterator[tuple[str, _Sheet]]:
        for number, each in enumerate(sheets, 1):
            place, name = f"{table} no. {number} ({each.name.strip()})", each.name
            with mistakes.noting(place):
                if fold(name := tidy_name(name)) in names:
                    raise RuleError(f"The name {each.name!r} is used twice. Give each a name of its own.")
                names.add(fold(name))
            yield place, replace(each, name=name)

    # An entry with a mistake can still be named by another, so that one slip is not reported twice.
    riders, beasts = (
        [" ".join(each.name.split()) for each in group] for group in (sheet.characters, sheet.animals)
    )
    for place, character in entries("characters", sheet.characters):
        with mistakes.noting(place):
            characters.append(check_character(character, rules))
    for place, animal in entries("animals", sheet.animals):
        rider = ""
        with mistakes.noting(place):
            rider = animal.rider.strip() and choose(animal.rider, riders, "rider")
            if rider and any(other.rider == rider for other in animals):
                raise RuleError(f"{rider} already rides another animal.")
        with mistakes.noting(place):
            animal = Animal(animal.name, choose(animal.kind, rules.animals, "animal"), rider)
            if rider:
                check_rider(rules, animal, ())
            animals.append(animal)
    for place, vehicle in entries("vehicles", sheet.vehicles):
        kind = vehicle.kind
        with mistakes.noting(place):
            kind = choose(kind, rules.vehicles, "vehicle")
        with mistakes.noting(place):
            if not beasts:
                raise RuleError("A vehicle needs an animal to draw it. Add one.")
            beast = choose(vehicle.drawn_by, beasts, "animal")
            if any(other.drawn_by == beast for other in vehicles):
                raise RuleError(f"{beast} already draws another vehicle.")
            for animal in animals:
                if animal.rider:
                    check_rider(rules, animal, [beast])
            vehicles.append(Vehicle(vehicle.name, beast, kind))
    with mistakes.noting("name"):
        sheet = replace(sheet, name=tidy_name(sheet.name))
    mistakes.refuse()
    # The load can be weighed only once everyone and everything is known.
    sheet = replace(sheet, characters=tuple(characters), animals=tuple(animals), vehicles=tuple(vehicles))
    with mistakes.noting("supplies"):
        check_load(rules, muster(sheet, "", 0, 1))
    mistakes.refuse()
    return sheet


def check_load(rules: TravelRules, party: Party) -> None:
    load, capacity = burden(rules, party)
    if load > 2 * capacity:
        raise RuleError(
            f"A load of {load} bulk is more than twice the {capacity} that the party can carry. "
            "Take fewer supplies, or add a pack animal."
        )


def enlist(sheet: Character) -> Member:
    return Member(sheet.name, sheet, sheet.max_hit_points, sheet.level)


def muster(sheet: PartySheet, plane: str, place: Hex, day: int) -> Party:
    return Party(
        sheet.name,
        plane,
        day,
        place,
        place,
        [enlist(character) for character in sheet.characters],
        [Beast(animal.name, animal, animal.rider) for animal in sheet.animals],
        sheet.vehicles,
        supplies=sheet.supplies,
        full_packs=sheet.supplies,
        water=sheet.water,
        skins=sheet.water,
        hope=sheet.hope,
        purse=None if sheet.purse is None else round(100 * sheet.purse),
        haven=sheet.haven.strip(),
    )
