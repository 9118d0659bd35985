"""Who is met and how many, and how they measure against the party."""

import re
from collections.abc import Sequence
from functools import cache
from typing import TypeVar

from travel import events as ev
from travel.daily.sight import knows
from travel.hexes import bearing
from travel.surroundings import Denizen
from travel.turn import Turn

_Row = TypeVar("_Row")
_LEAST_CR = 1 / 32
"""What a creature of challenge rating 0 counts for."""
_NEAR_ENOUGH = 0.3
_OF_A_LAIR = 4
"""The odds of foes from a lair nearby, against each other kind."""


@cache
def dice_of(number: str) -> tuple[int, int, int]:
    """The count, sides and addition of such as "2d6+1". A bare number is so many dice of one side."""
    count, sides, more = (*map(int, re.split("[d+]", number)), 0, 0)[:3]
    return count, sides or 1, more


def by_weight(turn: Turn, purpose: str, rows: Sequence[_Row], weights: Sequence[int]) -> _Row:
    face = turn.secretly(purpose, sum(weights))
    return next(row for row, weight in zip(rows, weights, strict=True) if (face := face - weight) <= 0)


def drawn(turn: Turn, denizens: Sequence[Denizen]) -> Denizen:
    return by_weight(turn, "Creature", denizens, [each.weight for each in denizens])


def strength(turn: Turn) -> float:
    """The sum of challenge ratings that the party can just match."""
    seasoned = turn.rules.meetings.seasoned_level
    levels = [member.sheet.level for member in turn.party.living if not member.unconscious]
    return sum([level / (2 if level >= seasoned else 4) for level in levels]) or _LEAST_CR


def threat_of(turn: Turn, cr: float, count: int) -> str:
    percent = 100 * max(cr, _LEAST_CR) * count / strength(turn)
    steps = sorted((row.least, name) for name, row in turn.rules.threats.items())
    return next((name for least, name in reversed(steps) if least <= percent), steps[0][1])


def band_of(turn: Turn, denizen: Denizen, count: int = 0) -> ev.Band:
    creature, lair = denizen.creature, denizen.lair
    if not count:
        dice, sides, more = dice_of(creature.number)
        count = more + (turn.secretly("Number met", sides, dice) if sides > 1 else dice)
    return ev.Band(
        denizen,
        count,
        threat_of(turn, creature.cr, count),
        creature.doing[turn.secretly("Doing", len(creature.doing)) - 1] if creature.doing else "",
        bearing(turn.party.position, denizen.lair_at) if lair else "",
        lair is not None and knows(turn, lair),
    )


def season_of(turn: Turn) -> str:
    return (turn.weather or turn.scene.sky.weather(turn.day, turn.ground)).season


def cast_here(turn: Turn, night: bool = False) -> Sequence[Denizen]:
    return turn.scene.wildlife.cast(turn.party.position, season_of(turn), night)


def is_a_foe(turn: Turn, denizen: Denizen) -> bool:
    """Whether it might well pick a fight."""
    rules = turn.rules
    reactions = rules.tempers[denizen.creature.temper]
    return denizen.creature.cr > 0 and sum([rules.reactions[name].fights for name in reactions]) > (
        len(reactions) > 2
    )


def matched(turn: Turn, denizens: Sequence[Denizen], percent: int) -> list[tuple[Denizen, int]]:
    """Those who come nearest to a threat, in no more than their usual numbers, each with that number."""
    budget, bands = strength(turn) * percent / 100, []
    for denizen in denizens:
        dice, sides, more = dice_of(denizen.creature.number)
        most, cr = dice * sides + more, max(denizen.creature.cr, _LEAST_CR)
        count = max(1, min(round(budget / cr), most))
        bands.append((abs(count * cr - budget) / budget, denizen, count))
    best = min([miss for miss, _, _ in bands], default=0)
    return [(denizen, count) for miss, denizen, count in bands if miss <= max(best, _NEAR_ENOUGH)]


def foes_for(turn: Turn, percent: int, night: bool = False) -> list[tuple[Denizen, int]]:
    return matched(turn, [each for each in cast_here(turn, night) if is_a_foe(turn, each)], percent)


def one_of(turn: Turn, bands: Sequence[tuple[Denizen, int]]) -> ev.Band:
    return band_of(
        turn, *by_weight(turn, "Creature", bands, [_OF_A_LAIR if denizen.lair else 1 for denizen, _ in bands])
    )
