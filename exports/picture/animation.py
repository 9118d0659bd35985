"""A trip as an animation: the map stands still, and the trail grows by a day in each frame."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl
from PIL import Image, ImageDraw

from exports.canvas.image import Formats, encode, save_image
from exports.canvas.layout import Area, Layout
from exports.canvas.lettering import Style, legible, shortened, write
from exports.errors import ExportError
from exports.picture import framing
from exports.picture.layers import Hexes, Layers
from exports.picture.limits import MAX_PIXELS
from exports.style.themes import Theme, theme_named
from exports.view import View

MOST_FRAMES = 60
_WIDTH, _HEIGHT, _CAPTION = 1100, 800, 56
_FRAME_MILLISECONDS, _LAST_MILLISECONDS = 600, 2500
_FORMATS: Formats = {
    ".gif": {"format": "GIF"},
    ".webp": {"format": "WEBP", "quality": 85, "method": 1},
    ".png": {"format": "PNG", "compress_level": 3},
}


@dataclass(frozen=True, repr=False)
class Animation:
    """`frames` are Pillow images, and `days` the day that each shows."""

    frames: list[Image.Image]
    days: list[int]
    handout: bool = False

    def _options(self, frames: list[Image.Image]) -> dict[str, Any]:
        durations = [_FRAME_MILLISECONDS] * (len(frames) - 1) + [_LAST_MILLISECONDS]
        timing = durations if len(frames) > 1 else _LAST_MILLISECONDS
        return {"save_all": True, "append_images": frames[1:], "duration": timing, "loop": 0}

    def save(self, path: str | PathLike[str]) -> Path:
        """Write a .gif, .webp or animated .png file, and return its path."""
        frames = self.frames
        if Path(path).suffix.lower() == ".gif":
            # With one palette for all, the ground does not flicker and only what moves is stored.
            palette = frames[-1].quantize(255, Image.Quantize.MEDIANCUT)
            frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
        return save_image(frames[0], path, _FORMATS, self.handout, **self._options(frames))

    def _repr_html_(self) -> str:
        from exports.document import html

        content = encode(self.frames[0], **_FORMATS[".webp"], **self._options(self.frames))
        return html.image("The trip, day by day", "image/webp", content)

    def __repr__(self) -> str:
        return f"<Animation of days {self.days[0]} to {self.days[-1]}>"


def _captioned(ground: Image.Image, title: str, day: int, theme: Theme) -> Image.Image:
    frame = Image.new("RGB", (max(ground.width, 400), ground.height + _CAPTION), theme.paper)
    frame.paste(ground, ((frame.width - ground.width) // 2, _CAPTION))
    ImageDraw.Draw(frame).line((0, _CAPTION - 1, frame.width, _CAPTION - 1), theme.ink, 2)
    style = Style("semibold", 30, theme.accent)
    write(frame, shortened(legible(title), style, frame.width - 190), style, complex(18, _CAPTION / 2), 0)
    write(frame, f"Day {day}", replace(style, colour=theme.ink), complex(frame.width - 18, _CAPTION / 2), 1)
    return frame


def _days(view: View, layout: Layout) -> list[int]:
    days: list[int] = view.trail["day"].unique().sort().to_list()
    most = min(len(days), MOST_FRAMES, MAX_PIXELS // (layout.width * layout.height))
    return [days[number * (len(days) - 1) // (most - 1)] for number in range(most)] if most > 1 else days[-1:]


def animate(
    view: View,
    *,
    theme: str = "atlas",
    colour_by: str | None = None,
    around: tuple[int, int] | None = None,
    radius: int = framing.USUAL_RADIUS,
    area: Area | None = None,
    hex_pixels: int | None = None,
    highlight: Hexes = (),
    hide: Iterable[str] = (),
    bare: bool = False,
) -> Animation:
    """A frame for each day of the view's trail, or for evenly spaced days of a long one.

    The options are those of `draw`. Without them it shows the land round the trail, at a size for a screen.
    """
    if view.trail.n_unique(["col", "row"]) < 2:
        raise ExportError("There is no trip to animate yet. Travel first.")
    if not area and not around:
        area = framing.overlap(
            framing.with_surroundings(framing.bounds(view.trail), 2), framing.whole_area(view)
        )
    area = framing.chosen_area(view, area, around, radius)
    layout = framing.layout_of(area, hex_pixels or framing.pixels_to_fit(area, _WIDTH, _HEIGHT))
    framing.check_size(layout.width, layout.height)

    layers = Layers(view, layout, theme_named(theme), hide, colour_by, highlight)
    backdrop, board = layers.terrain(), layers.labelled(flags=[])
    layers.draw_lines(backdrop, board)
    frames, days = [], _days(view, layout)
    for day in days:
        frame = backdrop.copy()
        so_far = (replace(track, steps=track.steps.filter(pl.col("day") <= day)) for track in layers.tracks)
        layers.draw_top(frame, board, [track for track in so_far if track.steps.height])
        frames.append(frame if bare else _captioned(frame, view.title, day, layers.theme))
    return Animation(frames, days, view.handout)
