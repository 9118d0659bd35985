"""An entry for each site and chapter, in pages that a pin can open."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from exports.books.entries import Entries, Row, site_anchor
from exports.document.html import as_html
from exports.document.model import (
    Block,
    Group,
    Heading,
    Link,
    Page,
    Paragraph,
    joined,
    labelled,
    paragraph_of,
)
from exports.plans.towns.model import TownPlan
from exports.style.palette import TONES
from exports.tabletops.foundry.naming import Document, Names
from exports.view import Place

OVERVIEW = "overview"
_LINK = re.compile(r'<a href="([^"]*)">([^<]*)</a>')
_ENRICHED = re.compile(r"@(?=\w+\[)|\[(?=\[)")
"""What Foundry would turn into a link or a roll."""
_RULED = "margin:.5em 0;padding-left:.7em;border-left:3px solid"
_STYLE = {
    "aloud": f"{_RULED} {TONES['aloud']};font-style:italic",
    "secret": f"{_RULED} {TONES['secret']}",
    "warning": f"{_RULED} {TONES['warning']}",
    "aside": "font-weight:400;font-size:.7em",
}


class Leaf(NamedTuple):
    key: str | int
    """The number on the plan, for a page that has one."""
    title: str
    blocks: Page


class Journal:
    def __init__(self, entries: Entries, names: Names, sites: Iterable[Row]) -> None:
        self._entries, self._names = entries, names
        self._targets = {site_anchor(site): f"JournalEntry.{self.entry_id(site)}" for site in sites}

    def entry_id(self, site: Row) -> str:
        return self._names.id_of("entry", site["site_id"])

    def page_id(self, site: Row, key: str | int) -> str:
        return self._names.id_of("page", site["site_id"], key)

    def site_entry(self, site: Row, leaves: Sequence[Leaf], scenes: Sequence[Document]) -> Document:
        links = [Link(f"Scene.{scene['_id']}", scene["name"]) for scene in scenes]
        opening = self._entries.site(site, linked=False)
        opening += [Paragraph(labelled("Scenes", *joined(links)))] if links else []
        first, *rest = leaves or [Leaf(OVERVIEW, "Overview", [])]
        pages = [first._replace(blocks=[*opening, *first.blocks]), *rest]
        title = f"{site['name']} ({site['address']})"
        return self.entry(site["site_id"], title, pages, {link.target: link.target for link in links})

    def entry(self, key: str, title: str, leaves: Iterable[Leaf], more: Mapping[str, str] = {}) -> Document:
        pages = [
            self._names.document(
                leaf.title,
                *("page", key, leaf.key),
                type="text",
                text={"format": 1, "content": self._html(leaf.blocks, more)},
                sort=order,
            )
            for order, leaf in enumerate(leaves)
        ]
        return self._names.document(title, "entry", key, pages=pages, ownership={"default": 0})

    def _html(self, blocks: Page, more: Mapping[str, str]) -> str:
        def link(found: re.Match[str]) -> str:
            words = found[2].replace("{", "(").replace("}", ")")
            return f"@UUID[{found[1]}]{{{words}}}" if found[1] else found[2]

        html = str(as_html(blocks, lambda target: self._targets.get(target) or more.get(target, ""), _STYLE))
        # The word joiner cannot be seen.
        return _LINK.sub(link, _ENRICHED.sub("\\g<0>\u2060", html))


def leaves_of(place: Place) -> list[Leaf]:
    """The overview, then each section, then what is said of each number on the plan."""
    leaves = [Leaf(OVERVIEW, "Overview", [])]
    numbered: dict[int, Leaf] = {}
    for block in place.page:
        if isinstance(block, Heading) and block.level == 2:
            leaves.append(Leaf(f"section {block.text}", block.text, paragraph_of(block.aside)))
        elif (heading := _heading_of(block)) and (room := re.match(r"(\d+)\. ", heading.text)):
            body = [*paragraph_of(heading.aside.capitalize()), *_body_of(block)]
            numbered[int(room[1])] = Leaf(int(room[1]), heading.text, body)
        else:
            leaves[-1].blocks.append(block)
    if isinstance(place.plan, TownPlan):
        numbered = _by_building(leaves, place.plan)
    leaves[0].blocks.extend(paragraph_of(place.credits))
    kept = [leaves[0], *(leaf for leaf in leaves[1:] if leaf.blocks)]
    return [*kept, *numbered.values()]


def _by_building(leaves: list[Leaf], plan: TownPlan) -> dict[int, Leaf]:
    """A shop and its keeper each name their building, and are copied to its page."""
    numbered = {}
    for landmark in (each.landmark for each in plan.numbered):
        name = f"{landmark.name} ({landmark.number})"
        blocks = [
            block
            for leaf in reversed(leaves)
            for block in leaf.blocks
            if (heading := _heading_of(block)) and name in f"{heading.text} {heading.aside}"
        ]
        title = f"{landmark.number}. {landmark.name}"
        numbered[landmark.number] = Leaf(landmark.number, title, blocks or paragraph_of(landmark.name))
    return numbered


def _heading_of(block: Block) -> Heading | None:
    first = block.blocks[0] if isinstance(block, Group) and block.blocks else None
    return first if isinstance(first, Heading) else None


def _body_of(block: Block) -> Sequence[Block]:
    return block.blocks[1:] if isinstance(block, Group) else ()
