"""Campaigns that differ in one secret, and all that their players are given."""

import tempfile
from functools import cache
from pathlib import Path

import polars as pl

import worldgen as wg
from exports.formats import FORMATS
from tests.campaign.games import MEADOWS
from worldgen.api.world import World

NAVIGATOR = {"name": "Scouts", "supplies": 10, "characters": [{"name": "Odo", "cunning": 3, "brawn": 3}]}


@cache
def country():
    return wg.generate(seed=42, size=(24, 20), season="Summer", day=10)


@cache
def empty_plain():
    """Every hex looks like every other, though each has its own id, height and level of glow."""
    rules = MEADOWS | {"styles": {"classic": {"site_percent": 0}}, "terrain": {"one_well_in": 0}}
    rules["prose"] = {"landmark": {"other": ["A cairn stands here."]}}
    world = wg.generate(3, (24, 24), "classic", start="wilderness", season="Summer", day=1, rules=rules)
    unlit, uneven = pl.col("bioluminescence") % 20 + 1, pl.col("col") * pl.col("row")
    return altered(world, hexes=lambda hexes: hexes.with_columns(unlit, elevation=uneven))


def altered(world, **changes):
    """The world with some tables rewritten, each by a function of the table."""
    tables = {name: changes.get(name, lambda same: same)(frame) for name, frame in world.tables.items()}
    return World(world.settings, world.book, world.window, tables, name=world.name)


def an_outing(world):
    """Hears the town's rumours, walks for two days and searches."""
    game = wg.Campaign(world)
    game.rumours()
    game.travel(direction="N", days=2, auto=True)
    game.search(auto=True)
    return game


def a_day_north(navigation_dice):
    game = wg.Campaign(empty_plain(), NAVIGATOR)
    game.travel(direction="N", days=1, do={"Odo": "navigating"}, dice="navigating")
    game.answer(navigation_dice)
    game.rest(days=1, do={"Odo": "idle"})
    return game


def among(column, values):
    return pl.col(column).is_in(list(values))


def handouts(game):
    """The bytes of every file in every format, and what each command would show the players."""
    with tempfile.TemporaryDirectory() as folder:
        game.export(folder, *FORMATS, player=True, tabletops=("foundry",))
        files = {
            str(path.relative_to(folder)): path.read_bytes()
            for path in Path(folder).rglob("*")
            if path.is_file()
        }
    status = game.status().for_players()
    shown = [status, game.hex(status.believed_address, player=True), game.reports(99, player=True)]
    shown += [game.sites(player=True).rows(), game.weather(99, player=True).rows()]
    return files | {"commands": shown}


def differing(one, other):
    assert {"map.png", "hexes.geojson", "log.parquet", "key.md", "atlas.html"} <= one.keys()
    return sorted(name for name in one | other if one.get(name) != other.get(name))
