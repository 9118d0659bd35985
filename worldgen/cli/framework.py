"""What all commands share: `--json`, `-C`, `--for`, `--player`, and help with examples."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from inspect import cleandoc, signature
from typing import Any

import click

from worldgen.base.errors import WorldgenError, user_errors
from worldgen.cli.options import FILE
from worldgen.cli.output import progress, show

_SHARED_OPTIONS = {
    "game": click.Option(
        ["-C", "campaign"],
        metavar="DIR",
        type=FILE,
        default=".",
        help="The campaign's folder. Default: this folder, or the only campaign directly inside it.",
    ),
    "party": click.Option(["--for", "party"], metavar="PARTY", help="Which party, if there are several."),
    "player": click.Option(["--player"], is_flag=True, help="Only what the players know."),
}
_JSON = click.Option(["--json", "as_json"], is_flag=True, help="Print one JSON document.")


class Command(click.Command):
    """A command whose function returns what is to be shown.

    Its parameters say which shared options it takes: `game` is the campaign that `-C` names, `party` is
    `--for`, `player` is `--player`, with which a result is shown as its `for_players()`, and
    `report` moves the progress bar. In its docstring, the lines after
    "Examples:" are shown as they are written.
    """

    def __init__(self, *args: Any, record: str = "", **settings: Any) -> None:
        """`record` is "module:name" of a record that declares more options. It is loaded when needed."""
        super().__init__(*args, **settings)
        self._record = record
        assert self.callback
        self.function = self.callback
        self.wants = signature(self.function).parameters
        self.params += [option for name, option in _SHARED_OPTIONS.items() if name in self.wants] + [_JSON]
        self.help, self.examples = _split_examples(self.help)

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        if self._record:
            from pkgutil import resolve_name

            from worldgen.cli.record_options import parameters_of

            self.params[:0], self._record = parameters_of(resolve_name(self._record)), ""
        return super().get_params(ctx)

    def invoke(self, ctx: click.Context) -> None:
        given = dict(ctx.params)
        as_json = given.pop("as_json")
        with ExitStack() as stack:
            if player := given.get("player"):
                stack.enter_context(_keeping_secrets(given))
            report = stack.enter_context(progress(ctx.command_path))
            if "report" in self.wants:
                given["report"] = report
            if "game" in self.wants:
                from worldgen.api.campaign import Campaign

                given["game"] = stack.enter_context(Campaign.open(given.pop("campaign")))
                given["game"].progress = report
            result = ctx.invoke(self.function, **given)
        if player and hasattr(result, "for_players"):
            result = result.for_players()
        show(result, as_json, ctx.params.get("campaign"), ctx.params.get("party"))

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        _write_lines("Formats", (self.epilog or "").splitlines(), formatter)
        _write_lines("Examples", self.examples, formatter)


class Group(click.Group):
    """Subcommands in the order written. With none named, the one called `default` runs."""

    command_class = Command

    def __init__(self, *args: Any, default: str | None = None, **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.default = default
        self.help, self.examples = _split_examples(self.help)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        unnamed = not args or (args[0].startswith("-") and args[0] not in ctx.help_option_names)
        if self.default and unnamed and not ctx.resilient_parsing:
            args = [self.default, *args]
        return super().parse_args(ctx, args)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        _write_lines("Examples", self.examples, formatter)


def command(name: str | None = None, **settings: Any) -> Callable[[Callable[..., object]], Command]:
    return click.command(name, cls=Command, **settings)


def group(default: str | None = None) -> Callable[[Callable[..., object]], Group]:
    return click.group(cls=Group, default=default)


@contextmanager
def _keeping_secrets(given: dict[str, Any]) -> Iterator[None]:
    try:
        with user_errors():
            yield
    except (WorldgenError, OSError) as error:
        from worldgen.views import secrecy

        raise WorldgenError(
            secrecy.refusal(error, given["game"].folder if "game" in given else None)
        ) from None


def _split_examples(docstring: str | None) -> tuple[str, list[str]]:
    description, _, examples = cleandoc(docstring or "").partition("Examples:\n")
    return description.strip(), [line.strip() for line in examples.splitlines()]


def _write_lines(heading: str, lines: list[str], formatter: click.HelpFormatter) -> None:
    if lines:
        with formatter.section(heading):
            for line in lines:
                formatter.write(f"  {line}\n")
