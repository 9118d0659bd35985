"""A web page for each site that has an inside: its entry, its plan and its rooms."""

from markupsafe import Markup

from exports.books.entries import PLACES, Entries, site_anchor
from exports.books.gazetteer import FRONT_PAGE
from exports.document.html import as_html, render
from exports.document.webpage import asset, web_page
from exports.plans.drawing import draw_plan
from exports.plans.model import Plan

_MOST_AREAS_A_SHEET = 16


def place_files(entries: Entries, theme: str = "atlas") -> dict[str, bytes]:
    pages = {site_anchor(entries.sites[each]): f"{name}.html" for each, name in entries.file_names.items()}

    def locate(target: str) -> str:
        return pages.get(target) or f"../{FRONT_PAGE}.html#{target}"

    style, files = asset("books/place.css"), {}
    for site_id, name in entries.file_names.items():
        site, place = entries.sites[site_id], entries.view.places[site_id]
        body = render(
            "books/place.html",
            site=site,
            world=entries.view.title,
            key=f"../{FRONT_PAGE}.html#{site_anchor(site)}",
            entry=as_html(entries.site(site, linked=False), locate),
            plans=[Markup(draw_plan(place.plan, theme, level).svg) for level in _sheets(place.plan)],
            rooms=as_html(place.page),
            credits=place.credits,
        )
        files[f"{PLACES}{name}.html"] = web_page(site["name"], style, body, fonts=False).encode()
    return files


def _sheets(plan: Plan) -> list[int | None]:
    """A great site's levels would be too small to read side by side."""
    few = sum(len(level.areas) for level in plan.levels) <= _MOST_AREAS_A_SHEET
    return [None] if few else [*range(1, len(plan.levels) + 1)]
