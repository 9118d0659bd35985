"""The key's files: every page as Markdown, and as HTML to print."""

from collections.abc import Callable
from functools import cache, partial

from exports.books.entries import PLACES, Entries
from exports.books.gazetteer import FRONT_PAGE, Key, key_of
from exports.books.key_map import KeyMap
from exports.document.html import as_html, render
from exports.document.markdown import Markdown
from exports.document.model import Block, Heading, ungrouped
from exports.document.webpage import asset, web_page
from exports.view import FIRST_EVENING

_FEW_BLOCKS = 20


def key_files(entries: Entries, picture: Callable[[], KeyMap | None]) -> dict[str, bytes]:
    """The picture is asked for last, since it may still be being drawn."""
    key, style, title = key_of(entries), asset("books/key.css"), entries.view.title

    def html(page: str, blocks: Callable[[], list[Block]]) -> bytes:
        locate, front = partial(_locate, key, page, ".html"), page == FRONT_PAGE
        cover, *parts = _by_section(blocks())
        body = render(
            "books/key.html",
            cover=as_html(cover, locate),
            parts=[as_html(part, locate) for part in parts],
            map=front and picture(),
            in_sheets=len(key.pages) == 1,
        )
        # A hundred sheets would be mostly copies of the fonts, so they make do with the reader's own.
        return web_page(title, style + _running_heads(title, parts), body, fonts=front).encode()

    def markdown(page: str, blocks: Callable[[], list[Block]]) -> bytes:
        return Markdown(partial(_locate, key, page, ".md")).blocks(blocks()).encode()

    files = {}
    for page, (make, grounds) in sorted(key.pages.items(), key=lambda item: item[0] == FRONT_PAGE):
        blocks, stamp = cache(make), grounds and cache(grounds)
        for name, write in {f"{page}.html": html, f"{page}.md": markdown}.items():
            content = partial(write, page, blocks)
            files[name] = entries.view.memo.file(name, stamp, content) if stamp else content()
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


def _locate(key: Key, page: str, suffix: str, target: str) -> str:
    top = "../" * page.count("/")
    if target.startswith((PLACES, FIRST_EVENING)):
        return top + target
    home = key.home_of(target, page)
    return f"#{target}" if home == page else f"{top}{home}{suffix}#{target}"
