"""The pages of a site or a settlement, with its plan as large as they leave room for."""

import math
from collections.abc import Iterable

from exports.books.entries import Entries, Row, hex_anchor, nature, site_anchor
from exports.books.pdf.parts import Figure, Look, Part
from exports.books.places import plan_pictures
from exports.document.model import (
    Block,
    Facts,
    Group,
    Heading,
    Items,
    Line,
    Lines,
    Link,
    Paragraph,
    Table,
    demoted,
    labelled,
    text_of,
    ungrouped,
)
from exports.plans.conversion import spelt
from exports.view import Place

# Measured on the template's type, in millimetres.
_LETTER, _LINE, _GAP, _HEADING, _TITLE = 1.26, 3.46, 1.19, 4.3, 12
_SAFELY_FULL = 0.96
_LEAST_PLAN, _LOST_IN_A_COLUMN = 78, 7
_TYPE_SCALES = (1, 0.96, 0.92)


def place_part(entries: Entries, site: Row, look: Look, in_a_book: bool) -> Part:
    place = entries.view.places[site["site_id"]]
    where = Paragraph(labelled("Country", Link(hex_anchor(site["address"]), f"hex {site['address']}")))
    blocks = [*_read_aloud(site), *entries.site_facts(site, linked=False), where, *demoted(place.page)]
    blocks = _run_in(blocks) if site["rank"] else blocks
    spread = bool(site["rank"]) and in_a_book
    title = Heading(2, site["name"], site_anchor(site), f"{site['address']} · {nature(site)}")
    chapter = "Settlements" if site["rank"] else "Sites"
    part = Part(chapter, title, [], on_the_left=spread, in_contents=bool(site["rank"]))
    return _fitted(part, place, blocks, look, 1 + spread)


def evening_part(entries: Entries, site: Row, place: Place, look: Look) -> Part:
    whole = Link(site_anchor(site), f"{site['name']} ({site['address']})")
    opening = Paragraph(["Play begins in ", whole, "."])
    blocks = [opening, *_read_aloud(site), *entries.in_brief(site)[-1:], *demoted(place.page)]
    title = Heading(1, "The first evening", aside=site["name"])
    return _fitted(Part(title.text, title, []), place, blocks, look, 2)


def _run_in(blocks: Iterable[Block], grouped: bool = False) -> list[Block]:
    """Each person's, job's and shop's lines as one paragraph, so that a village fits its spread."""
    closer: list[Block] = []
    for block in blocks:
        match block:
            case Group(style, held):
                block = Group(style, _run_in(held, "room" in style.split()))
            case Facts(pairs) if grouped:
                block = _paragraph_of(labelled(*pair) for pair in pairs)
            case Items(lines) if grouped:
                block = _paragraph_of(lines)
        closer.append(block)
    return closer


def _paragraph_of(lines: Iterable[Line]) -> Paragraph:
    ended = ([*line, " " if text_of(line).rstrip("'").endswith(tuple(".?!")) else ". "] for line in lines)
    return Paragraph([span for line in ended for span in line])


def _read_aloud(site: Row) -> list[Block]:
    return [Lines([site["approach"]], "aloud")] if site.get("approach") else []


def _fitted(part: Part, place: Place, blocks: list[Block], look: Look, step: int) -> Part:
    """On the fewest `step`s of pages that slightly smaller type allows. The plan gets what is left."""
    paper, pictures = look.paper, plan_pictures(place, look.theme)
    plans = [Figure(spelt(each.svg, look.font).encode(), "svg", each.aspect) for each in pictures]
    across = [each._replace(place="across") for each in plans]
    if len(plans) > 1:
        levels = [each.fitted(paper.text_width, 0.55 * paper.text_height) for each in across]
        return part._replace(blocks=[*levels, *blocks])
    small = plans[0].fitted(paper.column_width, 0.5 * paper.text_height)
    least, column = min(small.height, _LEAST_PLAN), paper.text_height - _LOST_IN_A_COLUMN

    def pages_at(scale: float) -> tuple[int, float]:
        text = scale * _length(blocks, paper.column_width / scale) / _SAFELY_FULL + 2 * _TITLE
        return step * math.ceil((text + least) / (2 * step * column)), text

    tried = {scale: pages_at(scale) for scale in _TYPE_SCALES}
    scale, (pages, text) = min(tried.items(), key=lambda trial: trial[1][0])
    spare, most = 2 * pages * column - text, (0.8 if step > 1 else 0.6) * paper.text_height
    large = across[0].fitted(paper.text_width, min(spare / 2 - _LOST_IN_A_COLUMN, most))
    plan = large if large.height > 1.15 * small.height else small._replace(height=min(spare, small.height))
    return part._replace(blocks=[plan, *blocks], scale=scale)


def _length(blocks: Iterable[Block], width: float) -> float:
    """About how many millimetres of a column the blocks take."""
    length = 0.0
    for block in ungrouped(blocks):
        texts, indent, gap = [], 0, _GAP
        match block:
            case Heading():
                length += _HEADING
            case Paragraph(line):
                texts = [text_of(line)]
            case Items(lines):
                texts, indent, gap = [*map(text_of, lines)], 2, _GAP / 2
            case Facts(pairs):
                texts, indent, gap = [": ".join(pair) for pair in pairs], 2, _GAP / 2
            case Lines(lines, "aloud"):
                texts, indent, gap = [*lines], 4, 3.6 * _GAP
            case Lines(lines):
                texts = [*lines]
            case Table(headers, rows):
                texts, indent = [headers[0], *(max(map(text_of, row), key=len) for row in rows)], 7
        length += sum(math.ceil(len(text) * _LETTER / (width - indent)) * _LINE + gap for text in texts)
    return length
