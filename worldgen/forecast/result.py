"""What a forecast gives: the odds of each scenario, and every run behind them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec import Struct, structs

from travel.errors import choose
from worldgen.base.errors import user_errors
from worldgen.base.shown import Shown
from worldgen.forecast.single import TURNED_BACK, Run

if TYPE_CHECKING:
    import polars as pl

    from exports.canvas.image import Picture


class Scenario(Struct, frozen=True):
    """`label` names whichever of route, season and plan are being compared."""

    label: str
    route: str
    season: str
    plan: str
    route_miles: int


class Spread(Struct, frozen=True):
    """Eight runs in ten lie from `low` to `high`."""

    low: int
    median: int
    high: int
    worst: int
    mean: float

    @classmethod
    def of(cls, values: Sequence[int]) -> Spread:
        ordered = sorted(values)
        low, median, high = (_enough_for(tenths, ordered) for tenths in (1, 5, 9))
        return cls(low, median, high, ordered[-1], sum(ordered) / len(ordered))

    def __str__(self) -> str:
        return f"{self.median} ({self.low}-{self.high})" if self.low < self.high else str(self.median)


class Odds(Scenario, frozen=True):
    """Chances are from 0 to 1. `dying` is that of any death, and `tiring` that anyone ends with exhaustion.

    `supplies` suffice nine times in ten.
    """

    runs: int
    arriving: float
    getting_lost: float
    starving: float
    dying: float
    tiring: float
    days: Spread
    stress: Spread
    doom: Spread
    supplies: int
    turning_back: float


def _enough_for(tenths: int, ordered: Sequence[int]) -> int:
    """The least value that so many tenths of the runs do not exceed."""
    return ordered[-(-tenths * len(ordered) // 10) - 1]


def _odds(scenario: Scenario, runs: Sequence[Run]) -> Odds:
    column = dict(zip(Run._fields, zip(*runs, strict=True), strict=True))
    return Odds(
        **structs.asdict(scenario),
        runs=len(runs),
        arriving=_share(column["arrived"]),
        getting_lost=_share(column["lost"]),
        starving=_share(column["starved"]),
        dying=_share(column["deaths"]),
        tiring=_share(column["exhaustion"]),
        days=Spread.of(column["days"]),
        stress=Spread.of(column["stress"]),
        doom=Spread.of(column["doom"]),
        supplies=Spread.of(column["supplies_needed"]).high,
        turning_back=_share([outcome == TURNED_BACK for outcome in column["outcome"]]),
    )


def _share(values: Sequence[int]) -> float:
    return sum(map(bool, values)) / len(values)


def _percent(share: float) -> str:
    """Rounding never makes a risk vanish, or a hope certain."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


class Forecast(Shown):
    """The odds of a trip. `odds` has an entry for each scenario, and `runs` a row for each run."""

    def __init__(self, party: str, goal: str, supplies: int, played: dict[Scenario, list[Run]]) -> None:
        self.party, self.goal, self.supplies = party, goal, supplies
        self.odds = [_odds(scenario, runs) for scenario, runs in played.items()]
        self._played = played

    def __repr__(self) -> str:
        chances = ", ".join(f"{odds.label} {_percent(odds.arriving)}" for odds in self.odds)
        return f"<Forecast to {self.goal}, chance of arriving: {chances}>"

    @property
    def title(self) -> str:
        return f"{self.party} to {self.goal}, over {self.odds[0].runs:,} runs"

    @property
    def notes(self) -> list[str]:
        return [
            "Days, stress and doom: the middle run, then the range of eight in ten. Stress is the worst that "
            "anyone reaches.",
            "Tired: the chance that someone ends the trip with a level of exhaustion.",
            f"Supplies: enough for nine runs in ten. The party has {self.supplies}.",
        ]

    def table(self) -> tuple[list[str], list[list[str]]]:
        """Headers, and a row of text for each scenario."""
        headers = [
            "Trip",
            "Miles",
            "Arrives",
            "Turns back",
            "Lost",
            "Starves",
            "Death",
            "Tired",
            "Days",
            "Stress",
            "Doom",
            "Supplies",
        ]
        return headers, [
            [
                odds.label,
                str(odds.route_miles),
                *map(
                    _percent,
                    (
                        odds.arriving,
                        odds.turning_back,
                        odds.getting_lost,
                        odds.starving,
                        odds.dying,
                        odds.tiring,
                    ),
                ),
                *map(str, (odds.days, odds.stress, odds.doom, odds.supplies)),
            ]
            for odds in self.odds
        ]

    @cached_property
    def runs(self) -> pl.DataFrame:
        """One row a run. Runs with the same number met the same dice, whatever their scenario."""
        import polars as pl

        rows = [
            (scenario.label, scenario.route, scenario.season, scenario.plan, number, *run)
            for scenario, runs in self._played.items()
            for number, run in enumerate(runs, 1)
        ]
        return pl.DataFrame(rows, ["scenario", "route", "season", "plan", "run", *Run._fields], orient="row")

    @cached_property
    def summary(self) -> pl.DataFrame:
        """`odds` as a frame, with a column for each figure of a spread, such as `days_median`."""
        import polars as pl

        rows: list[dict[str, Any]] = []
        for odds in self.odds:
            row: dict[str, Any] = {}
            rows.append(row)
            for name, value in structs.asdict(odds).items():
                if isinstance(value, Spread):
                    row |= {f"{name}_{part}": figure for part, figure in structs.asdict(value).items()}
                else:
                    row[name] = value
        return pl.DataFrame(rows).rename({"label": "scenario"})

    def csv(self) -> str:
        """`runs` for a spreadsheet. Text that one would take for a formula gets an apostrophe before it."""
        import polars as pl

        return self.runs.with_columns(pl.col(pl.String).str.replace(r"^\s*[-=+@]", "'$0")).write_csv()

    def chart(self, measures: Sequence[str] = ("days", "stress", "doom")) -> Picture:
        """Histograms of any numeric columns of `runs`, with a row for each scenario."""
        from exports.picture.charts import forecast_chart

        numeric = [name for name, kind in self.runs.schema.items() if kind.is_integer()]
        with user_errors():
            wanted = [
                choose(one, numeric, "measure")
                for one in ([measures] if isinstance(measures, str) else measures)
            ]
            return forecast_chart(self.runs, wanted, "scenario" if len(self.odds) > 1 else None)

    def _repr_html_(self) -> str:
        from exports.document import html

        return f"{super()._repr_html_()}{html.image('How the runs spread', 'image/png', self.chart().png())}"
