"""Gathers what the views need of a campaign, and asks for the GM's or a party's."""

from __future__ import annotations

from collections.abc import Mapping

import polars as pl

from exports.view import View
from travel.hexes import col_row
from travel.knowledge import LEVELS, Knowledge
from travel.state import Party
from worldgen.calendar import DAYS_IN_SEASON, DAYS_IN_YEAR
from worldgen.campaign.frames import Ledger
from worldgen.campaign.lazy import LazyTables
from worldgen.campaign.present import Present
from worldgen.campaign.record import Entry, Play
from worldgen.weather import DayWeather, weather_frame
from worldgen.world import World

_TEXT, _NUMBER = pl.String(), pl.Int32()
_GRID = {"col": _NUMBER, "row": _NUMBER}
_RUMOURS = {"rumour_id": _TEXT, "day": _NUMBER}
_HISTORY = ("days", "characters", "log", "rolls")


def view_of(present: Present, party: Party, plane: str, player: bool, prose: bool) -> View:
    world, play = present.world(plane), play_of(present, party, plane)
    if player:
        from worldgen.views.players import player_view

        return player_view(world, play, prose)
    from worldgen.views.gm import gm_view

    return gm_view(world, prose, play)


def play_of(present: Present, party: Party, plane: str, history: bool = True) -> Play:
    """Without `history` it holds only the party's knowledge, and costs the same in any year."""
    world = present.world(plane)
    entries = present.entries() if history else []
    own = [entry for entry in entries if entry.party == party.name]
    ledger = Ledger(entries, world.window, world.start_date)
    # The GM sees this year of the campaign, and never less than a season ahead.
    first = (party.day - 1) // DAYS_IN_YEAR * DAYS_IN_YEAR + 1
    ahead = range(first, max(first + DAYS_IN_YEAR, party.day + DAYS_IN_SEASON)) if history else range(0)
    known = present.knowledge(party.name, plane).known.copy()
    return Play(
        party.name,
        plane,
        party.day,
        _known_hexes(known),
        known_sites(known, world),
        pl.DataFrame(sorted(known.rumours.items(), key=lambda heard: heard[1]), _RUMOURS, orient="row"),
        ledger.trail(plane),
        _tables(ledger, weather_of(present, plane, ahead)),
        _tables(Ledger(own, world.window, world.start_date, perceived=True), weather_lived(present, own)),
    )


def _tables(ledger: Ledger, weather: pl.DataFrame) -> Mapping[str, pl.DataFrame]:
    return LazyTables(
        ("weather", *_HISTORY), lambda name: weather if name == "weather" else getattr(ledger, name)()
    )


def weather_of(present: Present, plane: str, days: range) -> pl.DataFrame:
    sky = present.sky(plane)
    return weather_frame([(day, sky.date(day), sky.on(day)) for day in days])


def weather_lived(present: Present, entries: list[Entry]) -> pl.DataFrame:
    """The weather of the days that were played, without the die, which would betray an overrule."""
    start = present.world(present.home).start_date
    days = [
        (entry.day, start.plus(entry.day - 1), DayWeather(0, camp.weather, camp.severity, 0, ()))
        for entry in entries
        if (camp := entry.record.camp)
    ]
    return weather_frame(days).drop("roll")


def _known_hexes(known: Knowledge) -> pl.DataFrame:
    rows = [(*col_row(drawn), *col_row(true), LEVELS[level]) for drawn, true, level in known.chart()]
    schema = _GRID | {"true_col": _NUMBER, "true_row": _NUMBER, "knowledge": _TEXT}
    return pl.DataFrame(rows, schema, orient="row").sort("col", "row")


def known_sites(known: Knowledge, world: World) -> pl.DataFrame:
    """A rumoured site is drawn where the first tale of it puts it."""
    heard = world.rumours.filter(pl.col("rumour_id").is_in(list(known.rumoured.values())))
    pins = heard["site_id", "pin_col", "pin_row"].rows()
    rows = [(site, "rumoured", col, row) for site, col, row in pins if site not in known.sites]
    rows += [(site, "discovered", *col_row(place)) for site, place in known.sites.items()]
    return pl.DataFrame(rows, {"site_id": _TEXT, "knowledge": _TEXT} | _GRID, orient="row").sort("site_id")
