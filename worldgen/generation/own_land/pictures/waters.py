"""Coloured maps, on which water is blue."""

import numpy as np

from worldgen.generation.own_land.pictures import masks, pages
from worldgen.generation.own_land.pictures.lighting import Light
from worldgen.generation.own_land.pictures.masks import blurred, share
from worldgen.generation.own_land.pictures.opening import Drawing
from worldgen.generation.own_land.survey import Notes, Wishes
from worldgen.grid.cells import Column

# Blueness is how far blue exceeds red, as a share of all three.
_FAINTEST_BLUE = 0.027
_SURE_BLUE = 0.09


def _blueness(red: Column, green: Column, blue: Column) -> Column:
    is_green = green - blue > 0.27 * np.abs(green - red)
    is_purple = red > green + 0.08
    # The few levels taken off keep a cold black from being blue.
    blueness = (blue - red - 0.015) / (red + green + blue + 0.3)
    return np.asarray(np.where(is_green | is_purple, -np.abs(blueness), blueness))


def find_blue(colours: Column, light: Light) -> Column:
    """What is blue or teal, and clearly more so than the rest: a camera may tint a whole page."""
    blueness = _blueness(*(blurred(colours[..., channel], 1) for channel in range(3)))
    tint = np.clip(np.percentile(blueness, 2), 0, 0.06)
    # Deep water is no more water than shallow is, nor desert more land than grass.
    clipped = np.clip(blueness - tint, -0.03, 0.07)
    water: Column = clipped > max(masks.parting(clipped), 0.012)
    if water.any() and not water.all():
        wet, dry = np.median(clipped[water]), np.median(clipped[~water])
        is_lightest = np.percentile(light.even[water], 80) > np.percentile(light.even[~water], 80) - 0.08
        palest = _SURE_BLUE if water.mean() > 0.3 else _SURE_BLUE / 2
        is_daylight = light.is_photo and is_lightest and np.median(blueness[water]) < palest
        if min(wet, wet - dry) >= _FAINTEST_BLUE and not is_daylight:
            return water
    return np.zeros_like(water)


def is_deep_all_round(colours: Column) -> bool:
    """Such a sea may have land of a paler blue."""
    edge = masks.rim(colours)
    return bool(((_blueness(*edge.T) > _SURE_BLUE) & (edge.mean(axis=1) < 0.45)).mean() > 0.85)


def land_beside(blue: Column, drawing: Drawing, light: Light, wishes: Wishes, notes: Notes) -> Column | None:
    """None where the blue is a pen's, the paper's, or a lake in a sketch."""
    # Lettering, a grid and the paper between a crayon's strokes are all under water.
    water = blurred(blue, share(blue, 0.005)) > 0.42
    if _is_thin(water, 0.016) or _is_thin(~water, 0.008):
        return None
    colours = drawing.colours
    water = _sharpened(water, colours)
    page = _page(colours, water, light.is_photo)
    within = np.ones_like(water) if page is None else page
    rest = np.median(colours[within & ~water], axis=0)
    # Paper has one hue, however it is lit, and a map's land has many, or is green.
    hues = colours[within & ~water] / (colours[within & ~water].sum(axis=1, keepdims=True) + 0.3)
    is_plain = np.ptp(np.percentile(hues[:, 0] - hues[:, 1], (25, 75))) < 0.025 and rest[1] < rest[0] + 0.05
    is_paper = is_plain and rest.min() > 0.45 and np.ptp(rest) < 0.27 * rest.max()
    if page is not None:
        notes.facts.append(pages.LEFT_OUT)
        water = pages.carried_on(water, page)
    if (at_edge := masks.rim(water).mean()) < 0.05 and is_plain:
        return None
    shade = "dark" if np.median(colours[within & water], axis=0).sum() < rest.sum() else "light"
    if wishes.sea not in (None, shade) and is_paper:
        notes.facts.append("The land is blue, as --sea says.")
        return water
    notes.facts.append("What is blue is water.")
    if wishes.sea not in (None, shade):
        notes.doubts.append(f"The blue is the {shade}er part, but is the sea whatever --sea says.")
    elif is_paper and at_edge < 0.85 and not wishes.sea:
        notes.doubts.append("If the blue is land and the paper sea, give --sea light.")
    elif at_edge < 0.05:
        notes.doubts.append("No water reaches the picture's edge, so the land runs to it all round.")
    land: Column = ~water & (drawing.opaque | ~within)
    return land


def _sharpened(water: Column, colours: Column) -> Column:
    """Where two colours blend, a pixel goes with the one that it is nearer."""
    reach = share(water, 0.006)
    sure = masks.shrunk(water, reach), masks.shrunk(~water, reach)
    shore = masks.grown(sure[0], 3 * reach) & masks.grown(sure[1], 3 * reach) & ~sure[0] & ~sure[1]
    unlike = np.zeros((2, shore.sum()))
    for side, known in enumerate(sure):
        weight = blurred(known, 3 * reach)[shore]
        for channel in np.moveaxis(colours, 2, 0):
            unlike[side] += (channel[shore] - blurred(channel * known, 3 * reach)[shore] / weight) ** 2
    water = water.copy()
    water[shore] = unlike[0] < unlike[1]
    return water


def _is_thin(mask: Column, radius: float) -> bool:
    return bool(masks.thick(mask, share(mask, radius)).sum() < max(mask.sum() * 0.3, 0.005 * mask.size))


def _page(colours: Column, water: Column, is_photo: bool) -> Column | None:
    """The map within its margin, or on its table. The sea shows its edge, unless land takes up most."""
    if masks.rim(water).mean() > 0.98:
        return None
    unlike = np.abs(colours - np.median(masks.rim(colours), axis=0)).max(axis=2) > 0.1
    for page in (pages.sheet_round(water, cut_off=is_photo), pages.sheet_round(unlike, cut_off=False)):
        if page is not None and 0.02 < water[page].mean() < 0.98:
            border = page & ~masks.shrunk(page, 2)
            if (
                water[border].mean() > 0.1
                and water[~masks.grown(page, share(page, 0.03))].sum() < 0.02 * page.size
            ):
                return masks.shrunk(page, share(page, 0.008))
    return None
