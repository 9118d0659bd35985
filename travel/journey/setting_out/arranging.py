"""Turns a plan into an arrangement that leaves nothing open, or refuses it with the rule that it breaks."""

from collections import Counter
from collections.abc import Sequence
from unicodedata import category

import msgspec
from msgspec.structs import replace

from travel.errors import RuleError, choose, fold
from travel.journey.d20 import best_modifier
from travel.journey.plan import Plan, PreparationPlan
from travel.journey.setting_out.errands import Chooser, Errand, tests_of
from travel.journey.setting_out.roles import assign, own_test, role_plans, role_tests, seat_ally
from travel.journey.trip import able, names_in
from travel.journey_state import Roles
from travel.limits import MOST_IN_PARTY
from travel.rules.journey import ROLES, Approach, JourneyRules, Preparation, Role, Test
from travel.state import Member, Party

MOST_EACH = 2


class Arrangement(msgspec.Struct, frozen=True):
    roles: Roles
    tests: dict[Role, dict[str, tuple[Test, ...]]]
    errands: tuple[Errand, ...]
    rest_after: tuple[int, ...]


def arrange(rules: JourneyRules, party: Party, plan: Plan, difficulty: int, settled: bool) -> Arrangement:
    """`settled` says that the party starts from a settlement. A forecast asks the same thing many times."""
    key = (
        "arrangement",
        msgspec.json.encode((plan, difficulty, settled, party.supplies, party.members, party.animals)),
    )
    found: Arrangement | None = rules.memo.get(key)
    if found is None:
        found = rules.memo[key] = _arrange(rules, party, plan, difficulty, settled)
    return found


def _arrange(rules: JourneyRules, party: Party, plan: Plan, difficulty: int, settled: bool) -> Arrangement:
    members = able(party)
    roles = assign(rules, members, plan)
    tests = {role: role_tests(rules, role, wish) for role, wish in role_plans(plan).items()}
    own = [wish.name for wish in plan.preparations if _is_own(wish)]
    impossible = {choose(name, (*rules.preparations, *own), "preparation") for name in plan.impossible}
    wishes = [looked_up(rules, wish, settled) for wish in plan.preparations]
    _check_list(wishes, impossible)
    chooser = Chooser(rules, plan, difficulty)
    errands = _staffed(chooser, members, roles, wishes)
    idle = {person(who, members, roles) for who in plan.idle}
    if plan.others_prepare:
        busy = {errand.who for errand in errands} | idle
        errands += chooser.fill([m for m in members if m.name not in busy], errands, impossible, settled)
    errands = [_checked(party, roles, errand, errands) for errand in errands]
    if (asked := sum(errand.wish.price for errand in errands)) > party.supplies:
        raise RuleError(
            f"The preparations' prices come to {asked} supplies, and the party has {party.supplies}."
        )
    # Help comes first, and then a recruit, who shares in whatever the others win for the party.
    errands.sort(key=lambda errand: (not errand.row.assists, not errand.row.recruits))
    return Arrangement(roles, tests, tuple(errands), _rest_after(rules, plan))


def _is_own(wish: PreparationPlan) -> bool:
    return wish.success is not None or wish.failure is not None


def looked_up(rules: JourneyRules, wish: PreparationPlan, settled: bool) -> Errand:
    """The preparation's row, cut down to the approaches that are open. Nobody is on it yet."""
    effects = [part for effect in (wish.success, wish.failure) if effect for part in effect.parts()]
    for text in (wish.ally or "", *(effect.says for effect in effects)):
        if any(category(letter) == "Cc" and not letter.isspace() for letter in text):
            raise RuleError(f"{text!r} holds a control character. Type it again without.")
    if _is_own(wish):
        if fold(wish.name) in map(fold, rules.preparations):
            raise RuleError(f"{wish.name} has effects already. Give the GM's own preparation another name.")
        if not (wish.ability or wish.earned):
            raise RuleError(f"{wish.name} is the GM's own preparation, so it needs an `ability` to test.")
        rules.check(wish.success)
        rules.check(wish.failure)
        approaches = {"": Approach((own_test(rules, wish.ability, wish.skill),))} if wish.ability else {}
        return Errand(
            wish.name, "", Preparation(approaches, success=wish.success, failure=wish.failure), wish
        )
    name = choose(wish.name, rules.preparations, "preparation")
    row = rules.preparations[name]
    _check_fields(name, row, wish)
    approaches = row.approaches
    if wish.approach:
        chosen = choose(wish.approach, approaches, f"approach to {name}")
        approaches = {chosen: approaches[chosen]}
    elif honest := {way: approach for way, approach in approaches.items() if not approach.theft}:
        approaches = honest
    if approaches and not (settled or wish.earned):
        approaches = {way: approach for way, approach in approaches.items() if not approach.settled}
        if not approaches:
            raise RuleError(
                f"{name} needs people, and the party is not in a settlement. "
                "Pick another preparation or approach, or mark it `earned` by an earlier deed."
            )
    if wish.ability or wish.skill:
        approaches = _narrowed(rules, name, approaches, wish)
    return Errand(name, "", replace(row, approaches=approaches), wish)


def _check_fields(name: str, row: Preparation, wish: PreparationPlan) -> None:
    """A key that a preparation has no use for is a mistake, and must not pass unnoticed."""
    tested = bool(row.approaches)
    applies = dict.fromkeys(("approach", "ability", "skill", "dc"), tested)
    applies |= {"kind": bool(row.kinds), "helps": row.assists}
    applies |= dict.fromkeys(("ally", "role", "refuses"), row.recruits)
    for key, allowed in applies.items():
        if not allowed and getattr(wish, key) not in (None, False):
            raise RuleError(f"{name} takes no `{key}`. Leave it out.")


def _narrowed(
    rules: JourneyRules, name: str, approaches: dict[str, Approach], wish: PreparationPlan
) -> dict[str, Approach]:
    _, skill = own_test(rules, "wisdom", wish.skill)
    narrowed = {}
    for way, approach in approaches.items():
        if tests := tuple(t for t in approach.tests if wish.ability in (None, t[0]) and skill in ("", t[1])):
            narrowed[way] = replace(approach, tests=tests)
    if not narrowed:
        listed = ", ".join(f"{ability} ({skill})" for ability, skill in tests_of(approaches))
        raise RuleError(f"{name} cannot be tested in that way here. It allows: {listed}.")
    return narrowed


def _check_list(errands: list[Errand], impossible: set[str]) -> None:
    times = Counter(fold(errand.name) for errand in errands)
    for errand in errands:
        if errand.name in impossible:
            raise RuleError(f"The GM has ruled {errand.name} impossible here. Pick another preparation.")
        if times[fold(errand.name)] > 1 and not errand.row.repeatable:
            raise RuleError(
                f"Each preparation may be attempted only once a journey, and the plan repeats {errand.name}."
            )


def person(given: str, members: Sequence[Member], roles: Roles) -> str:
    """The character that a plan means by a name, or by a role."""
    people: dict[str, str] = {role: pair[0] for role in ROLES if (pair := roles.holders[role])}
    people |= {member.name: member.name for member in members}
    return people[choose(given, people, "character or role")]


def _staffed(chooser: Chooser, members: list[Member], roles: Roles, wishes: list[Errand]) -> list[Errand]:
    """Those whom the plan names; and for the rest, the ablest of those who have the least to do."""
    named = [person(errand.wish.who, members, roles) if errand.wish.who else "" for errand in wishes]
    load = Counter(filter(None, named))
    # Whatever needs no roll can be left to anyone, so it is given out last.
    for index, errand in sorted(enumerate(wishes), key=lambda pair: not pair[1].rolled):
        if not named[index]:
            tests = tests_of(errand.row.approaches) if errand.rolled else []
            skill = {m.name: best_modifier(chooser.rules, m, tests) if tests else 0 for m in members}
            named[index] = who = max(skill, key=lambda name: (-load[name], skill[name]))
            load[who] += 1
    for who, taken in load.items():
        if taken > MOST_EACH:
            raise RuleError(
                "Each member may make one preparation, or two by going without the Long Rest, "
                f"and the plan gives {who} {taken}."
            )
    by_name = {member.name: member for member in members}
    return [chooser.errand(errand, by_name[who]) for errand, who in zip(wishes, named, strict=True)]


def _checked(party: Party, roles: Roles, errand: Errand, errands: list[Errand]) -> Errand:
    """With the names in its wish spelled as the party and the tables spell them."""
    members, row, wish = able(party), errand.row, errand.wish
    if row.assists:
        rolling = [other.who for other in errands if other.rolled and other.who != errand.who]
        helped = person(wish.helps, members, roles) if wish.helps else next(iter(rolling), errand.who)
        if helped not in rolling:
            raise RuleError(
                f"{errand.name} helps another member with a preparation's test, and "
                + (
                    f"{helped} makes none."
                    if helped != errand.who
                    else f"{errand.who} has nobody else to help."
                )
            )
        wish = replace(wish, helps=helped)
    if row.recruits:
        ally = " ".join((wish.ally or "").split())
        if not ally:
            raise RuleError(f'{errand.name} needs the name of a known Ally, as in ally = "Brannoch".')
        if fold(ally) in names_in(party):
            raise RuleError(f"{ally} is in the party already. {errand.name} needs an Ally from outside it.")
        if len(party.members) >= MOST_IN_PARTY:
            raise RuleError(f"The party has no room for {ally}.")
        seat_ally(roles, ally, wish.role, len(members) + 1)
        wish = replace(wish, ally=ally)
    if isinstance(wish.kind, dict):
        if not (row.success and row.success.mount):
            raise RuleError(f"{errand.name} takes one `kind` for the whole party.")
        what = f"kind for {errand.name}"
        kinds = {
            person(who, members, roles): choose(kind, row.kinds, what) for who, kind in wish.kind.items()
        }
        wish = replace(wish, kind=kinds)
    elif row.kinds:
        wish = replace(
            wish, kind=choose(wish.kind or next(iter(row.kinds)), row.kinds, f"kind for {errand.name}")
        )
    return replace(errand, wish=wish)


def short_rest_rule(rules: JourneyRules) -> str:
    allowed = rules.journey.short_rests
    return "A journey allows " + ("only one Short Rest" if allowed == 1 else f"{allowed} Short Rests")


def _rest_after(rules: JourneyRules, plan: Plan) -> tuple[int, ...]:
    after = (plan.short_rest_after,) if isinstance(plan.short_rest_after, int) else plan.short_rest_after
    if len(after) > rules.journey.short_rests:
        raise RuleError(f"{short_rest_rule(rules)}, and the plan has {len(after)}.")
    if any(number < 1 for number in after):
        raise RuleError("`short_rest_after` is the number of an encounter, counting from 1.")
    return after
