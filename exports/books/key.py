"""The key's files: every page as Markdown, and as HTML to print."""

from functools import partial

from PIL.Image import Image

from exports.books.entries import PLACES, Entries
from exports.books.gazetteer import FRONT_PAGE, pages
from exports.document.html import as_html, render
from exports.document.markdown import Markdown
from exports.document.model import Heading, Paragraph, ungrouped
from exports.document.webpage import asset, image_url, web_page


def key_files(entries: Entries, picture: Image) -> dict[str, bytes]:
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
        cover, rest = (as_html(part, partial(locate, ".html")) for part in (blocks[:1], blocks[1:]))
        body = render("books/key.html", cover=cover, rest=rest, map=front and image_url(picture, "JPEG"))
        # A hundred sheets would be mostly copies of the fonts, so they make do with the reader's own.
        files[f"{page}.html"] = web_page(entries.view.title, style, body, fonts=front).encode()
        files[f"{page}.md"] = Markdown(partial(locate, ".md")).blocks(blocks).encode()
    return files


def _locate(homes: dict[str, str], page: str, suffix: str, target: str) -> str:
    if target.startswith(PLACES):
        return f"{'../' * page.count('/')}{target}"
    home = homes.get(target, page)
    return f"#{target}" if home == page else f"{'../' * page.count('/')}{home}{suffix}#{target}"
