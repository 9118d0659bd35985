"""Where events become English.

This is also the list of what the players perceive: an event is theirs only if it has words to read
aloud, and those words use nothing but what the party could know, placed where it believes that it is.
"""

from collections.abc import Callable
from functools import singledispatch
from typing import NamedTuple, TypeAlias

from travel import events as ev
from travel.hexes import MILES_PER_HEX, Hex, bearing, distance
from travel.party.checks import FIRST_AID, SHELTER, SUCCESS
from travel.rules.daily import CLEAR
from travel.surroundings import Site
from travel.wording import COMPASS, counted, listed, money, tallied

Address: TypeAlias = Callable[[Hex], str]


class Told(NamedTuple):
    aloud: str = ""
    gm: str = ""
    """What the GM is told besides."""


class Account(NamedTuple):
    """An event as someone would tell it. One that they did not perceive has no words."""

    address: str
    words: str


Witness: TypeAlias = Callable[[ev.Event], Account]

_SIZES = {1: "village", 2: "town", 3: "city"}
_RESULTS = ("failure", "mixed", "success")
_HALTS = {
    "rest": "You spend the day resting.",
    "search": "You spend the day searching the country round about.",
    "storm": "You wait out the storm.",
    "tending": "You cannot go on with one of you senseless, and spend the day tending them.",
    "recovering": "You are too worn to go on, and spend the day recovering.",
    "casting about": "You cast about for a landmark.",
    "camp": "You go no further today.",
    "hard going": "There is no getting on over such ground in this weather, and you stay in camp.",
    "gathering": "With the packs empty, you give the whole day to finding food.",
}
_COUNTRY = {
    ("Grasslands", "Plains"): "open grassland", ("Grasslands", "Tundra"): "tundra",
    ("Dark Forest", "Jungle"): "jungle", ("Tranquil Forest", ""): "quiet woods",
    ("Lake", ""): "lake country", ("Canyon", ""): "canyon country", ("River", ""): "the river valley",
    ("Sea", ""): "open water", ("Mountains", ""): "the mountains", ("Hills", ""): "the hills",
    ("Swamp", ""): "marsh", ("", "Snow & Ice"): "snow and ice",
}  # fmt: skip
_PLAIN_TRIES = {
    SHELTER: ("finds no shelter", "finds poor shelter", "finds good shelter"),
    FIRST_AID: ("tries first aid, in vain", "gives first aid", "gives first aid"),
}
_BEARINGS = {
    "navigator": "The landmarks do not fit, and you work out why",
    "road": "You strike a road where you expected none",
    "site": "You come on a place that should not be here",
    "coast": "The coast is not where you expected it",
    "meeting": "You compare maps",
}
_DISCOVERIES = {
    "sight": "You come to {}.",
    "rumour": "Following the rumour, you find {}.",
    "scout": "Your scout comes back with news of {}.",
    "search": "Your search turns up {}.",
    "trail": "You know what to look for, and find {}.",
}
_CONDITIONS = {
    "afflicted": "The strain tells, and leaves {who} afflicted: {affliction}.",
    "mending": "{who} is on the mend, and no longer hindered.",
    "relapsed": "{who} relapses: {affliction}.",
    "healed": "{who} is over an old hurt.",
    "dying": "{who} collapses, and is dying.",
    "stable": "{who} will live, for now.",
    "unconscious": "{who} is unconscious.",
    "awake": "{who} comes round.",
    "dead": "{who} is dead.",
    "sick": "{who} falls sick{days}.",
    "well": "{who} is well again.",
    "lame": "{who} is lame{days}.",
    "sound": "{who} is sound again.",
}
_ROSTER = {
    "joined": "{who}{kind} joins the party.",
    "left": "The party parts with {who}.",
    "mounted": "{who} rides {what}.",
    "dismounted": "{who} goes on foot.",
    "boarded": "You go aboard a {thing}.",
    "disembarked": "You leave the {thing}.",
    "invented": "{what} is now an activity.",
}
_WARNINGS = {
    "load": "Overloaded: {need} bulk, with room for {have}. Expect half speed, a bane and hourly stress.",
    "food": "Food may run short: {have} supplies, where {need} are enough nine times in ten.",
    "water": "Water may run short: {have} carried, against about {need} for the longest dry stretch.",
}


def signed(terms: ev.Terms) -> str:
    return ", ".join(f"{amount:+} {cause}" for cause, amount in terms)


def named(site: Site) -> str:
    """For the GM."""
    return site.name if site.name == site.kind else f"{site.name} ({site.kind.lower()})"


def _spoken(site: Site) -> str:
    """A wild site is told by its description: to know it for a hideout or a lair may take a closer look."""
    size = _SIZES.get(site.rank)
    return f"the {size} of {site.name}" if size and not site.name.startswith("The ") else site.name


def _thrown(sides: int, faces: tuple[int, ...], target: int, successes: int) -> str:
    if not faces:
        return "no dice to roll: failure"
    return (
        f"{len(faces)}d{sides} vs {target}: {', '.join(map(str, faces))}, {_RESULTS[min(successes, SUCCESS)]}"
    )


def _truly(event: ev.Event, address: Address) -> str:
    return "" if event.place == event.believed else f"They are truly at {address(event.place)}."


@singledispatch
def tell(event: ev.Event, address: Address) -> Told:
    """The words for one event. `address` writes a place."""
    raise NotImplementedError(type(event))


@tell.register
def _stress(event: ev.StressChanged, address: Address) -> Told:
    return Told(f"{event.who}: {event.amount:+} stress ({event.cause}), now {event.total}.")


@tell.register
def _exhaustion(event: ev.ExhaustionChanged, address: Address) -> Told:
    return Told(f"{event.who}: {event.amount:+} exhaustion ({event.cause}), now {event.total}.")


@tell.register
def _supplies(event: ev.SuppliesChanged, address: Address) -> Told:
    return Told(f"Supplies {event.amount:+} ({event.cause}), now {event.total}.")


@tell.register
def _water(event: ev.WaterChanged, address: Address) -> Told:
    return Told(f"Water {event.amount:+} ({event.cause}), now {event.total}.")


@tell.register
def _doom(event: ev.DoomChanged, address: Address) -> Told:
    return Told(gm=f"Doom {event.amount:+} ({event.cause}), now {event.total}.")


@tell.register
def _began(event: ev.Began, address: Address) -> Told:
    verb = "stands" if len(event.members) == 1 else "stand"
    return Told(
        f"{listed(event.members)} {verb} ready.",
        f"They are at {address(event.place)} ({event.biome.lower()}).",
    )


@tell.register
def _set_out(event: ev.SetOut, address: Address) -> Told:
    if event.goal is None:
        return Told(f"You set out to the {COMPASS[event.direction]}.")
    where = address(event.goal)
    goal = f"{event.goal_name} ({where})" if event.goal_name else where
    planned = f"The way to {goal} is {event.miles} miles: {counted(event.days, 'day')} in fair weather."
    way = (
        f" for {event.goal_name}"
        if event.goal_known
        else event.bearing and f" to the {COMPASS[event.bearing]}"
    )
    return Told(f"You set out{way}.", planned if event.miles else "")


@tell.register
def _warned(event: ev.Warned, address: Address) -> Told:
    return Told(gm=_WARNINGS[event.about].format(have=event.have, need=event.need))


def wind_of(event: ev.Dawn) -> str:
    return f" The wind is from the {COMPASS[event.wind]}." if event.wind else ""


@tell.register
def _dawn(event: ev.Dawn, address: Address) -> Told:
    severity = "" if event.severity == CLEAR else f" ({event.severity.lower()})"
    return Told(f"Weather: {event.weather.lower().replace('&', 'and')}{severity}.{wind_of(event)}")


@tell.register
def _halted(event: ev.Halted, address: Address) -> Told:
    indoors = event.lodged and event.why == "storm"
    return Told("You wait out the storm indoors." if indoors else _HALTS[event.why])


@tell.register
def _marching_order(event: ev.MarchingOrder, address: Address) -> Told:
    ranks: dict[str, list[str]] = {}
    for who, position, activity in event.ranks:
        ranks.setdefault(position, []).append(f"{who} ({activity.lower() or 'idle'})")
    return Told(f"Marching order: {'; '.join(f'{rank}, {listed(names)}' for rank, names in ranks.items())}.")


@tell.register
def _attempted(event: ev.Attempted, address: Address) -> Told:
    result, doing = min(event.successes, SUCCESS), event.activity.lower()
    gain, cost = event.texts[0] or f"does well at {doing}", event.texts[1] or "pays a price for it"
    usual = (f"tries {doing} in vain, and {cost}", f"{gain}, but {cost}", gain)
    arithmetic = _thrown(event.sides, event.faces, event.target, event.successes)
    return Told(
        f"{event.who} {_PLAIN_TRIES.get(event.activity, usual)[result]}.",
        f"{event.who}, {doing}: {arithmetic}.",
    )


@tell.register
def _navigated(event: ev.Navigated, address: Address) -> Told:
    roll = "Nobody navigates"
    if event.who:
        thrown = _thrown(event.sides, event.faces, event.target, event.successes)
        roll = f"{event.who}, navigating in secret: {thrown}"
    course = {0: "On course", -1: "The party veers left, unawares", 1: "The party veers right, unawares"}
    return Told(gm=f"{roll}. {course[event.veer]}.")


@tell.register
def _gathered(event: ev.Gathered, address: Address) -> Told:
    doing = event.activity.lower()
    return Told(
        f"{event.who} goes {doing}, and finds {event.find or 'nothing'}.",
        f"{event.who}, {doing}: {event.total} on the table.",
    )


@tell.register
def _checked(event: ev.Checked, address: Address) -> Told:
    verb, purpose = "bears" if event.total >= event.difficulty else "is worn down by", event.purpose.lower()
    return Told(
        f"{event.who} {verb} the {purpose}.",
        f"{event.who}, {purpose}: {event.total} vs DC {event.difficulty}.",
    )


def country(event: ev.Entered) -> str:
    keys = (event.biome, event.landscape), ("", event.landscape), (event.biome, "")
    return next((_COUNTRY[key] for key in keys if key in _COUNTRY), event.biome.lower())


@tell.register
def _entered(event: ev.Entered, address: Address) -> Told:
    return Told(f"You come into {country(event)}{' by road' * (event.by == 'road')}.", _truly(event, address))


@tell.register
def _travelled(event: ev.Travelled, address: Address) -> Told:
    legs = []
    for ((where, base), *terms), miles in [leg for leg in event.legs if leg[1]] or event.legs:
        pace = ", ".join(filter(None, (f"{base} mi {where}", signed(tuple(terms)))))
        total = f" = {base + sum(amount for _, amount in terms)}" if terms else ""
        legs.append(f"{pace}{total} a day, for {miles} mi")
    aloud = f"You make {counted(event.amount, 'mile')}." if event.amount else "You make no headway."
    return Told(aloud, f"Pace: {'; then '.join(legs)}.")


@tell.register
def _found_bearings(event: ev.FoundBearings, address: Address) -> Told:
    miles = distance(event.mistaken_for, event.believed) * MILES_PER_HEX
    way = COMPASS.get(bearing(event.mistaken_for, event.believed))
    return Told(
        f"{_BEARINGS[event.by]}: you are {miles} miles {way} of where you thought. You mend your map.",
        f"They are at {address(event.believed)}, not {address(event.mistaken_for)}.",
    )


@tell.register
def _discovered(event: ev.Discovered, address: Address) -> Told:
    return Told(
        _DISCOVERIES[event.by].format(_spoken(event.site)),
        f"Found at {address(event.place)}: {named(event.site)}.",
    )


@tell.register
def _reached(event: ev.Reached, address: Address) -> Told:
    return Told(f"You come to {event.site.name}.")


@tell.register
def _missed(event: ev.Missed, address: Address) -> Told:
    return Told(gm=f"Unnoticed at {address(event.place)}: {named(event.site)}.")


@tell.register
def _searched(event: ev.Searched, address: Address) -> Told:
    return Told("Nothing else is hidden here." if event.amount else "You find nothing new.")


@tell.register
def _heard(event: ev.Heard, address: Address) -> Told:
    rumour = event.rumour
    return Told(rumour.text, f"Heard in {event.settlement}: the rumour of {rumour.name} is {rumour.truth}.")


@tell.register
def _directed(event: ev.Directed, address: Address) -> Told:
    roads = [f"{name} is {miles} miles to the {COMPASS[way]}" for name, way, miles in event.neighbours]
    return Told(f"Anyone here can tell you the roads: {listed(roads)}.")


@tell.register
def _disproved(event: ev.Disproved, address: Address) -> Told:
    return Told(f"There is no sign of {event.name} where the tale put it, and you strike it off your map.")


@tell.register
def _turned_back(event: ev.TurnedBack, address: Address) -> Told:
    return Told(
        f"To go on would be the death of someone. You give up your goal, and make for {event.refuge}.",
        f"The party turns back to {address(event.refuge_at)}.",
    )


@tell.register
def _prized(event: ev.Prized, address: Address) -> Told:
    return Told(f"{event.who} also finds {event.what}.", f"{event.who}'s find is worth {event.amount} gp.")


@tell.register
def _paid(event: ev.Paid, address: Address) -> Told:
    change = event.amount or 0
    deed = f"You {'pay' if change < 0 else 'get'} {money(abs(change))} for {event.what}."
    return Told(
        f"{deed} The purse holds {money(event.total)}."
        if event.what
        else f"The purse holds {money(event.total)}."
    )


@tell.register
def _recounted(event: ev.Recounted, address: Address) -> Told:
    return Told(event.aloud, event.gm)


@tell.register
def _no_news(event: ev.NoNews, address: Address) -> Told:
    return Told(f"Nobody in {event.settlement} has anything new to tell.")


@tell.register
def _arrived(event: ev.Arrived, address: Address) -> Told:
    truly = _truly(event, address)
    return Told(
        "You have reached shelter." if event.refuge else "You have reached your goal.",
        truly and f"They only think so. {truly}",
    )


@tell.register
def _not_there(event: ev.NotThere, address: Address) -> Told:
    aloud = "You should be there by now, yet there is no sign of the place. You are lost."
    return Told(aloud, _truly(event, address))


@tell.register
def _disoriented(event: ev.Disoriented, address: Address) -> Told:
    aloud = "This is not the country that your map shows. You are lost."
    return Told(aloud, _truly(event, address))


@tell.register
def _vanished(event: ev.Vanished, address: Address) -> Told:
    return Told(f"Nothing is left of {event.name}.")


@tell.register
def _camped(event: ev.Camped, address: Address) -> Told:
    if event.lodging:
        return Told(f"You {'sleep' if event.stayed else 'take lodgings'} in {event.lodging}.")
    truly = _truly(event, address)
    aloud = (
        "You spend the night at sea."
        if event.afloat
        else "You stay in camp."
        if event.stayed
        else "You make camp."
    )
    return Told(aloud, truly and f"Lost. {truly}")


@tell.register
def _condition(event: ev.Condition, address: Address) -> Told:
    days = f" for {counted(event.amount, 'day')}" if event.amount else ""
    aloud = _CONDITIONS[event.change].format(who=event.who, affliction=event.affliction.lower(), days=days)
    return Told(aloud, event.affliction and f"{event.who}, {event.affliction}: {event.change}.")


@tell.register
def _complicated(event: ev.Complicated, address: Address) -> Told:
    secret = "" if event.text or event.foes else " The players are not told."
    return Told(event.text, f"Complication: {event.complication}, for {event.price} doom.{secret}")


@tell.register
def _delved(event: ev.Delved, address: Address) -> Told:
    return Told(
        f"You spend {counted(event.amount or 0, 'minute')} inside.", f"The place is {event.danger.lower()}."
    )


@tell.register
def _roster(event: ev.Roster, address: Address) -> Told:
    thing = event.what.lower()
    return Told(
        _ROSTER[event.change].format(
            who=event.who, what=event.what, thing=thing, kind=thing and f" ({thing})"
        )
    )


@tell.register
def _revised(event: ev.Revised, address: Address) -> Told:
    values = [f"{what} {new or 'none'}" + f" (was {old})" * bool(old) for what, old, new in event.values]
    parts = (("now has", values), ("gains", tallied(event.gained)), ("no longer has", tallied(event.lost)))
    return Told(" ".join(f"{event.who} {verb} {listed(things)}." for verb, things in parts if things))


@tell.register
def _parted(event: ev.Parted, address: Address) -> Told:
    verb = "leaves" if len(event.names) == 1 else "leave"
    return Told(f"{listed(event.names)} {verb} the party, to travel as {event.party}.")


@tell.register
def _merged(event: ev.Merged, address: Address) -> Told:
    return Told(f"You are joined by {event.party}: {listed(event.names)}.")


@tell.register
def _moved(event: ev.Moved, address: Address) -> Told:
    if event.unawares:
        return Told(gm=_truly(event, address))
    aloud = f"You step through to another plane: {event.plane}." if event.plane else "You are somewhere else."
    return Told(aloud, _truly(event, address) or f"They are now at {address(event.place)}.")


@tell.register
def _overruled(event: ev.Overruled, address: Address) -> Told:
    return Told(f"{event.who or 'The party'} {event.what}.")


@tell.register
def _stopped(event: ev.Stopped, address: Address) -> Told:
    return Told(gm=event.detail)
