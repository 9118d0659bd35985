"""The `party` commands."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from exports.document.model import table_of_values
from worldgen.cli import options
from worldgen.cli.framework import group
from worldgen.cli.options import given
from worldgen.cli.output import Reply
from worldgen.cli.templates import write_template

if TYPE_CHECKING:
    from worldgen.api.campaign import Campaign

_OPTIONS_OF = {"character": ("stat", "background", "gear"), "animal": ("rider",), "vehicle": ("drawn_by",)}


@group(default="show")
def party() -> None:
    """Show or change a party, or write a party file.

    Examples:
      worldgen party
      worldgen party new party.toml
      worldgen party buy 20
      worldgen party add Pip --animal pony
    """


@party.command()
def show(game: Campaign, party: str | None, player: bool) -> object:
    """The characters, their animals and their load."""
    # Nothing in it is secret, so the players' page is the same.
    return game.party(party)


@party.command("list")
def list_command(game: Campaign, party: str | None, player: bool) -> object:
    """Every party, with its day and place. The players see only their own."""
    every = [game.status(party)] if player or party else [game.status(name) for name in game.parties]
    shown = [status.for_players() if player else status for status in every]
    rows = [(s.party, s.day, s.plane, s.believed_address if player else s.address) for s in every]
    return Reply(shown, [table_of_values(("party", "day", "plane", "hex"), rows)])


@party.command()
@click.argument("file", type=options.FILE, default="party.toml")
def new(file: str) -> object:
    """Write a commented party file to fill in."""
    return write_template("travel", "sample_party.toml", file, "new --party")


@party.command()
@click.argument("file", type=options.FILE)
@options.hex_option("--at", "Where it starts. Default: beside the first party, or that of --for.")
def start(game: Campaign, party: str | None, file: str, at: str | None) -> object:
    """Bring another party into the campaign, from its file.

    Each party keeps its own day and its own map. Choose one with --for.
    """
    return game.add_party(file, at=at, beside=party)


@party.command()
@click.argument("name")
@click.argument("going", nargs=-1, required=True)
@options.number("--supplies", "How many they take. Default: their share.")
def split(
    game: Campaign, party: str | None, name: str, going: tuple[str, ...], supplies: int | None
) -> object:
    """Make a new party, NAME, of some characters and animals.

    It keeps the map and the goal, but not a forced march. Choose it with --for.

    Examples:
      worldgen party split Stragglers Pell Thistle
    """
    return game.split(name, going, supplies=supplies, party=party)


@party.command()
@click.argument("other")
def merge(game: Campaign, party: str | None, other: str) -> object:
    """Take in another party that is in the same hex on the same day.

    Examples:
      worldgen party merge Stragglers
    """
    return game.merge(other, party=party)


@party.command()
@click.argument("name", required=False)
@click.option("--from", "file", type=options.FILE, metavar="FILE", help="Everyone in a party file.")
@click.option(
    "--animal", metavar="KIND", shell_complete=options.rows_of("animals"), help="NAME is an animal."
)
@click.option("--rider", metavar="NAME", help="Who rides the animal.")
@click.option(
    "--vehicle", metavar="KIND", shell_complete=options.rows_of("vehicles"), help="NAME is a vehicle."
)
@click.option("--drawn-by", metavar="NAME", help="The animal that draws the vehicle.")
@options.by_name("--stat", "STAT=N", "A stat, score or level of the character.", click.INT)
@click.option(
    "--background",
    metavar="NAME",
    multiple=True,
    shell_complete=options.rows_of("backgrounds"),
    help="Up to three.",
)
@click.option(
    "--gear", metavar="NAME", multiple=True, shell_complete=options.rows_of("gear"), help="Repeatable."
)
def add(game: Campaign, party: str | None, name: str | None, file: str | None, **about: Any) -> object:
    """Add a character, an animal or a vehicle.

    Examples:
      worldgen party add Isolde --stat cunning=4 --background Scout
      worldgen party add Pip --animal pony --rider Isolde
      worldgen party add "Old cart" --vehicle wagon --drawn-by Pip
      worldgen party add --from friends.toml
    """
    about = given(**about)
    if (name is None) == (file is None) or (file and about):
        raise click.UsageError("Give a NAME and its options, or --from FILE.")
    if file is not None:
        return game.join(file, party=party)
    sort = next((word for word in ("animal", "vehicle") if word in about), "character")
    for option in about.keys() - {sort, *_OPTIONS_OF[sort]}:
        raise click.UsageError(f"--{option.replace('_', '-')} is not for {sort}s.")
    renamed = given(name=name, kind=about.pop(sort, None), backgrounds=about.pop("background", None))
    return game.join({f"{sort}s": [about.pop("stat", {}) | about | renamed]}, party=party)


@party.command("set", record="travel.commands:SetCharacter")
@click.argument("name")
def set_command(game: Campaign, party: str | None, name: str, **changes: Any) -> object:
    """Change a character's sheet. Stress and wounds stay as they are.

    Examples:
      worldgen party set Isolde --level 4 --dexterity 18
      worldgen party set Isolde --gear Longbow --drop Bow --skill Nature
      worldgen party set Tobren --hit-points 31 --current-hit-points 12
    """
    return game.set_character(name, party=party, **given(**changes))


@party.command()
@click.argument("name")
def remove(game: Campaign, party: str | None, name: str) -> object:
    """Part with a character, an animal or a vehicle."""
    return game.leave(name, party=party)


@party.command(context_settings={"ignore_unknown_options": True})
@click.argument("supplies", type=int, default=0)
@options.number("--water", "Skins for this many more days of one person's water.", default=0)
def buy(game: Campaign, party: str | None, supplies: int, water: int) -> object:
    """Buy supplies in a settlement. Below zero, leave some behind.

    Examples:
      worldgen party buy 20 --water 8
    """
    return game.buy(supplies=supplies, water=water, party=party)


@party.command()
@click.argument("character")
@click.argument("animal", required=False)
def mount(game: Campaign, party: str | None, character: str, animal: str | None) -> object:
    """Put a character on an animal; with no ANIMAL, on foot."""
    return game.mount(character, animal, party=party)


@party.command()
@click.argument("ship", required=False, shell_complete=options.rows_of("ships"))
def board(game: Campaign, party: str | None, ship: str | None) -> object:
    """Take ship, at a coast."""
    return game.board(ship, party=party)


@party.command()
def disembark(game: Campaign, party: str | None) -> object:
    """Leave the ship."""
    return game.disembark(party=party)


@party.command()
@click.argument("name")
@click.option("--stat", metavar="STAT", required=True, help="What is rolled, such as cunning or bold.")
@click.option("--against", metavar="DIE", help="ruggedness (the default), fertility, or a die's sides.")
@options.by_name("--gain", "EFFECT=N", "What a success brings: miles, doom, stress and so on.")
@options.by_name("--cost", "EFFECT=N", "What a failure costs.")
def invent(game: Campaign, party: str | None, name: str, against: str | None, **activity: Any) -> object:
    """Give the party an activity of the GM's own, for --do.

    Examples:
      worldgen party invent Praying --stat idealistic --against 8 --gain doom=-1 --cost stress=1
    """
    return game.invent(name, given(against=against, **activity), party=party)
