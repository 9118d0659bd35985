"""The key's files: every page as Markdown, and as HTML to print."""

import math
from collections.abc import Callable
from functools import cache, partial

import numpy as np
from PIL.Image import Image

from exports.books.entries import PLACES, Entries
from exports.books.gazetteer import FRONT_PAGE, Key, key_of
from exports.books.map_sheets import sheets
from exports.canvas.layout import Layout
from exports.document.html import as_html, render
from exports.document.markdown import Markdown
from exports.document.model import Block, Heading, ungrouped
from exports.document.webpage import asset, image_url, web_page
from exports.picture.drawing import MapPicture
from exports.view import FIRST_EVENING

_PRINTED_MM = 180, 240
_FEW_BLOCKS = 20
_LONGEST_SIDE = 5_000


def key_files(entries: Entries, picture: MapPicture) -> dict[str, bytes]:
    key, style, title = key_of(entries), asset("books/key.css"), entries.view.title

    def html(page: str, blocks: Callable[[], list[Block]]) -> bytes:
        locate, front = partial(_locate, key, page, ".html"), page == FRONT_PAGE
        cover, *parts = _by_section(blocks())
        body = render(
            "books/key.html",
            cover=as_html(cover, locate),
            parts=[as_html(part, locate) for part in parts],
            map=front and image_url(_on_a_screen(picture.image), "JPEG"),
            size=picture.image.size,
            sheets=_sheets(picture) if len(key.pages) == 1 else [],
        )
        # A hundred sheets would be mostly copies of the fonts, so they make do with the reader's own.
        return web_page(title, style + _running_heads(title, parts), body, fonts=front).encode()

    def markdown(page: str, blocks: Callable[[], list[Block]]) -> bytes:
        return Markdown(partial(_locate, key, page, ".md")).blocks(blocks()).encode()

    files = {}
    for page, (make, grounds) in key.pages.items():
        blocks, stamp = cache(make), grounds and cache(grounds)
        for name, write in {f"{page}.html": html, f"{page}.md": markdown}.items():
            content = partial(write, page, blocks)
            files[name] = entries.view.memo.file(name, stamp, content) if stamp else content()
    return files


def _on_a_screen(image: Image) -> Image:
    return image.reduce(math.ceil(max(image.size) / _LONGEST_SIDE))


def _by_section(blocks: list[Block]) -> list[list[Block]]:
    parts: list[list[Block]] = [[]]
    for block in blocks:
        if isinstance(block, Heading) and block.level == 2:
            parts.append([])
        parts[-1].append(block)
    return parts


def _running_heads(title: str, parts: list[list[Block]]) -> str:
    """A browser cannot copy a heading into the margin, so a long section has a page style of its own."""
    heads = (f"@page {{ @top-left {{ content: {_quoted(title)}; }} }}",)
    named = (
        f".part{number} {{ page: part{number}; }} "
        f"@page part{number} {{ @top-right {{ content: {_quoted(heading.text)}; }} }}"
        for number, (heading, *rest) in enumerate(parts, 1)
        if isinstance(heading, Heading) and len([*ungrouped(rest)]) > _FEW_BLOCKS
    )
    return "\n".join([*heads, *named])


def _quoted(text: str) -> str:
    return '"' + "".join(each if each.isalpha() else f"\\{ord(each):06x}" for each in text) + '"'


def _sheets(picture: MapPicture) -> list[tuple[float, float, int, int]]:
    """The parts of the picture that are printed a page each: left, top, width and height."""
    whole = picture.layout
    boxes = []
    for area, _ in sheets((whole.first_col, whole.first_row, whole.last_col, whole.last_row), *_PRINTED_MM):
        part = Layout(*area, whole.hex_pixels)
        corner = whole.pixels(np.asarray(part.origin)).item()
        boxes.append((round(corner.real), round(corner.imag), part.width, part.height))
    return boxes if len(boxes) > 1 else []


def _locate(key: Key, page: str, suffix: str, target: str) -> str:
    top = "../" * page.count("/")
    if target.startswith((PLACES, FIRST_EVENING)):
        return top + target
    home = key.home_of(target, page)
    return f"#{target}" if home == page else f"{top}{home}{suffix}#{target}"
