"""The parts of the key that go by the day: the weather and the travel journal."""

from collections.abc import Iterator

import polars as pl

from exports.books.entries import Row
from exports.columns import with_blanks
from exports.document.model import Aside, Block, Group, Heading, Items, Line, Paragraph, Swatch, Table, joined
from exports.style.palette import CALENDAR_SEVERITIES
from exports.view import View

_DAYS_A_ROW = 10


def weather(view: View) -> Iterator[Block]:
    """A calendar for each season, ten days to a row."""
    days = view.tables.get("weather", pl.DataFrame())
    if days.is_empty():
        return
    yield Heading(2, "Weather", "weather")
    yield Paragraph(["Find the day of the season by adding its row and its column."])
    yield Group(
        "legend", [Paragraph(joined([Swatch(c, name) for name, c in CALENDAR_SEVERITIES.items()], " "))]
    )
    headers = ["Day", *(f"+{day}" for day in range(1, _DAYS_A_ROW + 1))]
    for (year, season), rows in with_blanks(days, "severity").group_by("year", "season", maintain_order=True):
        weeks: dict[int, list[Line]] = {}
        for day, name, severity in rows.select("day_of_season", "weather", "severity").iter_rows():
            row, column = divmod(day - 1, _DAYS_A_ROW)
            week = weeks.setdefault(row, [[str(row * _DAYS_A_ROW)], *([] for _ in range(_DAYS_A_ROW))])
            week[column + 1] = [Swatch(CALENDAR_SEVERITIES.get(severity, "transparent"), name)]
        yield Group("calendar", [Heading(3, f"{season} {year}"), Table(headers, list(weeks.values()))])


def journal(view: View) -> Iterator[Block]:
    parties = daily_entries(view)
    if parties:
        yield Heading(2, "Travel journal", "journal")
    for party, days in parties.items():
        yield Heading(3, party)
        yield Group("columns", [Group("day", blocks) for blocks in days.values()])
    if parties and view.credits:
        yield Paragraph([Aside(view.credits)])


def daily_entries(view: View) -> dict[str, dict[int, list[Block]]]:
    """By party and day, what the log says."""
    log, days = (view.tables.get(name, pl.DataFrame()) for name in ("log", "days"))
    if log.is_empty():
        return {}
    if "hex_id" in days and "address" not in days:
        days = days.join(view.hexes.select("hex_id", "address"), "hex_id", "left", maintain_order="left")
    summaries = {(day.get("party"), day["day"]): day for day in days.iter_rows(named=True)}
    told = with_blanks(log, "party").filter(pl.col("text") != "")
    parties: dict[str, dict[int, list[Block]]] = {}
    for party, day, texts in told.group_by("party", "day", maintain_order=True).agg("text").iter_rows():
        summary = _summary(summaries.get((party, day), {}))
        parties.setdefault(party or "The world", {})[day] = [
            Heading(4, f"Day {day}"),
            *([Paragraph([Aside(summary)])] if summary else []),
            Items([[text] for text in texts]),
        ]
    return parties


def _summary(day: Row) -> str:
    parts = {"date": "{}", "weather": "{}", "miles": "{} miles", "address": "camp at {}"}
    return " · ".join(
        text.format(day[column]) for column, text in parts.items() if day.get(column) is not None
    )
