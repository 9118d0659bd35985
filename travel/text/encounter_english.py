"""The words for encounters. What is read aloud is only what the party can see of them."""

import re
from fractions import Fraction

from msgspec.structs import replace

from travel import events as ev
from travel.surroundings import Creature
from travel.text.english import Address, Told, named, tell
from travel.wording import COMPASS

_HOURS = (
    "Early in the morning",
    "In the middle of the morning",
    "Toward noon",
    "In the afternoon",
    "Late in the day",
)
_WATCHES = {-1: "Soon after dark", -2: "In the dead of night"}
_LAST_WATCH = "In the last of the night"
_OPENINGS: dict[ev.First, str] = {
    "party": "{when}, {who} spots {them} {far}{doing}. You have not been seen.",
    "both": "{when}, {who} spots {them} {far}{doing}, and is seen in the same moment.",
    "they": "{when}, you find {them} {far}, already watching you.",
    "neither": "{when}, you and {them} are {feet} feet apart before anyone knows it.",
}
_FIRST: dict[ev.First, str] = {
    "party": "The party sees first, and can hide or surprise",
    "both": "Each side sees the other",
    "they": "They see first, and can surprise",
    "neither": "Both sides are startled",
}
_ENDINGS: dict[ev.Went, str] = {
    "talked": "You exchange a few words, and part.",
    "avoided": "You keep your distance, and nothing comes of it.",
    "fought": "It comes to a fight.",
    "fled": "You run for it.",
}
_OF_THE_PARTY = re.compile(r"\b(you|your|yours|traveller|traveller's|travellers|intruders|camp|passers-by)\b")
_OF_MANY = {"its": "their", "itself": "themselves"}
_OF_ONE = re.compile(r"\b(its|itself)\b")


def rating(cr: float) -> str:
    return str(Fraction(cr).limit_denominator(8))


def numbers(creature: Creature) -> str:
    line = f"CR {rating(creature.cr)}, AC {creature.ac}, {creature.hp} hp, speed {creature.speed}, "
    line += f"morale {creature.morale}."
    return " ".join([line, *(f"{part}." for part in (creature.attacks, creature.powers) if part)])


def _lower(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:]


def _activity(band: ev.Band) -> str:
    doing = _lower(band.doing)
    if band.count == 1:
        return doing.replace("their ", "its " if band.denizen.creature.sort != "people" else "their ")
    return "one of them " * bool(_OF_ONE.search(doing)) + doing


def briefing(band: ev.Band, address: Address, *more: str) -> str:
    """What the GM needs to run them, a line for each thing."""
    creature, lair = band.denizen.creature, band.denizen.lair
    lines = [f"{creature.name} x{band.count}: {band.threat} for this party. {numbers(creature)}", *more]
    wants = _OF_ONE.sub(lambda word: _OF_MANY[word[0]], creature.wants) if band.count > 1 else creature.wants
    aims = ("Doing", _activity(band)), ("Wants", wants)
    lines.append(" ".join(f"{label}: {_lower(text)}." for label, text in aims if text))
    if lair:
        clue = (
            ""
            if band.lair_known
            else " The party is on its trail, and will find it on entering that hex or searching it."
        )
        lines.append(f"From {named(lair)}, at {address(band.denizen.lair_at)}.{clue}")
    return "\n".join(filter(None, lines))


def trail(band: ev.Band, night: bool = False) -> str:
    if not band.denizen.lair or band.lair_known:
        return ""
    way = f"the {COMPASS[band.bearing]}" if band.bearing else "somewhere close by"
    return f" {'By daylight there will be' if night else 'There are'} tracks to follow, from {way}."


def _doing(event: ev.Meeting) -> str:
    band = event.band
    if not band.doing or band.denizen.creature.disguised or event.murky or _OF_THE_PARTY.search(band.doing):
        return ""
    return f", {_activity(band)}"


@tell.register
def _meeting(event: ev.Meeting, address: Address) -> Told:
    band, hour = event.band, event.hour
    creature = band.denizen.creature
    when = _WATCHES.get(hour, _LAST_WATCH) if hour < 0 else _HOURS[min(hour // 2, len(_HOURS) - 1)]
    if not event.reaction:
        notices = f"{event.who} notices something" if event.who else "there is something to be seen"
        aloud = f"{when if hour >= 0 else 'At first light'}, {notices}: {_lower(creature.sign)}.{trail(band)}"
        return Told(
            aloud, "Only a sign, for those who would follow it. " + briefing(replace(band, doing=""), address)
        )
    aloud = _OPENINGS[event.first].format(
        when=when,
        who=event.who,
        them=creature.seen(band.count),
        far=f"{event.feet} feet off",
        feet=event.feet,
        doing=_doing(event),
    )
    watch = "" if hour >= 0 else f" {event.who} has the watch." if event.who else " Nobody has the watch."
    opening = (
        f"{event.reaction.capitalize()}: {event.says}. {_FIRST[event.first]}, at {event.feet} feet.{watch}"
    )
    return Told(aloud + trail(band, hour < 0), briefing(band, address, opening))


@tell.register
def _ended(event: ev.MeetingEnded, address: Address) -> Told:
    return Told(_ENDINGS[event.went], event.note and f"Of the meeting with {event.creature}: {event.note}")
