"""A view as map layers: frames with a WKB `geometry` column."""

from collections.abc import Callable
from functools import partial

import numpy as np
import polars as pl
import shapely

from exports.columns import with_blanks
from exports.errors import ExportError
from exports.gis.cells import centres, from_wkb, outlines, to_wkb
from exports.gis.lines import named_lines, trail_lines
from exports.once import Once
from exports.view import View


class Layers:
    """Builds each layer when it is first asked for, and keeps it."""

    def __init__(self, view: View) -> None:
        self.view = view
        builders = LAYERS | {
            name: partial(_table_as_points, name) for name in FACTION_LAYERS if name in view.tables
        }
        self.names = list(builders)
        self._built = {name: Once(partial(build, self)) for name, build in builders.items()}
        self._pieces = Once(self._merge_alike)

    def __getitem__(self, name: str) -> pl.DataFrame:
        if name not in self._built:
            raise ExportError(f"There is no layer {name!r}. The layers are {', '.join(self.names)}.")
        return self._built[name]()

    def _merge_alike(self) -> pl.DataFrame:
        """The pieces that make both regions and realms. Hexes become shapes a piece at a time."""
        alike = ["biome", "region", "region_kind", "realm"]
        groups = with_blanks(self["hexes"], *alike).group_by(alike, maintain_order=True)
        return _merged(groups.agg("geometry", hexes=pl.len().cast(pl.Int32)))

    def dissolved(self, by: list[str], *firsts: str) -> pl.DataFrame:
        """The hexes that agree in some columns, merged into one shape."""
        groups = self._pieces().drop_nulls(by[0]).group_by(by)
        totals = [*(pl.col(name).first() for name in firsts), pl.col("hexes").sum()]
        return _merged(groups.agg(*totals, "geometry").sort(by))


def _merged(groups: pl.DataFrame) -> pl.DataFrame:
    """With each list of shapes made one."""
    merged = [shapely.coverage_union_all(from_wkb(parts)) for parts in groups["geometry"]]
    return groups.with_columns(to_wkb(np.array(merged, object)))


def shapes(view: View, layer: str = "hexes") -> list[shapely.Geometry]:
    """A layer's shapely geometry, in the order of its rows."""
    return list(from_wkb(Layers(view)[layer]["geometry"]))


def _realms(layers: Layers) -> pl.DataFrame:
    facts = layers.view.realms.cast({"realm": pl.String})
    realms = layers.dissolved(["realm"]).join(facts, on="realm", how="left", maintain_order="left")
    return realms.select(pl.exclude("geometry"), "geometry")


def points(table: pl.DataFrame, column: str = "hex_id") -> pl.DataFrame:
    return table.with_columns(centres(table[column]))


def _table_as_points(name: str, layers: Layers) -> pl.DataFrame:
    return points(layers.view.tables[name])


LAYERS: dict[str, Callable[[Layers], pl.DataFrame]] = {
    "hexes": lambda layers: layers.view.hexes.with_columns(outlines(layers.view.hexes["hex_id"])),
    "regions": lambda layers: layers.dissolved(["biome", "region"], "region_kind"),
    "realms": _realms,
    "rivers": lambda layers: named_lines(layers.view.rivers, pl.col("flow").max(), directed=True),
    "roads": lambda layers: named_lines(layers.view.roads, directed=False),
    "trail": lambda layers: trail_lines(layers.view.trail),
    "sites": lambda layers: points(layers.view.sites),
    "rumours": lambda layers: points(layers.view.rumours, "pin_hex_id"),
}
"""From the bottom of a map to the top."""
FACTION_LAYERS = ("factions", "troubles")
"""Above those, in a view that has these tables."""
