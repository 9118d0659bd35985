"""Pictures for virtual tabletops: no margin, each hex on the program's own grid, and the settings to type."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from PIL import Image

from exports.canvas.fonts import FontFile
from exports.canvas.image import encode
from exports.canvas.layout import COLUMN_STEP, CORNER, Layout
from exports.document.markdown import Markdown
from exports.document.model import Heading, Table
from exports.errors import ExportError
from exports.picture import framing
from exports.picture.drawing import draw
from exports.picture.limits import MAX_PIXELS
from exports.view import View

MOST_SIDE_PIXELS = 8192
"""The largest texture that most players' graphics cards take."""
MOST_BYTES = 10_000_000
"""Roll20's limit on a free account."""

_BEST_HEX_PIXELS, _LEAST_HEX_PIXELS = 100, 20
_LEAST_BEFORE_FOUNDRY_12 = 50
_ROLL20_UNIT = 70
# Roll20's legacy engine stretches its hexes: the steps between columns and rows, and the first centre.
_LEGACY_STEP, _LEGACY_FIRST = (69.5851, 79.6888), (47.0, 40.5)

Settings = dict[str, str]


def _counts(layout: Layout) -> tuple[int, int]:
    return layout.last_col - layout.first_col + 1, layout.last_row - layout.first_row + 1


def _foundry(layout: Layout, size: tuple[int, int]) -> Settings:
    return {
        "Version": f"{10 if layout.hex_pixels >= _LEAST_BEFORE_FOUNDRY_12 else 12} or later",
        "Grid type": "Hexagonal Columns - Even",
        "Grid size": f"{layout.hex_pixels} pixels",
        "Scene dimensions": f"{size[0]} x {size[1]} pixels",
        "Padding percentage": "0",
        "Background offset": "0, 0",
        "Grid scale": "6 mi",
    }


def _roll20_page(width: float, height: float) -> Settings:
    return {
        "Grid type": "Hex (H)",
        "Cell size": f"1 ({_ROLL20_UNIT} pixels)",
        "Page size": f"{math.ceil(width / _ROLL20_UNIT)} x {math.ceil(height / _ROLL20_UNIT)} units",
        "Picture, on the map layer (Set Dimensions)": f"{width:.0f} x {height:.0f} pixels",
        "Picture's place": "its top left corner on the page's, with snapping off",
        "Grid cell distance": "6 mi",
    }


def _roll20(layout: Layout, size: tuple[int, int]) -> Settings:
    scale = _ROLL20_UNIT / layout.hex_pixels
    return _roll20_page(size[0] * scale, size[1] * scale)


def _legacy_size(layout: Layout) -> tuple[int, int]:
    columns, rows = _counts(layout)
    return (
        math.ceil(2 * _LEGACY_FIRST[0] + (columns - 1) * _LEGACY_STEP[0]),
        math.ceil(_LEGACY_FIRST[1] + rows * _LEGACY_STEP[1]),
    )


def _roll20_legacy(layout: Layout, size: tuple[int, int]) -> Settings:
    return _roll20_page(*_legacy_size(layout))


def _owlbear(layout: Layout, size: tuple[int, int]) -> Settings:
    return {
        "Grid type": "Hex Horizontal",
        "Cell size (DPI)": f"{layout.hex_pixels} pixels",
        "Columns and rows": f"{_counts(layout)[0]} x {size[1] / layout.hex_pixels:g}",
        "Centre of the first hex": f"{CORNER * layout.hex_pixels:.1f}, {layout.hex_pixels / 2:g} pixels",
        "Grid scale": "6mi",
    }


def _stretched(image: Image.Image, layout: Layout) -> Image.Image:
    """The picture on the legacy grid, or on that grid made smaller if it would pass the limits."""
    width, height = _legacy_size(layout)
    shrink = min(1, MOST_SIDE_PIXELS / max(width, height), math.sqrt(MAX_PIXELS / (width * height)))
    size = int(width * shrink), int(height * shrink)
    across, down = COLUMN_STEP * layout.hex_pixels / _LEGACY_STEP[0], layout.hex_pixels / _LEGACY_STEP[1]
    left = CORNER * layout.hex_pixels - _LEGACY_FIRST[0] * across
    top = layout.hex_pixels / 2 - _LEGACY_FIRST[1] * down
    matrix = (across * width / size[0], 0, left, 0, down * height / size[1], top)
    return image.transform(size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR, fillcolor="gray")


@dataclass(frozen=True)
class _Tabletop:
    title: str
    settings: Callable[[Layout, tuple[int, int]], Settings]
    stretched: bool = False


_TABLETOPS = {
    "foundry": _Tabletop("Foundry VTT", _foundry),
    "roll20": _Tabletop("Roll20, Jumpgate engine", _roll20),
    "roll20-legacy": _Tabletop("Roll20, legacy engine", _roll20_legacy, stretched=True),
    "owlbear": _Tabletop("Owlbear Rodeo", _owlbear),
}
_PREFACE = """# Settings for virtual tabletops

The pictures follow each program's grid as it is documented or as its add-ons compute it. They have not been
tried in the programs themselves. Check a far corner once: the program's grid should lie on the picture's.
If every second column is half a hex out in Foundry, choose "Hexagonal Columns - Odd". Owlbear Rodeo may
need one nudge with its alignment tool.
"""


def tabletop_layout(view: View) -> Layout:
    first_col, *rest = framing.whole_area(view)
    # The programs start with a high column, and on our maps those are the odd ones.
    area = (first_col - 1 + first_col % 2, rest[0], rest[1], rest[2])
    for hex_pixels in range(_BEST_HEX_PIXELS, _LEAST_HEX_PIXELS - 1, -2):
        layout = Layout(*area, hex_pixels)
        if (
            max(layout.width, layout.height) <= MOST_SIDE_PIXELS
            and layout.width * layout.height <= MAX_PIXELS
        ):
            return layout
    raise ExportError(
        f"This map is too large for a tabletop: at {_LEAST_HEX_PIXELS} pixels a hex, the least that "
        f"they take, it passes {MOST_SIDE_PIXELS} pixels a side. Export the atlas or a picture instead."
    )


def bare_map(view: View, layout: Layout, **look: Any) -> Image.Image:
    area = (layout.first_col, layout.first_row, layout.last_col, layout.last_row)
    return draw(view, area=area, hex_pixels=layout.hex_pixels, bare=True, **look).image


def _jpeg(image: Image.Image) -> bytes:
    for quality in (88, 75, 55, 35, 20):
        content = encode(image, format="JPEG", quality=quality)
        if len(content) <= MOST_BYTES:
            break
    return content


def _tabletop_name(typed: str) -> str:
    name = str(typed).strip().lower()
    if name not in _TABLETOPS:
        raise ExportError(f"There is no tabletop {typed!r}. Choose from {', '.join(_TABLETOPS)}.")
    return name


def tabletop_files(
    view: View,
    tabletops: Iterable[str] = tuple(_TABLETOPS),
    theme: str = "atlas",
    colour_by: str | None = None,
    hide: Iterable[str] = (),
    font: FontFile | None = None,
) -> dict[str, bytes]:
    """A JPEG for each tabletop, and settings.md, by file name. The other options are the picture's."""
    names = dict.fromkeys(map(_tabletop_name, [tabletops] if isinstance(tabletops, str) else tabletops))
    layout = tabletop_layout(view)
    image = bare_map(view, layout, theme=theme, colour_by=colour_by, hide=hide, font=font)
    contents = {
        stretched: _jpeg(_stretched(image, layout) if stretched else image)
        for stretched in {_TABLETOPS[name].stretched for name in names}
    }
    files, pages = {}, [_PREFACE]
    for name in names:
        tabletop = _TABLETOPS[name]
        files[f"{name}.jpg"] = contents[tabletop.stretched]
        settings = {"Picture": f"{name}.jpg", **tabletop.settings(layout, image.size)}
        table = Table(["Setting", "Value"], [[[setting], [value]] for setting, value in settings.items()])
        pages.append(Markdown().blocks([Heading(2, tabletop.title), table]))
    return files | {"settings.md": "\n".join(pages).encode()}
