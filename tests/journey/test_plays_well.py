"""The sample party on trips of 100 miles, over the default maps of 50 seeds."""

import polars as pl
import pytest

import worldgen as wg
from tests.journey.trips import trips
from travel.journey import events as ev

RUNS = 6


@pytest.fixture(scope="module")
def runs():
    found = {"summer": [], "winter": [], "unprepared": [], "mountains": []}
    for seed in range(1, 51):
        game, usual, steep = trips(seed)
        found["summer"].append(game.forecast(usual, RUNS).runs)
        found["winter"].append(game.forecast(usual, RUNS, season="Winter").runs)
        found["unprepared"].append(game.forecast(usual, RUNS, plan={"others_prepare": False}).runs)
        if steep:
            found["mountains"].append(game.forecast(steep, RUNS).runs)
    return {name: pl.concat(frames) for name, frames in found.items()}


def is_worse(bad, usual):
    """By more than three standard errors."""
    return bad.mean() - usual.mean() > 3 * (bad.var() / len(bad) + usual.var() / len(usual)) ** 0.5


def test_in_summer_all_arrive_alive_yet_not_for_free(runs):
    summer = runs["summer"]
    assert (summer["arrived"] & (summer["deaths"] == 0)).mean() >= 0.95
    assert summer["stress_taken"].median() >= 5
    assert summer["supplies_needed"].median() >= 10
    assert (summer["exhaustion"] > 0).mean() >= 0.05


@pytest.mark.parametrize(
    ("hardship", "measures"),
    [
        ("winter", ["days", "stress_taken", "supplies_needed"]),
        ("mountains", ["days", "stress", "doom", "supplies_needed"]),
        ("unprepared", ["difficulty", "encounters", "exhaustion"]),
    ],
)
def test_each_hardship_makes_it_measurably_worse(runs, hardship, measures):
    assert [name for name in measures if is_worse(runs[hardship][name], runs["summer"][name])] == measures


@pytest.mark.parametrize("measure", ["stress_taken", "doom"])
def test_no_preparation_costs_on_the_road_too(runs, measure):
    """The two plans meet the same maps and dice, so they are compared run by run."""
    extra = runs["unprepared"][measure] - runs["summer"][measure]
    assert extra.mean() > max(3 * extra.std() / len(extra) ** 0.5, runs["summer"][measure].mean() / 10)


def test_few_journeys_start_at_the_floor_and_the_seekers_are_not_always_worth_it():
    starts = []
    for seed, season in enumerate(["Spring", "Summer", "Autumn", "Winter"] * 3, 1):
        game = wg.Campaign(wg.generate(seed=seed, season=season, day=30))
        for goal in game.world.hexes.filter(pl.col("biome") != "Sea").sample(8, seed=seed)["address"]:
            outcome = game.start_journey(goal)
            starts.append(game.answer(auto=True).events if outcome.pending else outcome.events)
            game.undo(2 if outcome.pending else 1)
    events = [event for start in starts for event in start]
    at_floor = sum(isinstance(event, ev.Departed) and event.difficulty == 10 for event in events)
    seekers = sum(isinstance(event, ev.Preparing) and "Seekers" in event.preparation for event in events)
    assert at_floor / len(starts) < 0.25
    assert 0.2 < seekers / len(starts) < 0.7
