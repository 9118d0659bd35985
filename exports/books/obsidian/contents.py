"""Our part of each note."""

from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from exports.books.days import journal
from exports.books.entries import (
    HEX_FACTS,
    Entries,
    Row,
    hex_anchor,
    mention,
    named_anchor,
    realm_anchor,
    realm_link,
    site_anchor,
)
from exports.document.model import (
    Aside,
    Block,
    Heading,
    Items,
    Line,
    Link,
    Paragraph,
    Span,
    joined,
    labelled,
    paragraph_of,
)
from exports.plans.drawing import draw_plan

PLAN = ".svg"
"""A link whose target ends so is a picture, to be shown in the note."""
PLANS = "Plans"
EVERY_HEX_UP_TO = 10_000
"""Obsidian is slow with many more notes, so on a larger map only a hex with something in it gets one."""

_STEPS = {"N": (0, -2), "NE": (1, -1), "SE": (1, 1), "S": (0, 2), "SW": (-1, 1), "NW": (-1, -1)}
"""In columns and half rows."""


class Page(NamedTuple):
    anchor: str
    folder: str
    title: str
    blocks: list[Block]
    distinction: str = ""
    """What to add to the title if another note has it."""


def pages(entries: Entries, wanted: set[str]) -> Iterator[Page]:
    """`wanted` are the anchors of notes that the GM has written in."""
    yield Page("world", "", entries.view.title, _home(entries))
    if days := [*journal(entries.view)]:
        yield Page("journal", "", "Travel journal", days[1:])
    if entries.view.journal:
        yield Page("dealings", "", "People and jobs", entries.view.journal)
    for title, blocks in entries.view.chapters.items():
        yield Page(named_anchor("chapter", title), "", title, blocks)
    for name, realm in entries.realms.items():
        yield Page(realm_anchor(name), "Realms", name, entries.realm(realm), "realm")
    for site in entries.sites.values():
        yield Page(site_anchor(site), "Sites", site["name"], _site(entries, site), site["address"])
    hexes = entries.hexes.with_columns(half_row=2 * pl.col("row") + (pl.col("col") % 2 == 0))
    addresses = {(col, half): address for col, half, address in hexes["col", "half_row", "address"].rows()}
    if len(hexes) > EVERY_HEX_UP_TO:
        kept = [*entries.sites_at, *(anchor.removeprefix(hex_anchor("")) for anchor in wanted)]
        hexes = hexes.filter(pl.col("address").is_in(kept) | pl.col("note").is_not_null())
    for row in hexes.iter_rows(named=True):
        yield Page(
            hex_anchor(row["address"]), "Hexes", f"Hex {row['address']}", _hex(entries, row, addresses)
        )


def _home(entries: Entries) -> list[Block]:
    lists: dict[str, list[Line]] = {
        "Chapters": [[Link(named_anchor("chapter", title), title)] for title in entries.view.chapters],
        "Realms": [[realm_link(name)] for name in entries.realms],
        "Settlements": [
            [mention(site), f", {site['kind']}"] for site in entries.sites.values() if site["rank"]
        ],
    }
    blocks: list[Block] = [Paragraph([Aside(entries.view.subtitle or entries.view.title)])]
    for title, lines in lists.items():
        blocks += [Heading(2, title), Items(lines)] if lines else []
    loose = [rumour for rumour in entries.rumours if rumour.get("heard_at_id") not in entries.sites]
    return blocks + _rumours(entries, loose)


def _site(entries: Entries, site: Row) -> list[Block]:
    places = [Link(hex_anchor(site["address"]), f"Hex {site['address']}")]
    places += [realm_link(site["realm"])] if site["realm"] else []
    where = Paragraph(labelled("Where", *joined(places)))
    blocks = [*entries.site(site, linked=False), where, *_rumours(entries, entries.rumours_heard_in(site))]
    if name := entries.file_names.get(site["site_id"]):
        place = entries.view.places[site["site_id"]]
        blocks += [Paragraph([Link(f"{name}{PLAN}", "Plan")]), *place.page, *paragraph_of(place.credits)]
    return blocks


def plan_files(entries: Entries, theme: str = "atlas") -> dict[str, bytes]:
    return {
        f"{PLANS}/{name}{PLAN}": draw_plan(entries.view.places[site_id].plan, theme).svg.encode()
        for site_id, name in entries.file_names.items()
    }


def _rumours(entries: Entries, rumours: list[Row]) -> list[Block]:
    # A list, because Obsidian re-spaces a table as soon as it is touched.
    told = ((rumour["text"], entries.verdict(rumour)) for rumour in rumours)
    lines: list[Line] = [[text, " (", *verdict, ")"] if verdict else [text] for text, verdict in told]
    return [Heading(2, "Rumours"), Items(lines)] if lines else []


def _hex(entries: Entries, row: Row, addresses: dict[tuple[int, int], str]) -> list[Block]:
    facts = [labelled("Biome", row["biome"])] + [
        labelled(fact.label, realm_link(row[column]) if column == "realm" else str(row[column]))
        for column, fact in HEX_FACTS.items()
        if row[column] is not None
    ]
    sites: list[Span] = [
        Link(site_anchor(site), site["name"]) for site in entries.sites_at.get(row["address"], ())
    ]
    neighbours: list[Span] = [
        Link(hex_anchor(address), f"{direction} {address}")
        for direction, (east, south) in _STEPS.items()
        if (address := addresses.get((row["col"] + east, row["half_row"] + south)))
    ]
    more = {"Note": [row["note"]] if row["note"] else [], "Sites": sites, "Next to": neighbours}
    facts += [labelled(label, *joined(spans)) for label, spans in more.items() if spans]
    return [*paragraph_of(row["description"]), Items(facts)]
