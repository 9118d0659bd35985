"""The sections into which the tables are decoded, and the places where one table names a row of another."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Any, get_args

import msgspec

from travel.party.checks import FIRST_AID, KINDS_OF_TASK, SHELTER
from travel.rules.daily import SEVERITIES
from travel.rules.journey import JourneyRules
from travel.sheets import ABILITIES, STATS
from worldgen.base.calendar import SEASONS
from worldgen.base.decoding import Place, spelling
from worldgen.rules.built_in import built_in_tables
from worldgen.rules.merging import on_plane
from worldgen.rules.sections.creatures import HOUSE, CreatureRules
from worldgen.rules.sections.land import DANGERS, Climate, Ground, LandRules
from worldgen.rules.sections.names import NameRules
from worldgen.rules.sections.planes import PlaneRules
from worldgen.rules.sections.prose import GlowRules, PopulationRules, ProseRules
from worldgen.rules.sections.weather import WeatherRules

SECTIONS: tuple[type[msgspec.Struct], ...] = (
    LandRules,
    WeatherRules,
    NameRules,
    ProseRules,
    GlowRules,
    PopulationRules,
    JourneyRules,
    CreatureRules,
    PlaneRules,
)


def with_references_checked(tables: dict[str, Any], usual: dict[str, Any]) -> dict[str, Any]:
    """`tables` with each reference spelled as its row is. One that names no row is refused.

    `usual` are the Material plane's tables, whose rows a table shared with another plane may still name.
    """

    def on_any_plane(table: str) -> list[str]:
        own = [plane.get(part, {}) for plane in tables["planes"].values() for part in ("tables", "changes")]
        versions = (version.get(table) for version in (tables, *own))
        return [name for rows in versions if isinstance(rows, dict) for name in rows]

    rolls = [*tables["activities"], SHELTER, FIRST_AID]
    sources = [row.get("source", HOUSE) for book in (tables, usual) for row in book["creatures"].values()]
    # In a path, * is every value of a table or list, and # is every key of a table.
    references: tuple[tuple[str, Collection[str], str], ...] = (
        ("biomes.*.landscape", tables["landscapes"], "landscape"),
        ("biomes.*.variant_landscapes.*", tables["landscapes"], "landscape"),
        ("biomes.*.climate_landscapes.*", tables["landscapes"], "landscape"),
        ("terrain.frozen_landscape", tables["landscapes"], "landscape"),
        ("weathers.*.only_in.*", tables["landscapes"], "landscape"),
        ("sites.*.symbol", built_in_tables()["sites"], "symbol"),
        ("names.sites.#", ["other", *usual["sites"], *on_any_plane("sites")], "kind of site"),
        ("travel.blinding_weathers.*", [*usual["weathers"], *on_any_plane("weathers")], "weather"),
        ("local_weather.*.becomes.#", usual["weathers"], "weather"),
        ("local_weather.*.becomes.*", usual["weathers"], "weather"),
        ("local_weather.*.landscapes.*", usual["landscapes"], "landscape"),
        ("travel.barren_seasons.*", SEASONS, "season"),
        ("severities.#", SEVERITIES, "severity"),
        ("dangers.#", DANGERS, "danger"),
        ("stress.default_affliction", tables["afflictions"], "affliction"),
        ("afflictions.*.banes.*", ["any", *STATS, *KINDS_OF_TASK], "kind of roll"),
        ("backgrounds.*.helps.*", rolls, "activity"),
        ("gear.*.helps.#", rolls, "activity"),
        (
            "proficiencies.counts_as.*",
            # A list of the GM's own may leave out what the built-in names count as.
            [
                *tables["proficiencies"]["skills"],
                *tables["proficiencies"]["tools"],
                *built_in_tables()["proficiencies"]["counts_as"].values(),
            ],
            "skill or tool",
        ),
        ("classes.*.saves.*", ABILITIES, "ability"),
        ("gathering.#", tables["activities"], "activity"),
        ("gathering.*.expert", tables["backgrounds"], "background"),
        ("creatures.*.biomes.*", dict.fromkeys([*usual["biomes"], *on_any_plane("biomes")]), "biome"),
        ("creatures.*.lairs.*", dict.fromkeys([*usual["sites"], *on_any_plane("sites")]), "kind of site"),
        ("creatures.*.planes.*", tables["planes"], "plane"),
        ("creatures.*.throughout.*", tables["planes"], "plane"),
        ("creatures.*.lair_planes.*", tables["planes"], "plane"),
        ("creatures.*.temper", tables["tempers"], "temper"),
        ("creatures.*.dormant.*", SEASONS, "season"),
        ("tempers.*.#", tables["reactions"], "reaction"),
        ("haunts.people.#", SEASONS, "season"),
        ("lairs.#", dict.fromkeys([*usual["sites"], *on_any_plane("sites")]), "kind of site"),
        ("lairs.*.usual.*", tables["creatures"], "creature"),
        ("valuables.*.landscapes.*", [*usual["landscapes"], *on_any_plane("landscapes")], "landscape"),
        ("complications.*.landscapes.*", [*usual["landscapes"], *on_any_plane("landscapes")], "landscape"),
        ("journey.decay.#", DANGERS, "danger"),
        ("journey.ally_gear.*", tables["gear"], "gear"),
        ("cast.without.*", dict.fromkeys([*sources, HOUSE]), "source"),
        ("planes.*.wells_lead_to.*", tables["planes"], "plane"),
    )
    for path, rows, what in references:
        tables = _follow(tables, path.split("."), rows, what, ())
    return tables | {"prose": _with_prose_keys_checked(tables["prose"], _facts(tables, usual, on_any_plane))}


def _facts(
    tables: dict[str, Any], usual: dict[str, Any], on_any_plane: Callable[[str], list[str]]
) -> list[str]:
    """The words by which a list of phrases can be keyed. A key is one, or two with a comma between."""
    named = ("biomes", "sites", "weathers", "severities", "glows")
    rows = [row for book in (tables, usual) for table in ("biomes", "sites") for row in book[table].values()]
    return [
        *(name for table in named for name in (*usual[table], *on_any_plane(table))),
        *(f"to {kind}" for kind in (*usual["sites"], *on_any_plane("sites"))),
        *(f"{tongue} folk" for tongue in (*usual["tongues"], *on_any_plane("tongues"))),
        *(variant for row in rows for variant in row.get("variants", ())),
        *SEASONS,
        *get_args(Climate),
        *get_args(Ground),
        *_built_in_facts(),
    ]


@cache
def _built_in_facts() -> list[str]:
    book = built_in_tables()
    tables = (table for plane in book["planes"] for table in on_plane(book, plane)["prose"].values())
    keys = {key for table in tables if isinstance(table, dict) for key in table}
    return sorted({part for key in keys for part in key.split(", ")})


def _with_prose_keys_checked(prose: dict[str, Any], facts: list[str]) -> dict[str, Any]:
    """A list under a misspelt key would never be used."""
    words = dict.fromkeys(facts)

    def spelled(key: str, table: str) -> str:
        parts = [key] if key in words else [part.strip() for part in key.split(",")]
        return ", ".join(spelling(part, words, "fact of a place", ("prose", table)) for part in parts)

    return {
        name: {spelled(key, name): lines for key, lines in table.items()}
        if isinstance(table, dict)
        else table
        for name, table in prose.items()
    }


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
