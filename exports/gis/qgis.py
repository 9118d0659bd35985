"""QGIS styles. QGIS applies NAME.qml by itself when it opens NAME.geojson or NAME.parquet."""

from collections.abc import Callable, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from exports.gis import paint
from exports.style.palette import GIS
from exports.view import View


class Symbol(NamedTuple):
    kind: str
    """fill, line or marker."""

    options: Mapping[str, str | float]


class Labels(NamedTuple):
    expression: str
    points: float
    colour: str
    placement: int
    italic: bool = False
    priority: int = 5
    furthest_scale: int = 3_000_000


class LayerStyle(NamedTuple):
    classes: Mapping[str, Symbol]
    """By the value of `by`, which is also the legend's text."""

    by: str
    labels: Labels | None = None


_AROUND_POINT, _ALONG_LINE, _INSIDE_AREA = 0, 2, 4
_CLOSE_SCALE = 300_000
"""Lesser names appear once about twenty hexes span the screen."""


def style(view: View, layer: str) -> bytes:
    classes, by, labels = _STYLES[layer](view)
    root = Element("qgis", version="3.22.0", styleCategories="Symbology|Labeling")
    renderer = SubElement(root, "renderer-v2", type="categorizedSymbol", attr=by)
    categories, symbols = SubElement(renderer, "categories"), SubElement(renderer, "symbols")
    for index, (value, symbol) in enumerate(classes.items()):
        SubElement(categories, "category", value=value, label=value, symbol=str(index), render="true")
        drawn = SubElement(symbols, "symbol", name=str(index), type=symbol.kind, alpha="1")
        part = SubElement(drawn, "layer", {"class": f"Simple{symbol.kind.title()}", "enabled": "1"})
        options = SubElement(part, "Option", type="Map")
        for name, setting in symbol.options.items():
            SubElement(options, "Option", name=name, value=str(setting), type="QString")
    if labels:
        root.set("labelsEnabled", "1")
        root.append(_labelling(labels))
    indent(root)
    return (tostring(root, encoding="unicode") + "\n").encode()


def _labelling(labels: Labels) -> Element:
    labelling = Element("labeling", type="simple")
    settings = SubElement(labelling, "settings")
    font = {"fontFamily": "Serif", "fontSize": str(labels.points), "fontItalic": str(int(labels.italic))}
    text = SubElement(
        settings, "text-style", font, fieldName=labels.expression, isExpression="1", textColor=labels.colour
    )
    SubElement(text, "text-buffer", bufferDraw="1", bufferSize="0.6", bufferColor=GIS["halo"])
    placement = {"placement": str(labels.placement), "priority": str(labels.priority)}
    SubElement(settings, "placement", placement, dist="1.2", placementFlags="10")
    limits = {"scaleVisibility": "1", "scaleMin": "0", "scaleMax": str(labels.furthest_scale)}
    SubElement(settings, "rendering", limits, drawLabels="1", mergeLines="1", obstacle="0")
    return labelling


def _line(colour: str, millimetres: float, pattern: str = "solid") -> Symbol:
    options = {"line_color": colour, "line_style": pattern, "joinstyle": "round", "capstyle": "round"}
    return Symbol("line", {**options, "line_width": millimetres})


def _marker(shape: str, colour: str, millimetres: float) -> Symbol:
    return Symbol(
        "marker", {"name": shape, "color": colour, "size": millimetres, "outline_color": GIS["outline"]}
    )


def _biomes(view: View, outline: str) -> dict[str, Symbol]:
    edge = {"outline_color": "255,255,255,90", "outline_style": outline}
    return {
        biome: Symbol("fill", {"color": view.looks[biome].colour, "outline_width": 0.1, **edge})
        for biome in view.hexes["biome"].drop_nulls().unique().sort()
    }


def _realms(view: View) -> LayerStyle:
    borders = {
        realm: Symbol("fill", {"style": "no", "outline_color": colour, "outline_width": 0.6})
        for realm, colour in paint.realm_colours(view).items()
    }
    return LayerStyle(borders, "realm", Labels('upper("realm")', 12, GIS["realm_name"], _INSIDE_AREA))


def _rivers(view: View) -> LayerStyle:
    widths = {"Stream": _line(GIS["river"], 0.45), "River": _line(GIS["river"], 0.9)}
    labels = Labels('"name"', 8, GIS["river_name"], _ALONG_LINE, italic=True, priority=3)
    return LayerStyle(widths, "if(\"flow\" > 2, 'River', 'Stream')", labels)


def _trail(view: View) -> LayerStyle:
    first, other = _line(GIS["trail"], 0.8), _line(GIS["other_trail"], 0.8, "dash")
    tracks = view.trail["track"].unique(maintain_order=True)
    classes = {track: other if index else first for index, track in enumerate(tracks)}
    return LayerStyle(classes, "track", Labels('"party"', 8, GIS["trail"], _ALONG_LINE))


def _sites(view: View) -> LayerStyle:
    classes = {
        "City": _marker("square", GIS["settlement"], 3.6),
        "Town": _marker("circle", GIS["settlement"], 3.0),
        "Village": _marker("circle", GIS["settlement"], 2.0),
        "Site": _marker("diamond", GIS["site"], 2.6),
    }
    wild = "'Site'"
    if "hidden" in view.sites:
        classes["Hidden site"] = _marker("diamond", GIS["hidden_site"], 2.6)
        wild = "if(\"hidden\", 'Hidden site', 'Site')"
    by = f"array_get(array({wild}, 'Village', 'Town', 'City'), \"rank\")"
    name = f'if("rank" > 0 OR @map_scale < {_CLOSE_SCALE}, "name", NULL)'
    return LayerStyle(classes, by, Labels(name, 9, GIS["settlement"], _AROUND_POINT, priority=9))


_STYLES: dict[str, Callable[[View], LayerStyle]] = {
    "hexes": lambda view: LayerStyle(
        _biomes(view, "solid"),
        "biome",
        Labels('"address"', 6, GIS["address"], _INSIDE_AREA, priority=0, furthest_scale=_CLOSE_SCALE),
    ),
    "regions": lambda view: LayerStyle(
        _biomes(view, "no"), "biome", Labels('"region"', 10, GIS["region_name"], _INSIDE_AREA, italic=True)
    ),
    "realms": _realms,
    "rivers": _rivers,
    "roads": lambda _: LayerStyle(
        {"Road": _line(GIS["road"], 0.5)},
        "'Road'",
        Labels('"name"', 7, GIS["road"], _ALONG_LINE, priority=2, furthest_scale=_CLOSE_SCALE),
    ),
    "trail": _trail,
    "sites": _sites,
    "factions": lambda _: LayerStyle(
        {"Faction": _marker("pentagon", GIS["faction"], 3.6)},
        "'Faction'",
        Labels('"name"', 8, GIS["faction"], _AROUND_POINT, italic=True),
    ),
    "troubles": lambda _: LayerStyle(
        {"Trouble": _marker("triangle", GIS["trouble"], 3.0)},
        "'Trouble'",
        Labels('"kind"', 7, GIS["trouble"], _AROUND_POINT, furthest_scale=_CLOSE_SCALE),
    ),
    "rumours": lambda _: LayerStyle(
        {"Rumour": _marker("star", GIS["rumour"], 3.0)},
        "'Rumour'",
        Labels(
            "\"name\" || '?'", 8, GIS["rumour_name"], _AROUND_POINT, italic=True, furthest_scale=_CLOSE_SCALE
        ),
    ),
}
