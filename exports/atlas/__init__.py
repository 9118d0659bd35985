"""The interactive atlas: one web page that needs no network."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass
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
    picture: Callable[[], bytes]
    """Gives a JPEG, to stand in where a notebook is not trusted to run the page."""
    handout: bool = False

    def save(self, path: str | os.PathLike[str]) -> Path:
        from exports.files.writing import write_file

        return write_file(path, self.html.encode(), self.handout)

    def __repr__(self) -> str:
        return f"<Atlas of {self.title}>"

    def _repr_html_(self) -> str:
        from exports.document.html import data_url, render

        shown = {"page": self.html, "picture": data_url("image/jpeg", self.picture())}
        return str(render("atlas/frame.html", title=self.title, height=self.height, **shown))


def explore(view: View, height: int = 640, **options: Any) -> Atlas:
    """The atlas of a view, `height` pixels tall in a notebook. The options are those of `picture.draw`."""
    from exports.atlas.assembly import atlas_page
    from exports.atlas.tiles import as_jpeg
    from exports.books.entries import Entries
    from exports.picture.drawing import draw

    def picture() -> bytes:
        image = draw(view, **options).image
        image.thumbnail((3 * height, 2 * height))
        return as_jpeg(image)

    return Atlas(view.title, atlas_page(Entries(view), **options), height, picture, view.handout)
