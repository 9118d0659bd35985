"""A forecast of many trips."""

from collections.abc import Iterator

import worldgen as wg
from benchmarks.harness import Row, typical

RUNS, DAYS = 1000, 10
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

    row = typical(f"Forecast: {RUNS:,} runs of a ten-day trip", ours, ROUNDS)
    yield row.noting(f"the trips took {min(lengths):.1f} to {max(lengths):.1f} days on average")
