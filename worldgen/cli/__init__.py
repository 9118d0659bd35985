"""The command line. It parses, calls the API and prints."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from itertools import takewhile

import click

from worldgen.base.errors import WorldgenError, user_errors
from worldgen.cli.menu import menu
from worldgen.cli.output import complain

_REFUSED, _MISTYPED, _INTERRUPTED = 1, 2, 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    if arguments is None:
        arguments = sys.argv[1:]
        _tune_the_process()
    if "_WORLDGEN_COMPLETE" in os.environ:
        from click.shell_completion import add_completion_class

        from worldgen.cli.completing import QuotingBash

        add_completion_class(QuotingBash)
    as_json = "--json" in takewhile(lambda word: word != "--", arguments)
    for stream in (sys.stdout, sys.stderr):
        # On Windows a pipe or a file would otherwise get a code page that lacks most scripts.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if sys.platform == "win32":
        import colorama

        # The classic console shows colour codes as they are until it is told otherwise.
        colorama.just_fix_windows_console()
    try:
        if any("\ud800" <= letter <= "\udfff" for word in arguments for letter in word):
            raise WorldgenError("Part of that command is not UTF-8 text. Set the terminal to UTF-8.")
        with user_errors():
            return menu.main(arguments, "worldgen", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as bare:
        click.echo(bare.format_message())
        return 0
    except click.UsageError as mistake:
        command = mistake.ctx.command_path if mistake.ctx else "worldgen"
        complain(f"{mistake.format_message()}\nSee `{command} --help`.", as_json)
        return _MISTYPED
    except WorldgenError as refusal:
        complain(str(refusal), as_json, **vars(refusal))
        return _REFUSED
    except OSError as failure:
        complain(f"{failure.filename or 'The system refused'}: {failure.strerror or failure}.", as_json)
        return _REFUSED
    except MemoryError:
        complain("Out of memory. Close other programs, or ask for a smaller map or picture.", as_json)
        return _REFUSED
    except click.Abort:
        complain(
            "Interrupted. A command is saved whole or not at all; `worldgen status` shows which.", as_json
        )
        return _INTERRUPTED


def _tune_the_process() -> None:
    """For a process that runs one command and ends."""
    # Nothing here multiplies large matrices, and starting OpenBLAS's threads slows numpy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The system takes back a picture's memory only if it was got in large blocks.
    os.environ.setdefault("PILLOW_BLOCK_SIZE", "256m")
    # Collecting cycles among freshly imported modules, and again at exit, takes a tenth of the time.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
