"""The sections into which the tables are decoded, and the places where one table names a row of another."""

from collections.abc import Collection, Sequence
from typing import Any

import msgspec

from travel.journey.rules import JourneyRules
from travel.rulebook import TravelRules
from worldgen.generation.records import LandRules
from worldgen.lore.names import NameRules
from worldgen.lore.phrases import ProseRules
from worldgen.planes.records import PlaneRules
from worldgen.reading import Place, spelling
from worldgen.weather import WeatherRules

SECTIONS: tuple[type[msgspec.Struct], ...] = (
    LandRules,
    WeatherRules,
    NameRules,
    ProseRules,
    TravelRules,
    JourneyRules,
    PlaneRules,
)

# In a path, * is every value of a table or list, and # is every key of a table.
_REFERENCES = (
    ("biomes.*.landscape", "landscapes", "landscape"),
    ("biomes.*.variant_landscapes.*", "landscapes", "landscape"),
    ("biomes.*.climate_landscapes.*", "landscapes", "landscape"),
    ("terrain.frozen_landscape", "landscapes", "landscape"),
    ("weathers.*.only_in.*", "landscapes", "landscape"),
    ("planes.*.wells_lead_to.*", "planes", "plane"),
)


def with_references_checked(tables: dict[str, Any]) -> dict[str, Any]:
    """`tables` with each reference spelled as its row is. One that names no row is refused."""
    for path, target, what in _REFERENCES:
        tables = _follow(tables, path.split("."), tables[target], what, ())
    return tables


def _follow(value: Any, path: Sequence[str], rows: Collection[str], what: str, place: Place) -> Any:
    if not path:
        return spelling(value, rows, what, place)
    step, *onward = path
    if step == "#":
        return {spelling(key, rows, what, place): inner for key, inner in value.items()}
    if isinstance(value, list):
        return [_follow(inner, onward, rows, what, place) for inner in value]
    return {
        key: _follow(inner, onward, rows, what, (*place, key)) if step in ("*", key) else inner
        for key, inner in value.items()
    }
