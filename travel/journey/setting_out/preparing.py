"""Makes the preparations of an arrangement, and then takes the rest that comes before setting out."""

from collections import Counter

from travel.commands import Join
from travel.journey import events as ev
from travel.journey.aid import settle_one
from travel.journey.d20 import attempt
from travel.journey.effects import apply, apply_for
from travel.journey.plan import Plan
from travel.journey.resting import rest
from travel.journey.setting_out.errands import Errand
from travel.journey.setting_out.roles import seat_ally
from travel.journey.trip import Trip, able
from travel.orders.perform import perform
from travel.party.load import burden
from travel.rules.journey import Effect
from travel.sheets import Character
from travel.state import Member

UNRESTED = "no Long Rest"


def prepare(trip: Trip, errands: tuple[Errand, ...], plan: Plan, at_haven: bool) -> None:
    members = {member.name: member for member in trip.party.members}
    helped = {errand.wish.helps for errand in errands}
    barred: set[str] = set()
    made: Counter[str] = Counter()
    for errand in errands:
        who = errand.who
        if who in barred:
            trip.turn.emit(ev.Prepared(errand.name, "barred", who=who))
            continue
        made[who] += 1
        if not _make(trip, errand, members[who], who in helped, at_haven):
            barred.add(who)
        if errand.rolled:
            helped.discard(who)
    trip.unrested.update(who for who, count in made.items() if count > 1)
    _rest(trip, plan)


def _make(trip: Trip, errand: Errand, member: Member, helped: bool, at_haven: bool) -> bool:
    """Make one preparation, and say whether its maker is free to make another."""
    name, row, wish, turn = errand.name, errand.row, errand.wish, trip.turn
    details = (
        errand.approach if len(trip.rules.preparations.get(name, row).approaches) > 1 else "",
        _about(errand),
    )
    detail = ", ".join(filter(None, details))
    turn.emit(ev.Preparing(name, detail, errand.dc if errand.rolled else None, row.deed, who=member.name))
    margin = 0
    if errand.rolled:
        rolled = attempt(
            trip, member, row.approaches[errand.approach].tests, errand.dc, "Preparation", helped=helped
        )
        settle_one(trip, rolled)
        margin = rolled.margin
    wide = abs(margin) >= trip.rules.journey.wide_margin

    def bring(effect: Effect | None) -> None:
        apply_for(trip, effect, name, member)

    if wish.refuses:
        turn.emit(ev.Prepared(name, "refused", who=member.name))
    elif margin >= 0:
        turn.emit(
            ev.Prepared(name, "great success" if wide and row.great_success else "success", who=member.name)
        )
        turn.supplies(-wish.price, name)
        bring(row.success)
        bring(row.great_success if wide else None)
        _bring_kinds(trip, errand)
        if wish.ally:
            _recruit(trip, wish.ally, errand)
    else:
        stealing = row.approaches[errand.approach].theft
        worse = wide and (stealing or row.great_failure)
        turn.emit(ev.Prepared(name, "great failure" if worse else "failure", who=member.name))
        bring(row.failure)
        bring(row.great_failure if wide else None)
        if stealing:
            theft = trip.rules.theft
            bring(theft.caught if wide else theft.spotted)
            bring(theft.caught_at_haven if wide and at_haven else None)
            return False
    return True


def _about(errand: Errand) -> str:
    wish = errand.wish
    if wish.helps or wish.ally:
        return f"helping {wish.helps}" if wish.helps else f"asking {wish.ally}"
    kind = wish.kind if isinstance(wish.kind, str) else ""
    return ", ".join(filter(None, (kind, "earned by an earlier deed" if wish.earned else "")))


def _bring_kinds(trip: Trip, errand: Errand) -> None:
    kinds, wanted = errand.row.kinds, errand.wish.kind
    for kind, effect in kinds.items():
        if isinstance(wanted, dict):
            members = [m for m in trip.party.living if wanted.get(m.name, next(iter(kinds))) == kind]
        else:
            members = trip.party.living if wanted == kind else []
        if members:
            apply(trip, effect, errand.name, members)


def _recruit(trip: Trip, ally: str, errand: Errand) -> None:
    """An Ally who came empty-handed would cost the party more in food and shelter than they bring."""
    journey, rules = trip.journey, trip.rules
    load, capacity = burden(rules, trip.party)
    sheet = Character(ally, gear=rules.journey.ally_gear, notes="An Ally, run by the GM.")
    perform(Join(characters=(sheet,)), trip.turn)
    new_load, new_capacity = burden(rules, trip.party)
    trip.turn.supplies(max(0, (new_capacity - capacity) - (new_load - load)), errand.name, ally)
    journey.ally = ally
    journey.roles, role = seat_ally(journey.roles, ally, errand.wish.role, len(able(trip.party)))
    if role:
        trip.turn.emit(ev.RoleTaken(role, journey.roles.holders[role], trip.rules.roles[role].ability))


def _rest(trip: Trip, plan: Plan) -> None:
    """No Long Rest costs one level, however many the reasons. The feast wards only what comes later."""
    living = trip.party.living
    resting = [member for member in living if member.name not in trip.unrested]
    if resting and plan.rest != "none":
        rest(trip, plan.rest, resting)
    for member in living:
        if plan.rest != "long" or member.name in trip.unrested:
            trip.turn.exhaustion(member, 1, UNRESTED)
