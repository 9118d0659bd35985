"""A week's turn: marks run out, each faction rolls against its foe, rulers die and new factions rise."""

from msgspec.structs import replace

from worldgen.places.draws import Draws
from worldgen.society.powers import schema
from worldgen.society.powers.course import Course
from worldgen.society.powers.founding import CAMPERS, has_prey, new_faction
from worldgen.society.powers.model import WEEK, Faction, Pace
from worldgen.society.powers.schemes import advance, answer, choose, foe_in, give_up, is_open

_ROLLS = {"slow": (1, 0), "steady": (1, 1), "brisk": (2, 2)}
"""A faction's, in odd and even weeks."""
_TO_ADVANCE = 4
"""On a d6, with one added if it is stronger than its foe, and one taken off if it is weaker."""
_ROUSED_AFTER = 3 * WEEK
_WEEKS_OF_A_REIGN, _WEEKS_TO_RISE = 800, 30
"""On average."""
_DEATHS = (
    "died in the night, of nothing worse than age",
    "was thrown from a horse, and did not get up",
    "caught a chill at a wedding, and was dead in a week",
    "died after a dinner at which nobody else had the eels",
)


def begin(course: Course) -> None:
    """Every faction is already at work on the first day."""
    draws = Draws(course.dice.stream("first schemes"))
    for faction in course.living:
        faction = choose(course, faction, draws)
        course.change(faction, progress=draws.below(max(1, faction.steps // 3)))


def take_turn(course: Course, pace: Pace) -> None:
    course.number, course.news = course.number + 1, []
    if pace == "still":
        course.marks = [
            replace(each, until=each.until and each.until + WEEK)
            for each in course.marks
            if each.until is None or each.until >= course.day
        ]
        return
    _let_marks_pass(course)
    dice = course.dice.stream("turn", course.number)
    for faction_id in [each.faction_id for each in course.living]:
        draws = Draws(dice.stream(faction_id))
        for _ in range(_ROLLS[pace][course.number % 2]):
            _act(course, course.factions[faction_id], draws)
        if course.factions[faction_id].kind == "crown" and not draws.below(_WEEKS_OF_A_REIGN):
            _succession(course, course.factions[faction_id], draws)
    draws = Draws(dice.stream("rising"))
    if not draws.below(_WEEKS_TO_RISE):
        _rise(course, draws)


def _let_marks_pass(course: Course) -> None:
    for mark in course.marks:
        if mark.until == course.day and (passes := schema.marks()[mark.kind].passes):
            passes = (
                course.wording(course.factions[mark.faction_id])
                .about(f"{mark.locale_id} {mark.since}")
                .sentences(passes)
            )
            cause = f"The work of <faction> on day {mark.since} has run its course."
            course.tell(
                f"no longer {mark.kind}", course.factions[mark.faction_id], mark.locale_id, passes, cause
            )
    course.marks = [each for each in course.marks if each.holds_on(course.day)]


def _act(course: Course, faction: Faction, draws: Draws) -> None:
    scheme = schema.schemes().get(faction.scheme)
    if _is_roused(course, faction) and answer(course, faction, draws):
        return
    if faction.resting:
        course.change(faction, resting=faction.resting - 1)
    elif not faction.steps:
        choose(course, faction, draws)
    elif scheme and not is_open(course, faction, scheme, course.locale(faction.target)):
        give_up(course, faction)
    else:
        foe = foe_in(course, faction)
        edge = faction.strength - foe.strength if foe and not foe.ended else 0
        if draws.between(1, 6) + max(-1, min(1, edge)) >= _TO_ADVANCE:
            advance(course, faction, draws)


def _is_roused(course: Course, faction: Faction) -> bool:
    """A settlement's faction drops what it has not yet shown, to answer a fresh mark."""
    idle = not faction.steps or (bool(faction.scheme) and faction.progress < faction.steps // 3)
    idle = idle and not (faction.scheme and schema.schemes()[faction.scheme].needs)
    return (
        bool(faction.person_id)
        and idle
        and any(each.since == course.day - _ROUSED_AFTER for each in course.marks)
    )


def _succession(course: Course, crown: Faction, draws: Draws) -> None:
    heir = course.spare_name(crown.kind)
    text = f"<leader> of <seat> {draws.pick(_DEATHS)}. {heir} took the chair."
    rumour = f"<leader> of <seat> was murdered, and {heir} knows by whom."
    course.tell("succession", crown, crown.site_id, text, "Chance. It leaves <faction> weaker.", rumour)
    course.leave("succession", crown.site_id, crown, heir)
    course.change(course.strengthen(crown, -1), leader=heir, person_id=heir_id(crown.site_id, course.day))


def heir_id(site_id: str, day: int) -> str:
    return f"{site_id}/heir {day}"


def _rise(course: Course, draws: Draws) -> None:
    """In the place of one that a party has ended."""
    wild = [each for each in course.living if not each.person_id]
    if len(wild) >= sum(not each.person_id for each in course.roster.first.factions):
        return
    ruins = [
        each
        for each in course.roster.locales.values()
        if each.sort == "ruin" and course.stands(each) and not course.marks_on(each.locale_id)
    ]
    if ruins := [each for each in ruins if has_prey(each, course.roster.locales)]:
        kind = min(draws.shuffled(CAMPERS), key=[each.kind for each in wild].count)
        faction = add(course, kind, draws.pick(ruins).locale_id, draws)
        text = (
            "Smoke was seen at <seat>, and <agents> going in and out. The name of <leader> began to be heard."
        )
        course.tell(
            "risen",
            faction,
            faction.site_id,
            text,
            "There was room for <faction>.",
            "<seat> has a new master.",
        )


def add(course: Course, kind: str, site_id: str, draws: Draws) -> Faction:
    faction_id, taken = (
        f"{course.key}/{len(course.factions) + 1}",
        [each.name for each in course.factions.values()],
    )
    words = course.wording(next(iter(course.factions.values()))).about(faction_id)
    faction = course.factions[faction_id] = new_faction(
        faction_id, kind, site_id, course.spare_name(kind), words, draws, taken
    )
    if not course.locale(site_id).rank:
        course.leave("held", site_id, faction)
    return course.find_a_rival(faction)
