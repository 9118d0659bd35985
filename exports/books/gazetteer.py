"""The pages of the key: one for a map of usual size, and for a large map, one more for each sheet."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import groupby

import polars as pl

from exports.books.days import journal, weather
from exports.books.entries import Entries, Row, hex_anchor, mention, realm_anchor, realm_link, site_anchor
from exports.document.model import (
    Aside,
    Block,
    Group,
    Heading,
    Items,
    Line,
    Link,
    Paragraph,
    Strong,
    Swatch,
    Table,
    counted,
    joined,
    labelled,
    table_of,
)
from exports.view import CREDITS

FRONT_PAGE = "key"
ONE_PAGE_HEXES = 5_000
"""Past this, one page is slow to open and too long to print."""

SHEET_SIDE = 40

_Names = dict[str, list[Line]]


def pages(entries: Entries) -> dict[str, list[Block]]:
    """Each page's blocks, by its path without a suffix."""
    linked = {feature["address"] for feature in entries.features}
    index = _index(entries)
    others: dict[str, list[Block]] = {}
    if len(entries.hexes) <= ONE_PAGE_HEXES:
        middle = [*_sheet(entries, entries.hexes, list(entries.sites.values()), linked, "")]
        end = _section("Index", "index", [Group("index", [*_letters(index)])] if index else [])
    else:
        sheets = dict(_sheets(entries, linked))
        letters = {f"index-{letter.lower()}": [*_letters({letter: index[letter]}, 1)] for letter in index}
        middle = _section("Hexes", "hexes", [Group("index", [Items([[link] for link in _titles(sheets)])])])
        end = _section("Index", "index", [Paragraph(joined(_titles(letters), " · "))])
        back = Paragraph([Link("top", entries.view.title)])
        others = {f"{FRONT_PAGE}/{name}": [back, *blocks] for name, blocks in sheets.items()}
        others |= {f"{FRONT_PAGE}/{name}": [back, Group("index", blocks)] for name, blocks in letters.items()}
    body = [
        *_overview(entries),
        *_realms(entries),
        *middle,
        *_section("In unmapped land", "unmapped", _site_entries(entries, entries.unmapped_sites)),
        *_hearsay(entries),
        *entries.view.journal,
        *journal(entries.view),
        *weather(entries.view),
        *end,
    ]
    return {FRONT_PAGE: [_cover(entries, body), *body], **others}


def _section(title: str, anchor: str, blocks: list[Block]) -> list[Block]:
    return [Heading(2, title, anchor), *blocks] if blocks else []


def _titles(sections: dict[str, list[Block]]) -> list[Link]:
    firsts = (blocks[0] for blocks in sections.values())
    return [Link(first.anchor, first.text) for first in firsts if isinstance(first, Heading)]


def _cover(entries: Entries, body: list[Block]) -> Block:
    headings = (block for block in body if isinstance(block, Heading) and block.level == 2)
    contents = Paragraph(joined([Link(heading.anchor, heading.text) for heading in headings], " · "))
    subtitle = [Paragraph([Aside(entries.view.subtitle)])] if entries.view.subtitle else []
    return Group("cover", [Heading(1, entries.view.title, "top"), *subtitle, contents])


def _overview(entries: Entries) -> list[Block]:
    view, hexes = entries.view, entries.hexes
    settled = sum(site["rank"] > 0 for site in entries.sites.values())
    things = {"realm": len(entries.realms), "settlement": settled, "wild site": len(entries.sites) - settled}
    counts = [counted(len(hexes), "hex", "hexes"), *(counted(n, thing) for thing, n in things.items() if n)]
    listed = " and ".join(filter(None, [", ".join(counts[:-1]), counts[-1]]))
    biomes = hexes.group_by("biome").len().sort("len", "biome", descending=[True, False])
    rows: list[list[Line]] = [
        [[Swatch(view.looks[biome].colour, biome)], [f"{count:,}"], [f"{100 * count / len(hexes):.1f}%"]]
        for biome, count in biomes.iter_rows()
    ]
    guide = (
        "A hex is six miles across. Its address gives its column, then its row, counted from the top left. "
        "Entries run down each column in turn, and every site is written up under its hex."
    )
    about = [
        labelled(name.replace("_", " ").capitalize(), text)
        for name, text in view.provenance.items()
        if name != CREDITS
    ]
    introduction: list[Block] = [
        Paragraph([f"This map has {listed}."]),
        Paragraph([guide]),
        *([Items(about)] if about else []),
    ]
    terrain = Table(["Biome", "Hexes", "Share"], rows)
    return _section("Overview", "overview", [Group("overview", [Group("text", introduction), terrain])])


def _realms(entries: Entries) -> list[Block]:
    realms = [
        Group("realm", [Heading(3, name, realm_anchor(name)), *entries.realm(realm)])
        for name, realm in entries.realms.items()
    ]
    return _section("Realms", "realms", [Group("columns", realms)] if realms else [])


def _sheets(entries: Entries, linked: Collection[str]) -> Iterator[tuple[str, list[Block]]]:
    # Counted from 01.01, so that growing the map leaves every hex on its sheet.
    places = ((pl.col("col", "row") - 1) // SHEET_SIDE).name.prefix("sheet_")
    sheets = entries.hexes.with_columns(places).group_by("sheet_col", "sheet_row", maintain_order=True)
    sites = defaultdict(list)
    for site in entries.sites.values():
        sites[(site["col"] - 1) // SHEET_SIDE, (site["row"] - 1) // SHEET_SIDE].append(site)
    for place, hexes in sheets:
        first, last = hexes["address"][0], hexes["address"][-1]
        title = Heading(1, f"{first} to {last}", f"sheet-{first}")
        yield first, [title, *_sheet(entries, hexes, sites[place], linked, f"-{first}")]


def _sheet(
    entries: Entries, hexes: pl.DataFrame, sites: list[Row], linked: Collection[str], suffix: str
) -> Iterator[Block]:
    settlements = sorted((site for site in sites if site["rank"]), key=lambda site: _sort_key(site["name"]))
    yield from _section(
        "Settlements", f"settlements{suffix}", [_roll_call(settlements)] if settlements else []
    )
    written = [*_hex_entries(entries, hexes, linked)]
    yield from _section("Hexes", f"hexes{suffix}", [Group("columns", written)] if written else [])
    tables: list[Block] = [
        Group("table", [Heading(3, mention(site).text), entries.rumour_table(rumours)])
        for site in settlements
        if (rumours := entries.rumours_heard_in(site))
    ]
    yield from _section("Rumours", f"rumours{suffix}", tables)


def _roll_call(settlements: list[Row]) -> Table:
    return table_of(
        {
            "Name": [[Link(site_anchor(site), site["name"])] for site in settlements],
            "Hex": [[site["address"]] for site in settlements],
            "Kind": [[site["kind"]] for site in settlements],
            "People": [[f"{site['population']:,}"] if site.get("population") else [] for site in settlements],
            "Realm": [[realm_link(site["realm"])] if site["realm"] else [] for site in settlements],
        }
    )


def _hex_entries(entries: Entries, hexes: pl.DataFrame, linked: Collection[str]) -> Iterator[Block]:
    columns = hexes.select("address", "biome", "summary", "description", "note")
    for address, biome, summary, description, note in columns.iter_rows():
        line: Line = [Strong(f"{address} {biome}."), f" {description} " if description else " "]
        anchor = hex_anchor(address) if address in linked else ""
        yield Paragraph([*line, Aside(summary)] if summary else line, anchor)
        if note:
            yield Group("note", [Paragraph(labelled("Note", note))])
        if address in entries.sites_at:
            yield from _site_entries(entries, entries.sites_at[address])


def _site_entries(entries: Entries, sites: list[Row]) -> list[Block]:
    return [
        Group(
            "site settlement" if site["rank"] else "site",
            [Heading(3, mention(site).text, site_anchor(site)), *entries.site(site)],
        )
        for site in sites
    ]


def _hearsay(entries: Entries) -> list[Block]:
    """The rumours that belong to no settlement's own table."""
    loose = [rumour for rumour in entries.rumours if rumour.get("heard_at_id") not in entries.sites]
    loose.sort(key=lambda rumour: rumour["heard_at"] or "")
    tables: list[Block] = [
        Group(
            "table", [Heading(3, f"In {place}" if place else "On the road"), entries.rumour_table([*heard])]
        )
        for place, heard in groupby(loose, key=lambda rumour: rumour["heard_at"])
    ]
    return _section("Rumours heard", "hearsay", tables)


def _index(entries: Entries) -> _Names:
    names: list[tuple[str, Link, str]] = [
        *(
            (site["name"], Link(site_anchor(site), site["address"]), site["kind"])
            for site in entries.sites.values()
        ),
        *(
            (row["name"], Link(hex_anchor(row["address"]), row["address"]), row["kind"])
            for row in entries.features
        ),
        *((name, Link(realm_anchor(name), "realm"), "") for name in entries.realms),
    ]
    letters: _Names = defaultdict(list)
    keys = sorted((_sort_key(name), place) for place, (name, _, _) in enumerate(names))
    for key, place in keys:
        name, link, kind = names[place]
        letter = key[0].upper() if "a" <= key[:1] <= "z" else "Other"
        gloss: Line = [Aside(kind.lower()), " "] if kind else []
        letters[letter].append([name, " ", *gloss, link])
    return dict(sorted(letters.items(), key=lambda item: (len(item[0]), item[0])))


def _letters(index: _Names, level: int = 3) -> Iterator[Block]:
    for letter, lines in index.items():
        yield Heading(level, letter, f"index-{letter.lower()}")
        yield Items(lines)


def _sort_key(name: str) -> str:
    """Sorts "The Élan" with the other Es."""
    return unicodedata.normalize("NFKD", name).casefold().removeprefix("the ")
