"""The page of a forecast."""

from __future__ import annotations

from exports.document.model import Lines, Page, table_of_values, title
from worldgen.base.shown import page_of
from worldgen.forecast.result import Forecast


@page_of.register
def forecast_page(forecast: Forecast) -> Page:
    return [
        title("Forecast", forecast.title),
        table_of_values(*forecast.table()),
        Lines(forecast.notes, "quiet"),
    ]
