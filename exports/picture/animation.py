"""Maps in motion: a trip day by day, or any views one after another."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from exports.canvas.image import Formats, encode, save_image
from exports.canvas.layout import Area, Layout
from exports.canvas.lettering import Style, legible, shortened, text_width, write
from exports.errors import ExportError
from exports.picture import framing
from exports.picture.drawing import draw, lettered
from exports.picture.earlier import Discoveries, as_known_on
from exports.picture.limits import MAX_PIXELS
from exports.style.themes import Theme
from exports.view import View

MOST_FRAMES = 60
_MOST_PIXELS = 2 * MAX_PIXELS
_TRIP_BOX, _MAP_BOX, _CAPTION = (1100, 800), (1700, 1300), 56
_FRAME_MILLISECONDS, _LAST_MILLISECONDS = 600, 2500
_FORMATS: Formats = {
    ".gif": {"format": "GIF"},
    ".webp": {"format": "WEBP", "quality": 85, "method": 1},
    ".png": {"format": "PNG", "compress_level": 3},
}


@dataclass(frozen=True, repr=False)
class Animation:
    """`frames` are Pillow images, and `days` the day that each shows, or its place among the views."""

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
            ends = Image.fromarray(np.concatenate([frames[0], frames[-1]])[::2, ::2])
            palette = ends.quantize(255, Image.Quantize.MEDIANCUT)
            frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
        return save_image(frames[0], path, _FORMATS, self.handout, **self._options(frames))

    def _repr_html_(self) -> str:
        from exports.document import html

        content = encode(self.frames[0], **_FORMATS[".webp"], **self._options(self.frames))
        return html.image("An animated map", "image/webp", content)

    def __repr__(self) -> str:
        return f"<Animation of {len(self.frames)} frames>"


def _captioned(ground: Image.Image, title: str, caption: str, theme: Theme) -> Image.Image:
    frame = Image.new("RGB", (max(ground.width, 400), ground.height + _CAPTION), theme.paper)
    frame.paste(ground, ((frame.width - ground.width) // 2, _CAPTION))
    ImageDraw.Draw(frame).line((0, _CAPTION - 1, frame.width, _CAPTION - 1), theme.ink, 2)
    style = Style("semibold", 30, theme.ink, font=theme.font)
    caption = shortened(legible(caption, theme.font), style, 0.7 * frame.width)
    title = shortened(legible(title, theme.font), style, frame.width - text_width(caption, style) - 60)
    write(frame, title, replace(style, colour=theme.accent), complex(18, _CAPTION / 2), 0)
    write(frame, caption, style, complex(frame.width - 18, _CAPTION / 2), 1)
    return frame


def _spaced(count: int, layout: Layout) -> list[int]:
    """As many of the numbers below `count` as there is room for, evenly spaced, and ending with the last."""
    most = min(count, MOST_FRAMES, _MOST_PIXELS // (layout.width * layout.height))
    return [number * (count - 1) // (most - 1) for number in range(most)] if most > 1 else [count - 1]


def _film(
    view_on: Callable[[int], View],
    captions: Mapping[int, str],
    whole: View,
    box: tuple[int, int],
    *,
    around: tuple[int, int] | None = None,
    radius: int = framing.USUAL_RADIUS,
    area: Area | None = None,
    hex_pixels: int | None = None,
    bare: bool = False,
    **look: Any,
) -> Animation:
    """Every frame is laid out as `whole` would be, and unless told otherwise fits in `box`."""
    area = framing.chosen_area(whole, area, around, radius)
    layout = framing.layout_of(area, hex_pixels or framing.pixels_to_fit(area, *box))
    framing.check_size(layout.width, layout.height)
    theme, numbers = lettered(look.get("theme", "atlas"), look.get("font")), list(captions)
    frames, days = [], [numbers[place] for place in _spaced(len(numbers), layout)]
    for day in days:
        view = view_on(day)
        frame = draw(view, area=area, hex_pixels=layout.hex_pixels, bare=True, **look).image
        frames.append(frame if bare else _captioned(frame, view.title, captions[day], theme))
    return Animation(frames, days, whole.handout)


def animate_views(views: Sequence[View], captions: Sequence[str], **options: Any) -> Animation:
    """A frame for each view, under its caption, or for evenly spaced ones of very many.

    The options are those of `draw`, and the last view settles which hexes are in the picture.
    """
    if not views or len(views) != len(captions):
        raise ExportError(
            f"An animation needs views and a caption for each, not {len(views)} and {len(captions)}."
        )
    film = _film(views.__getitem__, dict(enumerate(captions)), views[-1], _MAP_BOX, **options)
    return replace(film, handout=all(view.handout for view in views))


def animate(view: View, discoveries: Discoveries | None = None, **options: Any) -> Animation:
    """A frame for each day of the view's trail, or for evenly spaced days of a long one.

    The options are those of `draw`. Without them it shows the land round the trail, at a size for a screen.
    Given a party's `discoveries`, the fog lifts as it goes.
    """
    if view.trail.n_unique(["col", "row"]) < 2:
        raise ExportError("There is no trip to animate yet. Travel first.")
    if not options.get("area") and not options.get("around"):
        near = framing.with_surroundings(framing.bounds(view.trail), 2)
        options["area"] = framing.overlap(near, framing.whole_area(view))
    captions = {day: f"Day {day}" for day in view.trail["day"].unique().sort()}
    last = max(captions)

    def view_on(day: int) -> View:
        return view if day == last else as_known_on(view, day, discoveries)

    return _film(view_on, captions, view, _TRIP_BOX, **options)
