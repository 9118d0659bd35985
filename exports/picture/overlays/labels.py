"""Which names go on the map, in what type, and where each would like to be."""

import cmath
from dataclasses import replace

import numpy as np
import polars as pl

from exports.canvas.layout import Array
from exports.canvas.lettering import Lettering, Style, can_letter, shortened, text_width, tidied
from exports.picture.overlays.marks import Mark
from exports.picture.overlays.placement import Board, Option
from exports.picture.terrain.land import WATERS
from exports.style.themes import Colour, Theme, is_dark
from exports.symbols.signs import GREAT

# By rank, and then for a capital: the face and size of a name, and the smallest hexes at which it is given.
_FACES = ("semibold", "semibold", "bold", "bold", "bold")
_SIZES = (16, 21, 25, 28, 31)
_LEAST_PIXELS = (32, 30, 18, 0, 0)
_CAPITAL = 4
_LEAST_PIXELS_FOR_FACTIONS, _LEAST_PIXELS_FOR_HIDDEN = 40, 84
_SMALLEST_TYPE = 14
_LONGEST_EMS = 16
# Round a symbol, best first: below, right, left, above, then the corners.
_SIDES = np.array([1j, 1, -1, -1j, 0.8 + 0.8j, -0.8 + 0.8j, 0.8 - 0.8j, -0.8 - 0.8j, 0.45 + 1j, -0.45 + 1j])
_STEEPEST = 0.5


def _size(usual: float, board: Board) -> int:
    return max(_SMALLEST_TYPE, round(usual * board.land.layout.pen))


def _style(theme: Theme, face: str, size: int, colour: Colour, tracking: float = 0) -> Style:
    return Style(face, size, colour, theme.halo, tracking, font=theme.font)


def _fitted(name: str, style: Style) -> str:
    return shortened(tidied(name), style, _LONGEST_EMS * style.size * (1 + 2 * style.tracking))


def _in_two_lines(text: str) -> str:
    spaces = [index for index, letter in enumerate(text) if letter == " "]
    if not spaces:
        return text
    split = min(spaces, key=lambda index: abs(index - len(text) / 2))
    return f"{text[:split]}\n{text[split + 1 :]}"


def _beside(mark: Mark, text: str, style: Style, rings: tuple[float, ...], cost: float = 0) -> Option:
    lettering, radius = Lettering(text, style), mark.pixels * 0.39
    half_height = (0.48 + 0.54 * text.count("\n")) * style.size
    places = [
        _SIDES.real * (radius * ring + lettering.advance / 2 + 4)
        + 1j * _SIDES.imag * (radius * ring + half_height)
        for ring in rings
    ]
    costs = [np.arange(len(_SIDES)) * 0.5 + 40 * (ring - 1) + cost for ring in rings]
    return Option(lettering, mark.at + np.concatenate(places), np.concatenate(costs))


def _name_mark(board: Board, mark: Mark, kind: str, style: Style, least_size: int | None) -> None:
    """A name with a `least_size` is needed, and takes any room that is near; the rest go without.

    One that the fonts cannot spell gives way to the kind and address, by which the key lists it.
    """
    stand_in = f"{mark.kind if can_letter(mark.kind, style.font) else ''} {mark.address}"
    text = _fitted(mark.name if can_letter(mark.name, style.font) else stand_in, style)
    options = [_beside(mark, text, style, (1,))]
    if len(text) > 10 and " " in text:
        options.append(_beside(mark, _in_two_lines(text), style, (1,), 2))
    if board.place(text, kind, options, 14) or not least_size:
        return
    for sized in (style, replace(style, size=least_size)):
        steps = np.linspace(-1, 1, 13) * (mark.pixels / 2 + 2.2 * sized.size)
        near = (1.6 * steps[:, None] + 1j * steps).ravel()
        anywhere = Option(Lettering(_in_two_lines(text), sized), mark.at + near, 100 + 8 * np.abs(near))
        beside = [_beside(mark, each, sized, (1, 1.4)) for each in dict.fromkeys([text, _in_two_lines(text)])]
        if board.place(text, kind, [*beside, anywhere]):
            return


def _name_settlements(board: Board, marks: list[Mark], theme: Theme) -> None:
    """A name with no room shrinks to the size of those next below it in rank, and no further."""
    hex_pixels = board.land.layout.hex_pixels
    for mark in sorted(marks, key=lambda mark: (-mark.capital, -mark.rank)):
        rank = _CAPITAL if mark.capital else mark.rank
        if mark.rank and mark.name and hex_pixels >= _LEAST_PIXELS[rank]:
            size, least = (_size(_SIZES[each] * mark.room, board) for each in (rank, rank - 1))
            style = _style(theme, _FACES[rank], size, theme.secret_ink if mark.hidden else theme.ink)
            _name_mark(board, mark, "settlement", style, least if hex_pixels >= _LEAST_PIXELS[0] else None)


def _name_others(board: Board, marks: list[Mark], theme: Theme) -> None:
    for mark in sorted(marks, key=lambda mark: (mark.art != "party", mark.art not in GREAT)):
        size = _size(_SIZES[0] * mark.room, board)
        if mark.art == "party":
            _name_mark(board, mark, "party", _style(theme, "bold", _size(18, board), theme.accent), size)
        elif mark.art == "rumour":
            style = _style(theme, "semibold italic", size, theme.ink)
            _name_mark(board, replace(mark, name=f"{mark.name}?"), "rumour", style, size)
        elif mark.clock:
            roomy = size if board.land.layout.hex_pixels >= _LEAST_PIXELS_FOR_FACTIONS else None
            _name_mark(board, mark, "faction", _style(theme, "semibold italic", size, theme.faction), roomy)
        else:
            style = _style(theme, _FACES[0], size, theme.secret_ink if mark.hidden else theme.ink)
            _name_mark(board, mark, "site", style, None)


def _name_area(
    board: Board, name: str, kind: str, style: Style, hexes: Array, groups: Array, limit: float
) -> bool:
    """Along the area's long axis and gently arched, or level, over as much of its own ground as can be."""
    land, text = board.land, _fitted(name, style)
    places = land.centres[hexes]
    offsets = places - places.mean()
    stretch, spread = complex((offsets**2).mean()), float((np.abs(offsets) ** 2).mean()) + 1
    angle = cmath.phase(stretch) / 2
    angle = (
        float(np.clip(angle, -_STEEPEST, _STEEPEST))
        if abs(stretch) > 0.25 * spread and abs(angle) < 1.1
        else 0
    )
    nearest = places[np.argsort(np.abs(offsets), kind="stable")[:96]]
    nearest = nearest[:: 1 + len(nearest) // 33]
    nearest = (nearest[:, None] + np.array([0, 0.25j, 0.5j]) * land.layout.hex_pixels).ravel()
    letterings = [(Lettering(text, style, angle, 0.45 / (text_width(text, style) + 100)), 0)]
    if " " in text:
        letterings.append((Lettering(_in_two_lines(text), style), 4))
    options = []
    for lettering, cost in letterings:
        astray = groups[land.sample(land.under, nearest[:, None] + lettering.spots)] != groups[hexes[0]]
        off_centre = np.abs(nearest - places.mean()) / spread**0.5
        options.append(Option(lettering, nearest, cost + 30 * astray.mean(axis=1) + 6 * off_centre))
    return board.place(text, kind, options, limit)


def _areas(
    board: Board, column: str, least_pixels: float, font: str | None
) -> list[tuple[str, Array, float]]:
    """The name, hexes and breadth in pixels of each area that is broad enough, largest first."""
    land = board.land
    if column not in land.hexes.columns:
        return []
    areas = (
        land.hexes.select(column)
        .with_row_index("hex")
        .filter(land.in_picture)
        .drop_nulls(column)
        .group_by(column)
        .agg("hex", breadth=pl.len().sqrt() * land.layout.hex_pixels)
        .filter(pl.col("breadth") >= least_pixels)
        .sort("breadth", column, descending=True)
    )
    return [
        (name, np.array(hexes), breadth)
        for name, hexes, breadth in areas.iter_rows()
        if can_letter(name, font)
    ]


def _name_realms(board: Board, theme: Theme) -> None:
    groups = board.land.groups("realm")
    for name, hexes, breadth in _areas(board, "realm", 260 * board.land.layout.pen, theme.font):
        size = _size(28 if breadth > 600 * board.land.layout.pen else 25, board) + 5 * (
            board.land.layout.pen < 0.7
        )
        style = _style(theme, "semibold", size, theme.accent, tracking=0.14)
        _name_area(board, name.upper(), "realm", style, hexes, groups, 60)


def _name_regions(board: Board, theme: Theme) -> None:
    land = board.land
    groups, wet, pen = land.groups("region"), land.showing(*WATERS), land.layout.pen
    for name, hexes, breadth in _areas(board, "region", 105 * pen, theme.font):
        water = bool(wet[hexes[0]])
        if water or breadth >= 150 * pen:
            large = breadth > 330 * pen
            ink, halo = theme.water_ink if water else theme.land_ink, theme.halo
            if water and theme.washed and is_dark(theme.tone(land.covers[land.cover_of[hexes[0]]].colour)):
                halo, ink = sorted((ink, halo), key=sum)
            style = Style(
                "semibold italic",
                _size(25 if large else 20, board),
                ink,
                halo,
                tracking=0.12 if large else 0.04,
                halo_opacity=0.35 if len(hexes) > 12 and water and theme.washed else 0.92,
                font=theme.font,
            )
            _name_area(board, name, "region", style, hexes, groups, 36)


def _name_rivers(board: Board, rivers: pl.DataFrame, courses: Array, theme: Theme) -> None:
    """Beside a reach that runs across the page, tilted to match."""
    layout = board.land.layout
    style = _style(theme, "semibold italic", _size(17, board), theme.water_ink, 0.04)
    named = rivers.with_row_index("step").drop_nulls("name").group_by("name").agg("step", steps=pl.len())
    named = named.filter(pl.col("steps") * layout.hex_pixels >= 300 * layout.pen)
    for name, steps, _ in named.sort("steps", "name", descending=True).iter_rows():
        if not can_letter(name, theme.font):
            continue
        text, points = _fitted(name, style), courses[steps]
        middles = points[:, points.shape[1] // 2][:: 1 + len(steps) // 24]
        offsets = points.ravel()[None, :] - middles[:, None]
        near = np.abs(offsets) < 0.6 * text_width(text, style) + 8
        shifts = (offsets * near).sum(axis=1) / near.sum(axis=1)
        angles = np.angle(((offsets - shifts[:, None]) ** 2 * near).sum(axis=1)) / 2
        options = []
        for reach in np.argsort(np.abs(angles), kind="stable")[:2].tolist():
            angle = float(angles[reach])
            aside = np.array([-0.9, 0.9, -1.3, 1.3]) * 1j * cmath.rect(style.size, angle)
            costs = np.array([0, 1, 3, 4]) + 4 * abs(angle)
            options.append(
                Option(Lettering(text, style, angle), middles[reach] + shifts[reach] + aside, costs)
            )
        board.place(text, "river", options, 16)


def place_labels(board: Board, marks: list[Mark], rivers: pl.DataFrame, courses: Array, theme: Theme) -> None:
    """In order of need, since the first to come have the most room."""
    others = [mark for mark in marks if mark.name and not mark.rank]
    _name_settlements(board, marks, theme)
    _name_others(board, [mark for mark in others if not mark.hidden and not mark.clock], theme)
    _name_realms(board, theme)
    _name_others(board, [mark for mark in others if mark.clock], theme)
    _name_regions(board, theme)
    _name_rivers(board, rivers, courses, theme)
    if board.land.layout.hex_pixels >= _LEAST_PIXELS_FOR_HIDDEN:
        _name_others(board, [mark for mark in others if mark.hidden], theme)
