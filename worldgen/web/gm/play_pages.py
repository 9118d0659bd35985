"""The pages of play: what has just happened, encounters, doom, journeys and the log."""

from typing import get_args

from exports.atlas.client import route
from exports.document.model import Heading, Lines, Page, facts_of
from travel import events as ev
from travel.commands import EndMeeting, Travel
from travel.hexes import hex_at
from travel.options import options_of
from travel.rules.journey import ROLES
from travel.surroundings import Site
from worldgen.base.shown import page_of
from worldgen.display.play import days_page, journey_figures, lost_warning
from worldgen.rules.built_in import MATERIAL
from worldgen.rules.sections.planes import PlaneRules
from worldgen.views import menaces
from worldgen.views.lately import DAYS
from worldgen.views.status import party_state
from worldgen.web import leaves
from worldgen.web.gm.desk import Desk, page
from worldgen.web.gm.dock import ON_THE_MARCH, activities
from worldgen.web.gm.site_pages import deeds_in, room_plan, ways_in
from worldgen.web.gm.town_pages import town_links
from worldgen.web.leaves import Leaf, hex_crumb, untitled
from worldgen.web.widgets import NOW, Field, Part, button, choice, form, link, number, row, tag

_DAYS_A_PAGE = 10
_WELCOME = (
    "Click a hex to see the way there, and go. Double-click a town or a site to look inside it. "
    "The Players tab has the link for the players' own map."
)


@page(NOW)
def _now(desk: Desk) -> Leaf:
    status, party, delving = desk.status, desk.party, desk.party.inside
    packs, reports = party_state(desk.present, party), desk.lately.reports()
    stores = leaves.stores(status, packs.daily_food)
    if delving:
        stores = [(delving.turns * desk.rules.exploring.minutes, "minutes inside")]
    parts: list[Part] = [
        lost_warning(status),
        Lines(
            [f"Overloaded: {packs.load} bulk, with room for {packs.capacity}."]
            * (packs.load > packs.capacity),
            "warning",
        ),
        leaves.figures(*stores, (status.doom, "doom")),
        row(link("The days before these", route("log", 6 * DAYS))) if len(reports) >= DAYS else None,
        *(days_page(reports) if _has_begun(desk) else _opening(desk)),
        _how_it_went() if _is_meeting(desk) and not party.pending else None,
    ]
    if delving:
        parts += deeds_in(desk, delving.site_id, delving.room)
    elif desk.sites_here:
        parts += [Heading(2, "Here"), *(part for site in desk.sites_here for part in site_card(desk, site))]
    if status.journey:
        ending = button("Give it up", "end_journey", then=NOW), button("Short Rest", "journey_rest", then=NOW)
        parts += [Heading(2, "The journey"), Lines([journey_figures(status.journey)]), row(*reversed(ending))]
    parts += [Heading(2, party.name), leaves.members(status)]
    crumbs = [hex_crumb(status.address)] + (
        [(delving.name, route("site", delving.site_id))] if delving else []
    )
    return Leaf(
        status.place or status.biome,
        f"{leaves.today(status)} · {status.danger.lower()} country",
        parts,
        crumbs,
        links={member.name: route("character", member.name) for member in party.members},
        planned=room_plan(desk, delving.site_id, None) if delving else None,
    )


def _has_begun(desk: Desk) -> bool:
    """Whether anything has befallen the party since the campaign's first step."""
    return bool(desk.party.pending) or any(
        each.step > 1 and each.record.events for each in desk.lately.entries
    )


def _opening(desk: Desk) -> Page:
    entry = desk.eyes.hex(desk.status.address)
    towns = [site for site in entry.sites if site.rank]
    aloud = [site.approach for site in towns] or [entry.description]
    troubles = [f"{site.trouble} {site.hook}" for site in towns if site.trouble and site.hook]
    return [Lines([*filter(None, aloud)], "aloud"), Lines(troubles, "secret"), Lines([_WELCOME], "quiet")]


def _is_meeting(desk: Desk) -> bool:
    """Whether the last thing to happen was an encounter whose end is not yet recorded."""
    steps = [entry for entry in desk.lately.entries if entry.record.events]
    events = [event for entry in steps if entry.command == steps[-1].command for event in entry.record.events]
    return bool(desk.party.met) and any(isinstance(event, ev.Meeting | ev.Wandered) for event in events)


def _how_it_went() -> Part:
    ways = get_args(EndMeeting.__annotations__["went"])
    ends = (button(f"They {went}", "end_meeting", {"went": went}, then=NOW) for went in ways)
    return form(
        "meeting", number("Stress for each", "stress"), Field("Note", "note"), row(*ends), style="card"
    )


def site_card(desk: Desk, site: Site) -> list[Part]:
    known = desk.is_known(site.site_id) or not site.hidden
    about = site.kind + ", not yet found" * (not known)
    name = tag("h3", link(site.name, route("site", site.site_id)), " ", tag("span", about))
    return [name, town_links(site.site_id) if site.rank else ways_in(desk, site.site_id)]


@page("encounters")
def _encounters(desk: Desk, address: str | None = None) -> Leaf:
    place = desk.party.position if address is None else hex_at(*desk.eyes.locate(address))
    table = menaces.encounter_table(desk.present, desk.party, desk.party.plane, place)
    title, aside, tables = untitled(page_of(table))
    everyone = sorted({each.creature.name for each in desk.present.wildlife(desk.party.plane).everyone()})
    call = form(
        "encounter",
        choice("Who", "creature", everyone, "Roll for it"),
        Field("By night", "night", "check"),
        button("Meet them now", "meet", then=NOW, main=True),
    )
    here = place == desk.party.position
    ending = [Heading(2, f"The last: {desk.party.met}"), _how_it_went()] if here and desk.party.met else []
    return Leaf(
        title, aside, [call if here else None, *tables, *ending], [hex_crumb(table.address)], table.address
    )


@page("doom")
def _doom(desk: Desk) -> Leaf:
    doom = menaces.doom_offers(desk.present, desk.party)
    offers = [
        tag(
            "div",
            button(str(offer.price), "spend_doom", {"complication": offer.complication}, then=NOW,
                   off=offer.price > doom.doom, hint=f"Spend {offer.price} on {offer.complication}"),
            tag("div", tag("b", offer.complication), " ", offer.effect),
            class_="offer",
        )
        for offer in doom.offers
    ]  # fmt: skip
    own = form(
        "doom",
        number("Doom", "amount"),
        Field("What happens", "note"),
        button("Spend", "spend_doom", then=NOW),
    )
    return Leaf(
        f"Doom: {doom.doom}", "what it can buy here", [*offers, Heading(2, "Your own, or a roll"), own]
    )


@page("journey")
def _journey(desk: Desk, goal: str, by: str = "quickest", *via: str) -> Leaf:
    way, names = desk.eyes.route([*via, goal], leaves.route_kind(by), 0), desk.names
    preparations = [name for name, each in desk.rules.preparations.items() if not each.recruits]
    trip = {"to": goal, "via": via, "route": by}
    choices = form(
        "journey",
        tag("h2", "Roles"),
        *(choice(role, ("roles", role), [*names, "nobody"], "Whoever is best") for role in ROLES),
        tag("h2", "Preparations"),
        *(choice(name, ("prepare", name), [*preparations, "nothing"], "Whatever is best") for name in names),
        row(
            button("Set out", "start_journey", trip, then=NOW, also="dice", main=True),
            button(
                "Ask for the rest in turn", "start_journey", trip | {"choose": True}, then=NOW, also="dice"
            ),
            button("Play it to the end", "start_journey", trip | {"auto": True}, then=NOW),
        ),
        style="pairs",
    )
    end = way.addresses[-1]
    aside = "with roles, preparations and encounters"
    return Leaf(
        f"A journey to {end}", aside, [leaves.cost_of(way), choices], [hex_crumb(end)], end, way.addresses
    )


@page("camp")
def _camp(desk: Desk) -> Leaf:
    party, status = desk.party, desk.status
    compass = next(each.form["choices"] for each in options_of(Travel) if each.name == "direction")
    headings = (button(way, "travel", {"direction": way}, then=NOW, also=ON_THE_MARCH) for way in compass)
    planes = [
        name
        for name in dict.fromkeys([MATERIAL, *desk.present.rules.section(PlaneRules).planes])
        if name != party.plane
    ]
    wells = (
        button(f"Down the well to {name}", "portal", {"plane": name, "well": True}, then=NOW)
        for name in status.well_leads_to
    )
    ship = [choice("Ship", "ship", desk.rules.ships, "The usual"), button("Board", "board", then=NOW)]
    return Leaf(
        "More to do",
        "",
        [
            Heading(2, "Stay"),
            form(
                "stay",
                *activities(desk, {}),
                number("Days", "days", 7),
                button("Rest", "rest", then=NOW, also="dice", main=True),
                style="pairs",
            ),
            Heading(2, "Strike out for a day"),
            row(*headings),
            Heading(2, "By sea"),
            form("ship", *([button("Go ashore", "disembark", then=NOW)] if party.ship else ship)),
            Heading(2, "To another plane"),
            row(*wells),
            form("portal", Field("Plane", "plane", choices=planes), button("Cross", "portal", then=NOW)),
            Heading(2, "Overrule"),
            form(
                "overrule",
                Field("They are at", "position", value=status.address, edits=True, more={"size": 6}),
                Field("They think", "believed", value=status.believed_address, edits=True, more={"size": 6}),
                *(
                    number(name.capitalize(), name, getattr(party, name), True)
                    for name in ("doom", "supplies", "water", "hope")
                ),
                Field("Gold", "purse", "number", status.purse, edits=True, more={"step": "any"}),
                button("Make it so", "overrule"),
            ),
            facts_of([("Seed", status.seed)]),
        ],
    )


@page("log")
def _log(desk: Desk, days: str = str(_DAYS_A_PAGE)) -> Leaf:
    count = leaves.whole_number(days)
    parts: list[Part] = []
    for report in reversed(desk.eyes.reports(count)):
        parts += [
            *page_of(report),
            row(
                button("Go back to this morning", "rewind", {"day": report.day}, then=NOW), style="row slight"
            ),
        ]
    earlier = link("Earlier days", route("log", 3 * count), "button") if count < desk.party.day else None
    return Leaf(
        "Log", "the latest first", [*parts, row(earlier, link("History", "history", "button"))], tab="log"
    )
