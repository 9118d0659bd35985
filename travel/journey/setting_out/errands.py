"""Picks preparations for those whom a plan gives none, by what each is likely to be worth."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from travel.journey.d20 import best_modifier, percent
from travel.journey.plan import Plan, PreparationPlan
from travel.rules.journey import Approach, Effect, JourneyRules, Preparation, Test
from travel.state import Member

_POINT_OF_DIFFICULTY = 10
"""On the scale of a preparation's `worth`."""


class Errand(Struct, frozen=True):
    """One member's preparation."""

    name: str
    who: str
    row: Preparation
    wish: PreparationPlan
    approach: str = ""
    dc: int = 0
    chance: int = 100

    @property
    def rolled(self) -> bool:
        return bool(self.row.approaches) and not self.wish.earned


def tests_of(approaches: dict[str, Approach]) -> list[Test]:
    return [test for approach in approaches.values() for test in approach.tests]


class Chooser:
    def __init__(self, rules: JourneyRules, plan: Plan, difficulty: int) -> None:
        self.rules = rules
        self._decay = plan.decay
        self._room = 100 * (difficulty - rules.journey.least_difficulty)
        """Hundredths of a point by which the Difficulty is likely to stand above its floor."""

    def errand(self, errand: Errand, member: Member) -> Errand:
        """The errand as a member would go about it."""
        row = errand.row
        if not errand.rolled:
            return replace(errand, who=member.name)
        dc = errand.wish.dc
        if dc is None:
            dc = (
                self.rules.journey.preparation_dc if row.dc is None else row.dc
            ) + self._decay * row.adds_decay
        bonuses = {way: best_modifier(self.rules, member, one.tests) for way, one in row.approaches.items()}
        way = max(bonuses, key=bonuses.__getitem__)
        chance = percent(dc - bonuses[way], -1 if member.exhaustion else 0)
        return replace(errand, who=member.name, approach=way, dc=dc, chance=chance)

    def fill(
        self, idle: list[Member], planned: list[Errand], impossible: Collection[str], settled: bool
    ) -> list[Errand]:
        """The most valuable pairing of a member and a preparation, again and again. Nobody steals."""
        for errand in planned:
            self._count_on(errand)
        taken = {errand.name for errand in planned}
        offers = []
        for name, row in self.rules.preparations.items():
            ways = {w: a for w, a in row.approaches.items() if not a.theft and (settled or not a.settled)}
            if ways and row.automatic and name not in taken and name not in impossible:
                errand = Errand(name, "", replace(row, approaches=ways), PreparationPlan(name))
                offers += [self.errand(errand, member) for member in idle]
        chosen = []
        while offers and self._worth(best := max(offers, key=self._worth)) > 0:
            chosen.append(best)
            self._count_on(best)
            offers = [offer for offer in offers if offer.name != best.name and offer.who != best.who]
        return chosen

    def _count_on(self, errand: Errand) -> None:
        self._room -= self._easing(errand) // 100

    def _easing(self, errand: Errand) -> int:
        """The likely fall in Difficulty, in ten-thousandths of a point."""

        def fall(effect: Effect | None) -> int:
            return min(max(0, self._room), -100 * effect.difficulty) if effect else 0

        return errand.chance * fall(errand.row.success) + (100 - errand.chance) * fall(errand.row.failure)

    def _worth(self, errand: Errand) -> int:
        return _POINT_OF_DIFFICULTY * self._easing(errand) + 100 * errand.chance * errand.row.worth
