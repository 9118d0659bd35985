"""A page as Markdown."""

import re
from collections.abc import Iterable
from html import escape

from exports.document.model import (
    Aside,
    Block,
    Facts,
    Heading,
    Items,
    Leaf,
    Line,
    Lines,
    Link,
    Locator,
    Paragraph,
    Span,
    Strong,
    Swatch,
    Table,
    labelled,
    ungrouped,
)

# Obsidian and code hosts add maths ($), comments (%%), highlights (==) and block ids (^) to Markdown's marks.
_MARKS = re.compile(r"[\\`*_\[\]<>#|~&$^{=%:](?<!&(?= ))[=%/]*")
_LIST_MARK = re.compile(r"^(\d*)([-+]|(?<=\d)[.)](?= |$))")


class Markdown:
    def __init__(self, locate: Locator = str) -> None:
        self.locate = locate

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "\n\n".join(filter(None, map(self._block, ungrouped(blocks)))) + "\n"

    def link(self, link: Link) -> str:
        return f"[{plain(link.text)}]({self.locate(link.target)})"

    def anchor(self, anchor: str) -> str:
        return anchor and f'<a id="{escape(anchor)}"></a>'

    def _block(self, block: Leaf) -> str:
        match block:
            case Paragraph(line, anchor):
                return self.anchor(anchor) + self._line(line)
            case Heading(level, text, anchor, aside):
                return f"{'#' * level} {self.anchor(anchor)}{plain(text)}" + (
                    f" {self._span(Aside(aside))}" if aside else ""
                )
            case Facts(pairs):
                return self._block(Items([labelled(*pair) for pair in pairs]))
            case Lines(texts, tone):
                return "\n\n".join("> " * (tone == "aloud") + self._line([text]) for text in texts)
            case Items(lines):
                return "\n".join(f"- {self._line(line)}" for line in lines)
            case Table(headers, rows, numeric):
                rules = ["--:" if place in numeric else "---" for place in range(len(headers))]
                cells = [map(plain, headers), rules, *(map(self._spans, row) for row in rows)]
                return "\n".join(f"| {' | '.join(row)} |" for row in cells)

    def _line(self, line: Line) -> str:
        return _LIST_MARK.sub(r"\1\\\2", self._spans(line))

    def _spans(self, line: Line) -> str:
        return "".join([self._span(span) for span in line]).strip()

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
