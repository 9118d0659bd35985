"""The command that opens the GM's screen."""

import click

COMMANDS: tuple[click.Command, ...] = ()
