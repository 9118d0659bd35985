"""The day's activities: reading them from orders, rolling them, and noting what they will bring and cost."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from travel import events as ev
from travel.daily.chooser import Prospect, choose_tasks, hindrance
from travel.errors import RuleError, choose, fold
from travel.party.checks import SUCCESS, Pool, d20_check, difficulty, pool, throw
from travel.party.health import sicken
from travel.party.load import Outfit, outfit_of
from travel.rules.daily import DICE, EXPERT_TOTALS, Activity, Effect, Gathering, TravelRules, memoised
from travel.state import Member, Task
from travel.turn import Turn

_POSITIONS = ("front", "behind the front", "flanks", "middle", "rear")
_MOST_MODIFIERS = 8
_ENDINGS = ("ing", "er", "or", "e")


@dataclass(slots=True)
class Ledger:
    """What the day has earned and run up, to be settled in the evening."""

    miles: ev.Terms = ()
    effects: list[tuple[Member, str, Effect]] = field(default_factory=list)
    food: list[tuple[str, str, int]] = field(default_factory=list)
    water: bool = False
    finds_sites: bool = False


def activity_named(turn: Turn, name: str) -> Activity | None:
    return turn.party.activities.get(name) or turn.rules.activities.get(name)


def _stem(word: str) -> str:
    return next((word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending)), word)


def _read_task(turn: Turn, order: str) -> Task | None:
    """None leaves it to the chooser. "forage", "forager" and "foraging" are all one."""
    wanted, *modifiers = order.split("+")
    names = ["Idle", "Auto", *turn.rules.activities, *turn.party.activities]
    stems = {_stem(fold(name)): name for name in names} | {"non": "Idle"}
    name = {fold(name): name for name in names}.get(fold(wanted)) or stems.get(_stem(fold(wanted)))
    name = name or choose(wanted.strip(), names, "activity")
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


def assign(
    turn: Turn, outfit: Outfit, given: Mapping[str, Task], prospect: Prospect
) -> list[tuple[Member, Task, Activity]]:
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


def marching_order(outfit: Outfit, duties: list[tuple[Member, Task, Activity]]) -> ev.MarchingOrder:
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
    turn: Turn,
    outfit: Outfit,
    duties: list[tuple[Member, Task, Activity]],
    landscape: str,
    road: bool,
    banes: int,
    ledger: Ledger,
) -> None:
    """Roll every activity but navigating, which waits until the party leaves its landmarks."""
    rules = turn.rules
    gained = set()
    for member, task, activity in duties:
        name, who = task.activity, member.name
        if activity.navigates:
            continue
        if table := rules.table_for(name):
            _gather(turn, member, name, table, len(outfit.hands), ledger)
            continue
        dice = pool_for(rules, outfit, (who,), task, activity, landscape, road, banes)
        faces, successes = throw(turn, who, name, dice, True)
        gains, costs = activity.gain_texts or ("",), activity.cost_texts or ("",)
        texts = gains[sum(faces) % len(gains)], costs[max(faces, default=0) % len(costs)]
        turn.emit(ev.Attempted(name, dice.sides, faces, dice.target, successes, texts, who=who))
        if successes and not (activity.once_a_day and name in gained):
            gained.add(name)
            _note(ledger, member, name, activity.gain, successes)
        if successes < SUCCESS:
            _note(ledger, member, name, activity.cost, 0)


def _note(ledger: Ledger, member: Member, name: str, effect: Effect, successes: int) -> None:
    cause = name.lower()
    ledger.effects.append((member, cause, effect))
    if effect.miles:
        ledger.miles += ((cause, effect.miles),)
    if effect.supplies_a_die:
        ledger.food.append((member.name, cause, effect.supplies_a_die * successes))
    ledger.water |= effect.water
    ledger.finds_sites |= effect.finds_sites and successes >= SUCCESS


def _gather(turn: Turn, member: Member, name: str, table: Gathering, mouths: int, ledger: Ledger) -> None:
    """Hunting or foraging on the d20 table."""
    who = member.name
    if table.expert in member.sheet.backgrounds:
        total = EXPERT_TOTALS[turn.roll(who, name, 1, len(EXPERT_TOTALS), True)[0] - 1]
    else:
        needed = min((row.lowest for row in table.finds.values()), default=1)
        rolled = turn.hooks.gathers(turn, member, name, needed)
        if rolled is None:
            rolled = d20_check(turn, member, name, "wisdom", "Perception")
        total = min(20, max(1, rolled))
    found = table.found_on(total)
    turn.emit(ev.Gathered(name, total, found, who=who))
    if not found:
        return
    find = table.finds[found]
    portions = turn.roll(who, "Portions", 1, find.supplies_die, True)[0] if find.supplies_die else 0
    ledger.food.append((who, found, find.party_days * mouths + portions))
    ledger.water |= find.water
    if find.sickness and turn.roll(who, "Sickness", 1, 100)[0] <= find.sickness:
        sicken(turn, member)
