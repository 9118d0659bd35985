"""A page as text for a terminal or a pipe."""

import re
import textwrap
from collections.abc import Iterator
from typing import Any

from click import style

from exports.document.model import (
    Block,
    Facts,
    Heading,
    Items,
    Leaf,
    Lines,
    Page,
    Paragraph,
    Table,
    text_of,
    ungrouped,
)

WIDEST = 100
_NARROWEST_COLUMN = 30
_STYLES: dict[str, dict[str, Any]] = {
    "heading": {"bold": True},
    "aloud": {"fg": "cyan"},
    "secret": {"fg": "magenta"},
    "warning": {"fg": "yellow", "bold": True},
    "quiet": {"dim": True},
}
CONTROL_CODES = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
"""Those that command a terminal, and those that turn the text after them round."""


def as_text(page: Page, width: int = WIDEST, colour: bool = False) -> str:
    printer = _Printer(width, colour)
    lines: list[str] = []
    previous: Block | None = None
    for block in ungrouped(page):
        drawn = list(printer.draw(block))
        if drawn:
            follows_on = isinstance(previous, Heading) or (
                isinstance(previous, Lines) and isinstance(block, Lines) and block.label
            )
            if previous and (isinstance(block, Heading) or not follows_on):
                lines.append("")
            lines += drawn
            previous = block
    return "\n".join(lines)


def printable(text: str) -> str:
    """Text that cannot send commands to the terminal."""
    return CONTROL_CODES.sub(" ", text)


def _cells(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _padded(text: str, width: int, right: bool = False) -> str:
    padding = " " * (width - _cells(text))
    return padding + text if right else text + padding


class _Printer:
    def __init__(self, width: int, colour: bool) -> None:
        self.width = width
        self.colour = colour

    def draw(self, block: Leaf) -> Iterator[str]:
        match block:
            case Heading(_, title, _, aside):
                yield self.paint(title, "heading") + (self.paint(f" - {aside}", "quiet") if aside else "")
            case Paragraph(spans):
                yield from self.hang("", 0, text_of(spans))
            case Items(items):
                for spans in items:
                    yield from self.hang("  - ", 4, text_of(spans))
            case Facts(pairs):
                margin = max((_cells(label) for label, _ in pairs), default=0)
                for label, value in pairs:
                    yield from self.hang(
                        f"  {self.paint(_padded(label, margin), 'quiet')}  ", margin + 4, value
                    )
            case Table():
                yield from self.table(block)
            case Lines(lines, tone, label):
                margin = _cells(label) + 4 if label else 0
                for number, line in enumerate(lines):
                    lead = f"  {self.paint(label, 'quiet')}  " if label and not number else " " * margin
                    yield from self.hang(lead, margin, line, tone)

    def table(self, table: Table) -> Iterator[str]:
        padded = []
        for place, header in enumerate(table.headers):
            cells, numeric = [header, *(text_of(row[place]) for row in table.rows)], place in table.numeric
            width = max(map(_cells, cells)) if numeric or place < len(table.headers) - 1 else 0
            padded.append([_padded(text, width, numeric) for text in cells])
        for number, (*first, last) in enumerate(zip(*padded, strict=True)):
            lead = printable("  ".join(["", *first, ""]))
            if number:
                yield from self.hang(lead, _cells(lead), last)
            else:
                yield self.paint(lead + last, "quiet")

    def hang(self, lead: str, margin: int, text: str, tone: str = "plain") -> Iterator[str]:
        """`text` after `lead`, wrapped so that its later lines stand under its first."""
        room = max(self.width - margin, _NARROWEST_COLUMN)
        for paragraph in text.split("\n"):
            # A path or a command must stay in one piece, to be copied.
            fits = len(paragraph) <= room or paragraph.lstrip().startswith("worldgen ")
            wrapped = (
                [] if fits else textwrap.wrap(paragraph, room, break_long_words=False, break_on_hyphens=False)
            )
            for line in wrapped or [paragraph]:
                yield (lead + self.paint(line, tone)).rstrip()
                lead = " " * margin

    def paint(self, text: str, tone: str) -> str:
        text = printable(text)
        return style(text, **_STYLES[tone]) if self.colour and tone in _STYLES else text
