"""Picks preparations for those whom a plan gives none, by what each is likely to be worth."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from travel.journey.d20 import best_modifier, percent
from travel.journey.plan import Plan, PreparationPlan
from travel.rules.journey import Approach, JourneyRules, Preparation, Test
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
    advised: bool = False
    """It is the chooser's pick, and not the plan's."""

    @property
    def rolled(self) -> bool:
        return bool(self.row.approaches) and not self.wish.earned


def tests_of(approaches: dict[str, Approach]) -> list[Test]:
    return [test for approach in approaches.values() for test in approach.tests]


class Chooser:
    def __init__(self, rules: JourneyRules, plan: Plan, difficulty: int) -> None:
        self.rules = rules
        self._decay = plan.decay or 0
        self._odds = {difficulty: 1.0}
        """The chance of each Difficulty, after the errands that are counted on so far."""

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
                errand = Errand(name, "", replace(row, approaches=ways), PreparationPlan(name), advised=True)
                offers += [self.errand(errand, member) for member in idle]
        chosen = []
        while offers and self._worth(best := max(offers, key=self._worth)) > 0:
            chosen.append(best)
            self._count_on(best)
            offers = [offer for offer in offers if offer.name != best.name and offer.who != best.who]
        return chosen

    def _count_on(self, errand: Errand) -> None:
        self._odds = self._odds_after(errand)

    def _odds_after(self, errand: Errand) -> dict[int, float]:
        odds: dict[int, float] = {}
        for effect, chance in (errand.row.success, errand.chance), (errand.row.failure, 100 - errand.chance):
            for before, share in self._odds.items():
                after = before + (effect.difficulty if effect else 0)
                odds[after] = odds.get(after, 0) + share * chance / 100
        return odds

    def _burden(self, odds: dict[int, float]) -> float:
        """A point of Difficulty matters less near the floor, where most rolls pass anyway."""
        floor, full = self.rules.journey.least_difficulty, self.rules.journey.chooser_margin + 1
        return sum(
            share * min(full, point) / full
            for difficulty, share in odds.items()
            for point in range(1, difficulty - floor + 1)
        )

    def _worth(self, errand: Errand) -> int:
        """In whole hundredths, so that equal errands tie exactly."""
        easing = self._burden(self._odds) - self._burden(self._odds_after(errand))
        return round(100 * _POINT_OF_DIFFICULTY * easing) + errand.chance * errand.row.worth
