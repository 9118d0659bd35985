"""A command in one line."""

from textwrap import shorten

from msgspec import Struct, to_builtins
from msgspec.structs import fields as fields_of

from worldgen.campaign.commands.base import AnyAction
from worldgen.grid.addresses import address_of
from worldgen.rules.built_in import MATERIAL

_PLACES = ("to", "via", "position", "believed")
_UNLABELLED = ("sheet", "hex", "value", "weather", "changes", "characters", "animals", "vehicles")
_LONGEST_VALUE = 60
_AS_TYPED = {"listen": "rumours", "meet": "encounter", "end meeting": "encounter"}


def describe(action: AnyAction) -> str:
    """One line, such as "travel (to 12.07, days 3, auto)"."""
    fields = to_builtins(action)
    name = fields.pop("command").replace("_", " ")
    name = _AS_TYPED.get(name, name)
    if name == "found":
        return f"found (seed {fields['settings']['seed']})"
    if name == "portal":
        name += f" to {fields.pop('plane')}"
    fields.pop("site", None)
    fields.pop("seeking", None)
    attributes = {each.encode_name: each.name for each in fields_of(action)}
    details = [
        _detail(key, getattr(action, attributes[key])) for key in fields if fields[key] not in ({}, MATERIAL)
    ]
    return f"{name} ({', '.join(details)})" if details else name


def _detail(key: str, value: object) -> str:
    label = "" if key in _UNLABELLED else key.replace("_", " ")
    if value is True:
        return label
    if value is False:
        return f"no {label}"
    if key == "also" and isinstance(value, Struct):
        return ", ".join(
            _detail(inner, getattr(value, inner)) for inner in to_builtins(value) if inner != "command"
        )
    return f"{label} {shorten(_words(value, key in _PLACES), _LONGEST_VALUE, placeholder='…')}".strip()


def _words(value: object, places: bool) -> str:
    match value:
        case tuple() | list():
            return " ".join(_words(each, places) for each in value)
        case dict():
            return " ".join(f"{key}={_words(each, places)}".rstrip("=") for key, each in value.items())
        case Struct():
            return str(getattr(value, "name", ""))
        case int() if places:
            return address_of(value)
    return str(value)
