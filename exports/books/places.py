"""A web page for each site and settlement, with its plan; and one for the first evening."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from markupsafe import Markup

from exports.books.entries import PLACES, Entries, Row, site_anchor
from exports.books.gazetteer import FRONT_PAGE
from exports.document.html import as_html, render
from exports.document.model import Block, Link, spans_in
from exports.document.webpage import asset, web_page
from exports.plans.drawing import PlanPicture, draw_plan
from exports.plans.towns.model import TownPlan
from exports.view import FIRST_EVENING, Place

_MOST_AREAS_A_SHEET = 16


def place_files(entries: Entries, theme: str = "atlas") -> dict[str, bytes]:
    view = entries.view
    pages = {
        site_anchor(entries.sites[each]): f"{PLACES}{name}.html" for each, name in entries.file_names.items()
    }

    def locate(top: str, target: str) -> str:
        """`top` leads from the page's folder to that of the key."""
        return top + pages.get(target, f"{FRONT_PAGE}.html#{target}")

    def page(site: Row, entry: list[Block], place: Callable[[], Place], top: str, *styles: str) -> bytes:
        made, way_to = place(), partial(locate, top)
        body = render(
            "books/place.html",
            site=site,
            world=view.title,
            key=f"{top}{FRONT_PAGE}.html#{site_anchor(site)}",
            whole=not top and way_to(site_anchor(site)),
            entry=as_html(entry, way_to),
            plans=[Markup(each.svg) for each in plan_pictures(made, theme)],
            rooms=as_html(made.page, way_to),
            credits=made.credits,
        )
        return web_page(site["name"], "\n".join(map(_style, styles)), body, fonts=not top).encode()

    def file(name: str, site_id: str, entry: list[Block], more: object, *how: Any) -> bytes:
        make, edition = partial(page, entries.sites[site_id], entry, *how), view.edition
        if not edition:
            return make()
        linked = [pages.get(span.target) for span in spans_in(entry) if isinstance(span, Link)]
        return view.memo.file(name, lambda: (edition(site_id), view.title, theme, entry, linked, more), make)

    files = {}
    for site_id, stem in entries.file_names.items():
        name, entry = f"{PLACES}{stem}.html", entries.site(entries.sites[site_id], linked=False)
        files[name] = file(
            name, site_id, entry, None, partial(view.places.__getitem__, site_id), "../", "place"
        )
    if first := view.first_evening:
        entry, more = entries.in_brief(entries.sites[first.site_id]), (first.level, pages)
        files[FIRST_EVENING] = file(
            FIRST_EVENING, first.site_id, entry, more, first.place, "", "place", "evening"
        )
    return files


@cache
def _style(name: str) -> str:
    return asset(f"books/{name}.css")


def plan_pictures(place: Place, theme: str) -> list[PlanPicture]:
    """A great site's levels would be too small to read side by side."""
    plan = place.plan
    if isinstance(plan, TownPlan) or sum(len(level.areas) for level in plan.levels) <= _MOST_AREAS_A_SHEET:
        return [draw_plan(plan, theme)]
    return [draw_plan(plan, theme, level) for level in range(1, len(plan.levels) + 1)]
