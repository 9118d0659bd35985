"""From the marks on a page to the land that they mean: filled in, hatched, or outlined with gaps."""

import numpy as np

from worldgen.base.errors import WorldgenError
from worldgen.generation.own_land.pictures import masks
from worldgen.generation.own_land.pictures.masks import Pieces, grown, share, shrunk
from worldgen.grid.cells import Column

# As shares of the picture's longer side, and each a radius.
_WIDEST_PEN = 0.014
_HATCHING = 0.014
_LEAST_PATCH = 0.03
_GAPS = (0.003, 0.01, 0.02, 0.032)
_LEAST_ISLAND = 0.0012
"""Of the picture's area. A smaller loop is a letter."""


def land_within(ink: Column) -> tuple[Column, str]:
    """The land, and how it was drawn."""
    solid = masks.thick(ink, share(ink, _WIDEST_PEN))
    pieces = Pieces(ink | masks.holes(ink))
    solid_areas = pieces.counts(solid)
    # A filled island may have lakes, and an outlined one may have mountains.
    is_filled = (solid_areas > pieces.counts(~ink) * 0.4) & (solid_areas > pieces.counts(ink) * 0.3)
    filled = pieces.where(is_filled) & ink
    strokes = ink & ~filled
    lines = strokes & ~masks.thick(ink, share(ink, 0.004))
    # Beside a filled land, blots that lie close together are skerries, and not hatching or a broken line.
    if solid.sum() > ink.sum() / 5 and lines.sum() < ink.sum() / 2 and _encloses_little(strokes, filled):
        _refuse_open_coast(lines & ~grown(ink & ~lines, share(ink, 0.03)), ink & ~lines)
        return ink & grown(ink & ~lines, share(ink, 0.03)), "filled in"
    hatched = _hatched(strokes)
    outlined = _outlined(strokes, filled | hatched)
    islets = masks.thick(strokes, share(ink, 0.005)) & ~grown(outlined, share(ink, 0.02))
    land = filled | hatched | outlined | islets
    _refuse_open_coast(strokes, filled | hatched | outlined)
    styles = {"filled in": filled | islets, "hatched": hatched, "outlined": outlined}
    return land, max(styles, key=lambda name: styles[name].sum())


def _encloses_little(strokes: Column, filled: Column) -> bool:
    room = masks.holes(grown(strokes, share(strokes, 0.01))) & ~filled
    return bool(masks.thick(room, share(strokes, 0.02)).sum() <= filled.sum() / 20)


def _hatched(strokes: Column) -> Column:
    closed = shrunk(grown(strokes, share(strokes, _HATCHING)), share(strokes, _HATCHING))
    patches = Pieces(masks.thick(closed, share(strokes, 0.008)))
    hatched = patches.where(patches.counts(shrunk(closed, share(strokes, _LEAST_PATCH))) > 0)
    outer_half_of_outline = ~shrunk(hatched, share(strokes, 0.004)) & masks.thick(
        strokes, share(strokes, 0.003)
    )
    return hatched & ~outer_half_of_outline


def _outlined(strokes: Column, found: Column) -> Column:
    """What lines enclose, out to their middle. Gaps are bridged only in lines that enclose nothing yet."""
    land = np.zeros_like(strokes)
    pen = share(strokes, _WIDEST_PEN)
    for gap in (0, *(share(strokes, each) for each in _GAPS)):
        loose = strokes & ~grown(land | found, pen + 2)
        if not loose.any():
            break
        # The margin keeps a line near the picture's edge from being joined to it.
        margin = gap + 1
        within = masks.holes(grown(np.pad(strokes, margin), gap))[margin:-margin, margin:-margin]
        loops = Pieces(grown(within, gap) & (within | ~strokes))
        shore = ~shrunk(loops.numbers > 0, 3)
        is_new = loops.counts(shore & grown(loose, 3)) > loops.counts(shore) * 0.5
        land |= loops.where((loops.areas > _LEAST_ISLAND * land.size) & (is_new | (gap == 0)))
    if not land.any():
        return land
    # A cape that is narrower than a bridged gap is enclosed only now.
    enclosed = Pieces(masks.holes(land | strokes))
    land |= enclosed.where(enclosed.counts(grown(land, 1)) > 0)
    # Land and sea spread through the ink until they meet.
    sea = ~(land | strokes | (enclosed.numbers > 0))
    for _ in range(pen):
        land |= grown(land, 1) & ~sea
        sea |= grown(sea, 1) & ~land
    return land


def _refuse_open_coast(strokes: Column, land: Column) -> None:
    loose = Pieces(grown(strokes & ~grown(land, share(land, 0.025)), share(land, 0.004)))
    longest = loose.largest()
    if not longest.any():
        return
    rows, cols = np.nonzero(longest)
    height, width = np.ptp(rows), np.ptp(cols)
    is_line = longest.sum() < 0.5 * height * width or not land.any()
    is_long = max(height, width) > share(land, 0.2) and height * width > 0.12 * land.sum()
    if is_line and is_long:
        cause = (
            "A line runs off the edge of the picture, so either side of it could be the land."
            if masks.rim(longest).any()
            else "The coast does not close, or part of it is too faint to follow."
        )
        raise WorldgenError(f"{cause} Close the line, shade the land in, or colour the sea blue.")
