"""The pages of the atlas. Those of hexes, and of a large map's far sites, are left as columns."""

from collections.abc import Iterable
from typing import Any

import polars as pl

from exports.atlas.client import page_html, route
from exports.atlas.packing import coded, squeezed
from exports.atlas.plans import plan_part
from exports.books.entries import HEX_FACTS, SITE_FIELDS, Entries, Row
from exports.columns import has_values
from exports.document.model import Aside, Block, Heading, Items, Lines, Link, Paragraph, counted, joined
from exports.plans.towns.model import TownPlan
from exports.view import Place

_MOST_PAGES, _MOST_INSIDES, _MOST_DAYS = 1000, 250, 360
_HINT = "Click a hex to read it, and double-click a site to look inside. Drag, scroll or pinch the map."


def contents(entries: Entries, theme: str) -> dict[str, Any]:
    view = entries.view
    few = len(entries.sites) <= _MOST_PAGES
    laid_out = [site for site in entries.sites.values() if few or site["site_id"] in view.places]
    # Beside a folder of the places' own pages, the GM's atlas leads to those, and is quick to write again.
    within = list(view.places)[:_MOST_INSIDES] if view.handout or not entries.paged else []
    chapters = {**({"Notes": view.journal} if view.journal else {}), **view.chapters}
    others = view.sites.filter(~pl.col("site_id").is_in([site["site_id"] for site in laid_out]))
    reports = view.reports()
    return {
        "front": _html(_front(entries)),
        "chapters": {name: _html([Heading(2, name), *page]) for name, page in chapters.items()},
        "realms": {
            name: _html([Heading(2, name, aside="realm"), *entries.realm(realm)])
            for name, realm in entries.realms.items()
        },
        "sites": {site["site_id"]: _html(_site(entries, site)) for site in laid_out},
        "insides": {each: squeezed(_inside(each, view.places[each], theme)) for each in within},
        "rumours": [_rumour(entries, each) for each in entries.rumours if _is_pinned(entries, each)],
        "days": {day: _html(reports[day]) for day in sorted(reports)[-_MOST_DAYS:]},
        "facts": {name: fact.label for name, fact in HEX_FACTS.items()} | SITE_FIELDS,
        "hexes": _columns(entries.hexes, ["col", "row", "biome", "description", "note", *HEX_FACTS]),
        "farSites": _columns(others, ["site_id", "approach", *SITE_FIELDS]),
    }


def _html(blocks: Iterable[Block]) -> str:
    return str(page_html(blocks))


def _columns(frame: pl.DataFrame, names: list[str]) -> str:
    return squeezed({name: coded(frame[name]) for name in names if has_values(frame, name)})


def _front(entries: Entries) -> list[Block]:
    view = entries.view
    holds = f"{counted(view.hexes.height, 'hex', 'hexes')} and {counted(view.sites.height, 'place')}."
    realms = [Link(route("realm", name), name) for name in entries.realms]
    return [
        Heading(2, view.title, aside=view.subtitle),
        Paragraph([holds]),
        Lines([_HINT], "quiet"),
        *([Heading(2, "Realms")] if realms else []),
        Items([joined(realms)]),
        *([Paragraph([Aside(view.credits)])] if view.credits else []),
    ]


def _site(entries: Entries, site: Row) -> list[Block]:
    # A settlement's own page has its whole table.
    rumours = [] if site["site_id"] in entries.view.places else entries.rumours_heard_in(site)
    heard: list[Block] = [Heading(2, "Rumours"), entries.rumour_table(rumours)] if rumours else []
    return [Heading(2, site["name"]), *entries.site(site), *heard]


def _inside(site_id: str, place: Place, theme: str) -> dict[str, Any]:
    plan = place.plan
    if isinstance(plan, TownPlan):
        names, levels = {each.landmark.number: each.landmark.name for each in plan.numbered}, 1
    else:
        names = {area.number: f"Room {area.number}" for level in plan.levels for area in level.areas}
        levels = len(plan.levels)
    links = {number: (route("site", site_id, number), name) for number, name in names.items()}
    return {
        "html": _html([*place.page, *([Paragraph([Aside(place.credits)])] if place.credits else [])]),
        "plans": [plan_part(plan, level, theme, links, None) for level in range(1, levels + 1)],
    }


def _is_pinned(entries: Entries, rumour: Row) -> bool:
    return rumour["pin_col"] is not None and rumour.get("site_id") not in entries.sites


def _rumour(entries: Entries, rumour: Row) -> dict[str, Any]:
    title = f"Rumour from {rumour['heard_at']}" if rumour["heard_at"] else "Rumour"
    blocks: list[Block] = [Heading(3, title), Paragraph([rumour["text"]]), Paragraph(entries.verdict(rumour))]
    return {"at": (rumour["pin_col"], rumour["pin_row"]), "html": _html(blocks)}
