"""The `journey` commands, and the forecast."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from exports.document.model import Lines
from exports.document.terminal import printable
from worldgen.base.shown import page_of
from worldgen.cli import options
from worldgen.cli.framework import command, group
from worldgen.cli.options import given
from worldgen.cli.output import Reply, rendered, wrote
from worldgen.cli.templates import write_template

if TYPE_CHECKING:
    from worldgen.api.campaign import Campaign


@group(default="chronicle")
def journey() -> None:
    """A trip with roles, preparations, encounters and an arrival.

    Examples:
      worldgen journey plan plan.toml
      worldgen journey start --to 30.04 --plan plan.toml
      worldgen travel
      worldgen journey chronicle
    """


@journey.command()
@click.argument("file", type=options.FILE, default="plan.toml")
def plan(file: str) -> object:
    """Write a commented plan to fill in."""
    return write_template("travel.journey", "plan_template.toml", file, "journey start --to HEX --plan")


@journey.command(record="travel.commands:Command")
@options.hex_option("--to", "The goal.", required=True)
@options.via
@options.route
@click.option("--plan", type=options.FILE, metavar="FILE", help="Default: good choices are made for you.")
@options.by_name("--role", "ROLE=NAME", "Who takes a role: a name, NAME+NAME to share it, or nobody.")
@options.by_name("--prepare", "NAME=WHAT", 'A preparation, such as "Pack Up" or "Rally the Party: Hopeful".')
@options.flag("--choose", "Ask the players for each role and preparation, with the odds.")
def start(game: Campaign, party: str | None, player: bool, role: dict[str, str], **orders: Any) -> object:
    """Take roles, prepare, and make the Group Travel Test.

    Then `worldgen travel` walks the road, and stops at each encounter. With --auto, this plays the whole
    journey.

    Examples:
      worldgen journey start --to 30.04 --choose --dice players
      worldgen journey start --to 30.04 --role Leader=Pell --prepare Tobren="Pack Up"
    """
    from msgspec.structs import replace

    outcome = game.start_journey(party=party, **given(roles=role, **orders))
    if orders["dice"] and not (role or any(orders[name] for name in ("plan", "prepare", "choose", "auto"))):
        hint = "Roles and preparations were picked for the players. To let them pick, undo and add --choose."
        return replace(outcome, notices=[*outcome.notices, hint])
    return outcome


@journey.command(record="travel.commands:Command")
@options.by_name("--hit-dice", "NAME=N", "How many Hit Dice a character spends.", click.INT)
@options.flag("--long", "Ask for a Long Rest, which the rules forbid on the road.")
def rest(game: Campaign, party: str | None, player: bool, **how: Any) -> object:
    """Take the journey's one Short Rest."""
    return game.journey_rest(party=party, **given(**how))


@journey.command(record="travel.commands:Command")
@options.flag("--catastrophe", "End it in catastrophe instead.")
def abandon(game: Campaign, party: str | None, player: bool, **how: Any) -> object:
    """Give up the journey where the party stands."""
    return game.abandon_journey(party=party, **given(**how))


@journey.command()
@options.flag("--markdown", "Print it as Markdown.")
@click.option("--out", type=options.FILE, metavar="FILE", help="Write the Markdown to a file.")
def chronicle(game: Campaign, party: str | None, player: bool, markdown: bool, out: str | None) -> object:
    """Sum up the present journey, or the last."""
    from exports.files.writing import write_file

    story = game.chronicle(party=party, player=player)
    if out is not None:
        return wrote(write_file(out, story.markdown().encode(), handout=player), game, player)
    return Reply(story, printable(story.markdown()) if markdown else rendered(story.markdown()))


@command()
@options.hex_option("--to", "The goal.", required=True)
@options.via
@options.number("--runs", "How often to play the trip.", default=1000, show_default=True)
@options.choice("--route", (*options.ROUTES, "all"), "Repeat it to compare.", multiple=True)
@options.choice("--season", (*options.SEASONS, "all"), "Repeat it to compare.", multiple=True)
@click.option("--plan", type=options.FILE, metavar="FILE", multiple=True, help="Repeat it to compare.")
@click.option("--chart", type=options.FILE, metavar="FILE", help="Also draw the spread of the runs.")
@click.option("--csv", type=options.FILE, metavar="FILE", help="Also write one row a run.")
def forecast(
    game: Campaign,
    party: str | None,
    report: Callable[[int, int], None],
    chart: str | None,
    csv: str | None,
    **trip: Any,
) -> object:
    """Play a trip many times, and give the odds.

    It is for the GM alone, and changes nothing in the campaign.

    Examples:
      worldgen forecast --to 30.04
      worldgen forecast --to 30.04 --route all --season winter --chart odds.png
    """
    from exports.files.writing import write_file

    result = game.forecast(party=party, progress=report, **given(**trip))
    files = [result.chart().save(chart)] if chart else []
    files += [write_file(csv, result.csv().encode())] if csv else []
    written = Lines([f"Wrote {file}." for file in files])
    return Reply({"odds": result.odds, "files": files}, [*page_of(result), written])
