"""Which sites of a large map are to have pages, besides the usual ones."""

from collections.abc import Sequence
from typing import NamedTuple


class Paging(NamedTuple):
    sites: Sequence[object] = ()
    """As a user names them, or "all"."""
    area: tuple[int, int, int, int] | None = None
    for_a_book: bool = False


USUAL_PAGES = Paging()
