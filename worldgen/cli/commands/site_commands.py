"""Commands for the inside of a site."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from worldgen.cli import options
from worldgen.cli.framework import command
from worldgen.cli.options import given
from worldgen.cli.output import Reply

if TYPE_CHECKING:
    from worldgen.api.campaign import Campaign

_site = click.argument("name", metavar="[SITE]", nargs=-1, shell_complete=options.places)


@command()
@_site
@options.number("--room", "Only this room.")
@options.plane
def site(
    game: Campaign, party: str | None, name: tuple[str, ...], room: int | None, plane: str | None
) -> object:
    """A site's whole entry: its rooms, or its people.

    SITE is a name, or a hex that holds one site. Default: where the party is.

    Examples:
      worldgen site The Needle
      worldgen site The Needle --room 3
    """
    from msgspec.structs import asdict

    from worldgen.base.shown import page_of
    from worldgen.model.tables import INSIDE_TABLES, TOWN_TABLES

    entry = game.site(" ".join(name) or None, plane=plane, party=party)
    if room is not None:
        one = entry.room(room)
        return Reply(one.room, page_of(one))
    facts = {field: value for field, value in asdict(entry).items() if field not in ("inside", "settlement")}
    return Reply(
        facts | {table: getattr(entry, table) for table in INSIDE_TABLES | TOWN_TABLES}, page_of(entry)
    )


@command()
@_site
@options.number("--room", "By the way in that leads to this room. Default: 1.")
@click.option("--light", metavar="NAME", shell_complete=options.rows_of("lights"), help="Default: torch.")
def enter(game: Campaign, party: str | None, player: bool, name: tuple[str, ...], **how: Any) -> object:
    """Go into a site that the party has found here.

    Examples:
      worldgen enter
      worldgen enter The Needle --light lantern
    """
    return game.enter(" ".join(name) or None, party=party, **given(**how))


@command()
@click.argument("room", type=int, required=False)
def go(game: Campaign, party: str | None, player: bool, room: int | None) -> object:
    """Go to a room; with none, spend ten minutes in this one.

    Examples:
      worldgen go 3
      worldgen go
    """
    return game.go(room, party=party)


@command("exit")
def exit_command(game: Campaign, party: str | None, player: bool) -> object:
    """Come out of the site."""
    return game.exit(party=party)


@command()
@click.argument(
    "what",
    metavar="door|foe|treasure|cleared",
    shell_complete=options.among("door", "foe", "treasure", "cleared"),
)
@click.argument("which", metavar="[WHICH]", nargs=-1)
@click.option("--site", metavar="SITE", shell_complete=options.places, help="Default: where the party is.")
@options.number("--room", "Default: the party's.")
@options.flag("--undone", "Take the mark off again.")
def mark(game: Campaign, party: str | None, what: str, which: tuple[str, ...], **where: Any) -> object:
    """Record a door found, a foe dealt with, a treasure taken or a site cleared.

    WHICH is the room beyond the door, or one foe or treasure by name. Default: all that the room has.

    Examples:
      worldgen mark door 7
      worldgen mark foe
      worldgen mark treasure silver cup
      worldgen mark cleared
    """
    return game.mark(what, " ".join(which) or None, party=party, **given(**where))
