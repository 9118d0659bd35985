"""What the GM's pages and the players' have in common."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from inspect import signature
from typing import Annotated, Any, Generic, NamedTuple, TypeVar, cast, get_args
from urllib.parse import unquote

from markupsafe import Markup
from msgspec import Meta, Struct

from exports.atlas.client import route
from exports.atlas.plans import Links, plan_part
from exports.document.model import Group, Heading, Lines, Page, counted, table_of_values
from exports.plans.model import Plan
from exports.plans.towns.model import TownPlan
from travel.commands import RouteKind
from travel.errors import choose
from travel.hexes import distance, hex_at
from travel.wording import money
from worldgen.base.errors import PlainRefusal, WorldgenError, user_errors
from worldgen.grid.addresses import parse_address
from worldgen.rules.built_in import MATERIAL
from worldgen.views.results import Route
from worldgen.views.secrecy import Standing
from worldgen.web.sheets import theme_of
from worldgen.web.widgets import Part, link, markup, tag

_Reader = TypeVar("_Reader")
_Maker = TypeVar("_Maker", bound=Callable[..., "Leaf"])
Crumb = tuple[str, str]
"""A label and a route."""
THE_MAP = -1


class Wish(Struct, frozen=True):
    """What a browser wants to be shown."""

    route: Annotated[str, Meta(max_length=1000)] = ""
    dark: bool = False
    party: str | None = None
    """The one that the GM is following."""
    level: int | None = None
    """Of the plan: 0 for the page's own, or `THE_MAP` for none. With None, the page decides."""


class Planned(NamedTuple):
    plan: Callable[[], Plan | TownPlan]
    links: Links
    chosen: int | None = None
    first: bool = True
    """It takes the place of the map unless the reader asks otherwise."""


@dataclass
class Leaf:
    """The page beside the map."""

    title: str
    aside: str
    parts: Sequence[Part]
    crumbs: Sequence[Crumb] = ()
    focus: str | None = None
    """The address of the hex to mark."""
    way: Sequence[str] = ()
    tab: str | None = None
    links: Mapping[str, str] = field(default_factory=dict)
    """Routes, by names to be made links of. The browser adds those that are on the map."""
    planned: Planned | None = None


class Binder(Generic[_Reader]):
    """Pages by the first word of their routes. The other words are the function's arguments."""

    def __init__(self, excuse: Callable[[WorldgenError], str]) -> None:
        self._makers: dict[str, Callable[..., Leaf]] = {}
        self._excuse = excuse

    def __call__(self, name: str) -> Callable[[_Maker], _Maker]:
        def register(maker: _Maker) -> _Maker:
            self._makers[name] = maker
            return maker

        return register

    def leaf(self, reader: _Reader, address: str) -> Leaf:
        name, *words = map(unquote, address.split("/"))
        try:
            try:
                signature(maker := self._makers[name]).bind(reader, *words)
            except (KeyError, TypeError):
                raise PlainRefusal("There is no page at that address.") from None
            with user_errors():
                return maker(reader, *words)
        except WorldgenError as error:
            return Leaf("Not found", "", [Lines([self._excuse(error)], "warning")])

    def parts(self, reader: _Reader, wish: Wish, world: str) -> dict[str, Any]:
        leaf = self.leaf(reader, wish.route)
        page = {
            "route": wish.route,
            "title": leaf.title,
            "html": str(markup([Heading(2, leaf.title, aside=leaf.aside), *leaf.parts])),
            "crumbs": [(world, "world"), *leaf.crumbs],
            "focus": leaf.focus and parse_address(leaf.focus),
            "way": [*map(parse_address, leaf.way)],
            "tab": leaf.tab,
            "links": leaf.links,
            "hasPlan": leaf.planned is not None,
        }
        planned, plan = leaf.planned, None
        if planned and (planned.first if wish.level is None else wish.level != THE_MAP):
            plan = plan_part(
                planned.plan(), wish.level or 0, theme_of(wish.dark), planned.links, planned.chosen
            )
        return {"plan": plan, "page": page}


def untitled(page: Page) -> tuple[str, str, Page]:
    """The text and the aside of a page's first heading, and the rest of it."""
    first, *rest = page
    if isinstance(first, Group):
        text, aside, inside = untitled(list(first.blocks))
        return text, aside, [*inside, *rest]
    assert isinstance(first, Heading)
    return first.text, first.aside, rest


def whole_number(word: str) -> int:
    if not (word.isascii() and word.isdigit() and len(word) < 10):
        raise PlainRefusal("There is no page at that address.")
    return int(word)


def route_kind(word: str) -> RouteKind:
    with user_errors():
        return cast(RouteKind, choose(word, get_args(RouteKind), "route"))


def apart(*addresses: str) -> int:
    """In hexes."""
    return distance(*(hex_at(*place) for place in map(parse_address, addresses) if place))


def hex_crumb(address: str) -> Crumb:
    return address, route("hex", address)


def tabs(routes: Mapping[str, str]) -> str:
    return str(Markup("").join(link(label, address) for label, address in routes.items()))


def when(status: Standing) -> str:
    plane = f" · {status.plane}" * (status.plane != MATERIAL)
    return str(tag("b", f"Day {status.day}") + f" · {status.date} · {status.weather}{plane}")


def today(status: Standing) -> str:
    hours = "" if status.hours_left is None else f", with {counted(status.hours_left, 'hour')} left"
    return f"Day {status.day}{hours} · {status.weather.lower()}"


def figures(*pairs: tuple[object, str]) -> Markup:
    """Numbers to be taken in at a glance. One that is None is left out."""
    shown = (tag("div", tag("b", value), label) for value, label in pairs if value is not None)
    return tag("div", *shown, class_="figures")


def stores(status: Standing, daily_food: int) -> list[tuple[object, str]]:
    return [
        (status.supplies, "supplies"),
        (status.supplies // daily_food if daily_food else None, "days of food"),
        (status.water, "water"),
        (None if status.purse is None else money(round(100 * status.purse)), ""),
    ]


def members(status: Standing) -> Part:
    rows = [
        (m.name, m.stress, m.hit_points, m.exhaustion or None, [*filter(None, (m.condition, *m.afflictions))])
        for m in status.members
    ]
    return table_of_values(("name", "stress", "hit points", "exhaustion", "condition"), rows)


def cost_of(way: Route) -> Markup:
    days = way.days if way.days == way.usual_days else f"{way.days}–{way.usual_days}"
    return figures(
        (way.miles, "miles"), (days, "day" if days == 1 else "days"), (way.supplies, "supplies to take")
    )
