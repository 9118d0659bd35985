"""GeoParquet 1.1 for tables with a shape, and plain Parquet for the rest."""

import io
from collections.abc import Mapping
from typing import Literal

import msgspec
import polars as pl

from exports.gis.cells import centres, outlines
from exports.gis.layers import Layers, points
from exports.gis.lines import steps
from exports.gis.reuse import layer_file

_WKB_TYPES = {1: "Point", 2: "LineString", 3: "Polygon", 5: "MultiLineString", 6: "MultiPolygon"}


def parquet_files(layers: Layers) -> dict[str, bytes]:
    view = layers.view
    plain = [name for name in view.tables if name not in layers.names]
    return {
        **{f"{name}.parquet": layer_file(layers, name, ".parquet", _layer) for name in layers.names},
        **{f"{name}.parquet": _parquet(view.tables[name], view.provenance, {}) for name in plain},
    }


def _layer(layers: Layers, name: str) -> bytes:
    # These keep their rows, for queries, where GeoJSON joins them into lines, for looking at.
    by_row = {"rivers": steps, "roads": steps, "trail": points}.get(name)
    return _geoparquet(by_row(getattr(layers.view, name)) if by_row else layers[name], layers.view.provenance)


def cells_parquet(
    table: pl.DataFrame,
    shape: Literal["outline", "centre"] = "outline",
    provenance: Mapping[str, str] | None = None,
) -> bytes:
    """Any table with a `hex_id` as a GeoParquet file of polygons or points."""
    geometry = {"outline": outlines, "centre": centres}[shape](table["hex_id"])
    return _geoparquet(table.with_columns(geometry), provenance or {})


def _geoparquet(table: pl.DataFrame, provenance: Mapping[str, str]) -> bytes:
    codes = table["geometry"].bin.slice(1, 1).bin.reinterpret(dtype=pl.UInt8).drop_nulls().unique().sort()
    column = {
        "encoding": "WKB",
        "geometry_types": [_WKB_TYPES[code] for code in codes],
        "orientation": "counterclockwise",
    }
    geo = {"version": "1.1.0", "primary_column": "geometry", "columns": {"geometry": column}}
    return _parquet(table, provenance, {"geo": msgspec.json.encode(geo).decode()})


def _parquet(table: pl.DataFrame, provenance: Mapping[str, str], metadata: Mapping[str, str]) -> bytes:
    file = io.BytesIO()
    about = msgspec.json.encode(dict(provenance)).decode()
    # Equal tables must give equal bytes, however their rows were gathered.
    table.rechunk().write_parquet(file, compression_level=1, metadata={**metadata, "worldgen": about})
    return file.getvalue()
