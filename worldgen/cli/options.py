"""Options that several commands take. They only split text: the API checks what it means."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import click

from worldgen.base.errors import WorldgenError

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
Completer = Callable[[click.Context, click.Parameter, str], list[str]]


class _Path(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        # An unset shell variable would otherwise mean the current folder.
        if not str(value).strip():
            self.fail("the path is empty.", param, ctx)
        return super().convert(value, param, ctx)


FILE = _Path(readable=False)
FOLDER = _Path(readable=False, file_okay=False)
ROUTES = ("quickest", "safest", "road", "sea")
SEASONS = ("spring", "summer", "autumn", "winter")


def together(*decorators: Decorator) -> Decorator:
    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def given(**options: Any) -> dict[str, Any]:
    """The options that were typed, so that the API's own defaults stand for the rest."""
    return {name: value for name, value in options.items() if value not in (None, (), {})}


def _starting(words: Iterable[str], typed: str) -> list[str]:
    return [word for word in words if word.casefold().startswith(typed.casefold())]


def among(*words: str) -> Completer:
    return lambda ctx, parameter, typed: _starting(words, typed)


def rows_of(table: str | None) -> Completer:
    """Completes the name of a row of a built-in table, or else of a table."""

    def complete(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
        from worldgen.rules.book import Rules

        tables = Rules.built_in().tables
        return _starting(tables[table] if table else tables, typed)

    return complete


def places(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    """Completes the name of a site that is in plain sight."""
    from worldgen.api.campaign import Campaign

    with suppress(WorldgenError), Campaign.open(ctx.params.get("campaign") or ".") as game:
        return _starting(game.world.sites.filter(hidden=False)["name"], typed)
    return []


def by_name(
    flag: str, metavar: str, summary: str, kind: click.ParamType[Any] = click.STRING, free_text: bool = False
) -> Decorator:
    """A repeatable NAME=VALUE option, as a dict. The name may hold an =, or with `free_text` the value."""

    def split(ctx: click.Context, parameter: click.Parameter, pairs: tuple[str, ...]) -> dict[str, Any]:
        values = {}
        for pair in pairs:
            name, _, value = (
                part.strip() for part in (pair.partition if free_text else pair.rpartition)("=")
            )
            if not name:
                raise click.BadParameter(f"write it as {metavar}, not {pair!r}.")
            if name in values:
                raise click.BadParameter(f"{name!r} is given twice.")
            values[name] = kind.convert(value, parameter, ctx)
        return values

    return click.option(flag, metavar=metavar, multiple=True, callback=split, help=f"{summary} Repeatable.")


def hex_option(flag: str, summary: str, **settings: Any) -> Decorator:
    return click.option(flag, metavar="HEX", shell_complete=places, help=summary, **settings)


def number(flag: str, summary: str, **settings: Any) -> Decorator:
    return click.option(flag, type=int, metavar="N", help=summary, **settings)


def flag(name: str, summary: str) -> Decorator:
    return click.option(name, is_flag=True, help=summary)


def choice(name: str, words: Iterable[str], summary: str, **settings: Any) -> Decorator:
    """An option whose words are shown and completed here, and checked by the API."""
    words = tuple(words)
    listed = f"{summary} One of: {', '.join(words)}."
    return click.option(name, metavar="NAME", shell_complete=among(*words), help=listed, **settings)


via = hex_option("--via", "A place to pass through on the way. Repeatable.", multiple=True)
route = choice("--route", ROUTES, "The kind of route.")
march = number("--march", "A forced march: 1 or 2, or 0 to end it.")
plane = click.option(
    "--plane", metavar="PLANE", shell_complete=rows_of("planes"), help="Default: the party's."
)
world_settings = together(
    choice("--style", ("natural", "classic"), "Continents and rivers (the default), or the book's flat d10."),
    choice(
        "--start", ("village", "town", "city", "wilderness", "keep", "random"), "Where play starts (a town)."
    ),
    click.option("--rules", type=FILE, metavar="FILE", help="House rules. See `worldgen rules`."),
    click.option("--at", metavar="LAT,LNG", help="The place on the globe, which sets the climate."),
    click.option(
        "--land", type=FILE, metavar="FILE", help="Your own coast: GeoJSON, or a PNG or JPEG sketch."
    ),
)
seed = click.option("--seed", metavar="SEED", help="Any number or text. Default: one is picked, and shown.")
size = click.option("--size", metavar="WxH", help="Columns by rows. Default: 40x30.")
theme = choice("--theme", ("atlas", "ink", "night"), "In colour (the default), for a home printer, or aglow.")
