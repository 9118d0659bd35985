"""The courses of rivers, roads and borders, and how each is inked."""

import numpy as np
import polars as pl
from PIL import Image

from exports.canvas import strokes
from exports.canvas.layout import COLUMN_STEP, CORNER, Array, Layout, on_plane
from exports.canvas.strokes import Stroke
from exports.picture.terrain.land import WATERS, Land, within
from exports.style.palette import NATURE
from exports.style.themes import WHITE, Colour, Theme, mix, rgb
from exports.view import View

NEIGHBOURS = np.array(
    [1j, COLUMN_STEP + 0.5j, COLUMN_STEP - 0.5j, -1j, -COLUMN_STEP - 0.5j, -COLUMN_STEP + 0.5j]
)
_FULL_DETAIL_PIXELS = 30


def centres(frame: pl.DataFrame, prefix: str = "") -> Array:
    return on_plane(frame[f"{prefix}col"].to_numpy(), frame[f"{prefix}row"].to_numpy())


def _meandering(points: Array, sway: float, phase: float) -> Array:
    """The plane, rippled. Lines that met before still meet."""
    x, y = points.real, points.imag
    east = (
        np.sin(5.3 * y + 1.7 * x + phase) + 0.9 * np.sin(2.3 * y - 1.1 * x) + 0.3 * np.sin(12.1 * y - 3 * x)
    )
    south = (
        np.sin(5.9 * x - 1.3 * y + phase) + 0.9 * np.sin(2.1 * x + 0.9 * y) + 0.3 * np.sin(11.3 * x + 4 * y)
    )
    return np.asarray(points + sway * (east + 1j * south))


def as_walked(points: Array, layout: Layout) -> Array:
    """Points of the plane in pixels, with the slight wander that roads and trails share."""
    return layout.pixels(_meandering(points, 0.034, 2))


def rivers_shown(view: View, layout: Layout) -> pl.DataFrame:
    """From far off, brooks are left out."""
    least_flow = 1 if layout.hex_pixels >= 18 else 2
    return within(view.rivers, layout, 2).filter(pl.col("flow") >= least_flow)


def river_courses(rivers: pl.DataFrame, layout: Layout) -> tuple[Array, Array]:
    """Pieces in pixels, and the width at each point. The first `len(rivers)` pieces follow the rows."""
    onward = rivers.select(to_col="col", to_row="row", next_col="to_col", next_row="to_row", next_flow="flow")
    steps = rivers.join(
        onward.unique(["to_col", "to_row"], keep="first", maintain_order=True),
        on=["to_col", "to_row"],
        how="left",
        maintain_order="left",
    ).with_columns(
        pl.col("next_col").fill_null(pl.col("to_col")),
        pl.col("next_row").fill_null(pl.col("to_row")),
        pl.col("next_flow").fill_null(pl.col("flow") * 2),
    )
    here, there, beyond = centres(steps), centres(steps, "to_"), centres(steps, "next_")
    # A last step runs on a little, to be sure of reaching the water or the frame.
    beyond = np.where(beyond == there, there + 0.5 * (there - here), beyond)
    width, next_width = (
        layout.pen * np.minimum(2.2 + 2.3 * np.sqrt(steps[flow].to_numpy()), 13)
        for flow in ("flow", "next_flow")
    )
    spring, middle = ~np.isin(here, there), (here + there) / 2
    pieces = np.concatenate(
        [
            strokes.bends(middle, there, (there + beyond) / 2, layout.hex_pixels),
            strokes.bends(
                here[spring] * 1.2 - there[spring] * 0.2, here[spring], middle[spring], layout.hex_pixels
            ),
        ]
    )
    widths = np.linspace(
        np.append(width, width[spring] * 0.2), np.append(next_width, width[spring]), pieces.shape[1], axis=1
    )
    return layout.pixels(_meandering(pieces, 0.08, 0)), widths * min(1, layout.hex_pixels / 26) ** 0.7


def river_stroke(view: View, theme: Theme, pen: float) -> Stroke:
    """Rivers run with whatever fills the lakes."""
    lakes = [rgb(look.colour) for look in view.looks.values() if look.symbol == "lake"]
    water: Colour = lakes[0] if lakes else rgb(NATURE["river"])
    if not theme.washed:
        return Stroke(mix(WHITE, theme.ink, 0.5), mix(WHITE, theme.ink, 0.75), pen)
    bank = theme.tone(mix(water, rgb(NATURE["river_bank"]), 0.62))
    return Stroke(mix(theme.tone(water), theme.water_ink, 0.3 * theme.glows), bank, 0.9 * pen)


def road_courses(view: View, layout: Layout) -> Array:
    roads, towns = within(view.roads, layout, 2), view.sites.filter(pl.col("rank") > 0)
    pieces = strokes.network(centres(roads), centres(roads, "to_"), layout.hex_pixels, centres(towns))
    return as_walked(pieces, layout)


def road_style(theme: Theme, hex_pixels: int, pen: float) -> tuple[float, Stroke]:
    if hex_pixels < _FULL_DETAIL_PIXELS:
        return 2.5 * pen, Stroke(theme.road if theme.glows else theme.road_edge, opacity=0.85)
    if not theme.washed:
        return 5.6 * pen, Stroke(theme.ink, theme.halo, 1.3 * pen, dash_pixels=13 * pen)
    return 4.8 * pen, Stroke(theme.road, theme.road_edge, 1.15 * pen)


def hex_sides(middles: Array, outwards: Array) -> tuple[Array, Array]:
    """The ends of the side between each hex and its neighbour."""
    half_side = outwards * 1j * CORNER / 2
    return middles + outwards / 2 - half_side, middles + outwards / 2 + half_side


def border_courses(land: Land) -> Array:
    """Where one realm meets another, or unclaimed land. Water needs no line."""
    realms, dry = land.groups("realm"), ~land.showing(*WATERS) & (land.cover_of >= 0)
    here, own = land.surroundings()
    others = land.hex_at(here[:, None] + NEIGHBOURS[:3])
    hexes, sides = np.nonzero((realms[own, None] != realms[others]) & dry[own, None] & dry[others])
    pieces = strokes.network(*hex_sides(here[hexes], NEIGHBOURS[sides]), land.layout.hex_pixels / 2)
    return land.layout.pixels(_meandering(pieces, 0.02, 4))


def border_styles(theme: Theme, pen: float) -> list[tuple[float, Stroke]]:
    ribbon = Stroke(mix(theme.border, theme.halo, 0.62 if theme.washed else 0.85), opacity=0.5)
    return [
        (8.5 * pen, ribbon),
        (2.2 * pen, Stroke(theme.border, dash_pixels=(9 if theme.washed else 5) * pen)),
    ]


def draw_way(
    image: Image.Image,
    land: Land,
    pieces: Array,
    widths: Array | float,
    stroke: Stroke,
    offshore: Array | None = None,
) -> None:
    """Draw a line that dwindles into fog and, given `offshore`, stops just past the water's edge."""
    points, normals, halves = strokes.trace(pieces, widths, stroke.dash_pixels)
    if land.unknown.any():
        halves = halves * np.clip(2.4 - 2.5 * land.sample(land.fog, points), 0, 1)
    if offshore is not None:
        halves = halves * (land.sample(offshore, points) < 1 + 1.5 * land.layout.pen)
    strokes.draw_traced(image, points, normals, halves, stroke)
