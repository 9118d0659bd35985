"""The pages of a settlement, and of its people, shops and jobs."""

from collections.abc import Sequence

from markupsafe import Markup

from exports.atlas.client import route
from exports.document.model import Group, Heading, Items, Lines, Page
from travel.wording import money
from worldgen.base.errors import WorldgenError
from worldgen.display.places import site_page
from worldgen.society.towns.model import Job
from worldgen.views import town_listings
from worldgen.views.entries import WholeSite
from worldgen.views.town_pages import Settlement
from worldgen.web.gm import editing
from worldgen.web.gm.desk import Desk, page
from worldgen.web.leaves import Leaf, Planned, hex_crumb, untitled
from worldgen.web.widgets import NOW, Field, Part, button, form, link, markup, number, row, tag

_LISTS = {"Jobs": "board", "People": "people", "Shops": "shops", "Rumours": "talk"}


def town_links(site_id: str) -> Markup | None:
    return row(*(link(label, route(name, site_id), "button") for label, name in _LISTS.items()))


def _town(desk: Desk, site_id: str) -> tuple[WholeSite, Settlement]:
    site = desk.eyes.site(site_id)
    if site.settlement is None:
        raise WorldgenError(f"{site.name} is not a settlement.")
    return site, site.settlement


def _routes(place: Settlement) -> dict[str, str]:
    """By name, for buildings too: that of a shop, or of whoever is found there."""
    town = place.town
    people = [(each, route("person", town.site_id, each.person_id)) for each in town.people]
    return (
        {each.place: address for each, address in reversed(people)}
        | {each.name: address for each, address in people}
        | {each.name: route("shop", town.site_id, each.shop_id) for each in town.shops}
        | {each.title: route("job", town.site_id, each.job_id) for each in town.jobs}
    )


def _leaf(site: WholeSite, title: str, aside: str, parts: Sequence[Part], building: str = "") -> Leaf:
    place = site.settlement
    assert place
    routes, numbers = _routes(place), place.numbers
    spots = {number: (routes[name], name) for name, (number, _) in numbers.items()}
    planned = Planned(place.plan, spots, numbers[building][0] if building else None)
    crumbs = [hex_crumb(site.address), (site.name, route("site", site.site_id))]
    return Leaf(title, aside, parts, crumbs, site.address, links=routes, planned=planned)


def overview(desk: Desk, site: WholeSite) -> Leaf:
    assert site.settlement
    title, aside, (aloud, *facts) = untitled(site_page(site))
    way = None if desk.is_here(site.site_id) else link("The way there", route("hex", site.address), "button")
    parts = [aloud, town_links(site.site_id), *facts, *site.settlement.trouble(), *site.notes, row(way)]
    return _leaf(site, title, aside, [*parts, editing.of_a_site(desk, site)])


@page("people")
def _people(desk: Desk, site_id: str) -> Leaf:
    site, place = _town(desk, site_id)
    parts = [town_links(site.site_id), place.roll_call(), editing.addition("person", site.site_id)]
    return _leaf(site, "People", f"of {site.name}", parts)


@page("person")
def _person(desk: Desk, site_id: str, person_id: str) -> Leaf:
    site, place = _town(desk, site_id)
    person = desk.ledger.find("person", person_id, site.site_id)
    title, aside, body = untitled([place.person(person)])
    here = desk.is_here(site.site_id) and not person.dead
    call = (
        button("Call on them", "meet_person", {"who": person.person_id}, then=NOW, main=True)
        if here
        else None
    )
    return _leaf(site, title, aside, [*body, row(call), editing.of_a_record(person)], person.place)


@page("shops")
def _shops(desk: Desk, site_id: str) -> Leaf:
    site, place = _town(desk, site_id)
    parts: list[Part] = [town_links(site.site_id), place.shop_list()]
    if desk.is_here(site.site_id):
        stores = number("Supplies", "supplies"), number("Water", "water"), button("Buy", "buy", main=True)
        parts += [Heading(2, "Fill the packs", aside=_means(desk)), form("stores", *stores)]
        if loot := desk.party.loot:
            sales = (button(f"{name} ({gold:,} gp)", "sell", {"treasure": name}) for name, gold in loot)
            parts += [Heading(2, "Sell"), row(*sales, button("Sell all", "sell", then=NOW, main=True))]
    return _leaf(site, "Shops", f"of {site.name}", [*parts, editing.addition("shop", site.site_id)])


def _means(desk: Desk) -> str:
    purse = "" if desk.party.purse is None else f", and {money(desk.party.purse)}"
    return f"they have {desk.party.supplies} supplies, {desk.party.water} water{purse}"


@page("shop")
def _shop(desk: Desk, site_id: str, shop_id: str) -> Leaf:
    site, place = _town(desk, site_id)
    shop = desk.ledger.find("shop", shop_id, site.site_id)
    _, aside, (sight, wares) = untitled([place.shop(shop)])
    counter: Part = wares
    if desk.is_here(site.site_id) and isinstance(wares, Items):
        offers = (
            tag(
                "div",
                button("Buy", "purchase", {"ware": ware.name, "shop": shop.shop_id}),
                markup([Items([line])]),
                class_="offer",
            )
            for line in wares.lines
            for ware in shop.wares
            if not isinstance(line[0], str) and line[0].text.rpartition(", ")[0] == ware.name
        )
        who = Field("For", "who", choices=desk.names)
        counter = form(
            "counter",
            number("How many", "count", 1),
            who,
            tag("small", _means(desk).capitalize() + "."),
            *offers,
        )
    return _leaf(site, shop.name, aside, [sight, counter, editing.of_a_record(shop)], shop.name)


def _terms(desk: Desk, job: Job) -> Markup | None:
    here, which = desk.is_here(job.site_id), {"job": job.job_id}
    goal = route("room", job.to_site_id, job.to_room) if job.to_room else route("site", job.to_site_id)
    deeds = {
        "open": [button("Take it", "job", which | {"how": "take"}, then=NOW, main=True, off=not here)],
        "taken": [
            button("Report it done", "job", which | {"how": "done"}, then=NOW, main=True, off=not here),
            button("Give it up", "job", which | {"how": "fail"}, then=NOW),
        ],
    }
    on_the_map = job.to_site_id in desk.ledger.society.site_names
    return row(*deeds.get(job.state, []), link("Where it leads", goal, "button") if on_the_map else None)


@page("board")
def _board(desk: Desk, site_id: str) -> Leaf:
    site, place = _town(desk, site_id)
    jobs = [job for job in place.town.jobs if job.state != "withdrawn"]
    cards = [part for job in jobs for part in (place.job(job, briefly=True), _terms(desk, job))]
    return _leaf(
        site,
        "Jobs",
        f"in {site.name}",
        [town_links(site.site_id), *cards, editing.addition("job", site.site_id)],
    )


@page("job")
def _job(desk: Desk, site_id: str, job_id: str) -> Leaf:
    site, place = _town(desk, site_id)
    job = desk.ledger.find("job", job_id, site.site_id)
    title, aside, body = untitled([place.job(job)])
    patron = next(each for each in place.town.people if each.person_id == job.person_id)
    return _leaf(site, title, aside, [*body, _terms(desk, job), editing.of_a_record(job)], patron.place)


@page("jobs")
def _in_hand(desk: Desk) -> Leaf:
    listing = town_listings.for_the_gm(desk.present, desk.party, "job", None, None)
    jobs = sorted(
        (job for job in listing.rows if job.state in ("taken", "open")), key=lambda job: job.state != "taken"
    )
    parts: list[Part] = []
    for job in (each for each in jobs if each.site_id in desk.ledger.society.site_names):
        place = Settlement.of(desk.ledger.society, job.site_id, party=desk.party.name)
        parts += [place.job(job, briefly=True), _terms(desk, job)]
    routes = {job.title: route("job", job.site_id, job.job_id) for job in jobs}
    nothing: Page = [Group("quiet", [Lines(["The party has no job, and none is offered here."])])]
    return Leaf("Jobs", "in hand, and on offer here", parts or nothing, links=routes)


@page("talk")
def _talk(desk: Desk, site_id: str) -> Leaf:
    site, place = _town(desk, site_id)
    listen = button("They ask about", "listen", then=NOW, main=True) if desk.is_here(site.site_id) else None
    return _leaf(
        site, "Rumours", f"in {site.name}", [town_links(site.site_id), *place.rumours()[1:], row(listen)]
    )
