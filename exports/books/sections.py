"""The sections that the key and the book have alike."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby

from exports.books.entries import (
    Entries,
    Row,
    creature_link,
    mention,
    realm_anchor,
    realm_link,
    site_anchor,
    sort_key,
)
from exports.books.regions import Region
from exports.document.model import (
    Aside,
    Block,
    Group,
    Heading,
    Items,
    Line,
    Link,
    Paragraph,
    Swatch,
    Table,
    counted,
    labelled,
    spans_in,
    table_of,
)
from exports.view import CREDITS

Named = tuple[str, str, Link]
"""For the index: a name, what it is, and where to read of it."""


def overview(entries: Entries) -> list[Block]:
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
        "Each region lists its hexes by terrain, where 05.03–09 means rows 3 to 9 of column 5, "
        "and writes up those that hold something."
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
    return [
        Group("overview", [Group("text", introduction), Table(["Biome", "Hexes", "Share"], rows, (1, 2))])
    ]


def realms(entries: Entries) -> list[Block]:
    return [
        Group("realm", [Heading(3, name, realm_anchor(name)), *entries.realm(realm)])
        for name, realm in entries.realms.items()
    ]


def by_name(sites: Iterable[Row]) -> list[Row]:
    return sorted(sites, key=lambda site: sort_key(site["name"]))


def roll_call(sites: list[Row]) -> Table:
    return table_of(
        {
            "Hex": [[site["address"]] for site in sites],
            "Name": [[Link(site_anchor(site), site["name"])] for site in sites],
            "Kind": [[site["kind"]] for site in sites],
            "Level": [[str(site["level"])] if site.get("level") else [] for site in sites],
            "People": [[f"{site['population']:,}"] if site.get("population") else [] for site in sites],
            "Realm": [
                [realm_link(site["realm"])] if site["realm"] and site["rank"] else [] for site in sites
            ],
        }
    )


def site_entry(entries: Entries, site: Row, linked: bool = True) -> Block:
    """With the rumours that are told there."""
    heard = entries.rumours_heard_in(site)
    return Group(
        "site settlement" if site["rank"] else "site",
        [
            Heading(3, mention(site).text, site_anchor(site)),
            *entries.site(site, linked),
            *([entries.rumour_table(heard)] if heard else []),
        ],
    )


def hearsay(entries: Entries) -> list[Block]:
    """The rumours that belong to no settlement's own table."""
    loose = [rumour for rumour in entries.rumours if rumour.get("heard_at_id") not in entries.sites]
    loose.sort(key=lambda rumour: rumour["heard_at"] or "")
    return [
        Group(
            "table", [Heading(3, f"In {place}" if place else "On the road"), entries.rumour_table([*heard])]
        )
        for place, heard in groupby(loose, key=lambda rumour: rumour["heard_at"])
    ]


def creatures_linked(blocks: Iterable[Block]) -> set[str]:
    links = (span for span in spans_in(blocks) if isinstance(span, Link))
    return {link.text for link in links if link == creature_link(link.text)}


def bestiary(entries: Entries, homes: Mapping[str, Line]) -> list[Block]:
    """Of the creatures named, each with where it is found."""
    pages = entries.view.creatures() if homes else {}
    return [
        Group(
            "creature",
            [
                Heading(3, name, creature_link(name).target),
                *pages[name],
                *([Paragraph(labelled("Found at", *homes[name]))] if homes[name] else []),
            ],
        )
        for name in sorted(homes, key=sort_key)
        if name in pages
    ]


def in_regions(regions: Iterable[Region]) -> Callable[[Row], str]:
    """Gives the anchor of the region in which a row's address lies."""
    anchors = {each.address: region.anchor for region in regions for each in region.hexes}
    return lambda row: anchors.get(row["address"], "")


def names_on_the_map(entries: Entries, anchor_of: Callable[[Row], str]) -> Iterator[Named]:
    for site in entries.sites.values():
        yield site["name"], site["kind"], Link(site_anchor(site), site["address"])
    for row in entries.features:
        yield row["name"], row["kind"], Link(anchor_of(row), row["address"])
    for name in entries.realms:
        yield name, "", Link(realm_anchor(name), "realm")


def by_letter(names: Iterable[Named]) -> dict[str, list[Named]]:
    letters: dict[str, list[Named]] = defaultdict(list)
    for named in names:
        initial = sort_key(named[0])[:1]
        letters[initial.upper() if "a" <= initial <= "z" else "Other"].append(named)
    return dict(sorted(letters.items(), key=lambda item: (len(item[0]), item[0])))


def index(names: Iterable[Named]) -> dict[str, list[Line]]:
    return {
        letter: [
            [name, " ", Aside(kind.lower()), " ", link] if kind else [name, " ", link]
            for name, kind, link in held
        ]
        for letter, held in by_letter(sorted(names, key=lambda named: sort_key(named[0]))).items()
    }


def lettered(letters: Mapping[str, list[Line]], level: int = 3) -> Iterator[Block]:
    for letter, lines in letters.items():
        yield Heading(level, letter, f"index-{letter.lower()}")
        yield Items(lines)
