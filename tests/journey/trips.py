"""Trips of about 100 miles on real maps, for measuring how the game plays."""

import polars as pl

import worldgen as wg
from travel.hexes import distance, hex_at

MILES = range(96, 109)


def goal_of(game, among):
    """In a fixed shuffle, the hexes to which the quickest way is about 100 miles."""
    start = hex_at(*game.world.start)
    for address, col, row in among.sample(fraction=1, shuffle=True, seed=1)["address", "col", "row"].rows():
        if 12 <= distance(start, hex_at(col, row)) <= 17:
            try:
                route = game.route(address)
            except wg.WorldgenError:
                continue
            if route.miles in MILES:
                yield address, route


def trips(seed):
    """A summer campaign, a goal at 100 miles, and the one behind the most mountains if there are four."""
    game = wg.Campaign(wg.generate(seed=seed, season="Summer", day=30))
    hexes = game.world.hexes.filter(pl.col("biome") != "Sea")
    usual, _ = next(goal_of(game, hexes))
    peaks = hexes.filter(biome="Mountains")
    high = set(peaks["address"])
    climbs = {goal: len(high.intersection(route.addresses)) for goal, route in goal_of(game, peaks)}
    steepest = max(climbs, key=climbs.get, default=None)
    return game, usual, steepest if climbs.get(steepest, 0) >= 4 else None
