"""From a file of land, whatever its kind, to the cells that the settings keep."""

import re
from os import PathLike
from pathlib import Path

import h3
import numpy as np

from travel.wording import counted
from worldgen.base import limits
from worldgen.base.errors import WorldgenError
from worldgen.base.reading import blaming, read_bytes, read_text
from worldgen.generation.own_land import text_mapper
from worldgen.generation.own_land.outlines import geojson, gis_files
from worldgen.generation.own_land.outlines.hexes import survey_outlines
from worldgen.generation.own_land.pictures.hexes import survey_picture
from worldgen.generation.own_land.pictures.opening import open_picture
from worldgen.generation.own_land.placing import nearest_dry
from worldgen.generation.own_land.survey import Survey, Wishes
from worldgen.grid import cells, lattice
from worldgen.grid.cells import Column
from worldgen.model.settings import TOP_HEIGHT, OwnLand
from worldgen.rules.book import Rules
from worldgen.rules.sections.land import LandRules

_JSON = re.compile(rb"(\xef\xbb\xbf)?\s*[{\[]")
_SAVE_AS = {
    ".svg": "An SVG drawing cannot be read. Export it as a PNG.",
    ".pdf": "A PDF cannot be read. Export the page as a PNG.",
    ".heic": "A HEIC photograph cannot be read. Export it as a JPEG.",
    ".map": "Azgaar's own save cannot be read. In Azgaar choose Export, then cells under GeoJSON.",
}
_UNKNOWN = (
    "Not a kind of land file that can be read. Give a picture, GeoJSON, a Shapefile, GeoPackage, KML, "
    "TopoJSON or FlatGeobuf, Azgaar's cells or a Text Mapper map."
)


def read_land(path: str | PathLike[str], book: Rules, wishes: Wishes) -> tuple[OwnLand, Survey]:
    rules = book.section(LandRules)
    survey = _survey(path, rules, wishes)
    with blaming(path):
        centre = cells.positions(np.array([lattice.home_cell(survey.at)]))
        start = nearest_dry(survey.cells, survey.biomes, centre, rules)
    order = np.argsort(survey.cells, kind="stable")
    count = f"{counted(len(order), 'hex', 'hexes')} of land."
    land = OwnLand(
        {
            biome: " ".join(
                sorted(h3.compact_cells(cells.cell_ids(survey.cells[survey.biomes == biome]).to_list()))
            )
            for biome in sorted(set(survey.biomes.tolist()))
        },
        cells.cell_ids(start).item(),
        "" if survey.heights is None else _digits(np.rint(survey.heights[order] * TOP_HEIGHT)),
        "" if survey.climates is None or not survey.climates.any() else _digits(survey.climates[order]),
        " ".join([*survey.notes.facts, count, *survey.notes.doubts]),
    )
    return land, survey


def _digits(values: Column) -> str:
    return values.astype(np.uint8).tobytes().hex()


def _survey(path: str | PathLike[str], rules: LandRules, wishes: Wishes) -> Survey:
    content = read_bytes(path, "land file", limits.LAND_BYTES)
    file = Path(path).expanduser()
    suffix = file.suffix.lower()
    is_json = bool(_JSON.match(content))
    with blaming(path):
        if not is_json and suffix not in gis_files.FORMATS and (picture := open_picture(content, suffix)):
            return survey_picture(picture, wishes)
        if wishes.sea or wishes.sea_level is not None:
            raise WorldgenError("--sea and --sea-level are for pictures, and this is not one.")
        if suffix in gis_files.FORMATS and not is_json:
            return survey_outlines(gis_files.read_outlines(file), rules, wishes)
        if suffix in _SAVE_AS:
            raise WorldgenError(_SAVE_AS[suffix])
        if b"\0" in content and suffix not in (".geojson", ".json", ".txt"):
            raise WorldgenError(_UNKNOWN)
    text = read_text(path, "land file", limits.LAND_BYTES)
    with blaming(path):
        if not is_json and text_mapper.is_map(text):
            return text_mapper.survey_map(text, rules, wishes)
        if not is_json and suffix not in (".geojson", ".json"):
            raise WorldgenError(_UNKNOWN)
        document = geojson.decoded(text)
        if document.get("type") == "Topology":
            return survey_outlines(gis_files.read_topology(document), rules, wishes)
        return survey_outlines(gis_files.in_degrees(geojson.read_outlines(document)), rules, wishes)
