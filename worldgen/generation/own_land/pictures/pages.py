"""The part of a picture that is the map: not the table under it, nor a frame or margin round it."""

import numpy as np
import shapely
from PIL import Image, ImageDraw

from worldgen.generation.own_land.pictures import masks
from worldgen.generation.own_land.pictures.masks import Pieces, share
from worldgen.grid.cells import Column

LEFT_OUT = "The table, frame or margin round it was left out."


def carried_on(mask: Column, page: Column) -> Column:
    """Off the page, all is as it is at the page's edge."""
    return mask if page.all() else np.where(page, mask, masks.blurred_within(mask, page, 2) > 0.5)


def sheet_round(marked: Column, cut_off: bool) -> Column | None:
    """The four-sided sheet that a mask fills, a little inside its edge. The picture may `cut_off` a part."""
    body = Pieces(masks.thick(marked, 1)).largest()
    rows, cols = np.nonzero(masks.border(body, 1))
    hull = shapely.MultiPoint(np.column_stack([cols, rows])).convex_hull
    if not 0.25 * body.size < hull.area < 0.985 * body.size:
        return None
    straightened = hull.simplify(share(body, 0.025))
    corners = len(straightened.exterior.coords) - 1
    drawn = Image.new("1", body.shape[::-1])
    ImageDraw.Draw(drawn).polygon(list(hull.exterior.coords), 1)
    sheet = np.asarray(drawn).astype(np.uint8) > 0
    clipped = masks.rim(sheet).mean()
    is_sheet = corners <= (8 if clipped else 4) and straightened.area > 0.96 * hull.area
    if not is_sheet or (clipped > 0.5 and not cut_off):
        return None
    inner = masks.shrunk(sheet, max(share(body, 0.012), 3))
    # Land may run off the sheet, but most of its edge is bare.
    band = masks.shrunk(sheet, 2) & ~inner
    return inner if inner.any() and 2 * body[band].sum() > band.sum() else None
