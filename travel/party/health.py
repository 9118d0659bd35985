"""Stress thresholds, afflictions, dying and death; sickness and the Long Rest."""

from bisect import bisect_right

from travel import events as ev
from travel.party.checks import FIRST_AID, best_try
from travel.party.load import Hand, is_lame
from travel.state import Beast, Member
from travel.turn import MOST_EXHAUSTION, Turn


def settle_thresholds(turn: Turn) -> None:
    """Bring everyone's condition into line with their stress. One death's grief may bring on another."""
    rules = turn.rules.stress
    untroubled = min(*rules.afflicted, rules.dying, rules.dead)
    again = True
    while again:
        again = False
        for member in turn.party.members:
            if member.dead:
                continue
            worst = max(member.stress, member.tested) - member.sheet.tolerance
            troubled = member.afflictions or member.mending or member.unconscious
            if worst >= untroubled or troubled or member.exhaustion == MOST_EXHAUSTION:
                _test(turn, member)
                again = again or member.dead
            member.tested = member.stress


def _test(turn: Turn, member: Member) -> None:
    rules, tolerance = turn.rules.stress, member.sheet.tolerance
    if member.tested < member.stress and rules.dying <= member.stress - tolerance < rules.dead:
        _stabilise(turn, member)
    stress = member.stress - tolerance
    if stress >= rules.dead or member.exhaustion == MOST_EXHAUSTION:
        _die(turn, member)
        return
    _afflict(turn, member)
    limits = (turn.rules.afflictions[name].unconscious_at for name in member.afflictions)
    unconscious = stress >= min(filter(None, (rules.dying, *limits)))
    if unconscious != member.unconscious:
        member.unconscious = unconscious
        turn.emit(ev.Condition("unconscious" if unconscious else "awake", who=member.name))
        if unconscious:
            turn.alert("dying")


def _afflict(turn: Turn, member: Member) -> None:
    rules, who = turn.rules.stress, member.name
    thresholds = sorted(rules.afflicted)
    before, now = (
        bisect_right(thresholds, at - member.sheet.tolerance) for at in (member.tested, member.stress)
    )
    for _ in range(now - before):
        affliction = member.mending or rules.default_affliction
        turn.emit(ev.Condition("relapsed" if member.mending else "afflicted", affliction, who=who))
        member.afflictions = (
            (affliction, *member.afflictions) if member.mending else (*member.afflictions, affliction)
        )
        member.mending = ""
        turn.alert("affliction")
    for _ in range(before - now):
        if member.mending:
            turn.emit(ev.Condition("healed", member.mending, who=who))
        member.mending, member.afflictions = "".join(member.afflictions[:1]), member.afflictions[1:]
        if member.mending:
            turn.emit(ev.Condition("mending", member.mending, who=who))
    if member.stress == 0 < member.tested:
        for affliction in filter(None, (member.mending, *member.afflictions)):
            turn.emit(ev.Condition("healed", affliction, who=who))
        member.mending, member.afflictions = "", ()


def _stabilise(turn: Turn, member: Member) -> None:
    rules, tolerance = turn.rules.stress, member.sheet.tolerance
    turn.emit(ev.Condition("dying", who=member.name))
    turn.alert("dying")
    helpers = [
        Hand(other.sheet, other.afflictions)
        for other in turn.party.living
        if other.stress - other.sheet.tolerance < rules.dying and not other.unconscious
    ]
    while member.stress - tolerance < rules.dead:
        worse = min((member.stress - tolerance - rules.dying) // 2, len(rules.stabilising) - 1)
        if best_try(turn, helpers, FIRST_AID, rules.stabilising[worse]):
            turn.emit(ev.Condition("stable", who=member.name))
            return
        turn.stress(member, turn.roll(member.name, "Dying", 1, rules.dying_die, True)[0], "dying")


def _die(turn: Turn, member: Member) -> None:
    member.dead, member.unconscious = True, False
    turn.emit(ev.Condition("dead", who=member.name))
    survivors = turn.party.living
    for survivor in survivors:
        turn.stress(survivor, turn.rules.stress.grief, "grief")
    if survivors:
        turn.alert("death")
    else:
        turn.stop = "perished"


def max_hit_points(turn: Turn, member: Member) -> int:
    return max(1, member.sheet.max_hit_points - turn.rules.sickness.hit_points * bool(member.sick_days))


def sicken(turn: Turn, member: Member) -> None:
    (days,) = turn.roll(member.name, "Days of sickness", 1, turn.rules.sickness.days_die, True)
    member.sick_days = max(member.sick_days, days)
    member.hit_points = min(member.hit_points, max_hit_points(turn, member))
    turn.emit(ev.Condition("sick", who=member.name, amount=days))


def convalesce(turn: Turn, member: Member) -> None:
    """A day of sickness passes."""
    member.sick_days -= 1
    if not member.sick_days:
        member.hit_points = min(
            member.hit_points + turn.rules.sickness.hit_points, member.sheet.max_hit_points
        )
        turn.emit(ev.Condition("well", who=member.name))


def long_rest(turn: Turn, member: Member) -> None:
    """All hit points, half the Hit Dice and one level of exhaustion come back."""
    level = member.sheet.level
    member.hit_points = max_hit_points(turn, member)
    member.hit_dice = min(level, member.hit_dice + max(1, level // 2))
    turn.exhaustion(member, -1, "long rest")


def remove_animal(turn: Turn, beast: Beast) -> None:
    """Whatever it drew is left behind too."""
    party = turn.party
    party.animals = [other for other in party.animals if other is not beast]
    for vehicle in party.vehicles:
        if vehicle.drawn_by == beast.name:
            turn.emit(ev.Roster("left", who=vehicle.name))
    party.vehicles = tuple(vehicle for vehicle in party.vehicles if vehicle.drawn_by != beast.name)


def tend_animal(turn: Turn, beast: Beast, fed: bool, hardship: int) -> None:
    """An animal's night. It goes lame where a person would be afflicted."""
    rules = turn.rules
    was_lame = is_lame(rules, beast.stress, beast.lame_days)
    turn.stress(beast, hardship, "hard country")
    turn.stress(beast, *((-rules.stress.sleep, "sleep") if fed else (rules.stress.hunger, "hunger")))
    beast.lame_days = max(0, beast.lame_days - 1)
    if beast.stress >= rules.stress.dead:
        turn.emit(ev.Condition("dead", who=beast.name))
        remove_animal(turn, beast)
        turn.alert("death")
    elif was_lame != is_lame(rules, beast.stress, beast.lame_days):
        turn.emit(ev.Condition("sound" if was_lame else "lame", who=beast.name))
