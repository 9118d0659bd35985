"""All that the GM's browser is sent."""

from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from markupsafe import Markup

from exports.atlas.chart import marks
from exports.atlas.client import route
from exports.atlas.colourings import packed
from exports.style.screen import FOG_TINT
from travel.hexes import col_row
from worldgen.grid.addresses import address_of
from worldgen.rules.built_in import MATERIAL
from worldgen.rules.sections.land import DANGERS
from worldgen.views.faction_view import Politics
from worldgen.views.lately import Lately
from worldgen.views.news import Newsroom
from worldgen.views.paging import USUAL_PAGES
from worldgen.views.places import paged_sites
from worldgen.web import leaves
from worldgen.web.game import Game
from worldgen.web.gm import land_pages, news_pages, party_pages, table_pages  # noqa: F401 (these register their pages)
from worldgen.web.gm.desk import Desk, page
from worldgen.web.gm.dock import dock
from worldgen.web.leaves import Wish
from worldgen.web.widgets import NOW, button, markup, tag

FOG = "fog"
"""The tint that shows what the party does not know."""
_TABS = {
    "Now": NOW, "Party": "party", "Jobs": "jobs", "News": "news", "World": "world", "Calendar": "calendar",
    "Log": "log", "Players": "players",
}  # fmt: skip
_RUNS = 40


def parts(desk: Desk, wish: Wish) -> dict[str, object]:
    frame = {
        "world": desk.status.world,
        "when": leaves.when(desk.status),
        "tabs": leaves.tabs(_TABS),
        "dock": str(markup(dock(desk))),
        "tools": str(_tools(desk)),
        "revision": desk.present.save.revision,
        "party": desk.party.name,
        "brushes": {"biome": list(desk.land_rules.biomes), "danger": DANGERS},
    }
    return {
        "tokens": _tokens(desk),
        "frame": frame,
        **page.parts(desk, wish, desk.status.world),
    }


def _tools(desk: Desk) -> Markup:
    names, history = desk.status.parties, desk.present.history
    options = (tag("option", name, value=name, selected=name == desk.party.name) for name in names)
    parties = tag("select", *options, id="following", aria_label="The party") if len(names) > 1 else Markup()
    ahead = history.path_to(desk.present.save.number("redo_towards"))
    return Markup("").join(
        [
            parties,
            button("Undo", "undo", off=history.head == 1, hint="Undo (Ctrl+Z)"),
            button("Redo", "redo", off=not ahead, hint="Redo (Ctrl+Shift+Z)"),
            tag("a", "History", href="#history", class_="button"),
        ]
    )


def _tokens(desk: Desk) -> dict[str, Any]:
    followed, memory = desk.party, desk.eyes.memory
    others = [
        each for each in desk.present.parties if each.plane == followed.plane and each.name != followed.name
    ]
    flags: list[dict[str, Any]] = [
        {"name": each.name, "at": col_row(each.position)} for each in (followed, *others)
    ]
    trails = [{"party": followed.name, "solid": True, "stops": desk.lately.track(False)}]
    trails += [
        {"party": each.name, "solid": True, "stops": Lately(desk.present, each).track(False)}
        for each in others
    ]
    if followed.lost:
        flags.append({"name": "Where they think they are", "at": col_row(followed.believed), "faint": True})
        trails.append({"party": followed.name, "solid": False, "stops": desk.lately.track(True)})
    return {"flags": flags, "trails": trails, "found": list(memory.known.sites)}


def map_parts(desk: Desk, dark: bool) -> dict[str, object]:
    sheet, party, deeds = desk.sheet, desk.party, []
    if party.plane == MATERIAL:
        # Only the factions nearby, since those left far behind would have years to catch up on.
        affairs = desk.present.affairs()
        world = desk.present.world_with_insides(party.plane, party.day)
        frames = Politics(world, lambda _: affairs.near(party.position), pl.DataFrame).frames
        tables = {
            "factions": frames["factions"].filter(pl.col("ended").is_null()),
            "troubles": frames["troubles"],
        }
        deeds = marks(replace(sheet.view, tables=tables), sheet.bounds)
    return sheet.parts(dark) | {"signs": {"pins": [], "marks": deeds}}


def fog(desk: Desk) -> dict[str, Any]:
    hexes = desk.sheet.view.hexes
    known = hexes["address"].is_in([*map(address_of, desk.eyes.memory.known.hexes)])
    cols, rows = (np.asarray(hexes[name].filter(~known)) for name in ("col", "row"))
    legend = [(f"Unknown to {desk.party.name}", FOG_TINT)]
    return packed(desk.sheet.bounds, cols, rows, 1, [None, FOG_TINT]) | {"legend": legend}


def index(desk: Desk) -> list[dict[str, str]]:
    """What can be searched for besides the map's own names."""
    society = desk.ledger.society
    towns = paged_sites(society.world, [desk.party.position], USUAL_PAGES).filter(pl.col("rank") > 0)
    found = [(each.name, "Character", route("character", each.name)) for each in desk.party.members]
    factions = Newsroom(desk.present, desk.party).factions(None).rows
    found += [
        (each["name"], f"{each['kind']} · faction", route("faction", each["faction_id"])) for each in factions
    ]
    for site_id, name in towns["site_id", "name"].rows():
        town = society.town(site_id)
        found += [
            (each.name, f"{each.role} · {name}", route("person", site_id, each.person_id))
            for each in town.people
        ]
        found += [
            (each.name, f"{each.kind} · {name}", route("shop", site_id, each.shop_id)) for each in town.shops
        ]
        found += [(each.title, f"job · {name}", route("job", site_id, each.job_id)) for each in town.jobs]
    return [{"name": name, "about": about, "route": address} for name, about, address in found]


def odds(game: Game, goal: str, via: list[str], by: str, party: str | None) -> str:
    (chances,) = game.forecast(goal, _RUNS, party, via=via, route=leaves.route_kind(by)).odds
    shares = {
        "arrive": chances.arriving,
        "get lost": chances.getting_lost,
        "go hungry": chances.starving,
        "turn back": chances.turning_back,
        "lose a life": chances.dying,
    }
    told = (f"{share:.0%} {what}" for what, share in shares.items() if share or what == "arrive")
    return f"In {_RUNS} trial trips: {', '.join(told)}."
