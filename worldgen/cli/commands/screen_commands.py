"""The command that serves the GM's screen."""

from __future__ import annotations

import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from exports.document.terminal import printable
from worldgen.cli import options
from worldgen.cli.commands.setup_commands import folder_for
from worldgen.cli.framework import command
from worldgen.cli.output import Reply, show

if TYPE_CHECKING:
    from exports.view import View
    from travel.sheets import PartySheet
    from worldgen.api.campaign import Campaign


class NewCampaigns:
    """Makes the campaign that the screen's first page asks for, in a folder below another."""

    def __init__(self, parent: Path) -> None:
        self._parent = parent

    def preview(self, seed: str) -> View:
        from worldgen.api.new_worlds import generate

        return generate(seed).view(prose=False)

    def found(self, party: PartySheet | None, picked: bool, **settings: Any) -> Campaign:
        from worldgen.api.campaign import Campaign
        from worldgen.api.new_worlds import generate

        world = generate(**settings)
        game = Campaign(world, party)
        game.save(self._parent / folder_for(world, picked))
        return game


@command()
@click.option(
    "-C",
    "campaign",
    metavar="DIR",
    type=options.FILE,
    default=".",
    help="The campaign's folder. Default: this folder, or the only campaign directly inside it.",
)
@options.number("--port", "The port to listen on; 0 for any. Default: the first that is free from 8642.")
@options.flag("--share", "Let phones and other machines on the local network open the links.")
@options.flag("--no-browser", "Print the links, and open none.")
def serve(campaign: str, port: int | None, share: bool, no_browser: bool) -> None:
    """Play in a browser, with a live map for the players.

    With no campaign here, it offers worlds to choose from and makes one. It runs until Ctrl+C.

    Examples:
      worldgen serve
      worldgen serve --share
    """
    import webbrowser

    from exports.files.audience import SAVE
    from worldgen.api.campaign import Campaign
    from worldgen.base.paths import as_path
    from worldgen.web.serving import Server

    context, here = click.get_current_context(), as_path(campaign)
    empty = here.is_dir() and not (here / SAVE).exists() and not any(here.glob(f"*/{SAVE}"))
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        game = None if empty else stack.enter_context(Campaign.open(here))
        server = stack.enter_context(
            Server(game, NewCampaigns(here) if empty else None, port=port, share=share)
        )
        links = [("GM", server.gm), *server.links.items()]
        reach = (
            "They open on any machine on your network." if share else "For the players' phones, add --share."
        )
        # A link is never wrapped, so that it can be clicked.
        page = "\n".join(
            [*(f"{printable(name)}: {url}" for name, url in links), f"{reach} Ctrl+C stops the screen."]
        )
        show(Reply({"gm": server.gm, "players": server.players}, page), context.params["as_json"], None, None)
        sys.stdout.flush()
        if not no_browser:
            webbrowser.open(server.gm)
        server.wait()
    context.exit()


COMMANDS: tuple[click.Command, ...] = (serve,)
