"""Smooth lines of any width. A line is many short pieces: rows of points, as complex numbers.

Each pixel near a line learns how deep inside the line it is, and a ramp turns depth into colour. That
gives antialiasing, tapers and casings at once, and lines that meet merge without a seam.
"""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from exports.canvas import fields
from exports.canvas.layout import Array
from exports.canvas.pen import stamp_all
from exports.style.themes import Colour, faded

_SPACING = 0.68
"""Samples this many pixels apart, along and across, miss no pixel."""
_SAMPLES_AT_ONCE, _TILE = 4000, 48


@dataclass(frozen=True)
class Stroke:
    colour: Colour
    edge: Colour | None = None
    edge_pixels: float = 0
    opacity: float = 1
    dash_pixels: float = 0
    """From the start of one dash to the next; 0 for a solid line."""

    def ramp(self) -> fields.Ramp:
        edge = self.edge or self.colour
        rim = [(0.0, faded(edge, 0)), (1.0, faded(edge, self.opacity))]
        core = max(1.0, self.edge_pixels)
        return [
            *rim,
            (core, faded(edge, self.opacity)),
            (self.edge_pixels + 1.01, faded(self.colour, self.opacity)),
        ]


def bends(starts: Array, controls: Array, ends: Array, pixels: float) -> Array:
    """A quadratic curve for each start, control and end, fine enough for pieces about `pixels` long."""
    t = np.linspace(0, 1, int(min(24, 5 + pixels / 6)))
    return np.asarray(
        (1 - t) ** 2 * starts[:, None] + 2 * t * (1 - t) * controls[:, None] + t * t * ends[:, None]
    )


def network(starts: Array, ends: Array, pixels: float, stops: Array | None = None) -> Array:
    """Straight links as curves: rounded where just two meet, unless that point is one of `stops`."""
    nodes, middles = np.concatenate([starts, ends]).round(3), np.tile((starts + ends) / 2, 2)
    order = np.argsort(nodes, kind="stable")
    nodes, middles = nodes[order], middles[order]
    places, firsts, links = np.unique(nodes, return_index=True, return_counts=True)
    passing = links == 2
    if stops is not None:
        passing &= ~np.isin(places, stops.round(3))
    through, ending = firsts[passing], ~np.repeat(passing, links)
    return np.concatenate(
        [
            bends(middles[through], nodes[through], middles[through + 1], pixels),
            bends(middles[ending], (middles[ending] + nodes[ending]) / 2, nodes[ending], pixels),
        ]
    )


def trace(pieces: Array, widths: Array | float, dash_pixels: float = 0) -> tuple[Array, Array, Array]:
    """Close-set points along the pieces, with the unit normal and the half width at each."""
    lengths = np.abs(np.diff(pieces, axis=1, append=pieces[:, -1:]))
    counts = np.ceil(lengths / _SPACING).astype(int).ravel()
    segment = np.repeat(np.arange(counts.size), counts)
    share = (np.arange(segment.size) - (np.cumsum(counts) - counts)[segment]) / counts[segment]

    def along(values: Array) -> Array:
        flat = values.ravel()
        return np.asarray(flat[segment] + (flat[segment + 1] - flat[segment]) * share)

    normals = along(np.gradient(pieces, axis=1)) * 1j
    halves = along(np.broadcast_to(widths, pieces.shape)) / 2
    if dash_pixels:
        # A whole number of dashes to a piece keeps the rhythm from one piece to the next.
        totals = np.maximum(lengths.sum(axis=1, keepdims=True), 1e-6)
        phase = along(
            (np.cumsum(lengths, axis=1) - lengths) / totals * np.maximum(1, np.rint(totals / dash_pixels))
        )
        halves = np.where(np.abs(phase % 1 - 0.5) < 0.3, halves, 0)
    return along(pieces), normals / np.maximum(np.abs(normals), 1e-9), halves


def draw_traced(image: Image.Image, points: Array, normals: Array, halves: Array, stroke: Stroke) -> None:
    """Draw what `trace` gave, less any points whose half width is zero."""
    reach = int(halves.max(initial=0)) + 3
    offset = points - complex(*image.size) / 2
    shown = (
        (halves > 0)
        & (np.abs(offset.real) < image.width / 2 + reach)
        & (np.abs(offset.imag) < image.height / 2 + reach)
    )
    if not shown.any():
        return
    # Sorted by width, each batch is sampled no wider than it needs.
    order = np.flatnonzero(shown)[np.argsort(halves[shown].astype(np.uint8), kind="stable")]
    points, normals, halves = points[order], normals[order], halves[order]
    left, top = int(points.real.min()) - reach - 1, int(points.imag.min()) - reach - 1
    extent = int(points.imag.max()) + reach - top, int(points.real.max()) + reach - left
    depths = np.zeros([(side // _TILE + 1) * _TILE for side in extent], np.uint8)
    deepest = stroke.edge_pixels + 1.5
    columns = np.array(
        [points.real - left, points.imag - top, normals.real, normals.imag, halves], np.float32
    )
    for start in range(0, len(points), _SAMPLES_AT_ONCE):
        x, y, east, south, half = columns[:, None, start : start + _SAMPLES_AT_ONCE]
        widest = float(half.max()) + 0.5
        across = np.arange(-widest, widest + _SPACING, _SPACING, dtype=np.float32)[:, None]
        cols, rows = np.floor(x + across * east), np.floor(y + across * south)
        depth = half + 0.5 - np.abs((cols - (x - 0.5)) * east + (rows - (y - 0.5)) * south)
        slots = rows.astype(np.intp) * depths.shape[1] + cols.astype(np.intp)
        codes = np.clip(depth * (255 / deepest), 0, 255).astype(np.uint8)
        np.maximum.at(depths.ravel(), slots.ravel(), codes.ravel())
    palette = fields.shades(stroke.ramp(), np.linspace(0, deepest, 256))
    # Lines touch little of a picture, so only the tiles that they touch are painted.
    tiles = depths.reshape(-1, _TILE, depths.shape[1] // _TILE, _TILE).swapaxes(1, 2)
    down, along = np.nonzero(
        depths.reshape(-1, _TILE, depths.shape[1]).max(axis=1).reshape(len(tiles), -1, _TILE).any(axis=2)
    )
    inked = palette.view(np.uint32).take(tiles[down, along]).view(np.uint8).reshape(-1, _TILE, 4)
    strip = Image.fromarray(inked)
    sprites = [strip.crop((0, start, _TILE, start + _TILE)) for start in range(0, strip.height, _TILE)]
    middles = complex(left, top) + (along + 0.5 + 1j * (down + 0.5)) * _TILE
    stamp_all(image, sprites, np.arange(len(sprites)), middles)


def draw_line(image: Image.Image, pieces: Array, width: float, stroke: Stroke) -> None:
    draw_traced(image, *trace(pieces, width, stroke.dash_pixels), stroke)
