"""The pages of the news, the factions and the annals."""

from typing import Any, get_args

from exports.atlas.client import route
from exports.document.model import Group, Heading
from travel.wording import capital
from worldgen.grid.addresses import address
from worldgen.society.powers import schema
from worldgen.society.powers.deeds import ATTITUDES
from worldgen.society.powers.model import Pace
from worldgen.views.news import Newsroom
from worldgen.views.world_view import gm_view
from worldgen.web import leaves
from worldgen.web.gm.desk import Desk, page
from worldgen.web.leaves import Leaf, hex_crumb, untitled
from worldgen.web.widgets import Field, Part, button, choice, fold, form, link, row, tag

_SPANS = {"Lately": "news", "The last month": "news/back/30", "The month ahead": "news/ahead/30"}
_NEWS = ("News", "news")


def faction_routes(rows: list[dict[str, Any]]) -> dict[str, str]:
    return {
        name: route("faction", each["faction_id"])
        for each in rows
        for name in (each["name"], capital(each["name"]))
    }


def _clock(progress: int, steps: int) -> Part:
    """A pip for each step."""
    pips = (tag("i", class_="full" if step < progress else None) for step in range(steps))
    return tag("span", *pips, class_="clock", role="img", aria_label=f"{progress} of {steps}")


@page("news")
def _news(desk: Desk, way: str = "", days: str = "0") -> Leaf:
    room, count = Newsroom(desk.present, desk.party), leaves.whole_number(days)
    news = room.news(count if way == "ahead" else None, count if way == "back" else None)
    factions, (title, aside, blocks) = room.factions(None).rows, untitled(news.page)
    items, parts = iter(news.rows), list[Part]()
    for block in blocks:
        parts.append(block)
        if isinstance(block, Group) and (item := next(items))["news_id"] and item["day"] <= desk.party.day:
            strike = button("It did not happen", "strike_news", {"item": item["news_id"]})
            parts.append(row(strike, style="row slight"))
    cards = (
        tag(
            "p",
            tag("b", capital(each["name"])),
            " ",
            _clock(each["progress"], each["steps"]),
            tag("br"),
            each["goal"],
        )
        for each in factions
    )
    founding = (
        Field("Kind", "add", choices=schema.kinds().keys()),
        Field("Its seat", "at"),
        Field("Name", "name"),
    )
    parts += [
        Heading(2, "Factions", aside="the nearest first"),
        *cards,
        fold("Add a faction", form("new faction", *founding, button("Add", "faction"))),
        fold(
            "How fast the world moves",
            row(*(button(each.capitalize(), "pace", {"pace": each}) for each in get_args(Pace))),
        ),
    ]
    spans = row(
        *(link(label, to, "button") for label, to in _SPANS.items()), link("Annals", "annals", "button")
    )
    return Leaf(title, aside, [spans, *parts], tab="news", links=faction_routes(factions))


@page("faction")
def _faction(desk: Desk, faction_id: str) -> Leaf:
    room = Newsroom(desk.present, desk.party)
    listing = room.factions(faction_id)
    (faction,), (title, aside, body) = listing.rows, untitled(listing.page)
    which = {"name": faction["faction_id"]}
    hurry = row(
        _clock(faction["progress"], faction["steps"]),
        button("A step on", "faction", which | {"advance": 1}),
        button("A step, for doom", "faction", which | {"advance": 1, "doom": True}),
    )
    changes = form(
        "faction",
        Field("Name", ("set", "name"), value=faction["name"], edits=True),
        Field("Goal", ("set", "goal"), "prose", faction["goal"], edits=True),
        *(
            Field(line.capitalize(), ("set", line), value=faction[line], edits=True)
            for line in ("progress", "steps", "strength")
        ),
        choice("To the party", ("set", "attitude"), ATTITUDES, "As it is"),
        button("Save", "faction", which, main=True),
    )
    ending = row(button("End it", "faction", which | {"end": True}))
    parts = body if faction["ended"] else [hurry, *body, fold("Change this faction", changes, ending)]
    seat, aim = faction["address"], (faction["to_col"], faction["to_row"])
    way = [seat, address(*aim)] if aim[0] is not None else []
    others = faction_routes(
        [each for each in room.factions(None).rows if each["faction_id"] != which["name"]]
    )
    return Leaf(title, aside, parts, [_NEWS, hex_crumb(seat)], seat, way, "news", others)


@page("annals")
def _annals(desk: Desk) -> Leaf:
    world = desk.present.world_with_insides(desk.party.plane, desk.party.day)
    chapters = gm_view(world, True, desk.party.day, [desk.party.position]).chapters
    return Leaf("Annals", "how things came to be so", chapters.get("Annals", []), [_NEWS], tab="news")
