"""Commands for the factions and the news."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from worldgen.cli import options
from worldgen.cli.framework import command
from worldgen.cli.options import given
from worldgen.cli.output import Reply

if TYPE_CHECKING:
    from worldgen.api.campaign import Campaign

_name = click.argument("name", metavar="[NAME]", nargs=-1)
_KINDS = ("crown", "guild", "temple", "bandits", "warband", "cult", "necromancer", "dragon")


@command()
@_name
def factions(game: Campaign, party: str | None, player: bool, name: tuple[str, ...]) -> object:
    """The factions nearby, or all about one.

    NAME is any part of its name, its leader's or its seat's.
    """
    listing = game.factions(" ".join(name) or None, player=player, party=party)
    return Reply(listing.rows, listing.page)


@command()
@options.number("--ahead", "What will happen in so many days, if nobody acts.")
@options.number("--back", "All that has happened nearby in so many days.")
def news(game: Campaign, party: str | None, player: bool, **days: Any) -> object:
    """What has happened nearby, and why.

    Examples:
      worldgen news
      worldgen news --ahead 90
    """
    listing = game.tidings(player=player, party=party, **given(**days))
    return Reply(listing.rows, listing.page)


@command()
@_name
@click.option(
    "--add", metavar="KIND", shell_complete=options.among(*_KINDS), help=f"A new one: {', '.join(_KINDS)}."
)
@click.option("--at", metavar="SITE", shell_complete=options.places, help="The seat of a new one.")
@options.by_name(
    "--set",
    "LINE=TEXT",
    "Change its name, goal, progress, steps, strength, rival or attitude.",
    free_text=True,
)
@options.number("--advance", "Move its clock on by so many steps.")
@options.flag("--doom", "Pay for those steps in doom, or for one.")
@options.flag("--end", "Make an end of it.")
def faction(game: Campaign, party: str | None, name: tuple[str, ...], **deeds: Any) -> object:
    """Add, change, hurry or end a faction.

    Examples:
      worldgen faction The Tin Crows --add bandits --at 03.04
      worldgen faction crows --set goal="To find the lost mint" --advance 2
    """
    return game.amend_faction(" ".join(name), party=party, **given(**deeds))


@command()
@click.argument(
    "how", metavar="still|slow|steady|brisk", shell_complete=options.among("still", "slow", "steady", "brisk")
)
def pace(game: Campaign, party: str | None, how: str) -> object:
    """Set how fast the world moves by itself."""
    return game.pace(how, party=party)


@command()
@click.argument("item")
def strike(game: Campaign, party: str | None, item: str) -> object:
    """Rule that a piece of news did not happen.

    ITEM is the number that `news` gives it, such as 57.2.
    """
    return game.strike(item, party=party)
