"""Each hex's encounter table, from its biome, danger, season, road and glow, and the lairs near it."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from msgspec import convert
from msgspec.structs import asdict, replace

from travel.surroundings import Creature, Denizen
from worldgen.base.dice import Dice
from worldgen.rules.sections.creatures import Creature as Row
from worldgen.rules.sections.creatures import CreatureRules
from worldgen.rules.sections.land import Climate, Ground

_UNIT = 10_000


class Habitat(NamedTuple):
    """All that a table takes from its own hex."""

    biome: str
    ground: Ground
    climate: Climate | None
    cr: float
    """The greatest that is common at the hex's danger."""
    glowing: bool
    season: str
    night: bool


class Haunts:
    def __init__(self, dice: Dice, rules: CreatureRules, plane: str) -> None:
        self._dice, self._numbers, self._plane = dice.stream("haunts"), rules.haunts, plane
        self._rows = rules.in_play()
        self.creature = cache(self._creature)
        self.roamers = cache(self._roamers)
        self.travellers = cache(self._travellers)

    @property
    def names(self) -> list[str]:
        return list(self._rows)

    def _creature(self, name: str) -> Creature:
        return convert(asdict(self._rows[name]) | {"name": name}, Creature)

    def is_about(self, name: str, habitat: Habitat) -> bool:
        row = self._rows[name]
        asleep = habitat.season in row.dormant and habitat.climate != "Hot"
        return not asleep and row.active in ("any", "night" if habitat.night else "day")

    def _weight(self, row: Row, habitat: Habitat, odds: int) -> int:
        numbers, weight = self._numbers, odds * _UNIT
        percents = [numbers.too_great for times in (1, 2, 4) if row.cr > times * habitat.cr]
        percents += [numbers.too_slight] * (row.cr * 16 < habitat.cr)
        percents += [numbers.drawn_by_glow] * (habitat.glowing and row.sort in numbers.glow_draws)
        percents += [numbers.people.get(habitat.season, 100)] * (row.sort == "people")
        for percent in percents:
            weight = weight * percent // 100
        return max(1, weight)

    def _roamers(self, habitat: Habitat) -> list[Denizen]:
        return [
            Denizen(self.creature(name), self._weight(row, habitat, row.weight))
            for name, row in self._rows.items()
            if row.roams(self._plane, *habitat[:3]) and self.is_about(name, habitat)
        ]

    def _travellers(self, habitat: Habitat) -> list[Denizen]:
        return [
            Denizen(self.creature(name), self._weight(row, habitat, row.roads))
            for name, row in self._rows.items()
            if row.roads and self._plane in (*row.planes, *row.throughout) and self.is_about(name, habitat)
        ]

    @staticmethod
    def among_roamers(lairs: Sequence[Denizen]) -> list[Denizen]:
        """With each face weighing as much as one common creature."""
        return [replace(lair, weight=lair.weight * _UNIT) for lair in lairs]

    def table(self, hex_id: str, habitat: Habitat, road: bool, lairs: Sequence[Denizen]) -> list[Denizen]:
        """The weights of `lairs` are the faces that each would like."""
        numbers, dice = self._numbers, self._dice.stream(hex_id)
        wanted = min(sum(lair.weight for lair in lairs), numbers.most_lair_faces, numbers.die)
        table = shared(sorted(lairs, key=lambda lair: -lair.weight), wanted)
        road_faces = numbers.road_faces.get("night" if habitat.night else "day", 0) * road
        for cast, kinds, faces in (
            (
                self.travellers(habitat),
                numbers.travellers,
                road_faces * (numbers.die - wanted) // numbers.die,
            ),
            (self.roamers(habitat), numbers.roamers, numbers.die),
        ):
            taken = {each.creature.name for each in table}
            left = numbers.die - sum(each.weight for each in table)
            others = [each for each in cast if each.creature.name not in taken]
            table += shared(_sample(dice, others, kinds), min(faces, left))
        return shared(table, numbers.die)


def _sample(dice: Dice, cast: Sequence[Denizen], count: int) -> list[Denizen]:
    """By weight. Each creature has its own draw, so a hex keeps its creatures as the seasons turn."""

    return sorted(cast, key=lambda each: dice.stream(each.creature.name).key // each.weight)[:count]


def shared(denizens: Sequence[Denizen], faces: int) -> list[Denizen]:
    """One face each while they last, and the rest by weight."""
    denizens = denizens[:faces]
    shares = [1] * len(denizens)
    for _ in range(faces - len(denizens)) if denizens else ():
        shares[max(range(len(shares)), key=lambda at: denizens[at].weight / (shares[at] + 1))] += 1
    return [replace(denizen, weight=share) for denizen, share in zip(denizens, shares, strict=True)]
