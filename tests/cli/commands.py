"""Every command, by the words that name it."""

import click

from worldgen.cli.menu import menu


def _below(group, path):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from _below(command, (*path, name))
        else:
            command.get_params(click.Context(command, **menu.context_settings))
            yield " ".join((*path, name)), command


COMMANDS = dict(_below(menu, ()))
