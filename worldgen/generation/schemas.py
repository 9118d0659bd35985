"""The columns of the generated tables. Only addresses, columns and rows depend on the map's size."""

import polars as pl

_TEXT, _NUMBER, _FLAG = pl.String(), pl.Int32(), pl.Boolean()
_PLACE = {"hex_id": _TEXT, "address": _TEXT, "col": _NUMBER, "row": _NUMBER}
_STEP = {
    "hex_id": _TEXT,
    "to_hex_id": _TEXT,
    "name": _TEXT,
    "col": _NUMBER,
    "row": _NUMBER,
    "to_col": _NUMBER,
    "to_row": _NUMBER,
}

SCHEMAS: dict[str, dict[str, pl.DataType]] = {
    # In order of column, then row.
    "hexes": {
        **_PLACE,
        "biome": _TEXT,
        "variant": _NUMBER,
        "variant_name": _TEXT,
        "landscape": _TEXT,
        "elevation": _NUMBER,
        "climate": _TEXT,
        "bioluminescence": _NUMBER,
        "danger": _TEXT,
        "realm": _TEXT,
        "region": _TEXT,
        "region_kind": _TEXT,
    },
    # A site's id is its cell and its number there. Its hook is another site nearby, perhaps off the map.
    "sites": {
        "site_id": _TEXT,
        **_PLACE,
        "roll": _NUMBER,
        "kind": _TEXT,
        "variant": _NUMBER,
        "variant_name": _TEXT,
        "name": _TEXT,
        "hidden": _FLAG,
        "rank": _NUMBER,
        "capital": _FLAG,
        "waterside": _TEXT,
        "hook_site_id": _TEXT,
        "hook_name": _TEXT,
        "hook_kind": _TEXT,
        "hook_bearing": _TEXT,
        "hook_miles": _NUMBER,
    },
    # Heard in the settlement at `hex_id`. The bearing, miles and pin are the teller's, right or wrong.
    "rumours": {
        "rumour_id": _TEXT,
        **_PLACE,
        "heard_at_id": _TEXT,
        "heard_at": _TEXT,
        "site_id": _TEXT,
        "name": _TEXT,
        "kind": _TEXT,
        "truth": _TEXT,
        "bearing": _TEXT,
        "miles": _NUMBER,
        "pin_hex_id": _TEXT,
        "pin_col": _NUMBER,
        "pin_row": _NUMBER,
        "text": _TEXT,
    },
    # Every step with at least one end on the map.
    "rivers": {**_STEP, "flow": _NUMBER},
    "roads": _STEP,
    "realms": {"realm": _TEXT, "capital": _TEXT, "capital_id": _TEXT, "capital_hex_id": _TEXT},
}
