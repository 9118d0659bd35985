"""Carries out an `Effect`, whether of a preparation, an encounter or an ending."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count

from travel.commands import Join
from travel.errors import choose, fold
from travel.journey import events as ev
from travel.journey.d20 import Attempt
from travel.journey.fights import fight
from travel.journey.gist import gist
from travel.journey.resting import rest
from travel.journey.trip import Trip, able, names_in
from travel.limits import MOST_IN_PARTY
from travel.orders.perform import perform
from travel.rules.journey import Effect, Results, Tier
from travel.sheets import Animal
from travel.state import Member

CAMPCRAFT = "Campcraft"


def apply(
    trip: Trip,
    effect: Effect | None,
    cause: str,
    members: Sequence[Member] | None = None,
    failed: Sequence[Member] = (),
) -> None:
    """`members` are those concerned, by default all who live; `failed` matters to a fight."""
    if effect is None:
        return
    if members is None:
        members = trip.party.living
    trip.say(effect.says)
    if effect.benefit:
        _grant(trip, _spelled(effect.benefit, trip.rules.benefits), members)
    for member in members:
        _to_member(trip, effect, cause, member)
    _to_party(trip, effect, cause)
    if effect.mount:
        _stable(trip, effect.mount, [member.name for member in members], effect.lent)
    if effect.pack_animal:
        _stable(trip, effect.pack_animal, [""], effect.lent)
    if effect.one_of:
        apply(trip, _pick(trip, effect.one_of, cause, None), cause, members, failed)
    if effect.rest:
        rest(trip, effect.rest, campcraft=effect.rest == "long")
    if effect.rest == "long":
        _campcraft(trip)
    if effect.fight:
        fight(trip, _spelled(effect.fight, trip.rules.openings), cause, failed, effect.peril)


def apply_for(trip: Trip, effect: Effect | None, cause: str, taker: Member) -> None:
    """What one member has brought about, for the party or for themselves alone."""
    apply(trip, effect, cause, [taker] if effect and effect.to == "taker" else None)


def apply_results(trip: Trip, results: Results, tier: Tier, attempts: list[Attempt], cause: str) -> None:
    """What each member's own roll brings, and then what the party's as a whole does."""
    failed = [attempt.member for attempt in attempts if not attempt.passed]
    if results.passed and len(failed) < len(attempts):
        apply(trip, results.passed, cause, [attempt.member for attempt in attempts if attempt.passed])
    if results.failed and failed:
        apply(trip, results.failed, cause, failed)
    apply(trip, results.of(tier), cause, failed=failed)


def _spelled(name: str, table: Collection[str]) -> str:
    """A plan or a house rule may give a row's name in any letter case."""
    return name if name in table else choose(name, table, "row")


def _grant(trip: Trip, benefit: str, members: Sequence[Member]) -> None:
    for member in members:
        if benefit not in (held := trip.benefits(member)):
            trip.journey.benefits[member.name] = (*held, benefit)
    names = tuple(member.name for member in members)
    everyone = len(names) == len(trip.party.living)
    row = trip.rules.benefits[benefit]
    trip.turn.emit(ev.Benefited(benefit, row.says, names, everyone, row.aloud))


def _to_member(trip: Trip, effect: Effect, cause: str, member: Member) -> None:
    name, sheet = member.name, member.sheet
    for _ in range(effect.exhaustion):
        trip.tire(member, cause)
    if effect.exhaustion < 0:
        trip.turn.exhaustion(member, effect.exhaustion, cause)
    if effect.stress:
        trip.turn.stress(member, effect.stress, cause)
    if effect.inspiration:
        member.inspiration = bool(
            trip.tally("Inspiration", member.inspiration, effect.inspiration, cause, name)
        )
    if effect.hit_dice or effect.hit_dice_percent is not None:
        most = sheet.level * (100 if effect.hit_dice_percent is None else effect.hit_dice_percent) // 100
        dice = min(member.hit_dice + effect.hit_dice, most, sheet.level)
        member.hit_dice = trip.tally("Hit Dice", member.hit_dice, dice, cause, name)
    if effect.temporary_hp_per_level or effect.temporary_hp_per_proficiency:
        points = (
            effect.temporary_hp_per_level * sheet.level
            + effect.temporary_hp_per_proficiency * sheet.proficiency
        )
        # Temporary hit points never add up: the larger number stands.
        if points > (before := member.temporary_hit_points):
            member.temporary_hit_points = trip.tally("temporary hit points", before, points, cause, name)
            trip.journey.resolute += (name,)
    if effect.misses_rest:
        trip.unrested.add(name)
    if effect.each_one_of:
        apply(trip, _pick(trip, effect.each_one_of, cause, member), cause, [member])


def _to_party(trip: Trip, effect: Effect, cause: str) -> None:
    journey, party, turn = trip.journey, trip.party, trip.turn
    if effect.difficulty:
        harder = journey.difficulty + effect.difficulty
        # The floor is applied once, after all preparations, so until then the sum may go below it.
        journey.difficulty = max(harder, trip.rules.journey.least_difficulty) if journey.under_way else harder
        turn.emit(ev.Tallied("Journey Difficulty", journey.difficulty, cause, amount=effect.difficulty))
    if effect.encounters:
        trip.add_encounters(effect.encounters, cause)
    if effect.next_encounter:
        (face,) = turn.roll("", "Encounter type", 1, len(effect.next_encounter))
        journey.foretold = (
            _spelled(effect.next_encounter[face - 1], trip.rules.encounters),
            *journey.foretold,
        )
    if effect.chooses_encounter:
        table = trip.rules.encounters
        kindest = max(table, key=lambda name: table[name].welcome)
        chosen = turn.ask("Extra encounter", "Of what type is the extra encounter?", tuple(table), kindest)
        journey.foretold = (chosen, *journey.foretold)
    if effect.supply_dice:
        dice = journey.supply_dice
        journey.supply_dice = trip.tally("Supply Dice", dice, dice + effect.supply_dice, cause)
    if effect.supply_die:
        journey.supply_die = trip.tally("Supply Die", journey.supply_die, effect.supply_die, cause)
    if effect.hope:
        party.hope = trip.tally("Hope", party.hope, party.hope + effect.hope, cause)
    if effect.bars_hope:
        journey.hope_barred = True
        trip.say("Your own people turn their backs on you.", "The party cannot use Hope on this journey.")
    if effect.supplies:
        turn.supplies(effect.supplies, cause)
    if effect.doom:
        turn.doom(effect.doom, cause)


def _pick(trip: Trip, options: dict[str, Effect], cause: str, member: Member | None) -> Effect:
    concerned = [member] if member else trip.party.living
    return options[_ask_which(trip, "Outcome", options, cause, member, concerned)]


def _ask_which(
    trip: Trip,
    purpose: str,
    options: dict[str, Effect],
    cause: str,
    member: Member | None,
    concerned: Sequence[Member],
) -> str:
    default = next(
        (name for name, one in options.items() if _tells(trip, one, concerned)), next(iter(options))
    )
    listed = "; ".join(f"{name} ({gist(trip.rules, option)})" for name, option in options.items())
    text = f"{cause}: which is it for {member.name if member else 'the party'}? {listed}."
    return trip.turn.ask(purpose, text, tuple(options), default, member.name if member else "")


def _tells(trip: Trip, effect: Effect, members: Sequence[Member]) -> bool:
    """Whether an option would change anything: nobody can lose what they do not have."""
    for field in ("exhaustion", "inspiration", "stress"):
        if getattr(effect, field) < 0:
            return any(getattr(member, field) for member in members)
    if effect.doom < 0:
        return trip.party.doom > 0
    return effect.supply_dice >= 0 or trip.journey.supply_dice > 0


def _campcraft(trip: Trip) -> None:
    left = dict(trip.rules.campcraft)
    for member in able(trip.party)[: len(left)]:
        name = _ask_which(trip, CAMPCRAFT, left, CAMPCRAFT, member, trip.party.living)
        trip.turn.emit(ev.Crafted(name, who=member.name))
        apply_for(trip, left.pop(name), CAMPCRAFT, member)


def _stable(trip: Trip, kind: str, riders: Sequence[str], lent: bool) -> None:
    """A new animal for each rider who has none, or for no rider."""
    party = trip.party
    mounted = {beast.rider for beast in party.animals if beast.rider}
    names = _free_names(kind, names_in(party))
    animals = [Animal(next(names), kind, rider) for rider in riders if rider not in mounted]
    if animals := animals[: MOST_IN_PARTY - len(party.animals)]:
        perform(Join(animals=tuple(animals)), trip.turn)
        for beast in party.animals[-len(animals) :]:
            beast.provisioned = lent


def _free_names(kind: str, taken: set[str]) -> Iterator[str]:
    return (name for number in count(1) if fold(name := f"{kind} {number}") not in taken)
