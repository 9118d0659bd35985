"""What a party has written down of people, shops, jobs, gossip and news."""

from __future__ import annotations

from collections.abc import Iterable

from exports.document.model import Heading, Items, Line, Page, Strong
from worldgen.campaign.adapters.memory import Memory, Note

SECTIONS = ("Jobs", "People", "Shops", "Gossip", "News")


def notes_of(memory: Memory, sections: Iterable[str] = SECTIONS) -> list[Note]:
    notes = memory.journal.copy().values()
    return [
        note
        for section in sections
        for note in sorted(
            notes, key=lambda note: (-note.day * (section == "News"), note.town, note.heading, note.text)
        )
        if note.section == section
    ]


def journal_page(notes: list[Note]) -> Page:
    sections: dict[str, list[Line]] = {}
    for note in notes:
        lead = f"{note.heading} ({note.town})." if note.heading else f"In {note.town}:"
        sections.setdefault(note.section, []).append([Strong(lead), f" {note.text}"])
    return [
        block
        for name, lines in sections.items()
        for block in (Heading(2, name, f"journal-{name.lower()}"), Items(lines))
    ]
