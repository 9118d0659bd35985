"""A journey's events in words.

What is read aloud is the story. Addresses, dice and the names of rules are the GM's; so are the Difficulty
and the number of encounters, which come from land that the party may not have seen.
"""

from collections.abc import Sequence

from travel.hexes import Hex
from travel.journey import events as ev
from travel.journey.aid import FOCUS_DIE, HOPE, INSPIRATION, RESOLVE, SUPPLY_DIE
from travel.journey.d20 import written
from travel.journey.fights import BY_DICE, ROUTED
from travel.rules.journey import Ending, Rest, Role, Tier
from travel.text.encounter_english import briefing, trail
from travel.text.english import Address, Told, tell
from travel.wording import listed

_TIERS: dict[Tier, str] = {
    "all": "all pass",
    "most": "most pass",
    "few": "half or fewer pass",
    "none": "none pass",
}
_RESULTS = {
    "great success": "{who} could not have done better.",
    "success": "{who}'s efforts pay off.",
    "failure": "{who}'s efforts come to nothing.",
    "great failure": "It goes badly wrong for {who}.",
    "barred": "After the failed theft, {who} has to lie low.",
    "refused": "The friend will not come on so dangerous a trip.",
}
_DUTIES: dict[Role, str] = {
    "Leader": "lead the party",
    "Outrider": "find the way",
    "Quartermaster": "look after the stores",
    "Sentry": "keep watch",
}
_AIDS = {
    SUPPLY_DIE: "{who} is handed just the thing from the packs.",
    FOCUS_DIE: "A word of warning steadies {who}.",
    RESOLVE: "Urged on, {who} tries again.",
    INSPIRATION: "{who} has an idea, and tries again.",
    HOPE: "{who} thinks of home, and tries again.",
}
_RESTS: dict[Rest, str] = {"short": "a breather", "long": "a long, sound sleep"}
_FELT: dict[ev.Tally, tuple[str, str]] = {
    "Supply Dice": ("There is spare kit in the packs.", "There is less spare kit now."),
    "Supply Die": ("The spare kit is of the best.", "The spare kit is poor stuff."),
    "Focus Dice": ("The watch is fresh and keen.", "The watch is a little wearier."),
    "Hope": ("Hope stirs in the party.", "Home feels further away."),
    "Inspiration": ("{who} take{s} heart.", "The spark goes out of {who}."),
    "Hit Dice": ("{who} feel{s} hardier.", "{who} feel{s} drained."),
    "temporary hit points": ("{who} feel{s} ready for anything.", "The fresh vigour leaves {who}."),
}
"""A gain and a loss of each thing that the players may know of."""
_EFFORTS = {
    "Animal Handling": "coaxes the animals",
    "Cook's Tools": "gets out the pots",
    "Deception": "tries a bluff",
    "Insight": "takes stock",
    "Investigation": "looks into it",
    "Medicine": "sees to the hurt",
    "Perception": "looks and listens",
    "Performance": "strikes up a song",
    "Stealth": "moves softly",
    "Survival": "reads the land",
    "strength": "heaves",
    "dexterity": "tries a light touch",
    "constitution": "digs deep",
    "intelligence": "thinks hard",
    "wisdom": "tries to keep a clear head",
    "charisma": "does the talking",
}
"""A roll as it is seen, by its skill or else its ability. None says how it turns out."""
_ENDINGS: dict[Ending, str] = {
    "arrived": "The journey is at its end.",
    "abandoned": "The party gives up the journey.",
    "catastrophe": "The party is broken, and the journey ends in catastrophe.",
}
_EDGES = {1: " with advantage", 0: "", -1: " with disadvantage"}


def _faces(faces: Sequence[int]) -> str:
    return listed([str(face) for face in faces])


def _so_far(passed: bool) -> str:
    """Not yet a verdict, since a die or a reroll may still be spent."""
    return "enough" if passed else "short"


def _name_alone(label: str, place: Hex, address: Address) -> str:
    """From "Ashford (01.01)", or nothing from "01.01"."""
    return "" if label == address(place) else label.removesuffix(f" ({address(place)})")


def _dc(dc: int | None) -> str:
    return "" if dc is None else f"DC {dc}."


@tell.register
def _began(event: ev.JourneyBegan, address: Address) -> Told:
    parts = " + ".join(f"{amount} {cause}" for cause, amount in event.difficulty)
    total = sum(amount for _, amount in event.difficulty)
    origin = _name_alone(event.origin, event.believed, address)
    goal = _name_alone(event.goal_name, event.goal, address)
    return Told(
        f"You make ready for a journey{f' from {origin}' * bool(origin)}{f' to {goal}' * bool(goal)}.",
        f"From {event.origin} to {event.goal_name}: {event.miles} miles. "
        f"Journey Difficulty {total} ({parts}).",
    )


@tell.register
def _role(event: ev.RoleTaken, address: Address) -> Told:
    holders, note = listed(event.holders), ", as a secondary role" * event.secondary
    return Told(
        f"{holders or 'Nobody'} will {_DUTIES[event.role]}.", f"{event.role}: {holders or 'nobody'}{note}."
    )


@tell.register
def _preparing(event: ev.Preparing, address: Address) -> Told:
    notes = ", ".join(filter(None, (event.detail, _dc(event.dc).rstrip("."))))
    return Told(
        f"{event.who} {event.deed}." if event.deed else f"{event.who} has an errand: {event.preparation}.",
        f"{event.who}'s preparation: {event.preparation}" + (f" ({notes})." if notes else "."),
    )


@tell.register
def _prepared(event: ev.Prepared, address: Address) -> Told:
    return Told(_RESULTS[event.result].format(who=event.who), "")


@tell.register
def _departed(event: ev.Departed, address: Address) -> Told:
    return Told(
        "All is ready, and each of you takes up your duty.",
        f"The Group Travel Test is at DC {event.difficulty}, the Journey Difficulty. "
        f"Encounters before the test: {event.encounters}.",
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
    ability, skill = event.test
    return Told(
        f"{event.who} {_EFFORTS.get(skill) or _EFFORTS[ability]}.",
        f"{who}, {test}: {rolled}{terms} = {event.amount}, {_so_far(event.passed)}.",
    )


@tell.register
def _aided(event: ev.Aided, address: Address) -> Told:
    result = f"{event.amount}, {_so_far(event.passed)}"
    return Told(
        _AIDS.get(event.aid, "{who} remembers some advice, and tries again.").format(who=event.who),
        f"{event.aid} for {event.who}: rolls {_faces(event.faces)}, which makes {result}.",
    )


@tell.register
def _swapped(event: ev.Swapped, address: Address) -> Told:
    return Told(
        f"{event.helper} covers for {event.who}.", f"The {event.role}'s success counts for {event.who} too."
    )


@tell.register
def _vacant(event: ev.Vacant, address: Address) -> Told:
    return Told(f"There is nobody to {_DUTIES[event.role]}.", f"With no {event.role}, that test fails.")


@tell.register
def _led(event: ev.Led, address: Address) -> Told:
    return Told(f"{event.who} {'has the measure of it' if event.passed else 'misjudges it'}.", "")


@tell.register
def _group(event: ev.GroupTested, address: Address) -> Told:
    failed = tuple(dict.fromkeys(event.failed))
    if event.tier in ("all", "none"):
        verdict = f"{'Everyone' if event.tier == 'all' else 'Nobody'} is equal to it."
    elif failed:
        verdict = f"{listed(failed)} struggle{'s' * (len(failed) == 1)}."
    else:
        verdict = "Not everything goes as it should."
    return Told(verdict, f"{event.amount} of {event.rolled}: {_TIERS[event.tier]}.")


@tell.register
def _benefited(event: ev.Benefited, address: Address) -> Told:
    holders = "everyone" if event.everyone else listed(event.holders)
    return Told(
        event.aloud or f"It leaves its mark on {holders}.", f"{event.benefit}, for {holders}: {event.says}."
    )


@tell.register
def _lapsed(event: ev.Lapsed, address: Address) -> Told:
    if event.warded:
        return Told(
            f"{event.who} has the strength to shrug it off.",
            f"{event.who} is spared a level of exhaustion ({event.benefit}).",
        )
    return Told(f"{event.who}'s luck has run out.", f"{event.who} loses the benefit of {event.benefit}.")


@tell.register
def _tallied(event: ev.Tallied, address: Address) -> Told:
    amount, who = event.amount or 0, listed((event.who, *event.others))
    felt = _FELT.get(event.what, ("", ""))[amount < 0]
    return Told(felt.format(who=who, s="s" * (not event.others)), _count(event, who, amount))


def _count(event: ev.Tallied, who: str, amount: int) -> str:
    what = f"{event.what[0].upper()}{event.what[1:]}"
    if event.what in ("Journey Difficulty", "encounters"):
        left = f"{event.total} to come" if event.what == "encounters" else f"now {event.total}"
        return f"{what} {amount:+} ({event.cause}): {left}."
    if event.what == "Supply Die":
        return f"Each Supply Die is now a d{event.total}."
    if event.what == "Inspiration":
        verb = "gain" if amount > 0 else "spend" if event.cause == "spent" else "lose"
        return f"{who} {verb}{'' if event.others else 's'} Inspiration."
    change = f" ({amount:+})" * (amount != event.total)
    return f"{what}{f' of {who}' * bool(who)}: {event.total}{change}."


@tell.register
def _narrated(event: ev.Narrated, address: Address) -> Told:
    return Told(event.text, event.note)


@tell.register
def _rested(event: ev.Rested, address: Address) -> Told:
    who = listed(event.holders) or "Everyone"
    more = ", with time for Campcraft" if event.campcraft else ""
    return Told(
        f"{who} get{'s' * (len(event.holders) < 2)} {_RESTS[event.length]}.",
        f"That is a {event.length.title()} Rest{more}.",
    )


@tell.register
def _crafted(event: ev.Crafted, address: Address) -> Told:
    return Told("", f"{event.who}'s Campcraft: {event.craft}.")


@tell.register
def _hit_dice(event: ev.HitDiceSpent, address: Address) -> Told:
    return Told(
        f"{event.who} binds up some wounds.",
        f"{event.who} rolls {_faces(event.faces)} on Hit Dice, and may heal {event.amount} hit points.",
    )


@tell.register
def _path(event: ev.PathFound, address: Address) -> Told:
    first, second = event.offered
    choice = "both ways lead to" if first == second else f"of {first} and {second}, picks"
    return Told(
        f"{event.who} ranges ahead, and comes back with a way to go.",
        f"{event.who} uses Find the Path: {choice} {event.chosen}.",
    )


@tell.register
def _encountered(event: ev.Encountered, address: Address) -> Told:
    heading = f"Encounter {event.amount}, in {address(event.place)}: {event.encounter}, DC {event.dc}."
    heading = f"{heading} {event.tie}".rstrip()
    if event.band is None:
        return Told(event.scene, heading)
    return Told(event.scene + trail(event.band), f"{heading}\n{briefing(event.band, address)}")


@tell.register
def _met(event: ev.Met, address: Address) -> Told:
    return Told("", f"The party's way: {event.way}. {_dc(event.dc)}".rstrip())


@tell.register
def _quickened(event: ev.Quickened, address: Address) -> Told:
    return Told(
        f"A shout puts {event.who} on guard.", f"A Focus Die adds {event.amount} to {event.who}'s initiative."
    )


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
    if event.danger:
        # The party may not see it coming, so the GM decides how it is told.
        choice = "The danger is yours to choose: a fight, a hazard or a turn in the story."
        return Told(
            f"{event.who or 'The party'} looks about.", f"{rolls}: {event.arrival}. {event.says} {choice}"
        )
    return Told(event.says, f"{rolls}: {event.arrival}.")


@tell.register
def _ended(event: ev.JourneyEnded, address: Address) -> Told:
    if event.outcome == "catastrophe":
        return Told("", "Who is lost, maimed or taken is yours to say.")
    return Told("", "The journey is over. Any reward, in experience or in the story, is yours to give.")
