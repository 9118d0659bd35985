"""The players' pages. They are made from `PlayersSight` alone, and so can hold no secret."""

from collections.abc import Callable
from functools import cached_property

import polars as pl

from exports.atlas.chart import marks, pins
from exports.atlas.client import route
from exports.document.model import Heading, Items, Line, Lines, Link, Strong, facts_of, table_of_frame
from exports.picture.framing import bounds, with_surroundings
from exports.plans.model import Plan
from travel.hexes import col_row
from worldgen.base.errors import PlainRefusal, WorldgenError, plain_refusals
from worldgen.base.shown import page_of
from worldgen.display.play import days_page
from worldgen.grid.addresses import address, parse_address
from worldgen.views.players_sight import PlayersSight
from worldgen.views.secrecy import PlayerStatus
from worldgen.web import leaves
from worldgen.web.company import Company, asking
from worldgen.web.leaves import Binder, Leaf, Planned, Wish, hex_crumb, untitled
from worldgen.web.sheets import Sheet
from worldgen.web.widgets import NOW, Part, button, dice, form, link, markup, row, tag

_TABS = {
    "Now": NOW,
    "Party": "party",
    "Jobs": "jobs",
    "People": "people",
    "News": "news",
    "Places": "world",
    "Journal": "log",
}
_UNKNOWN = "The party knows nothing of that."
_FOG_HEXES = 14
_DAYS_A_PAGE, _MOST_DAYS, _FURTHEST_ROUTE = 10, 360, 30


def sheet_of(sight: PlayersSight) -> Sheet:
    view = sight.view(prose=False)
    marked = [col_row(sight.here), *(pin["at"] for pin in pins(view))]
    places = [frame.select(pl.col("col", "row").cast(pl.Int64)) for frame in (view.hexes, view.sites)]
    home = with_surroundings(bounds(pl.concat([*places, pl.DataFrame(marked, ["col", "row"], orient="row")])))
    return Sheet(view, sight.plane, with_surroundings(home, _FOG_HEXES), home)


class Bench:
    """Where the players of one party sit."""

    def __init__(self, sight: PlayersSight, sheet: Callable[[], Sheet], company: Company) -> None:
        self.sight, self._sheet, self._company = sight, sheet, company

    @property
    def status(self) -> PlayerStatus:
        return self.sight.status

    @cached_property
    def sheet(self) -> Sheet:
        return self._sheet()

    def parts(self, wish: Wish) -> dict[str, object]:
        status = self.status
        frame = {"world": status.world, "when": leaves.when(status), "tabs": leaves.tabs(_TABS)}
        tokens = {
            "flags": [{"name": status.party, "at": col_row(self.sight.here)}],
            "trails": [{"party": status.party, "solid": True, "stops": self.sight.track()}],
            "found": [],
        }
        return {
            "tokens": tokens,
            "frame": frame | {"dock": str(markup(self._rolls()))},
            **page.parts(self, wish, status.world),
        }

    def map_parts(self, dark: bool) -> dict[str, object]:
        sheet = self.sheet
        return sheet.parts(dark) | {
            "signs": {"pins": pins(sheet.view), "marks": marks(sheet.view, sheet.bounds)}
        }

    def _rolls(self) -> list[Part]:
        rolls = self.sight.rolls_wanted()
        asked = asking(self.status.day, rolls)
        given = self._company.faces(self.status.party, asked)
        return [
            tag("div", tag("span", roll.text), tag("b", " ".join(map(str, given[place]))), class_="dice")
            if place in given
            else form(
                f"roll {place}",
                dice(place, roll.text, roll.count, roll.sides),
                button("Enter", "roll", {"asked": asked}, main=True),
                style="one-roll",
            )
            for place, roll in enumerate(rolls)
        ]

    def planned(self, plan: Plan, site_id: str, room: int | None) -> Planned:
        numbers = (area.number for level in plan.levels for area in level.areas)
        links = {number: (route("site", site_id, number), f"Room {number}") for number in numbers}
        return Planned(lambda: plan, links, room)


page = Binder[Bench](lambda error: str(error) if isinstance(error, PlainRefusal) else _UNKNOWN)


@page(NOW)
def _now(bench: Bench) -> Leaf:
    sight, status, planned = bench.sight, bench.status, None
    if (within := sight.within()) and (place := sight.rooms_seen(within.site_id)):
        assert isinstance(place.plan, Plan)
        planned = bench.planned(place.plan, *within)
    parts: list[Part] = [
        Lines(["You are lost, and you know it."] * status.disoriented, "warning"),
        leaves.figures(*leaves.stores(status, sight.sheets().daily_food)),
        *days_page(sight.latest()),
        Heading(2, status.party),
        leaves.members(status),
    ]
    crumbs = [hex_crumb(status.believed_address)]
    return Leaf(status.place or status.biome, leaves.today(status), parts, crumbs, planned=planned)


@page("party")
def _party(bench: Bench) -> Leaf:
    return Leaf(*untitled(page_of(bench.sight.sheets())))


@page("jobs")
def _jobs(bench: Bench) -> Leaf:
    rumours: list[Line] = [
        [Strong(f"In {teller}:"), f" {text}"]
        for teller, text in bench.sheet.view.rumours["heard_at", "text"].rows()
    ]
    heard: list[Part] = [Heading(2, "Rumours"), Items(rumours[::-1])] if rumours else []
    parts: list[Part] = [*bench.sight.journal("Jobs"), *heard, *bench.sight.journal("Gossip")]
    return Leaf("Jobs and rumours", "", parts or [Lines(["None yet. Ask about in a settlement."], "quiet")])


@page("people")
def _people(bench: Bench) -> Leaf:
    met = bench.sight.journal("People", "Shops")
    return Leaf("People met", "", met or [Lines(["Nobody yet."], "quiet")])


@page("news")
def _news(bench: Bench) -> Leaf:
    return Leaf(
        "News", "", bench.sight.journal("News")[1:] or [Lines(["None has reached you yet."], "quiet")]
    )


@page("world")
def _places(bench: Bench) -> Leaf:
    sites = bench.sight.sites_near(None, 1 << 20).head(100)
    return Leaf(
        "Places", "nearest first", [table_of_frame(sites, "name", "kind", "address", "miles", "knowledge")]
    )


@page("log")
def _log(bench: Bench, days: str = str(_DAYS_A_PAGE)) -> Leaf:
    count = min(leaves.whole_number(days), _MOST_DAYS)
    reports = [block for day in reversed(bench.sight.reports(count)) for block in page_of(day)]
    earlier = (
        link("Earlier days", route("log", 3 * count), "button")
        if count < min(bench.status.day, _MOST_DAYS)
        else None
    )
    return Leaf("Journal", "the latest first", [*reports, row(earlier)], tab="log")


@page("hex")
def _hex(bench: Bench, typed: str) -> Leaf:
    if (place := parse_address(typed)) is None:
        raise PlainRefusal("That is not the address of a hex.")
    sight, at, trip, way = bench.sight, address(*place), [], []
    if 0 < leaves.apart(at, bench.status.believed_address) <= _FURTHEST_ROUTE:
        try:
            with plain_refusals():
                planned = sight.route([at], "quickest", 0)
            trip, way = [leaves.cost_of(planned)], planned.addresses
        except WorldgenError:
            trip = [tag("p", "Your map shows no way there.", class_="quiet")]
    try:
        title, aside, known = untitled(page_of(sight.hex(at)))
    except WorldgenError:
        title, aside, known = at, "unexplored", []
    told: list[Line] = [
        [Link(route("site", site_id), name)] if site_id else [Strong(f"{name}?"), f" {text}"]
        for name, text, site_id in bench.sheet.view.rumours.filter(pin_col=place[0], pin_row=place[1])[
            "name", "text", "site_id"
        ].rows()
    ]
    point = row(button("Point here", "point", {"hex": at}, main=True, hint="Show the table this hex"))
    return Leaf(title, aside, [*trip, point, *known, Items(told)], [hex_crumb(at)], at, way)


@page("site")
def _site(bench: Bench, site_id: str, room: str | None = None) -> Leaf:
    sight = bench.sight
    found = sight.sites().filter(site_id=site_id)
    if found.is_empty():
        raise PlainRefusal(_UNKNOWN)
    site, planned = found.row(0, named=True), None
    facts = [(label, site[label.lower()]) for label in ("Population", "Trade", "Inn")]
    parts: list[Part] = [Lines([site["approach"]] * bool(site["approach"]), "aloud"), facts_of(facts)]
    if place := sight.rooms_seen(site_id):
        assert isinstance(place.plan, Plan)
        number = leaves.whole_number(room) if room else None
        planned = bench.planned(place.plan, site_id, number)
        parts = [
            each for each in place.page if untitled([each])[0].startswith(f"{number}. ")
        ] or parts + place.page
    elif site["rank"] and site["address"] == bench.status.believed_address:
        streets = sight.plan(site["address"])
        planned = Planned(lambda: streets, {})
    crumbs = [hex_crumb(site["address"]), (site["name"], route("site", site_id))]
    return Leaf(site["name"], site["kind"], parts, crumbs, site["address"], planned=planned)
