"""The page of a forecast."""

from __future__ import annotations

from typing import TYPE_CHECKING

from worldgen.display.page import Heading, Lines, Page, Table

if TYPE_CHECKING:
    from worldgen.forecast.result import Forecast


def forecast_page(forecast: Forecast) -> Page:
    return [Heading("Forecast", forecast.title), Table(*forecast.table()), Lines(forecast.notes, "quiet")]
