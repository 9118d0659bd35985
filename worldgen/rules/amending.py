"""Lays house rules over the tables, and checks the result on every plane before any of it is used."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, get_type_hints

import msgspec

from travel.errors import RuleError
from worldgen.errors import WorldgenError
from worldgen.reading import Place, blaming, check_nesting, conform, matching, refusal_at, spelling
from worldgen.rules.book import MATERIAL, Rules, merged
from worldgen.rules.references import SECTIONS, with_references_checked

_TABLE_TYPES = {
    name: kind for section in SECTIONS for name, kind in get_type_hints(section, include_extras=True).items()
}


def amend(rules: Rules, house_rules: Mapping[str, Any]) -> Rules:
    check_nesting(house_rules)
    for name in house_rules:
        spelling(name, rules.tables, "table")
    near_misses: dict[Place, str] = {}
    tables = merged(rules.tables, _respelled(house_rules, rules.tables, (), near_misses))
    try:
        tables = _checked(tables, rules.tables)
    except WorldgenError as refusal:
        for place, nearest in near_misses.items():
            if str(refusal).startswith(str(refusal_at(place, "Missing"))):
                raise WorldgenError(f"{refusal} This adds a new row. Did you mean {nearest!r}?") from None
        raise
    amended = Rules(tables)
    planes = {
        name: plane if name == MATERIAL else _checked_plane(name, amended, rules)
        for name, plane in tables["planes"].items()
    }
    return Rules(tables | {"planes": planes})


def _respelled(changes: Any, old: Any, place: Place, near_misses: dict[Place, str]) -> Any:
    """`changes` with each key that names an old one spelled as that is."""
    if not isinstance(changes, Mapping):
        return changes
    old = old if isinstance(old, dict) else {}
    spelled = {}
    for given, value in changes.items():
        key = matching(given, old) or str(given)
        if key in spelled:
            raise refusal_at(place, f"{key!r} is given twice.")
        if key not in old and len(near_misses) < 100:
            near_misses |= {(*place, key): near for near in get_close_matches(key.title(), old, n=1)}
        spelled[key] = _respelled(value, old.get(key), (*place, key), near_misses)
    return spelled


def _checked(tables: dict[str, Any], sound: dict[str, Any]) -> dict[str, Any]:
    """`tables` in their proper spellings. Those that equal the `sound` ones need no second look."""
    changed = [name for name in tables if tables[name] != sound.get(name)]
    for name in changed:
        if name not in _TABLE_TYPES:
            raise WorldgenError(f"Unknown table {name!r}. `worldgen rules --list` names them.")
    tables = tables | {name: conform(tables[name], _TABLE_TYPES[name], (name,)) for name in changed}
    tables = with_references_checked(tables)
    for section in SECTIONS:
        if set(section.__struct_fields__) & set(changed):
            try:
                Rules(tables).section(section)
            except (msgspec.ValidationError, RuleError) as refusal:
                reason, _, where = str(refusal).partition(" - at `$.")
                raise refusal_at(
                    (where.rstrip("`"),), f"{reason[:1].upper()}{reason[1:].rstrip('.')}."
                ) from None
    return tables


def _checked_plane(name: str, amended: Rules, before: Rules) -> Any:
    plane, given = amended.tables["planes"][name], amended.on(name).tables
    sound = before.on(name).tables if name in before.tables["planes"] else before.tables
    with blaming(f"on the plane {name}"):
        proper = _checked(given, sound)
    respelled = {table: proper[table] for table in proper if proper[table] != given[table]}
    if not respelled:
        return plane
    changes = {table: rows for table, rows in plane.get("changes", {}).items() if table not in respelled}
    return plane | {"tables": plane.get("tables", {}) | respelled, "changes": changes}
