"""A web page for each site and settlement, with its plan; and one for the first evening."""

from collections.abc import Callable
from functools import cache, partial

from markupsafe import Markup

from exports.books.entries import PLACES, Entries, Row, site_anchor
from exports.books.gazetteer import FRONT_PAGE, homes_of_sites
from exports.document.html import as_html, render
from exports.document.model import Block, Link, spans_in
from exports.document.webpage import asset, web_page
from exports.plans.drawing import PlanPicture, draw_plan
from exports.plans.towns.model import TownPlan
from exports.view import FIRST_EVENING, Place

_MOST_AREAS_A_SHEET = 16


def place_files(entries: Entries, theme: str = "atlas") -> dict[str, bytes]:
    view, writer = entries.view, _Writer(entries, theme)
    files = {}
    for site_id, stem in entries.file_names.items():
        site, name = entries.sites[site_id], f"{PLACES}{stem}.html"
        place = partial(view.places.__getitem__, site_id)
        files[name] = writer.file(name, site, entries.site(site, linked=False), place)
    if first := view.first_evening:
        site = entries.sites[first.site_id]
        more = first.level, writer.pages
        files[FIRST_EVENING] = writer.file(FIRST_EVENING, site, entries.in_brief(site), first.place, more)
    return files


class _Writer:
    def __init__(self, entries: Entries, theme: str) -> None:
        self._view, self._theme, self._in_the_key = entries.view, theme, homes_of_sites(entries)
        self.pages = {
            site_anchor(entries.sites[site_id]): f"{PLACES}{stem}.html"
            for site_id, stem in entries.file_names.items()
        }

    def _key(self, anchor: str) -> str:
        return f"{self._in_the_key.get(anchor, FRONT_PAGE)}.html#{anchor}"

    def _locate(self, anchor: str) -> str:
        return self.pages.get(anchor) or self._key(anchor)

    def file(
        self, name: str, site: Row, entry: list[Block], place: Callable[[], Place], more: object = None
    ) -> bytes:
        """`more` is whatever else the page is made from."""
        view, edition = self._view, self._view.edition

        def make() -> bytes:
            return self._page(site, entry, place(), evening=name == FIRST_EVENING)

        if not edition:
            return make()
        links = [self._locate(span.target) for span in spans_in(entry) if isinstance(span, Link)]
        grounds = view.title, self._theme, entry, links, self._key(site_anchor(site)), more
        return view.memo.file(name, lambda: (edition(site["site_id"]), grounds), make)

    def _page(self, site: Row, entry: list[Block], place: Place, evening: bool) -> bytes:
        top, styles = ("", ["place", "evening"]) if evening else ("../", ["place"])

        def locate(anchor: str) -> str:
            return top + self._locate(anchor)

        body = render(
            "books/place.html",
            site=site,
            world=self._view.title,
            key=top + self._key(site_anchor(site)),
            whole=evening and locate(site_anchor(site)),
            entry=as_html(entry, locate),
            plans=[Markup(each.svg) for each in plan_pictures(place, self._theme)],
            rooms=as_html(place.page, locate),
            credits=place.credits,
        )
        return web_page(site["name"], "\n".join(map(_style, styles)), body, fonts=evening).encode()


@cache
def _style(name: str) -> str:
    return asset(f"books/{name}.css")


def plan_pictures(place: Place, theme: str) -> list[PlanPicture]:
    """A great site's levels would be too small to read side by side."""
    plan = place.plan
    if isinstance(plan, TownPlan) or sum(len(level.areas) for level in plan.levels) <= _MOST_AREAS_A_SHEET:
        return [draw_plan(plan, theme)]
    return [draw_plan(plan, theme, level) for level in range(1, len(plan.levels) + 1)]
