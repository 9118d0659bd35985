"""The options of an export, from the places that a user names to what `exports` takes."""

from collections.abc import Callable, Mapping, Sequence
from numbers import Integral
from pathlib import Path
from typing import Any

from exports.formats import format_name
from exports.view import View
from travel.errors import fold
from worldgen.base import limits
from worldgen.base.arguments import several
from worldgen.base.errors import PlainRefusal
from worldgen.model.locating import placed_options
from worldgen.views.paging import Paging

_Locate = Callable[[object], tuple[int, int]]
_Area = tuple[int, int, int, int]


def _names_the_book(formats: Sequence[str]) -> bool:
    return "book" in map(format_name, formats)


def _picks_sites(formats: Sequence[str]) -> bool:
    return not {"book", "uvtt", "foundry"}.isdisjoint(map(format_name, formats))


def is_an_extract(formats: Sequence[str], options: Mapping[str, Any]) -> bool:
    return _picks_sites(formats) and any(map(options.get, ("sites", "sections", "area", "around")))


def view_for_export(
    view_with: Callable[..., View],
    locate: _Locate,
    formats: Sequence[str],
    options: Mapping[str, Any],
    has_a_book: bool = False,
    memo_in: Path | None = None,
) -> tuple[View, dict[str, Any]]:
    """`has_a_book` says that the folder's book is brought up to date when no format is named."""
    placed, book = placed_options(locate, options), _names_the_book(formats)
    if not book and (stray := next((name for name in ("paper", "sections") if name in placed), None)):
        raise PlainRefusal(f"The {stray} can be chosen only for the book. Name that format too.")
    if isinstance(corners := placed.get("area"), list | tuple) and len(corners) == 2:
        cols, rows = map(sorted, zip(*map(locate, corners), strict=True))
        placed["area"] = cols[0], rows[0], cols[1], rows[1]
    sites = several(placed.pop("sites", None) or [])
    view = view_with(
        paged=Paging(sites, _area(placed) if book else None, book or (has_a_book and not formats), memo_in)
    )
    if _picks_sites(formats) and "all" not in [fold(str(each)) for each in sites]:
        placed["sites"] = [site_id for each in sites for site_id in _site_ids(view, locate, each)]
    return view, placed


def _area(options: Mapping[str, Any]) -> _Area | None:
    """One that is ill formed is left for the picture to refuse."""
    if around := options.get("around"):
        from exports.picture.framing import USUAL_RADIUS

        reach = limits.whole_number(options.get("radius", USUAL_RADIUS), "The radius", 0, 1000)
        return around[0] - reach, around[1] - reach, around[0] + reach, around[1] + reach
    area: Any = options.get("area")
    whole = isinstance(area, Sequence) and len(area) == 4 and all(isinstance(edge, Integral) for edge in area)
    return (area[0], area[1], area[2], area[3]) if whole else None


def _site_ids(view: View, locate: _Locate, typed: object) -> list[str]:
    """The site of that name or id, or else those in the hex that is meant."""
    sites, wanted = view.sites["site_id", "name", "col", "row"].rows(), fold(str(typed))
    if named := [site_id for site_id, name, *_ in sites if wanted in (fold(site_id), fold(name))]:
        return named
    place = locate(typed)
    if there := [site_id for site_id, _, col, row in sites if (col, row) == place]:
        return there
    raise PlainRefusal(f"No site is known at {typed}.")
