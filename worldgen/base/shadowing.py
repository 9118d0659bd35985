"""Keeps a user's own `travel.py` or `exports.py` from being run in place of our packages."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path


def refuse_impostors() -> None:
    """Finding a module does not run it."""
    home = Path(__file__).parents[2]
    for name in ("travel", "exports"):
        spec = find_spec(name)
        if (
            spec
            and spec.origin
            and os.path.realpath(spec.origin) != os.path.realpath(f"{home}/{name}/__init__.py")
        ):
            impostor = spec.origin.removesuffix(f"{os.sep}__init__.py")
            message = f"Rename {impostor}: Python would load it in place of worldgen's own {name!r} package."
            # While `python -m worldgen` imports the package, its first argument is still "-m".
            raise SystemExit(f"Error: {message}") if sys.argv[:1] == ["-m"] else ImportError(message)
