"""Web pages that carry everything they need: fonts, pictures, style and script."""

import hashlib
import io
from base64 import b64encode
from functools import cache
from html import escape
from importlib.resources import files

import fontpkg
from PIL.Image import Image

_FONT = "Crimson Text"
_POLICY = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'"
_FACES = ((400, "normal"), (400, "italic"), (700, "normal"))


def web_page(title: str, style: str, body: str, script: str = "", *, fonts: bool = True) -> str:
    """The style, body and script are markup already. The browser is told to fetch and run nothing else."""
    digest = b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"{_POLICY}; script-src 'sha256-{digest}'"
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<link rel="icon" href="data:,">
<style>
{_font_faces() if fonts else ""}
{asset("webpage.css")}
{style}</style>
</head>
<body>
{body}
{script and f"<script>{script}</script>"}
</body>
</html>
"""


def asset(path: str) -> str:
    return files("exports").joinpath(path).read_text(encoding="utf-8")


def image_url(image: Image, kind: str) -> str:
    """A picture as JPEG or PNG, inside a URL."""
    file = io.BytesIO()
    # Pillow keeps its options on the image while it saves, and another thread may be saving this one.
    image.copy().save(file, kind, quality=80)
    return _data_url(f"image/{kind.lower()}", file.getvalue())


def _data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"


@cache
def _font_faces() -> str:
    return "\n".join(
        f'@font-face {{ font-family: "{_FONT}"; font-weight: {weight}; font-style: {slant}; '
        f"src: url({_data_url('font/ttf', fontpkg.path(_FONT, weight, slant).read_bytes())}); }}"
        for weight, slant in _FACES
    )
