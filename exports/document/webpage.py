"""Web pages that carry everything they need: fonts, pictures, style and script."""

import hashlib
import io
from base64 import b64encode
from functools import cache
from importlib.resources import files

import fontpkg
from markupsafe import Markup
from PIL.Image import Image

from exports.document.html import data_url, render
from exports.style.palette import PAGE

_FONT = "Crimson Text"
_FACES = ((400, "normal"), (400, "italic"), (700, "normal"))


def web_page(title: str, style: str, body: Markup, script: str = "", *, fonts: bool = True) -> str:
    """The style and the script are our own. The browser is told to fetch and run nothing else."""
    page = render(
        "document/templates/page.html",
        title=title,
        style=asset("document/webpage.css") + "\n" + style,
        body=body,
        script=script,
        digest=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        font=_FONT,
        fonts=_font_faces() if fonts else (),
        colours=PAGE,
    )
    return str(page)


def asset(path: str) -> str:
    return files("exports").joinpath(path).read_text(encoding="utf-8")


def image_url(image: Image, kind: str) -> str:
    """A picture as JPEG or PNG, inside a URL."""
    file = io.BytesIO()
    # Pillow keeps its options on the image while it saves, and another thread may be saving this one.
    image.copy().save(file, kind, quality=80)
    return data_url(f"image/{kind.lower()}", file.getvalue())


@cache
def _font_faces() -> list[tuple[int, str, str]]:
    return [(*face, data_url("font/ttf", fontpkg.path(_FONT, *face).read_bytes())) for face in _FACES]
