"""The registry of tables. Each states its columns, its key and what players may see of it, once.

Saving, growing, edits, Parquet, the players' allow-list and docs/tables.md all follow from these entries.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import polars as pl


class Table(NamedTuple):
    summary: str
    columns: dict[str, Any]
    """Each is a `str`, an `int`, a `bool` or a `list[int]`."""
    key: tuple[str, ...]
    """The columns that tell one row from another."""
    public: tuple[str, ...] = ()
    """The columns that the players' copy may have, with any that prose or play adds. The rest are secret."""
    order: tuple[str, ...] = ("col", "row")

    @property
    def schema(self) -> dict[str, pl.DataType]:
        import polars as pl

        types = {str: pl.String(), int: pl.Int32(), bool: pl.Boolean(), list[int]: pl.List(pl.Int32)}
        return {name: types[kind] for name, kind in self.columns.items()}


def _each(kind: type, names: str) -> dict[str, Any]:
    return dict.fromkeys(names.split(), kind)


_PLACE = _each(str, "hex_id address") | _each(int, "col row")
_VARIANT = {"variant": int, "variant_name": str}
_LINE, _ENDS = _each(str, "hex_id to_hex_id name"), _each(int, "col row to_col to_row")
_WHEN, _WHERE = {"day": int, "party": str}, _each(str, "plane hex_id address")

WORLD_TABLES = {
    "hexes": Table(
        "One row a hex, by column and then row.",
        {**_PLACE, "biome": str, **_VARIANT, "landscape": str, "elevation": int, "climate": str}
        | {"bioluminescence": int, **_each(str, "danger realm region region_kind")},
        key=("col", "row"),
        # Heights, glow levels and the names of regions would each tell a lost party where it is.
        public=(*_PLACE, "biome", *_VARIANT, "landscape", "knowledge"),
    ),
    "sites": Table(
        "One row a settlement or hidden site. Its hook is another site nearby, perhaps off the map.",
        {"site_id": str, **_PLACE, "roll": int, "kind": str, **_VARIANT, "name": str, "hidden": bool}
        | {
            "rank": int,
            "capital": bool,
            **_each(str, "waterside hook_site_id hook_name hook_kind hook_bearing"),
        }
        | {"hook_miles": int},
        key=("site_id",),
        public=("site_id", *_PLACE, "kind", "name", "rank", "approach", "population", "trade", "inn"),
    ),
    "rumours": Table(
        "One row a rumour, in the hex where it is heard. Its bearing, miles and pin are the teller's.",
        {"rumour_id": str, **_PLACE, **_each(str, "heard_at_id heard_at site_id name kind truth bearing")}
        | {"miles": int, "pin_hex_id": str, "pin_col": int, "pin_row": int, "text": str},
        key=("rumour_id",),
        public=(
            *("rumour_id", *_PLACE, "day", "heard_at", "name", "kind", "text", "bearing", "miles"),
            *("pin_col", "pin_row", "pin_hex_id", "site_id"),
        ),
    ),
    "rivers": Table(
        "One row a step downstream. At the map's edge, one end of a step lies off it.",
        {**_LINE, **_ENDS, "flow": int},
        key=tuple(_ENDS),
        public=(*_ENDS, "flow", *_LINE),
        order=tuple(_ENDS),
    ),
    "roads": Table(
        "One row a step. At the map's edge, one end of a step lies off it.",
        _LINE | _ENDS,
        key=tuple(_ENDS),
        public=(*_ENDS, *_LINE),
        order=tuple(_ENDS),
    ),
    "realms": Table(
        "One row a realm, with its capital, which may lie off the map.",
        _each(str, "realm capital capital_id capital_hex_id"),
        key=("capital_id",),
        order=("capital_id",),
    ),
}
"""What a seed generates."""

PLAY_TABLES = {
    "weather": Table(
        "One row a day.",
        {
            "day": int,
            "year": int,
            "season": str,
            "day_of_season": int,
            "roll": int,
            "weather": str,
            "severity": str,
        },
        key=("day",),
        public=("day", "year", "season", "day_of_season", "weather", "severity"),
    ),
    "days": Table(
        "One row a party a day, as the day ended.",
        {**_WHEN, "date": str, **_WHERE, "miles": int, "weather": str, "severity": str}
        | {**_each(int, "supplies water doom"), "lost": bool},
        key=tuple(_WHEN),
        public=("day", "date", "party", *_WHERE, "miles", "weather", "severity", "supplies", "water"),
    ),
    "characters": Table(
        "One row a character a day.",
        {**_WHEN, "character": str, "stress": int, "exhaustion": int},
        key=(*_WHEN, "character"),
        public=(*_WHEN, "character", "stress", "exhaustion"),
    ),
    "log": Table(
        "One row an event, for all parties.",
        {"seq": int, **_WHEN, "kind": str, "character": str, **_WHERE, "amount": int, "text": str},
        key=("seq",),
        public=("seq", *_WHEN, "kind", "character", *_WHERE, "amount", "text"),
    ),
    "encounters": Table(
        "One row an encounter. `site_id` is the lair, if any; `went` is how it ended, if that was recorded.",
        {**_WHEN, **_WHERE, "creature": str, "count": int, "site_id": str, "night": bool, "sign": bool}
        | {**_each(str, "threat reaction first"), "feet": int, **_each(str, "went note seen")},
        key=(),
        public=(*_WHEN, *_WHERE, "night", "went", "seen"),
    ),
    "rolls": Table(
        "One row a roll, the secret ones included.",
        {
            "seq": int,
            **_WHEN,
            "character": str,
            "purpose": str,
            "sides": int,
            "faces": list[int],
            "real_dice": bool,
        },
        key=("seq",),
        public=("seq", *_WHEN, "character", "purpose", "sides", "faces"),
    ),
}
"""What play leaves behind. `views.logs.Logs` has a method of each name."""

_ROOM = {"site_id": str, "room": int}
INSIDE_TABLES = {
    "rooms": Table(
        "One row a room of a wild site, counted from 1. `level` is its floor's place in the plan.",
        {**_ROOM, "level": int, **_each(str, "name aloud text")},
        key=tuple(_ROOM),
    ),
    "doors": Table(
        "One row a way, passable in both directions. Room 0 is the outside.",
        {
            **_ROOM,
            "to_room": int,
            "kind": str,
            "key_room": int,
            **_each(str, "side looks key"),
            "opened": bool,
        },
        key=(),
    ),
    "denizens": Table(
        "One row a group of creatures in a room.",
        {**_ROOM, "creature": str, "count": int, **_each(str, "name looks doing wants")}
        | _each(bool, "hostile dealt_with"),
        key=(),
    ),
    "treasures": Table(
        "One row a thing of worth.", {**_ROOM, "name": str, "gp": int, "text": str, "taken": bool}, key=()
    ),
}
"""What is made when it is asked for."""

TOWN_TABLES = {
    "people": Table(
        "One row a named person, of a settlement or a wild site. `creature` is whose numbers they use.",
        _each(str, "person_id site_id name role want place manner knows secret creature ties")
        | {"dead": bool},
        key=("person_id",),
    ),
    "shops": Table(
        "One row a shop or service. `person_id` is its keeper.",
        _each(str, "shop_id site_id name kind person_id sight wares"),
        key=("shop_id",),
    ),
    "jobs": Table(
        "One row a job. `person_id` is the patron; `sought` a person, treasure or creature at its far end.",
        _each(str, "job_id person_id site_id to_site_id")
        | {"to_room": int, "sought": str, "reward": int}
        | _each(str, "text title kind complication after state party")
        | _each(int, "level days due"),
        key=("job_id",),
    ),
}

FACTION_TABLES = {
    "factions": Table(
        "One row a faction, at its seat. Its scheme is aimed at `to_col` and `to_row`; `ended` is a day.",
        _each(str, "faction_id name site_id goal kind leader person_id creature rival_id")
        | _PLACE
        | _each(int, "strength progress steps to_col to_row ended"),
        key=("faction_id",),
    ),
    "troubles": Table(
        "One row for each hex of a road, and each site, that bears a faction's mark.",
        _PLACE | _each(str, "site_id kind faction_id text") | {"since": int},
        key=(),
        public=(*_PLACE, "kind", "text"),
    ),
    "news": Table(
        "One row a thing that has happened. `rumour` is how it is told far away.",
        {"day": int, "faction_id": str, **_PLACE, **_each(str, "kind text cause rumour site_id news_id")},
        key=(),
    ),
    "annals": Table(
        "One row an event of the past, or a site's or a treasure's part in one. `trace` is at `site_id`.",
        {"year": int, **_each(str, "site_id text realm kind event ruler trace")},
        key=(),
    ),
}

TRAIL = Table(
    "One row for each hex that a party entered or camped in.",
    {"party": str, "track": str, "leg": int, "day": int, "hex_id": str, "col": int, "row": int, "camp": bool},
    key=(),
    public=("party", "track", "leg", "day", "hex_id", "col", "row", "camp"),
)
TABLES = WORLD_TABLES | INSIDE_TABLES | TOWN_TABLES | FACTION_TABLES | PLAY_TABLES | {"trail": TRAIL}
