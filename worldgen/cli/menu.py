"""The top command, and the headings under which its help lists the others."""

import click

from worldgen.cli import drawing, editing, journeys, keeping, looking, parties, playing, starting
from worldgen.cli.framework import Group

_HEADINGS: dict[str, tuple[click.Command, ...]] = {
    "Prepare": (starting.new, starting.preview, parties.party, editing.rules),
    "Look": (
        looking.status,
        looking.hex_command,
        looking.sites,
        looking.weather,
        looking.route,
        journeys.forecast,
        looking.log,
    ),
    "Play": (
        playing.travel,
        playing.rest,
        playing.search,
        playing.rumours,
        journeys.journey,
        playing.answer,
        playing.delve,
        playing.doom,
        playing.portal,
    ),
    "Change": (editing.edit, playing.overrule, editing.grow),
    "Go back": (
        keeping.undo,
        keeping.redo,
        keeping.rewind,
        keeping.history,
        keeping.futures,
        keeping.restore,
        keeping.fork,
        keeping.replay,
    ),
    "Write files": (drawing.map_command, drawing.export, starting.planet, starting.completion),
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
