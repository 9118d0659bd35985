"""Which sites of a large map are to have pages, besides the usual ones."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple


class Paging(NamedTuple):
    sites: Sequence[object] = ()
    """As a user names them, or "all"."""
    area: tuple[int, int, int, int] | None = None
    for_a_book: bool = False
    folder: Path | None = None
    """One of the GM's, in which to keep a memo of the pages."""


USUAL_PAGES = Paging()
