"""The key's files: every page as Markdown, and as HTML to print."""

from functools import partial

from PIL.Image import Image

from exports.key.document import Heading, Paragraph, ungrouped
from exports.key.entries import Entries
from exports.key.gazetteer import FRONT_PAGE, pages
from exports.key.markup import Html, Markdown
from exports.webpage import asset, image_url, web_page


def key_files(entries: Entries, picture: Image) -> dict[str, bytes]:
    written = pages(entries)
    homes = {
        block.anchor: page
        for page, blocks in written.items()
        for block in ungrouped(blocks)
        if isinstance(block, Heading | Paragraph) and block.anchor
    }
    style = asset("key/key.css")
    files = {}
    for page, blocks in written.items():
        locate = partial(_locate, homes, page)
        html = Html(partial(locate, ".html"))
        front = page == FRONT_PAGE
        figure = f'<figure><img alt="The map" src="{image_url(picture, "JPEG")}"></figure>' if front else ""
        body = f"<main>{html.blocks(blocks[:1])}{figure}{html.blocks(blocks[1:])}</main>"
        # A hundred sheets would be mostly copies of the fonts, so they make do with the reader's own.
        files[f"{page}.html"] = web_page(entries.view.title, style, body, fonts=front).encode()
        files[f"{page}.md"] = Markdown(partial(locate, ".md")).blocks(blocks).encode()
    return files


def _locate(homes: dict[str, str], page: str, suffix: str, target: str) -> str:
    home = homes.get(target, page)
    return f"#{target}" if home == page else f"{'../' * page.count('/')}{home}{suffix}#{target}"
