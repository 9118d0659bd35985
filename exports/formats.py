"""The formats that a view can be written in. Nothing heavy is imported until one is written."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from exports.errors import ExportError
from exports.once import Once

if TYPE_CHECKING:
    from exports.books.entries import Entries
    from exports.books.key_map import KeyMap
    from exports.files.writing import Content
    from exports.gis.layers import Layers
    from exports.view import View

Files = dict[str, bytes]
BOOK = "book.pdf"
_FRAMING = ("area", "around", "radius", "hex_pixels", "bare")
"""The book frames its own maps."""


class _Job:
    """One export, and the work that its formats share. Each piece is done once, by whichever asks first."""

    def __init__(self, view: View, folder: Path, formats: Collection[str], options: dict[str, Any]) -> None:
        self.view, self.folder, self.formats, self.options = view, folder, formats, options
        self.picture = Once(self._picture)
        self.layers = Once(self._layers)
        self.entries = Once(self._entries)

    def options_for(self, function: Callable[..., object]) -> dict[str, Any]:
        return {name: value for name, value in self.options.items() if name in _options_of(function)}

    def _picture(self) -> tuple[bytes, KeyMap | None]:
        """As a PNG, and for the key. A large map's own pixels are too many to keep."""
        from exports.books.key_map import KeyMap
        from exports.picture.drawing import draw

        picture = draw(self.view, **self.options_for(draw))
        png = picture.png() if "png" in self.formats else b""
        return png, KeyMap.of(picture) if "key" in self.formats else None

    def _layers(self) -> Layers:
        from exports.gis.layers import Layers

        return Layers(self.view)

    def _entries(self) -> Entries:
        from exports.books.entries import Entries

        return Entries(self.view, paged="places" in self.formats or (self.folder / "places").is_dir())


def _png(job: _Job) -> Files:
    return {"map.png": job.picture()[0]}


def _geojson(job: _Job) -> Files:
    from exports.gis.geojson import geojson_files

    return geojson_files(job.layers())


def _parquet(job: _Job) -> Files:
    from exports.gis.geoparquet import parquet_files

    return parquet_files(job.layers())


def _key(job: _Job) -> Files:
    from exports.books.key import key_files

    return key_files(job.entries(), lambda: job.picture()[1])


def _html(job: _Job) -> Files:
    from exports.atlas.assembly import atlas_page
    from exports.picture.drawing import draw

    return {"atlas.html": atlas_page(job.entries(), **job.options_for(draw)).encode()}


def _places(job: _Job) -> Files:
    from exports.books.places import place_files

    return place_files(job.entries(), **job.options_for(place_files))


def _book(job: _Job) -> Files:
    from exports.books.pdf.book import book_pdf
    from exports.books.pdf.extract import extract_of, paper_named
    from exports.books.pdf.parts import Look
    from exports.canvas.fonts import checked_font
    from exports.picture.drawing import draw

    options = job.options
    paper = paper_named(options.get("paper"), job.folder / BOOK)
    look = Look(paper, options.get("theme", "atlas"), checked_font(options.get("font")))
    painting = {name: value for name, value in job.options_for(draw).items() if name not in _FRAMING}
    extract = extract_of(job.view, **job.options_for(extract_of))
    return {BOOK: book_pdf(job.entries(), extract, look, partial(draw, job.view, **painting))}


def _obsidian_plans(job: _Job) -> Files:
    from exports.books.obsidian.contents import plan_files

    files = plan_files(job.entries(), **job.options_for(plan_files))
    return {f"obsidian/{name}": content for name, content in files.items()}


def _vtt(job: _Job) -> Files:
    from exports.tabletops.hex_maps import tabletop_files

    files = tabletop_files(job.view, **job.options_for(tabletop_files))
    return {f"vtt/{name}": content for name, content in files.items()}


def _uvtt(job: _Job) -> Files:
    from exports.tabletops.universal import uvtt_files

    return uvtt_files(job.entries(), **job.options_for(uvtt_files))


def _foundry(job: _Job) -> Files:
    from exports.tabletops.foundry.module import module_files

    return module_files(job.entries(), **job.options_for(module_files))


def _obsidian(job: _Job) -> list[Path]:
    from exports.books.obsidian.vault import write_vault

    return write_vault(job.entries(), job.folder / "obsidian")


class Format(NamedTuple):
    summary: str
    make: Callable[[_Job], Files] | None = None
    """The files, by their path in the folder."""

    merge: Callable[[_Job], list[Path]] | None = None
    """For a format whose files the user is meant to change, and which so writes them itself."""

    aside: bool = False
    """Whether it can be made beside the rest, since Pillow and polars let go of the interpreter."""


FORMATS = {
    "png": Format("the map as a picture", _png, aside=True),
    "geojson": Format("map layers for QGIS and geojson.io, with their styles", _geojson, aside=True),
    "parquet": Format("every table, for polars, DuckDB and geopandas", _parquet),
    "key": Format("the gazetteer or the handout, as Markdown and printable HTML", _key),
    "html": Format("the interactive atlas, in one page", _html),
    "places": Format("a page for each site and settlement, with its plan, and the first evening", _places),
    "book": Format("the whole hex crawl, or a part of it, typeset as a PDF", _book),
    "vtt": Format("pictures on the grids of Foundry, Roll20 and Owlbear Rodeo", _vtt),
    "uvtt": Format("each level of each site, with its walls, doors and lights, as Universal VTT", _uvtt),
    "foundry": Format("a module for Foundry VTT: scenes, walls and a pinned journal", _foundry),
    "obsidian": Format("linked notes, which keep what you write in them", _obsidian_plans, _obsidian),
}
DEFAULT_FORMATS = ("png", "geojson", "parquet", "key", "html", "places")
_IN_TURN = sorted(FORMATS, key="key".__eq__)
"""The key waits for the picture."""
_OF_LAYERS = {"geojson", "parquet"}
_LARGE_MAP, _LARGE_FILE = 40_000, 1 << 20


def write(
    view: View,
    folder: str | os.PathLike[str],
    formats: Iterable[str] = DEFAULT_FORMATS,
    on_each: Callable[[str], object] = str,
    **options: Any,
) -> list[Path]:
    """Write a view in some formats, and return the files. The options are for the pictures.

    `on_each` is told each format as it is made.
    """
    from exports.files.writing import check_audience, claimed, replace_files, write_groups

    chosen = {name: FORMATS[name] for name in map(format_name, formats)}
    if options:
        _check(options)
    check_audience(Path(folder), view.handout)
    job = _Job(view, Path(folder), chosen, options)
    groups = _made(job, chosen, on_each)
    with claimed(job.folder, view.handout):
        # A style saved from QGIS is the user's, and need not stop the layers from being brought up to date.
        paths = write_groups(job.folder, groups, [".qml"], view.handout) if groups else []
        replace_files(job.folder, view.memo.to_save() if view.memo.folder == job.folder else {})
        return paths + [path for kind in chosen.values() if kind.merge for path in kind.merge(job)]


def _made(
    job: _Job, chosen: dict[str, Format], on_each: Callable[[str], object]
) -> dict[str, dict[str, Content]]:
    """The formats of a large map are made one at a time, and wait on the disk, to save memory."""
    from concurrent.futures import ThreadPoolExecutor

    from exports.files.writing import Spooled

    makers = {name: kind.make for name, kind in chosen.items() if kind.make}
    large = job.view.hexes.height > _LARGE_MAP
    made: dict[str, dict[str, Content]] = {}

    def make(name: str) -> None:
        files = makers[name](job).items()
        made[name] = {
            path: Spooled(each) if large and len(each) > _LARGE_FILE else each for path, each in files
        }
        if large and makers.keys() & _OF_LAYERS <= made.keys():
            job.layers.forget()
        on_each(name)

    aside = [name for name in makers if chosen[name].aside and not large]
    with ThreadPoolExecutor(1) as pool:
        begun = pool.map(make, aside)
        for name in _IN_TURN:
            if name in makers and name not in aside:
                make(name)
        list(begun)
    return {name: made[name] for name in makers}


def clear(folder: Path) -> None:
    """Remove all that we have written in a folder, but for what the user has added."""
    from exports.books.obsidian.vault import clear_vault
    from exports.files.writing import write_groups

    write_groups(folder, {kind: {} for kind in FORMATS})
    clear_vault(folder / "obsidian")


def format_name(typed: object) -> str:
    name = str(typed).strip().lower()
    if name not in FORMATS:
        raise ExportError(f"There is no format {typed!r}. The formats are {', '.join(FORMATS)}.")
    return name


def _check(options: Iterable[str]) -> None:
    from exports.picture.drawing import draw
    from exports.tabletops.hex_maps import tabletop_files

    known = dict.fromkeys([*_options_of(draw), *_options_of(tabletop_files), "paper", "sites", "sections"])
    if unknown := [name for name in options if name not in known]:
        raise ExportError(f"There is no option {unknown[0]!r}. The options are {', '.join(known)}.")


def _options_of(function: Callable[..., object]) -> list[str]:
    from inspect import signature

    return list(signature(function).parameters)[1:]
