"""RFC 7946 GeoJSON: one layer a file, one kind of shape a layer, one feature a line."""

import io
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import msgspec
import numpy as np
import polars as pl
import shapely

from exports.gis.cells import BATCH, HEXAGON_HEADER, from_wkb
from exports.gis.layers import Layers
from exports.gis.paint import painted
from exports.gis.qgis import style
from exports.gis.reuse import layer_file
from exports.view import View

_MULTIPLE = {
    shapely.GeometryType.MULTILINESTRING: shapely.multilinestrings,
    shapely.GeometryType.MULTIPOLYGON: shapely.multipolygons,
}


def geojson_files(layers: Layers) -> dict[str, bytes]:
    """Each layer, and the QGIS style that goes with it."""
    # GEOS and polars let go of the interpreter, so the regions dissolve while the hexes are written.
    with ThreadPoolExecutor(2) as pool:
        files = pool.map(lambda name: layer_file(layers, name, ".geojson", geojson), layers.names)
    return {
        **{f"{name}.geojson": file for name, file in zip(layers.names, files, strict=True)},
        **{f"{name}.qml": style(layers.view, name) for name in layers.names},
    }


def feature_collection(view: View, layer: str = "hexes") -> dict[str, Any]:
    """A layer in the form that `__geo_interface__` asks for: the table's columns, with no colours."""
    return msgspec.json.decode(_collection(view, layer, Layers(view)[layer]), type=dict[str, Any])


def geojson(layers: Layers, name: str) -> bytes:
    return _collection(layers.view, name, painted(layers.view, name, layers[name]))


def _collection(view: View, name: str, layer: pl.DataFrame) -> bytes:
    head = {"type": "FeatureCollection", "name": name, "worldgen": dict(view.provenance)}
    file = io.BytesIO()
    file.write(msgspec.json.encode(head).removesuffix(b"}") + b',"features":[\n')
    if len(layer):
        properties = pl.struct(pl.exclude("geometry")).struct.json_encode()
        shaped, geometry = _geometry(layer)
        for rows in shaped.iter_slices(BATCH):
            pieces = rows.select(
                opening=pl.lit('{"type":"Feature"'),
                properties='"properties":' + properties,
                geometry=pl.concat_str(pl.lit('"geometry":'), geometry, pl.lit("}")),
            )
            # Unquoted CSV is polars' way to join text with commas straight into a file.
            pieces.write_csv(file, include_header=False, quote_style="never", line_terminator=",\n")
        file.seek(-len(",\n"), io.SEEK_END)
    file.write(b"\n]}\n")
    return file.getvalue()


def _geometry(layer: pl.DataFrame) -> tuple[pl.DataFrame, pl.Expr]:
    """The layer made ready, and what then gives the JSON of each shape."""
    column = layer["geometry"]
    if column.bin.starts_with(HEXAGON_HEADER).all(ignore_nulls=False):
        ring = pl.col("geometry").bin.slice(len(HEXAGON_HEADER))
        coordinates = ring.bin.reinterpret(dtype=pl.Array(pl.Float64, 14)).reshape((-1, 1, 7, 2))
        return layer, pl.struct(type=pl.lit("Polygon"), coordinates=coordinates).struct.json_encode()
    shapes = from_wkb(column)
    # GIS programs split a layer that mixes single shapes with multiple ones.
    kinds = shapely.get_type_id(shapes)
    if gather := _MULTIPLE.get(kinds.max()):
        single = np.flatnonzero(kinds != kinds.max())
        shapes[single] = gather(shapes[single, None])
    texts = pl.Series(shapely.to_geojson(shapes).tolist(), dtype=pl.String)
    return layer.with_columns(geometry=texts), pl.col("geometry").fill_null("null")
