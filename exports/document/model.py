"""The parts of a page, free of any markup. Every `str` here is plain text, which a writer escapes."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias


class Link(NamedTuple):
    target: str
    """The anchor of a heading or paragraph, on whichever page that is."""

    text: str


class Strong(NamedTuple):
    text: str


class Aside(NamedTuple):
    text: str


class Swatch(NamedTuple):
    """Text with a patch of colour before it."""

    colour: str
    text: str


Span = str | Link | Strong | Aside | Swatch
Line = Sequence[Span]


class Heading(NamedTuple):
    level: int
    text: str
    anchor: str = ""
    aside: str = ""


class Paragraph(NamedTuple):
    line: Line
    anchor: str = ""


class Items(NamedTuple):
    lines: Sequence[Line]


class Table(NamedTuple):
    headers: Sequence[str]
    rows: Sequence[Sequence[Line]]
    numeric: Sequence[int] = ()
    """The places of the columns that are set to the right."""


class Facts(NamedTuple):
    """Labels and values."""

    pairs: Sequence[tuple[str, str]]


class Lines(NamedTuple):
    """A passage in one tone of voice. An empty one is left out."""

    lines: Sequence[str]
    tone: Literal["plain", "aloud", "secret", "warning", "quiet"] = "plain"
    label: str = ""


class Group(NamedTuple):
    """Blocks that a style sheet lays out together. A "folded" one opens from its first, a paragraph."""

    style: str
    blocks: Sequence["Block"]


Leaf: TypeAlias = Heading | Paragraph | Items | Table | Facts | Lines
Block: TypeAlias = Leaf | Group
Page: TypeAlias = list[Block]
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


def title(text: str, aside: str = "") -> Heading:
    return Heading(3, text, aside=aside)


def facts_of(pairs: Iterable[tuple[str, object]]) -> Facts:
    """One whose value is None or empty is left out."""
    return Facts([(label, cell(value)) for label, value in pairs if cell(value)])


def table_of_values(headers: Sequence[str], rows: Sequence[Sequence[object]]) -> Table:
    columns = {
        header: [*map(cell, values)] for header, values in zip(headers, zip(*rows, strict=True), strict=False)
    }
    table = table_of(
        {header: [[text] if text else [] for text in texts] for header, texts in columns.items()}
    )
    numeric = [place for place, header in enumerate(table.headers) if all(map(_is_number, columns[header]))]
    return table._replace(numeric=numeric)


def table_of_frame(frame: Any, *columns: str) -> Table:
    """Those of the columns that a polars frame has, or all of them."""
    shown = [name for name in columns or frame.columns if name in frame.columns]
    return table_of_values([name.replace("_", " ") for name in shown], frame.select(shown).rows())


def cell(value: object) -> str:
    match value:
        case None | False:
            return ""
        case True:
            return "yes"
        case float():
            return f"{value:.1f}".removesuffix(".0")
        case list() | tuple():
            return ", ".join(map(cell, value))
    return str(value)


def _is_number(text: str) -> bool:
    return not text.strip("0123456789+-.,%")


def text_of(line: Line) -> str:
    return "".join(span if isinstance(span, str) else span.text for span in line)


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def ungrouped(blocks: Iterable[Block]) -> Iterator[Leaf]:
    for block in blocks:
        if isinstance(block, Group):
            yield from ungrouped(block.blocks)
        else:
            yield block


def spans_in(blocks: Iterable[Block]) -> Iterator[Span]:
    """Those of paragraphs, lists and tables."""
    for block in ungrouped(blocks):
        match block:
            case Paragraph(line):
                yield from line
            case Items(lines):
                yield from (span for line in lines for span in line)
            case Table(_, rows):
                yield from (span for row in rows for line in row for span in line)


def demoted(blocks: Iterable[Block], levels: int = 1) -> Page:
    """With every heading so many levels lower."""
    return [
        block._replace(level=block.level + levels)
        if isinstance(block, Heading)
        else block._replace(blocks=demoted(block.blocks, levels))
        if isinstance(block, Group)
        else block
        for block in blocks
    ]
