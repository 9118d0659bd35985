"""Sets a document down as HTML or as Markdown."""

import re
from collections.abc import Iterable
from html import escape

from exports.key.document import (
    Aside,
    Block,
    Group,
    Heading,
    Items,
    Line,
    Link,
    Locator,
    Paragraph,
    Span,
    Strong,
    Swatch,
    Table,
    ungrouped,
)


class Html:
    def __init__(self, locate: Locator) -> None:
        self.locate = locate

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "\n".join(map(self._block, blocks))

    def _block(self, block: Block) -> str:
        match block:
            case Paragraph(line, anchor):
                return f"<p{_id(anchor)}>{self._line(line)}</p>"
            case Group(style, blocks):
                return f'<div class="{escape(style)}">{self.blocks(blocks)}</div>'
            case Heading(level, text, anchor):
                return f"<h{level}{_id(anchor)}>{escape(text)}</h{level}>"
            case Items(lines):
                return f"<ul>{self._each('li', lines)}</ul>"
            case Table(headers, rows):
                head = self._each("th", ([header] for header in headers))
                body = "".join(f"<tr>{self._each('td', row)}</tr>\n" for row in rows)
                return f"<table><thead><tr>{head}</tr></thead><tbody>\n{body}</tbody></table>"

    def _each(self, tag: str, lines: Iterable[Line]) -> str:
        return "".join(f"<{tag}>{self._line(line)}</{tag}>" for line in lines)

    def _line(self, line: Line) -> str:
        return "".join([self._span(span) for span in line])

    def _span(self, span: Span) -> str:
        match span:
            case str():
                return escape(span, quote=False)
            case Strong():
                return f"<b>{escape(span.text)}</b>"
            case Aside():
                return f"<i>{escape(span.text)}</i>"
            case Link():
                return f'<a href="{escape(self.locate(span.target))}">{escape(span.text)}</a>'
            case Swatch():
                return (
                    f'<span class="swatch" style="--colour:{escape(span.colour)}">{escape(span.text)}</span>'
                )


def _id(anchor: str) -> str:
    return anchor and f' id="{escape(anchor)}"'


# Obsidian and code hosts add maths ($), comments (%%), highlights (==) and block ids (^) to Markdown's marks.
_MARKS = re.compile(r"[\\`*_\[\]<>#|~&$^{=%:](?<!&(?= ))[=%/]*")
_LIST_MARK = re.compile(r"^(\d*)([-+]|(?<=\d)[.)](?= |$))")


class Markdown:
    def __init__(self, locate: Locator) -> None:
        self.locate = locate

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "\n\n".join(map(self._block, ungrouped(blocks))) + "\n"

    def link(self, link: Link) -> str:
        return f"[{plain(link.text)}]({self.locate(link.target)})"

    def anchor(self, anchor: str) -> str:
        return anchor and f"<a{_id(anchor)}></a>"

    def _block(self, block: Heading | Paragraph | Items | Table) -> str:
        match block:
            case Paragraph(line, anchor):
                return self.anchor(anchor) + self._line(line)
            case Heading(level, text, anchor):
                return f"{'#' * level} {self.anchor(anchor)}{plain(text)}"
            case Items(lines):
                return "\n".join(f"- {self._line(line)}" for line in lines)
            case Table(headers, rows):
                cells = [map(plain, headers), ["---"] * len(headers), *(map(self._line, row) for row in rows)]
                return "\n".join(f"| {' | '.join(row)} |" for row in cells)

    def _line(self, line: Line) -> str:
        return _LIST_MARK.sub(r"\1\\\2", "".join([self._span(span) for span in line]).strip())

    def _span(self, span: Span) -> str:
        match span:
            case str():
                return plain(span)
            case Strong():
                return f"**{plain(span.text).strip()}**"
            case Aside():
                return f"*{plain(span.text).strip()}*"
            case Link():
                return self.link(span)
            case Swatch():
                return plain(span.text)


def plain(text: str) -> str:
    """Markdown that shows the text as it is, on one line."""
    return _MARKS.sub(_escaped, text if text.isprintable() else " ".join(text.splitlines()))


def _escaped(marks: re.Match[str]) -> str:
    harmless_alone = marks[0] in ("=", "%", ":")
    return marks[0] if harmless_alone else "".join(f"\\{mark}" for mark in marks[0])
