"""The pages of a hex, of what lies in many hexes, and of the whole world."""

from functools import partial
from typing import get_args
from urllib.parse import urlencode

import polars as pl

from exports.atlas.client import route
from exports.document.model import Heading, Items, Lines, Link, counted, facts_of, joined, table_of_frame
from exports.formats import DEFAULT_FORMATS, FORMATS
from travel.commands import RouteKind
from travel.errors import RuleError
from travel.hexes import hex_at
from worldgen.base.errors import WorldgenError
from worldgen.campaign.overlay import FEATURES
from worldgen.display.places import hex_page, world_facts
from worldgen.generation.describing import described_realms
from worldgen.grid.addresses import address
from worldgen.web import leaves
from worldgen.web.gm import editing
from worldgen.web.gm.desk import Desk, page
from worldgen.web.gm.dock import ON_THE_MARCH
from worldgen.web.gm.play_pages import site_card
from worldgen.web.leaves import Leaf, hex_crumb, untitled
from worldgen.web.widgets import NOW, Field, Part, button, fold, form, link, number, row, tag

_FURTHEST_UNASKED = 45
"""A longer route takes a moment to find, so a click does not look for it."""
_MOST_LISTED, _NEARBY_HEXES = 40, 6
_FORMATS = {"": "The usual files"} | {
    name: f"{name}: {kind.summary}" for name, kind in FORMATS.items() if name not in DEFAULT_FORMATS
}


def _trip(desk: Desk, goal: str, by: str | None, via: tuple[str, ...]) -> tuple[list[Part], list[str]]:
    """The way from the party to a hex, and the buttons to take it."""
    hexes, kind = leaves.apart(desk.status.address, goal), leaves.route_kind(by or "quickest")
    if not hexes or desk.party.inside:
        return [], []
    kinds = (
        link(each.capitalize(), route("hex", goal, each, *via), "chosen" if each == kind else None)
        for each in get_args(RouteKind)
    )
    if by is None and hexes > _FURTHEST_UNASKED:
        return [row(link("Find the way there", route("hex", goal, kind), "button"))], []
    try:
        way = desk.eyes.route([*via, goal], kind, 0)
    except (WorldgenError, RuleError) as why:
        return [tag("div", tag("nav", *kinds), tag("p", why), class_="card")], []
    trip = {"to": goal, "via": via, "route": kind}
    buttons = row(
        button("Go", "travel", trip, then=NOW, also=ON_THE_MARCH, main=True, hint="Until something happens"),
        button("Go for a day", "travel", trip | {"days": 1}, then=NOW, also=ON_THE_MARCH),
        link("Make it a journey…", route("journey", goal, kind, *via), "button"),
    )
    onward = route("hex", goal, kind, *via)
    stops = tag(
        "p",
        f"By way of {', '.join(via)}." if via else "Shift-click a hex to go by way of it.",
        class_="odds",
        data_trip=onward,
    )
    short = way.supplies > desk.party.supplies
    warning = tag("p", f"They have only {desk.party.supplies} supplies.", class_="warning") if short else None
    odds = tag("p", "Reckoning the odds…", class_="odds", data_odds=urlencode(trip, doseq=True))
    return [
        tag("div", tag("nav", *kinds), leaves.cost_of(way), odds, warning, buttons, stops, class_="card")
    ], way.addresses


@page("hex")
def _hex(desk: Desk, typed: str, by: str | None = None, *via: str) -> Leaf:
    entry = desk.eyes.hex(typed)
    title, aside, (aloud, facts, *_) = untitled(hex_page(entry))
    trip, way = _trip(desk, entry.address, by, via)
    sites = desk.present.land(desk.party.plane).sites(hex_at(entry.col, entry.row))
    told = {site.site_id: site for site in entry.sites}
    cards = [
        part
        for site in sites
        for name, buttons in [site_card(desk, site)]
        for each in [told[site.site_id]]
        for part in (
            name,
            Lines([each.approach or ""], "aloud"),
            Lines([*filter(None, [each.occupant])], "secret"),
            buttons,
        )
    ]
    encounters = row(link("Who can be met here", route("encounters", entry.address), "button"))
    parts = [*trip, aloud, *cards, facts, encounters, editing.of_a_hex(desk, entry)]
    crumbs = [(entry.realm, route("realm", entry.realm))] if entry.realm else []
    return Leaf(title, aside, parts, [*crumbs, hex_crumb(entry.address)], entry.address, way)


def _feature(kind: str, desk: Desk, name: str) -> Leaf:
    table, column = next(pair for pair in FEATURES[kind].items() if "col" in desk.world.tables[pair[0]])
    places = (
        desk.world.tables[table]
        .filter(pl.col(column) == name)
        .select("col", "row")
        .unique(maintain_order=True)
    )
    if places.is_empty():
        raise WorldgenError(f"There is no {kind} called {name} on this map.")
    realms = described_realms(desk.world).filter(realm=name) if kind == "realm" else pl.DataFrame()
    realm = realms.row(0, named=True) if realms.height else {}
    sites = desk.world.sites.join(places, ["col", "row"]).sort("rank", "name", descending=[True, False])
    parts: list[Part] = [
        Lines([*filter(None, [realm.get("description")])]),
        facts_of(
            [("Capital", realm.get("capital")), ("On this map", counted(places.height, "hex", "hexes"))]
        ),
        table_of_frame(sites.head(_MOST_LISTED), "name", "kind", "address"),
        editing.of_a_feature(kind, name, realm.get("description")),
    ]
    return Leaf(name, kind, parts, [(name, route(kind, name))], address(*places.row(places.height // 2)))


for _kind in ("realm", "region", "river", "road"):
    page(_kind)(partial(_feature, _kind))


@page("world")
def _world(desk: Desk) -> Leaf:
    world = desk.world
    realms = [Link(route("realm", name), name) for name in world.realms["realm"].head(_MOST_LISTED)]
    nearby = desk.eyes.sites_near(None, _NEARBY_HEXES)
    writing = form("export", Field("Write", "formats", "list", choices=_FORMATS), button("Export", "export"))
    return Leaf(
        world.name,
        f"{world.plane} plane",
        [
            facts_of(world_facts(world)[1:]),
            Heading(2, "Realms") if realms else None,
            Items([joined(realms)]),
            Heading(2, "Near the party"),
            table_of_frame(nearby, "name", "kind", "miles", "knowledge"),
            editing.of_a_feature("world", world.name),
            fold(
                "Grow the map", form("grow", number("Hexes on each side", "by", 10), button("Grow", "grow"))
            ),
            fold(
                "House rules",
                form("rules", Field("A file of them", "file", "file"), button("Apply", "house_rules")),
            ),
            fold("Files to print", Lines([f"In {desk.game.folder}"], "quiet"), writing)
            if desk.game.folder
            else None,
        ],
    )
