"""Commands that change nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from exports.document.model import table_of_frame
from worldgen.cli import options
from worldgen.cli.framework import command
from worldgen.cli.options import given
from worldgen.cli.output import Reply, said

if TYPE_CHECKING:
    from worldgen.api.campaign import Campaign


@command()
def status(game: Campaign, party: str | None, player: bool) -> object:
    """Where the party is, and how it fares."""
    return game.status(party=party)


@command("hex")
@click.argument("place", metavar="[HEX]", nargs=-1, shell_complete=options.places)
@options.plane
def hex_command(
    game: Campaign, party: str | None, player: bool, place: tuple[str, ...], plane: str
) -> object:
    """All that is in one hex.

    HEX is an address (12.07, 12.7 or 1207), an H3 id or the name of a place. Default: the party's hex.

    Examples:
      worldgen hex 12.07
      worldgen hex --player
    """
    return game.hex(" ".join(place) or None, party=party, player=player, plane=plane)


@command()
@options.hex_option("--near", "Only those near this hex, the nearest first.")
@options.number("--within", "How near, in hexes. Default: 5.")
@options.plane
def sites(game: Campaign, party: str | None, player: bool, **where: Any) -> object:
    """List the settlements and hidden sites.

    Examples:
      worldgen sites --near 12.07 --within 3
    """

    found = game.sites(party=party, player=player, **given(**where))
    if found.is_empty():
        return said(found, "No site is known there." if player else "There is no site there.")
    return Reply(found, [table_of_frame(found, "address", "name", "kind", "miles", "knowledge")])


@command()
@options.number("--days", "How many.", default=7, show_default=True)
@options.number("--first-day", "The campaign day to start from. Default: the party's.")
def weather(game: Campaign, party: str | None, player: bool, days: int, first_day: int | None) -> object:
    """The weather to come; with --player, that of the days past."""

    found = game.weather(days, first_day=first_day, party=party, player=player)
    if found.is_empty():
        return said(found, "No day has been played yet.")
    return Reply(
        found,
        [table_of_frame(found, "day", "year", "season", "day_of_season", "roll", "weather", "severity")],
    )


@command()
@options.hex_option("--to", "The goal.", required=True)
@options.via
@options.route
@options.march
def route(game: Campaign, party: str | None, player: bool, route: str | None, **way: Any) -> object:
    """Plan a route without setting out.

    Examples:
      worldgen route --to 30.04 --via 25.10 --route safest
    """
    return game.route(party=party, player=player, **given(by=route, **way))


@command()
@options.number("--days", "How many of the latest days.", default=7, show_default=True)
@options.flag("--rolls", "List the dice of those days instead.")
def log(game: Campaign, party: str | None, player: bool, days: int, rolls: bool) -> object:
    """The reports of the days played.

    Examples:
      worldgen log --days 30 --player
    """
    from worldgen.display.play import day_page

    reports = game.reports(days, party=party, player=player)
    if not reports:
        return said(reports, "Nothing has happened yet.")
    if not rolls:
        return Reply(reports, [block for report in reports for block in day_page(report)])
    import polars as pl

    every = game.view(player=True, party=party, prose=False).tables["rolls"] if player else game.rolls
    found = every.filter(pl.col("day") >= reports[0].day, party=reports[0].party)
    if found.is_empty():
        return said(found, "No dice were rolled.")
    return Reply(found, [table_of_frame(found, "day", "character", "purpose", "sides", "faces")])
