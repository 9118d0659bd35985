"""Hands the book to Typst as data. No text of a user's is ever read as markup."""

import re
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Any

import msgspec
import typst

from exports.books.pdf import parts
from exports.books.pdf.parts import Cover, Figure, Look, Part
from exports.canvas.lettering import legible
from exports.document.model import (
    Aside,
    Block,
    Facts,
    Group,
    Heading,
    Items,
    Line,
    Lines,
    Link,
    Paragraph,
    Span,
    Strong,
    Swatch,
    Table,
    labelled,
    text_of,
    ungrouped,
)
from exports.document.webpage import asset
from exports.files.writing import disk_errors
from exports.plans.conversion import fonts
from exports.style.palette import PAGE

_ADDRESSED = re.compile(r" \((w?\d+\.n?\d+)\)")
_UNUSUAL_WORD = re.compile(r"\S*[^\s -~·–—‘’“”…]\S*")
_FEW_COLUMNS, _WIDE_CELL = 6, 26


def anchors_in(book: Iterable[Part]) -> set[str]:
    blocks = (block for part in book for block in (part.title, *part.blocks))
    leaves = ungrouped(block for block in blocks if block and not isinstance(block, Figure))
    return {leaf.anchor for leaf in leaves if isinstance(leaf, Heading | Paragraph) and leaf.anchor}


def typeset(
    book: Sequence[Part],
    title: str,
    cover: Cover | None,
    notices: Sequence[str],
    look: Look,
    sites: dict[str, list[Link]],
) -> bytes:
    """`sites` are by address, so that one named in plain text gets its page too."""
    setter = _Setter(anchors_in(book), sites, look.font)
    margins = {"side": parts.SIDE_MARGIN, "top": parts.TOP_MARGIN, "bottom": parts.BOTTOM_MARGIN}
    data = {
        "title": setter.spelt(title),
        "notices": [*map(setter.spelt, notices)],
        "colours": PAGE,
        "paper": {**look.paper._asdict(), **margins, "gutter": parts.GUTTER},
        "cover": cover and setter.cover(cover),
        "parts": [setter.part(part) for part in book],
    }
    files = {"main.typ": asset("books/pdf/book.typ").encode(), "book.json": msgspec.json.encode(data)}
    with disk_errors(Path(gettempdir())), TemporaryDirectory() as folder:
        for name, content in (files | setter.pictures).items():
            Path(folder, name).write_bytes(content)
        # Typst takes fonts only by the folder.
        faces = fonts(str(Path(shutil.copy(look.font, folder)).parent)) if look.font else fonts()
        pdf = typst.Compiler(Path(folder, "main.typ"), font_paths=faces).compile(format="pdf", pdf_tags=False)
    assert isinstance(pdf, bytes)
    return pdf


def _shares(table: Table) -> list[int]:
    """Of the spare width, by column. One with none takes only what it needs."""
    columns = range(len(table.headers))
    if len(columns) > _FEW_COLUMNS:
        return [min(place, 1) for place in columns]
    longest = [max((len(text_of(row[place])) for row in table.rows), default=0) for place in columns]
    return [length if length > _WIDE_CELL or length == max(longest) else 0 for length in longest]


class _Setter:
    """Makes each block and span a list: the name of the template's function for it, and its arguments."""

    def __init__(self, anchors: set[str], sites: dict[str, list[Link]], font: str | None) -> None:
        self._labels = {anchor: f"at{number}" for number, anchor in enumerate(sorted(anchors))}
        self._unplaced, self._sites = dict(self._labels), sites
        self._here, self._font = "", font
        self.pictures: dict[str, bytes] = {}

    def spelt(self, text: str) -> str:
        """As on the maps, a word that the fonts cannot spell becomes an ellipsis."""
        return text if text.isascii() else _UNUSUAL_WORD.sub(lambda word: legible(word[0], self._font), text)

    def cover(self, cover: Cover) -> dict[str, Any]:
        return {"subtitle": self.spelt(cover.subtitle), "picture": self._file(cover.picture)}

    def part(self, part: Part) -> dict[str, Any]:
        self._here = part.title.anchor if part.title else ""
        return part._asdict() | {
            "chapter": self.spelt(part.chapter),
            "title": part.title and self._block(part.title),
            "blocks": self._blocks(part.blocks),
        }

    def _file(self, figure: Figure) -> str:
        name = f"{len(self.pictures)}.{figure.kind}"
        self.pictures[name] = figure.content
        return name

    def _blocks(self, blocks: Iterable[Block | Figure]) -> list[Any]:
        return [each for each in map(self._block, blocks) if each]

    def _block(self, block: Block | Figure) -> list[Any] | None:
        match block:
            case Paragraph(line, anchor):
                return ["paragraphs", [self._line(line)], self._unplaced.pop(anchor, None)]
            case Heading(level, text, anchor, aside):
                return [
                    "heading",
                    level,
                    self.spelt(text),
                    self.spelt(aside),
                    self._unplaced.pop(anchor, None),
                ]
            case Lines([_, *_] as lines, "aloud"):
                return ["aloud", [self._line([text]) for text in lines]]
            case Lines([_, *_] as lines):
                return ["paragraphs", [self._line([text]) for text in lines], None]
            case Items([_, *_] as lines):
                return ["items", [self._line(line) for line in lines]]
            case Facts(pairs):
                return self._block(Items([labelled(*pair) for pair in pairs]))
            case Table([_, *_] as headers, rows, numeric):
                cells = [self._line(line) for row in rows for line in row]
                return ["table", [*map(self.spelt, headers)], cells, _shares(block), numeric]
            case Group(style, blocks):
                return ["group", style.split(), self._blocks(blocks)]
            case Figure():
                return ["figure", self._file(block), block.height, block.aspect, block.place]
        return None

    def _line(self, line: Line) -> list[Any]:
        return [piece for span in line for piece in self._span(span)]

    def _span(self, span: Span) -> list[Any]:
        match span:
            case str():
                return self._with_pages(span)
            case Strong(text):
                return [["strong", self.spelt(text)]]
            case Aside(text):
                return [["aside", self.spelt(text)]]
            case Swatch(colour, text):
                return [["swatch", colour if colour.startswith("#") else None, self.spelt(text)]]
            case Link(target, text):
                label = self._label(target)
                return [["link", self.spelt(text), label] if label else self.spelt(text)]

    def _label(self, anchor: str) -> str | None:
        return None if anchor == self._here else self._labels.get(anchor)

    def _with_pages(self, text: str) -> list[Any]:
        pieces: list[Any] = []
        start = 0
        for found in _ADDRESSED.finditer(text) if "(" in text else ():
            for site in self._sites.get(found[1], ()):
                if text.endswith(site.text, start, found.end()) and self._label(site.target):
                    pieces += [self.spelt(text[start : found.end() - len(site.text)]), *self._span(site)]
                    start = found.end()
                    break
        return [*pieces, self.spelt(text[start:])]
