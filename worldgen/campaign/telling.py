"""Commands and days in words."""

from collections.abc import Iterable
from itertools import groupby
from textwrap import shorten

from msgspec import Struct, to_builtins

from travel.report import report
from worldgen.calendar import Date
from worldgen.campaign.actions import AnyAction
from worldgen.campaign.land import address_of
from worldgen.campaign.record import Entry
from worldgen.rules import MATERIAL
from worldgen.views.secrecy import DayReport

_PLACES = ("to", "via", "position", "believed")
_UNLABELLED = ("sheet", "hex", "value", "weather", "changes", "characters", "animals", "vehicles")
_LONGEST_VALUE = 60


def describe(action: AnyAction) -> str:
    """One line, such as "travel (to 12.07, days 3, auto)"."""
    fields = to_builtins(action)
    name = fields.pop("command").replace("_", " ")
    if name == "listen":
        return "rumours"
    if name == "found":
        return f"found (seed {fields['settings']['seed']})"
    if name == "portal":
        name += f" to {fields.pop('plane')}"
    fields.pop("site", None)
    details = [_detail(key, getattr(action, key)) for key in fields if fields[key] not in ({}, MATERIAL)]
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


def day_reports(entries: Iterable[Entry], start: Date, remarks: bool) -> list[DayReport]:
    """One report for each day. The campaign's own `remarks` go in the GM's part, if asked for."""
    reports = []
    for (party, day), steps in groupby(entries, lambda entry: (entry.party, entry.day)):
        aloud: list[str] = []
        gm: list[str] = []
        for record in (step.record for step in steps):
            told = report(record.events, address_of, record.colour)
            aloud += told.aloud
            gm += [remark.text for remark in record.remarks if remarks] + told.gm
        reports.append(DayReport(day, str(start.plus(day - 1)), party, aloud, gm))
    return [day for day in reports if day.aloud or day.gm]
