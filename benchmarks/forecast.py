"""A forecast, beside the dice rolls that a GM's own script would make with the `d20` package."""

from collections.abc import Iterator
from dataclasses import replace

import d20

import worldgen as wg
from benchmarks.harness import Row, race

RUNS, DAYS, ROLLS = 1000, 10, 300_000
ROUNDS = 3


def ten_day_trip(seed: int) -> tuple[wg.Campaign, str]:
    """A campaign, and the goal among those tried whose trip takes the nearest to ten days on average."""
    game = wg.Campaign(wg.generate(seed=seed, size=(90, 70), season="Summer", day=10))
    days = {}
    for goal in game.world.sites.filter(rank=2)["address"]:
        try:
            if 6 <= game.route(goal).days <= DAYS + 2:
                days[goal] = game.forecast(goal, runs=30).odds[0].days.mean
        except wg.WorldgenError:  # Across the sea, or the party's own town.
            continue
    return game, min(days, key=lambda goal: abs(days[goal] - DAYS))


def rows() -> Iterator[Row]:
    trips = [ten_day_trip(9100 + number) for number in range(ROUNDS + 1)]
    lengths = []

    def ours(number: int) -> None:
        game, goal = trips[number]
        lengths.append(game.forecast(goal, runs=RUNS).odds[0].days.mean)

    def theirs(_: int) -> None:
        for _ in range(ROLLS):
            d20.roll("2d8")

    row = race(f"Forecast: {RUNS:,} runs of a ten-day trip", ours, f"{ROLLS:,} d20 rolls", theirs, 1, ROUNDS)
    yield replace(row, note=f"the trips took {min(lengths):.1f} to {max(lengths):.1f} days on average")
