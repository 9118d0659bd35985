"""The pages of the key: one for a map of usual size, and for a large map, one more for each sheet."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

import polars as pl
import polars.selectors as cs

from exports.books import regions, sections
from exports.books.days import journal, weather
from exports.books.entries import Entries, Row, named_anchor, site_anchor
from exports.books.regions import Region, regions_of
from exports.columns import with_blanks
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
from exports.files.memo import stamp_of_frame
from exports.view import FIRST_EVENING, View

FRONT_PAGE = "key"
ONE_PAGE_HEXES = 5_000
"""Past this, one page is slow to open and too long to print."""

SHEET_SIDE = 40
_Place = tuple[int, int]


class KeyPage(NamedTuple):
    blocks: Callable[[], list[Block]]
    grounds: Callable[[], object] | None = None
    """Gives all that the blocks are made from, where that is quicker than making them."""


class Key(NamedTuple):
    pages: dict[str, KeyPage]
    """By path, without a suffix."""
    homes: dict[str, str]
    """The page of each anchor, but for those of the front page and of regions."""

    def home_of(self, anchor: str, linked_from: str) -> str:
        return linked_from if anchor.startswith("region-") else self.homes.get(anchor, FRONT_PAGE)


def key_of(entries: Entries) -> Key:
    return _on_one_page(entries) if len(entries.hexes) <= ONE_PAGE_HEXES else _in_sheets(entries)


def _on_one_page(entries: Entries) -> Key:
    country = regions_of(entries, entries.hexes)
    middle = [*_sheet(entries, country, "", regions.empty_land)]
    met = sections.bestiary(entries, dict.fromkeys(sections.creatures_linked(middle), ()))
    index = sections.index(sections.names_on_the_map(entries, sections.in_regions(country)))
    letters: list[Block] = [Group("index", [*sections.lettered(index)])] if index else []
    return Key({FRONT_PAGE: KeyPage(partial(_front_page, entries, middle, met, letters))}, {})


def _in_sheets(entries: Entries) -> Key:
    """Only the sheets where places have pages describe their empty hexes."""
    view, back = entries.view, Paragraph([Link("top", entries.view.title)])
    hexes, sites = _by_sheet(entries.hexes), _by_sheet(view.sites)
    rumours = _by_sheet(_placed_by(view, view.rumours, "heard_at_id"))
    hooks = _by_sheet(_placed_by(view, view.sites.select(cs.ends_with("site_id")), "hook_site_id"))
    titles = {
        place: Link(f"sheet-{held['address'][0]}", f"{held['address'][0]} to {held['address'][-1]}")
        for place, held in hexes.items()
    }
    paths = _paths(hexes)
    paged: dict[_Place, list[str]] = defaultdict(list)
    for site_id, name in entries.file_names.items():
        paged[_sheet_at(entries.sites[site_id])].append(name)

    @cache
    def shared() -> object:
        """What one sheet may say of another."""
        named = view.sites.select("site_id", "name", "address")
        told = view.rumours.select(cs.by_name("site_id", "heard_at_id", require_all=False))
        colours = {biome: [look.colour, look.symbol] for biome, look in view.looks.items()}
        return view.title, stamp_of_frame(named), stamp_of_frame(told), colours, [*paths.values()]

    def sheet(place: _Place) -> list[Block]:
        suffix = titles[place].target.removeprefix("sheet")
        empty = regions.empty_land if place in paged or not view.places else lambda _: []
        written = _sheet(entries, regions_of(entries, hexes[place], suffix), suffix, empty)
        return [back, Heading(1, titles[place].text, titles[place].target), *written]

    def sheet_grounds(place: _Place) -> object:
        own = [stamp_of_frame(frames[place]) for frames in (hexes, sites, rumours, hooks) if place in frames]
        return shared(), own, paged.get(place), entries.has_pages, sorted(view.rewritten)

    pages = {paths[place]: KeyPage(partial(sheet, place), partial(sheet_grounds, place)) for place in hexes}
    homes = {title.target: paths[place] for place, title in titles.items()}
    homes |= homes_of_sites(entries)
    index = sections.by_letter(sections.names_on_the_map(entries, lambda row: titles[_sheet_at(row)].target))

    def letter(name: str) -> list[Block]:
        return [back, Group("index", [*sections.lettered(sections.index(index[name]), 1)])]

    letters = [Link(f"index-{name.lower()}", name) for name in index]
    for anchor, name in letters:
        homes[anchor] = f"{FRONT_PAGE}/{anchor}"
        pages[homes[anchor]] = KeyPage(partial(letter, name), lambda name=name: (shared(), index[name]))  # type: ignore[misc]
    middle = _section("Hexes", "hexes", [Group("index", [Items([[link] for link in titles.values()])])])
    front = partial(_front_page, entries, middle, [], [Paragraph(joined(letters, " · "))])
    return Key({FRONT_PAGE: KeyPage(front), **pages}, homes)


def _placed_by(view: View, rows: pl.DataFrame, column: str) -> pl.DataFrame:
    """With the col and row of the site that a column names."""
    places = view.sites.select("col", "row", pl.col("site_id").alias(column))
    return with_blanks(rows, column).cast({column: pl.String}).join(places, column, maintain_order="left")


def homes_of_sites(entries: Entries) -> dict[str, str]:
    """By anchor, the page of each site that is not on the front page."""
    if len(entries.hexes) <= ONE_PAGE_HEXES:
        return {}
    paths = _paths(_by_sheet(entries.hexes.select("col", "row", "address")))
    unmapped = {site["site_id"] for site in entries.unmapped_sites}
    mapped = (site for site_id, site in entries.sites.items() if site_id not in unmapped)
    return {site_anchor(site): paths[_sheet_at(site)] for site in mapped}


def _paths(sheets: dict[_Place, pl.DataFrame]) -> dict[_Place, str]:
    return {place: f"{FRONT_PAGE}/{hexes['address'][0]}" for place, hexes in sheets.items()}


def _sheet_at(row: Row) -> _Place:
    """Counted from 01.01, so that growing the map leaves every hex on its sheet."""
    return (row["col"] - 1) // SHEET_SIDE, (row["row"] - 1) // SHEET_SIDE


def _by_sheet(frame: pl.DataFrame) -> dict[_Place, pl.DataFrame]:
    across, down = _sheet_at({"col": pl.col("col"), "row": pl.col("row")})
    return {(col, row): rows for (col, row), rows in frame.group_by(across, down, maintain_order=True)}


def _front_page(entries: Entries, middle: list[Block], met: list[Block], index: list[Block]) -> list[Block]:
    view = entries.view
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
        *_section("Index", "index", index),
    ]
    return [_cover(entries, body), *body]


def _section(title: str, anchor: str, blocks: list[Block]) -> list[Block]:
    return [Heading(2, title, anchor), *blocks] if blocks else []


def _in_columns(blocks: list[Block]) -> list[Block]:
    return [Group("columns", blocks)] if blocks else []


def _cover(entries: Entries, body: list[Block]) -> Block:
    headings = (block for block in body if isinstance(block, Heading) and block.level == 2)
    links = [Link(FIRST_EVENING, "The first evening")] * entries.has_first_evening
    links += [Link(heading.anchor, heading.text) for heading in headings if heading.anchor]
    subtitle = [Paragraph([Aside(entries.view.subtitle)])] if entries.view.subtitle else []
    return Group("cover", [Heading(1, entries.view.title, "top"), *subtitle, Paragraph(joined(links, " · "))])


def _sheet(
    entries: Entries, country: list[Region], suffix: str, empty: Callable[[Region], list[Block]]
) -> Iterator[Block]:
    """Only a map of one page has encounter tables: a large one would need thousands."""
    written: list[Block] = [
        Group(
            "region",
            [
                region.heading,
                *regions.summary(entries, region),
                *([] if suffix else regions.encounters(entries, region)),
                *regions.keyed_hexes(entries, region),
                *empty(region),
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
