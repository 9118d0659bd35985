"""A character's sheet as it was typed: what the tables know, what is only a note, and what is a slip."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple
from unicodedata import normalize

from msgspec import ValidationError, convert, to_builtins
from msgspec.structs import replace

from travel.errors import Mistakes, RuleError, choose, fold
from travel.limits import MOST_ON_A_LIST
from travel.rules.daily import CharacterClass, TravelRules
from travel.sheets import ABILITIES, PAIR_SUM, PAIRS, Character

LISTS = ("gear", "backgrounds", "skills", "tools", "saves", "extras")
_MOST_BACKGROUNDS = 3
_SHORT_ABILITIES = {ability[:3]: ability for ability in ABILITIES}
_SHORT_NAME = 4
_LONG_NAME = 9
"""From so many letters, a name may be two away from another and still be a slip."""
_COUNT = re.compile(r"^([0-9]+) ?[x×]? | [x×] ?([0-9]+)$| ?\(x?([0-9]+)\)$", re.IGNORECASE)
_QUALIFIER = re.compile(r"\(.*?\)|\+[0-9]+|\b[0-9]+\b")


class _Names(NamedTuple):
    """What may go on one of a sheet's lists."""

    what: str
    rows: Collection[str]
    no_effect: Collection[str] = ()
    not_from: tuple[str, ...] = ()
    """The lists whose rows, if put on this one, would lose their effect unnoticed."""


def _lists(rules: TravelRules) -> dict[str, _Names]:
    skills, tools = rules.proficiencies.every_skill, rules.proficiencies.every_tool
    return {
        "backgrounds": _Names("background", rules.backgrounds),
        "gear": _Names("gear", rules.gear, (*rules.no_effect.gear, *rules.no_effect.tools, *tools)),
        "skills": _Names("skill", skills, not_from=("tools", "gear")),
        "tools": _Names("tool", tools, rules.no_effect.tools, ("skills", "gear")),
    }


def _letters(name: str) -> str:
    """Spaces, punctuation and a plural do not tell two names apart."""
    return re.sub(r"\W", "", fold(normalize("NFKC", name))).removesuffix("s")


def _found(name: str, known: Collection[str]) -> str | None:
    """A price list's "Crossbow, light" is a Light Crossbow, and "Tent, canvas" a Tent."""
    if name in known:
        return name
    thing, _, kind = name.partition(",")
    for key, wanted in ((fold, name), (_letters, name), (_letters, kind + thing), (_letters, thing)):
        for each in known:
            if key(each) == key(wanted):
                return each
    return None


def _bare(name: str) -> str:
    """Without what is added in brackets or in figures, as in "Longbow +1"."""
    return _QUALIFIER.sub("", name).strip()


def _known(name: str, known: Collection[str], what: str) -> str | None:
    """The known name that is meant, or None for a new one. A slip is refused."""
    bare = _bare(name)
    if found := _found(name, known) or _found(bare, known):
        return found
    typed, spellings = fold(bare), {fold(each): each for each in known}
    # Two letters swapped are the likeliest slip: "Tnet" is a Tent before it is a Net.
    for near in sorted(
        get_close_matches(typed, spellings, n=5), key=lambda near: sorted(near) != sorted(typed)
    ):
        shared = sum(block.size for block in SequenceMatcher(None, typed, near).get_matching_blocks())
        if max(len(typed), len(near)) - shared <= 1 + (len(near) >= _LONG_NAME):
            raise RuleError(
                f"Unknown {what} {name!r}. Did you mean {spellings[near]!r}? If not, give it under extras."
            )
    return None


def _counted(name: str) -> tuple[str, int]:
    """Of "2 Tents", "Tent x2" or "Tent (2)"."""
    count = _COUNT.search(name)
    if count is None:
        return name, 1
    return _COUNT.sub("", name, count=1), int(next(filter(None, count.groups())))


def _sort(typed: str, field: str, lists: dict[str, _Names]) -> tuple[list[str], list[str]]:
    """The rows that an entry of a list stands for, and the note that it leaves."""
    names, is_gear = lists[field], field == "gear"
    name, count = _counted(typed) if is_gear else (typed, 1)
    # Short words lie a letter apart, as Sack and Pack do, and a slip in one that has no effect costs nothing.
    harmless = (each for each in names.no_effect if len(each) > _SHORT_NAME or _found(_bare(name), [each]))
    known = [*names.rows, *harmless]
    # "4 Javelins" are four of Javelin, and not four sheaves of them.
    row = (count > 1 and _found(name.removesuffix("s"), known)) or _known(name, known, names.what)
    if row and row in names.rows:
        if not 1 <= count <= MOST_ON_A_LIST:
            raise RuleError(f"The number in {typed!r} must be from 1 to {MOST_ON_A_LIST}.")
        says_more = sorted(_letters(name)) != sorted(_letters(row))
        return [row] * count, [typed] * says_more
    for other in names.not_from:
        if not row and _found(name, lists[other].rows):
            raise RuleError(f"{typed!r} belongs under {other}, not {field}.")
    return [], [typed if is_gear else f"{names.what.capitalize()}: {typed}"]


def _tidy(names: Iterable[str]) -> list[str]:
    tidied = [" ".join(name.split()) for name in names if name.split()]
    for name in tidied:
        if not name.isprintable():
            raise RuleError(f"{name!r} holds an unprintable character. Remove it.")
    return tidied


def _spelled(typed: str, known: Collection[str], what: str) -> str:
    """A class or a species stays as it is typed, but for the spelling of a name that is known."""
    text = "".join(_tidy([typed]))
    name = _known(text, known, what)
    return name if name and _letters(name) == _letters(text) else text


def class_of(sheet: Character, rules: TravelRules) -> CharacterClass | None:
    """Of "Fighter 3 / Wizard 2", the first; of "Hunter Ranger", the word that is a class."""
    first = sheet.class_.partition("/")[0]
    name = _known(first, rules.classes, "class")
    for word in () if name else first.split():
        name = name or _found(word, rules.classes)
    return rules.classes[name] if name else None


def check_character(sheet: Character, rules: TravelRules) -> Character:
    """The sheet as play uses it. Checking that again changes nothing."""
    mistakes, lists = Mistakes(), _lists(rules)
    for first, second in PAIRS.items():
        both = getattr(sheet, first) and getattr(sheet, second)
        if both and sheet.stat(first) + sheet.stat(second) != PAIR_SUM:
            mistakes.found.append(
                f"{first} and {second} must add up to {PAIR_SUM}. Give one, and the other follows."
            )
    with mistakes.noting():
        sheet = replace(sheet, class_=_spelled(sheet.class_, rules.classes, "class"))
        if usual := class_of(sheet, rules):
            sheet = replace(sheet, hit_die=sheet.hit_die or usual.hit_die, saves=sheet.saves or usual.saves)
    with mistakes.noting():
        sheet = replace(sheet, species=_spelled(sheet.species, rules.no_effect.species, "species"))
    kept: dict[str, list[str]] = {field: [] for field in LISTS}
    with mistakes.noting():
        kept["extras"] += _tidy(sheet.extras)
    for field in lists:
        for entry in getattr(sheet, field):
            with mistakes.noting():
                for typed in _tidy([entry]):
                    rows, notes = _sort(typed, field, lists)
                    kept[field] += rows
                    kept["extras"] += notes
    for save in sheet.saves:
        with mistakes.noting():
            kept["saves"].append(choose(_SHORT_ABILITIES.get(fold(save), save), ABILITIES, "ability"))
    backgrounds = kept["backgrounds"]
    if len(backgrounds) > _MOST_BACKGROUNDS or len(set(backgrounds)) < len(backgrounds):
        mistakes.found.append(f"A character has at most {_MOST_BACKGROUNDS} backgrounds, all different.")
    mistakes.refuse()
    try:
        # Counts and notes lengthen the lists, and a sheet past its limits could not be read from the save.
        return convert(to_builtins(sheet) | kept, Character)
    except ValidationError as refusal:
        raise RuleError(f"The sheet is past a limit: {refusal}.") from None


def _plain(entry: str) -> str:
    """An entry or a note with no label, count or qualifier."""
    return _bare(_counted(entry.rpartition(": ")[2])[0])


def holdings(sheet: Character) -> Counter[str]:
    """All that is on the lists, in words. A note such as "Longbow +1" speaks for its row."""
    held = Counter(name + " saves" * (field == "saves") for field in LISTS for name in getattr(sheet, field))
    return held - Counter(_found(_plain(note), sheet.gear) or "" for note in sheet.extras)


def without(sheet: Character, typed: str) -> Character:
    """The sheet less one thing, or so many of it, from the first list that has it."""
    name, count = _counted(_SHORT_ABILITIES.get(fold(typed), " ".join(typed.split())))
    for field in LISTS:
        held: list[str] = list(getattr(sheet, field))
        entries = {_plain(each): each for each in held} | {each: each for each in held}
        if found := _found(typed, entries) or _found(_plain(name), entries):
            entry = entries[found]
            for _ in range(min(count, held.count(entry))):
                held.remove(entry)
            sheet = replace(sheet, **{field: tuple(held)})
            if field == "extras":
                return sheet
            # A note such as "Longbow +1" goes with the thing itself.
            gone = (
                [typed] if entry in held else [each for each in sheet.extras if _found(_plain(each), [entry])]
            )
            return replace(sheet, extras=tuple(each for each in sheet.extras if not _found(each, gone)))
    everything = [each for field in LISTS for each in getattr(sheet, field)]
    nearest = "".join(f" Did you mean {near!r}?" for near in get_close_matches(typed, everything, n=1))
    raise RuleError(f"{sheet.name} has no {typed!r} to drop.{nearest}")
