"""Plain data as typed records. Mistakes are refused together, each with its place and the nearest choice."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Mapping
from functools import cache
from reprlib import repr as brief
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as types

from travel.errors import Mistakes, RuleError, choose, fold
from worldgen.base import limits
from worldgen.base.errors import WorldgenError, user_errors

_Record = TypeVar("_Record")
Place = tuple[str, ...]


def decode(document: object, kind: type[_Record]) -> _Record:
    """Plain data, from a file or a user's own dict, as a record."""
    try:
        return msgspec.convert(conform(document, kind), kind)
    except (msgspec.ValidationError, RuleError) as refusal:
        raise WorldgenError(str(refusal)) from None


def conform(document: object, kind: Any, place: Place = ()) -> Any:
    """Plain data with its keys and choices spelled as `kind` spells them, and every value checked."""
    check_nesting(document)
    with user_errors():
        return _conform(document, _shape_of(kind), place)


def check_nesting(value: object, depth: int = 0) -> None:
    if depth > limits.TABLE_NESTING:
        raise WorldgenError(f"Tables nest more than {limits.TABLE_NESTING} deep.")
    if isinstance(value, Mapping | list | tuple):
        for inner in value.values() if isinstance(value, Mapping) else value:
            check_nesting(inner, depth + 1)


def refusal_at(place: Place, message: object) -> WorldgenError:
    where = ".".join(place).replace(".[", "[")
    return WorldgenError(f"at {where}: {message}" if where else str(message))


def matching(given: object, choices: Collection[str]) -> str | None:
    """The one of `choices` that `given` names, in any letter case and with - or _ for a space."""
    if isinstance(given, str) and given in choices:
        return given
    wanted = fold(str(given).replace("-", " "))
    return next((choice for choice in choices if fold(choice.replace("-", " ")) == wanted), None)


def spelling(given: object, choices: Collection[str], what: str, place: Place = ()) -> str:
    """As `matching`, but anything else is refused with the nearest choice."""
    try:
        return matching(given, choices) or choose(str(given)[: limits.NAME_LENGTH], choices, what)
    except RuleError as refusal:
        raise refusal_at(place, refusal) from None


_shape_of = cache(types.type_info)


def _bare(shape: types.Type) -> types.Type:
    return _bare(shape.type) if isinstance(shape, types.Metadata) else shape


def _conform(value: Any, shape: types.Type, place: Place) -> Any:
    match shape := _bare(shape):
        case types.UnionType():
            return _one_of(value, shape, place)
        case types.StructType():
            return _record(value, shape, place)
        case types.DictType():
            return _rows(value, shape, place)
        case types.CollectionType() | types.TupleType():
            return _items(value, shape, place)
        case types.LiteralType():
            return _choice(value, shape.values, place)
        case types.EnumType():
            return _choice(value, tuple(member.value for member in shape.cls), place)
        case types.IntType() | types.FloatType():
            return _number(value, shape, place)
        case types.BoolType():
            return value if isinstance(value, bool) else _choice(value, ("true", "false"), place) == "true"
        case types.StrType():
            return _text(value, shape, place)
    return value


def _one_of(value: Any, shape: types.UnionType, place: Place) -> Any:
    if value is None and shape.includes_none:
        return None
    options = [_bare(option) for option in shape.types if not isinstance(option, types.NoneType)]
    tagged = {str(o.tag): o for o in options if isinstance(o, types.StructType) and o.tag_field}
    if tagged and isinstance(value, Mapping):
        tag_field = str(next(iter(tagged.values())).tag_field)
        tag = next((value[key] for key in value if fold(str(key)) == fold(tag_field)), "")
        return _record(value, tagged[spelling(tag, tagged, tag_field, place)], place)
    if all(isinstance(option, types.LiteralType) for option in options):
        return _choice(value, sum((getattr(option, "values", ()) for option in options), ()), place)
    options.sort(key=lambda option: not _written_as(value, option))
    return _conform(value, options[0], place)


def _written_as(value: Any, shape: types.Type) -> bool:
    match shape:
        case types.StructType() | types.DictType():
            return isinstance(value, Mapping)
        case types.CollectionType() | types.TupleType():
            return isinstance(value, list | tuple)
        case types.LiteralType():
            return type(value) in map(type, shape.values)
        case types.StrType() | types.EnumType():
            return isinstance(value, str)
        case types.BoolType():
            return isinstance(value, bool)
    return type(value) in (int, float)


def _expect_table(value: Any, place: Place) -> None:
    if not isinstance(value, Mapping):
        raise refusal_at(place, f"Expected a table of keys and values, not {brief(value)}.")


def _record(value: Any, shape: types.StructType, place: Place) -> Any:
    if isinstance(value, shape.cls):
        return value
    fields = {field.encode_name: field.type for field in shape.fields}
    if shape.array_like:
        return _items(value, types.TupleType(tuple(fields.values())), place)
    _expect_table(value, place)
    if shape.tag_field:
        fields[shape.tag_field] = types.LiteralType((shape.tag,))
    others = _other_keys(shape.cls)
    record: dict[str, Any] = {}
    seen: set[str] = set()
    mistakes = Mistakes(WorldgenError)
    for given, inner in value.items():
        with mistakes.noting():
            spelled = given if given in fields else _key(given, fields, others, place)
            key, labelled = others.get(spelled, (spelled, False))
            is_list = isinstance(_bare(fields[key]), types.CollectionType)
            # Several keys may feed one list, as weapons and armour do gear.
            if (once := spelled if is_list else key) in seen:
                raise refusal_at(place, f"{once!r} is given twice.")
            seen.add(once)
            if labelled:
                inner = _labelled(spelled, inner)
            elif is_list and spelled != key and isinstance(inner, str):
                inner = [inner]
            checked = _conform(inner, fields[key], (*place, spelled))
            record[key] = record[key] + checked if key in record else checked
    missing = [f.encode_name for f in shape.fields if f.required and f.encode_name not in seen]
    # A key that is unknown may be the missing one, misspelt.
    if missing and len(seen) == len(value):
        mistakes.found.append(str(refusal_at(place, f"Missing {', '.join(missing)}.")))
    mistakes.refuse()
    return record


@cache
def _other_keys(record: type) -> dict[str, tuple[str, bool]]:
    """The field for each key that a record declares with `also_under`, and whether its value is labelled."""
    shape = _shape_of(record)
    assert isinstance(shape, types.StructType)
    return {
        key: (field.encode_name, extra["labelled"])
        for field in shape.fields
        if (extra := getattr(field.type, "extra", None))
        for key in extra.get("also_under", ())
    }


def _key(given: object, fields: Collection[str], others: Collection[str], place: Place) -> str:
    return matching(given, fields) or spelling(given, [*fields, *others], "key", place)


def _labelled(key: str, value: Any) -> list[str]:
    """One line for each value, such as "Languages: Elvish"."""
    if isinstance(value, Mapping):
        value = [f"{name} {inner}" for name, inner in value.items()]
    values = value if isinstance(value, list | tuple) else [value]
    return [f"{key[0].upper()}{key[1:]}: {each}" for each in values if each != ""]


def _rows(value: Any, shape: types.DictType, place: Place) -> dict[Any, Any]:
    _expect_table(value, place)
    _check_length(len(value), shape, "entries", place)
    rows, seen = {}, set()
    for given, inner in value.items():
        key = _conform(given, shape.key_type, place)
        key = _name(key, place) if isinstance(key, str) else key
        if fold(str(key)) in seen:
            raise refusal_at(place, f"{key!r} is given twice.")
        seen.add(fold(str(key)))
        rows[key] = _conform(inner, shape.value_type, (*place, str(key)))
    return rows


def _items(value: Any, shape: types.CollectionType | types.TupleType, place: Place) -> list[Any]:
    if not isinstance(value, list | tuple):
        if isinstance(value, Mapping) and place:
            raise refusal_at(place, f"Expected a list of tables. Head each one with [[{place[-1]}]].")
        raise refusal_at(place, f"Expected a list, in [square brackets], not {brief(value)}.")
    if isinstance(shape, types.TupleType):
        shapes = shape.item_types
        if len(value) != len(shapes):
            raise refusal_at(place, f"Expected {len(shapes)} items, not {len(value)}.")
    else:
        shapes = (shape.item_type,) * len(value)
        _check_length(len(value), shape, "items", place)
    items, mistakes = [], Mistakes(WorldgenError)
    for index, item in enumerate(value):
        with mistakes.noting():
            items.append(_conform(item, shapes[index], (*place, _label(item, index + 1))))
    mistakes.refuse()
    return items


def _label(item: Any, number: int) -> str:
    name = item.get("name") if isinstance(item, Mapping) else None
    return f"[{number}, {brief(name)}]" if name else f"[{number}]"


def _check_length(length: int, shape: Any, what: str, place: Place) -> None:
    if length < (shape.min_length or 0):
        raise refusal_at(place, f"Too few {what} ({length}); the least is {shape.min_length}.")
    if shape.max_length is not None and length > shape.max_length:
        raise refusal_at(place, f"Too many {what} ({length:,}); the limit is {shape.max_length:,}.")


def _choice(value: Any, choices: tuple[Any, ...], place: Place) -> Any:
    by_text = {str(choice): choice for choice in choices}
    return by_text[spelling(value, by_text, "choice", place)]


def _number(value: Any, shape: types.IntType | types.FloatType, place: Place) -> int | float:
    whole = isinstance(shape, types.IntType)
    # "1.000" may be one or a thousand, so text counts as a number only where it is plain digits.
    if isinstance(value, str) and re.fullmatch(r"\s*[+-]?[0-9]{1,18}\s*", value):
        value = int(value)
    if whole and isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is not int and (whole or type(value) is not float or not math.isfinite(value)):
        raise refusal_at(place, f"Expected a {'whole ' if whole else ''}number, not {brief(value)}.")
    least = shape.ge if shape.ge is not None else shape.gt + whole if shape.gt is not None else -limits.AMOUNT
    most = shape.le if shape.le is not None else shape.lt - whole if shape.lt is not None else limits.AMOUNT
    if not least <= value <= most:
        nearest = least if value < least else most
        raise refusal_at(place, f"{brief(value)} is outside {least} to {most}. The nearest is {nearest}.")
    if shape.multiple_of and value % shape.multiple_of:
        raise refusal_at(place, f"{value} is not a multiple of {shape.multiple_of}.")
    number: int | float = value
    return number


def _name(value: str, place: Place) -> str:
    try:
        return limits.text(value, "The name")
    except WorldgenError as refusal:
        raise refusal_at(place, refusal) from None


def _text(value: Any, shape: types.StrType, place: Place) -> str:
    if not isinstance(value, str):
        raise refusal_at(place, f"Expected text in quotes, not {brief(value)}.")
    if place[-1:] == ("name",) and value:
        value = _name(value, place)
    _check_length(len(value), shape, "characters", place)
    if len(value) > limits.NOTE_LENGTH:
        raise refusal_at(place, f"Too many characters; the limit is {limits.NOTE_LENGTH:,}.")
    if shape.pattern and not re.search(shape.pattern, value):
        raise refusal_at(place, f"{brief(value)} does not have the form {shape.pattern}.")
    return str(value)
