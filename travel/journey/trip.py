"""A turn, as the rules of journeys see it: who holds which role, and who carries which benefit."""

from collections.abc import Collection
from typing import cast

from travel.errors import fold
from travel.journey import events as ev
from travel.journey_state import Journey
from travel.rules.journey import JourneyRules, Role
from travel.state import Member, Party
from travel.turn import Turn

NOBODY = "nobody"
_MOST_ENCOUNTERS = 1000
"""So that a journey ends even under a house rule by which every encounter brings another."""


def able(party: Party) -> list[Member]:
    """Those who can roll."""
    return [member for member in party.members if not (member.dead or member.unconscious)]


def names_in(party: Party) -> set[str]:
    """Folded, since no two may differ only in letter case."""
    return set(map(fold, party.names))


def is_broken(party: Party, dead_before: Collection[str]) -> bool:
    """At least half of those who set out are dead or unconscious."""
    standing = fallen = 0
    for member in party.members:
        if not (member.dead or member.unconscious):
            standing += 1
        elif member.name not in dead_before:
            fallen += 1
    return fallen >= standing


def rules_of(turn: Turn) -> JourneyRules:
    return cast(JourneyRules, turn.rules)


class Trip:
    __slots__ = ("in_encounter", "journey", "party", "routed", "rules", "turn", "unrested")

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.party = turn.party
        self.rules = rules_of(turn)
        self.journey = cast(Journey, turn.party.journey)
        self.in_encounter = False
        self.routed = False
        self.unrested: set[str] = set()

    def holders(self, role: Role) -> list[Member]:
        """Those of a role who are still able, in the order in which they were named."""
        names = self.journey.roles.holders[role]
        return [member for name in names for member in able(self.party) if member.name == name]

    def take_turn(self, role: Role, holders: list[Member]) -> Member:
        """Which of a role's able holders makes this test."""
        if len(holders) == 1:
            return holders[0]
        waiting = self.journey.second_up
        others = tuple(other for other in waiting if other != role)
        self.journey.second_up = others if role in waiting else (*others, role)
        return holders[role in waiting]

    def wielder(self, role: Role) -> Member | None:
        """The one member who may use a role's ability, if they are able to."""
        names = self.journey.roles.holders[role]
        for member in self.party.members:
            if names and member.name == names[0] and not (member.dead or member.unconscious):
                return member
        return None

    def benefits(self, member: Member) -> tuple[str, ...]:
        return self.journey.benefits.get(member.name, ())

    def spend(self, member: Member, benefit: str) -> None:
        self.journey.benefits[member.name] = tuple(held for held in self.benefits(member) if held != benefit)

    def tire(self, member: Member, cause: str) -> None:
        """One level of exhaustion, unless a feast wards it off."""
        for benefit in self.benefits(member):
            row = self.rules.benefits.get(benefit)
            if row and row.wards_exhaustion:
                self.spend(member, benefit)
                self.turn.emit(ev.Lapsed(benefit, warded=True, who=member.name))
                return
        self.turn.exhaustion(member, 1, cause)

    def tally(self, what: ev.Tally, before: int, after: int, cause: str, who: str = "") -> int:
        """Log a change, which stops at zero, and give the new total."""
        after = max(0, after)
        if change := after - before:
            last = self.turn.events[-1] if who and self.turn.events else None
            facts = what, after, cause, change
            if isinstance(last, ev.Tallied) and (last.what, last.total, last.cause, last.amount) == facts:
                last.others += (who,)
            else:
                self.turn.emit(ev.Tallied(what, after, cause, who=who, amount=change))
        return after

    def add_encounters(self, change: int, cause: str) -> None:
        left = self.journey.encounters_left
        change = min(change, max(0, _MOST_ENCOUNTERS - left - self.journey.encounters_met))
        self.journey.encounters_left = self.tally("encounters", left, left + change, cause)

    def say(self, text: str, note: str = "") -> None:
        if text:
            self.turn.emit(ev.Narrated(text, note))
