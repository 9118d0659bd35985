"""The parts of a page, free of any markup. Every `str` here is plain text, which a renderer escapes."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from msgspec import Struct


class Link(Struct, gc=False):
    target: str
    """The anchor of a heading or paragraph, on whichever page that is."""

    text: str


class Strong(Struct, gc=False):
    text: str


class Aside(Struct, gc=False):
    text: str


class Swatch(Struct, gc=False):
    """Text with a patch of colour before it."""

    colour: str
    text: str


Span = str | Link | Strong | Aside | Swatch
Line = Sequence[Span]


class Heading(Struct, gc=False):
    level: int
    text: str
    anchor: str = ""


class Paragraph(Struct, gc=False):
    line: Line
    anchor: str = ""


class Items(Struct, gc=False):
    lines: Sequence[Line]


class Table(Struct, gc=False):
    headers: Sequence[str]
    rows: Sequence[Sequence[Line]]


class Group(Struct, gc=False):
    """Blocks that a style sheet lays out together."""

    style: str
    blocks: Sequence["Block"]


Block = Heading | Paragraph | Items | Table | Group
Locator = Callable[[str], str]
"""From a link's target to where it is."""


def joined(spans: Iterable[Span], separator: str = ", ") -> list[Span]:
    return [part for span in spans for part in (separator, span)][1:]


def labelled(label: str, *spans: Span) -> Line:
    return [Strong(f"{label}:"), " ", *spans]


def paragraph_of(text: str | None) -> list[Block]:
    return [Paragraph([text])] if text else []


def table_of(columns: Mapping[str, Sequence[Line]]) -> Table:
    """A table of the columns that have anything in them."""
    kept = {header: cells for header, cells in columns.items() if any(cells)}
    return Table(list(kept), list(zip(*kept.values(), strict=True)))


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def ungrouped(blocks: Iterable[Block]) -> Iterator[Heading | Paragraph | Items | Table]:
    for block in blocks:
        if isinstance(block, Group):
            yield from ungrouped(block.blocks)
        else:
            yield block
