"""The prose of hexes, sites and realms. It holds no name or address, so it outlives renames and growth."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, Annotated, Literal, get_args
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl
from msgspec import Meta, Struct

from worldgen.dice import Dice
from worldgen.grid.cells import from_ids
from worldgen.lore.columns import Writer, filled, numbers_of, way
from worldgen.lore.heartland import heartland
from worldgen.lore.names import tongues_spoken
from worldgen.lore.phrases import Dealer, Facts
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
    cells = from_ids(hexes["hex_id"])
    land = Writer(dice, rules, hexes.select(_LAND), partial(land_facts, rules))
    draws = deal(dice, slots(cells), list(_HEX_SENTENCES.values()))
    sentences = [land.write(table, draw) for table, draw in zip(_HEX_SENTENCES, draws, strict=True)]
    ranks = world.sites.filter(pl.col("rank") > 0).group_by("hex_id").agg(pl.col("rank").max())
    settled = hexes.select("hex_id", *_LAND).with_row_index().join(ranks, on="hex_id")
    near = Writer(
        dice,
        rules,
        settled.select("rank", *_LAND),
        lambda rank, *place: (*land_facts(rules, *place), _SIZES[rank]),
    )
    places = settled["index"].to_numpy()
    sentences[1] = sentences[1].scatter(
        places, near.write("outskirts", dice.roll_each(_WORDINGS, cells[places]))
    )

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


def _tongues(world: World, hex_ids: pl.Series) -> pl.Series:
    return tongues_spoken(world.dice, world.rules, from_ids(hex_ids)) + " folk"


def _entries(
    world: World, sites: pl.DataFrame, fields: dict[str, str], dealer: Dealer | None
) -> pl.DataFrame:
    dice, rules = world.dice.stream("site prose"), world.rules
    land_of = cache(partial(land_facts, rules))

    def facts_of(folk: str, kind: str, variant: str, rank: int, water: str, goal: str, *place: str) -> Facts:
        size = _SIZES[rank]
        shore = (f"{size}, {water}", f"beside {water}")
        return f"to {goal}", f"{kind}, {variant}", kind, folk, *shore, *land_of(*place), size

    about = ("kind", "variant_name", "rank", "waterside", "hook_kind", "^land_.*$")
    writer = Writer(dice, rules, sites.select(_tongues(world, sites["hex_id"]), *about), facts_of)
    subjects = numbers_of(sites["site_id"])
    texts = {
        field: writer.deal(table, dealer)
        if dealer
        else writer.write(table, dice.stream(table).roll_each(_WORDINGS, subjects))
        for field, table in fields.items()
    }
    people = _populations(dice, rules, sites["rank"].to_numpy(), subjects)
    return sites.select("order", **texts, population=pl.when(pl.col("rank") > 0).then(pl.Series(people)))


def _site_entries(
    world: World, sites: pl.DataFrame, hexes: pl.DataFrame | None = None, dealer: Dealer | None = None
) -> pl.DataFrame:
    land = (world.hexes if hexes is None else hexes).select("hex_id", pl.col(*_LAND).name.prefix("land_"))
    placed = sites.with_row_index("order").join(land, on="hex_id", how="left", maintain_order="left")
    settled = _entries(world, placed.filter(pl.col("rank") > 0), _SETTLED_FIELDS, dealer)
    wild = _entries(world, placed.filter(pl.col("rank") == 0), _WILD_FIELDS, dealer)
    entries = pl.concat([wild, settled], how="diagonal").sort("order")
    return entries.select(
        *("approach", "occupant", "secret"),
        pl.col("population").cast(pl.Int32),
        *("trade", "inn", "person", "trouble", "hook"),
    )


def _realm_lines(world: World, realms: pl.DataFrame, dealer: Dealer | None = None) -> pl.DataFrame:
    dice = world.dice.stream("realm prose")
    writer = Writer(
        dice, world.rules, _tongues(world, realms["capital_hex_id"]).to_frame(), lambda folk: (folk,)
    )
    draws = dice.roll_each(_WORDINGS, numbers_of(realms["capital_id"]))
    lines = writer.deal("realm", dealer) if dealer else writer.write("realm", draws)
    return lines.alias("description").to_frame()


_Write = Callable[["World", pl.DataFrame], pl.DataFrame]
# For each table of prose: the table that it describes, the columns that it was written for, and its writer.
_PROSE: dict[str, tuple[str, list[str], _Write]] = {
    "hex_prose": ("hexes", ["hex_id", "biome", "variant_name"], _hex_lines),
    "site_prose": ("sites", ["site_id", "kind", "variant_name", "hook_kind"], _site_entries),
    "realm_prose": ("realms", ["capital_id"], _realm_lines),
}
_DEALT: WeakKeyDictionary[World, dict[str, pl.DataFrame]] = WeakKeyDictionary()


def _dealt(world: World) -> dict[str, pl.DataFrame]:
    """The prose of the heartland's sites and realms, which can only be written all at once."""
    if world not in _DEALT:
        heart, dealer = heartland(world), Dealer(world.dice.stream("dealt prose"), world.rules)
        written = {
            "site_prose": _site_entries(world, heart["sites"], heart["hexes"], dealer),
            "realm_prose": _realm_lines(world, heart["realms"], dealer),
        }
        _DEALT[world] = {
            table: heart[described].select(keys).hstack(written[table])
            for table, (described, keys, _) in _PROSE.items()
            if table in written
        }
    return _DEALT[world]


def _is_new_land(world: World, rows: pl.DataFrame) -> bool:
    """Otherwise the rows are a GM's own sites, in hexes whose prose is stored."""
    if "hex_prose" not in world.tables or "hex_id" not in rows:
        return True
    return not rows["hex_id"].is_in(world.tables["hex_prose"]["hex_id"].implode()).all()


def _prose_of(world: World, table: str, rows: pl.DataFrame | None = None) -> pl.DataFrame:
    """The rows with their prose: the stored text where it still fits, or else the dealt, or else new."""
    described, keys, write = _PROSE[table]
    if rows is None:
        rows = getattr(world, described)
    known = [world.tables[table]] if table in world.tables else []
    missing = rows.join(known[0], on=keys, how="anti", nulls_equal=True) if known else rows
    if missing.height and described != "hexes" and _is_new_land(world, missing):
        dealt = _dealt(world)[table]
        known.append(dealt.join(missing, on=keys, how="semi", nulls_equal=True))
        missing = missing.join(dealt, on=keys, how="anti", nulls_equal=True)
    if not known:
        return rows.hstack(write(world, rows))
    if missing.height:
        known.append(missing.select(keys).hstack(write(world, missing)))
    return rows.join(pl.concat(known), on=keys, how="left", nulls_equal=True, maintain_order="left")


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
