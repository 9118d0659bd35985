"""Other GIS formats and coordinate systems, which GDAL turns into GeoJSON in degrees."""

import io
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
import numpy as np
import shapely

from travel.errors import fold
from travel.wording import listed
from worldgen.base import limits
from worldgen.base.errors import WorldgenError
from worldgen.generation.own_land.outlines import geojson
from worldgen.generation.own_land.outlines.geojson import Feature, Outlines

_SHAPEFILE_PARTS = (".shp", ".shx", ".dbf", ".prj", ".cpg")
FORMATS = dict.fromkeys(_SHAPEFILE_PARTS, "Shapefile") | {
    ".gpkg": "GeoPackage",
    ".kml": "KML",
    ".kmz": "KMZ",
    ".fgb": "FlatGeobuf",
    ".zip": "zipped Shapefile",
}
# GDAL goes by content and not by name, and some of its formats lead on to other files or to the network.
_SIGNATURES = {".shp": b"\0\0\x27\x0a", ".gpkg": b"SQLite format 3\0", ".fgb": b"fgb", ".kml": b"<kml"}
_HEADER_BYTES = 2048
_OTHER_DATUMS = range(4120, 4765)
"""EPSG's systems of degrees from Greenwich, which differ from WGS 84 by far less than a hex."""


@contextmanager
def _gdal(needer: str) -> Iterator[Any]:
    try:
        import pyogrio
    except ImportError:
        raise WorldgenError(
            f'{needer} needs the optional extra `gis`: run `pip install ".[gis]"` in worldgen\'s folder, or '
            "`pip install pyogrio`. GeoJSON in longitude and latitude needs nothing."
        ) from None
    try:
        with warnings.catch_warnings(action="ignore"):
            yield pyogrio
    except (RuntimeError, UnicodeError, shapely.errors.ShapelyError) as failure:
        raise WorldgenError(f"{needer} failed: {str(failure).split(';')[0].strip()}") from None


def in_degrees(outlines: Outlines) -> Outlines:
    """GeoJSON whose `crs` names another system, in longitude and latitude."""
    system = outlines.system
    corners = shapely.get_coordinates([feature.shape for feature in outlines.features])
    if not system or not len(corners) or (int(system[5:]) in _OTHER_DATUMS and np.abs(corners).max() <= 360):
        return outlines
    with _gdal(f"Reading the coordinate system {system}") as pyogrio:
        features = _reprojected(pyogrio, outlines.features, system)
    return Outlines(f"{outlines.kind} in {system}", features)


def _reprojected(pyogrio: Any, features: list[Feature], system: str) -> list[Feature]:
    """GDAL reprojects whatever it writes as standard GeoJSON."""
    kept = [feature for feature in features if not feature.shape.is_empty]
    written = io.BytesIO()
    shapes = shapely.to_wkb([feature.shape for feature in kept])
    pyogrio.raw.write(
        written, shapes, [], [], driver="GeoJSON", geometry_type="Unknown", crs=system, RFC7946="YES"
    )
    moved = geojson.read_outlines(geojson.decoded(written.getvalue())).features
    if any(each.shape.is_empty for each in moved):
        raise WorldgenError("Some of its coordinates lie outside the coordinate system that it names.")
    return [feature._replace(shape=each.shape) for feature, each in zip(kept, moved, strict=True)]


def read_topology(document: dict[str, Any]) -> Outlines:
    wanted = {key: document[key] for key in ("type", "transform", "objects", "arcs") if key in document}
    with _gdal("Reading TopoJSON") as pyogrio, TemporaryDirectory() as folder:
        file = Path(folder, "land.topojson")
        file.write_bytes(msgspec.json.encode(wanted))
        outlines = _read_layers(pyogrio, "TopoJSON", [f"TopoJSON:{file}"])
    return in_degrees(replace(outlines, system=geojson.system_of(document)))


def read_outlines(file: Path) -> Outlines:
    suffix = file.suffix.lower()
    kind = FORMATS[suffix]
    with _gdal(f"Reading this {kind}") as pyogrio, TemporaryDirectory() as folder:
        if suffix in (".zip", ".kmz"):
            files = _unzipped(file, Path(folder))
            kind = f"zipped {FORMATS[files[0].suffix]}" if suffix == ".zip" else kind
        else:
            files = [file.with_suffix(".shp") if suffix in _SHAPEFILE_PARTS[1:] else file]
        return _read_layers(pyogrio, kind, list(map(_checked, files)))


def _checked(file: Path) -> str:
    suffix = file.suffix.lower()
    for part in (".shp", ".shx") if suffix == ".shp" else ():
        if not any(file.with_suffix(each).exists() for each in (part, part.upper())):
            raise WorldgenError(
                f"A Shapefile is several files, and {file.stem}{part} is not beside this one."
            )
    with file.open("rb") as opened:
        header = opened.read(_HEADER_BYTES)
    signed = _SIGNATURES[suffix] in header if suffix == ".kml" else header.startswith(_SIGNATURES[suffix])
    if not signed or b"<OGR" in header:
        raise WorldgenError(f"{file.name} is not really a {FORMATS[suffix]} file, or is damaged.")
    return str(file.resolve())


def _unzipped(file: Path, folder: Path) -> list[Path]:
    try:
        with zipfile.ZipFile(file) as archive:
            members = {
                member: name
                for member in archive.infolist()
                if (name := PurePosixPath(member.filename)).suffix.lower()
                in (*_SHAPEFILE_PARTS, *_SIGNATURES)
                and not name.name.startswith(".")
            }
            if sum(member.file_size for member in members) > limits.LAND_BYTES:
                raise WorldgenError(
                    f"Unzipped, it passes the limit of {limits.LAND_BYTES // limits.MEGABYTE} MB."
                )
            unzipped = [Path(archive.extract(member, folder)) for member in members]
    except (zipfile.BadZipFile, OSError, RuntimeError, EOFError, zlib.error) as failure:
        raise WorldgenError(f"It cannot be unzipped ({failure}).") from None
    renamed = [each.rename(each.with_suffix(each.suffix.lower())) for each in unzipped]
    if not (found := [each for each in renamed if each.suffix in _SIGNATURES]):
        raise WorldgenError(
            "The zip holds no Shapefile, GeoPackage or KML. Unzip it, and give the land's own file."
        )
    return found


def _read_layers(pyogrio: Any, kind: str, files: list[str]) -> Outlines:
    layers = [(file, name) for file in files for name, shapes in pyogrio.list_layers(file) if shapes]
    outlines = Outlines(kind, [])
    for file, layer in layers:
        meta, _, shapes, columns = pyogrio.raw.read(file, layer=layer, force_2d=True)
        names = [fold(name) for name in meta["fields"]]
        rows = zip(
            shapely.from_wkb(shapes, on_invalid="fix"), *(each.tolist() for each in columns), strict=True
        )
        features = [
            Feature(f"{layer}, feature {number}", shape, dict(zip(names, values, strict=True)), layer)
            for number, (shape, *values) in enumerate(rows, 1)
            if shape
        ]
        # GDAL gives a GeoPackage that has no system an undefined one.
        if features and meta["crs"] not in (None, "EPSG:4326") and "ndefined" not in meta["crs"][:40]:
            features = _reprojected(pyogrio, features, meta["crs"])
            outlines.kind = (
                f"{kind} in {meta['crs'] if len(meta['crs']) < 16 else 'its own coordinate system'}"
            )
        outlines.features += features
    if len(layers) > 1:
        outlines.notes.facts.append(f"All of its layers were read: {listed([name for _, name in layers])}.")
    return outlines
