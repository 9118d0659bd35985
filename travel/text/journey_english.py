"""A journey's events in words. The Difficulty and the number of encounters are the GM's, since both
come from land that the party may not have seen."""

from collections.abc import Sequence

from travel.journey import events as ev
from travel.journey.d20 import written
from travel.journey.fights import BY_DICE, ROUTED
from travel.rules.journey import Ending, Tier
from travel.text.english import Address, Told, tell
from travel.wording import listed

_TIERS: dict[Tier, str] = {
    "all": "all pass",
    "most": "most pass",
    "few": "half or fewer pass",
    "none": "none pass",
}
_RESULTS = {
    "great success": "{name} goes very well.",
    "success": "{name} succeeds.",
    "failure": "{name} fails.",
    "great failure": "{name} goes badly wrong.",
    "barred": "After the failed theft, {who} has no chance at {name}.",
    "refused": "The Ally will not come on so dangerous a trip.",
}
_ENDINGS: dict[Ending, str] = {
    "arrived": "The journey is at its end.",
    "abandoned": "The party gives up the journey.",
    "catastrophe": "The party is broken, and the journey ends in catastrophe.",
}
_EDGES = {1: " with advantage", 0: "", -1: " with disadvantage"}
_OPEN_TALLIES = (
    "Supply Dice",
    "Supply Die",
    "Focus Dice",
    "Hope",
    "Inspiration",
    "Hit Dice",
    "temporary hit points",
)


def _faces(faces: Sequence[int]) -> str:
    return listed([str(face) for face in faces])


def _verdict(passed: bool) -> str:
    return "passes" if passed else "fails"


def _dc(dc: int | None) -> str:
    return "" if dc is None else f"DC {dc}."


@tell.register
def _began(event: ev.JourneyBegan, address: Address) -> Told:
    parts = " + ".join(f"{amount} {cause}" for cause, amount in event.difficulty)
    total = sum(amount for _, amount in event.difficulty)
    return Told(
        f"A journey begins, from {event.origin} to {event.goal_name}.",
        f"{event.miles} miles. Journey Difficulty {total} ({parts}).",
    )


@tell.register
def _role(event: ev.RoleTaken, address: Address) -> Told:
    if not event.holders:
        return Told(f"{event.role}: nobody.", "")
    note = ", as a secondary role" if event.secondary else ""
    return Told(f"{event.role}: {listed(event.holders)}{note}.", "")


@tell.register
def _preparing(event: ev.Preparing, address: Address) -> Told:
    notes = ", ".join(filter(None, (event.detail, _dc(event.dc).rstrip("."))))
    return Told(f"{event.who}'s preparation: {event.preparation}" + (f" ({notes})." if notes else "."), "")


@tell.register
def _prepared(event: ev.Prepared, address: Address) -> Told:
    return Told(_RESULTS[event.result].format(name=event.preparation, who=event.who), "")


@tell.register
def _departed(event: ev.Departed, address: Address) -> Told:
    return Told(
        "All is ready. Each role makes its part of the Group Travel Test.",
        f"The Journey Difficulty is {event.difficulty}. Encounters before the test: {event.encounters}.",
    )


@tell.register
def _tested(event: ev.Tested, address: Address) -> Told:
    face = min(event.faces) if event.edge < 0 else max(event.faces)
    rolled = f"{face} (of {_faces(event.faces)})" if event.edge else str(face)
    terms = "".join(
        f" {'-' if amount < 0 else '+'} {abs(amount)} {cause}".rstrip() for cause, amount in event.terms
    )
    who = f"{event.who} ({event.label})" if event.label else event.who
    test = written(event.test) + _EDGES[event.edge]
    return Told(f"{who}, {test}: {rolled}{terms} = {event.amount}, {_verdict(event.passed)}.", "")


@tell.register
def _aided(event: ev.Aided, address: Address) -> Told:
    result = f"{event.amount}, {_verdict(event.passed)}"
    return Told(f"{event.aid} for {event.who}: rolls {_faces(event.faces)}, which makes {result}.", "")


@tell.register
def _swapped(event: ev.Swapped, address: Address) -> Told:
    return Told(f"{event.helper}, as {event.role}, covers for {event.who}, who passes.", "")


@tell.register
def _vacant(event: ev.Vacant, address: Address) -> Told:
    return Told(f"There is no {event.role}, so that test fails.", "")


@tell.register
def _group(event: ev.GroupTested, address: Address) -> Told:
    return Told(f"{event.amount} of {event.rolled}: {_TIERS[event.tier]}.", "")


@tell.register
def _benefited(event: ev.Benefited, address: Address) -> Told:
    return Told(
        f"{event.benefit}, for {'everyone' if event.everyone else listed(event.holders)}: {event.says}.", ""
    )


@tell.register
def _lapsed(event: ev.Lapsed, address: Address) -> Told:
    if event.warded:
        return Told(f"{event.who} is spared a level of exhaustion ({event.benefit}).", "")
    return Told(f"{event.who} loses the benefit of {event.benefit}.", "")


@tell.register
def _tallied(event: ev.Tallied, address: Address) -> Told:
    amount = event.amount or 0
    if event.what not in _OPEN_TALLIES:
        left = f"{event.total} to come" if event.what == "encounters" else f"now {event.total}"
        return Told("", f"{event.what[0].upper()}{event.what[1:]} {amount:+} ({event.cause}): {left}.")
    if event.what == "Supply Die":
        return Told(f"Each Supply Die is now a d{event.total}.", "")
    who = listed((event.who, *event.others))
    if event.what == "Inspiration":
        verb = "gain" if amount > 0 else "spend" if event.cause == "spent" else "lose"
        return Told(f"{who} {verb}{'' if event.others else 's'} Inspiration.", "")
    what = f"{event.what[0].upper()}{event.what[1:]}" + f" of {who}" * bool(who)
    return Told(f"{what}: {event.total}" + (f" ({amount:+})." if amount != event.total else "."), "")


@tell.register
def _narrated(event: ev.Narrated, address: Address) -> Told:
    return Told(event.text, "")


@tell.register
def _rested(event: ev.Rested, address: Address) -> Told:
    who = (
        f"{listed(event.holders)} take{'s' * (len(event.holders) == 1)}"
        if event.holders
        else "The party takes"
    )
    more = ", with time for Campcraft" if event.campcraft else ""
    return Told(f"{who} a {event.length.title()} Rest{more}.", "")


@tell.register
def _crafted(event: ev.Crafted, address: Address) -> Told:
    return Told("", f"{event.who}'s Campcraft: {event.craft}.")


@tell.register
def _hit_dice(event: ev.HitDiceSpent, address: Address) -> Told:
    return Told(
        f"{event.who} rolls {_faces(event.faces)} on Hit Dice, and may heal {event.amount} hit points.", ""
    )


@tell.register
def _path(event: ev.PathFound, address: Address) -> Told:
    first, second = event.offered
    if first == second:
        return Told(f"{event.who} uses Find the Path, but both ways lead to the same thing.", "")
    return Told(f"{event.who} uses Find the Path: of {first} and {second}, picks {event.chosen}.", "")


@tell.register
def _encountered(event: ev.Encountered, address: Address) -> Told:
    heading = f"Encounter {event.amount}, in {address(event.place)}: {event.encounter}, DC {event.dc}."
    return Told(event.scene, f"{heading} {event.tie}".rstrip())


@tell.register
def _met(event: ev.Met, address: Address) -> Told:
    return Told("", f"The party's way: {event.way}. {_dc(event.dc)}".rstrip())


@tell.register
def _quickened(event: ev.Quickened, address: Address) -> Told:
    return Told(f"A Focus Die adds {event.amount} to {event.who}'s initiative.", "")


@tell.register
def _fought(event: ev.Fought, address: Address) -> Told:
    endings = {BY_DICE: "The party wins through, at a price.", ROUTED: "The party is routed."}
    return Told(endings.get(event.result, f"The party comes out of it {event.result}."), "")


@tell.register
def _ending(event: ev.JourneyEnding, address: Address) -> Told:
    return Told(
        _ENDINGS[event.outcome],
        "" if event.dc is None else f"The saves at Journey's End are at DC {event.dc}.",
    )


@tell.register
def _arrival(event: ev.ArrivalRolled, address: Address) -> Told:
    rolls = f"{event.who or 'With no Sentry, the party'} rolls {_faces(event.faces)} for Arrival"
    result = f"{event.arrival}. {event.says}"
    if event.danger:
        # The party may not see it coming, so the GM decides how it is told.
        choice = "The danger is yours to choose: a fight, a hazard or a turn in the story."
        return Told(f"{rolls}.", f"{result} {choice}")
    return Told(f"{rolls}: {result}", "")


@tell.register
def _ended(event: ev.JourneyEnded, address: Address) -> Told:
    if event.outcome == "catastrophe":
        return Told("", "Who is lost, maimed or taken is yours to say.")
    return Told("", "The journey is over. Any reward, in experience or in the story, is yours to give.")
