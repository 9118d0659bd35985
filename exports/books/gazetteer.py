"""The pages of the key: one for a map of usual size, and for a large map, one more for each sheet."""

from collections.abc import Iterator

import polars as pl

from exports.books import regions, sections
from exports.books.days import journal, weather
from exports.books.entries import Entries, Row, named_anchor
from exports.books.regions import Region, regions_of
from exports.document.model import (
    Aside,
    Block,
    Group,
    Heading,
    Items,
    Link,
    Paragraph,
    demoted,
    joined,
    paragraph_of,
)
from exports.view import FIRST_EVENING

FRONT_PAGE = "key"
ONE_PAGE_HEXES = 5_000
"""Past this, one page is slow to open and too long to print."""

SHEET_SIDE = 40


def pages(entries: Entries) -> dict[str, list[Block]]:
    """Each page's blocks, by its path without a suffix."""
    view = entries.view
    others: dict[str, list[Block]] = {}
    if len(entries.hexes) <= ONE_PAGE_HEXES:
        country = regions_of(entries, entries.hexes)
        middle = [*_sheet(entries, country, "")]
        index = sections.index(sections.names_on_the_map(entries, country))
        met = sections.bestiary(entries, dict.fromkeys(sections.creatures_linked(middle), ()))
        end = _section("Index", "index", [Group("index", [*sections.lettered(index)])] if index else [])
    else:
        parts, met = dict(_sheets(entries)), []
        sheets = {
            first: [Heading(1, f"{first} to {last}", f"sheet-{first}"), *_sheet(entries, held, f"-{first}")]
            for (first, last), held in parts.items()
        }
        everywhere = (region for held in parts.values() for region in held)
        index = sections.index(sections.names_on_the_map(entries, everywhere))
        letters = {f"index-{each.lower()}": [*sections.lettered({each: index[each]}, 1)] for each in index}
        middle = _section("Hexes", "hexes", [Group("index", [Items([[link] for link in _titles(sheets)])])])
        end = _section("Index", "index", [Paragraph(joined(_titles(letters), " · "))])
        back = Paragraph([Link("top", view.title)])
        others = {f"{FRONT_PAGE}/{name}": [back, *blocks] for name, blocks in sheets.items()}
        others |= {f"{FRONT_PAGE}/{name}": [back, Group("index", blocks)] for name, blocks in letters.items()}
    body = [
        *_section("Overview", "overview", sections.overview(entries)),
        *_section("Realms", "realms", _in_columns(sections.realms(entries))),
        *middle,
        *_section("In unmapped land", "unmapped", _site_entries(entries, entries.unmapped_sites)),
        *(
            block
            for title, page in view.chapters.items()
            for block in _section(title, named_anchor("chapter", title), _in_columns(demoted(page)))
        ),
        *_section("Rumours heard", "hearsay", sections.hearsay(entries)),
        *view.journal,
        *journal(view),
        *weather(view),
        *_section(
            "Creatures", "creatures", _in_columns(met and [*met, *paragraph_of(view.creature_credits)])
        ),
        *end,
    ]
    return {FRONT_PAGE: [_cover(entries, body), *body], **others}


def _section(title: str, anchor: str, blocks: list[Block]) -> list[Block]:
    return [Heading(2, title, anchor), *blocks] if blocks else []


def _in_columns(blocks: list[Block]) -> list[Block]:
    return [Group("columns", blocks)] if blocks else []


def _titles(parts: dict[str, list[Block]]) -> list[Link]:
    firsts = (blocks[0] for blocks in parts.values())
    return [Link(first.anchor, first.text) for first in firsts if isinstance(first, Heading)]


def _cover(entries: Entries, body: list[Block]) -> Block:
    headings = (block for block in body if isinstance(block, Heading) and block.level == 2)
    links = [Link(FIRST_EVENING, "The first evening")] * entries.has_first_evening
    links += [Link(heading.anchor, heading.text) for heading in headings if heading.anchor]
    subtitle = [Paragraph([Aside(entries.view.subtitle)])] if entries.view.subtitle else []
    return Group("cover", [Heading(1, entries.view.title, "top"), *subtitle, Paragraph(joined(links, " · "))])


def _sheets(entries: Entries) -> Iterator[tuple[tuple[str, str], list[Region]]]:
    """The first and last address of each, and its regions."""
    # Counted from 01.01, so that growing the map leaves every hex on its sheet.
    places = ((pl.col("col", "row") - 1) // SHEET_SIDE).name.prefix("sheet_")
    for _, hexes in entries.hexes.with_columns(places).group_by(
        "sheet_col", "sheet_row", maintain_order=True
    ):
        first, last = hexes["address"][0], hexes["address"][-1]
        yield (first, last), regions_of(entries, hexes, f"-{first}")


def _sheet(entries: Entries, country: list[Region], suffix: str) -> Iterator[Block]:
    """Only a map of one page has encounter tables: a large one would need thousands."""
    written: list[Block] = [
        Group(
            "region",
            [
                region.heading,
                *regions.summary(entries, region),
                *([] if suffix else regions.encounters(entries, region)),
                *regions.keyed_hexes(entries, region),
                *regions.empty_land(region),
            ],
        )
        for region in country
    ]
    names = [Link(region.anchor, region.name) for region in country]
    contents = [Group("contents", [Paragraph(joined(names, " · "))])] * (len(names) > 1)
    yield from _section("Regions", f"regions{suffix}", [*contents, *_in_columns(written)])
    keyed = sorted(each for region in country for each in region.hexes if each.keyed)
    sites = [site for each in keyed for site in entries.sites_at.get(each.address, ())]
    if settlements := sections.by_name(site for site in sites if site["rank"]):
        listed = [sections.roll_call(settlements), *_site_entries(entries, settlements)]
        yield from _section("Settlements", f"settlements{suffix}", listed)
    wild = _site_entries(entries, [site for site in sites if not site["rank"]])
    yield from _section("Sites", f"sites{suffix}", wild)


def _site_entries(entries: Entries, sites: list[Row]) -> list[Block]:
    return _in_columns([sections.site_entry(entries, site) for site in sites])
