"""GeoJSON as shapes with properties."""

import json
import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely.geometry import shape

from travel.errors import fold
from worldgen.base.errors import WorldgenError
from worldgen.generation.own_land.survey import Notes

_CODE = re.compile(r"(EPSG|ESRI)\D(?:[^'\"]*\D)?(\d{4,6})\b", re.IGNORECASE)


class Feature(NamedTuple):
    place: str
    """Where it is in the file, for a refusal."""
    shape: shapely.Geometry
    properties: dict[str, Any]
    layer: str = ""


@dataclass
class Outlines:
    kind: str
    """The format's name."""
    features: list[Feature]
    system: str = ""
    """The code of a coordinate system that has yet to be turned into degrees."""
    notes: Notes = field(default_factory=Notes)


def decoded(text: str | bytes) -> dict[str, Any]:
    """Python and GDAL write NaN for a missing number, which strict JSON forbids."""
    try:
        document = json.loads(text, parse_constant=lambda _: None)
    except (ValueError, RecursionError) as failure:
        raise WorldgenError(f"Not GeoJSON ({failure}).") from None
    if not isinstance(document, dict):
        raise WorldgenError("Not GeoJSON: it should be one object, such as a FeatureCollection.")
    if "type" not in document and "info" in document and document.keys() & {"pack", "cells"}:
        raise WorldgenError("This is Azgaar's JSON. In its Export, choose cells under GeoJSON instead.")
    return document


def read_outlines(document: dict[str, Any], layer: str = "") -> Outlines:
    listed = document.get("features") if document.get("type") == "FeatureCollection" else [document]
    features = [
        _feature(each, f"{layer}, feature {number}" if layer else f"feature {number}", layer)
        for number, each in enumerate(listed if isinstance(listed, list) else [], 1)
    ]
    return Outlines("GeoJSON", features, system_of(document))


def system_of(document: dict[str, Any]) -> str:
    """Only a code is taken from `crs`, which may also be a link to anywhere."""
    crs = str(document.get("crs") or "CRS84")
    if re.search(r"CRS:?84", crs, re.IGNORECASE):
        return ""
    if not (code := _CODE.search(crs)):
        raise WorldgenError(
            "Its `crs` gives no EPSG code. Export it again in longitude and latitude (WGS 84, EPSG:4326)."
        )
    return f"{code[1].upper()}:{code[2]}"


def _feature(feature: Any, place: str, layer: str) -> Feature:
    try:
        geometry = feature["geometry"] if feature["type"] == "Feature" else feature
        found = shape(geometry) if geometry else shapely.Polygon()
        properties = {fold(key): value for key, value in (feature.get("properties") or {}).items()}
    except (
        shapely.errors.ShapelyError,
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        OverflowError,
        RecursionError,
    ):
        raise WorldgenError(
            f"{place}: Not a valid GeoJSON feature. It needs the type Feature, and a geometry with a "
            "type such as Polygon and with coordinates that are all numbers."
        ) from None
    if not np.isfinite(shapely.get_coordinates(found)).all():
        raise WorldgenError(f"{place}: One of its coordinates is not a number.")
    return Feature(place, found, properties, layer)
