"""Choices given in a few words, as in Leader=Wren or Wren="Rally the Party: Hopeful", laid over a plan."""

from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from travel.errors import RuleError, choose, fold
from travel.journey.aid import NOTHING
from travel.journey.commands import StartJourney
from travel.journey.plan import Plan, PreparationPlan
from travel.journey.setting_out.arranging import person
from travel.journey.setting_out.roles import assign, with_role
from travel.journey.trip import NOBODY, able
from travel.rules.journey import ROLES, JourneyRules, Role
from travel.state import Party


def plan_of(rules: JourneyRules, party: Party, command: StartJourney) -> Plan:
    plan = command.plan
    for given, who in command.roles.items():
        role = cast(Role, choose(given, ROLES, "role"))
        plan = with_role(plan, role, who=_holders(who, party.names))
    if not command.prepare:
        return plan
    members = able(party)
    roles = assign(rules, members, plan)
    takers = [person(who, members, roles) for who in command.prepare]
    wishes = [
        _wish(rules, who, brief)
        for who, briefs in zip(takers, command.prepare.values(), strict=True)
        if fold(briefs) != NOTHING
        for brief in briefs.split("+")
    ]
    names = {fold(wish.name) for wish in wishes}
    kept = [
        wish
        for wish in plan.preparations
        if fold(wish.name) not in names and not (wish.who and person(wish.who, members, roles) in takers)
    ]
    return replace(plan, preparations=(*kept, *wishes), idle=(*plan.idle, *takers))


def _holders(given: str, names: Sequence[str]) -> tuple[str, ...]:
    if fold(given) in map(fold, names):
        return (given,)
    return () if fold(given) == NOBODY else tuple(name.strip() for name in given.split("+"))


def _wish(rules: JourneyRules, who: str, brief: str) -> PreparationPlan:
    """What follows the colon is whom to help, the Ally's name, or any of an approach and a kind."""
    given, _, detail = (part.strip() for part in brief.partition(":"))
    name = choose(given, rules.preparations, "preparation")
    row, wish = rules.preparations[name], PreparationPlan(name, who)
    if row.recruits and not detail:
        raise RuleError(f'{name} needs the name of a known Ally, as in "{name}: Brannoch".')
    if not detail:
        return wish
    if row.assists or row.recruits:
        return replace(wish, helps=detail) if row.assists else replace(wish, ally=detail)
    for word in detail.split(","):
        chosen = choose(word.strip(), (*row.approaches, *row.kinds), f"way to {name}")
        wish = replace(wish, kind=chosen) if chosen in row.kinds else replace(wish, approach=chosen)
    return wish
