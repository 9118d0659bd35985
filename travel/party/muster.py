"""Checking a party's sheets against the tables, and bringing them into play."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from travel.errors import RuleError, choose, fold
from travel.hexes import Hex
from travel.party.load import burden
from travel.rules.daily import TravelRules
from travel.sheets import ABILITIES, PAIR_SUM, PAIRS, Animal, Character, PartySheet, Vehicle
from travel.state import Beast, Member, Party

_MOST_BACKGROUNDS = 3
_SHORT_ABILITIES = {ability[:3]: ability for ability in ABILITIES}


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except RuleError as refusal:
        raise RuleError(f"{place}: {refusal}") from None


def tidy_name(name: str) -> str:
    if not name.split():
        raise RuleError("The name is blank. Give one.")
    return " ".join(name.split())


def _spelled(given: Iterable[str], choices: Iterable[str], what: str) -> tuple[str, ...]:
    return tuple(choose(name, choices, what) for name in given)


def _check_character(sheet: Character, rules: TravelRules) -> Character:
    for first, second in PAIRS.items():
        if (
            getattr(sheet, first)
            and getattr(sheet, second)
            and sheet.stat(first) + sheet.stat(second) != PAIR_SUM
        ):
            raise RuleError(
                f"{first} and {second} must add up to {PAIR_SUM}. Give one, and the other follows."
            )
    backgrounds = _spelled(sheet.backgrounds, rules.backgrounds, "background")
    if len(backgrounds) > _MOST_BACKGROUNDS or len(set(backgrounds)) < len(backgrounds):
        raise RuleError(f"A character has at most {_MOST_BACKGROUNDS} backgrounds, all different.")
    return replace(
        sheet,
        name=tidy_name(sheet.name),
        backgrounds=backgrounds,
        gear=_spelled(sheet.gear, rules.gear, "gear"),
        skills=_spelled(sheet.skills, rules.proficiencies.skills, "skill"),
        tools=_spelled(sheet.tools, rules.proficiencies.tools, "tool"),
        saves=_spelled(
            (_SHORT_ABILITIES.get(fold(save), save) for save in sheet.saves), ABILITIES, "ability"
        ),
    )


def check_rider(rules: TravelRules, animal: Animal, drawing: Iterable[str]) -> None:
    if not rules.animals[animal.kind].ridden:
        raise RuleError(f"{animal.name} cannot be ridden: no {animal.kind.lower()} can.")
    if animal.name in drawing:
        raise RuleError(f"{animal.name} cannot both draw a vehicle and carry a rider.")


def check_party(sheet: PartySheet, rules: TravelRules) -> PartySheet:
    """The same party, with every name spelled as its table has it; or a refusal that says where and why."""
    characters: list[Character] = []
    animals: list[Animal] = []
    vehicles: list[Vehicle] = []
    names: set[str] = set()

    @contextmanager
    def entry(table: str, number: int, name: str) -> Iterator[None]:
        with _at(f"{table} no. {number} ({name.strip()})"):
            if fold(tidy_name(name)) in names:
                raise RuleError(f"The name {name!r} is used twice. Give each a name of its own.")
            names.add(fold(name))
            yield

    for number, character in enumerate(sheet.characters, 1):
        with entry("characters", number, character.name):
            characters.append(_check_character(character, rules))
    for number, animal in enumerate(sheet.animals, 1):
        with entry("animals", number, animal.name):
            rider = animal.rider.strip() and choose(animal.rider, (each.name for each in characters), "rider")
            if rider and any(other.rider == rider for other in animals):
                raise RuleError(f"{rider} already rides another animal.")
            animals.append(
                Animal(tidy_name(animal.name), choose(animal.kind, rules.animals, "animal"), rider)
            )
            if rider:
                check_rider(rules, animals[-1], ())
    for number, vehicle in enumerate(sheet.vehicles, 1):
        with entry("vehicles", number, vehicle.name):
            if not animals:
                raise RuleError("A vehicle needs an animal to draw it. Add one.")
            beast = choose(vehicle.drawn_by, (animal.name for animal in animals), "animal")
            if any(other.drawn_by == beast for other in vehicles):
                raise RuleError(f"{beast} already draws another vehicle.")
            for animal in animals:
                if animal.rider:
                    check_rider(rules, animal, [beast])
            vehicles.append(
                Vehicle(tidy_name(vehicle.name), beast, choose(vehicle.kind, rules.vehicles, "vehicle"))
            )
    with _at("name"):
        name = tidy_name(sheet.name)
    sheet = replace(
        sheet, name=name, characters=tuple(characters), animals=tuple(animals), vehicles=tuple(vehicles)
    )
    with _at("supplies"):
        check_load(rules, muster(sheet, "", 0, 1))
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
        haven=sheet.haven.strip(),
    )
