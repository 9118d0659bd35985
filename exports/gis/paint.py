"""The colour of every feature, as the simplestyle properties that geojson.io and QGIS styles read."""

from collections.abc import Callable

import polars as pl

from exports.columns import with_blanks
from exports.style.palette import GIS, REALMS
from exports.view import View

Style = dict[str, pl.Expr | str | float]


def realm_colours(view: View) -> dict[str, str]:
    """Each realm takes the next colour that no neighbour has."""
    land = with_blanks(view.hexes, "realm").select("col", "row", "realm").drop_nulls()
    beside = pl.concat(land.with_columns(pl.col(axis) + 1) for axis in ("col", "row"))
    neighbours: dict[str, set[str]] = {name: set() for name in land["realm"].unique(maintain_order=True)}
    for one, other in land.join(beside, ["col", "row"]).select("realm", "realm_right").unique().iter_rows():
        neighbours[one].add(other)
        neighbours[other].add(one)
    colours: dict[str, str] = {}
    for turn, (name, others) in enumerate(neighbours.items()):
        used = {colours.get(other) for other in others}
        choices = (REALMS[(turn + step) % len(REALMS)] for step in range(len(REALMS)))
        colours[name] = min(choices, key=used.__contains__)
    return colours


def painted(view: View, name: str, layer: pl.DataFrame) -> pl.DataFrame:
    style = _STYLES[name](view)
    return layer.with_columns(
        (value if isinstance(value, pl.Expr) else pl.lit(value)).alias(key) for key, value in style.items()
    )


def _lookup(column: str, colours: dict[str, str]) -> pl.Expr:
    return (
        pl.col(column).cast(pl.String).replace_strict(colours, default=GIS["unknown"], return_dtype=pl.String)
    )


def _choice(condition: pl.Expr, then: str, otherwise: str) -> pl.Expr:
    return pl.when(condition).then(pl.lit(then)).otherwise(pl.lit(otherwise))


def _land(view: View) -> Style:
    fill = _lookup("biome", {biome: look.colour for biome, look in view.looks.items()})
    return {"fill": fill, "fill-opacity": 0.9, "stroke": GIS["outline"], "stroke-width": 0.3}


def _realms(view: View) -> Style:
    colour = _lookup("realm", realm_colours(view))
    return {"fill": colour, "fill-opacity": 0.08, "stroke": colour, "stroke-width": 2.0}


def _sites(view: View) -> Style:
    hidden = pl.col("hidden") if "hidden" in view.sites else pl.lit(False)
    wild = _choice(hidden, GIS["hidden_site"], GIS["site"])
    sizes = {0: "small", 1: "medium"}
    return {
        "marker-color": pl.when(pl.col("rank") > 0).then(pl.lit(GIS["settlement"])).otherwise(wild),
        "marker-size": pl.col("rank").replace_strict(sizes, default="large", return_dtype=pl.String),
    }


def _trail(view: View) -> Style:
    first = pl.col("track") == pl.col("track").first()
    return {"stroke": _choice(first, GIS["trail"], GIS["other_trail"]), "stroke-width": 3.0}


_STYLES: dict[str, Callable[[View], Style]] = {
    "hexes": _land,
    "regions": _land,
    "realms": _realms,
    "rivers": lambda _: {
        "stroke": GIS["river"],
        "stroke-width": (1 + pl.col("flow").sqrt()).clip(1, 5).round(1),
    },
    "roads": lambda _: {"stroke": GIS["road"], "stroke-width": 2.0},
    "trail": _trail,
    "sites": _sites,
    "rumours": lambda _: {"marker-color": GIS["rumour"], "marker-size": "small"},
    "factions": lambda _: {"marker-color": GIS["faction"], "marker-size": "medium"},
    "troubles": lambda _: {"marker-color": GIS["trouble"], "marker-size": "small"},
}
