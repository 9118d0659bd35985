"""Small charts in the map's own style: the weather, the course of a trip, and the spread of a forecast."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from PIL import Image, ImageDraw

from exports.canvas import strokes
from exports.canvas.image import Picture
from exports.canvas.layout import Array
from exports.canvas.lettering import Style, legible, shortened, text_width, write
from exports.canvas.strokes import Stroke
from exports.errors import ExportError
from exports.style.palette import CHART_SEVERITIES, SERIES
from exports.style.themes import Colour, mix, rgb, theme_named

_THEME = theme_named("atlas")
_WIDTH, _LEFT, _RIGHT = 960, 70, 930
_TITLE, _HEADING = Style("semibold", 28, _THEME.accent), Style("semibold", 20, _THEME.ink)
_TEXT, _NOTE = Style("regular", 17, _THEME.ink), Style("italic", 17, _THEME.land_ink)
_RULE = mix(_THEME.paper, _THEME.ink, 0.14)
_SERIES = [rgb(colour) for colour in SERIES]
_MOST_SEASONS, _MOST_SERIES, _MOST_BARS = 24, 12, 40


def _sheet(title: str, height: float) -> Image.Image:
    image = Image.new("RGB", (_WIDTH, round(height)), _THEME.paper)
    write(image, title, _TITLE, 24 + 32j, align=0)
    return image


def _box(image: Image.Image, left: float, top: float, right: float, bottom: float, colour: Colour) -> None:
    corners = round(left), round(top), max(round(left), round(right) - 1), max(round(top), round(bottom) - 1)
    ImageDraw.Draw(image).rectangle(corners, colour)


def _key(image: Image.Image, entries: Sequence[tuple[str, Colour]], y: float) -> None:
    """Names and their colours, in a row that ends at the right margin."""
    x = float(_RIGHT)
    for name, colour in reversed(entries):
        text = shortened(legible(name), _TEXT, 720 / len(entries) - 38)
        write(image, text, _TEXT, complex(x, y), align=1)
        x -= text_width(text, _TEXT) + 38
        _box(image, x + 18, y - 6, x + 32, y + 7, colour)


def _ticks(low: float, high: float, most: int) -> range:
    """Round whole numbers from `low` to `high`."""
    steps = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= most)
    return range(math.ceil(low / step) * step, math.floor(high) + 1, step)


@dataclass(frozen=True)
class _Scale:
    low: float
    high: float
    start: float
    end: float

    def at(self, value: float) -> float:
        return self.start + (value - self.low) / (self.high - self.low or 1) * (self.end - self.start)

    def all_at(self, values: Array) -> Array:
        return np.interp(values, (self.low, self.high), (self.start, self.end))


def _number_line(image: Image.Image, scale: _Scale, y: float, most: int) -> None:
    _box(image, scale.start, y, scale.end, y + 1, _THEME.ink)
    for tick in _ticks(scale.low, scale.high, most):
        _box(image, scale.at(tick), y, scale.at(tick) + 1, y + 5, _THEME.ink)
        write(image, f"{tick:,}", _TEXT, complex(scale.at(tick), y + 16))


def weather_chart(weather: pl.DataFrame) -> Picture:
    """A strip for each season and a bar for each day: the taller and darker, the worse."""
    if weather.is_empty():
        raise ExportError("There are no days of weather to chart.")
    seasons = list(weather.partition_by("year", "season", as_dict=True).items())
    shown = seasons[:_MOST_SEASONS]
    title = "The weather" + (f": the first {len(shown)} seasons" if len(seasons) > len(shown) else "")
    image = _sheet(title, 120 + 78 * len(shown))
    colours = {name: rgb(colour) for name, colour in CHART_SEVERITIES.items()}
    _key(image, list(colours.items()), 34)
    days = _Scale(0.5, max(90, *weather["day_of_season"]) + 0.5, 130, _RIGHT)
    for number, ((year, season), rows) in enumerate(shown):
        foot = 140 + 78 * number
        write(image, shortened(legible(season), _HEADING, 100), _HEADING, complex(24, foot - 32), align=0)
        write(image, f"Year {year}", _NOTE, complex(24, foot - 10), align=0)
        _box(image, days.start, foot, days.end, foot + 1, _RULE)
        for day, severity in rows.select("day_of_season", "severity").iter_rows():
            height = 12 * (1 + list(colours).index(severity))
            _box(image, days.at(day - 0.45), foot - height, days.at(day + 0.45), foot, colours[severity])
        common = rows.group_by("weather").len().sort("len", "weather", descending=[True, False]).head(4)
        summary = ", ".join(f"{name} {count}" for name, count in common.iter_rows())
        write(image, shortened(legible(summary), _NOTE, 780), _NOTE, complex(days.start, foot - 59), align=0)
    _number_line(image, days, image.height - 52, 10)
    write(image, "Day", _NOTE, complex(24, image.height - 36), align=0)
    return Picture(image)


def _panel(image: Image.Image, frame: pl.DataFrame, measure: str, by: str, days: _Scale, top: float) -> None:
    """A line of `measure` by day for each value of `by`."""
    write(image, measure.capitalize(), _HEADING, complex(24, top), align=0)
    values = _Scale(0, max([4, *frame[measure]]), top + 130, top + 26)
    for tick in _ticks(0, values.high, 4):
        _box(image, days.start, values.at(tick), days.end, values.at(tick) + 1, _RULE)
        write(image, f"{tick:,}", _TEXT, complex(days.start - 10, values.at(tick)), align=1)
    series = frame.sort("day", maintain_order=True).partition_by(by)[:_MOST_SERIES]
    colours = [_SERIES[number % len(_SERIES)] for number in range(len(series))]
    if len(series) > 1:
        _key(image, [(rows[by][0], colour) for rows, colour in zip(series, colours, strict=True)], top)
    for number, (rows, colour) in enumerate(zip(series, colours, strict=True)):
        # Equal values would hide each other, so the lines are set a hair apart.
        nudge = (number - (len(series) - 1) / 2) * min(2.5, 10 / len(series))
        points = days.all_at(rows["day"].to_numpy()) + 1j * (values.all_at(rows[measure].to_numpy()) + nudge)
        points = points if len(points) > 1 else points + np.array([-4, 4])
        dashes = 9 * (number >= len(_SERIES))
        strokes.draw_line(
            image, np.stack([points[:-1], points[1:]], axis=1), 2.6, Stroke(colour, dash_pixels=dashes)
        )


def trip_chart(days: pl.DataFrame, characters: pl.DataFrame) -> Picture:
    """Each character's stress, and each party's doom and supplies, day by day."""
    if days.is_empty():
        raise ExportError("There are no days to chart yet. Travel or rest first.")
    if days["party"].n_unique() > 1:
        characters = characters.with_columns(character=pl.format("{} ({})", "character", "party"))
    panels = [(characters, "stress", "character"), (days, "doom", "party"), (days, "supplies", "party")]
    panels = [
        (frame.drop_nulls(measure), measure, by) for frame, measure, by in panels if measure in frame.columns
    ]
    image = _sheet("The trip", 100 + 165 * len(panels))
    scale = _Scale(min(days["day"]), max(days["day"]), _LEFT, _RIGHT)
    for number, (frame, measure, by) in enumerate(panels):
        _panel(image, frame, measure, by, scale, 76 + 165 * number)
    _number_line(image, scale, image.height - 46, 15)
    write(image, "Day", _NOTE, complex(24, image.height - 30), align=0)
    return Picture(image)


def _histogram(
    image: Image.Image, values: Array, scale: _Scale, bar: int, foot: float, colour: Colour
) -> None:
    edges = np.arange(scale.low, scale.high + bar / 2, bar)
    counts, _ = np.histogram(values, edges)
    for edge, count in zip(edges, counts, strict=False):
        if count:
            _box(
                image,
                scale.at(edge) + 1,
                foot - max(1, 74 * count / counts.max()),
                scale.at(edge + bar),
                foot,
                colour,
            )
    middle, high = np.quantile(values, [0.5, 0.9], method="inverted_cdf")
    write(
        image, f"median {middle:g}; 9 in 10 at most {high:g}", _NOTE, complex(scale.start, foot - 88), align=0
    )


def forecast_chart(
    runs: pl.DataFrame, measures: Sequence[str] = ("days", "stress", "doom"), by: str | None = None
) -> Picture:
    """How each measure spreads over the runs: a row of histograms for each value of `by`."""
    if runs.is_empty() or not measures:
        raise ExportError("There are no runs to chart.")
    groups = runs.partition_by(by)[:_MOST_SERIES] if by else [runs]
    row_height, width = 165 if by else 140, (_RIGHT - 24 + 34) / len(measures)
    image = _sheet(f"The forecast, over {groups[0].height:,} runs", 104 + row_height * len(groups))
    for column, measure in enumerate(measures):
        left, everything = 24 + column * width, runs[measure].drop_nulls().to_numpy()
        write(image, measure.replace("_", " ").capitalize(), _HEADING, complex(left, 76), align=0)
        if not len(everything):
            continue
        low, span = (
            math.floor(everything.min()),
            math.ceil(everything.max()) - math.floor(everything.min()) + 1,
        )
        bar = math.ceil(span / _MOST_BARS)
        scale = _Scale(low - 0.5, low - 0.5 + bar * max(6, math.ceil(span / bar)), left, left + width - 34)
        for number, group in enumerate(groups):
            foot, colour = 56 + row_height * (number + 1), _SERIES[number % len(_SERIES)]
            if len(values := group[measure].drop_nulls().to_numpy()):
                _histogram(image, values, scale, bar, foot, colour)
            _number_line(image, scale, foot, 7)
            if by and not column:
                name = shortened(legible(str(group[by][0])), _HEADING, _RIGHT)
                write(image, name, Style("semibold", 19, colour), complex(left, foot - 112), align=0)
    return Picture(image)
