"""What a party's deeds, and the GM's edits, do to the factions."""

from worldgen.society.powers import schema
from worldgen.society.powers.course import Course
from worldgen.society.powers.model import Faction

_MOST_FEELING = 3
_WEEKS_TO_RECOVER = 8
_STEPS_LOST = 2
ATTITUDES = ("out for blood", "hostile", "wary", "indifferent", "well disposed", "friendly", "in their debt")


def attitude(faction: Faction, party: str) -> str:
    return ATTITUDES[faction.attitudes.get(party, 0) + _MOST_FEELING]


def feel(course: Course, faction: Faction, party: str, by: int) -> Faction:
    attitudes = course.factions[faction.faction_id].attitudes
    feeling = max(-_MOST_FEELING, min(_MOST_FEELING, attitudes.get(party, 0) + by))
    return course.change(faction, attitudes=attitudes | {party: feeling})


def _hurt(course: Course, faction: Faction, party: str, by: int) -> None:
    """Its rival is pleased."""
    feel(course, faction, party, -by)
    if rival := course.factions.get(faction.rival):
        feel(course, rival, party, 1)


def _holders(course: Course, site_id: str) -> list[Faction]:
    return [course.factions[each.faction_id] for each in course.marks_on(site_id) if each.kind == "held"]


def site_cleared(course: Course, site_id: str, party: str) -> None:
    for faction in _holders(course, site_id):
        _hurt(course, faction, party, 2)
        course.lift(course.marks_on(site_id))
        camps = [
            each.locale_id
            for each in course.marks
            if (each.kind, each.faction_id) == ("held", faction.faction_id) and each.holds_on(course.day)
        ]
        cause, rumour = "A party cleared it.", "A band of strangers killed a hundred <agents> at <target>."
        if faction.site_id != site_id:
            course.tell(
                "driven out", faction, site_id, "Adventurers drove <faction> out of <target>.", cause, rumour
            )
            course.rest(course.strengthen(faction, -1), _WEEKS_TO_RECOVER)
        elif camps and not schema.kinds()[faction.kind].mortal:
            text = f"Adventurers took <seat> from <faction>. The last of the <agents> fled to <@{camps[0]}>."
            course.tell("driven out", faction, site_id, text, cause, rumour)
            course.rest(faction, _WEEKS_TO_RECOVER)
            course.change(
                faction,
                site_id=camps[0],
                leader=course.spare_name(faction.kind),
                native=False,
                strength=1,
                notorious=0,
            )
        else:
            course.tell(
                "ended", faction, site_id, "Adventurers made an end of <faction>, at <seat>.", cause, rumour
            )
            course.end(faction)


def foes_beaten(course: Course, site_id: str, names: list[str], party: str) -> None:
    for faction in (each for each in course.living if each.site_id == site_id and each.leader in names):
        _hurt(course, faction, party, 3)
        cause, rumour = "A party dealt with its leader.", "<leader> is not dead, but only waiting."
        if schema.kinds()[faction.kind].mortal:
            course.tell(
                "ended", faction, site_id, "Adventurers made an end of <faction>, at <seat>.", cause, rumour
            )
            course.end(faction)
        else:
            heir = course.spare_name(faction.kind)
            text = f"Adventurers brought down <leader>. {heir} took over <faction>, and swore to find them."
            course.tell("new leader", faction, site_id, text, cause, rumour)
            course.rest(course.strengthen(faction, -1), _WEEKS_TO_RECOVER)
            course.change(faction, leader=heir, native=False, notorious=0)


def person_lost(course: Course, person_id: str, heir: tuple[str, str] | None) -> None:
    """`heir` is the id and name of another person there."""
    for faction in (each for each in course.living if each.person_id == person_id):
        if heir is None:
            course.tell(
                "ended", faction, faction.site_id, "<faction> did not outlive <leader>.", "Nobody was left."
            )
            course.end(faction)
        else:
            text = f"With <leader> gone, {heir[1]} took charge of the affairs of <faction> in <seat>."
            course.tell("new leader", faction, faction.site_id, text, "Its leader was lost.")
            course.rest(course.strengthen(faction, -1), _WEEKS_TO_RECOVER)
            course.change(faction, person_id=heir[0], leader=heir[1])


def served(course: Course, town_id: str, done: bool, party: str) -> None:
    """The factions of a settlement take note of a job done for it, or failed."""
    for faction in (each for each in course.living if each.site_id == town_id):
        feel(course, faction, party, 1 if done else -1)


def robbed(course: Course, goal_id: str, party: str) -> None:
    """A job has been done under the noses of whoever holds a site."""
    for faction in _holders(course, goal_id):
        feel(course, faction, party, -1)
        course.change(faction, progress=max(0, faction.progress - _STEPS_LOST))
        text = "Adventurers got in and out of <target>, and the <agents> there doubled their sentries."
        course.tell(
            "set back", faction, goal_id, text, f"A job done there cost <faction> {_STEPS_LOST} steps."
        )


def site_removed(course: Course, site_id: str) -> None:
    if site_id not in course.roster.locales:
        return
    course.gone.append(site_id)
    course.lift(
        each
        for each in course.marks
        if each.holds_on(course.day) and not course.stands(course.locale(each.locale_id))
    )
    for faction in course.living:
        if faction.site_id == site_id:
            course.end(faction)
        elif faction.scheme and not course.stands(course.locale(faction.target)):
            course.rest(faction, 0)
