"""Which part of the book is wanted, and on what paper."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from exports.books.entries import Row
from exports.books.pdf.parts import PAPERS, Paper
from exports.canvas.layout import Area
from exports.columns import within
from exports.errors import ExportError
from exports.picture import framing
from exports.view import MOST_HEXES_IN_A_BOOK, View, check_size_of_book

_LOCAL = ("map", "regions", "settlements", "sites", "creatures", "index")
"""The sections of an area."""
_LETTER_PAGE = re.compile(rb"/MediaBox ?\[0 0 612(\.0+\d*)? 792")


class Extract(NamedTuple):
    area: Area
    bounded: bool
    """Whether the area was asked for."""
    sites: Collection[str]
    sections: Collection[str]

    @property
    def is_a_book(self) -> bool:
        """With a cover and contents, as opposed to some loose pages."""
        return not (self.sites or self.sections)

    @property
    def is_whole(self) -> bool:
        return not (self.bounded or self.sites)

    def holds(self, site: Row) -> bool:
        if self.sites:
            return site["site_id"] in self.sites
        return bool(
            self.area[0] <= site["col"] <= self.area[2] and self.area[1] <= site["row"] <= self.area[3]
        )

    def sections_among(self, known: list[str]) -> Collection[str]:
        if unknown := [name for name in self.sections if name not in known]:
            raise ExportError(f"The book has no section {unknown[0]!r}. Choose from {', '.join(known)}.")
        return self.sections or (
            ("settlements", "sites") if self.sites else _LOCAL if self.bounded else known
        )


def extract_of(
    view: View,
    area: Area | None = None,
    around: tuple[int, int] | None = None,
    radius: int = framing.USUAL_RADIUS,
    sites: Collection[str] = (),
    sections: Iterable[str] = (),
) -> Extract:
    """`sites` are ids. A map that is too large for one book has that of its home."""
    whole = framing.whole_area(view)
    chosen, bounded = (
        framing.overlap(framing.chosen_area(view, area, around, radius), whole),
        bool(area or around),
    )
    if chosen[0] > chosen[2] or chosen[1] > chosen[3]:
        raise ExportError("That area has no hex of the map in it.")
    count = view.hexes.filter(within(chosen)).height
    if bounded:
        check_size_of_book(count)
    elif count > MOST_HEXES_IN_A_BOOK:
        chosen = framing.overlap(view.home or whole, whole)
    names = [sections] if isinstance(sections, str) else sections
    return Extract(chosen, bounded, sites, [str(name).strip().lower() for name in names])


def paper_named(name: object, last_book: Path) -> Paper:
    """With none named, a book stays on the paper that it had."""
    if name is None:
        name = "letter" if last_book.is_file() and _LETTER_PAGE.search(last_book.read_bytes()) else "a4"
    if (paper := PAPERS.get(str(name).strip().lower())) is None:
        raise ExportError(f"There is no paper {name!r}. Choose from {', '.join(PAPERS)}.")
    return paper
