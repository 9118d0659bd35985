"""The map region by region. Hexes that hold something are keyed, and the rest are summed up."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import polars as pl

from exports.books.entries import (
    HEX_FACTS,
    Entries,
    hex_anchor,
    named_anchor,
    nature,
    realm_link,
    rolls_for,
    site_anchor,
    sort_key,
    summary_of,
)
from exports.document.model import (
    Aside,
    Block,
    Group,
    Heading,
    Items,
    Line,
    Link,
    Paragraph,
    Span,
    Strong,
    Swatch,
    counted,
    joined,
    labelled,
    table_of,
)

_WATER = ("sea", "lake")
_FURTHEST_OUTLIER = 4
_BLOCK_SIDE = 10
_LEAST_FOR_A_SECOND_TABLE = 12
_HEXES_FOR_SIGHTS = {12: 60, 8: 30, 6: 0}
"""The die of a region's table of sights, and how many empty hexes call for it."""

Place = tuple[int, int]


class Hex(NamedTuple):
    col: int
    row: int
    address: str
    biome: str
    region: str | None
    region_kind: str | None
    danger: str | None
    realm: str | None
    climate: str | None
    elevation: int | None
    rivers: str | None
    roads: str | None
    summary: str
    description: str | None
    note: str | None
    water: bool
    keyed: bool


class Region(NamedTuple):
    """A named stretch of country with the unnamed hexes beside it, or else a block of the map."""

    name: str
    kind: str
    anchor: str
    hexes: list[Hex]

    @property
    def heading(self) -> Heading:
        size = counted(len(self.hexes), "hex", "hexes")
        return Heading(3, self.name, self.anchor, ", ".join(filter(None, [self.kind, size])))


def regions_of(entries: Entries, hexes: pl.DataFrame, suffix: str = "") -> list[Region]:
    """Of some of the entries' hexes: the land by name, then the water. `suffix` ends each anchor."""
    view = entries.view
    wet = [biome for biome, look in view.looks.items() if look.symbol in _WATER]
    holds = pl.col("address").is_in(entries.sited) | pl.col("hex_id").is_in(list(view.rewritten))
    marked = hexes.with_columns(
        summary=summary_of(name for name in HEX_FACTS if name not in ("region", "climate")),
        water=pl.col("biome").cast(pl.String).is_in(wet),
        keyed=holds | pl.col("note").is_not_null(),
    )
    at = {(row[0], row[1]): Hex._make(row) for row in marked.select(Hex._fields).iter_rows()}
    owners, members = _owners(at), defaultdict[tuple[str, str], list[Hex]](list)
    few_left = len(at) - len(owners) <= _BLOCK_SIDE**2
    for place, each in at.items():
        named = owners.get(place)
        block = "" if few_left else f"{(each.col - 1) // _BLOCK_SIDE} {(each.row - 1) // _BLOCK_SIDE}"
        members[(named.region or "", named.region_kind or "") if named else ("", block)].append(each)
    regions = [
        Region(
            name or _span(held, few_left),
            kind * bool(name),
            named_anchor("region", name + kind) + suffix,
            held,
        )
        for (name, kind), held in members.items()
    ]
    return sorted(regions, key=lambda region: (region.kind in _WATER, sort_key(region.name)))


def _span(hexes: list[Hex], alone: bool) -> str:
    return "Unnamed country" if alone else f"Round {hexes[len(hexes) // 2].address}"


def _owners(at: dict[Place, Hex]) -> dict[Place, Hex]:
    """For each hex, the nearest that has a region's name. Land looks to land first, and water to water."""
    owners = {place: each for place, each in at.items() if each.region}
    left = [place for place in at if place not in owners]
    if len(left) > 2 * len(owners):
        # Where names are few, as on a classic map, each would swallow far more than it means.
        return owners
    for choosy in [True] * _FURTHEST_OUTLIER + [False] * _FURTHEST_OUTLIER:
        found = {}
        for place in left:
            for owner in filter(None, map(owners.get, _neighbours(*place))):
                if not choosy or owner.water == at[place].water:
                    found[place] = owner
                    break
        owners |= found
        left = [place for place in left if place not in found]
    return owners


def _neighbours(col: int, row: int) -> tuple[Place, ...]:
    other = row + 1 if col % 2 == 0 else row - 1
    return (col, row - 1), (col, row + 1), (col - 1, row), (col + 1, row), (col - 1, other), (col + 1, other)


def summary(entries: Entries, region: Region) -> list[Block]:
    """What the region is like, and the terrain and danger of each of its hexes."""
    hexes = region.hexes
    heights = [each.elevation for each in hexes if each.elevation is not None and not each.water]
    facts: dict[str, Iterable[Span]] = {
        "Realms": map(realm_link, _commonest(each.realm for each in hexes)),
        "Climate": _commonest(each.climate for each in hexes),
        "Height": [f"{min(heights):,} to {max(heights):,} m"] if len(set(heights)) > 1 else [],
        "Rivers": _names(each.rivers for each in hexes),
        "Roads": _names(each.roads for each in hexes),
    }
    lines = [labelled(label, *spans) for label, values in facts.items() if (spans := joined(values))]
    biomes = _by(hexes, lambda each: each.biome)
    columns: dict[str, list[Line]] = {
        "Terrain": [[Swatch(entries.view.looks[biome].colour, biome)] for biome in biomes],
        "Hexes": [_addresses(alike) for alike in biomes.values()],
    }
    return [*([Items(lines)] if lines else []), Group("terrain", [table_of(columns)])]


def _commonest(values: Iterable[str | None]) -> list[str]:
    return [value for value, _ in Counter(filter(None, values)).most_common()]


def _names(lists: Iterable[str | None]) -> list[str]:
    return sorted({name for names in filter(None, lists) for name in names.split(", ")})


def _by(hexes: list[Hex], value: Callable[[Hex], str]) -> dict[str, list[Hex]]:
    """The largest group first."""
    groups = defaultdict(list)
    for each in hexes:
        groups[value(each)].append(each)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def _addresses(hexes: list[Hex]) -> Line:
    line: list[Span] = []
    for danger, alike in _by(hexes, lambda each: each.danger or "").items():
        line += [Strong(f"{danger}:"), " "] if danger else []
        line.append(", ".join(_runs(alike)) + ". ")
    return line


def _runs(hexes: list[Hex]) -> Iterator[str]:
    """Such as "05.03–09", for the hexes that follow each other down a column."""
    for _, run in groupby(enumerate(hexes), lambda pair: (pair[1].col, pair[1].row - pair[0])):
        first, *rest = (each.address for _, each in run)
        yield f"{first}–{rest[-1].rpartition('.')[2]}" if rest else first


def encounters(entries: Entries, region: Region) -> list[Block]:
    """The table of a typical hex of the commonest terrain, and of the next if there is much of it."""
    table_at = entries.view.encounters
    blocks: list[Block] = []
    for place, (biome, alike) in enumerate([*_by(region.hexes, lambda each: each.biome).items()][:2]):
        if table_at and (place == 0 or len(alike) >= _LEAST_FOR_A_SECOND_TABLE):
            usual = next(iter(_by(alike, lambda each: each.danger or "").values()))
            plain = [each for each in usual if not (each.keyed or each.roads)] or usual
            if table := table_at(*plain[len(plain) // 2][:2]):
                blocks.append(Group("table encounters", [Heading(4, f"Encounters: {biome}"), *table]))
    return blocks


def keyed_hexes(entries: Entries, region: Region) -> Iterator[Block]:
    for each in region.hexes:
        if each.keyed:
            sites: list[Line] = [
                [Link(site_anchor(site), site["name"]), " ", Aside(_in_a_word(site))]
                for site in entries.sites_at.get(each.address, ())
            ]
            note = [Group("note", [Paragraph(labelled("Note", each.note))])] if each.note else []
            written = Paragraph(_line(each), hex_anchor(each.address))
            yield Group("keyed", [written, *note, *([Group("leads", [Items(sites)])] if sites else [])])


def _in_a_word(site: dict[str, object]) -> str:
    return nature(site) + (f" · level {site['level']}" if site.get("level") else "")


def _line(each: Hex) -> Line:
    line: Line = [
        Strong(f"{each.address} {each.biome}."),
        f" {each.description} " if each.description else " ",
    ]
    return [*line, Aside(each.summary)] if each.summary else line


def empty_land(region: Region) -> list[Block]:
    """Every other hex of dry land, for a screen, where it can be folded away."""
    lines = [Paragraph(_line(each)) for each in region.hexes if not (each.keyed or each.water)]
    caption = Paragraph([Aside(counted(len(lines), "other hex", "other hexes"))])
    return [Group("folded", [caption, *lines])] if lines else []


def sights(region: Region) -> list[Block]:
    """A few of the empty hexes, to stand for them all."""
    empty = [each for each in region.hexes if each.description and not each.keyed]
    empty = [each for each in empty if not each.water] if region.kind not in _WATER else empty
    if not empty:
        return []
    most = next(die for die, least in _HEXES_FOR_SIGHTS.items() if len(empty) >= least)
    count = min(len(empty), 4 if region.kind in _WATER else most)
    shown = [empty[place * len(empty) // count] for place in range(count)]
    seen: list[Line] = [[each.description or "", " ", Aside(each.address)] for each in shown]
    return [Heading(4, "In an empty hex"), table_of({**rolls_for(count), "Seen": seen})]
