"""Heightmaps: smooth shades of grey, one end of which is sea."""

import numpy as np

from worldgen.base.errors import WorldgenError
from worldgen.generation.own_land.pictures import masks
from worldgen.generation.own_land.survey import Notes, Wishes
from worldgen.grid.cells import Column

_LEVEL = 0.012
"""Shades nearer than this, as a share of the range, are one."""
_USUAL_SEA = 40
"""Percent of a picture, where nothing shows the shore."""


def _stretched(grey: Column) -> Column:
    least, most = np.percentile(grey, (0.1, 99.9))
    stretched: Column = np.clip((grey - least) / max(most - least, 0.04), 0, 1)
    return stretched


def _flat_sea(shades: Column) -> str | None:
    """The end of the range at which much of the picture, and of its edge, lies dead level."""
    flat = {"dark": shades < _LEVEL, "light": shades > 1 - _LEVEL}
    sea = max(flat, key=lambda end: masks.rim(flat[end]).mean())
    return sea if flat[sea].mean() > 0.06 and masks.rim(flat[sea]).mean() > 0.15 else None


def is_heightmap(colours: Column, sharp: Column, sea: str | None) -> bool:
    """Its shades vary smoothly, and in more ways than the light on a page does."""
    if np.percentile(np.ptp(colours, axis=2), 95) > 0.03:
        return False
    grey = colours[..., 1]
    shades = _stretched(grey)
    if flat := _flat_sea(shades):
        return _rises_from_the_shore(1 - shades if flat == "light" else shades, flat == "dark" or bool(sea))
    bare = masks.without_lines(grey)
    if bare.max() < 3.5 * bare.min() and (bare - grey > 0.1).mean() > 0.001:
        return False
    if np.ptp(grey) > 0.4 and np.hypot(*np.gradient(masks.blurred(shades, 1))).max() < 0.03:
        return True
    if sharp.mean() > 0.5:
        return False
    fine = masks.blurred_within(shades, ~sharp, masks.share(shades, 0.008))
    swell = fine - masks.blurred_within(fine, ~sharp, masks.share(shades, 0.05))
    is_varied = np.ptp(np.percentile(shades[~sharp], (15, 85))) > 0.2
    return bool(is_varied and np.median(np.abs(swell[~sharp])) > (0.008 if sharp.mean() < 0.2 else 0.02))


def _rises_from_the_shore(raised: Column, is_expected: bool) -> bool:
    """Greys on white are a sketch, in pencil or with a soft brush, unless most of them are pale."""
    inland = masks.shrunk(masks.thick(raised > _LEVEL, 3), 3)
    if inland.mean() < 0.02 or inland.all():
        return False
    shore = np.median(raised[inland & ~masks.shrunk(inland, 2)])
    low, middle, high = np.percentile(raised[inland], (15, 50, 95))
    rises = shore < middle - 0.02 and shore < high - 0.25
    is_drawn_on = (masks.without_lines(-raised) + raised > 0.25)[inland].mean() > 0.01
    is_sketch = low > 0.35 or (raised[inland] > 0.9).mean() > 0.12 or is_drawn_on
    return bool(rises and (is_expected or not is_sketch))


def read_heights(grey: Column, zero: float | None, wishes: Wishes, notes: Notes) -> tuple[Column, Column]:
    """The land, and its heights from 0 to 1."""
    flat = _flat_sea(_stretched(grey))
    sea = wishes.sea or ("dark" if zero is not None else flat)
    if not sea:
        raise WorldgenError(
            "It looks like a heightmap, and either end of its shades could be the sea. Give --sea dark or "
            "--sea light, and --sea-level to place the shore."
        )
    if not wishes.sea:
        other = "light" if sea == "dark" else "dark"
        notes.doubts.append(f"Land and sea could be the other way round. If so, give --sea {other}.")
    raised = (grey - grey.min() if sea == "dark" else grey.max() - grey) / (np.ptp(grey) or 1)
    if wishes.sea_level is not None:
        level = wishes.sea_level
    elif zero is not None and sea == "dark":
        level = (zero - grey.min()) / np.ptp(grey)
    elif flat == sea:
        level = float(np.percentile(raised, 1)) + _LEVEL
    else:
        # Where the picture's whole edge lies low, it shows an island.
        edge, usual = np.percentile(masks.rim(raised), 99), np.percentile(raised, _USUAL_SEA)
        level = max(edge, usual) if (raised > edge).mean() > 0.2 else usual
        notes.doubts.append("Nothing in it marks the shore: move that with --sea-level.")
    notes.facts.append(
        f"A heightmap: the {sea}est {level:.0%} of its range is sea, and the rest shapes the hills."
    )
    land = raised > level
    top = np.percentile(raised[land], 99) if land.any() else 1
    return land, np.clip((raised - level) / max(top - level, _LEVEL), 0, 1)
