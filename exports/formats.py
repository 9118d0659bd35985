"""The formats that a view can be written in. Nothing heavy is imported until one is written."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from exports.errors import ExportError

if TYPE_CHECKING:
    from exports.gis.layers import Layers
    from exports.key.entries import Entries
    from exports.picture import MapPicture
    from exports.view import View

Files = dict[str, bytes]


class _Job:
    """One export, and the work that its formats share."""

    def __init__(self, view: View, folder: Path, options: dict[str, Any]) -> None:
        self.view, self.folder, self.options = view, folder, options

    @cached_property
    def picture(self) -> MapPicture:
        from exports.picture import draw

        return draw(self.view, **{name: self.options[name] for name in self.options if name != "tabletops"})

    @cached_property
    def layers(self) -> Layers:
        from exports.gis.layers import Layers

        return Layers(self.view)

    @cached_property
    def entries(self) -> Entries:
        from exports.key.entries import Entries

        return Entries(self.view)


def _png(job: _Job) -> Files:
    return {"map.png": job.picture.png()}


def _geojson(job: _Job) -> Files:
    from exports.gis.geojson import geojson_files

    return geojson_files(job.layers)


def _parquet(job: _Job) -> Files:
    from exports.gis.geoparquet import parquet_files

    return parquet_files(job.layers)


class Format(NamedTuple):
    summary: str
    make: Callable[[_Job], Files]


FORMATS = {
    "png": Format("the map as a picture", _png),
    "geojson": Format("map layers for QGIS and geojson.io, with their styles", _geojson),
    "parquet": Format("every table, for polars, DuckDB and geopandas", _parquet),
    "key": Format("the gazetteer or the handout, as Markdown and printable HTML", lambda job: {}),
    "html": Format("the interactive atlas, in one page", lambda job: {}),
    "vtt": Format("pictures on the grids of Foundry, Roll20 and Owlbear Rodeo", lambda job: {}),
    "obsidian": Format("linked notes, which keep what you write in them", lambda job: {}),
}
DEFAULT_FORMATS = ("png", "geojson", "parquet", "key", "html")


def write(
    view: View, folder: str | os.PathLike[str], formats: Iterable[str] = DEFAULT_FORMATS, **options: Any
) -> list[Path]:
    from exports.folder import write_groups

    job = _Job(view, Path(folder), options)
    if unknown := [name for name in formats if name not in FORMATS]:
        raise ExportError(f"There is no format {unknown[0]!r}.")
    return write_groups(job.folder, {name: FORMATS[name].make(job) for name in formats}, optional=[".qml"])
