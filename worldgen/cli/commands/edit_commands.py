"""Commands that change the world or its rules."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from exports.document.terminal import printable
from worldgen.cli import options
from worldgen.cli.framework import command
from worldgen.cli.options import given
from worldgen.cli.output import Reply, said

if TYPE_CHECKING:
    from worldgen.api.campaign import Campaign
    from worldgen.rules.book import Rules

_SIDES = ("north", "south", "east", "west")


@command(record="worldgen.campaign.commands.edit_record:Edit")
@click.argument("place", metavar="HEX", shell_complete=options.places)
@options.plane
def edit(game: Campaign, party: str | None, place: str, **changes: Any) -> object:
    """Change a hex or a site, or rename anything.

    Where a hex has several sites, give the site's name as HEX.

    Examples:
      worldgen edit 12.07 --biome swamp --danger deadly
      worldgen edit 12.07 --add-site "Wizard's Tower" --name "The Needle"
      worldgen edit "The Needle" --reveal
      worldgen edit "The Needle" --write secret="The wizard is a goat."
      worldgen edit "The Needle" --room 3 --reroll
      worldgen edit 12.07 --reveal --radius 3
      worldgen edit world --rename Avalon
      worldgen edit 12.07 --note "The ferryman owes Wren a favour."
    """
    return game.edit(place, party=party, **given(**changes))


@command()
@options.number("--by", "How many hexes to add on each side.", required=True)
@options.choice("--side", _SIDES, "Only this side. Repeatable.", multiple=True)
@options.plane
def grow(game: Campaign, party: str | None, by: int, side: tuple[str, ...], plane: str | None) -> object:
    """Add hexes at the map's edges.

    Addresses, edits and history stay as they are.

    Examples:
      worldgen grow --by 10 --side north --side east
    """
    return game.grow(by, side or _SIDES, plane, party)


@command()
@click.argument("tables", metavar="[TABLE]...", nargs=-1, shell_complete=options.rows_of(None))
@options.flag("--list", "Only name the tables.")
@click.option("--out", type=options.FILE, metavar="FILE", help="Write them to a file, to edit.")
@click.option(
    "--check", type=options.FILE, metavar="FILE", help="Check house rules, and show what they change."
)
@click.option(
    "--apply", type=options.FILE, metavar="FILE", help="Use house rules in the campaign from now on."
)
@click.option("-C", "campaign", type=options.FILE, metavar="DIR", help="The campaign. Default: the one here.")
def rules(tables: tuple[str, ...], out: str | None, campaign: str | None, **asked: Any) -> object:
    """Print the rule tables as TOML, or apply house rules.

    These are the campaign's tables; where there is no campaign, the built-in ones.

    Examples:
      worldgen rules --list
      worldgen rules landscapes biomes --out house.toml
      worldgen rules --check house.toml
      worldgen rules --apply house.toml
    """
    import tomli

    from exports.files.writing import write_file
    from worldgen.api.campaign import Campaign
    from worldgen.rules.merging import differences

    if sum(map(bool, (tables or out, asked["list"], asked["check"], asked["apply"]))) > 1:
        raise click.UsageError("Give tables to print, or one of --list, --check and --apply.")
    if asked["apply"] is not None:
        with Campaign.open(campaign or ".") as game:
            return game.house_rules(asked["apply"])
    book = _rules_in_force(campaign)
    if asked["list"]:
        return Reply(list(book.tables), "\n".join(book.tables))
    if asked["check"] is not None:
        changes = differences(book.tables, book.amended(asked["check"]).tables)
        listed = [f"  {line}" for line in _settings(changes, "")]
        verdict = f"{asked['check']} is sound. It changes{':' if changes else ' nothing.'}"
        return Reply(changes, printable("\n".join([verdict, *listed])))
    text = book.toml(*tables)
    if out is None:
        return Reply(tomli.loads(text), text)
    path = write_file(out, text.encode())
    return said({"file": path}, f"Wrote {path}. Change what you like, and delete the rest.")


def _rules_in_force(campaign: str | None) -> Rules:
    from pathlib import Path

    from exports.files.audience import SAVE
    from worldgen.api.campaign import Campaign
    from worldgen.rules.book import Rules

    if campaign is None and not any([*Path().glob(SAVE), *Path().glob(f"*/{SAVE}")]):
        return Rules.built_in()
    with Campaign.open(campaign or ".") as game:
        return game.rules


def _settings(changes: dict[str, Any], prefix: str) -> list[str]:
    import msgspec

    lines = []
    for key, value in changes.items():
        if value and isinstance(value, dict):
            lines += _settings(value, f"{prefix}{key}.")
        else:
            lines.append(
                f"{prefix}{key} = {msgspec.json.format(msgspec.json.encode(value), indent=0).decode()}"
            )
    return lines
