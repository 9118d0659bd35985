"""Gives hexes, sites and realms their prose: the stored text where it still fits, and otherwise new."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

import polars as pl
from msgspec import json

from worldgen.generation.heartland import heartland
from worldgen.generation.storytelling import STORY_COLUMNS, storied_entries
from worldgen.lore.columns import filled, way
from worldgen.lore.phrases import Dealer
from worldgen.lore.prose import hex_lines, realm_lines

if TYPE_CHECKING:
    from worldgen.model.world import WorldData
    from worldgen.rules.book import Rules


_Write = Callable[["WorldData", pl.DataFrame], pl.DataFrame]
# For each table of prose: the table that it describes, the columns that it was written for, and its writer.
_PROSE: dict[str, tuple[str, list[str], _Write]] = {
    "hex_prose": ("hexes", ["hex_id", "biome", "variant_name"], hex_lines),
    "site_prose": ("sites", ["site_id", "kind", "variant_name", "hook_kind"], storied_entries),
    "realm_prose": ("realms", ["capital_id"], realm_lines),
}


@dataclass(frozen=True)
class _Seeded:
    """A world, which equals any other map of the same planet and rules."""

    planet: tuple[bytes, Rules, str]
    world: WorldData = field(compare=False)


def _dealt(world: WorldData) -> dict[str, pl.DataFrame]:
    """The prose of the heartland, which can only be written all at once."""
    return _deal(_Seeded((json.encode(world.settings), world.book, world.plane), world))


@lru_cache(8)
def _deal(seeded: _Seeded) -> dict[str, pl.DataFrame]:
    world = seeded.world
    heart, dealer = heartland(world), Dealer(world.dice.stream("dealt prose"), world.rules)
    heart["hexes"] = heart["hexes"].sort("hex_id")
    landmarks = Dealer(world.dice.stream("dealt landmarks"), world.rules)
    written = {
        "hex_prose": hex_lines(world, heart["hexes"], heart["sites"], landmarks),
        "site_prose": storied_entries(world, heart["sites"], heart["hexes"], dealer),
        "realm_prose": realm_lines(world, heart["realms"], dealer),
    }
    return {
        table: heart[described].select(keys).hstack(written[table])
        for table, (described, keys, _) in _PROSE.items()
    }


def _is_new_land(world: WorldData, rows: pl.DataFrame) -> bool:
    """Otherwise the rows are a GM's own sites or biomes, in hexes whose prose is stored."""
    if "hex_prose" not in world.tables or "hex_id" not in rows:
        return True
    return not rows["hex_id"].is_in(world.tables["hex_prose"]["hex_id"].implode()).all()


def _prose_of(world: WorldData, table: str, rows: pl.DataFrame | None = None) -> pl.DataFrame:
    """The rows with their prose: the stored text where it still fits, or else the dealt, or else new."""
    described, keys, write = _PROSE[table]
    if rows is None:
        rows = getattr(world, described)
    known = [world.tables[table]] if table in world.tables else []
    missing = rows.join(known[0], on=keys, how="anti", nulls_equal=True) if known else rows
    if missing.height and _is_new_land(world, missing):
        dealt = _dealt(world)[table]
        known.append(dealt.join(missing, on=keys, how="semi", nulls_equal=True))
        missing = missing.join(dealt, on=keys, how="anti", nulls_equal=True)
    if not known:
        return rows.hstack(write(world, rows))
    if missing.height:
        known.append(missing.select(keys).hstack(write(world, missing)))
    return rows.join(
        pl.concat(known, how="diagonal"), on=keys, how="left", nulls_equal=True, maintain_order="left"
    )


def prose_tables(world: WorldData, *only: str) -> dict[str, pl.DataFrame]:
    """A world's prose, or `only` some tables of it, for a save to keep among the world's tables."""
    return {
        table: _prose_of(world, table).drop(set(getattr(world, described).columns) - set(keys))
        for table, (described, keys, _) in _PROSE.items()
        if table in only or not only
    }


def described_hexes(world: WorldData, hexes: pl.DataFrame | None = None) -> pl.DataFrame:
    """The world's hexes, or some rows of them, each with a `description`."""
    return _as_rewritten(world, _prose_of(world, "hex_prose", hexes), pl.col("hex_id"))


def described_sites(world: WorldData, sites: pl.DataFrame | None = None) -> pl.DataFrame:
    """The world's sites, or some rows of them, with their entries. A hook uses its goal's present name."""
    goal = pl.col("hook_name")
    hook = filled(pl.col("hook"), {"way": way("hook_miles", "hook_bearing"), "name": goal})
    written = _prose_of(world, "site_prose", sites).with_columns(hook=pl.when(goal.is_not_null()).then(hook))
    # Prose that an earlier release stored has no situations.
    blanks = [pl.lit(None, kind).alias(name) for name, kind in STORY_COLUMNS.items() if name not in written]
    return _as_rewritten(world, written.with_columns(blanks), pl.col("site_id"))


def described_realms(world: WorldData) -> pl.DataFrame:
    return _as_rewritten(world, _prose_of(world, "realm_prose"), pl.format("realm {}", "capital_id"))


def _as_rewritten(world: WorldData, rows: pl.DataFrame, ids: pl.Expr) -> pl.DataFrame:
    columns: dict[str, dict[str, str]] = {}
    for subject, lines in world.rewritten.items():
        for column in lines.keys() & rows.columns:
            columns.setdefault(column, {})[subject] = lines[column]
    return rows.with_columns(
        ids.replace_strict(lines, default=pl.col(column), return_dtype=pl.String).alias(column)
        for column, lines in columns.items()
    )
