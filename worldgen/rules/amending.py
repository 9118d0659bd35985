"""Lays house rules over the tables, and checks the result on every plane before any of it is used."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, get_type_hints

import msgspec

from travel.errors import RuleError, fold
from worldgen.base.decoding import Place, check_nesting, conform, matching, refusal_at, spelling
from worldgen.base.errors import WorldgenError
from worldgen.base.reading import blaming
from worldgen.rules.built_in import MATERIAL
from worldgen.rules.merging import merged, on_plane, section_of
from worldgen.rules.references import SECTIONS, with_references_checked

_TABLE_TYPES = {
    name: kind for section in SECTIONS for name, kind in get_type_hints(section, include_extras=True).items()
}
_NEAR_ENOUGH_TO_BE_A_SLIP = 0.85


def amend(rules: dict[str, Any], house_rules: Mapping[str, Any]) -> dict[str, Any]:
    check_nesting(house_rules)
    for name in house_rules:
        spelling(name, rules, "table")
    tables = merged(rules, _respelled(house_rules, rules, ()))
    tables = checked(tables, rules, tables)
    planes = {name: _with_changes_respelled(name, tables) for name in tables["planes"]}
    amended = tables | {"planes": planes}
    planes = {
        name: plane if name == MATERIAL else _checked_plane(name, amended, rules)
        for name, plane in planes.items()
    }
    _refuse_unused_prose(amended, rules)
    return tables | {"planes": planes}


def _refuse_unused_prose(amended: dict[str, Any], before: dict[str, Any]) -> None:
    """A new table of phrases is heard only through a slot in another, so one with no slot is a slip."""
    known = {name: None for plane in before["planes"] for name in on_plane(before, plane)["prose"]}
    every = [on_plane(amended, plane)["prose"] for plane in amended["planes"]]
    for name in sorted({name for prose in every for name in prose} - known.keys()):
        if not any(f"{{{name}}}" in repr(prose) for prose in every):
            nearest = "".join(f" Did you mean {near!r}?" for near in get_close_matches(name, known, n=1))
            raise refusal_at(("prose",), f"There is no {name!r}, and no phrase uses {{{name}}}.{nearest}")


def _respelled(changes: Any, old: Any, place: Place) -> Any:
    """`changes` as plain data, with each key that names an old one spelled as that is."""
    if isinstance(changes, list | tuple):
        return [_respelled(item, None, place) for item in changes]
    if not isinstance(changes, Mapping):
        return changes
    old = old if isinstance(old, dict) else {}
    spelled = {}
    for given, value in changes.items():
        key = matching(given, old) or str(given)
        if key in spelled:
            raise refusal_at(place, f"{key!r} is given twice.")
        if key not in old and len(place) == 1 and place != ("prose",) and not _whole_creature(value, place):
            _refuse_a_slip(key, old, place)
        spelled[key] = _respelled(value, old.get(key), (*place, key))
    return spelled


def _whole_creature(row: Any, place: Place) -> bool:
    """A Giant Cat is a letter away from a Giant Rat, but with numbers of its own it is no slip."""
    given = {fold(str(key)) for key in row} if isinstance(row, Mapping) else set()
    return place == ("creatures",) and {"cr", "ac", "hp"} <= given


def _with_changes_respelled(name: str, tables: dict[str, Any]) -> Any:
    plane = tables["planes"][name]
    if "changes" not in plane:
        return plane
    place = ("planes", name, "changes")
    return plane | {"changes": _respelled(plane["changes"], tables | plane.get("tables", {}), place)}


def _refuse_a_slip(name: str, rows: dict[str, Any], place: Place) -> None:
    """A misspelt name would add a row, and leave the one that was meant as it is."""
    folded = {fold(row): row for row in rows}
    for near in get_close_matches(fold(name), folded, n=1, cutoff=_NEAR_ENOUGH_TO_BE_A_SLIP):
        if not fold(name).startswith(f"{near} "):
            raise refusal_at(place, f"There is no {name!r}. Did you mean {folded[near]!r}?")


def _differ(one: object, other: object) -> bool:
    """Unlike `!=`, this tells 1 from 1.0 and from true."""
    return one is not other and repr(one) != repr(other)


def checked(tables: dict[str, Any], sound: dict[str, Any], usual: dict[str, Any]) -> dict[str, Any]:
    """`tables` in their proper spellings. Those that equal the `sound` ones need no second look."""
    changed = [name for name in tables if _differ(tables[name], sound.get(name))]
    if not changed:
        return tables
    for name in changed:
        if spelling(name, _TABLE_TYPES, "table") != name:
            raise WorldgenError(f"Write the table {name!r} in lower case.")
    tables = tables | {name: conform(tables[name], _TABLE_TYPES[name], (name,)) for name in changed}
    book = with_references_checked(tables, usual)
    try:
        for section in SECTIONS:
            if not set(section.__struct_fields__).isdisjoint(changed):
                section_of(book, section)
    except (msgspec.ValidationError, RuleError) as refusal:
        reason, _, where = str(refusal).partition(" - at `$.")
        raise refusal_at((where.rstrip("`"),), f"{reason.rstrip('.')}.") from None
    return book


def _checked_plane(name: str, amended: dict[str, Any], before: dict[str, Any]) -> Any:
    plane, given = amended["planes"][name], on_plane(amended, name)
    sound = on_plane(before, name) if name in before["planes"] else before
    with blaming(f"on the plane {name}"):
        proper = checked(given, sound, amended)
    respelled = {table: proper[table] for table in proper if _differ(proper[table], given[table])}
    if not respelled:
        return plane
    changes = {table: rows for table, rows in plane.get("changes", {}).items() if table not in respelled}
    return plane | {"tables": plane.get("tables", {}) | respelled, "changes": changes}
