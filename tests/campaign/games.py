"""Small campaigns to test with. Places are looked up, so that no test leans on what a seed generates."""

from functools import cache

import polars as pl

import worldgen as wg

RIVALS = {"name": "Rivals", "supplies": 12, "characters": [{"name": "Odo", "brawn": 4}]}
FAIR = {"seasons": {season: ["Warm & Clear"] for season in ("Spring", "Summer", "Autumn", "Winter")}}
# Grass and fair weather everywhere, so that a party can walk any way it likes.
MEADOWS = FAIR | {
    "biomes": {name: {"faces": 0} for name in wg.Rules.built_in().tables["biomes"] if name != "Grasslands"}
}


@cache
def world():
    return wg.generate(seed=42, size=(24, 20), season="Summer", day=10)


@cache
def meadows(size=(12, 10)):
    return wg.generate(seed=3, size=size, style="classic", season="Summer", day=1, rules=MEADOWS)


def new_game():
    return wg.Campaign(world())


def saved(folder, game=None):
    game = game or new_game()
    game.save(folder)
    return game


def a_town(game):
    """The address of a settlement that lies some days' walk away."""
    for address in game.sites().filter(pl.col("rank") > 0, pl.col("miles") > 54)["address"]:
        try:
            game.route(address)
        except wg.WorldgenError:
            continue
        return address
    raise AssertionError("the map has no second settlement")


def everything(game):
    """All that a user can see of a campaign, to compare beside its fingerprint."""
    frames = [game.log, game.days, game.characters, game.rolls, game.world.sites, game.world.hexes]
    frames += [game.view(player=True, party=name, prose=False).hexes for name in game.parties]
    return game.fingerprint, [game.status(name) for name in game.parties], [frame.rows() for frame in frames]
