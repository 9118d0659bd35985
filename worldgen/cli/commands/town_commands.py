"""Commands for a settlement's people, shops and jobs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from worldgen.cli import options
from worldgen.cli.framework import command, group
from worldgen.cli.options import given
from worldgen.cli.output import Reply

if TYPE_CHECKING:
    from worldgen.api.campaign import Campaign
    from worldgen.views.results import Listing

_name = click.argument("name", metavar="[NAME]", nargs=-1)
_job = click.argument("name", metavar="JOB", nargs=-1, required=True)
_at = click.option(
    "--at", metavar="SITE", shell_complete=options.places, help="A settlement. Default: the party's."
)


def _shown(listing: Listing) -> Reply:
    return Reply(listing.rows, listing.page)


@command()
@_name
@_at
def people(game: Campaign, party: str | None, player: bool, name: tuple[str, ...], at: str | None) -> object:
    """Who lives here, or all about one person.

    NAME is any part of a name, or a role.

    Examples:
      worldgen people
      worldgen people smith
    """
    return _shown(game.people(" ".join(name) or None, at=at, player=player, party=party))


@command()
@click.argument("name", nargs=-1, required=True)
def meet(game: Campaign, party: str | None, player: bool, name: tuple[str, ...]) -> object:
    """Call on someone here, and hear what they know.

    Examples:
      worldgen meet smith
    """
    return game.meet(" ".join(name), party=party)


@group(default="list")
def shop() -> None:
    """See the shops here, and buy, hire or sell."""


@shop.command("list")
@_name
@_at
def list_shops(
    game: Campaign, party: str | None, player: bool, name: tuple[str, ...], at: str | None
) -> object:
    """The shops here, or one shop's prices.

    Examples:
      worldgen shop list stables
    """
    return _shown(game.shops(" ".join(name) or None, at=at, player=player, party=party))


@shop.command()
@click.argument("ware", nargs=-1, required=True)
@options.number("--count", "How many. Default: 1.")
@click.option("--shop", metavar="NAME", help="Default: wherever it is cheapest.")
@click.option("--who", metavar="NAME", help="The character who carries it, or is healed.")
def buy(game: Campaign, party: str | None, player: bool, ware: tuple[str, ...], **how: Any) -> object:
    """Buy or hire something.

    Examples:
      worldgen shop buy supplies --count 20
      worldgen shop buy mule
    """
    return game.purchase(" ".join(ware), party=party, **given(**how))


@shop.command()
@_name
def sell(game: Campaign, party: str | None, player: bool, name: tuple[str, ...]) -> object:
    """Sell one treasure, or all that can be paid for here."""
    return game.sell(" ".join(name) or None, party=party)


@command()
@click.argument("name", metavar="[JOB]", nargs=-1)
@_at
def jobs(game: Campaign, party: str | None, player: bool, name: tuple[str, ...], at: str | None) -> object:
    """The jobs on offer here, and those taken.

    JOB is an id such as ashford-2, its last number alone, or part of a title.
    """
    return _shown(game.jobs(" ".join(name) or None, at=at, player=player, party=party))


@group()
def job() -> None:
    """Take a job, or end it."""


@job.command()
@_job
def take(game: Campaign, party: str | None, player: bool, name: tuple[str, ...]) -> object:
    """Agree to a job, and be shown the way.

    Examples:
      worldgen job take 2
    """
    return game.take_job(" ".join(name), party=party)


@job.command()
@_job
def done(game: Campaign, party: str | None, player: bool, name: tuple[str, ...]) -> object:
    """Report a job done to its patron, and be paid."""
    return game.finish_job(" ".join(name), party=party)


@job.command()
@_job
def fail(game: Campaign, party: str | None, player: bool, name: tuple[str, ...]) -> object:
    """Give a job up."""
    return game.fail_job(" ".join(name), party=party)


@command()
@click.argument("what", metavar="person|shop|job", shell_complete=options.among("person", "shop", "job"))
@_name
@_at
@options.flag("--add", "A new one, rolled but for what you set.")
@options.by_name("--set", "LINE=TEXT", "Change a line.", free_text=True)
@click.option("--move", metavar="SITE", shell_complete=options.places, help="To another settlement.")
@options.flag("--reroll", "Another in its place.")
@click.option("--remove", "--kill", is_flag=True, help="Kill a person, close a shop or withdraw a job.")
@options.flag("--reveal", "Put it in the party's journal.")
@options.plane
def amend(game: Campaign, party: str | None, what: str, name: tuple[str, ...], **deeds: Any) -> object:
    """Add, change, move or remove a person, a shop or a job.

    Examples:
      worldgen amend person smith --set want="To see the sea"
      worldgen amend person smith --kill
      worldgen amend shop The Tin Ear --add --set kind=sage
      worldgen amend job 2 --set reward=200 --set room=4
    """
    return game.amend(what, " ".join(name), party=party, **given(**deeds))
