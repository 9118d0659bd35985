"""The entries of sites, in which each wild one has the lines of its situation."""

import re
from collections import Counter

import numpy as np
import polars as pl

from travel.hexes import hex_at
from worldgen.grid import cells
from worldgen.lore.phrases import Dealer
from worldgen.lore.prose import on_their_land, site_entries, site_facts
from worldgen.model.world import WorldData
from worldgen.places.inside import wording_for
from worldgen.places.schema import Situation
from worldgen.places.situations import KEY_LINES, Storyteller, Subject, has_own_prose
from worldgen.rules.book import Rules

STORY_COLUMNS = pl.Schema(
    {"situation": pl.String(), "level": pl.Int32(), "great": pl.Boolean(), "roams": pl.String()}
)
_REWORDINGS = 20
"""A crowded heartland tells a story several times, and tries for other words each time."""
TOWN_TABLES = ("notable", "trouble", "offer")
_TURNS = 1000
"""A settlement's `situation` is its turn at the packs of troubles and jobs, which `society.towns` deals."""
_ROOM = re.compile(r"<(\w+)>")


def storied_entries(
    world: WorldData, sites: pl.DataFrame, hexes: pl.DataFrame | None = None, dealer: Dealer | None = None
) -> pl.DataFrame:
    """With a `dealer`, the sites are the heartland's, nearest its middle first."""
    placed = on_their_land(sites, world.hexes if hexes is None else hexes)
    wild, teller = placed.with_row_index().filter(rank=0), Storyteller(world.dice, world.book, world.plane)
    subjects = [
        Subject(site_id, kind, variant, hex_at(col, row))
        for site_id, kind, variant, col, row in wild["site_id", "kind", "variant_name", "col", "row"].rows()
    ]
    if dealer:
        land = world.settings.land
        start = np.full(wild.height, int(land.start if land else world.window.home, 16))
        steps = cells.steps_between(start, cells.from_ids(wild["hex_id"])).tolist()
        stories = teller.dealt(
            [site._replace(steps_from_start=far) for site, far in zip(subjects, steps, strict=True)]
        )
    else:
        stories = [None if _told_plainly(world, site.kind) else teller.rolled(site) for site in subjects]
    rows: list[tuple[object, ...]] = [(None,) * (len(KEY_LINES) + len(STORY_COLUMNS))] * sites.height
    dice, rules, written = world.dice, world.rules, set[tuple[str, ...]]()
    for index, site, story, facts in zip(
        wild["index"], subjects, stories, site_facts(world, wild), strict=True
    ):
        if story:
            told = story.situation
            words = wording_for(dice, rules, site.site_id, facts, told)
            for attempt in range(_REWORDINGS if dealer else 1):
                words.about(f"key {attempt}")
                lines = tuple(words.sentences(_by_name(getattr(told, line), told)) for line in KEY_LINES)
                if lines not in written:
                    break
            written.add(lines)
            rows[index] = (*lines, told.id, told.level, story.great, told.roams or None)
    if not has_own_prose(rules, Rules.built_in().on(world.plane), "", TOWN_TABLES):
        turns = Counter[int]()
        for index, site_id, rank in (
            placed.with_row_index().filter(pl.col("rank") > 0)["index", "site_id", "rank"].rows()
        ):
            turn = turns[rank] if dealer else dice.stream("town", site_id).key % _TURNS
            turns[rank] += 1
            rows[index] = (None,) * len(KEY_LINES) + (str(turn), None, None, None)
    schema = {**dict.fromkeys(KEY_LINES, pl.String()), **STORY_COLUMNS}
    return site_entries(world, placed, pl.DataFrame(rows, schema, orient="row"), dealer)


def _told_plainly(world: WorldData, kind: str) -> bool:
    """In a save from before there were stories, the GM's own sites keep the words that they had."""
    if "site_prose" not in world.tables:
        return False
    stored = world.tables["site_prose"]
    return "situation" not in stored or stored.filter(kind=kind)["situation"].has_nulls()


def _by_name(text: str, story: Situation) -> str:
    """The key has no plan, so it calls a room by its name."""

    def name(key: re.Match[str]) -> str:
        called = next(room.name for room in story.rooms if room.key == key[1]).removeprefix("The ")
        return f"the {called[0].lower()}{called[1:]}"

    return _ROOM.sub(name, text)
