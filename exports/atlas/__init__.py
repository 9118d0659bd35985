"""The interactive atlas: one web page that needs no network."""

from __future__ import annotations

import os
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from exports.view import View


@dataclass(frozen=True, repr=False)
class Atlas:
    """Shows itself in a notebook, and saves as a page for any browser."""

    title: str
    html: str
    height: int
    handout: bool = False

    def save(self, path: str | os.PathLike[str]) -> Path:
        from exports.folder import write_file

        return write_file(path, self.html.encode(), self.handout)

    def __repr__(self) -> str:
        return f"<Atlas of {self.title}>"

    def _repr_html_(self) -> str:
        # The sandbox keeps the page's script and style apart from the notebook's.
        return (
            f'<iframe title="{escape(self.title)}" sandbox="allow-scripts" srcdoc="{escape(self.html)}" '
            f'style="width:100%;height:{self.height:d}px;border:0"></iframe>'
        )


def explore(view: View, height: int = 640, **options: Any) -> Atlas:
    """The atlas of a view, `height` pixels tall in a notebook. The options are those of `picture.draw`."""
    from exports.atlas.page import atlas_page
    from exports.key.entries import Entries
    from exports.picture import draw

    return Atlas(view.title, atlas_page(Entries(view), draw(view, **options)), height, view.handout)
