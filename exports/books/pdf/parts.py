"""What the typesetter is handed."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from exports.document.model import Block, Heading


class Paper(NamedTuple):
    """In millimetres."""

    width: float
    height: float

    @property
    def text_width(self) -> float:
        return self.width - 2 * SIDE_MARGIN

    @property
    def text_height(self) -> float:
        return self.height - TOP_MARGIN - BOTTOM_MARGIN

    @property
    def column_width(self) -> float:
        return (self.text_width - GUTTER) / 2


SIDE_MARGIN, TOP_MARGIN, BOTTOM_MARGIN, GUTTER = 15, 19, 16, 6
PAPERS = {"a4": Paper(210, 297), "letter": Paper(215.9, 279.4)}


class Look(NamedTuple):
    paper: Paper
    theme: str
    font: str | None
    """The user's, for letters that ours lack."""


class Figure(NamedTuple):
    content: bytes
    kind: Literal["svg", "jpg"]
    aspect: float
    """Its height over its width."""
    height: float = 0
    """In millimetres."""
    place: Literal["here", "across", "turned"] = "here"
    """In the run of the text; across the top of a page; or on its side."""

    def fitted(self, width: float, height: float) -> "Figure":
        return self._replace(height=min(height, width * self.aspect))


class Part(NamedTuple):
    """Pages that begin with a fresh one."""

    chapter: str
    """For the running head."""
    title: Heading | None
    """Of level 1 if it opens a chapter, or else 2. It is set across the page."""
    blocks: Sequence[Block | Figure]
    columns: int = 2
    on_the_left: bool = False
    """Whether it opens a spread."""
    in_contents: bool = True
    scale: float = 1
    """Of its type."""


class Cover(NamedTuple):
    subtitle: str
    picture: Figure
