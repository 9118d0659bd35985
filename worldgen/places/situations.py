"""Which story each wild site tells, and the lines of it that go into the key."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from travel.hexes import Hex, distance
from worldgen.base.dice import Dice
from worldgen.places.draws import Draws
from worldgen.places.library import kind_named
from worldgen.places.schema import Situation
from worldgen.rules.book import Rules

KEY_LINES = ("approach", "occupant", "secret")
_APART = 10
_NEAR_THE_START = 3
"""These two are in hexes."""
_BEGINNERS_LEVEL, _FOR_BEGINNERS = 2, 2
_GREAT_SITES, _GREAT_DRAGONS = 5, 2
_GREAT_PERCENT = 12
"""Of those that could be, beyond the heartland."""


class Subject(NamedTuple):
    site_id: str
    kind: str
    variant: str | None
    place: Hex
    steps_from_start: int = 0


class Story(NamedTuple):
    situation: Situation
    great: bool


def has_own_prose(rules: Rules, usual: Rules, kind: str, tables: Sequence[str] = KEY_LINES) -> bool:
    def lines(book: Rules, table: str) -> object:
        lists = book.tables["prose"][table]
        if isinstance(lists, list) or not kind:
            return lists
        return {key: each for key, each in lists.items() if key.split(", ")[0] == kind} or lists.get("other")

    return any(lines(rules, table) != lines(usual, table) for table in tables)


class Storyteller:
    def __init__(self, dice: Dice, book: Rules, plane: str) -> None:
        self._dice, self._rules = dice.stream("situation"), book.on(plane)
        self._usual = Rules.built_in().on(plane)
        self._open: dict[tuple[str, str | None], list[Situation]] = {}

    def _situations(self, site: Subject) -> list[Situation]:
        """None for a kind that the house has its own prose for."""
        if (key := (site.kind, site.variant)) not in self._open:
            kind = None if has_own_prose(self._rules, self._usual, site.kind) else kind_named(site.kind)
            every = kind.situations if kind else ()
            self._open[key] = [each for each in every if site.variant in each.variants] or list(every)
        return self._open[key]

    def _may_be_great(self, site: Subject) -> bool:
        kind = kind_named(site.kind)
        return bool(kind and kind.great and self._situations(site))

    def rolled(self, site: Subject) -> Story | None:
        if not (situations := self._situations(site)):
            return None
        draws = Draws(self._dice.stream(site.site_id))
        return Story(draws.pick(situations), self._may_be_great(site) and draws.chance(_GREAT_PERCENT))

    def dealt(self, sites: Sequence[Subject]) -> list[Story | None]:
        """For the heartland, nearest the start first. Each story keeps away from its other tellings."""
        far = [site for site in sites if self._may_be_great(site) and site.steps_from_start > _NEAR_THE_START]
        great = set(Draws(self._dice.stream("great")).shuffled(far)[:_GREAT_SITES])
        told: dict[tuple[str, str], list[Hex]] = {}
        stories, counts = list[Story | None](), Counter[str]()
        for site in sites:
            gentle = site.steps_from_start <= _NEAR_THE_START and counts["gentle"] < _FOR_BEGINNERS

            def faults(story: Situation, site: Subject = site, gentle: bool = gentle) -> tuple[object, ...]:
                others = told.get((site.kind, story.id), [])
                nearest = min([distance(site.place, other) for other in others], default=_APART + 1)
                dragons = counts["dragons"] + _GREAT_DRAGONS * (site.steps_from_start <= _NEAR_THE_START)
                too_many = story.great_dragon and dragons >= _GREAT_DRAGONS
                none_yet = site.steps_from_start > _APART and not (counts["dragons"] or story.great_dragon)
                too_hard = gentle and story.level > _BEGINNERS_LEVEL
                return too_many, max(0, _APART + 1 - nearest), too_hard, none_yet, len(others)

            choices = Draws(self._dice.stream(site.site_id)).shuffled(self._situations(site))
            story = min(choices, key=faults, default=None)
            stories.append(Story(story, site in great) if story else None)
            if story:
                told.setdefault((site.kind, story.id), []).append(site.place)
                counts.update(gentle=gentle and story.level <= _BEGINNERS_LEVEL, dragons=story.great_dragon)
        return stories
