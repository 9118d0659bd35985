"""Small views, made by hand on real H3 cells."""

from dataclasses import replace
from itertools import pairwise

import h3
import polars as pl

from exports.document.model import Heading, Lines, Link, Paragraph
from exports.view import Look, View

HOME = "862b446d7ffffff"
HOSTILE = (
    "</script><img src=x onerror=\"document.title='broken'\"> ../a/b\\c [[x|y]] *z* _u_ `v` #t | $q$ %%"
    " ==h== &amp; <!-- 'Ĳ 東 ש 🐉"
)
LOOKS = {
    "Sea": Look("#7fa8c9", "sea"),
    "Plains": Look("#c9d18c", "grass"),
    "Dark Forest": Look("#4f7a55", "conifers"),
    "Mountains": Look("#a39c92", "peaks"),
}
CHAPTERS = {
    "Factions": [
        Heading(2, "The Salt Guild"),
        Paragraph(["It meets in ", Link("site-town", "Harrowgate"), "."]),
    ]
}
_TEXT, _NUMBER = pl.String, pl.Int32


def cell(col, row, centre=HOME):
    """The centre cell is at column 5, row 4."""
    i, j = h3.cell_to_local_ij(centre, centre)
    east, south = col - 5, row - 4 - (col - 1) // 2 + 2
    return h3.local_ij_to_cell(centre, i - south, j - east - south)


def place(col, row, centre=HOME):
    return {"hex_id": cell(col, row, centre), "address": f"{col:02}.{row:02}", "col": col, "row": row}


def _hex(col, row, centre):
    biome = ["Sea", "Plains", "Dark Forest", "Mountains"][min(3, (col + 1) // 3)]
    regions = {"Sea": ("Gull Sound", "sea"), "Dark Forest": ("Mirewood", "forest")}
    region, kind = regions.get(biome, (None, None))
    return {
        **place(col, row, centre),
        "biome": biome,
        "landscape": {"Sea": "Open Water", "Dark Forest": "Woods"}.get(biome, biome),
        "elevation": 100 * col - 150,
        "bioluminescence": (7 * col + row) % 100 + 1,
        "danger": ["Safe", "Wild", "Dangerous", "Deadly"][row % 4],
        "realm": None if biome == "Sea" else "Arden" if row < 5 else "Brume",
        "region": region,
        "region_kind": kind,
        "description": f"Ground number {col * 100 + row}.",
        "note": "Ask about the bell." if (col, row) == (4, 4) else None,
    }


def _steps(name, path, centre, **more):
    return [
        {"hex_id": cell(*a, centre), "to_hex_id": cell(*b, centre), "name": name, **more}
        | {"col": a[0], "row": a[1], "to_col": b[0], "to_row": b[1]}
        for a, b in pairwise(path)
    ]


def _frame(rows):
    return pl.DataFrame(rows, infer_schema_length=None).with_columns(pl.col(pl.Int64).cast(_NUMBER))


def gm_view(centre=HOME, size=(9, 7), town="Harrowgate", tower="The Leaning Spire"):
    def site(site_id, col, row, kind, name, rank, **prose):
        fixed = {"kind": kind, "name": name, "rank": rank, "hidden": rank == 0, "capital": rank == 2}
        return {"site_id": site_id, **place(col, row, centre), **fixed, **prose}

    sites = [
        site("town", 3, 2, "Town", town, 2, population=1800, inn="The Wet Hen", hook_site_id="tower"),
        site("village", 5, 4, "Village", "Eastwick", 1, trouble="The well has turned.", hook_site_id="far"),
        site("tower", 7, 6, "Wizard's Tower", tower, 0, secret="It is hollow.", hook="Seek the town."),
    ]
    rumour = {"rumour_id": "r1", "heard_at": town, "heard_at_id": "town", "site_id": "tower", "name": tower}
    rumour |= {"kind": "Wizard's Tower", "text": f"Lights burn in {tower}.", "truth": "distorted"}
    rumour |= {
        "bearing": "south-east",
        "miles": 36,
        "pin_hex_id": cell(8, 6, centre),
        "pin_col": 8,
        "pin_row": 6,
    }
    walked = [(1, 3, 2, False), (1, 4, 2, True), (2, 4, 2, True), (3, 5, 3, False), (3, 5, 4, True)]
    trail = [
        {"party": "Lanterns", "track": "true", "leg": 0, "day": day, "camp": camp}
        | {"hex_id": cell(col, row, centre), "col": col, "row": row}
        for day, col, row, camp in walked
    ]
    log = [(1, "They set out."), (2, "They rest in the rain."), (3, "They reach Eastwick.")]
    seasons = ["Spring", "Summer", "Autumn", "Winter"]
    weather = [
        {"year": 1021, "season": season, "day_of_season": day, "roll": 1}
        | {
            "weather": "Blizzard" if day == 9 else "Sunny",
            "severity": "Severe Storm" if day == 9 else "Clear",
        }
        for season in seasons
        for day in range(1, 91)
    ]
    return View(
        title="The Arden Coast",
        subtitle="Spring of 1021",
        hexes=_frame([_hex(c, r, centre) for c in range(1, size[0] + 1) for r in range(1, size[1] + 1)]),
        sites=_frame(sites),
        rivers=_frame(_steps("Silverwash", [(c, 5) for c in range(8, 0, -1)], centre, flow=1)),
        roads=_frame(
            _steps("Salt Road", [(3, 2), (4, 2)], centre)
            + _steps("Salt Road", [(5, 4), (5, 3), (4, 2)], centre)
        ),
        rumours=_frame([rumour]),
        trail=_frame(trail),
        realms=_frame(
            [
                {"realm": "Arden", "capital": town, "capital_id": "town", "description": "Old and proud."},
                {"realm": "Brume", "capital": "Farhold", "capital_id": "far", "description": None},
            ]
        ),
        looks=LOOKS,
        site_symbols={kind: kind for kind in ("Town", "Village", "Wizard's Tower")},
        tables={
            "weather": _frame(weather),
            "log": _frame([{"day": day, "party": "Lanterns", "text": text} for day, text in log]),
        },
        reports=lambda: {
            day: [Heading(3, f"Day {day}"), Lines([text], "aloud", "Aloud")] for day, text in log
        },
        provenance={"seed": "18446744073709551615"},
    )


def bare_view(hexes=4):
    """Only the columns that a view must have, and hardly any rows."""
    view = gm_view()
    return replace(
        view,
        hexes=view.hexes.select("hex_id", "address", "col", "row", "biome", "landscape").head(hexes),
        sites=view.sites.select("site_id", "hex_id", "address", "col", "row", "kind", "name", "rank").clear(),
        rivers=view.rivers.clear(),
        roads=view.roads.clear(),
        rumours=view.rumours.drop("heard_at_id", "site_id", "truth").clear(),
        trail=view.trail.head(1),
        realms=view.realms.select("realm").clear(),
        tables={},
        reports=dict,
        provenance={},
    )


def hostile_view():
    """Every text that a user can set is as awkward as can be."""
    view = gm_view(town=HOSTILE, tower="CON")
    realm = pl.col("realm").replace("Arden", "- " + HOSTILE)
    return replace(
        view,
        title=HOSTILE,
        hexes=view.hexes.with_columns(realm, note=pl.when(pl.col("note").is_not_null()).then(pl.lit(NOTE))),
        realms=view.realms.with_columns(realm),
        rivers=view.rivers.with_columns(name=pl.lit(HOSTILE)),
        trail=view.trail.with_columns(party=pl.lit(HOSTILE)),
        reports=lambda: {
            day: [Heading(3, HOSTILE), Lines([HOSTILE, "שלום 12 miles"], "aloud")] for day in (1, 2, 3)
        },
        tables={"log": view.tables["log"].with_columns(party=pl.lit(HOSTILE), text=pl.lit("1. " + HOSTILE))},
    )


NOTE = "First line\n\n# second line\n    third\x0b"
