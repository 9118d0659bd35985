"""Asks the table for the roles and preparations that a plan leaves open. The defaults are the chooser's."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from msgspec.structs import replace

from travel.errors import RuleError, fold
from travel.journey.aid import NOTHING
from travel.journey.d20 import percent
from travel.journey.gist import gist, stakes
from travel.journey.plan import Plan, PreparationPlan
from travel.journey.setting_out.arranging import MOST_EACH, arrange, looked_up, person
from travel.journey.setting_out.errands import Chooser, Errand
from travel.journey.setting_out.roles import assign, fitness, role_plans, with_role
from travel.journey.trip import NOBODY, able, rules_of
from travel.rules.journey import ROLES, Role
from travel.state import Member
from travel.turn import Turn


def ask_the_table(turn: Turn, plan: Plan, difficulty: int, settled: bool) -> Plan:
    """All is chosen before anything is rolled, so nobody picks with a result in hand."""
    table = _Table(turn, plan, difficulty, settled)
    table.ask_roles()
    table.ask_preparations()
    return table.plan


class _Table:
    def __init__(self, turn: Turn, plan: Plan, difficulty: int, settled: bool) -> None:
        self.turn, self.rules, self.plan = turn, rules_of(turn), plan
        self.difficulty, self.settled = difficulty, settled
        self.members = able(turn.party)
        self.chooser = Chooser(self.rules, plan, difficulty)
        self.errands(plan)  # An illegal plan is refused before anyone is asked.

    def errands(self, plan: Plan) -> tuple[Errand, ...]:
        return arrange(self.rules, self.turn.party, plan, self.difficulty, self.settled).errands

    def ask(self, purpose: str, who: str, text: str, notes: Mapping[str, str], default: str) -> str:
        """`notes` has each option's odds and effect. A choice of one is no choice."""
        if len(notes) == 1:
            return next(iter(notes))
        lines = [text, *(f"{option}: {note}" for option, note in notes.items() if note)]
        return self.turn.ask(purpose, "\n".join(lines), tuple(notes), default, who)

    def ask_roles(self) -> None:
        open_roles = [role for role, wish in role_plans(self.plan).items() if wish.who is None]
        advised = assign(self.rules, self.members, self.plan)
        for role in open_roles:
            self._ask_holder(role)
        holders = assign(self.rules, self.members, self.plan).holders
        for member in self.members:
            held = [role for role in ROLES if member.name in holders[role]]
            if len(held) > 1:
                self._ask_secondary(member.name, held)
            elif not held:
                usual = next((role for role in ROLES if member.name in advised.holders[role][1:]), NOTHING)
                self._ask_sharer(member.name, open_roles, usual)

    def _legal(self, plans: Mapping[str, Plan]) -> Iterator[tuple[str, Plan]]:
        for option, plan in plans.items():
            with suppress(RuleError):
                self.errands(plan)
                yield option, plan

    def _ask_holder(self, role: Role) -> None:
        fit, row = fitness(self.rules, self.members, self.plan)[role], self.rules.roles[role]
        candidates = {name: (name,) for name in fit} | {NOBODY: ()}
        plans = dict(
            self._legal({name: with_role(self.plan, role, who=who) for name, who in candidates.items()})
        )
        notes = {
            name: f"{fit[name]:+}, {percent(self.difficulty - fit[name])}%"
            if name in fit
            else "the test fails"
            for name in plans
        }
        default = next(iter(assign(self.rules, self.members, self.plan).holders[role]), NOBODY)
        text = (
            f"Who is the {role}? {row.ability}{f': {row.says}' * bool(row.says)}. "
            f"The odds are of its test at Difficulty {self.difficulty}, before preparations."
        )
        self.plan = plans[self.ask("Role", "", text, notes, default)]

    def _ask_secondary(self, name: str, held: list[Role]) -> None:
        if not any(role_plans(self.plan)[role].secondary for role in held):
            secondary = assign(self.rules, self.members, self.plan).secondary
            default = next(role for role in held if role in secondary)
            text = f"Which is {name}'s secondary role, tested with disadvantage?"
            answer = self.ask("Secondary role", name, text, dict.fromkeys(held, ""), default)
            self.plan = with_role(self.plan, next(role for role in held if role == answer), secondary=True)

    def _ask_sharer(self, name: str, roles: list[Role], usual: str) -> None:
        holders = assign(self.rules, self.members, self.plan).holders
        fit = fitness(self.rules, self.members, self.plan)
        shared = {role: with_role(self.plan, role, who=(*holders[role], name)) for role in roles}
        plans = dict(self._legal({str(role): plan for role, plan in shared.items()})) | {NOTHING: self.plan}
        notes = {
            str(r): f"{fit[r][name]:+}, with {holders[r][0]}" for r in roles if r in plans and holders[r]
        }
        text = f"Which role does {name} share? Sharers take turns at its tests, with advantage."
        default = usual if usual in notes else next(iter(notes), NOTHING)
        self.plan = plans[self.ask("Shared role", name, text, notes | {NOTHING: ""}, default)]

    def ask_preparations(self) -> None:
        advice = self.errands(self.plan)
        picks = [replace(one.wish, name=one.name, who=one.who) for one in advice if not one.advised]
        decided = {*(one.who for one in advice if not one.advised), *self._idle()}
        for member in self.members:
            if member.name not in decided:
                decided.add(member.name)
                default = next((one.name for one in advice if one.who == member.name), NOTHING)
                if self._ask_errand(member, picks, default) != default:
                    # Whom a helper helps is asked last, so the advice does without them.
                    own = tuple(pick for pick in picks if not self._assists(pick))
                    advice = self.errands(replace(self.plan, preparations=own, idle=tuple(sorted(decided))))
        while keen := self._ask_for_a_second(picks):
            self._ask_errand(keen, picks, NOTHING)
        self.plan = replace(self.plan, preparations=tuple(self._with_help(picks)), others_prepare=False)

    def _idle(self) -> list[str]:
        roles = assign(self.rules, self.members, self.plan)
        return [person(who, self.members, roles) for who in self.plan.idle]

    def _assists(self, pick: PreparationPlan) -> bool:
        return pick.name in self.rules.preparations and self.rules.preparations[pick.name].assists

    def _offers(self, member: Member, wishes: Mapping[str, PreparationPlan]) -> dict[str, Errand]:
        """Those of the wishes that are possible here, as this member would go about them."""
        offers = {}
        for option, wish in wishes.items():
            with suppress(RuleError):
                offers[option] = self.chooser.errand(looked_up(self.rules, wish, self.settled), member)
        return offers

    def _ask_errand(self, member: Member, picks: list[PreparationPlan], default: str) -> str:
        """Add the member's pick, if any, to `picks`, and give its name."""
        barred = set(map(fold, self.plan.impossible))
        taken = {pick.name for pick in picks}
        wishes = {
            name: PreparationPlan(name, member.name)
            for name, row in self.rules.preparations.items()
            # A recruit needs a name, which no list of options can give.
            if not (row.recruits or fold(name) in barred or (name in taken and not row.repeatable))
            and not (row.assists and len(self.members) == 1)
        }
        offers = self._offers(member, wishes)
        notes = {
            name: f"{one.chance}%. {stakes(self.rules, one.row)}"
            if one.rolled
            else stakes(self.rules, one.row)
            for name, one in offers.items()
        }
        text = f"How does {member.name} prepare? The Difficulty is {self.difficulty}."
        name = self.ask("Prepare", member.name, text, notes | {NOTHING: ""}, default)
        if name != NOTHING:
            picks.append(self._ask_details(member, offers[name]))
        return name

    def _ask_details(self, member: Member, errand: Errand) -> PreparationPlan:
        wish, row = errand.wish, self.rules.preparations[errand.name]
        if ways := self._offers(member, {way: replace(wish, approach=way) for way in row.approaches}):
            notes = {
                way: f"{one.chance}%" + ", and a thief may be caught" * row.approaches[way].theft
                for way, one in ways.items()
            }
            text = f"{errand.name}: how does {member.name} go about it?"
            wish = replace(wish, approach=self.ask("Approach", member.name, text, notes, errand.approach))
        if row.kinds:
            notes = {kind: gist(self.rules, effect) for kind, effect in row.kinds.items()}
            kind = self.ask("Kind", member.name, f"{errand.name}: of which kind?", notes, next(iter(notes)))
            wish = replace(wish, kind=kind)
        return wish

    def _ask_for_a_second(self, picks: list[PreparationPlan]) -> Member | None:
        takers = [pick.who for pick in picks]
        free = {member.name: member for member in self.members if 0 < takers.count(member.name) < MOST_EACH}
        text = "Who makes a second preparation? It costs their Long Rest, and so a level of exhaustion."
        return free.get(self.ask("Second preparation", "", text, dict.fromkeys((*free, NOBODY), ""), NOBODY))

    def _with_help(self, picks: list[PreparationPlan]) -> Iterator[PreparationPlan]:
        """A helper who is left with nobody to help has nothing to do."""
        own = tuple(pick for pick in picks if not self._assists(pick))
        yield from own
        errands = self.errands(replace(self.plan, preparations=own, others_prepare=False))
        for pick in filter(self._assists, picks):
            # Help goes to the first of a member's errands.
            notes = {
                one.who: f"{one.name}, {one.chance}% unaided"
                for one in reversed(errands)
                if one.rolled and one.who != pick.who
            }
            if pick.helps in notes:
                yield pick
            elif notes:
                text = f"Whom does {pick.who} help?"
                yield replace(pick, helps=self.ask("Help", pick.who or "", text, notes, next(iter(notes))))
