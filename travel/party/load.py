"""What a party's people, animals and vehicles add up to: what it can carry, who rides, what it eats."""

from dataclasses import dataclass
from typing import NamedTuple

from travel.rules.daily import Carriage, TravelRules, memoised
from travel.sheets import Animal, Character, Vehicle
from travel.state import Party

_HALF_SPEED_EXHAUSTION = 2


class Hand(NamedTuple):
    """A living character, as far as rolls and loads are concerned."""

    sheet: Character
    afflictions: tuple[str, ...] = ()
    unconscious: bool = False
    exhaustion: int = 0


@dataclass(frozen=True, eq=False, slots=True)
class Outfit:
    """Hashed by identity, which makes it a cheap key for whatever follows from it."""

    hands: dict[str, Hand]
    gear_bulk: int
    capacity: int
    fodder: int
    carried: frozenset[str]
    """Those in a saddle or on a seat."""
    mounted: bool
    wagons: tuple[tuple[str, Carriage], ...]
    limp: int
    spent: bool
    """Someone on foot is exhausted enough to halve the pace."""
    tented: bool
    weatherproof: frozenset[str]


def is_lame(rules: TravelRules, stress: int, lame_days: int) -> bool:
    return lame_days > 0 or stress >= min(rules.stress.afflicted, default=rules.stress.dying)


def outfit_of(rules: TravelRules, party: Party) -> Outfit:
    people = [(m.sheet, m.afflictions, m.unconscious, m.exhaustion) for m in party.members if not m.dead]
    animals = [
        (b.sheet, b.rider, is_lame(rules, b.stress, b.lame_days), b.provisioned) for b in party.animals
    ]
    return _outfit(rules, tuple(people), tuple(animals), party.vehicles)


def _carries(rules: TravelRules, hand: Hand) -> int:
    if hand.unconscious:
        return 0
    injuries = sum(rules.afflictions[name].capacity for name in hand.afflictions)
    return max(rules.load.least, rules.load.base + rules.load.per_brawn * hand.sheet.stat("brawn") + injuries)


@memoised
def _outfit(
    rules: TravelRules,
    people: tuple[tuple[Character, tuple[str, ...], bool, int], ...],
    animals: tuple[tuple[Animal, str, bool, bool], ...],
    vehicles: tuple[Vehicle, ...],
) -> Outfit:
    hands = {person[0].name: Hand(*person) for person in people}
    gear = {name: [rules.gear[item] for item in hand.sheet.gear] for name, hand in hands.items()}
    drawn = {vehicle.drawn_by: rules.vehicles[vehicle.kind] for vehicle in vehicles}
    capacity = sum(_carries(rules, hand) for hand in hands.values())
    for animal, _, lame, _ in animals:
        multiplier = drawn[animal.name].multiplies if animal.name in drawn else 1
        capacity += rules.animals[animal.kind].carries * multiplier // (2 if lame else 1)

    limps = {
        name: min((rules.afflictions[affliction].miles for affliction in hand.afflictions), default=0)
        for name, hand in hands.items()
    }
    riders = {rider for _, rider, lame, _ in animals if rider in hands and not lame}
    neediest_first = sorted(
        (name for name in hands if name not in riders),
        key=lambda name: (limps[name], -hands[name].exhaustion),
    )
    seats = sum(carriage.seats for carriage in drawn.values())
    walkers = neediest_first[seats:]
    return Outfit(
        hands=hands,
        gear_bulk=sum(
            hand.sheet.bulk + sum(item.bulk for item in gear[name]) for name, hand in hands.items()
        ),
        capacity=capacity,
        fodder=sum(
            rules.animals[animal.kind].eats for animal, _, _, provisioned in animals if not provisioned
        ),
        carried=frozenset(hands).difference(walkers),
        mounted=len(riders) == len(hands),
        wagons=tuple((vehicle.kind, rules.vehicles[vehicle.kind]) for vehicle in vehicles),
        limp=min((limps[name] for name in walkers), default=0),
        spent=any(hands[name].exhaustion >= _HALF_SPEED_EXHAUSTION for name in walkers),
        tented=sum(item.shelters for items in gear.values() for item in items) >= len(hands),
        weatherproof=frozenset(name for name in hands if any(item.weatherproof for item in gear[name])),
    )


def burden(rules: TravelRules, party: Party, outfit: Outfit | None = None) -> tuple[int, int]:
    """The bulk that the party has, and the bulk that it can carry in comfort."""
    outfit = outfit or outfit_of(rules, party)
    hold = rules.ships[party.ship].carries if party.ship else 0
    return outfit.gear_bulk + party.supplies + party.water, outfit.capacity + hold


def daily_food(rules: TravelRules, party: Party) -> int:
    """The supplies eaten on a day with no inn and no grazing."""
    outfit = outfit_of(rules, party)
    return len(outfit.hands) + outfit.fodder
