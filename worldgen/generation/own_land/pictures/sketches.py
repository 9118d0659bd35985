"""Marks on paper, or chalk on a board."""

import numpy as np

from worldgen.base.errors import WorldgenError
from worldgen.generation.own_land.pictures import masks, pages
from worldgen.generation.own_land.pictures.ink import land_within
from worldgen.generation.own_land.pictures.lighting import Light
from worldgen.generation.own_land.pictures.masks import Pieces, blurred, share
from worldgen.generation.own_land.survey import Notes
from worldgen.grid.cells import Column

# How much darker than the paper, as logarithms.
_FAINTEST_MARK = 0.075
_DEEPEST_TINT = 0.45
_DEEPEST_SHADOW = 1.0
_BLANK = "No coast shows: it is all one shade, or too faint. Draw the land darker, or colour the sea blue."


def land_on_paper(light: Light, sea: str | None, notes: Notes) -> Column:
    if light.is_uneven:
        notes.facts.append("Uneven light was allowed for.")
    page = _frame(light.even, _sheet(light))
    if not page.all():
        notes.facts.append(pages.LEFT_OUT)
    ground = sea or _ground(light.even, page)
    depth = _depth(light.even if ground == "dark" else -light.even, page)
    land, style = _marked(depth, page, max(_FAINTEST_MARK, 4.5 * light.grain), notes)
    notes.facts.append(f"The land is {style}, {'dark on light' if ground == 'light' else 'light on dark'}.")

    if light.is_uneven and not sea:
        land = _without_shadows(land, depth, page)
    at_edge = land & masks.border(page, 3)
    if not sea and at_edge.sum() > 0.03 * masks.border(page, 3).sum():
        if light.is_uneven and np.median(depth[at_edge]) < _DEEPEST_SHADOW:
            raise WorldgenError(
                "A dark patch runs off the edge of the photograph, and could be land, sea, a shadow or the "
                "table. Photograph it again, or give --sea light if it is land, and --sea dark if it is sea."
            )
        notes.doubts.append("Land and sea could be the other way round. If the sea is dark, give --sea dark.")
    return pages.carried_on(land, page)


def _without_shadows(land: Column, depth: Column, page: Column) -> Column:
    """What is left of a shadow is faint, runs off the page, and lies apart from a bolder land."""
    pieces = Pieces(land)
    inland = pieces.where(pieces.counts(masks.border(page, 3)) == 0)
    if inland.sum() < 0.04 * page.sum():
        return land
    is_bold = (
        pieces.counts(depth > min(np.percentile(depth[inland], 95) / 2, _DEEPEST_TINT)) > pieces.areas / 20
    )
    return inland | pieces.where(is_bold)


def _depth(darkness: Column, page: Column) -> Column:
    """Beyond that of the bare paper."""
    smooth = blurred(darkness, 2)[page]
    paper = np.median(smooth[smooth <= np.percentile(smooth, 3) + 1.5 * _FAINTEST_MARK])
    return np.where(page, darkness - paper, 0)


def _sheet(light: Light) -> Column:
    """A light sheet on a darker table, if something is drawn on it; or else the whole picture."""
    smooth = blurred(light.even, 2)
    lighter = smooth > masks.parting(smooth)
    if lighter.any():
        # A dark drawing may differ more from the paper than the table does.
        for paper in (lighter, smooth > np.percentile(smooth[lighter], 75) - 2 * _FAINTEST_MARK):
            page = pages.sheet_round(paper, cut_off=light.is_photo)
            if page is None or paper[~masks.grown(page, share(page, 0.025))].sum() > 0.3 * (~page).sum():
                continue
            if (_depth(-light.even, page)[page] > 1.5 * _FAINTEST_MARK).mean() > 0.002:
                return page
    return np.ones_like(lighter)


def _frame(even: Column, sheet: Column) -> Column:
    """Within the lines ruled round a map, or its tinted panel; or else the whole sheet."""
    depth = _depth(-even, sheet)
    marks = masks.grown(depth > 1.5 * _FAINTEST_MARK, 1)
    page = pages.sheet_round(marks | masks.holes(marks), cut_off=False)
    if page is None or page.sum() < 0.55 * sheet.sum() or (page & ~sheet).any():
        return sheet
    page = masks.shrunk(page, share(page, 0.008))
    ground = np.median(depth[masks.border(page, 3)])
    reach = share(page, 0.02)
    drawn = masks.grown(page & (np.abs(depth - ground) > 1.5 * _FAINTEST_MARK), reach)
    holds_land = masks.shrunk(drawn | masks.holes(drawn), 2 * reach).sum() > 0.03 * page.sum()
    return _frame(even, page) if ground < _DEEPEST_TINT and holds_land else sheet


def _ground(even: Column, page: Column) -> str:
    """Light, but for chalk on a board."""
    low, middle, high = np.percentile(even[page], (0.3, 50, 99.7))
    chalk = page & (even > (middle + high) / 2)
    is_thin = masks.thick(chalk, share(chalk, 0.012)).sum() < chalk.sum() / 4
    return "dark" if high - middle > 3 * (middle - low) + _FAINTEST_MARK and is_thin else "light"


def _marked(depth: Column, page: Column, faintest: float, notes: Notes) -> tuple[Column, str]:
    """The land that the marks make, and its style. It is read from the bold marks, and from them all."""
    ruling = _depth_of_ruling(depth, page, faintest)
    if ruling:
        notes.doubts.append("Ruled lines were left out, and so was any coast as faint as they are.")
    faintest = max(faintest, ruling)
    marks = depth[depth > faintest]
    if len(marks) < 30 or (boldest := np.percentile(marks, 95)) < 1.3 * faintest:
        raise WorldgenError(_BLANK)
    # Halfway in brightness, which is not halfway in its logarithm.
    halfway = max(-np.log((1 + np.exp(-boldest)) / 2), faintest)
    try:
        every, style = land_within(_without_specks(depth > faintest))
    except WorldgenError:
        bold, style = land_within(_without_specks(depth > halfway))
        if bold.sum() < 0.04 * page.sum():
            raise
        notes.doubts.append("Some faint lines enclose nothing, and were left out.")
        return bold, style
    try:
        bold, bold_style = land_within(_without_specks(depth > halfway))
    except WorldgenError:
        return every, style
    islands = Pieces(every)
    faint = islands.where(islands.counts(bold) < islands.areas * (0.5 if bold_style == "filled in" else 0.85))
    if ruling:
        # What is left of the ruling encloses many small squares.
        squares = Pieces(faint & (depth <= faintest))
        faint &= len(squares.areas) < 12
    if masks.thick(every & ~bold & ~faint, share(page, 0.008)).sum() > 0.1 * bold.sum():
        notes.doubts.append("The paler shade round the land was taken for sea.")
    if (faint & ~bold).sum() > 0.2 * bold.sum() > 0:
        notes.doubts.append("It has both bold and pale areas, and both were taken for land.")
    return bold | faint, style if faint.sum() > bold.sum() else bold_style


def _depth_of_ruling(depth: Column, page: Column, faintest: float) -> float:
    """Of squared or lined paper, whose many lines run off the page; 0 for plain paper."""
    border = masks.border(page, 3)
    for step in range(8):
        if len(Pieces(border & (depth > faintest * 1.3**step)).areas) < 12:
            return float(faintest * 1.3 ** (step + 1.5)) if step else 0
    return 0


def _without_specks(ink: Column) -> Column:
    pieces = Pieces(masks.grown(ink, 1))
    return ink & pieces.where(pieces.counts(ink) > 5)
