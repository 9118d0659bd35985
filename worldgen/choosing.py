"""Several seeds side by side."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, Any

from worldgen import limits
from worldgen.errors import WorldgenError, user_errors
from worldgen.making import generate

if TYPE_CHECKING:
    from exports.picture import Picture


@user_errors()
def contact_sheet(seeds: Iterable[int | str], theme: str = "atlas", **settings: Any) -> Picture:
    """A small map of each seed, in one picture. `settings` are those of `generate`.

    >>> sheet = contact_sheet(range(4), size=(12, 10))
    """
    from exports.picture import sheet

    if isinstance(seeds, str) or not isinstance(seeds, Iterable):
        raise WorldgenError(f"Give a list of seeds, such as [1, 2, 3], not {seeds!r}.")
    chosen = list(islice(seeds, limits.SEEDS_ON_A_SHEET + 1))
    if not 1 <= len(chosen) <= limits.SEEDS_ON_A_SHEET:
        raise WorldgenError(f"A contact sheet holds from 1 to {limits.SEEDS_ON_A_SHEET} seeds.")
    return sheet.contact_sheet([generate(seed, **settings).view(prose=False) for seed in chosen], theme)
