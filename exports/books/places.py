"""A web page for each site and settlement, with its plan; and one for the first evening."""

from functools import cache

from markupsafe import Markup

from exports.books.entries import PLACES, Entries, site_anchor
from exports.books.gazetteer import FRONT_PAGE
from exports.document.html import as_html, render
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

    def page(site_id: str, place: Place, top: str, *styles: str) -> bytes:
        """`top` leads from the page's folder to that of the key."""

        def locate(target: str) -> str:
            return top + pages.get(target, f"{FRONT_PAGE}.html#{target}")

        site = entries.sites[site_id]
        body = render(
            "books/place.html",
            site=site,
            world=view.title,
            key=f"{top}{FRONT_PAGE}.html#{site_anchor(site)}",
            whole=not top and locate(site_anchor(site)),
            entry=as_html(entries.site(site, linked=False) if top else entries.in_brief(site), locate),
            plans=[Markup(each.svg) for each in plan_pictures(place, theme)],
            rooms=as_html(place.page, locate),
            credits=place.credits,
        )
        return web_page(site["name"], "\n".join(map(_style, styles)), body, fonts=not top).encode()

    files = {
        f"{PLACES}{name}.html": page(each, view.places[each], "../", "place")
        for each, name in entries.file_names.items()
    }
    if opening := view.first_evening and view.first_evening():
        files[FIRST_EVENING] = page(*opening, "", "place", "evening")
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
