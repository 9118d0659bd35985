"""Where parties have been: a line for each track, a dot for each camp, and a flag at the end."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from PIL import Image

from exports.canvas import strokes
from exports.canvas.layout import Array, Layout
from exports.canvas.pen import Pen, oval, stamp
from exports.canvas.strokes import Stroke
from exports.picture.overlays.marks import Mark, fanned
from exports.picture.terrain.land import within
from exports.picture.terrain.ways import as_walked, centres
from exports.style.themes import Colour, Theme
from exports.view import View

_ASIDE = 6.5


@dataclass(frozen=True)
class Track:
    party: str
    name: str
    steps: pl.DataFrame
    colour: Colour
    solid: bool

    def style(self, theme: Theme, pen: float) -> tuple[float, Stroke]:
        return 6.4 * pen, Stroke(
            self.colour, theme.halo, 1.3 * pen, dash_pixels=0 if self.solid else 15 * pen
        )

    def _drawn(self, points: Array, layout: Layout) -> Array:
        """A little off centre, to run beside a road, or beside the party's other track."""
        return as_walked(points, layout) + _ASIDE * layout.pen * (1 if self.solid else -1)

    def places(self, layout: Layout) -> Array:
        return self._drawn(centres(self.steps), layout)

    def pieces(self, layout: Layout) -> Array:
        places, legs = centres(self.steps), self.steps["leg"].to_numpy()
        moved = (legs[1:] == legs[:-1]) & (places[1:] != places[:-1])
        # A way trodden twice is drawn once.
        links = np.unique(np.sort(np.stack([places[:-1], places[1:]], axis=1)[moved], axis=1), axis=0)
        stops = np.append(places[self.steps["camp"].to_numpy()], places[[0, -1]])
        return self._drawn(strokes.network(links[:, 0], links[:, 1], layout.hex_pixels, stops), layout)


def tracks(trail: pl.DataFrame, theme: Theme) -> list[Track]:
    found: list[Track] = []
    for (party, name), steps in trail.partition_by("party", "track", as_dict=True).items():
        solid = all(track.party != party for track in found)
        found.append(Track(party, name, steps, theme.trails[len(found) % len(theme.trails)], solid))
    return found


def party_marks(view: View, layout: Layout) -> list[Mark]:
    """A flag at the end of each party's own track, unless it has left the map."""
    own = view.trail.filter(
        pl.col("track") == pl.col("track").first().over("party"), ~pl.col("party").is_in(list(view.absent))
    )
    parties = within(own.unique("party", keep="last", maintain_order=True), layout)
    pixels = round(42 * layout.pen)
    places = as_walked(centres(parties), layout) + _ASIDE * layout.pen + (0.2 - 0.36j) * pixels
    return [
        Mark("party", at, pixels, "Party", name)
        for at, name in zip((places + fanned(parties) * pixels).tolist(), parties["party"], strict=True)
    ]


def camp_sprite(colour: Colour, theme: Theme, pen_size: float) -> Image.Image:
    pen = Pen(16, 16, pen_size)
    for radius, paint in ((7, theme.halo), (5.8, colour), (2.8, theme.halo)):
        pen.fill(oval(0, radius), paint)
    return pen.sprite()


def draw_tracks(image: Image.Image, all_tracks: list[Track], layout: Layout, theme: Theme) -> None:
    for track in sorted(all_tracks, key=lambda track: track.solid):
        strokes.draw_line(image, track.pieces(layout), *track.style(theme, layout.pen))
        if track.solid:
            camp = camp_sprite(track.colour, theme, layout.pen)
            for place in np.unique(track.places(layout)[track.steps["camp"].to_numpy()]).tolist():
                stamp(image, camp, place)
