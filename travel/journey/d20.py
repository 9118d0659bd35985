"""One d20 test or save, with all that a journey adds to it."""

from collections.abc import Sequence
from dataclasses import dataclass

from travel.journey import events as ev
from travel.journey.trip import Trip
from travel.party.checks import d20_bonus
from travel.rules.journey import SAVE, Benefit, JourneyRules, Role, Test, Tier
from travel.state import Member

_TESTS_HINDERED_AT, _SAVES_HINDERED_AT = 1, 3
"""Levels of exhaustion."""
_WORTH_OF_ADVANTAGE = 4
"""In points of modifier, when picking among tests."""


@dataclass(slots=True)
class Attempt:
    member: Member
    test: Test
    purpose: str
    dc: int
    edge: int
    face: int
    added: int
    at_stake: list[str]
    """The benefits that end if this failure stands."""
    die_spent: bool = False
    rerolled: bool = False
    swapped: bool = False

    @property
    def margin(self) -> int:
        return self.face + self.added - self.dc

    @property
    def passed(self) -> bool:
        return self.swapped or self.face + self.added >= self.dc


def written(test: Test) -> str:
    ability, skill = test
    short = ability[:3].title()
    return f"{short} save" if skill == SAVE else f"{short} ({skill})" if skill else short


def modifier(rules: JourneyRules, member: Member, test: Test) -> int:
    key = "d20", member.sheet, member.sick_days > 0, test
    found: int | None = rules.memo.get(key)
    if found is None:
        ability, skill = test
        save = skill == SAVE
        found = rules.memo[key] = d20_bonus(rules, member, ability, "" if save else skill, save)
    return found


def best_modifier(rules: JourneyRules, member: Member, tests: Sequence[Test]) -> int:
    return max(modifier(rules, member, test) for test in tests)


def percent(needed: int, edge: int = 0) -> int:
    """The chance that a d20 shows `needed` or more."""
    single = min(20, max(0, 21 - needed)) * 5
    if edge > 0:
        return 100 - (100 - single) ** 2 // 100
    return single**2 // 100 if edge else single


def tier_of(passed: int, rolled: int) -> Tier:
    if passed == 0:
        return "none"
    if passed == rolled:
        return "all"
    return "most" if 2 * passed > rolled else "few"


def throw(
    trip: Trip, member: Member, purpose: str, test: Test, edge: int, needed: int
) -> tuple[tuple[int, ...], int]:
    """The faces rolled, and the one that counts."""
    what = written(test) + ("" if not edge else " with advantage" if edge > 0 else " with disadvantage")
    faces = trip.turn.roll(
        member.name, purpose, 2 if edge else 1, 20, True, what, f"{needed} or more succeeds"
    )
    return faces, min(faces) if edge < 0 else max(faces)


def attempt(
    trip: Trip,
    member: Member,
    tests: Sequence[Test],
    dc: int,
    purpose: str,
    *,
    helped: bool = False,
    hindered: bool = False,
    role: Role | None = None,
    extra: tuple[tuple[str, int], ...] = (),
    label: str = "",
) -> Attempt:
    """Roll the best of `tests`. A recruit has a fixed bonus on a roll to do with their `role`."""
    rules, journey = trip.rules, trip.journey
    held = _in_force(trip, member)
    test = _best(trip, member, tests, held)
    ability, skill = test
    save = skill == SAVE
    if role and member.name == journey.ally and member.name in journey.roles.holders[role]:
        added = rules.journey.ally_bonus
    else:
        added = modifier(rules, member, test)
    terms = [("", added), *extra]
    hindered = hindered or _too_tired(member, save)
    at_stake, dice = [], []
    for name, benefit in held:
        if not _covers(benefit, ability, save):
            continue
        helped, hindered = helped or benefit.edge > 0, hindered or benefit.edge < 0
        if benefit.bonus:
            terms.append((name, benefit.bonus))
        if benefit.die:
            dice.append((name, benefit.die))
        if benefit.lasts == "next roll":
            trip.spend(member, name)
        elif benefit.lasts == "until failed":
            at_stake.append(name)
    edge = helped - hindered
    faces, face = throw(trip, member, purpose, test, edge, dc - sum([amount for _, amount in terms]))
    for name, die in dice:
        (rolled,) = trip.turn.roll(member.name, purpose, 1, abs(die), True, name)
        terms.append((name, rolled if die > 0 else -rolled))
    for _, amount in terms[1:]:
        added += amount
    total = face + added
    trip.turn.emit(
        ev.Tested(test, faces, edge, tuple(terms), total >= dc, label, who=member.name, amount=total)
    )
    return Attempt(member, test, purpose, dc, edge, face, added, at_stake)


def role_attempt(
    trip: Trip, role: Role, tests: Sequence[Test], dc: int, purpose: str, label: str
) -> Attempt | None:
    """A role's own test: helped if it is shared, hindered if it is secondary, and failed if it is vacant."""
    holders = trip.holders(role)
    if not holders:
        trip.turn.emit(ev.Vacant(role))
        return None
    shared, secondary = len(holders) > 1, role in trip.journey.roles.secondary
    member = trip.take_turn(role, holders)
    return attempt(
        trip, member, tests, dc, purpose, helped=shared, hindered=secondary, role=role, label=label
    )


def _in_force(trip: Trip, member: Member) -> list[tuple[str, Benefit]]:
    if not trip.journey.under_way:
        return []
    table = trip.rules.benefits
    # A house rule brought in on the road may have taken a benefit's row away.
    return [
        (name, table[name])
        for name in trip.benefits(member)
        if name in table and (trip.in_encounter or table[name].lasts != "next encounter")
    ]


def _too_tired(member: Member, save: bool) -> bool:
    return member.exhaustion >= (_SAVES_HINDERED_AT if save else _TESTS_HINDERED_AT)


def _covers(benefit: Benefit, ability: str, save: bool) -> bool:
    return benefit.on != ("tests" if save else "saves") and benefit.ability in (None, ability)


def _best(trip: Trip, member: Member, tests: Sequence[Test], held: list[tuple[str, Benefit]]) -> Test:
    for _, benefit in held:
        if (
            benefit.instead
            and any(beast.rider == member.name for beast in trip.party.animals)
            and any(_covers(benefit, ability, skill == SAVE) for ability, skill in tests)
        ):
            tests = (*tests, benefit.instead)
    if len(tests) == 1:
        return tests[0]
    favoured = [benefit.ability for _, benefit in held if benefit.edge > 0]

    def worth(test: Test) -> int:
        # A mount turns a save into a test, which exhaustion hinders sooner.
        edge = (test[0] in favoured) - (member.exhaustion > 0 and _too_tired(member, test[1] == SAVE))
        return modifier(trip.rules, member, test) + _WORTH_OF_ADVANTAGE * edge

    return max(tests, key=worth)
