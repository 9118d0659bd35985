"""The one browser client, put together from its modules for a file or for a server."""

import posixpath
import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib.resources import files
from urllib.parse import quote

import fontpkg
from markupsafe import Markup

from exports.books.entries import PLACES
from exports.document.html import as_html
from exports.document.model import Block, Lines
from exports.style.screen import SCREEN

FACES = {"regular": (400, "normal"), "italic": (400, "italic"), "bold": (700, "normal")}
_FONT = "Crimson Text"
_IMPORT = re.compile(r'^import \{[^}]*\} from "([^"]+)";\n', re.MULTILINE)


def route(*parts: object) -> str:
    """The address of a page, which follows the # in the browser."""
    return "/".join(quote(str(part), safe="") for part in parts)


def _locate(target: str) -> str:
    """Where a link of a page leads: a route, or an anchor of the key such as "site-…", or a file."""
    kind, _, rest = target.partition("-")
    if target.startswith(PLACES):
        return target
    return f"#{kind}/{rest}" if kind in ("site", "hex", "faction") else f"#{target}"


def page_html(blocks: Iterable[Block]) -> Markup:
    """The style sheet tells a day's passages apart, so they need no labels."""
    bare = (
        Lines(block.lines, "quiet" if block.tone == "plain" else block.tone)
        if isinstance(block, Lines) and block.label
        else block
        for block in blocks
    )
    return as_html(list(bare), _locate)


def source(path: str) -> str:
    """A file of any of our packages, such as "exports/atlas/client/screen.css"."""
    package, _, below = path.partition("/")
    return files(package).joinpath(below).read_text(encoding="utf-8")


@cache
def script(entry: str) -> str:
    """A module after all that it imports. They share one scope, so no two may define the same name."""
    modules: dict[str, str] = {}

    def add(path: str) -> None:
        if path not in modules:
            text = source(path)
            for other in _IMPORT.findall(text):
                add(posixpath.normpath(posixpath.join(posixpath.dirname(path), other)))
            modules[path] = re.sub(r"^export ", "", _IMPORT.sub("", text), flags=re.MULTILINE)

    add(entry)
    return "\n".join(modules.values())


def font(face: str) -> bytes:
    content: bytes = fontpkg.path(_FONT, *FACES[face]).read_bytes()
    return content


def style(font_url: Callable[[str], str], *more: str) -> str:
    faces = [
        f'@font-face {{ font-family: "{_FONT}"; font-weight: {weight}; font-style: {slant}; '
        f"font-display: swap; src: url({font_url(face)}); }}"
        for face, (weight, slant) in FACES.items()
    ]
    colours = " ".join(f"--{name}: light-dark({day}, {night});" for name, (day, night) in SCREEN.items())
    return "\n".join(
        [*faces, f":root {{ {colours} }}", *map(source, ("exports/atlas/client/screen.css", *more))]
    )
