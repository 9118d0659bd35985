"""The prose of hexes, sites and realms. It holds no name or address, so it outlives renames and growth."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, get_args

import numpy as np
import polars as pl

from worldgen.base.dice import Dice
from worldgen.grid.cells import from_ids
from worldgen.lore.columns import Writer, numbers_of
from worldgen.lore.names import tongues_spoken
from worldgen.lore.phrases import Dealer, Facts
from worldgen.lore.sky import glow_band, land_facts
from worldgen.lore.slots import Numbers, deal, slots
from worldgen.rules.book import Rules
from worldgen.rules.sections.prose import PopulationRules, Size

if TYPE_CHECKING:
    from worldgen.model.world import WorldData

_SIZES: tuple[Size | None, ...] = (None, *get_args(Size))
LAND = ("biome", "climate", "variant_name", "landscape")
# Together these have a draw for every slot, so that the lines of nearby hexes differ.
_HEX_SENTENCES = {"scene": 24, "landmark": 48, "turning": 12}
_MOST_OF_A_LANDMARK, _MOST_DEALS = 5, 30
_GLOW_WORDINGS = 36
_WORDINGS = 1 << 24
_WILD_FIELDS = {"approach": "approach", "occupant": "occupant", "secret": "secret", "hook": "clue"}
_SEEN_FIELDS = {"approach": "arrival", "trade": "trade", "inn": "inn"}
_SETTLED_FIELDS = _SEEN_FIELDS | {"person": "notable", "trouble": "trouble", "hook": "offer"}
"""The last three only where house rules have their own. Otherwise they are of real people and jobs."""


def hex_lines(
    world: WorldData, hexes: pl.DataFrame, sites: pl.DataFrame | None = None, dealer: Dealer | None = None
) -> pl.DataFrame:
    """With a `dealer`, the hexes and `sites` are the heartland's, whose landmarks avoid each other."""
    dice, rules = world.dice.stream("hex prose"), world.rules
    cells = from_ids(hexes["hex_id"])
    land = Writer(dice, rules, hexes.select(LAND), partial(land_facts, rules))
    draws = deal(dice, slots(cells), list(_HEX_SENTENCES.values()))
    sentences = [land.write(table, draw) for table, draw in zip(_HEX_SENTENCES, draws, strict=True)]
    if dealer:
        sentences[1] = _rationed(dealer, "landmark", land, sentences[0])
    sites = world.sites if sites is None else sites
    ranks = sites.filter(pl.col("rank") > 0).group_by("hex_id").agg(pl.col("rank").max())
    settled = hexes.select("hex_id", *LAND).with_row_index().join(ranks, "hex_id", maintain_order="left")
    near = Writer(
        dice,
        rules,
        settled.select("rank", *LAND),
        lambda rank, *place: (*land_facts(rules, *place), _SIZES[rank]),
    )
    places = settled["index"].to_numpy()
    sentences[1] = sentences[1].scatter(
        places,
        _rationed(dealer, "outskirts", near, sentences[0].gather(places))
        if dealer
        else near.write("outskirts", dice.roll_each(_WORDINGS, cells[places])),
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


def _rationed(dealer: Dealer, table: str, writer: Writer, scenes: pl.Series) -> pl.Series:
    """While the table has others, no text comes too often, nor twice in the same scene."""
    texts, scenes_of = [], defaultdict[str, list[str]](list)
    for facts, scene in zip(writer.facts(), scenes, strict=True):
        for _ in range(_MOST_DEALS):
            text = dealer.deal(table, facts)
            if len(scenes_of[text]) < _MOST_OF_A_LANDMARK and scene not in scenes_of[text]:
                break
        scenes_of[text].append(scene)
        texts.append(text)
    return pl.Series(table, texts, pl.String)


def _populations(dice: Dice, rules: Rules, ranks: Numbers, subjects: Numbers) -> Numbers:
    """Small places are commoner than large ones, and nobody counts past two figures."""
    ranges = rules.section(PopulationRules).populations
    least, most = np.array([ranges[size] if size else (0, 0) for size in _SIZES])[ranks].T
    share = dice.stream("population").roll_each(1000, subjects)
    people = least + (most - least) * share * share // 1000**2
    unit = 10 ** np.searchsorted(10 ** np.arange(2, 9), people, side="right")
    rounded: Numbers = people // unit * unit
    return rounded


def _tongues(world: WorldData, hex_ids: pl.Series) -> pl.Series:
    return tongues_spoken(world.dice, world.rules, from_ids(hex_ids)) + " folk"


def folk_at(world: WorldData, hex_id: str) -> str:
    """The key by which people's names fit a place."""
    return str(_tongues(world, pl.Series([hex_id]))[0])


def _facts_of(rules: Rules) -> Callable[..., Facts]:
    land_of = cache(partial(land_facts, rules))

    def facts_of(folk: str, kind: str, variant: str, rank: int, water: str, goal: str, *place: str) -> Facts:
        size = _SIZES[rank]
        shore = (f"{size}, {water}", f"beside {water}")
        return f"to {goal}", f"{kind}, {variant}", kind, folk, *shore, *land_of(*place), size

    return facts_of


def _about(world: WorldData, sites: pl.DataFrame) -> pl.DataFrame:
    about = ("kind", "variant_name", "rank", "waterside", "hook_kind", "^land_.*$")
    return sites.select(_tongues(world, sites["hex_id"]), *about)


def site_facts(world: WorldData, sites: pl.DataFrame) -> list[Facts]:
    """The keys by which phrases fit each site. The rows have their hexes' `LAND`, as land_biome and so on."""
    facts_of = cache(_facts_of(world.rules))
    return [facts_of(*row) for row in _about(world, sites).iter_rows()]


def _entries(
    world: WorldData, sites: pl.DataFrame, fields: dict[str, str], dealer: Dealer | None
) -> pl.DataFrame:
    dice, rules = world.dice.stream("site prose"), world.rules
    writer = Writer(dice, rules, _about(world, sites), _facts_of(rules))
    subjects = numbers_of(sites["site_id"])
    texts = {
        field: writer.deal(table, dealer)
        if dealer
        else writer.write(table, dice.stream(table).roll_each(_WORDINGS, subjects))
        for field, table in fields.items()
    }
    people = _populations(dice, rules, sites["rank"].to_numpy(), subjects)
    return sites.select("order", **texts, population=pl.when(pl.col("rank") > 0).then(pl.Series(people)))


def on_their_land(sites: pl.DataFrame, hexes: pl.DataFrame) -> pl.DataFrame:
    land = hexes.select("hex_id", pl.col(*LAND).name.prefix("land_"))
    return sites.join(land, on="hex_id", how="left", maintain_order="left")


def site_entries(
    world: WorldData, sites: pl.DataFrame, told: pl.DataFrame, dealer: Dealer | None
) -> pl.DataFrame:
    """Of sites `on_their_land`. `told` has a row for each, with the lines of its situation if it has one."""
    placed, has_story = sites.with_row_index("order"), told["situation"].is_not_null()
    has_people = has_story & (sites["rank"] > 0)
    has_story &= ~has_people
    settled = _entries(world, placed.filter(pl.col("rank") > 0, ~has_people), _SETTLED_FIELDS, dealer)
    peopled = _entries(world, placed.filter(has_people), _SEEN_FIELDS, dealer).hstack(
        told.filter(has_people).select("situation")
    )
    wild = _entries(world, placed.filter(pl.col("rank") == 0, ~has_story), _WILD_FIELDS, dealer)
    storied = _entries(world, placed.filter(has_story), {"hook": "clue"}, dealer).hstack(
        told.filter(has_story)
    )
    entries = pl.concat([wild, settled, storied, peopled], how="diagonal").sort("order")
    return entries.select(
        *("approach", "occupant", "secret"),
        pl.col("population").cast(pl.Int32),
        *("trade", "inn", "person", "trouble", "hook"),
        *(column for column in told.columns if column not in _WILD_FIELDS),
    )


def realm_lines(world: WorldData, realms: pl.DataFrame, dealer: Dealer | None = None) -> pl.DataFrame:
    dice = world.dice.stream("realm prose")
    writer = Writer(
        dice, world.rules, _tongues(world, realms["capital_hex_id"]).to_frame(), lambda folk: (folk,)
    )
    draws = dice.roll_each(_WORDINGS, numbers_of(realms["capital_id"]))
    lines = writer.deal("realm", dealer) if dealer else writer.write("realm", draws)
    return lines.alias("description").to_frame()
