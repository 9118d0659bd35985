"""Lays the GM's edits over the generated tables, which are themselves never changed."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

from msgspec import Struct

from travel.hexes import col_row
from worldgen.base.lazy_tables import LazyTables
from worldgen.campaign.store.facts import Facts
from worldgen.model.tables import WORLD_TABLES, Table
from worldgen.model.world import WorldData
from worldgen.rules.book import Rules
from worldgen.rules.sections.land import LandRules

if TYPE_CHECKING:
    import polars as pl

Values: TypeAlias = dict[str, str | int | bool | None]
"""By column."""


CHOSEN = "chosen"
"""With a plane, the topic of what the GM has chosen in each hex: "biome", "danger" and the ids of sites."""


FEATURES: dict[str, dict[str, str]] = {
    "realm": {"realms": "realm", "hexes": "realm"},
    "region": {"hexes": "region"},
    "river": {"rivers": "name"},
    "road": {"roads": "name"},
    "world": {},
}
"""For each kind of named thing that is no site, the column of each table that has its name."""


class RowEdit(Struct, frozen=True, omit_defaults=True):
    values: Values = {}
    added: bool = False
    removed: bool = False


class Edits(Struct, frozen=True):
    hexes: dict[str, Values]
    roads: dict[str, Values]
    rows: dict[str, dict[str, RowEdit]]
    """Of each table whose rows have an id, by that id."""
    names_given: dict[str, dict[str, str]]
    """By kind of feature, the name that now stands for each generated one."""
    rewritten: dict[str, dict[str, str]]
    cuts: dict[str, list[tuple[int, int]]]
    """For roads and for rivers, the generated steps that are gone."""

    @classmethod
    def of(cls, facts: Facts, plane: str) -> Edits:
        with_ids = (name for name, table in WORLD_TABLES.items() if len(table.key) == 1)
        return cls(
            facts.about(f"edited hexes/{plane}", Values),
            facts.about(f"added roads/{plane}", Values),
            {name: facts.about(f"edited {name}/{plane}", RowEdit) for name in with_ids},
            facts.about(f"edited names/{plane}", dict[str, str]),
            facts.about(f"edited prose/{plane}", dict[str, str]),
            facts.about(f"edited ways/{plane}", list[tuple[int, int]]),
        )

    @property
    def sites(self) -> dict[str, RowEdit]:
        return self.rows["sites"]

    @property
    def names(self) -> dict[str, str]:
        return {key: str(edit.values["name"]) for key, edit in self.sites.items() if "name" in edit.values}

    @property
    def concealed(self) -> list[str]:
        return [key for key, edit in self.sites.items() if edit.values.get("hidden")]

    @property
    def removed(self) -> list[str]:
        return [key for key, edit in self.sites.items() if edit.removed]


def edited_world(generated: WorldData, book: Rules, edits: Edits) -> WorldData:
    """The world as it now stands, under the rules now in force."""

    def table(name: str) -> pl.DataFrame:
        frame = _renamed_features(name, generated.tables[name], edits)
        if cuts := edits.cuts.get(name):
            frame = _without_steps(frame, cuts)
        if edits.rows.get(name):
            frame = _edited_rows(frame, WORLD_TABLES[name], edits.rows[name])
        if name == "hexes":
            return _hexes(_reruled(frame, generated.rules, book.on(generated.plane)), generated, edits)
        if name == "roads" and edits.roads:
            return _with_rows(frame, list(edits.roads.values())).sort(
                WORLD_TABLES[name].order, maintain_order=True
            )
        if name in _FOLLOW_SITES and edits.sites:
            return _FOLLOW_SITES[name](frame, edits)
        return frame

    tables = LazyTables(generated.tables, table)
    name = edits.names_given.get("world", {}).get(generated.name, generated.name)
    return WorldData(
        generated.settings, book, generated.window, tables, generated.plane, name, edits.rewritten
    )


def _renamed_features(table: str, frame: pl.DataFrame, edits: Edits) -> pl.DataFrame:
    """By name, so that the part of a feature that a grown map takes in follows."""
    for kind, names in edits.names_given.items():
        if column := FEATURES[kind].get(table):
            frame = frame.with_columns(frame[column].replace(names))
    return frame


def _without_steps(steps: pl.DataFrame, cuts: list[tuple[int, int]]) -> pl.DataFrame:
    import polars as pl

    ends = WORLD_TABLES["roads"].key
    gone = pl.DataFrame(
        [(*col_row(start), *col_row(end)) for start, end in cuts], steps.select(ends).schema, orient="row"
    )
    return steps.join(gone, ends, "anti", maintain_order="left")


def _reruled(hexes: pl.DataFrame, then: Rules, now: Rules) -> pl.DataFrame:
    """A biome that a house rule has since given another landscape or danger takes it."""
    import polars as pl

    if then.tables["biomes"] == now.tables["biomes"]:
        return hexes
    for name, old in then.section(LandRules).biomes.items():
        for column in ("landscape", "danger"):
            before, after = getattr(old, column), getattr(now.section(LandRules).biomes[name], column)
            if before != after:
                usual = (pl.col("biome") == name) & (pl.col(column) == before)
                hexes = hexes.with_columns(pl.when(usual).then(pl.lit(after)).otherwise(column).alias(column))
    return hexes


def _hexes(hexes: pl.DataFrame, world: WorldData, edits: Edits) -> pl.DataFrame:
    changes = {world.window.index(*col_row(int(place))): values for place, values in edits.hexes.items()}
    return patched(hexes, changes)


def patched(frame: pl.DataFrame, changes: dict[int, Values]) -> pl.DataFrame:
    import polars as pl

    for name in sorted({name for values in changes.values() for name in values}):
        column = (
            frame[name].clone() if name in frame else pl.Series(name, dtype=pl.String).clear(frame.height)
        )
        rows = sorted(row for row, values in changes.items() if name in values)
        values = pl.Series([changes[row][name] for row in rows], dtype=column.dtype)
        frame = frame.with_columns(column.scatter(rows, values))
    return frame


def _with_rows(frame: pl.DataFrame, rows: list[Values]) -> pl.DataFrame:
    import polars as pl

    return pl.concat([frame, pl.DataFrame(rows, schema=frame.schema)])


def _renamed(id_column: str, name_column: str, edits: Edits) -> pl.Expr:
    import polars as pl

    new = pl.col(id_column).replace_strict(edits.names, default=None, return_dtype=pl.String)
    return new.fill_null(pl.col(name_column)).alias(name_column)


def _edited_rows(frame: pl.DataFrame, table: Table, edits: dict[str, RowEdit]) -> pl.DataFrame:
    (key,) = table.key
    touched = frame.with_row_index().filter(frame[key].is_in(list(edits)))
    frame = patched(frame, {row: edits[row_id].values for row, row_id in touched["index", key].rows()})
    frame = _with_rows(frame, [edit.values for edit in edits.values() if edit.added])
    removed = [row_id for row_id, edit in edits.items() if edit.removed]
    return frame.filter(~frame[key].is_in(removed)).sort(table.order, maintain_order=True)


def _sites(sites: pl.DataFrame, edits: Edits) -> pl.DataFrame:
    """Hooks follow a site's new name, and go when it does."""
    import polars as pl

    leads_nowhere = pl.col("hook_site_id").is_in(edits.removed)
    renamed = sites.with_columns(_renamed("hook_site_id", "hook_name", edits))
    return renamed.with_columns(pl.when(~leads_nowhere).then(pl.col("^hook_.*$")))


def _rumours(rumours: pl.DataFrame, edits: Edits) -> pl.DataFrame:
    """Tales follow a site's new name. Those of a site that is gone are still told, and are now false."""
    import polars as pl

    retold = rumours.with_row_index().filter(pl.col("site_id").is_in(list(edits.names)))
    texts: dict[int, Values] = {
        row: {"text": edits.names[key].join(text.rsplit(name, 1))}
        for row, key, name, text in retold["index", "site_id", "name", "text"].rows()
    }
    gone = pl.col("site_id").is_in(edits.removed)
    return patched(rumours, texts).with_columns(
        _renamed("site_id", "name", edits),
        _renamed("heard_at_id", "heard_at", edits),
        truth=pl.when(gone).then(pl.lit("false")).otherwise("truth"),
    )


def _realms(realms: pl.DataFrame, edits: Edits) -> pl.DataFrame:
    return realms.with_columns(_renamed("capital_id", "capital", edits))


_FOLLOW_SITES = {"sites": _sites, "rumours": _rumours, "realms": _realms}
