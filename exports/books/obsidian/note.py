"""A note that two hands write: ours between two marks, and the GM's anywhere.

The closing mark holds a short digest of each of our lines, so a line that the GM has added or changed
between the marks is told from ours, and is moved below them instead of being lost.
"""

import hashlib
import re
from dataclasses import dataclass, replace

_MARKED = re.compile(
    r"^%% worldgen (?P<anchor>\S+) (?P<title>[0-9a-f]+) %%$(?P<inside>.*?)"
    r"^%% worldgen end(?P<digests>[ 0-9a-f]*) %%$\n?",
    re.MULTILINE | re.DOTALL,
)
# Obsidian rewrites these in every note when one is renamed, which is not the GM's writing.
_LINK_TARGET = re.compile(r"\[\[[^\]|]*\|")


@dataclass(frozen=True)
class Note:
    anchor: str
    """Which hex, site or realm this is, whatever its file is called."""

    title_digest: str
    """Of the name that we gave the file, to tell when the GM has given it another."""

    above: str
    below: str

    @classmethod
    def blank(cls, anchor: str) -> "Note":
        return cls(anchor, "", f"---\ntags:\n  - {anchor.partition('-')[0]}\n---\n", "\n## Notes\n")

    @classmethod
    def read(cls, text: str) -> "Note | None":
        """The GM's part of a note; None if it is not one of ours."""
        text = text.replace("\r\n", "\n")
        marked = _MARKED.search(text)
        if not marked:
            return None
        ours = marked["digests"].split()
        added = [line for line in marked["inside"].split("\n") if line.strip() and _digest(line) not in ours]
        below = text[marked.end() :] + "".join(f"\n{line}\n" for line in added)
        return cls(marked["anchor"], marked["title"], text[: marked.start()], below)

    def is_blank(self) -> bool:
        blank = Note.blank(self.anchor)
        return (self.above + self.below).split() == (blank.above + blank.below).split()

    def was_titled(self, title: str) -> bool:
        return self.title_digest == _digest(title)

    def titled(self, title: str) -> "Note":
        return replace(self, title_digest=_digest(title))

    def around(self, ours: str) -> str:
        """The whole note, with our part in its place."""
        digests = " ".join(_digest(line) for line in ours.split("\n") if line.strip())
        opening, closing = (
            f"%% worldgen {self.anchor} {self.title_digest} %%",
            f"%% worldgen end {digests} %%",
        )
        return f"{self.above}{opening}\n\n{ours}\n{closing}\n{self.below}"


def _digest(line: str) -> str:
    steady = _LINK_TARGET.sub("[[", line.strip())
    return hashlib.sha256(steady.encode(errors="replace")).hexdigest()[:7]
