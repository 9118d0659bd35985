import os
import subprocess
import sys
from functools import cache
from importlib.resources import files
from pathlib import Path

import polars as pl
import pytest

import worldgen as wg
from tests.campaign.games import MEADOWS, a_town, everything, meadows, new_game
from tests.journey.trips import trips
from travel.journey.plan import PreparationPlan
from worldgen.forecast.result import Spread

PLANS = sorted((Path(__file__).parents[2] / "seeds" / "plans").glob("*.toml"))
UNPREPARED = {"others_prepare": False}


@cache
def goal():
    return a_town(new_game())


def meadow_game(supplies=40, **rules):
    """One walker who can find no food, on grass, in fair weather, and a goal 72 miles off."""
    nothing = {name: {"chosen": False} for name in ("Foraging", "Hunting", "Provisioning")}
    changes = MEADOWS | {"activities": nothing} | rules
    world = wg.generate(seed=3, size=(30, 30), style="classic", season="Summer", day=1, rules=changes)
    party = {"name": "Solo", "supplies": supplies, "characters": [{"name": "Odo", "brawn": 5, "cunning": 5}]}
    col, row = world.start
    return wg.Campaign(world, party), f"{col}.{row + 12}"


def test_a_forecast_changes_nothing(tmp_path):
    game, twin = new_game(), new_game()
    game.save(tmp_path)
    before, saved = everything(game), (tmp_path / "campaign.db").read_bytes()
    game.forecast(goal(), runs=20, season="all")
    assert (everything(game), (tmp_path / "campaign.db").read_bytes()) == (before, saved)
    for each in (game, twin):
        each.start_journey(goal(), auto=True)
    assert game.fingerprint == twin.fingerprint


def test_the_odds_are_those_of_the_runs():
    game, far, _ = trips(2)
    forecast = game.forecast(far, runs=60, season="winter")
    runs, (odds,) = forecast.runs, forecast.odds
    assert runs["run"].to_list() == list(range(1, 61))
    shares = runs.select("arrived", "lost", "starved", pl.col("deaths") > 0).mean().row(0)
    assert (odds.arriving, odds.getting_lost, odds.starving, odds.dying) == pytest.approx(shares)
    for name in ("days", "stress", "doom"):
        ordered = runs[name].sort()
        assert getattr(odds, name) == Spread(
            ordered[5], ordered[29], ordered[53], ordered[59], ordered.mean()
        )
    assert odds.days.low < odds.days.high
    assert forecast.summary["days_median"].to_list() == [odds.days.median]


def test_a_run_is_the_same_however_many_are_made_and_whatever_it_is_compared_with():
    game = new_game()
    few = game.forecast(goal(), runs=5).runs.drop("scenario")
    many = game.forecast(goal(), runs=12, route="all", season=["winter", "SUMMER"]).runs.drop("scenario")
    assert many.height == 12 * 3 * 2
    assert many.filter(route="quickest", season="Summer").head(5).equals(few)


def test_the_result_does_not_depend_on_the_process_or_its_threads():
    code = (
        "import worldgen as wg; game = wg.Campaign(wg.generate(42, (24, 20), season='Summer', day=10));"
        f"print(game.forecast({goal()!r}, runs=15).runs.write_csv(), end='')"
    )
    alone = os.environ | {"POLARS_MAX_THREADS": "1", "PYTHONHASHSEED": "7"}
    other = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, env=alone, cwd=PLANS[0].parents[2]
    )
    assert other.stdout == new_game().forecast(goal(), runs=15).runs.write_csv()


def test_a_forecast_counts_on_the_weather_that_the_gm_has_decreed():
    game = new_game()
    usual = game.forecast(goal(), runs=30).runs["days"]
    game.overrule(weather="Blizzard", days=6)
    assert usual.min() < 6 < game.forecast(goal(), runs=30).runs["days"].min()


def test_each_runs_weather_starts_from_todays_and_goes_its_own_way():
    trial = new_game().trial()
    ground = trial.land.ground(trial.party.position)
    skies = [trial.scene(trial.land.world.dice.stream("forecast", run)).sky for run in range(20)]
    assert {sky.weather(1, ground).name for sky in skies} == {new_game().status().weather}
    assert len({sky.weather(4, ground) for sky in skies}) > 1


def test_the_supplies_named_suffice_nine_times_in_ten_and_one_fewer_does_not():
    def forecast(supplies):
        game, far = meadow_game(supplies, travel={"complication_price": 1000})
        return game.forecast(far, runs=100, plan=UNPREPARED).odds[0]

    enough = forecast(15).supplies
    assert forecast(enough).starving <= 0.1 < forecast(enough - 1).starving


def test_a_journey_under_way_is_forecast_as_it_stands():
    game = new_game()
    game.start_journey(goal(), plan={"difficulty": 33, "others_prepare": False})
    while game.pending:
        game.answer()
    assert set(game.forecast(goal(), runs=5).runs["difficulty"]) == {33}
    assert game.forecast(goal(), runs=5, plan=UNPREPARED).runs["difficulty"].max() < 33


def test_plans_are_compared_under_their_names():
    game = new_game()
    assert [odds.label for odds in game.forecast(goal(), 1, plan=[None, PLANS[0]]).odds] == [
        "automatic",
        PLANS[0].stem,
    ]
    forecast = game.forecast(goal(), 40, plan={"rash": UNPREPARED, "wise": None})
    difficulty = dict(forecast.runs.group_by("scenario").agg(pl.col("difficulty").mean()).rows())
    assert difficulty["wise"] < difficulty["rash"]


def test_a_plan_made_in_python_is_the_same_as_one_read_from_a_file():
    made = wg.Plan(roles={"Leader": ("Maren",)}, preparations=(PreparationPlan("Pack Up"),))
    typed = {"roles": {"leader": "maren"}, "preparations": [{"name": "pack up"}]}
    first, second = (new_game().forecast(goal(), 5, plan=plan).runs for plan in (made, typed))
    assert first.equals(second)


def test_progress_counts_up_to_all_the_runs():
    told = []
    new_game().forecast(
        goal(), runs=60, season=["summer", "winter"], progress=lambda *pair: told.append(pair)
    )
    assert (len(told) > 1, told == sorted(set(told)), told[-1]) == (True, True, (120, 120))


def test_a_forecast_shows_its_table_and_its_chart():
    forecast = new_game().forecast(goal(), runs=10, route=["quickest", "safest"])
    assert "safest" in str(forecast)
    assert "data:image/png" in forecast._repr_html_()
    assert forecast.chart(["days", "supplies_needed"]).png().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"runs": 0}, "number of runs"),
        ({"runs": 50_000, "season": "all"}, "at most 100,000"),
        ({"route": "quikest"}, "Did you mean 'quickest'"),
        ({"season": 3}, "Unknown season"),
        ({"plan": wg.Plan(rest="nap")}, "Unknown choice 'nap'"),
        ({"plan": 3}, "path or a dict"),
        ({"plan": {"rests": "long"}}, "Did you mean 'rest'"),
        ({"plan": {"role": {"Leader": "Pell"}}}, "Did you mean 'roles'"),
        ({"plan": [None, {"short_rest_after": [1, 2]}]}, "only one Short Rest"),
    ],
)
def test_a_mistake_is_refused_at_once(options, message):
    with pytest.raises(wg.WorldgenError, match=message):
        new_game().forecast(goal(), **options)


@pytest.mark.parametrize(
    "plan", [*PLANS, files("travel.journey") / "plan_template.toml"], ids=lambda path: path.name
)
def test_each_sample_plan_plays_to_an_end(plan):
    game = new_game()
    game.start_journey(goal(), plan=plan, auto=True)
    assert game.chronicle().outcome == "arrived"


def test_a_forecast_reaches_a_goal_beyond_the_map_and_leaves_the_map_as_it_is():
    game = wg.Campaign(meadows())
    assert game.forecast("15.05", runs=5).odds[0].arriving == 1
    assert game.world.size == (12, 10)


def test_turning_back_is_an_outcome_of_its_own():
    game = wg.Campaign(meadows())
    game.house_rules({"landscapes": {"Plains": {"miles": 5, "stress": 6}}})
    for site in game.sites().filter(pl.col("rank") > 0, pl.col("miles") > 0)["site_id"]:
        game.remove_site(site)
    result = game.forecast("12.10", runs=20)
    assert result.odds[0].turning_back == (result.runs["outcome"] == "turned back").mean() > 0
    assert "Turns back" in str(result)
