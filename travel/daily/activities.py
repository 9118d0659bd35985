"""The day's activities: reading them from orders, rolling them, and noting what they will bring and cost."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from travel import events as ev
from travel.daily.chooser import Prospect, choose_tasks, hindrance
from travel.errors import RuleError, choose, fold
from travel.party.checks import SUCCESS, Pool, d20_check, d20_wanted, difficulty, pool, throw, wanted
from travel.party.health import sicken
from travel.party.load import Outfit, outfit_of
from travel.party.purse import pocket
from travel.rules.daily import DICE, EXPERT_TOTALS, Activity, Effect, Gathering, TravelRules, memoised
from travel.state import Ledger, Member, Task
from travel.surroundings import OPEN_WATER
from travel.turn import Turn, Wanted

_POSITIONS = ("front", "behind the front", "flanks", "middle", "rear")
_MOST_MODIFIERS = 8
Duty: TypeAlias = tuple[Member, Task, Activity]
_ENDINGS = ("ing", "er", "or", "e")


def activity_named(turn: Turn, name: str) -> Activity | None:
    return turn.party.activities.get(name) or turn.rules.activities.get(name)


def _stem(word: str) -> str:
    return next((word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending)), word)


def _read_task(turn: Turn, order: str) -> Task | None:
    """None leaves it to the chooser. "forage", "forager" and "foraging" are all one."""
    typed, *modifiers = order.split("+")
    names = ["Idle", "Auto", *turn.rules.activities, *turn.party.activities]
    stems = {_stem(fold(name)): name for name in names} | {"non": "Idle"}
    name = {fold(name): name for name in names}.get(fold(typed)) or stems.get(_stem(fold(typed)))
    name = name or choose(typed.strip(), names, "activity")
    if name in ("Idle", "Auto"):
        return Task() if name == "Idle" else None
    if modifiers and turn.rules.table_for(name):
        raise RuleError(
            f'With hunting = "table", {name.lower()} is a d20 roll, and takes no boon, bane or die.'
        )
    dice = {f"d{sides}": sides for sides in DICE}
    given = [choose(word.strip(), ["boon", "bane", "push", "safe", *dice], "modifier") for word in modifiers]
    if len(given) > _MOST_MODIFIERS or given.count("push") > 1 or given.count("safe") > 1:
        raise RuleError(
            f"{order!r} has too many modifiers: push and safe once each, {_MOST_MODIFIERS} in all."
        )
    gamble = given.count("push") - given.count("safe")
    boons = given.count("boon") - given.count("bane") + gamble
    return Task(
        name, boons, -gamble * turn.rules.rolls.gamble, max((dice.get(word, 0) for word in given), default=0)
    )


def read_tasks(
    turn: Turn, orders: Mapping[str, str], standing: Mapping[str, Task], moving: bool
) -> dict[str, Task]:
    """The standing tasks, with new orders laid over them. One that cannot be done is refused."""
    hands = outfit_of(turn.rules, turn.party).hands
    tasks, named = dict(standing), set()
    for given, order in orders.items():
        who = choose(given, hands, "character")
        if who in named:
            raise RuleError(f"{who} is given two activities. Each character may take one a day.")
        named.add(who)
        tasks.pop(who, None)
        if (task := _read_task(turn, order)) is None:
            continue
        activity = activity_named(turn, task.activity)
        if activity and (why := hindrance(turn.rules, hands[who], activity, moving, afloat=False)):
            raise RuleError(f"{who} {why}, so {task.activity.lower()} is ruled out. Choose another activity.")
        tasks[who] = task
    return tasks


def assign(turn: Turn, outfit: Outfit, given: Mapping[str, Task], prospect: Prospect) -> list[Duty]:
    """Who does what today. An order that does not suit the day gives way to the chooser."""
    rules, kept = turn.rules, {}
    for who, task in given.items():
        activity = activity_named(turn, task.activity)
        hand = outfit.hands.get(who)
        if hand and not (activity and hindrance(rules, hand, activity, prospect.moving, prospect.afloat)):
            kept[who] = task
    # Activities hold no lists or dicts, so they can be part of the chooser's key.
    fixed = tuple([(who, activity_named(turn, task.activity)) for who, task in kept.items()])
    tasks = choose_tasks(rules, outfit, fixed, prospect) | kept
    return [
        (member, doing, activity)
        for member in turn.party.members
        if (doing := tasks.get(member.name)) and (activity := activity_named(turn, doing.activity))
    ]


def marching_order(outfit: Outfit, duties: list[Duty]) -> ev.MarchingOrder:
    ranks = dict.fromkeys(outfit.hands, ("middle", ""))
    for member, task, activity in duties:
        ranks[member.name] = activity.position, task.activity
    ordered = sorted(ranks.items(), key=lambda rank: _POSITIONS.index(rank[1][0]))
    return ev.MarchingOrder(tuple([(who, position, doing) for who, (position, doing) in ordered]))


@memoised
def pool_for(
    rules: TravelRules,
    outfit: Outfit,
    names: tuple[str, ...],
    task: Task,
    activity: Activity,
    landscape: str,
    road: bool,
    banes: int,
) -> Pool:
    hands = [outfit.hands[name] for name in names]
    return pool(rules, hands, task, activity, difficulty(rules, activity, landscape, road), banes)


def attempt_all(
    turn: Turn, outfit: Outfit, duties: list[Duty], prospect: Prospect, later: Sequence[Wanted] = ()
) -> Ledger:
    """Roll every activity but navigating. The table is asked for them all at once, with any `later` rolls."""
    rules, ledger, gained = turn.rules, Ledger(), set()
    where = prospect.landscape, prospect.road, prospect.banes
    throws = [
        (member, task.activity, activity, pool_for(rules, outfit, (member.name,), task, activity, *where))
        for member, task, activity in duties
        if not activity.navigates
    ]
    if turn.real_dice:
        turn.ask_for([*(_wanted(turn, member, name, dice) for member, name, _, dice in throws), *later])
    for member, name, activity, dice in throws:
        who = member.name
        if table := rules.table_for(name):
            _gather(turn, member, name, table, prospect, len(outfit.hands), ledger)
            continue
        faces, successes = throw(turn, who, name, dice, True)
        gains, costs = _texts(rules, name, activity, prospect.landscape, prospect.afloat, prospect.moving)
        texts = (
            gains[(turn.day + sum(faces)) % len(gains)],
            costs[(turn.day + max(faces, default=0)) % len(costs)],
        )
        turn.emit(ev.Attempted(name, dice.sides, faces, dice.target, successes, texts, who=who))
        if successes and not (activity.once_a_day and name in gained):
            gained.add(name)
            _note(ledger, who, name, activity.gain, successes)
        if successes < SUCCESS:
            _note(ledger, who, name, activity.cost, 0)
        elif activity.gain.finds_valuables and len(set(faces)) == 1:
            _find_a_valuable(turn, who, OPEN_WATER if prospect.afloat else prospect.landscape)
    return ledger


def _wanted(turn: Turn, member: Member, name: str, dice: Pool) -> Wanted:
    table = turn.rules.table_for(name)
    if table is None:
        return wanted(member.name, name, dice, True)
    if table.expert in member.sheet.backgrounds:
        return _expert_roll(member, name)
    # On a journey the roll may have advantage, and is asked for when that is known.
    check = d20_wanted(turn.rules, member, name, _least_find(table), "wisdom", "Perception")
    return check._replace(count_=0) if turn.party.journey else check


def _expert_roll(member: Member, name: str) -> Wanted:
    return Wanted(member.name, name, 1, len(EXPERT_TOTALS), True, target="any face finds something")


def _least_find(table: Gathering) -> int:
    return min((row.lowest for row in table.finds.values()), default=1)


@memoised
def _texts(
    rules: TravelRules, name: str, activity: Activity, landscape: str, afloat: bool, moving: bool
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    places = ["afloat"] if afloat else [landscape, *["camp"] * (not moving)]
    rows = [
        rules.activity_texts[key] for place in places if (key := f"{name}, {place}") in rules.activity_texts
    ]
    return (
        next((row.gain for row in rows if row.gain), activity.gain_texts or ("",)),
        next((row.cost for row in rows if row.cost), activity.cost_texts or ("",)),
    )


def _note(ledger: Ledger, who: str, name: str, effect: Effect, successes: int) -> None:
    cause = name.lower()
    ledger.effects += ((who, cause, effect),)
    if effect.miles:
        ledger.miles += ((cause, effect.miles),)
    if effect.supplies_a_die:
        ledger.food += ((who, cause, effect.supplies_a_die * successes),)
    ledger.water |= effect.water
    if effect.finds_sites:
        ledger.scout = who
        ledger.finds_sites |= successes >= SUCCESS


def _find_a_valuable(turn: Turn, who: str, landscape: str) -> None:
    if rows := [(what, row.gp) for what, row in turn.rules.valuables.items() if landscape in row.landscapes]:
        what, worth = rows[turn.secretly("Valuable", len(rows)) - 1]
        turn.emit(ev.Prized(what, who=who, amount=worth))
        pocket(turn, what, worth)


def _gather(
    turn: Turn, member: Member, name: str, table: Gathering, prospect: Prospect, mouths: int, ledger: Ledger
) -> None:
    """Hunting or foraging on the d20 table."""
    who = member.name
    if table.expert in member.sheet.backgrounds:
        total = EXPERT_TOTALS[turn.roll(*_expert_roll(member, name))[0] - 1]
    else:
        rolled = turn.hooks.gathers(turn, member, name, _least_find(table))
        if rolled is None:
            rolled = d20_check(turn, member, name, _least_find(table), "wisdom", "Perception")
        total = min(20, max(1, rolled))
    found = table.found_on(total)
    turn.emit(ev.Gathered(name, total, found, who=who))
    # Hunters and foragers go out together, so the party waits only for the slowest.
    waited = sum([miles for cause, miles in ledger.miles if cause.title() in turn.rules.gathering])
    if table.miles < waited and not prospect.afloat:
        ledger.miles += ((name.lower(), table.miles - waited),)
    if not found:
        return
    find = table.finds[found]
    portions = (
        turn.roll(who, "Portions", 1, find.supplies_die, True, routine=True)[0] if find.supplies_die else 0
    )
    share = table.share(turn.rules.landscapes[prospect.landscape].fertility)
    ledger.food += ((who, found, -(-(find.party_days * mouths + portions) * share // 100)),)
    ledger.water |= find.water
    if find.sickness and turn.roll(who, "Sickness", 1, 100)[0] <= find.sickness:
        sicken(turn, member)
