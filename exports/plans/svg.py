"""Pieces of SVG. Each leaves `{paint}` for a colour and `{id}` before a name, and `finished` fills them in.

There is no style sheet, since one would reach the whole of any page that held the drawing.
"""

import re
import unicodedata
import zlib
from collections.abc import Mapping

SQUARE = 40
"""The drawing's units to five feet."""

_ESCAPES = {ord(sign): f"&#{ord(sign)};" for sign in '&<>"{}'}
_NOT_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def shape(paint: str, path: str) -> str:
    return f'<path d="{path}" fill="{{{paint}}}"/>'


def patch(paint: str, path: str, opacity: float = 1) -> str:
    """A shape with no outline."""
    thin = f' fill-opacity="{opacity}"' if opacity < 1 else ""
    return f'<path d="{path}" fill="{{{paint}}}" stroke="none"{thin}/>'


def line(path: str, paint: str = "", width: float = 0, dashes: str = "") -> str:
    """What is not given is as in the drawing round it."""
    return f'<path d="{path}"{stroke(paint, width, dashes)}/>'


def stroke(paint: str = "", width: float = 0, dashes: str = "") -> str:
    return (
        (f' stroke="{{{paint}}}"' if paint else "")
        + (f' stroke-width="{width:.3g}"' if width else "")
        + (f' stroke-dasharray="{dashes}"' if dashes else "")
    )


def rod(paint: str, path: str, width: float) -> str:
    """A thick line with an outline."""
    return line(path, width=width + 2.4) + line(path, paint, width)


def ring(x: float, y: float, radius: float) -> str:
    arc = f"a{radius:g} {radius:g} 0 1 0 "
    return f"M{x - radius:g} {y:g}{arc}{2 * radius:g} 0{arc}{-2 * radius:g} 0z"


def box(left: float, top: float, width: float, height: float) -> str:
    return f"M{left:g} {top:g}h{width:g}v{height:g}h{-width:g}z"


def disc(paint: str, radius: float, x: float = 0, y: float = 0) -> str:
    centre = f' cx="{x:g}" cy="{y:g}"' if x or y else ""
    return f'<circle{centre} r="{radius:g}" fill="{{{paint}}}"/>'


def slab(paint: str, width: float, height: float, x: float = 0, y: float = 0, corner: float = 0) -> str:
    """A rectangle, by its middle."""
    left, top = x - width / 2, y - height / 2
    if not corner:
        return shape(paint, box(left, top, width, height))
    size = f'width="{width:g}" height="{height:g}" rx="{corner:g}"'
    return f'<rect x="{left:g}" y="{top:g}" {size} fill="{{{paint}}}"/>'


def _transform(x: float, y: float, turn: int, scale: float) -> str:
    steps = f"translate({x:g} {y:g})" if x or y else ""
    steps += f"rotate({turn})" if turn else ""
    steps += f"scale({scale:.3g})" if scale != 1 else ""
    return f' transform="{steps}"' if steps else ""


def moved(art: str, x: float = 0, y: float = 0, turn: int = 0, scale: float = 1) -> str:
    return f"<g{_transform(x, y, turn, scale)}>{art}</g>"


def group(attributes: str, *art: str) -> str:
    inside = "".join(art)
    return f"<g {attributes.strip()}>{inside}</g>" if inside else ""


def one_line(words: str) -> str:
    return " ".join(_NOT_XML.sub(" ", unicodedata.normalize("NFC", words)).split())


def escaped(words: str) -> str:
    return one_line(words).translate(_ESCAPES)


def text(words: str, x: float, y: float, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}"{attributes and " "}{attributes}>{escaped(words)}</text>'


def lettering(paint: str, size: float, weight: int = 400) -> str:
    return f'fill="{{{paint}}}" stroke="none" font-size="{size:.3g}" font-weight="{weight}"'


def ems(words: str) -> float:
    """Roughly how wide some words are, erring on the wide side, without opening a font."""
    return sum(
        1 if letter >= "\u2e80" or letter in "MWШЩЖ@" else 0.72 if letter.isupper() else 0.47
        for letter in words
    )


class Library:
    """What one drawing defines once and uses often. It holds only what has been asked for."""

    def __init__(self) -> None:
        self._entries: dict[str, str] = {}

    def define(self, name: str, tag: str, attributes: str, inside: str = "") -> str:
        """Returns the value by which a fill, a stroke or a clip names it."""
        if name not in self._entries:
            self._entries[name] = f'<{tag} id="{{id}}{name}"{attributes and " "}{attributes}>{inside}</{tag}>'
        return f"url(#{{id}}{name})"

    def pattern(self, name: str, side: int, art: str) -> str:
        tile = f'width="{side}" height="{side}" patternUnits="userSpaceOnUse" fill="none"'
        return self.define(name, "pattern", tile, art)

    def place(self, name: str, art: str, x: float, y: float, turn: int = 0, scale: float = 1) -> str:
        self.define(name, "g", "", art)
        if turn or scale != 1:
            return use(name, _transform(x, y, turn, scale))
        return f'<use href="#{{id}}{name}" x="{x:g}" y="{y:g}"/>'

    def __str__(self) -> str:
        return f"<defs>{''.join(self._entries.values())}</defs>"


def use(name: str, attributes: str = "") -> str:
    return f'<use href="#{{id}}{name}"{attributes}/>'


def finished(drawing: str, paints: Mapping[str, str]) -> str:
    """Names begin with a digest of the drawing, so that several drawings can share one page."""
    number = zlib.crc32((drawing + paints["paper"]).encode())
    prefix = "".join(chr(ord("a") + number // 26**place % 26) for place in range(5))
    return drawing.format_map({**paints, "id": f"{prefix}-"})
