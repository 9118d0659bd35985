"""The chapters of the book, or those of an extract, in order."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from exports.books import regions, sections
from exports.books.days import journal, weather
from exports.books.entries import Entries, Row, creature_link, mention, named_anchor, site_anchor
from exports.books.map_sheets import sheets
from exports.books.pdf import maps
from exports.books.pdf.extract import Extract
from exports.books.pdf.parts import Cover, Figure, Look, Part
from exports.books.pdf.places import evening_part, place_part
from exports.books.pdf.typesetting import anchors_in, typeset
from exports.canvas.layout import Area
from exports.columns import within
from exports.document.model import (
    Block,
    Group,
    Heading,
    Line,
    Link,
    Paragraph,
    demoted,
    joined,
    labelled,
    ungrouped,
)
from exports.errors import ExportError
from exports.picture.drawing import MapPicture

Draw = Callable[..., MapPicture]
"""`draw`, given the view and the user's options."""

MOST_PLANS = 250
"""The typesetter needs some 7 MB of memory for each place that has its own pages."""

_TITLE_MM, _CAPTION_MM = 16, 14
_MOST_HOMES = 6


def book_pdf(entries: Entries, extract: Extract, look: Look, draw: Draw) -> bytes:
    book = _Book(entries, extract, look, draw)
    parts = book.parts()
    if not parts:
        raise ExportError("There is nothing to print in that part of the book.")
    sites = {address: [*map(mention, held)] for address, held in entries.sites_at.items()}
    cover = book.cover() if extract.is_a_book else None
    return typeset(parts, entries.view.title, cover, book.credits, look, sites)


def _chapter(title: str, blocks: Sequence[Block | Figure], columns: int = 2) -> list[Part]:
    return [Part(title, Heading(1, title, named_anchor("chapter", title)), blocks, columns)] if blocks else []


class _Book:
    def __init__(self, entries: Entries, extract: Extract, look: Look, draw: Draw) -> None:
        self.entries, self.view, self.extract = entries, entries.view, extract
        self.look, self.paper, self.draw = look, look.paper, draw
        self.sites = [site for site in entries.sites.values() if extract.holds(site)]
        self.sites.sort(key=lambda site: (site["col"], site["row"]))

    @cached_property
    def picture(self) -> MapPicture:
        return self.draw(area=self.extract.area)

    @cached_property
    def regions(self) -> list[regions.Region]:
        return regions.regions_of(self.entries, self.entries.hexes.filter(within(self.extract.area)))

    def cover(self) -> Cover:
        return Cover(self.view.subtitle, maps.cover(self.picture))

    @property
    def credits(self) -> list[str]:
        return [*filter(None, dict.fromkeys([self.view.credits, self.view.creature_credits]))]

    @cached_property
    def _paged(self) -> list[Row]:
        """Of too many, those nearest the middle."""
        left, top, right, bottom = self.extract.area
        paged = [site for site in self.sites if site["site_id"] in self.view.places]
        paged.sort(
            key=lambda site: (2 * site["col"] - left - right) ** 2 + (2 * site["row"] - top - bottom) ** 2
        )
        return sorted(paged[:MOST_PLANS], key=lambda site: (site["col"], site["row"]))

    def parts(self) -> list[Part]:
        chapters: dict[str, Callable[[], Iterable[Part]]] = {
            "evening": self._evening,
            "map": self._map,
            "regions": self._regions,
            "settlements": lambda: self._places("Settlements", sections.by_name(self._ranked(True))),
            "sites": lambda: self._places("Sites", self._ranked(False)),
            **{
                title.lower(): lambda title=title: _chapter(title, self.view.chapters[title])  # type: ignore[misc]
                for title in self.view.chapters
            },
            "journal": self._journal,
            "weather": lambda: _chapter("Weather", demoted([*weather(self.view)][1:]), 1),
            "creatures": self._creatures,
        }
        wanted = self.extract.sections_among([*chapters, "index"])
        parts = [part for name, make in chapters.items() if name in wanted for part in make()]
        if "index" in wanted:
            parts += self._index(anchors_in(parts))
        return parts

    def _ranked(self, settled: bool) -> list[Row]:
        return [site for site in self.sites if bool(site["rank"]) == settled]

    def _evening(self) -> Iterator[Part]:
        if opening := self.view.first_evening:
            yield evening_part(self.entries, self.entries.sites[opening.site_id], opening.place(), self.look)

    def _map(self) -> Iterator[Part]:
        width, height = self.paper.text_width, self.paper.text_height - _TITLE_MM
        yield from _chapter("The map", [maps.whole_page(self.picture.image, width, height)], 1)
        for area, hex_mm in sheets(self.extract.area, width, height - _CAPTION_MM):
            if held := self._regions_in(area):
                picture = self.draw(area=area, hex_pixels=round(hex_mm * maps.DOTS_A_MM), bare=True)
                figure = maps.sheet_figure(picture, width, height - _CAPTION_MM)
                shown = self.entries.hexes.filter(within(area))["address"]
                title = Heading(2, f"{shown[0]} to {shown[-1]}")
                yield Part("The map", title, [figure, Paragraph(labelled("Regions", *joined(held)))], 1)

    def _regions_in(self, area: Area) -> list[Link]:
        return [
            Link(region.anchor, region.name)
            for region in self.regions
            if any(area[0] <= each.col <= area[2] and area[1] <= each.row <= area[3] for each in region.hexes)
        ]

    @cached_property
    def _encounters(self) -> dict[str, list[Block]]:
        return {region.anchor: regions.encounters(self.entries, region) for region in self.regions}

    def _regions(self) -> list[Part]:
        entries = self.entries
        blocks: list[Block | Figure] = []
        if self.extract.is_whole:
            realms = sections.realms(entries)
            blocks += [
                *sections.overview(entries),
                *([Heading(2, "Realms")] if realms else []),
                *demoted(realms),
            ]
        for region in self.regions:
            keyed = [*regions.keyed_hexes(entries, region)]
            blocks += [
                region.heading._replace(level=2),
                maps.inset(self.picture, region, self.paper),
                *regions.summary(entries, region),
                *self._encounters[region.anchor],
                *([Heading(4, "Keyed hexes"), *keyed] if keyed else []),
                *regions.sights(region),
            ]
        return _chapter("Regions", blocks)

    def _places(self, title: str, sites: list[Row]) -> Iterator[Part]:
        """Those with no plan follow the list of them all."""
        entries, planned = self.entries, {site["site_id"] for site in self._paged}
        paged = [site for site in sites if site["site_id"] in planned]
        rest = (site for site in sites if site["site_id"] not in planned)
        brief = demoted(sections.site_entry(entries, site, False) for site in rest)
        listed: list[Block] = [sections.roll_call(sites)] if len(sites) > 1 and not self.extract.sites else []
        yield from _chapter(title, [*listed, *brief], 1 if title == "Settlements" and not brief else 2)
        for site in paged:
            yield place_part(entries, site, self.look, self.extract.is_a_book)

    def _journal(self) -> list[Part]:
        heard = sections.hearsay(self.entries)
        rumours = [Heading(2, "Rumours heard"), *demoted(heard)] if heard else []
        return _chapter("Journal", [*rumours, *self.view.journal, *journal(self.view)])

    def _creatures(self) -> list[Part]:
        homes: dict[str, list[Link]] = defaultdict(list)
        for site in self._paged:
            for name in () if site["rank"] else self.view.places[site["site_id"]].creatures:
                homes[name].append(Link(site_anchor(site), site["name"]))
        roaming = sections.creatures_linked(block for blocks in self._encounters.values() for block in blocks)
        townsfolk = {name for site in self._paged for name in self.view.places[site["site_id"]].creatures}
        lines: dict[str, Line] = {
            name: [*joined(homes[name][:_MOST_HOMES]), *[" and more"] * (len(homes[name]) > _MOST_HOMES)]
            for name in roaming | townsfolk
        }
        return _chapter("Creatures", demoted(sections.bestiary(self.entries, lines)), 3)

    def _index(self, anchors: set[str]) -> list[Part]:
        names = [*sections.names_on_the_map(self.entries, sections.in_regions(self.regions))]
        names += [
            (name, "", Link(site_anchor(site), site["address"]))
            for site in self._paged
            for name in dict.fromkeys(self.view.places[site["site_id"]].people)
        ]
        names += [(name, "creature", creature_link(name)._replace(text="")) for name in self.view.creatures()]
        names += [
            (block.text, "", Link(block.anchor, ""))
            for title, page in self.view.chapters.items()
            if named_anchor("chapter", title) in anchors
            for block in ungrouped(page)
            if isinstance(block, Heading) and block.anchor
        ]
        letters = sections.index(named for named in names if named[2].target in anchors)
        return _chapter("Index", [Group("index", [*sections.lettered(letters, 4)])] if letters else [], 4)
