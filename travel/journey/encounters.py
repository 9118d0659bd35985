"""One encounter, from the d20 that picks its type to what it leaves behind."""

from travel.daily.encounters import remember
from travel.journey import events as ev
from travel.journey.aid import settle_group, settle_one
from travel.journey.d20 import attempt, best_modifier, role_attempt, written
from travel.journey.effects import apply, apply_results
from travel.journey.scenes import cast_for, describe
from travel.journey.trip import Trip, able
from travel.rules.journey import Encounter, Lead, Way

DECLINE, AT_THE_TABLE = "decline", "by hand"
_PURPOSE = "Encounter"


def meet(trip: Trip) -> None:
    journey, turn = trip.journey, trip.turn
    journey.spaced_from = journey.next_encounter_mile
    journey.encounters_left -= 1
    journey.encounters_met += 1
    name = _type(trip)
    encounter = trip.rules.encounters[name]
    band = cast_for(turn, encounter)
    scene, tie = describe(trip, encounter, band)
    turn.emit(ev.Encountered(name, scene, tie, journey.difficulty, band, amount=journey.encounters_met))
    if band:
        remember(turn, band)
    turn.alert("encounter")
    options = (*encounter.ways, *[DECLINE] * encounter.may_decline, AT_THE_TABLE)
    rolls = "; ".join(
        f"{way} is {' or '.join(map(written, row.tests))}" for way, row in encounter.ways.items()
    )
    text = f"{name}: how does the party meet it? For each member, {rolls}."
    way = turn.ask(_PURPOSE, text, options, _likeliest(trip, encounter))
    if way in encounter.ways:
        _play(trip, name, encounter, way)
    else:
        turn.emit(ev.Met(way))
        _leave(trip)


def _type(trip: Trip) -> str:
    """The GM's d20; or, once a journey, whichever of that and the Outrider's the party prefers."""
    journey, turn, table = trip.journey, trip.turn, trip.rules.encounters
    if journey.foretold:
        name, journey.foretold = journey.foretold[0], journey.foretold[1:]
        if name in table:
            return name
    by_face = trip.rules.encounter_by_face
    name = by_face[turn.roll("", "Encounter type", 1, len(by_face))[0] - 1]
    if journey.path_found or not (outrider := trip.wielder("Outrider")):
        return name
    text = f"An encounter lies ahead. Does {outrider.name} use Find the Path? It works once a journey."
    if turn.ask("Find the Path", text, ("yes", "no"), "yes", outrider.name) == "no":
        return name
    journey.path_found = True
    other = by_face[turn.roll(outrider.name, _PURPOSE, 1, len(by_face), True, "Find the Path")[0] - 1]
    chosen = other if table[other].welcome > table[name].welcome else name
    if other != name:
        chosen = turn.ask("Path", f"Which does {outrider.name} lead the party to?", (name, other), chosen)
    turn.emit(ev.PathFound((name, other), chosen, who=outrider.name))
    return chosen


def _likeliest(trip: Trip, encounter: Encounter) -> str:
    ways = [name for name, way in encounter.ways.items() if way.automatic] or list(encounter.ways)
    if len(ways) == 1:
        return ways[0]
    members = able(trip.party)
    return max(
        ways, key=lambda way: sum(best_modifier(trip.rules, m, encounter.ways[way].tests) for m in members)
    )


def _play(trip: Trip, name: str, encounter: Encounter, way_name: str) -> None:
    way, lead = encounter.ways[way_name], encounter.lead
    dc, edge = trip.journey.difficulty, 0
    trip.in_encounter = True
    if lead:
        margin = _lead(trip, lead)
        if margin < 0 and lead.failed_ends:
            _leave(trip)
            apply(trip, lead.failed_ends, name)
            return
        dc += lead.failed_dc if margin < 0 else lead.passed_dc
        edge = (
            lead.failed_edge if margin < 0 else lead.great_edge * (margin >= trip.rules.journey.wide_margin)
        )
    trip.turn.emit(ev.Met(way_name, dc))
    with trip.turn.together():
        attempts = [
            attempt(trip, member, way.tests, dc, _PURPOSE, helped=edge > 0, hindered=edge < 0, role=way.swap)
            for member in able(trip.party)
        ]
    results: Way | Encounter = way if any(way.effects()) else encounter
    tier = settle_group(trip, attempts, len(attempts), name, way.swap, dire=results.failed is not None)
    _leave(trip)
    apply_results(trip, results, tier, attempts, name)
    if not ((result := results.of(tier)) and result.fight):
        setbacks = trip.rules.gentle_setbacks if encounter.gentle else trip.rules.setbacks
        apply(trip, setbacks.get(tier), name, [one.member for one in attempts if not one.passed])


def _lead(trip: Trip, lead: Lead) -> int:
    """The margin of the role's own test."""
    rolled = role_attempt(trip, lead.role, lead.tests, trip.journey.difficulty, _PURPOSE, f"as {lead.role}")
    if rolled is None:
        return -1
    settle_one(trip, rolled)
    trip.turn.emit(ev.Led(rolled.passed, who=rolled.member.name))
    return rolled.margin


def _leave(trip: Trip) -> None:
    """What lasted for one encounter ends before this one's results can bring more."""
    trip.in_encounter = False
    table = trip.rules.benefits
    for member in trip.party.members:
        for name in trip.benefits(member):
            if name in table and table[name].lasts == "next encounter":
                trip.spend(member, name)
