"""How a faction chooses a scheme, gets on with it, and brings it off."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from travel.hexes import distance
from worldgen.places.draws import Draws
from worldgen.society.powers import schema
from worldgen.society.powers.course import Course
from worldgen.society.powers.model import GIVEN_UP, Faction, Locale, Mark
from worldgen.society.powers.schema import Scheme

_SORTS = {"village": "settlement", "border": "settlement"}
_TO_FOLLOW_UP = 4
"""How much likelier a scheme is that answers a mark. This is what makes stories."""
_WHIM, _HABIT = 5, 2
"""In hexes: how much further a faction may go by chance, and to return to its last target."""
_NOT_AGAIN_FOR = {False: 330, True: 150}
"""In days, by whether a scheme answers a mark, so that the news does not repeat itself."""
_IMPATIENCE = 4
_MOST_CAMPS = 2
_REST = {False: (3, 8), True: (6, 16)}
"""In weeks, by whether it is of a settlement."""


_hexes_between = lru_cache(4096)(distance)


def _answered(course: Course, faction: Faction, scheme: Scheme, locale_id: str) -> Mark | None:
    marks = (each for each in course.marks_on(locale_id) if each.kind in scheme.needs)
    return next((each for each in marks if (each.faction_id == faction.faction_id) == scheme.own), None)


def foe_in(course: Course, faction: Faction) -> Faction | None:
    """Whoever left the mark that its scheme would undo, or else its rival."""
    scheme = schema.schemes().get(faction.scheme)
    mark = scheme and not scheme.own and _answered(course, faction, scheme, faction.target)
    return course.factions.get(mark.faction_id if mark else faction.rival)


def is_open(course: Course, faction: Faction, scheme: Scheme, locale: Locale) -> bool:
    """Whether a scheme can be tried there, or still can."""
    marks = course.marks_on(locale.locale_id)
    if not course.stands(locale) or any(each.kind in scheme.unless for each in marks):
        return False
    if scheme.needs and not _answered(course, faction, scheme, locale.locale_id):
        return False
    if locale.sort == "ruin" and any(each.site_id == locale.locale_id for each in course.living):
        # Only a party can take a faction's own seat.
        return False
    if scheme.leaves and (most := schema.marks()[scheme.leaves].most) < 100:
        bearing = sum(each.kind == scheme.leaves and each.holds_on(course.day) for each in course.marks)
        if 100 * (bearing + 1) > most * sum(bool(each.rank) for each in course.roster.locales.values()):
            return False
    if faction.kind != "crown":
        return True
    owner = course.factions.get(faction.rival) if scheme.target == "border" else faction
    realm = course.locale(owner.site_id).realm if owner and owner.kind == "crown" else None
    return course.realm_of(locale) == realm or (locale.sort != "settlement" and not locale.realm)


def _is_at_war(course: Course, locale: Locale) -> bool:
    """Where one would conquer and another make peace, it is a race."""
    return any(each.kind == "war" for each in course.marks_on(locale.locale_id))


def _choices(course: Course, faction: Faction, names: Iterable[str]) -> Iterator[tuple[str, list[Locale]]]:
    seat, reach = course.locale(faction.site_id).place, schema.kinds()[faction.kind].reach
    away = {each.locale_id: _hexes_between(seat, each.place) for each in course.roster.locales.values()}
    seats = {each.site_id for each in course.living if each.kind == "crown"}
    camps = sum((each.kind, each.faction_id) == ("held", faction.faction_id) for each in course.marks)
    marked = dict.fromkeys(each.locale_id for each in course.marks)
    schemes = schema.schemes()
    answered = {
        each.target for each in course.living if each.scheme and schemes[each.scheme].needs and each.person_id
    }
    for name in names:
        scheme = schemes[name]
        if not (scheme.leaves == "held" and camps >= _MOST_CAMPS):
            small = scheme.target in _SORTS
            locales = [
                each
                for each in map(course.locale, marked if scheme.needs else away)
                if each.sort == _SORTS.get(scheme.target, scheme.target)
                and away[each.locale_id] <= reach * (1 + (scheme.target == "border"))
                and not (small and (each.rank > 1 or each.locale_id in seats))
                and not (
                    scheme.needs
                    and faction.person_id
                    and each.locale_id in answered
                    and not _is_at_war(course, each)
                )
                and is_open(course, faction, scheme, each)
            ]
            if locales:
                yield name, locales


def _not_tried_lately(course: Course, faction: Faction, patience: int = 1) -> list[str]:
    return [
        name
        for name, scheme in schema.schemes().items()
        if faction.kind in scheme.kinds
        and (
            name not in course.tried
            or patience * (course.day - course.tried[name]) >= _NOT_AGAIN_FOR[bool(scheme.needs)]
        )
    ]


def choose(course: Course, faction: Faction, draws: Draws) -> Faction:
    """With nothing fresh to do, it takes up a scheme that was tried a while ago, or else rests."""
    for patience in 1, _IMPATIENCE:
        if choices := dict(_choices(course, faction, _not_tried_lately(course, faction, patience))):
            return _take_up(course, faction, choices, draws)
    return course.rest(faction, _REST[False][1])


def answer(course: Course, faction: Faction, draws: Draws) -> Faction | None:
    """Take up a scheme that undoes another's work, if there is one."""
    schemes = schema.schemes()
    names = [
        name for name in _not_tried_lately(course, faction) if schemes[name].needs and not schemes[name].own
    ]
    choices = dict(_choices(course, faction, names))
    return _take_up(course, course.rest(faction, 0), choices, draws) if choices else None


def give_up(course: Course, faction: Faction) -> None:
    if faction.progress >= faction.steps // 3:
        text = "Nothing more came of what <faction> had in mind for <target>."
        course.tell(
            GIVEN_UP, faction, faction.target, text, _cause(course, faction) + " Things had changed there."
        )
    course.rest(faction, 0)


def _take_up(course: Course, faction: Faction, choices: dict[str, list[Locale]], draws: Draws) -> Faction:
    schemes = schema.schemes()
    lots = [
        name
        for name in choices
        for _ in range(schemes[name].weight * (_TO_FOLLOW_UP if schemes[name].needs else 1))
    ]
    name, seat = draws.pick(lots), course.locale(faction.site_id).place
    target = min(
        choices[name],
        key=lambda each: (
            distance(seat, each.place) + draws.below(_WHIM) - _HABIT * (each.locale_id == faction.target)
        ),
    ).locale_id
    course.tried[name] = course.day
    faction = course.change(
        faction, scheme=name, target=target, began=course.day, progress=0, steps=schemes[name].steps
    )
    return course.change(faction, goal=_worded(course, faction, schemes[name].goal))


def _worded(course: Course, faction: Faction, text: str) -> str:
    words = course.wording(faction, schema.schemes()[faction.scheme].vars).about(text).sentences(text)
    return course.words(words, faction, faction.target, foe_in(course, faction))


def _cause(course: Course, faction: Faction) -> str:
    """Who is behind it, to what end, and what it follows from."""
    scheme, aim = schema.schemes().get(faction.scheme), faction.goal[:1].lower() + faction.goal[1:]
    cause = f"<faction>, from <seat>, set out {aim}." if scheme else f"Its goal was: {faction.goal}."
    if scheme and (mark := _answered(course, faction, scheme, faction.target)):
        cause += f" <target> has been {schema.marks()[mark.kind].label} since day {mark.since}."
    return cause + f" Clock: {faction.progress} of {faction.steps}." * (faction.progress < faction.steps)


def advance(course: Course, faction: Faction, draws: Draws) -> Faction:
    """By one step."""
    faction, scheme = (
        course.change(faction, progress=faction.progress + 1),
        schema.schemes().get(faction.scheme),
    )
    signs = [faction.steps // 3, 2 * faction.steps // 3]
    if faction.progress < faction.steps:
        if scheme and faction.progress in signs:
            sign = _worded(course, faction, scheme.signs[signs.index(faction.progress)])
            course.tell("sign", faction, faction.target, sign, _cause(course, faction))
        return faction
    if scheme:
        _succeed(course, faction, scheme)
    else:
        course.tell(
            "own goal", faction, faction.site_id, "<faction> got what it was after.", _cause(course, faction)
        )
    return course.rest(faction, draws.between(*_REST[bool(faction.person_id)]))


def _succeed(course: Course, faction: Faction, scheme: Scheme) -> None:
    text, rumour = (_worded(course, faction, line) for line in (scheme.done, scheme.rumour))
    foe, target, cause = foe_in(course, faction), faction.target, _cause(course, faction)
    lifted = course.lift(each for each in course.marks_on(target) if each.kind in scheme.lifts)
    if scheme.leaves:
        course.leave(scheme.leaves, target, faction)
    course.tell(faction.scheme, faction, target, text, cause, rumour, lifted=lifted)
    course.strengthen(faction, 1)
    if not faction.person_id and scheme.target != "ruin":
        course.change(faction, notorious=faction.notorious or course.day)
    if foe and not foe.ended and (scheme.leaves == "annexed" or (scheme.needs and not scheme.own)):
        course.strengthen(foe, -1)
        if foe.kind != "crown" or faction.kind == "crown":
            course.change(foe, rival=faction.faction_id)
