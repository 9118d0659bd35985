"""Commands that pass time or change a party's lot."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from worldgen.cli import options
from worldgen.cli.framework import command, group
from worldgen.cli.options import given

if TYPE_CHECKING:
    from worldgen.api.campaign import Campaign


@command(record="travel.commands:Travel")
def travel(game: Campaign, party: str | None, player: bool, **orders: Any) -> object:
    """Travel, a day at a time.

    The party goes on until it arrives, its days are up, or something needs the GM. With no orders it
    carries on with the last ones.

    Examples:
      worldgen travel --to 12.07
      worldgen travel --dir NE --days 2 --march 1
      worldgen travel --to 12.07 --do Wren=foraging --dice players
      worldgen travel --auto
    """
    return game.travel(party=party, **given(**orders))


@command(record="travel.commands:Rest")
def rest(game: Campaign, party: str | None, player: bool, **orders: Any) -> object:
    """Stay in camp or at an inn, and recover.

    Examples:
      worldgen rest --days 3
    """
    return game.rest(party=party, **given(**orders))


@command(record="travel.commands:Search")
def search(game: Campaign, party: str | None, player: bool, **orders: Any) -> object:
    """Spend a day finding what is hidden in this hex."""
    return game.search(party=party, **given(**orders))


@command()
def rumours(game: Campaign, party: str | None, player: bool) -> object:
    """Hear the rumours of the settlement here."""
    return game.rumours(party=party)


@command()
@click.argument("minutes", type=int)
@options.choice("--danger", ("safe", "wild", "dangerous", "deadly"), "Default: that of the hex.")
def delve(game: Campaign, party: str | None, player: bool, minutes: int, danger: str | None) -> object:
    """Spend time inside a site, gathering doom.

    Examples:
      worldgen delve 90 --danger dangerous
    """
    return game.delve(minutes, danger=danger, party=party)


@command(context_settings={"ignore_unknown_options": True}, record="travel.commands:Command")
@click.argument("reply", nargs=-1)
def answer(game: Campaign, party: str | None, player: bool, reply: tuple[str, ...], **how: Any) -> object:
    """Answer the question that play has stopped on.

    Give the faces of real dice in the order asked, a number, or a choice by its number or its name. With
    no reply, the program rolls or chooses.

    Examples:
      worldgen answer 3 5
      worldgen answer yes
      worldgen answer
    """
    return game.answer(*reply, party=party, **how)


@command()
@click.argument("creature", nargs=-1, shell_complete=options.rows_of("creatures"))
@options.flag("--night", "From the night's table, and by the night's watches.")
@options.flag("--auto", "Settle it too.")
@options.flag("--table", "Show this hex's table instead.")
@options.hex_option("--at", "With --table: another hex.")
@options.choice("--went", ("talked", "avoided", "fought", "fled"), "Record how the last one ended instead.")
@options.number("--stress", "With --went: what it cost each character.")
@click.option("--note", metavar="TEXT", help="With --went: a note for the GM's log.")
def encounter(
    game: Campaign,
    party: str | None,
    player: bool,
    creature: tuple[str, ...],
    night: bool,
    auto: bool,
    table: bool,
    at: str | None,
    **ending: Any,
) -> object:
    """Have an encounter now, or show this hex's table.

    Examples:
      worldgen encounter
      worldgen encounter dire wolf --night
      worldgen encounter --table --at 12.07
      worldgen encounter --went fought --stress 2
    """
    ended = given(**ending)
    if bool(creature or night or auto) + bool(table or at) + bool(ended) > 1:
        raise click.UsageError(
            "Do one thing at a time: have an encounter, show a table, or record an ending."
        )
    if table or at:
        if player:
            raise click.UsageError("An encounter table is the GM's alone. Leave out --player.")
        return game.encounter_table(at, party=party)
    if ended and "went" not in ended:
        raise click.UsageError("Say how it went too, with --went.")
    if ended:
        return game.end_encounter(party=party, **ended)
    return game.encounter(" ".join(creature) or None, night=night, auto=auto, party=party)


@group(default="list")
def doom() -> None:
    """See what the party's doom can buy, and spend it."""


@doom.command("list")
def list_offers(game: Campaign, party: str | None) -> object:
    """What doom can buy here, and what each would bring."""
    return game.doom_offers(party=party)


@doom.command(record="travel.commands:Command")
@click.argument("amount", type=int, required=False)
@click.option(
    "--on",
    "complication",
    metavar="NAME",
    shell_complete=options.rows_of("complications"),
    help="A row of the complications table. Default: it is rolled.",
)
@click.option("--note", metavar="TEXT", help="Your own complication, whose effect you supply.")
def spend(game: Campaign, party: str | None, player: bool, **bought: Any) -> object:
    """Buy a complication with doom.

    Examples:
      worldgen doom spend --on Ambush
      worldgen doom spend 20
      worldgen doom spend 3 --note "The bridge is down."
    """
    return game.spend_doom(party=party, **given(**bought))


@command()
@click.argument("plane", required=False, shell_complete=options.rows_of("planes"))
@options.hex_option("--to", "Where to come out. Default: the same hex.")
@options.flag("--well", "Through a Well of Power found here, not by magic. With no PLANE, this is meant.")
def portal(game: Campaign, party: str | None, player: bool, **way: Any) -> object:
    """Cross to another plane.

    Examples:
      worldgen portal Ethereal
      worldgen portal "Shadow Realm"
    """
    return game.portal(party=party, **given(**way))


@command()
@click.option("--weather", metavar="NAME", shell_complete=options.rows_of("weathers"), help="From today.")
@options.number("--days", "How long that weather lasts. Default: 1.")
@options.hex_option("--at", "Put the party here.")
@options.hex_option("--believed", "Where the party thinks that it is.")
@options.by_name("--stress", "NAME=N", "A character's stress.", click.INT)
@options.by_name("--exhaustion", "NAME=N", "A character's exhaustion.", click.INT)
@options.by_name("--afflictions", "NAME=A,B", "All of a character's afflictions; NAME= clears them.")
@options.number("--doom", "The pool of doom.")
@options.number("--supplies", "The party's supplies.")
@options.number("--water", "The party's water.")
@options.by_name("--inspiration", "NAME=yes|no", "Whether a character has Inspiration.", click.BOOL)
@options.number("--hope", "The party's Hope.")
@click.option("--purse", type=float, metavar="GP", help="The party's gold. From then on it pays its way.")
def overrule(game: Campaign, party: str | None, afflictions: dict[str, str], **values: Any) -> object:
    """Set the weather, a position, stress, doom or supplies.

    It is logged, it replays, and it can be undone.

    Examples:
      worldgen overrule --weather Blizzard --days 2
      worldgen overrule --at 12.07 --supplies 20
      worldgen overrule --stress Wren=4 --doom 0
    """
    listed = {name: [word for word in text.split(",") if word.strip()] for name, text in afflictions.items()}
    return game.overrule(party=party, **given(afflictions=listed, **values))
