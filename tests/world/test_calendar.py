from collections import Counter
from itertools import pairwise, product
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.world.worlds import fits, world
from worldgen.base.calendar import SEASONS, Date, start_date
from worldgen.base.dice import Dice
from worldgen.model.weather import Sky
from worldgen.rules.book import Rules

dates = st.builds(Date, st.integers(0, 500), st.sampled_from(SEASONS), st.integers(1, 90))
FACES = {
    "Spring": "-,-,Drizzling,Drizzling,Sunny & Calm,Overcast,Thick Mist,Clear & Windy,Soft Thunderstorm,"
    "Hailstorm,Late Frost,Violent Rainstorm",
    "Summer": "-,-,-,-,-,-,Warm & Clear,Warm & Clear,Warm & Clear,Hot,Hot,Thundershowers",
    "Autumn": "-,-,-,Crisp & Clear,Steady Rain,Cold & Overcast,Thick Mist,Cold & Windy,Sleet,Snow Flurries,"
    "Rainstorm,Cold Snap",
    "Winter": "-,-,-,-,-,-,Cold & Clear,Steady Rain,Light Snow,Heavy Snow,Blizzard,Dire Frost",
}


def sky(seed="1"):
    return Sky(Dice.from_seed(seed), Rules.built_in())


@pytest.mark.parametrize(
    ("last", "first"),
    [
        (Date(5, "Spring", 90), Date(5, "Summer", 1)),
        (Date(5, "Summer", 90), Date(5, "Autumn", 1)),
        (Date(5, "Autumn", 90), Date(5, "Winter", 1)),
        (Date(5, "Winter", 90), Date(6, "Spring", 1)),
    ],
)
def test_a_season_ends_after_ninety_days(last, first):
    assert last.plus(1) == first


def test_a_date_reads_as_the_book_writes_it():
    assert str(Date(123, "Winter", 45)) == "Day 45 of Winter, Year 123"
    assert Date(123, "Winter", 45).day_of_year == 315


@settings(derandomize=True)
@given(dates, st.integers(0, 5000), st.integers(0, 5000))
def test_days_add_up(date, some, more):
    assert date.plus(some).plus(more) == date.plus(some + more)
    assert date.plus(360) == Date(date.year + 1, date.season, date.day_of_season)


def test_the_start_date_is_a_d4_3d30_and_2d100():
    rolled = [start_date(Dice.from_seed(str(seed)), None, None, None) for seed in range(4000)]
    assert fits(Counter(date.season for date in rolled), dict.fromkeys(SEASONS, 1))
    sums = Counter(sum(faces) // 10 for faces in product(range(1, 31), repeat=3) if sum(faces) < 90)
    assert fits(Counter(min(date.day_of_season // 10, 8) for date in rolled), sums)
    assert mean(date.year for date in rolled) == pytest.approx(101, abs=2.5)


def test_a_chosen_date_is_kept():
    assert world(1, (1, 1), season="winter", day=1, year=7).start_date == Date(7, "Winter", 1)


def test_each_day_is_its_face_of_the_seasons_table():
    days = world(1, (1, 1)).weather(3600).to_dicts()
    for yesterday, today in pairwise(days):
        face = FACES[today["season"]].split(",")[today["roll"] - 1]
        assert today["weather"] == (yesterday["weather"] if face == "-" else face)
        assert face != "-" or today["day_of_season"] > 1
    assert fits(
        Counter(day["roll"] for day in days if day["day_of_season"] > 1), dict.fromkeys(range(1, 13), 1)
    )


@pytest.mark.parametrize(
    ("season", "percents"),
    [
        ("Spring", (30, 40, 20, 10)),
        ("Summer", (50, 33, 17, 0)),
        ("Autumn", (33, 56, 11, 0)),
        ("Winter", (17, 50, 17, 17)),
    ],
)
def test_the_long_run_share_of_each_class(season, percents):
    above = sky()
    days = Counter(above.on(Date(year, season, day)).severity for year in range(200) for day in range(1, 91))
    shares = [days[severity] / 180 for severity in ("Clear", "Foul", "Mild Storm", "Severe Storm")]
    assert shares == pytest.approx(percents, abs=2)


@settings(derandomize=True, max_examples=30)
@given(dates, st.integers(1, 200))
def test_a_days_weather_does_not_depend_on_what_was_asked_before(date, earlier):
    walked = sky()
    for back in range(earlier, 0, -1):
        walked.on(date.plus(-back))
    assert walked.on(date) == sky().on(date)
