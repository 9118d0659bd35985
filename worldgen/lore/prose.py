"""The prose of hexes, sites and realms. It holds no name or address, so it outlives renames and growth."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal, get_args

import numpy as np
import polars as pl
from msgspec import Meta, Struct

from worldgen.dice import Dice
from worldgen.lore.columns import Writer, filled, numbers_of, way
from worldgen.lore.phrases import Facts
from worldgen.lore.sky import glow_band, land_facts
from worldgen.lore.slots import Numbers, deal, slots
from worldgen.rules.book import Rules

if TYPE_CHECKING:
    from worldgen.world import World

_Size = Literal["village", "town", "city"]
_SIZES: tuple[_Size | None, ...] = (None, *get_args(_Size))
_LAND = ("biome", "climate", "variant_name", "landscape")
# Together these have a draw for every slot, so that the lines of nearby hexes differ.
_HEX_SENTENCES = {"scene": 24, "landmark": 48, "turning": 12}
_GLOW_WORDINGS = 36
_WORDINGS = 1 << 24
_WILD_FIELDS = {"approach": "approach", "occupant": "occupant", "secret": "secret", "hook": "clue"}
_SETTLED_FIELDS = {
    "approach": "arrival",
    "trade": "trade",
    "inn": "inn",
    "person": "notable",
    "trouble": "trouble",
    "hook": "offer",
}
_People = Annotated[int, Meta(ge=1, le=10_000_000)]


class PopulationRules(Struct, frozen=True):
    populations: dict[_Size, tuple[_People, _People]]


def _hex_lines(world: World, hexes: pl.DataFrame) -> pl.DataFrame:
    dice, rules = world.dice.stream("hex prose"), world.rules
    cells = hexes["hex_id"].str.to_integer(base=16).to_numpy()
    land = Writer(dice, rules, hexes.select(_LAND), partial(land_facts, rules))
    draws = deal(dice, slots(cells), list(_HEX_SENTENCES.values()))
    sentences = [land.write(table, draw) for table, draw in zip(_HEX_SENTENCES, draws, strict=True)]

    bands = pl.Series([glow_band(rules, level) for level in range(101)]).gather(hexes["bioluminescence"])
    night = Writer(
        dice,
        rules,
        hexes.select(bands, "biome", "climate", pl.lit(None), "landscape"),
        lambda band, *place: (band, *land_facts(rules, *place)),
    )
    sentences.append(night.write("glow", dice.roll_each(_GLOW_WORDINGS, cells) - 1))
    return pl.DataFrame(sentences).select(description=pl.concat_str(pl.all(), separator=" "))


def _populations(dice: Dice, rules: Rules, ranks: Numbers, subjects: Numbers) -> Numbers:
    """Small places are commoner than large ones, and nobody counts past two figures."""
    ranges = rules.section(PopulationRules).populations
    least, most = np.array([ranges[size] if size else (0, 0) for size in _SIZES])[ranks].T
    share = dice.stream("population").roll_each(1000, subjects)
    people = least + (most - least) * share * share // 1000**2
    unit = 10 ** np.searchsorted(10 ** np.arange(2, 9), people, side="right")
    rounded: Numbers = people // unit * unit
    return rounded


def _entries(world: World, sites: pl.DataFrame, fields: dict[str, str]) -> pl.DataFrame:
    dice, rules = world.dice.stream("site prose"), world.rules

    def facts_of(kind: str, variant: str, rank: int, waterside: str, goal: str, *place: str) -> Facts:
        size = _SIZES[rank]
        water = (f"{size}, {waterside}", f"beside {waterside}")
        return f"to {goal}", f"{kind}, {variant}", kind, *water, *land_facts(rules, *place), size

    about = sites.select("kind", "variant_name", "rank", "waterside", "hook_kind", pl.col("^land_.*$"))
    writer = Writer(dice, rules, about, facts_of)
    subjects = numbers_of(sites["site_id"])
    texts = {
        field: writer.write(table, dice.stream(table).roll_each(_WORDINGS, subjects))
        for field, table in fields.items()
    }
    people = _populations(dice, rules, sites["rank"].to_numpy(), subjects)
    return sites.select("order", **texts, population=pl.when(pl.col("rank") > 0).then(pl.Series(people)))


def _site_entries(world: World, sites: pl.DataFrame) -> pl.DataFrame:
    land = world.hexes.select("hex_id", pl.col(*_LAND).name.prefix("land_"))
    placed = sites.with_row_index("order").join(land, on="hex_id", how="left")
    wild = _entries(world, placed.filter(pl.col("rank") == 0), _WILD_FIELDS)
    settled = _entries(world, placed.filter(pl.col("rank") > 0), _SETTLED_FIELDS)
    entries = pl.concat([wild, settled], how="diagonal").sort("order")
    return entries.select(
        *("approach", "occupant", "secret"),
        pl.col("population").cast(pl.Int32),
        *("trade", "inn", "person", "trouble", "hook"),
    )


def _realm_lines(world: World, realms: pl.DataFrame) -> pl.DataFrame:
    dice = world.dice.stream("realm prose")
    writer = Writer(dice, world.rules, realms.select("realm"), lambda _: ())
    draws = dice.roll_each(_WORDINGS, numbers_of(realms["capital_id"]))
    return writer.write("realm", draws).alias("description").to_frame()


_Write = Callable[["World", pl.DataFrame], pl.DataFrame]
# For each table of prose: the table that it describes, the columns that it was written for, and its writer.
_PROSE: dict[str, tuple[str, list[str], _Write]] = {
    "hex_prose": ("hexes", ["hex_id", "biome", "variant_name"], _hex_lines),
    "site_prose": ("sites", ["site_id", "kind", "variant_name", "hook_kind"], _site_entries),
    "realm_prose": ("realms", ["capital_id"], _realm_lines),
}


def _prose_of(world: World, table: str, rows: pl.DataFrame | None = None) -> pl.DataFrame:
    """The rows with their prose: the stored text where it still fits, and otherwise new."""
    described, keys, write = _PROSE[table]
    if rows is None:
        rows = getattr(world, described)
    if table not in world.tables:
        return rows.hstack(write(world, rows))
    prose = world.tables[table]
    missing = rows.join(prose, on=keys, how="anti", nulls_equal=True)
    if missing.height:
        prose = pl.concat([prose, missing.select(keys).hstack(write(world, missing))])
    return rows.join(prose, on=keys, how="left", nulls_equal=True, maintain_order="left")


def prose_tables(world: World, *only: str) -> dict[str, pl.DataFrame]:
    """A world's prose, or `only` some tables of it, for a save to keep among the world's tables."""
    return {
        table: _prose_of(world, table).drop(set(getattr(world, described).columns) - set(keys))
        for table, (described, keys, _) in _PROSE.items()
        if table in only or not only
    }


def described_hexes(world: World, hexes: pl.DataFrame | None = None) -> pl.DataFrame:
    """The world's hexes, or some rows of them, each with a `description`."""
    return _prose_of(world, "hex_prose", hexes)


def described_sites(world: World, sites: pl.DataFrame | None = None) -> pl.DataFrame:
    """The world's sites, or some rows of them, with their entries. A hook uses its goal's present name."""
    goal = pl.col("hook_name")
    hook = filled(pl.col("hook"), {"way": way("hook_miles", "hook_bearing"), "name": goal})
    return _prose_of(world, "site_prose", sites).with_columns(hook=pl.when(goal.is_not_null()).then(hook))


def described_realms(world: World) -> pl.DataFrame:
    return _prose_of(world, "realm_prose")
