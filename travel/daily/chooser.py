"""Activities for those who were given none.

The chooser weighs each activity's odds by what the party needs, and it knows only what the party
does: were it to mind the danger of a hex or the pool of doom, its choices would give them away.
"""

from itertools import product
from typing import NamedTuple

from travel.party.checks import FAILURE, MIXED, difficulty, pool
from travel.party.load import Hand, Outfit
from travel.rules.daily import EXPERT_TOTALS, Activity, Effect, Gathering, TravelRules, memoised
from travel.state import Task

NAVIGATING = "Navigating"
_USUAL_MILES = 15
_LIKELY = 500
"""In thousandths. Only need makes it worth trying what is likelier than this to fail outright."""


class Prospect(NamedTuple):
    """The day ahead, as the party sees it."""

    landscape: str
    road: bool
    banes: int
    moving: bool
    afloat: bool
    trackless: bool
    lodged: bool
    """Nobody is sent to work from an inn."""
    hungry: bool
    thirsty: bool
    stocked: bool
    """More food would be of no use: there is no room for it, or plenty for the way."""
    stressed: int
    """How many would gain from relief."""
    strained: frozenset[str]
    """Those for whom more stress is dear."""


def hindrance(rules: TravelRules, hand: Hand, activity: Activity, moving: bool, afloat: bool) -> str:
    """Why this character cannot do that today; empty if they can."""
    if hand.unconscious:
        return "is unconscious"
    if activity.ranged and not any(rules.gear[item].ranged for item in hand.sheet.gear):
        return "has no ranged weapon"
    if afloat and not activity.afloat:
        return "is aboard ship"
    return "" if moving or activity.in_camp else "is not travelling"


def _worth(
    rules: TravelRules, effect: Effect, who: str, others: int, prospect: Prospect, stressed: int
) -> int:
    worth = rules.chooser
    companions = min(effect.companions, others)
    relief = -effect.companion_stress * (
        min(companions, stressed) if effect.companion_stress < 0 else companions
    )
    # A mile counts for more where the day has few of them.
    miles = (
        effect.miles
        * prospect.moving
        * worth.mile
        * _USUAL_MILES
        // rules.landscapes[prospect.landscape].miles
    )
    return (
        miles
        - effect.doom * worth.doom
        - effect.stress * worth.stress * (3 if who in prospect.strained else 1)
        + relief * worth.stress * (2 if prospect.strained else 1)
        + effect.meals_saved * companions * _supply_worth(rules, prospect)
        + effect.water * prospect.thirsty * worth.scarce_water
        + effect.finds_sites * prospect.moving * (not prospect.afloat) * worth.discovery
    )


def _supply_worth(rules: TravelRules, prospect: Prospect) -> int:
    return rules.chooser.scarce_supply if prospect.hungry else rules.chooser.supply * (not prospect.stocked)


def _expected(
    rules: TravelRules, hand: Hand, name: str, others: int, prospect: Prospect, stressed: int
) -> int:
    activity, who = rules.activities[name], hand.sheet.name
    if table := rules.table_for(name):
        return _expected_by_table(rules, hand, table, others + 1, prospect)
    sides = difficulty(rules, activity, prospect.landscape, prospect.road)
    dice = pool(rules, [hand], Task(name), activity, sides, prospect.banes)
    failure, mixed = dice.chance(FAILURE), dice.chance(MIXED)
    if failure > _LIKELY and not (prospect.hungry or prospect.thirsty or prospect.strained):
        return 0
    successes = 1000 * dice.dice * min(dice.target, sides) // sides
    return (
        (1000 - failure) * _worth(rules, activity.gain, who, others, prospect, stressed)
        + (failure + mixed) * _worth(rules, activity.cost, who, others, prospect, stressed)
        + successes * activity.gain.supplies_a_die * _supply_worth(rules, prospect)
    )


def _expected_by_table(
    rules: TravelRules, hand: Hand, table: Gathering, mouths: int, prospect: Prospect
) -> int:
    sheet, worth = hand.sheet, rules.chooser
    if table.expert in sheet.backgrounds:
        totals = list(EXPERT_TOTALS)
    else:
        perceptive = rules.proficiencies.among("Perception", sheet.skills)
        bonus = sheet.modifier("wisdom") + sheet.proficiency * perceptive
        pairs = product(range(1, 21), repeat=2)
        totals = [(min(pair) if hand.exhaustion else pair[0]) + bonus for pair in pairs]
    finds = [table.finds[name] for name in map(table.found_on, totals) if name]
    share = table.share(rules.landscapes[prospect.landscape].fertility)
    hours = Effect(miles=table.miles * (not prospect.afloat))
    return 1000 * _worth(rules, hours, sheet.name, 0, prospect, 0) + sum(
        (10 * find.party_days * mouths + 5 * (find.supplies_die + bool(find.supplies_die)))
        * share
        * _supply_worth(rules, prospect)
        + 1000 * find.water * prospect.thirsty * worth.scarce_water
        - 10 * find.sickness * worth.stress
        for find in finds
    ) // len(totals)


def _best_navigator(rules: TravelRules, hands: list[Hand], prospect: Prospect) -> str:
    activity = rules.activities[NAVIGATING]
    sides = difficulty(rules, activity, prospect.landscape, prospect.road)
    return max(hands, key=lambda hand: pool(rules, [hand], Task(NAVIGATING), activity, sides, 0)).sheet.name


@memoised
def choose_tasks(
    rules: TravelRules, outfit: Outfit, given: tuple[tuple[str, Activity | None], ...], prospect: Prospect
) -> dict[str, Task]:
    """A navigator first, if one is needed; then the best pairing left, while any is worth its risk."""
    if prospect.lodged:
        return {}
    taken = [activity for _, activity in given if activity]
    free = {
        name: hand for name, hand in outfit.hands.items() if not hand.unconscious and name not in dict(given)
    }
    chosen: dict[str, Task] = {}
    if free and prospect.trackless and not any(activity.navigates for activity in taken):
        navigator = _best_navigator(rules, list(free.values()), prospect)
        chosen[navigator] = Task(NAVIGATING)
        del free[navigator]

    others = len(outfit.hands) - 1
    options = [
        (_expected(rules, hand, name, others, prospect, prospect.stressed), who, name)
        for who, hand in free.items()
        for name, activity in rules.activities.items()
        if activity.chosen and not hindrance(rules, hand, activity, prospect.moving, prospect.afloat)
    ]
    for worth, who, name in sorted(options, key=lambda option: -option[0]):
        activity = rules.activities[name]
        if worth > 0 and who not in chosen and not _is_covered(activity, taken, prospect, others):
            chosen[who] = Task(name)
            taken.append(activity)
    return chosen


def _is_covered(activity: Activity, taken: list[Activity], prospect: Prospect, others: int) -> bool:
    """Whether those already at work leave this one nothing to add."""
    gain = activity.gain
    if gain.companion_stress < 0:
        return (
            sum(done.gain.companions for done in taken if done.gain.companion_stress < 0) >= prospect.stressed
        )
    if gain.meals_saved:
        return sum(done.gain.companions for done in taken if done.gain.meals_saved) >= others
    return (activity.once_a_day or gain.doom < 0) and activity in taken
