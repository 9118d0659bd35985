"""Commands on the campaign's history, and replays of it."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from exports.document.model import Lines, counted, table_of_frame, table_of_values
from worldgen.base import limits
from worldgen.cli import options
from worldgen.cli.framework import command, group
from worldgen.cli.output import Reply, nearby, said
from worldgen.cli.quoting import quoted

if TYPE_CHECKING:
    from worldgen.api.campaign import Campaign


@command()
@click.argument("count", type=int, default=1)
def undo(game: Campaign, player: bool, count: int) -> object:
    """Take back the last command, or the last COUNT.

    The date, the dice and the fog go back with it. The same command again gives the same rolls.
    """
    return game.undo(count)


@command()
@click.argument("count", type=int, default=1)
def redo(game: Campaign, player: bool, count: int) -> object:
    """Bring back what was undone."""
    return game.redo(count)


@command()
@click.argument("day", type=int)
def rewind(game: Campaign, party: str | None, player: bool, day: int) -> object:
    """Go back to the morning of a day.

    What followed is kept: see `worldgen futures`.

    Examples:
      worldgen rewind 3
    """
    return game.rewind(day, party=party)


@command()
@options.number("--last", "How many commands.", default=20, show_default=True)
def history(game: Campaign, last: int) -> object:
    """List the commands given so far."""

    commands = game.history.tail(limits.whole_number(last, "--last", 1, limits.AMOUNT))
    return Reply(commands, [table_of_frame(commands)])


@command()
def futures(game: Campaign) -> object:
    """List the futures that undo and rewind left behind."""
    found = game.futures
    if not found:
        return said(found, "There are no other futures. `undo` and `rewind` leave them.")
    rows = [(future.id, future.party, future.day, future.commands, future.last_command) for future in found]
    advice = "Have one back with `worldgen restore ID`, or copy it with `worldgen fork DIR --future ID`."
    return Reply(
        found,
        [table_of_values(("id", "party", "day", "commands", "last command"), rows), Lines([advice], "quiet")],
    )


@command()
@click.argument("future", metavar="ID", type=int)
def restore(game: Campaign, future: int) -> object:
    """Return to one of the futures.

    The present becomes a future in its turn, so nothing is lost.
    """
    return game.restore(future)


@command()
@click.argument("folder", metavar="DIR", type=options.FOLDER)
@click.option("--future", type=int, metavar="ID", help="One of `worldgen futures`. Default: the present.")
def fork(game: Campaign, folder: str, future: int | None) -> object:
    """Copy the campaign, or one of its futures, into a second.

    Examples:
      worldgen fork what-if
    """
    with game.fork(future=future) as twin:
        return _settled(twin, folder, "Forked")


def _settled(game: Campaign, out: str, how: str) -> Reply:
    files, folder = game.establish(out), nearby(game.folder or Path())
    return said(
        {"folder": folder, "fingerprint": game.fingerprint, "files": files},
        f"{how} the campaign into {folder}. Next:",
        f"  worldgen status -C {quoted(folder)}",
    )


@group()
def replay() -> None:
    """Keep the campaign as a small text file that plays again.

    Examples:
      worldgen replay save campaign.replay
      worldgen replay verify campaign.replay
      worldgen replay update campaign.replay
      worldgen replay rebuild campaign.replay --out restored
    """


@replay.command()
@click.argument("file", type=options.FILE)
def save(game: Campaign, file: str) -> object:
    """Write the settings and every command to FILE."""
    path = game.save_replay(file)
    return said({"file": path}, f"Wrote {path}. It holds the seed, so keep it from the players.")


@replay.command()
@click.argument("file", type=options.FILE)
def verify(file: str, report: Callable[[int, int], None]) -> object:
    """Play FILE afresh, and name the first thing that differs."""
    from worldgen.campaign.replay.playback import verify_replay

    result = verify_replay(file, progress=report)
    played = f"{counted(result.commands, 'command')}, {counted(result.days, 'day')}"
    return said(result, f"{file} replays exactly: {played}, fingerprint {result.fingerprint}.")


@replay.command()
@click.argument("file", type=options.FILE)
@click.option("--out", type=options.FOLDER, metavar="DIR", required=True, help="The new campaign's folder.")
def rebuild(file: str, out: str, report: Callable[[int, int], None]) -> object:
    """Make a campaign from FILE."""
    from worldgen.api.campaign import Campaign

    with Campaign.from_replay(file, report) as game:
        return _settled(game, out, "Rebuilt")


@replay.command()
@click.argument("file", type=options.FILE)
def update(file: str, report: Callable[[int, int], None]) -> object:
    """Record FILE again under today's rules, and say what changed."""
    from worldgen.campaign.replay.playback import update_replay

    result = update_replay(file, progress=report)
    kept = [f"The old replay is kept as {result.old_file}."] * (result.old_file is not None)
    verdict = f"Recorded {file} again." if result.changes else f"{file} is up to date."
    return said(result, verdict, *result.changes, *kept)
