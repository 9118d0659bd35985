"""When a party stays where it is, and when in automatic play it gives up its goal."""

from travel import events as ev
from travel.daily.pace import on_land
from travel.daily.provisions import reckon
from travel.daily.routing import link, plan
from travel.daily.sight import settlement
from travel.daily.walking import has_water, next_hex, top_up
from travel.errors import RuleError
from travel.hexes import distance
from travel.party.load import Outfit
from travel.rules.daily import MILD_STORM, SEVERE_STORM
from travel.state import Day, Member, Orders, Run
from travel.surroundings import OPEN_WATER
from travel.turn import Turn

_NEAREST_REFUGES = 2
_THERE_AND_BACK = "03"
_NEARLY_THERE = 1
"""In hexes."""


def reason_to_stay(turn: Turn, today: Day, run: Run, outfit: Outfit) -> ev.Halt | None:
    rules, party, severity = turn.rules, turn.party, today.weather.severity
    if run.kind == "search" and (severity == SEVERE_STORM or today.halt == "search" or not today.ledger):
        return "storm" if severity == SEVERE_STORM else "search"
    if run.kind != "travel" or party.orders is None or turn.camp_here:
        return "camp" if today.covered else "rest"
    if severity == SEVERE_STORM and (party.ship or rules.travel.pace == "miles" or not party.orders.brave):
        return "storm"
    if turn.ground.landscape == OPEN_WATER:
        return None
    living = party.living
    if any(member.unconscious for member in living):
        return "tending"
    if today.covered:
        return None
    if turn.auto:
        _think_of_turning_back(turn, party.orders, living)
    if severity == MILD_STORM and not party.orders.brave and not _braves_storm(turn, today, outfit, living):
        return "storm"
    if turn.auto and (need := _need(turn, party.orders, living)):
        return need
    return "hard going" if _is_stuck(turn, today, outfit) else None


def _worst_stress(living: list[Member]) -> int:
    return max([member.stress - member.sheet.tolerance for member in living], default=0)


def _going(turn: Turn, today: Day, outfit: Outfit, march: int) -> tuple[int, int] | None:
    """The miles and the stress of a day in the next hex; None if the way there is by sea, or not known."""
    rules, party, orders = turn.rules, turn.party, turn.party.orders
    assert orders
    top_up(turn, orders)
    ahead = next_hex(party.position, orders)
    ground, by = turn.land.ground(ahead), link(turn.land, party.position, ahead)
    if not orders.path or ground is None or by == "sea":
        return None
    miles = on_land(rules, outfit, ground, by == "road", today.weather, (), march, False)[1]
    return miles, rules.landscapes[ground.landscape].stress + rules.severities[today.weather.severity].stress


def _braves_storm(turn: Turn, today: Day, outfit: Outfit, living: list[Member]) -> bool:
    """Whether walking through a mild storm is better than waiting for its end."""
    chooser, party = turn.rules.chooser, turn.party
    if not party.water and not has_water(turn, turn.ground):
        return True
    if not turn.auto or party.idle_days < chooser.storm_patience:
        return False
    miles, stress = _going(turn, today, outfit, 0) or (0, 0)
    return miles > 0 and _worst_stress(living) + stress < chooser.inn_at


def _is_stuck(turn: Turn, today: Day, outfit: Outfit) -> bool:
    """Whether the day would bring no miles. Automatic play forces a march sooner than stay."""
    orders = turn.party.orders
    assert orders
    going = _going(turn, today, outfit, orders.march)
    if going is None or going[0] or turn.auto:
        return False
    activities = turn.rules.activities | turn.party.activities
    ordered = [activities[task.activity] for task in orders.tasks.values() if task.activity in activities]
    return not any(activity.gain.miles > 0 for activity in ordered)


def _need(turn: Turn, orders: Orders, living: list[Member]) -> ev.Halt | None:
    party, chooser = turn.party, turn.rules.chooser
    worst, lodged = _worst_stress(living), settlement(turn) is not None
    weary = worst >= chooser.inn_at or (party.convalescing and worst > chooser.leave_inn_at)
    party.convalescing = weary and lodged and any(member.stress for member in living)
    if party.convalescing:
        return "recovering"
    if lodged or not has_water(turn, turn.ground) or worst < chooser.gather_at:
        return None
    if party.supplies < len(living):
        fertile = turn.rules.landscapes[turn.ground.landscape].fertility <= chooser.gather_on
        worth_it = fertile and party.idle_days < chooser.gather_days and len(orders.path) > _NEARLY_THERE
        return "gathering" if worth_it else None
    return "recovering" if worst >= chooser.camp_at else None


def _think_of_turning_back(turn: Turn, orders: Orders, living: list[Member]) -> None:
    party, chooser, scene = turn.party, turn.rules.chooser, turn.scene
    worst = _worst_stress(living)
    uneasy = worst >= chooser.turn_back_at or party.supplies < chooser.scarce_days * len(living) // 2
    if not uneasy or orders.goal is None or orders.retreating or settlement(turn):
        return

    def toll(path: str) -> float:
        days, _, stress = reckon(scene, party, path)
        hungry = max(0, days - party.supplies // len(living))
        return stress + hungry * (turn.rules.stress.hunger + turn.rules.stress.sleep)

    # One that is casting about has a hex or two to go, in no known direction.
    onward = toll(orders.path or _THERE_AND_BACK)
    if worst + onward < chooser.unbearable:
        return
    towns = [
        (place, site.name)
        for place, sites in scene.knowledge.landmarks.items()
        for site in sites
        if site.rank
    ]
    for place, name in sorted(towns, key=lambda town: (distance(town[0], party.believed), town))[
        :_NEAREST_REFUGES
    ]:
        try:
            path = plan(scene, party, place).path
        except RuleError:
            continue
        if path and place != orders.goal and toll(path) < onward:
            turn.emit(ev.TurnedBack(name, place))
            turn.hooks.turns_back(turn)
            party.orders = Orders(place, path=path, tasks=orders.tasks, retreating=True)
            return
