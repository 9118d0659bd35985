import numpy as np
import polars as pl
import pytest

from exports.errors import ExportError
from exports.picture.charts import forecast_chart, trip_chart, weather_chart
from tests.picture.scenes import changed, pixels


def season(severities):
    days = range(1, len(severities) + 1)
    return pl.DataFrame(
        {"year": 7, "season": "Winter", "day_of_season": days, "weather": "Snow", "severity": severities}
    )


def trip(doom):
    days = pl.DataFrame({"day": range(1, len(doom) + 1), "party": "The Four", "doom": doom, "supplies": 9})
    return days, days.select("day", "party", character=pl.lit("Ada"), stress=2)


def red(picture):
    """The pixels that anyone would call red."""
    red, green, blue = np.moveaxis(pixels(picture).astype(int), 2, 0)
    return (red > 160) & (red > 2 * green) & (red > 2 * blue)


def test_a_storm_shows_on_its_own_day():
    calm = weather_chart(season(["Clear"] * 90))
    early, late = (
        np.nonzero(
            changed(calm, weather_chart(season(["Clear"] * day + ["Severe Storm"] + ["Clear"] * (89 - day))))
        )[1]
        for day in (9, 79)
    )
    bar = early.max() - early.min() + 2
    assert (late.mean() - early.mean()) / 70 == pytest.approx(bar, abs=1.5)


def test_rising_doom_is_a_rising_line():
    flat, rising = trip_chart(*trip([0, 0, 0, 0])), trip_chart(*trip([0, 2, 4, 6]))
    rows, cols = np.nonzero(red(rising) & ~red(flat))
    assert np.corrcoef(cols, rows)[0, 1] < -0.99


def test_one_day_is_enough_for_a_chart():
    assert red(trip_chart(*trip([3]))).any()


def test_a_players_chart_leaves_out_what_their_frame_lacks():
    days, characters = trip([1, 2])
    assert trip_chart(days.drop("doom"), characters).image.height < trip_chart(days, characters).image.height


def test_the_bars_of_a_forecast_are_in_proportion_to_the_runs():
    below_the_title = red(forecast_chart(pl.DataFrame({"days": [5] * 30 + [9] * 10}), ["days"]))[60:]
    heights = below_the_title.sum(axis=0)
    low, high = sorted(set(heights[heights > 0]))
    assert high / low == pytest.approx(3, abs=0.1)


def test_each_scenario_gets_a_row_even_if_no_run_has_a_value():
    runs = pl.DataFrame({"route": ["road", "road", "pass"], "days": [5, 6, None]})
    assert (
        forecast_chart(runs, ["days"], "route").image.height
        > 1.5 * forecast_chart(runs, ["days"]).image.height
    )


def test_nothing_to_chart_is_refused():
    days, characters = trip([1])
    with pytest.raises(ExportError, match="no days to chart"):
        trip_chart(days.clear(), characters.clear())
    with pytest.raises(ExportError, match="no days of weather"):
        weather_chart(season(["Clear"]).clear())
    with pytest.raises(ExportError, match="no runs"):
        forecast_chart(pl.DataFrame({"days": []}))
