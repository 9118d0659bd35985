"""The top command, and the headings under which its help lists the others."""

import click

from worldgen.cli.commands import (
    edit_commands,
    export_commands,
    faction_commands,
    history_commands,
    journey_commands,
    map_commands,
    party_commands,
    play_commands,
    question_commands,
    screen_commands,
    setup_commands,
    site_commands,
    town_commands,
)
from worldgen.cli.framework import Group

_HEADINGS: dict[str, tuple[click.Command, ...]] = {
    "Prepare": (setup_commands.new, setup_commands.preview, party_commands.party, edit_commands.rules),
    "Look": (
        question_commands.status,
        question_commands.hex_command,
        question_commands.sites,
        site_commands.site,
        question_commands.weather,
        question_commands.route,
        journey_commands.forecast,
        question_commands.log,
    ),
    "Play": (
        *screen_commands.COMMANDS,
        play_commands.travel,
        play_commands.rest,
        play_commands.search,
        play_commands.rumours,
        play_commands.encounter,
        journey_commands.journey,
        play_commands.answer,
        play_commands.delve,
        play_commands.doom,
        play_commands.portal,
    ),
    "In a settlement": (
        town_commands.people,
        town_commands.meet,
        town_commands.shop,
        town_commands.jobs,
        town_commands.job,
    ),
    "Explore a site": (site_commands.enter, site_commands.go, site_commands.mark, site_commands.exit_command),
    "The world's own course": (
        faction_commands.news,
        faction_commands.factions,
        faction_commands.faction,
        faction_commands.strike,
        faction_commands.pace,
    ),
    "Change": (edit_commands.edit, town_commands.amend, play_commands.overrule, edit_commands.grow),
    "Go back": (
        history_commands.undo,
        history_commands.redo,
        history_commands.rewind,
        history_commands.history,
        history_commands.futures,
        history_commands.restore,
        history_commands.fork,
        history_commands.replay,
    ),
    "Write files": (
        map_commands.map_command,
        export_commands.export,
        setup_commands.planet,
        setup_commands.completion,
    ),
}


class _Menu(Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Those who know git put -C first, and type `help`.
        if args[:1] == ["help"]:
            args = [*args[1:], "--help"]
        if args[:1] == ["-C"] and len(args) > 2:
            args = args[2:] + args[:2]
        return super().parse_args(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, commands in _HEADINGS.items():
            with formatter.section(heading):
                formatter.write_dl([(f"{each.name:10}", each.get_short_help_str(80)) for each in commands])


@click.group(
    cls=_Menu,
    commands=[command for commands in _HEADINGS.values() for command in commands],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="worldgen", message="%(prog)s %(version)s")
def menu() -> None:
    """Hex-crawl campaign worlds from one seed.

    Commands use the campaign in this folder, or the only one directly inside it; -C DIR after a command
    names another. --json prints data, and --player only what the players know. Each command has its own
    --help.

    Examples:
      worldgen new --seed 42
      worldgen travel --to 25.12
      worldgen undo
      worldgen export
    """
