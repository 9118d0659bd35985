"""Printing: a page or one JSON document on standard output, and mistakes and progress on standard error."""

from __future__ import annotations

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Timer
from typing import TYPE_CHECKING, Any, NamedTuple, TextIO

import click

from exports.document.model import Lines, Page
from exports.document.terminal import CONTROL_CODES, WIDEST, as_text, printable
from worldgen.base.shown import page_of

if TYPE_CHECKING:
    from worldgen.api.campaign import Campaign

_PATIENCE_SECONDS = 0.7


class Reply(NamedTuple):
    """Data with a page other than its usual one. A page that is plain text is printed as it is."""

    data: object
    page: Page | str


def said(data: object, *lines: str) -> Reply:
    return Reply(data, [Lines(lines)])


def show(result: object, as_json: bool, campaign: str | None, party: str | None) -> None:
    data, page = result if isinstance(result, Reply) else (result, None)
    colour = _wants_colour(sys.stdout)
    if as_json:
        click.echo(_json(data))
    elif isinstance(page, str):
        click.echo(page.rstrip("\n"), color=colour)
    else:
        from worldgen.cli.advice import advice

        page = [*(page_of(data) if page is None else page), advice(data, campaign, party)]
        click.echo(as_text(page, _width(), colour), color=colour)


def rendered(markdown: str) -> str:
    from rich.console import Console
    from rich.markdown import Markdown

    console = Console(width=_width(), color_system="standard" if _wants_colour(sys.stdout) else None)
    with console.capture() as capture:
        console.print(Markdown(printable(markdown), hyperlinks=False))
    return "\n".join(line.rstrip() for line in capture.get().splitlines())


def complain(message: str, as_json: bool, **details: object) -> None:
    message = re.sub(r"(\S{200})\S+", r"\1…", message)
    if as_json:
        click.echo(_json({"error": message.encode(errors="replace").decode(), **details}))
    else:
        lead = click.style("Error:", fg="red", bold=True)
        click.echo(f"{lead} {printable(message)}", err=True, color=_wants_colour(sys.stderr))


def nearby(path: Path) -> Path:
    """A path from the current folder, if it lies inside it."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def wrote(file: Path, game: Campaign, player: bool) -> Reply:
    from worldgen.views import secrecy

    shown = secrecy.path(file, game.folder) if player else file
    return said({"file": shown}, f"Wrote {shown}.")


@contextmanager
def progress(doing: str) -> Iterator[Callable[[int, int], None]]:
    """Shows a bar on a terminal once work has run for a moment. Yields `report(done, total)`."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    bar = _LateBar(doing)
    timer = Timer(_PATIENCE_SECONDS, bar.start)
    timer.start()
    try:
        yield bar.report
    finally:
        timer.cancel()
        timer.join()
        bar.stop()


class _LateBar:
    """Quick commands never pay for importing rich."""

    def __init__(self, doing: str) -> None:
        self.doing = doing
        self.bar: Any = None

    def start(self) -> None:
        from rich.console import Console
        from rich.progress import Progress

        bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
        bar.add_task(self.doing, total=None)
        bar.start()
        self.bar = bar

    def report(self, done: int, total: int) -> None:
        if self.bar:
            self.bar.update(self.bar.task_ids[0], completed=done, total=total)

    def stop(self) -> None:
        if self.bar:
            self.bar.stop()


def _width() -> int:
    return min(shutil.get_terminal_size((WIDEST, 0)).columns, WIDEST)


def _wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (stream.isatty() and os.environ.get("TERM") != "dumb")


def _json(data: object) -> str:
    import msgspec

    text = msgspec.json.format(msgspec.json.encode(data, enc_hook=_plain), indent=2).decode()
    return CONTROL_CODES.sub(lambda code: f"\\u{ord(code[0]):04x}", text)


def _plain(value: Any) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value).encode(errors="replace").decode()
    return value.to_dicts()
