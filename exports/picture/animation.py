"""A trip as an animation: the map stands still, and the trail grows by a day in each frame."""

import base64
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl
from PIL import Image, ImageDraw

from exports.errors import ExportError
from exports.picture import MAX_PIXELS, framing, trails
from exports.picture.drawing import MapPicture, draw
from exports.picture.image import Formats, encode, save_image
from exports.picture.lettering import Style, can_letter, shortened, tidied, write
from exports.picture.marks import draw_marks
from exports.picture.themes import Theme, theme_named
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
        return save_image(frames[0], path, _FORMATS, **self._options(frames))

    def _repr_html_(self) -> str:
        content = encode(self.frames[0], **_FORMATS[".webp"], **self._options(self.frames))
        source = f"data:image/webp;base64,{base64.b64encode(content).decode()}"
        return f'<img alt="The trip, day by day" src="{source}">'

    def __repr__(self) -> str:
        return f"<Animation of days {self.days[0]} to {self.days[-1]}>"


def _backdrop(view: View, options: dict[str, Any]) -> MapPicture:
    """The land round the trail, at a size for a screen, unless the options say otherwise."""
    if not options.get("area") and not options.get("around"):
        near, whole = framing.with_surroundings(framing.bounds(view.trail), 2), framing.whole_area(view)
        options["area"] = framing.overlap(near, whole)
    area = framing.chosen_area(view, options.get("area"), options.get("around"), options.get("radius", 7))
    options["hex_pixels"] = options.get("hex_pixels") or framing.pixels_to_fit(area, _WIDTH, _HEIGHT)
    options.update(area=area, around=None, bare=True)
    return draw(replace(view, trail=view.trail.clear()), **options)


def _frame(backdrop: MapPicture, view: View, day: int, theme: Theme) -> Image.Image:
    ground, layout = backdrop.image.copy(), backdrop.layout
    # Colours go by the whole trail, so that a party keeps its own when another sets out.
    so_far = [
        replace(track, steps=track.steps.filter(pl.col("day") <= day))
        for track in trails.tracks(view.trail, theme)
    ]
    so_far = [track for track in so_far if track.steps.height]
    trails.draw_tracks(ground, so_far, layout, theme)
    draw_marks(ground, trails.party_marks(so_far, layout), theme)
    frame = Image.new("RGB", (max(ground.width, 400), ground.height + _CAPTION), theme.paper)
    frame.paste(ground, ((frame.width - ground.width) // 2, _CAPTION))
    ImageDraw.Draw(frame).line((0, _CAPTION - 1, frame.width, _CAPTION - 1), theme.ink, 2)
    style = Style("semibold", 30, theme.accent)
    if can_letter(view.title):
        write(
            frame,
            shortened(tidied(view.title), style, frame.width - 190),
            style,
            complex(18, _CAPTION / 2),
            0,
        )
    write(frame, f"Day {day}", replace(style, colour=theme.ink), complex(frame.width - 18, _CAPTION / 2), 1)
    return frame


def animate(view: View, **options: Any) -> Animation:
    """A frame for each day of the view's trail, or for evenly spaced days of a long one.

    The options are those of `draw`.
    """
    days: list[int] = view.trail["day"].unique().sort().to_list()
    if len(set(view.trail.select("col", "row").iter_rows())) < 2:
        raise ExportError("There is no trip to animate yet. Travel first.")
    backdrop = _backdrop(view, options)
    most = max(2, min(MOST_FRAMES, MAX_PIXELS // (backdrop.image.width * backdrop.image.height)))
    if len(days) > most:
        days = [days[number * (len(days) - 1) // (most - 1)] for number in range(most)]
    theme = theme_named(options.get("theme", "atlas"))
    return Animation([_frame(backdrop, view, day, theme) for day in days], days)
