"""What can be spent on a failed roll before the verdict: a die from a pool, or a reroll."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from travel.journey import events as ev
from travel.journey.d20 import Attempt, percent, throw, tier_of
from travel.journey.trip import Trip
from travel.rules.journey import SAVE, Role, Tier

NOTHING = "nothing"
SUPPLY_DIE, FOCUS_DIE, RESOLVE = "Supply Die", "Focus Die", "Leader's reroll"
INSPIRATION, HOPE = "Inspiration", "Hope"
_OUTLAST_THE_JOURNEY = (INSPIRATION, HOPE)


class _Offer(NamedTuple):
    aid: str
    attempt: Attempt
    chance: int


def settle_one(trip: Trip, attempt: Attempt) -> None:
    _spend(trip, [attempt], 1, None, dire=False)
    lapse(trip, [attempt])


def settle_group(
    trip: Trip,
    attempts: list[Attempt],
    rolled: int,
    purpose: str,
    swap: Role | None = None,
    dire: bool = False,
) -> Tier:
    """Spend what is to be spent, and give the tier. `dire` says that each failure has its own cost."""
    _spend(trip, attempts, rolled, swap, dire)
    lapse(trip, attempts)
    failed = tuple(attempt.member.name for attempt in attempts if not attempt.passed)
    passed = len(attempts) - len(failed)
    tier = tier_of(passed, rolled)
    trip.turn.emit(ev.GroupTested(purpose, rolled, tier, failed, amount=passed))
    return tier


def _spend(trip: Trip, attempts: list[Attempt], rolled: int, swap: Role | None, dire: bool) -> None:
    while True:
        if swap and _swap(trip, attempts, swap):
            swap = None
        failed = [attempt for attempt in attempts if not attempt.passed]
        offers = {
            f"{aid} for {attempt.member.name}": _Offer(aid, attempt, chance)
            for attempt in failed
            for aid, chance in _aids(trip, attempt)
            if chance > 0
        }
        if not offers:
            return
        going_badly = dire or (rolled > 1 and 2 * (len(attempts) - len(failed)) <= rolled)
        short = ", ".join(f"{attempt.member.name} by {-attempt.margin}" for attempt in failed)
        text = f"Short of DC {failed[0].dc}: {short}. Before you give the verdict, what does the party spend?"
        answer = trip.turn.ask("Spend", text, (*offers, NOTHING), _advice(trip, offers, going_badly))
        if answer == NOTHING:
            return
        _use(trip, offers[answer])


def _swap(trip: Trip, attempts: Sequence[Attempt], role: Role) -> bool:
    """Let the role's own success stand for the companion who is hardest to help otherwise."""
    holders = trip.journey.roles.holders[role]
    failed = [attempt for attempt in attempts if not attempt.passed]
    for own in attempts if failed else ():
        if own.passed and own.member.name in holders:
            worst = min(failed, key=lambda attempt: attempt.margin)
            worst.swapped = True
            trip.turn.emit(ev.Swapped(role, own.member.name, who=worst.member.name))
            return True
    return False


def _aids(trip: Trip, attempt: Attempt) -> Iterator[tuple[str, int]]:
    """What could be spent on a roll, the cheapest first, and the chance that each turns it."""
    journey, member = trip.journey, attempt.member
    save = attempt.test[1] == SAVE

    def from_another(role: Role) -> bool:
        giver = trip.wielder(role)
        return journey.under_way and giver is not None and giver is not member

    if not attempt.rerolled:
        chance = percent(attempt.dc - attempt.added, attempt.edge)
        for name in trip.benefits(member) if journey.under_way else ():
            benefit = trip.rules.benefits.get(name)
            if benefit and benefit.reroll and benefit.on != ("tests" if save else "saves"):
                yield name, chance
        if member.name not in journey.inspired and from_another("Leader"):
            yield RESOLVE, chance
        if member.inspiration:
            yield INSPIRATION, chance
        if trip.party.hope and not journey.hope_barred:
            yield HOPE, chance
    if not attempt.die_spent and (journey.focus_dice if save else journey.supply_dice):
        sides = trip.rules.journey.pool_die if save else journey.supply_die
        if from_another("Sentry" if save else "Quartermaster"):
            yield FOCUS_DIE if save else SUPPLY_DIE, (sides + 1 + attempt.margin) * 100 // sides


def _advice(trip: Trip, offers: dict[str, _Offer], going_badly: bool) -> str:
    """The likeliest offer that is worth taking. What outlasts the journey is kept for bad moments."""
    best, best_rank = NOTHING, (False, 0)
    for option, (aid, _, chance) in offers.items():
        cheap = aid not in _OUTLAST_THE_JOURNEY
        worthwhile = chance >= trip.rules.journey.worthwhile_percent and (cheap or going_badly)
        if worthwhile and (cheap, chance) > best_rank:
            best, best_rank = option, (cheap, chance)
    return best


def _use(trip: Trip, offer: _Offer) -> None:
    aid, attempt, _ = offer
    journey, party, member = trip.journey, trip.party, attempt.member
    if aid in (SUPPLY_DIE, FOCUS_DIE):
        sides = journey.supply_die if aid == SUPPLY_DIE else trip.rules.journey.pool_die
        faces = trip.turn.roll(member.name, attempt.purpose, 1, sides, True, f"the {aid}")
        attempt.added += faces[0]
        attempt.die_spent = True
    else:
        faces, attempt.face = throw(
            trip, member, attempt.purpose, attempt.test, attempt.edge, attempt.face - attempt.margin
        )
        attempt.rerolled = True
    trip.turn.emit(ev.Aided(aid, faces, attempt.passed, who=member.name, amount=attempt.face + attempt.added))
    if aid == SUPPLY_DIE:
        journey.supply_dice = trip.tally("Supply Dice", journey.supply_dice, journey.supply_dice - 1, "spent")
    elif aid == FOCUS_DIE:
        journey.focus_dice = trip.tally("Focus Dice", journey.focus_dice, journey.focus_dice - 1, "spent")
    elif aid == RESOLVE:
        journey.inspired += (member.name,)
    elif aid == INSPIRATION:
        member.inspiration = bool(trip.tally("Inspiration", 1, 0, "spent", member.name))
    elif aid == HOPE:
        party.hope = trip.tally("Hope", party.hope, party.hope - 1, "spent")
    else:
        trip.spend(member, aid)


def lapse(trip: Trip, attempts: Sequence[Attempt]) -> None:
    for attempt in attempts:
        for benefit in () if attempt.passed else attempt.at_stake:
            trip.spend(attempt.member, benefit)
            trip.turn.emit(ev.Lapsed(benefit, who=attempt.member.name))
