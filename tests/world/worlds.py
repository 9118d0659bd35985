"""Worlds that several tests share."""

from functools import cache

import h3

from worldgen.api.new_worlds import generate

MAP_COLUMNS = ["address", "col", "row", "to_col", "to_row", "pin_col", "pin_row"]


@cache
def world(seed=42, size=(40, 30), style="natural", **options):
    return generate(seed, size, style, **options)


def on_planet(frame):
    """A table's rows without the columns that belong to a map."""
    return set(frame.drop(MAP_COLUMNS, strict=False).rows())


def rows_touching(frame, hex_ids):
    ends = [frame[end].is_in(hex_ids) for end in ("hex_id", "to_hex_id") if end in frame]
    return frame.filter(ends[0] | ends[-1])


def adjacent_pairs(hexes):
    """Each pair of adjacent hexes once, as H3 itself has them."""
    rows = {row["hex_id"]: row for row in hexes.iter_rows(named=True)}
    return [
        (row, rows[other])
        for cell, row in rows.items()
        for other in h3.grid_ring(cell, 1)
        if other > cell and other in rows
    ]


def fits(counts, odds):
    """Whether counts by outcome match their odds: chi-squared within four standard deviations of its mean."""
    total, weight = sum(counts.values()), sum(odds.values())
    expected = {outcome: total * share / weight for outcome, share in odds.items()}
    chi_squared = sum((counts.get(outcome, 0) - mean) ** 2 / mean for outcome, mean in expected.items())
    freedom = len(odds) - 1
    return set(counts) <= set(odds) and chi_squared < freedom + 4 * (2 * freedom) ** 0.5 + 3
