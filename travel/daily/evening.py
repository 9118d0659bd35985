"""The day's reckoning, in order: stress, relief, doom, supper, water and sleep."""

from travel import events as ev
from travel.daily.doom import complicate, roll_complication
from travel.daily.encounters import by_night
from travel.daily.sight import ask_the_way, hear
from travel.party.health import long_rest, tend_animal
from travel.party.load import Outfit, burden
from travel.rules.daily import Effect
from travel.state import Day, Ledger, Member
from travel.surroundings import OPEN_WATER, Ground, Site
from travel.turn import Turn

# Animals feel only what a landscape's stress has beyond this.
_HARDY = 2


def efforts_of(living: list[Member], ledger: Ledger) -> list[tuple[Member, str, Effect]]:
    """Those of anyone who has left the party since the morning count no more."""
    members = {member.name: member for member in living}
    return [(members[who], cause, effect) for who, cause, effect in ledger.effects if who in members]


def settle_effects(turn: Turn, living: list[Member], efforts: list[tuple[Member, str, Effect]]) -> set[str]:
    """Stress from activities, then relief. Gives those whose supper has been saved."""
    for actor, cause, effect in efforts:
        if effect.stress > 0:
            turn.stress(actor, effect.stress, cause)
        if effect.companion_stress > 0:
            for member in sorted(_others(living, actor), key=_stress_of)[: effect.companions]:
                turn.stress(member, effect.companion_stress, cause)
    saved: set[str] = set()
    for actor, cause, effect in efforts:
        if effect.stress < 0:
            turn.stress(actor, effect.stress, cause)
        if effect.companion_stress < 0:
            for member in sorted(_others(living, actor), key=_stress_of, reverse=True)[: effect.companions]:
                turn.stress(member, effect.companion_stress, cause)
        if effect.meals_saved:
            unsaved = [member.name for member in _others(living, actor) if member.name not in saved]
            saved.update(unsaved[: effect.companions])
    return saved


def _others(living: list[Member], actor: Member) -> list[Member]:
    return [member for member in living if member is not actor]


def _stress_of(member: Member) -> int:
    return member.stress


def gather_doom(turn: Turn, danger: str, efforts: list[tuple[Member, str, Effect]]) -> None:
    """Scouts take from the day's doom, never from the pool."""
    rules, before = turn.rules, turn.party.doom
    rates = rules.dangers[danger]
    turn.doom(rates.daily if rules.travel.doom == "daily" else rates.literal, f"{danger.lower()} country")
    for actor, cause, effect in efforts:
        if effect.doom > 0:
            guilt = sum([rules.afflictions[name].doom for name in actor.afflictions])
            turn.doom(effect.doom + guilt, cause, actor.name)
    for actor, cause, effect in efforts:
        if effect.doom < 0:
            turn.doom(max(effect.doom, before - turn.party.doom), cause, actor.name)


def _drink(turn: Turn, today: Day, living: list[Member], outfit: Outfit, watered: bool) -> None:
    party = turn.party
    if not watered:
        neediest_first = sorted(living, key=_stress_of, reverse=True)
        for member in neediest_first[party.water :]:
            today.thirsty = True
            turn.stress(member, turn.rules.stress.thirst, "thirst")
        turn.water(-len(living), "drunk")
        if party.water < len(living):
            turn.alert("water")
    elif party.water < party.skins:
        load, capacity = burden(turn.rules, party, outfit)
        turn.water(max(0, min(party.skins - party.water, capacity - load)), "refilled")


def _eat(turn: Turn, today: Day, eaters: list[Member]) -> list[Member]:
    """Gives those who go without. The most stressed are served first."""
    party = turn.party
    hungry = (
        []
        if party.supplies >= len(eaters)
        else sorted(eaters, key=_stress_of, reverse=True)[party.supplies :]
    )
    turn.supplies(-len(eaters), "supper")
    today.hungry = bool(hungry)
    return hungry


def grazes(turn: Turn, ground: Ground) -> bool:
    assert turn.today
    return ground.grazing and turn.today.weather.season not in turn.rules.travel.barren_seasons


def _feed_animals(turn: Turn, ground: Ground, stabled: bool, terrain_stress: int) -> None:
    """The people's food for the way is kept back: a day's for each two hexes, and tomorrow's at least."""
    rules, party = turn.rules, turn.party
    free = stabled or grazes(turn, ground)
    kept = len(party.living) * (1 + len(party.orders.path) // 2 if party.orders else 1)
    for beast in party.animals:
        ration = 0 if free or beast.provisioned else rules.animals[beast.sheet.kind].eats
        fed = not ration or ration + kept <= party.supplies
        if fed and ration:
            turn.supplies(-ration, "fodder", beast.name)
        if not fed or beast.stress or beast.lame_days or terrain_stress > _HARDY:
            tend_animal(turn, beast, fed, max(0, terrain_stress - _HARDY))


def spend_night(
    turn: Turn,
    today: Day,
    outfit: Outfit,
    ledger: Ledger,
    saved: set[str],
    inn: Site | None,
    terrain_stress: int,
    rested: bool,
) -> None:
    rules, party, ground = turn.rules, turn.party, turn.ground
    living, had_supplies = party.living, party.supplies
    load, capacity = burden(rules, party, outfit)
    for who, cause, amount in ledger.food:
        turn.supplies(amount, cause, who)
    turn.emit(ev.Camped(inn.name if inn else "", ground.landscape == OPEN_WATER, not today.covered))
    by_night(turn, today)
    hungry = [] if inn else _eat(turn, today, [member for member in living if member.name not in saved])
    _feed_animals(turn, ground, inn is not None, terrain_stress)
    if (excess := load + party.supplies - had_supplies - max(load, capacity)) > 0:
        turn.supplies(-excess, "too much to carry")
    if not inn and (hungry or had_supplies) and not party.supplies:
        turn.alert("supplies")
    _drink(turn, today, living, outfit, ledger.water)

    recovery = (
        rules.stress.lodging[min(inn.rank, len(rules.stress.lodging)) - 1] if inn else rules.stress.sleep
    )
    long_rests = (inn or rested) and turn.hooks.allows_long_rest(turn)
    for member in living:
        if hungry and member in hungry:
            turn.stress(member, rules.stress.hunger, "hunger")
            continue
        if member.stress:
            turn.stress(member, -recovery, "lodging" if inn else "sleep")
        if long_rests:
            long_rest(turn, member)

    price = rules.travel.complication_price
    if inn:
        hear(turn, inn, rules.travel.rumours_a_night)
        ask_the_way(turn)
    elif turn.auto and party.doom >= price and (complication := roll_complication(turn, price, True)):
        complicate(turn, complication, price, True)
