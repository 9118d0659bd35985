"""The key's files: every page as Markdown, and as HTML to print."""

from functools import partial

import numpy as np

from exports.books.entries import PLACES, Entries
from exports.books.gazetteer import FRONT_PAGE, pages
from exports.books.map_sheets import sheets
from exports.canvas.layout import Layout
from exports.document.html import as_html, render
from exports.document.markdown import Markdown
from exports.document.model import Block, Heading, Paragraph, ungrouped
from exports.document.webpage import asset, image_url, web_page
from exports.picture.drawing import MapPicture
from exports.view import FIRST_EVENING

_PRINTED_MM = 180, 240
_FEW_BLOCKS = 20


def key_files(entries: Entries, picture: MapPicture) -> dict[str, bytes]:
    written = pages(entries)
    homes = {
        block.anchor: page
        for page, blocks in written.items()
        for block in ungrouped(blocks)
        if isinstance(block, Heading | Paragraph) and block.anchor
    }
    style = asset("books/key.css")
    files = {}
    for page, blocks in written.items():
        locate = partial(_locate, homes, page)
        front = page == FRONT_PAGE
        cover, *parts = _by_section(blocks)
        body = render(
            "books/key.html",
            cover=as_html(cover, partial(locate, ".html")),
            parts=[as_html(part, partial(locate, ".html")) for part in parts],
            map=front and image_url(picture.image, "JPEG"),
            size=picture.image.size,
            sheets=_sheets(picture) if len(written) == 1 else [],
        )
        heads = _running_heads(entries.view.title, parts)
        # A hundred sheets would be mostly copies of the fonts, so they make do with the reader's own.
        files[f"{page}.html"] = web_page(entries.view.title, style + heads, body, fonts=front).encode()
        files[f"{page}.md"] = Markdown(partial(locate, ".md")).blocks(blocks).encode()
    return files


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


def _locate(homes: dict[str, str], page: str, suffix: str, target: str) -> str:
    if target.startswith((PLACES, FIRST_EVENING)):
        return f"{'../' * page.count('/')}{target}"
    home = homes.get(target, page)
    return f"#{target}" if home == page else f"{'../' * page.count('/')}{home}{suffix}#{target}"
