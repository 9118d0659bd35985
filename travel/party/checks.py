"""The two kinds of roll: a pool of dice under a target, and a d20 over a difficulty."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple

from travel import events as ev
from travel.party.load import Hand
from travel.rules.daily import DICE, Activity, TravelRules
from travel.state import Member, Task
from travel.turn import Turn, Wanted

FAILURE, MIXED, SUCCESS = 0, 1, 2
SHELTER, FIRST_AID = "Shelter", "First aid"
KINDS_OF_TASK = ("ranged", "two_handed", "on_foot", "inspires")


class Pool(NamedTuple):
    dice: int
    sides: int
    target: int

    def chance(self, successes: int) -> int:
        """Of exactly so many, in thousandths."""
        hits = min(self.target, self.sides)
        if successes > self.dice:
            return 0
        ways: int = hits**successes * (self.sides - hits) ** (self.dice - successes)
        return int(1000 * comb(self.dice, successes) * ways // self.sides**self.dice)


def difficulty(rules: TravelRules, activity: Activity, landscape: str, road: bool) -> int:
    """The size of die. A road makes the going one size easier and the pickings one size harder."""
    if isinstance(activity.against, int):
        return activity.against
    sides: int = getattr(rules.landscapes[landscape], activity.against)
    shift = 0 if not road else -1 if activity.against == "ruggedness" else 1
    return DICE[min(len(DICE) - 1, max(0, DICE.index(sides) + shift))]


def pool(
    rules: TravelRules, hands: Sequence[Hand], task: Task, activity: Activity, sides: int, banes: int
) -> Pool:
    """One roll for one or more people: the best of them leads, and anyone's backgrounds and tools count."""
    backgrounds = {name for hand in hands for name in hand.sheet.backgrounds}
    tools = (rules.gear[item].helps.get(task.activity) for hand in hands for item in hand.sheet.gear)
    help_ = rules.rolls.background * sum(
        task.activity in rules.backgrounds[name].helps for name in backgrounds
    )
    help_ += max(filter(None, tools), default=0) + task.target
    hindered = {"any", activity.stat, *(kind for kind in KINDS_OF_TASK if getattr(activity, kind))}

    def led_by(hand: Hand) -> Pool:
        afflictions = [rules.afflictions[name] for name in hand.afflictions]
        own_banes = sum(not hindered.isdisjoint(affliction.banes) for affliction in afflictions)
        target = hand.sheet.stat(activity.stat) + help_ + sum(affliction.target for affliction in afflictions)
        return Pool(
            max(0, rules.rolls.dice + task.boons - banes - own_banes), task.die or sides, max(1, target)
        )

    return max(map(led_by, hands))


@lru_cache(4096)
def wanted(who: str, purpose: str, dice: Pool, public: bool) -> Wanted:
    """Dice that cannot fail are routine."""
    target = "each 1 succeeds" if dice.target == 1 else f"each {dice.target} or under succeeds"
    return Wanted(who, purpose, dice.dice, dice.sides, public, "", target, dice.target >= dice.sides)


def throw(turn: Turn, who: str, purpose: str, dice: Pool, public: bool) -> tuple[tuple[int, ...], int]:
    """The faces, and how many of them succeed."""
    faces, target = turn.roll(*wanted(who, purpose, dice, public)) if dice.dice else (), dice.target
    successes = 0
    for face in faces:
        successes += face <= target
    return faces, successes


def ablest(rules: TravelRules, hands: Sequence[Hand], purpose: str, sides: int) -> tuple[str, Pool]:
    """Whoever is best at a cunning roll, and their dice."""
    pools = {
        hand.sheet.name: pool(rules, [hand], Task(purpose), Activity("cunning"), sides, 0) for hand in hands
    }
    return max(pools.items(), key=lambda entry: entry[1], default=("", Pool(0, sides, 0)))


def best_try(turn: Turn, hands: Sequence[Hand], purpose: str, sides: int) -> int:
    """The roll of the `ablest`. Gives `FAILURE`, `MIXED` or `SUCCESS`."""
    who, dice = ablest(turn.rules, hands, purpose, sides)
    if not who:
        return FAILURE
    faces, successes = throw(turn, who, purpose, dice, True)
    turn.emit(ev.Attempted(purpose, sides, faces, dice.target, successes, who=who))
    return min(successes, SUCCESS)


def d20_bonus(rules: TravelRules, member: Member, ability: str, skill: str = "", save: bool = False) -> int:
    """The modifier, with proficiency in a skill, a tool or the save, and with any sickness counted."""
    sheet = member.sheet
    sickness = rules.sickness.constitution if member.sick_days and ability == "constitution" else 0
    proficient = (
        ability in sheet.saves if save else rules.proficiencies.among(skill, sheet.skills, sheet.tools)
    )
    return (sheet.score(ability) - sickness) // 2 - 5 + proficient * sheet.proficiency


def d20_wanted(
    rules: TravelRules, member: Member, purpose: str, dc: int, ability: str, skill: str = ""
) -> Wanted:
    lower = ", on the lower" * bool(member.exhaustion)
    target = f"{dc - d20_bonus(rules, member, ability, skill)} or more succeeds{lower}"
    return Wanted(member.name, purpose, 2 if member.exhaustion else 1, 20, True, target=target)


def d20_check(turn: Turn, member: Member, purpose: str, dc: int, ability: str, skill: str = "") -> int:
    """The total of an ability check, at disadvantage if exhausted."""
    faces = turn.roll(*d20_wanted(turn.rules, member, purpose, dc, ability, skill))
    return min(faces) + d20_bonus(turn.rules, member, ability, skill)
