"""The legend: a small picture and a few words for each thing that the map shows."""

from dataclasses import replace

import numpy as np
from PIL import Image

from exports.canvas import strokes
from exports.canvas.layout import CORNER
from exports.canvas.pen import Pen, oval, stamp
from exports.canvas.strokes import Stroke
from exports.picture.layers import Layers
from exports.picture.overlays import factions, glow, trails
from exports.picture.overlays.grid import highlight_sprite
from exports.picture.overlays.marks import Mark
from exports.picture.terrain import ways
from exports.picture.terrain.covers import Cover
from exports.picture.terrain.land import WATERS
from exports.style.themes import Colour, Theme, mix
from exports.symbols.signs import GREAT, GROUP_OF, GROUPS
from exports.symbols.stands import clump
from exports.symbols.terrain_art import SCENERY, STREAM, terrain_sprite

_SMALL = {"dot": 0.3, "ringed dot": 0.45, "capital": 0.7} | dict.fromkeys(factions.TROUBLE_ARTS, 0.8)

Entry = tuple[Image.Image, str]
Section = tuple[str, list[Entry]]


class _Swatches:
    """Makes the small pictures, each about `pixels` square."""

    def __init__(self, theme: Theme, pixels: int) -> None:
        self.theme, self.pixels = theme, pixels

    def colour(self, colour: Colour) -> Image.Image:
        pen = Pen(1.25, 1.1, self.pixels * 0.9)
        pen.shape(oval(0, CORNER, sides=6), colour, mix(self.theme.ink, self.theme.paper, 0.45), 0.03)
        return pen.sprite()

    def cover(self, cover: Cover) -> Image.Image:
        theme = self.theme
        unwashed = mix(theme.paper, theme.ink, 0.1 * (cover.symbol in WATERS))
        swatch = self.colour(theme.tone(cover.colour) if theme.washed else unwashed)
        size = round(self.pixels * 0.9)
        if cover.symbol in ("river", "sea"):
            scenery = STREAM if cover.symbol == "river" else SCENERY["sea"]
            sprite = terrain_sprite(scenery, cover.colour, theme, size * 0.9 / max(scenery.box), 1, 0)
        else:
            sprite = clump(cover.symbol, cover.colour, theme, size)
        left, top = (sprite.width - swatch.width) // 2, (sprite.height - swatch.height) // 2 + size // 14
        swatch.alpha_composite(sprite.crop((left, top, left + swatch.width, top + swatch.height)))
        return swatch

    def line(self, *styles: tuple[float, Stroke]) -> Image.Image:
        swatch = Image.new("RGB", (self.pixels, self.pixels), self.theme.paper)
        along = np.linspace(0, 1, 12)
        wave = (along + 1j * (0.5 + 0.1 * np.sin(along * 6)))[None, :] * self.pixels
        for width, stroke in styles:
            strokes.draw_line(swatch, wave, width, stroke)
        return swatch.convert("RGBA")

    def glow(self, level: int) -> Image.Image:
        brightness = float(glow.brightness(level))
        swatch = self.colour(mix(self.theme.paper, glow.GLOW, 0.08 + 0.42 * brightness))
        mote = glow.light_sprite(glow.GLOW, self.pixels // 7, 1)
        for spot in oval(complex(*swatch.size) / 2, self.pixels / 4, sides=5)[: round(5 * brightness)]:
            stamp(swatch, mote, spot)
        return swatch

    def marks(self, marks: list[Mark]) -> list[Entry]:
        """One entry for each kind, greatest first."""
        kinds = {mark.kind: mark for mark in marks}
        return [
            (self.mark(mark), kind)
            for kind, mark in sorted(
                kinds.items(), key=lambda item: (-item[1].rank, item[1].art not in GREAT, item[0])
            )
        ]

    def mark(self, mark: Mark) -> Image.Image:
        size = (1.2 if mark.art in GREAT else 1.1) if mark.art in GROUP_OF else _SMALL.get(mark.art, 1)
        plain = replace(mark, hidden=True, clock=(2, 6) if mark.clock and mark.clock[1] else mark.clock)
        return plain.sprite(self.theme, round(self.pixels * (0.75 if mark.clock else size)))


def _lines(layers: Layers, swatches: _Swatches) -> list[Entry]:
    theme, pen = layers.theme, swatches.pixels / 40
    kinds = (
        ("rivers", "River", layers.rivers, [(6 * pen, ways.river_stroke(layers.view, theme, pen))]),
        ("roads", "Road", layers.roads, [ways.road_style(theme, layers.layout.hex_pixels, pen)]),
        ("borders", "Border", layers.borders, ways.border_styles(theme, pen)),
    )
    entries = [
        (swatches.line(*styles), name)
        for layer, name, pieces, styles in kinds
        if layer in layers.shown and len(pieces)
    ]
    trodden = [track for track in layers.tracks if len(track.pieces(layers.layout))]
    for track in trodden:
        whose = f"{track.party}: " if any(other.party != track.party for other in trodden) else ""
        entries.append((swatches.line(track.style(theme, pen)), f"{whose}{track.name.capitalize()} trail"))
    return entries + [(trails.camp_sprite(track.colour, theme, pen), "Camp") for track in trodden[:1]]


def sections(layers: Layers, pixels: int) -> list[Section]:
    """The legend of one map, which lists only what is on it."""
    theme, land, colouring, swatches = (
        layers.theme,
        layers.land,
        layers.colouring,
        _Swatches(layers.theme, pixels),
    )
    if colouring:
        ground = colouring.title, [(swatches.colour(colour), name) for name, colour in colouring.legend]
    else:
        ground = "Terrain", [(swatches.cover(cover), cover.name) for cover in land.covers_shown()]
    glowing = theme.glows and not colouring and "bioluminescence" in land.hexes.columns
    settlements = [site for site in layers.sites if site.rank]
    signs = swatches.marks(settlements + layers.tokens + layers.flags)
    signs += _lines(layers, swatches)
    if layers.highlight.height:
        signs.append((highlight_sprite(pixels * 0.9, theme), "Highlighted"))
    if land.unknown.any():
        signs.append((swatches.colour(theme.paper), "Unexplored"))
    wild = [site for site in layers.sites if not site.rank]
    if "hidden" in layers.view.sites.columns and (known := [site for site in wild if not site.hidden]):
        signs.append((known[0].sprite(theme, round(pixels * 1.05)), "Found by the party"))
    doings = swatches.marks([mark for mark in layers.deeds if mark.clock])
    if len(layers.aims):
        doings.append((swatches.line(factions.aim_style(theme, pixels / 40)), "Its aim"))
    doings += swatches.marks([mark for mark in layers.deeds if not mark.clock])
    found = [
        ground,
        ("Bioluminescence", [(swatches.glow(level), f"Level {level}") for level in (80, 100) if glowing]),
        ("Signs", signs),
        ("Factions", doings),
        *(
            (group.title, swatches.marks([site for site in wild if site.art in group.kinds]))
            for group in GROUPS
        ),
        ("Sites", swatches.marks([site for site in wild if site.art not in GROUP_OF])),
    ]
    return [(title, entries) for title, entries in found if entries]
