"""Ids and paths. They are the same in each export, so that importing again updates and does not double."""

import hashlib
import re
import unicodedata
from typing import Any

from exports.view import View

Document = dict[str, Any]
CORE_VERSION = "12.331"
"""The documents are as this Foundry keeps them. A later one migrates them."""


def plain(words: str) -> str:
    """Foundry's paths and ids are safe only in ASCII."""
    letters = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9_]+", letters.lower()))


class Names:
    def __init__(self, view: View) -> None:
        digest = hashlib.sha256(view.title.encode()).hexdigest()[:6]
        self.module = plain(f"worldgen {view.title[:40]} {digest} {'players' * view.handout}")

    def id_of(self, *parts: object) -> str:
        return hashlib.sha256(repr((self.module, *parts)).encode()).hexdigest()[:16]

    def document(self, name: str, *parts: object, **fields: Any) -> Document:
        return {"_id": self.id_of(*parts), "name": name, **fields, "_stats": {"coreVersion": CORE_VERSION}}

    def on_disk(self, file: str) -> str:
        return f"foundry/{self.module}/{file}"

    def in_foundry(self, file: str) -> str:
        return f"modules/{self.module}/{file}"
