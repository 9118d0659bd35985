"""Trees, peaks and the rest: a clump in each hex, or from far off, masses that ignore the hexes."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from PIL import Image

from exports.canvas.fields import jitter
from exports.canvas.layout import Array
from exports.canvas.pen import stamp_all
from exports.picture.terrain import masses
from exports.picture.terrain.covers import FROZEN
from exports.picture.terrain.land import Land
from exports.picture.terrain.masses import Batch
from exports.picture.terrain.ways import NEIGHBOURS, centres
from exports.style.themes import Colour, Theme
from exports.symbols.stands import ARRANGEMENTS, VARIANTS, Stand, clump, shaken, stand_sprite
from exports.symbols.terrain_art import SCENERY, STREAM, terrain_sprite


def _variants(land: Land) -> Array:
    return (jitter(land.hexes["col"].to_numpy(), land.hexes["row"].to_numpy(), 14) * VARIANTS).astype(int)


def _clumps(
    land: Land, symbol: str, chosen: Array, blocked: Array, colour: Colour, theme: Theme
) -> Iterator[Batch]:
    """A whole clump in each chosen hex that has room, and in the others whatever part of one fits."""
    size, arrangement, variants = land.layout.hex_pixels, ARRANGEMENTS[symbol], _variants(land)
    footprint = SCENERY[symbol].footprint(size)

    def room_for(stands: list[Stand], middles: Array) -> Array:
        spots = np.array([stand.place * size + footprint * stand.scale for stand in stands])
        return np.asarray(~land.sample(blocked, middles[:, None, None] + spots).any(axis=2))

    for variant in np.unique(variants[chosen]).tolist():
        middles = land.centres[chosen & (variants == variant)]
        whole = room_for(shaken(symbol, arrangement.usual, variant), middles).all(axis=1)
        if whole.any():
            yield clump(symbol, colour, theme, size, variant), middles[whole]
        stands, middles = shaken(symbol, arrangement.tight or arrangement.usual, variant), middles[~whole]
        for stand, fits in zip(stands, room_for(stands, middles).T, strict=True):
            if fits.any():
                yield stand_sprite(symbol, stand, colour, theme, size), middles[fits] + stand.place * size


def _streams(
    land: Land, chosen: Array, colour: Colour, rivers: pl.DataFrame, theme: Theme
) -> Iterator[Batch]:
    """For river hexes through which no traced river runs."""
    traced = np.append(centres(rivers), centres(rivers, "to_"))
    chosen, variants = chosen & ~np.isin(centres(land.hexes), traced), _variants(land)
    for variant in np.unique(variants[chosen]).tolist():
        sprite = terrain_sprite(STREAM, colour, theme, land.layout.hex_pixels, 1, variant)
        yield sprite, land.centres[chosen & (variants == variant)] + 0.15j * land.layout.hex_pixels


def _by_frozen_land(land: Land) -> Array:
    """Icy peaks do not count, since they rise over mild coasts too."""
    frozen = np.append((land.hexes["landscape"] == FROZEN).fill_null(False), False) & ~land.showing("snow")
    return np.asarray(frozen[land.hex_at(centres(land.hexes)[:, None] + NEIGHBOURS)].any(axis=1))


def draw_scenery(
    image: Image.Image,
    land: Land,
    offshore: Array,
    cleared: Array,
    farmed: Array,
    rivers: pl.DataFrame,
    theme: Theme,
) -> None:
    ashore, afloat = cleared | (offshore > -2), offshore < 3
    batches: list[Batch] = []
    for number, cover in enumerate(land.covers):
        symbol, colour, chosen = cover.symbol, cover.colour, land.cover_of[:-1] == number
        blocked = afloat if symbol == "ice" else ashore
        if symbol == "sea":
            batches += masses.waves(land, number, offshore, theme)
        if symbol == "river":
            batches += _streams(land, chosen, colour, rivers, theme)
        if not land.hex_by_hex:
            batches += masses.scattered(land, number, blocked, theme) if symbol in ARRANGEMENTS else ()
            continue
        if symbol == "sea":
            batches += _clumps(land, "floes", chosen & _by_frozen_land(land), afloat, colour, theme)
        if symbol == "grass" and theme.washed:
            fields = chosen & land.sample(farmed, land.centres)
            batches += _clumps(land, "farms", fields, blocked, colour, theme)
            chosen &= ~fields
        if symbol in ARRANGEMENTS:
            batches += _clumps(land, symbol, chosen, blocked, colour, theme)
    if not batches:
        return
    kinds = np.repeat(np.arange(len(batches)), [len(points) for _, points in batches])
    feet = np.concatenate([points.imag + 0.3 * sprite.height for sprite, points in batches])
    order = np.argsort(feet, kind="stable")
    places = np.concatenate([points for _, points in batches])
    stamp_all(image, [sprite for sprite, _ in batches], kinds[order], places[order])
