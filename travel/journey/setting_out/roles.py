"""Who takes which role: the plan's choices are checked, and the best are found for the rest."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from travel.errors import RuleError, choose
from travel.journey.d20 import best_modifier
from travel.journey.plan import Plan, RolePlan
from travel.journey_state import Roles
from travel.rules.journey import ROLES, Ability, JourneyRules, Role, Test
from travel.state import Member

_FULL_PARTY = len(ROLES)
_KEENNESS = 100
"""A character's own preference outweighs any modifier."""
_Holders = dict[Role, tuple[str, ...]]


def role_plans(plan: Plan) -> dict[Role, RolePlan]:
    given = {role: plan.roles.get(role, RolePlan()) for role in ROLES}
    return {role: one if isinstance(one, RolePlan) else RolePlan(one) for role, one in given.items()}


def own_test(rules: JourneyRules, ability: Ability, skill: str | None) -> Test:
    """A test that the GM allows in place of the listed ones."""
    known = (*rules.proficiencies.every_skill, *rules.proficiencies.every_tool)
    return ability, choose(skill, known, "skill or tool") if skill else ""


def role_tests(rules: JourneyRules, role: Role, wish: RolePlan) -> dict[str, tuple[Test, ...]]:
    """The options for a role's part in the Group Travel Test that a plan leaves open."""
    listed = rules.roles[role].tests
    if wish.ability:
        return {wish.test or "a test of the GM's own": (own_test(rules, wish.ability, wish.skill),)}
    if wish.skill:
        raise RuleError(f"The {role}'s own test names a skill, so it needs an `ability` too.")
    if wish.test:
        name = choose(wish.test, listed, f"{role} test")
        return {name: listed[name]}
    return listed


def fitness(rules: JourneyRules, members: Sequence[Member], plan: Plan) -> dict[Role, dict[str, int]]:
    """Each member's best modifier in each role's part of the Group Travel Test."""
    fit = {}
    for role, wish in role_plans(plan).items():
        tests = [test for option in role_tests(rules, role, wish).values() for test in option]
        fit[role] = {member.name: best_modifier(rules, member, tests) for member in members}
    return fit


def with_role(plan: Plan, role: Role, **changes: object) -> Plan:
    return replace(plan, roles=plan.roles | {role: replace(role_plans(plan)[role], **changes)})


def assign(rules: JourneyRules, members: Sequence[Member], plan: Plan) -> Roles:
    wishes, fit = role_plans(plan), fitness(rules, members, plan)
    names = [member.name for member in members]
    given: _Holders = {}
    for role, wish in wishes.items():
        if wish.who is not None:
            listed = (wish.who,) if isinstance(wish.who, str) else wish.who
            given[role] = tuple(choose(name, names, "character") for name in listed)
    _check(given, len(names))
    preferred = {
        (choose(member.sheet.role, ROLES, f"role (as {member.name}'s preferred one)"), member.name)
        for member in members
        if member.sheet.role
    }
    keen = {r: {n: bonus + _KEENNESS * ((r, n) in preferred) for n, bonus in fit[r].items()} for r in ROLES}
    holders = max(_fillings(given, names, keen), key=lambda filling: _merit(filling, keen))
    if len(names) > _FULL_PARTY and all(holders.values()):
        _share(holders, given, names, fit)
    if any(len(pair) > 1 for pair in holders.values()) and not all(holders.values()):
        raise RuleError(
            "A role can be shared only once all four are filled. Give one of the sharers the vacant role."
        )
    return Roles(holders, _secondary(holders, wishes, keen))


def _check(given: _Holders, size: int) -> None:
    for role, pair in given.items():
        if len(set(pair)) < len(pair):
            raise RuleError(f"{pair[0]} is named twice as {role}. A role is shared by two different people.")
        if len(pair) > 2:
            raise RuleError(f"At most two can share a role, and the plan has {len(pair)} as {role}.")
        if len(pair) > 1 and size <= _FULL_PARTY:
            raise RuleError(
                f"A role can be shared only in a party of more than four, and this one has {size}. "
                f"Make either {pair[0]} or {pair[1]} the {role}."
            )
    for name, held in Counter(name for pair in given.values() for name in pair).items():
        listed = " and ".join(role for role, pair in given.items() if name in pair)
        if held > 1 and size >= _FULL_PARTY:
            raise RuleError(
                f"One person can hold two roles only in a party of fewer than four, and this one has {size}. "
                f"The plan makes {name} {listed}."
            )
        if held > 2:
            raise RuleError(f"Nobody can hold more than two roles, and the plan makes {name} {listed}.")


def _fillings(given: _Holders, names: list[str], fit: dict[Role, dict[str, int]]) -> Iterator[_Holders]:
    """Every legal way to give the open roles to one holder each, or to none."""
    most = 2 if len(names) < _FULL_PARTY else 1
    taken = Counter(name for pair in given.values() for name in pair)
    free = [name for name in names if taken[name] < most]
    options = []
    for role in ROLES:
        # No best filling reaches below a role's four best candidates.
        best = sorted(free, key=fit[role].__getitem__, reverse=True)[:_FULL_PARTY]
        options.append([given[role]] if role in given else [*((name,) for name in best), ()])
    for filling in product(*options):
        held = [name for pair in filling for name in pair]
        if all(held.count(name) <= most for name in held):
            yield dict(zip(ROLES, filling, strict=True))


def _merit(holders: _Holders, fit: dict[Role, dict[str, int]]) -> tuple[int, int, int]:
    """Fill the most roles, with the most people, and then as well as can be."""
    first = {role: pair[0] for role, pair in holders.items() if pair}
    return len(first), len(set(first.values())), sum(fit[role][name] for role, name in first.items())


def _share(holders: _Holders, given: _Holders, names: list[str], fit: dict[Role, dict[str, int]]) -> None:
    """Members left over back up the weakest of the roles that the plan left open."""
    spare = [name for name in names if not any(name in pair for pair in holders.values())]
    weakest = sorted(
        (role for role in ROLES if role not in given), key=lambda role: fit[role][holders[role][0]]
    )
    for role, name in zip(weakest, spare, strict=False):
        holders[role] += (name,)


def _secondary(
    holders: _Holders, wishes: dict[Role, RolePlan], fit: dict[Role, dict[str, int]]
) -> tuple[Role, ...]:
    found: list[Role] = []
    for name in dict.fromkeys(pair[0] for pair in holders.values() if pair):
        held = [role for role in ROLES if name in holders[role]]
        marked = [role for role in held if wishes[role].secondary]
        if len(marked) == len(held):
            raise RuleError(
                f"{name} has no primary role: `secondary` marks the lesser of one person's two roles."
            )
        if len(held) > 1:
            found.append(marked[0] if marked else min(reversed(held), key=lambda role: fit[role][name]))
    return tuple(found)


def seat_ally(roles: Roles, ally: str, wanted: Role | None, size: int) -> tuple[Roles, Role | None]:
    """A recruit fills a vacant role, relieves someone who has two, or shares. `size` counts the recruit."""
    holders = roles.holders
    held = Counter(name for pair in holders.values() for name in pair)
    vacant = [role for role in ROLES if not holders[role]]
    doubled = [role for role in ROLES if holders[role] and held[holders[role][0]] > 1]
    shareable = [role for role in ROLES if len(holders[role]) == 1 and size > _FULL_PARTY and not vacant]
    role = wanted or next(iter((*vacant, *roles.secondary, *shareable)), None)
    if role is None:
        return roles, None
    if role not in (*vacant, *doubled, *shareable):
        raise RuleError(
            f"{ally} cannot be {role}: a recruit fills a vacant role, takes one of somebody's two, "
            "or shares one in a party of more than four."
        )
    if role in shareable:
        return Roles(holders | {role: (*holders[role], ally)}, roles.secondary), role
    secondary = tuple(other for other in roles.secondary if holders[other] != holders[role])
    return Roles(holders | {role: (ally,)}, secondary), role
