"""Makes a command's options from the record that declares them."""

from typing import Any, get_args, get_origin

import click

from travel.options import Option, options_of
from worldgen.cli import options


def parameters_of(record: Any) -> list[click.Parameter]:
    def holder() -> None:
        """Click's decorators need a function to hang their options on."""

    return click.command()(options.together(*map(_decorator, options_of(record)))(holder)).params


def _decorator(option: Option) -> options.Decorator:
    name, kind, _, summary, form = option
    flag, word = f"--{form.get('flag', name).replace('_', '-')}", form.get("word", "NAME")
    if kind is bool:
        return options.flag(flag, summary)
    if kind == bool | None:
        return click.option(f"{flag}/--no-{flag[2:]}", default=None, help=summary)
    if get_origin(kind) is dict:
        return options.by_name(flag, word, summary, free_text=word.endswith("TEXT"))
    multiple = get_origin(kind) is tuple
    summary += " Repeatable." * multiple
    if form.get("kind") == "place":
        return options.hex_option(flag, summary, multiple=multiple)
    if int in (kind, *get_args(kind)):
        return options.number(flag, summary)
    if "choices" in form:
        summary += f" One of: {', '.join(form['choices'])}."
    words = form.get("choices") or form.get("suggests", ())
    complete = options.rows_of(form["kind"]) if "kind" in form else options.among(*words)
    return click.option(flag, name, metavar=word, multiple=multiple, shell_complete=complete, help=summary)
