"""What is said of each hex, site and realm, for the key, the atlas and Obsidian alike."""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple
from urllib.parse import quote

import polars as pl

from exports.columns import has_values, with_blanks
from exports.document.model import (
    Aside,
    Block,
    Group,
    Items,
    Line,
    Link,
    Paragraph,
    Span,
    counted,
    joined,
    labelled,
    paragraph_of,
    table_of,
)
from exports.view import View

Row = dict[str, Any]
PLACES = "places/"
"""The folder of the sites' pages. A link whose target starts with it leads to that file."""


class Fact(NamedTuple):
    label: str
    brief: str = "{}"
    """How a value reads where there is no room for the label."""


HEX_FACTS = {
    "variant_name": Fact("Terrain"),
    "landscape": Fact("Travel as", "travel as {}"),
    "region": Fact("Region"),
    "rivers": Fact("River"),
    "roads": Fact("Road"),
    "realm": Fact("Realm"),
    "danger": Fact("Danger"),
    "climate": Fact("Climate"),
    "elevation": Fact("Elevation (m)", "{} m"),
    "bioluminescence": Fact("Glow (1–100)", "glow {}"),
    "knowledge": Fact("Known"),
}
_LONGEST_NAME = 50
SITE_FIELDS = {
    "population": "People",
    "trade": "Trade",
    "inn": "Inn",
    "person": "Notable",
    "trouble": "Trouble",
    "level": "For level",
    "occupant": "Here",
    "secret": "Secret",
    "hook": "Hook",
}


class Entries:
    def __init__(self, view: View, paged: bool = False) -> None:
        """`paged` says that the sites' own pages are there to be linked to."""
        self.view, self.paged = view, paged
        self.hexes = _hexes(view)
        """The view's hexes in reading order, with every column of `HEX_FACTS` and their `summary`."""

        self.features = _features(view, self.hexes)
        """Each region, river and road: name, kind, hexes, and the address, col and row of its midst."""

        realms = self.hexes.select("address", "realm").unique("address", keep="first", maintain_order=True)
        sites = view.sites.select(pl.exclude("realm")).join(realms, "address", "left", maintain_order="left")
        self.sites: dict[str, Row] = {site["site_id"]: site for site in sites.iter_rows(named=True)}
        self.sites_at = _grouped(self.sites.values(), "address")
        self.sited = pl.Series(list(self.sites_at), dtype=pl.String).implode()
        """The addresses that hold a site."""

        self.unmapped_sites = [
            self.sites[i] for i in sites.join(realms, "address", "anti", maintain_order="left")["site_id"]
        ]
        """Those that a party knows of in a hex that it has not seen."""

        self.file_names = _file_names(site for site in self.sites.values() if site["site_id"] in view.places)
        """By site, for those that have a page and a plan: a name with no folder and no ending."""

        self._hooked_by = _grouped(self.sites.values(), "hook_site_id")
        self._sites_of = _grouped(self.sites.values(), "realm")

        self.rumours = view.rumours.to_dicts()
        self._rumours_of = _grouped(self.rumours, "site_id")
        self._rumours_in = _grouped(self.rumours, "heard_at_id")

        sizes = dict(self.hexes["realm"].drop_nulls().value_counts().iter_rows())
        told = {realm["realm"]: realm for realm in view.realms.iter_rows(named=True)}
        self.realms: dict[str, Row] = {
            name: {**told.get(name, {}), "realm": name, "hexes": sizes.get(name, 0)}
            for name in sorted({*told, *sizes})
        }

    @property
    def has_pages(self) -> bool:
        return self.paged

    @property
    def has_first_evening(self) -> bool:
        """Whether its page is there to be linked to."""
        return self.paged and self.view.first_evening is not None

    def site(self, site: Row, linked: bool = True) -> list[Block]:
        """All but the site's name, which its page puts in a heading. With `linked`, it leads to its rooms."""
        opening = [Paragraph([Aside(nature(site))]), *paragraph_of(site.get("approach"))]
        return [*opening, *self.site_facts(site, linked)]

    def site_facts(self, site: Row, linked: bool) -> list[Block]:
        fields = _fields(site, SITE_FIELDS)
        tellers = {rumour.get("heard_at_id"): None for rumour in self._rumours_of.get(site["site_id"], ())}
        references = {
            "Leads to": self._mentions([site.get("hook_site_id")]),
            "Led to from": self._mentions(s["site_id"] for s in self._hooked_by.get(site["site_id"], ())),
            "Rumoured in": self._mentions(tellers),
        }
        if linked and self.paged and (name := self.file_names.get(site["site_id"])):
            references["Inside"] = [
                Link(f"{PLACES}{name}.html", "plan and people" if site["rank"] else "plan and rooms")
            ]
        fields += [labelled(label, *joined(links)) for label, links in references.items() if links]
        return [Items(fields)] if fields else []

    def in_brief(self, site: Row) -> list[Block]:
        fields = _fields(site, ("trade", "inn", "trouble"))
        return [Paragraph([Aside(nature(site))]), *paragraph_of(site.get("approach")), Items(fields)]

    def realm(self, realm: Row) -> list[Block]:
        sites = self._sites_of.get(realm["realm"], [])
        settlements = sorted((site for site in sites if site["rank"]), key=lambda site: -site["rank"])
        capital: list[Span] = [*self._mentions([realm.get("capital_id")])]
        if not capital and realm.get("capital"):
            capital = [realm["capital"], ", beyond this map"]
        facts: dict[str, Line] = {
            "Capital": capital,
            "On this map": [counted(realm["hexes"], "hex", "hexes")],
            "Settlements": joined(map(mention, settlements)),
        }
        return [
            *paragraph_of(realm.get("description")),
            Items([labelled(label, *spans) for label, spans in facts.items() if spans]),
        ]

    def rumours_heard_in(self, site: Row) -> list[Row]:
        return self._rumours_in.get(site["site_id"], [])

    def rumour_table(self, rumours: list[Row]) -> Block:
        """A table to roll on, where the truth is known; otherwise, a record of what was heard."""
        columns: dict[str, list[Line]] = {
            "Rumour": [[rumour["text"]] for rumour in rumours],
            "Truth": [self.verdict(rumour) if rumour.get("truth") else [] for rumour in rumours],
            "Heard": [[f"day {rumour['day']}"] if rumour.get("day") else [] for rumour in rumours],
        }
        rolls = rolls_for(len(rumours)) if any(columns["Truth"]) else {}
        return Group("rumours", [table_of({**rolls, **columns})])

    def verdict(self, rumour: Row) -> Line:
        """Whether a rumour is true, and of which site it really tells."""
        verdict: list[Span] = [rumour["truth"].capitalize()] if rumour.get("truth") else []
        return joined([*verdict, *self._mentions([rumour.get("site_id")])], ": ")

    def _mentions(self, site_ids: Iterable[str | None]) -> list[Link]:
        return [mention(self.sites[site_id]) for site_id in site_ids if site_id in self.sites]


def _fields(site: Row, columns: Iterable[str]) -> list[Line]:
    return [
        labelled(SITE_FIELDS[column], f"{value:,}" if isinstance(value, int) else value)
        for column in columns
        if (value := site.get(column))
    ]


def nature(site: Row) -> str:
    """Such as "Town · capital of Arden" or "Ruin · Overgrown · hidden"."""
    capital = f"capital of {site['realm']}" if site["realm"] else "capital"
    parts = [
        site["kind"],
        site.get("variant_name"),
        site.get("capital") and capital,
        site.get("hidden") and "hidden",
    ]
    return " · ".join(dict.fromkeys(filter(None, parts)))


def mention(site: Row) -> Link:
    """A cross-reference that also works on paper."""
    return Link(site_anchor(site), f"{site['name']} ({site['address']})")


def realm_link(name: str) -> Link:
    return Link(realm_anchor(name), name)


def site_anchor(site: Row) -> str:
    return f"site-{quote(site['site_id'], safe='')}"


def hex_anchor(address: str) -> str:
    return f"hex-{address}"


def realm_anchor(name: str) -> str:
    return named_anchor("realm", name)


def creature_link(name: str) -> Link:
    return Link(named_anchor("creature", name), name)


def named_anchor(kind: str, name: str) -> str:
    return f"{kind}-{hashlib.sha256(name.encode()).hexdigest()[:10]}"


def sort_key(name: str) -> str:
    """Sorts "The Élan" with the other Es."""
    return unicodedata.normalize("NFKD", name).casefold().removeprefix("the ")


def _file_names(sites: Iterable[Row]) -> dict[str, str]:
    names, uses = {}, Counter[str]()
    for site in sites:
        words = re.findall(r"[^\W_]+", site["name"].lower().replace("'", ""))
        name = "-".join([site["address"], *words])[:_LONGEST_NAME]
        uses[name] += 1
        names[site["site_id"]] = name if uses[name] == 1 else f"{name}_{uses[name]}"
    return names


def rolls_for(rows: int) -> dict[str, list[Line]]:
    """A column that shares a real die's faces evenly among the rows; none for a single row."""
    sides = next((sides for sides in (6, 4, 8, 10, 12, 20) if sides % rows == 0), rows)
    each = sides // rows
    faces = [f"{last - each + 1}–{last}" if each > 1 else str(last) for last in range(each, sides + 1, each)]
    return {f"d{sides}": [[text] for text in faces]} if rows > 1 else {}


def _grouped(rows: Iterable[Row], column: str) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        if row.get(column) is not None:
            groups[row[column]].append(row)
    return dict(groups)


def _hexes(view: View) -> pl.DataFrame:
    hexes = view.hexes.select(pl.exclude("rivers", "roads"))
    for name, steps in {"rivers": view.rivers, "roads": view.roads}.items():
        if has_values(steps, "name"):
            names = _crossed(steps).group_by("hex_id").agg(pl.col("name").str.join(", ").alias(name))
            hexes = hexes.join(names, "hex_id", "left")
    hexes = with_blanks(hexes, *HEX_FACTS, "region_kind", "description", "note").sort("col", "row")
    finer = pl.col("variant_name", "landscape")
    hexes = hexes.with_columns(pl.when(finer != pl.col("biome")).then(finer))
    return hexes.with_columns(summary=summary_of(HEX_FACTS))


def summary_of(facts: Iterable[str]) -> pl.Expr:
    briefs = [pl.format(HEX_FACTS[column].brief, column) for column in facts]
    return pl.concat_str(briefs, separator=" · ", ignore_nulls=True)


def _crossed(steps: pl.DataFrame) -> pl.DataFrame:
    """Each hex of each named river or road."""
    ends = pl.concat([steps.select("hex_id", "name"), steps.select(hex_id="to_hex_id", name="name")])
    return ends.cast(pl.String).drop_nulls().unique().sort("name")


def _features(view: View, hexes: pl.DataFrame) -> list[Row]:
    places = hexes.select("hex_id", "address", "col", "row")
    lines = (
        places.join(_crossed(steps), "hex_id", maintain_order="left_right").with_columns(kind=pl.lit(kind))
        for kind, steps in {"river": view.rivers, "road": view.roads}.items()
    )
    regions = hexes.select(*places.columns, name="region", kind="region_kind").drop_nulls("name")
    col, row = pl.col("col"), pl.col("row")
    midst = ((col - col.mean()).abs() + (row - row.mean()).abs()).arg_min()
    named = pl.concat([regions, *lines], how="vertical_relaxed").group_by("name", "kind", maintain_order=True)
    return named.agg(pl.col("address", "col", "row").get(midst), hexes=pl.len()).to_dicts()
