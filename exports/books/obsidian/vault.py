"""Names the notes, and merges them with the vault as the GM has left it."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from exports.books.entries import Entries
from exports.books.obsidian.contents import PLAN, PLANS, Page, pages
from exports.books.obsidian.note import Note
from exports.document.markdown import Markdown, plain
from exports.document.model import Link
from exports.files.writing import disk_errors, remove_if_bare, replace_files

_GONE = "*This is no longer on the map.*\n"
# What some file system, or a wiki link, cannot hold or would read as markup.
_UNSAFE = re.compile(r'[\\/:*?"<>|#^\[\]`$%~=&_{}\x00-\x1f\x7f]')
_WINDOWS_DEVICE = re.compile(r"^(con|prn|aux|nul|com\d|lpt\d)(?= *(\.|$))", re.IGNORECASE)
_TITLE_BYTES = 120


class _Filed(NamedTuple):
    path: PurePosixPath
    note: Note


class _WikiMarkdown(Markdown):
    """Its links are relative paths, since another plane or world in the vault has notes of the same names."""

    def link(self, link: Link) -> str:
        if not (path := self.locate(link.target)):
            return plain(link.text)
        return f"{'!' * link.target.endswith(PLAN)}[[{path}|{_safe(link.text)}]]"

    def anchor(self, anchor: str) -> str:
        return ""


def write_vault(entries: Entries, folder: Path) -> list[Path]:
    return _merge(folder, lambda written_in: list(pages(entries, written_in)))


def clear_vault(folder: Path) -> None:
    """Remove our notes. Of one that the user has written in, only their part stays."""
    _merge(folder, lambda _: [])
    remove_if_bare(folder)


def _merge(folder: Path, pages_given: Callable[[set[str]], list[Page]]) -> list[Path]:
    with disk_errors(folder):
        # Obsidian keeps deleted notes in a hidden folder.
        found = {
            PurePosixPath(path.relative_to(folder).as_posix()): path.read_bytes()
            for path in sorted(folder.rglob("*.md"))
            if not any(part.startswith(".") for part in path.relative_to(folder).parts)
        }
    old = _our_notes(found)
    written_in = {anchor for anchor, (_, note) in old.items() if not note.is_blank()}
    new = pages_given(written_in)
    gone = written_in - {page.anchor for page in new}
    # An old name is not given out again at once: a kill between two writes would lose the GM's text.
    filed = _filed(new, old, taken={_folded(path.stem) for path in found})

    paths = {anchor: str(path.with_suffix("")) for anchor, (path, _) in filed.items()}

    @cache
    def way_to(folder: PurePosixPath, target: str) -> str:
        path = f"{PLANS}/{target}" if target.endswith(PLAN) else paths.get(target)
        return ("../" * len(folder.parts) or "./") + path if path else ""

    ours = {
        page.anchor: _WikiMarkdown(partial(way_to, filed[page.anchor].path.parent)).blocks(page.blocks)
        for page in new
    }
    filed |= {anchor: old[anchor] for anchor in sorted(gone)}
    files = {
        path: note.around(ours.get(anchor, _GONE)).encode(errors="surrogateescape")
        for anchor, (path, note) in filed.items()
    }
    changed = {str(path): content for path, content in files.items() if content != found.get(path)}
    replace_files(folder, changed, [str(path) for path, _ in old.values() if path not in files])
    return [folder / path for path in files]


def _our_notes(found: dict[PurePosixPath, bytes]) -> dict[str, _Filed]:
    """By anchor. Of a note and its copies, ours is the one that still has our name; the rest are the GM's."""
    notes: dict[str, _Filed] = {}
    for path, content in found.items():
        note = Note.read(content.decode(errors="surrogateescape"))
        if note and (note.anchor not in notes or note.was_titled(path.stem)):
            notes[note.anchor] = _Filed(path, note)
    return notes


def _filed(new: list[Page], old: dict[str, _Filed], taken: set[str]) -> dict[str, _Filed]:
    """A file for each page. No two have one name, in any folder, so the GM can link by the name alone."""
    filed = {}
    for page in new:
        path, note = old.get(page.anchor) or (PurePosixPath(page.folder, "new.md"), Note.blank(page.anchor))
        own = _folded(path.stem) if page.anchor in old else None
        if own is None or note.was_titled(path.stem):
            title = next(t for t in _titles(page) if _folded(t) == own or _folded(t) not in taken)
            if _folded(title) != own:
                taken.add(_folded(title))
                path, note = path.with_name(f"{title}.md"), note.titled(title)
        filed[page.anchor] = _Filed(path, note)
    return filed


def _titles(page: Page) -> Iterator[str]:
    short = _safe(page.title).encode()[:_TITLE_BYTES].decode(errors="ignore").strip(". ")
    title = _WINDOWS_DEVICE.sub(r"\1-", short) or "Unnamed"
    yield title
    if page.distinction:
        yield f"{title} ({page.distinction})"
    yield from (f"{title} ({number})" for number in count(2))


def _safe(text: str) -> str:
    return " ".join(_UNSAFE.sub(" ", text).split())


def _folded(title: str) -> str:
    """As macOS and Windows compare file names."""
    return unicodedata.normalize("NFC", title).casefold()
