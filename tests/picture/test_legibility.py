"""What a GM needs of the map at the table: to count hexes, read addresses, and tell things apart."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import polars as pl
import pytest

from exports.picture import draw
from exports.picture.limits import LAYERS
from exports.symbols.signs import GREAT, GROUPS
from exports.symbols.site_art import SITE_ART
from tests.picture.scenes import changed, patch, pixels, scene, site, with_columns, world_view

GROUNDS = ("Dark Forest", "Tranquil Forest", "Swamp", "Mountains", "Hills", "Grasslands")


def all_of(biome):
    return replace(scene(biome=lambda col, row: biome), looks=world_view(1).looks)


def with_only(view, *layers, theme="atlas"):
    return draw(view, bare=True, hex_pixels=54, theme=theme, hide=set(LAYERS) - set(layers))


def luminance(picture):
    """As WCAG defines it, plus the 0.05 that its ratio of contrast adds."""
    srgb = pixels(picture) / 255
    linear = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722] + 0.05


def contrast(one, other):
    return np.maximum(luminance(one) / luminance(other), luminance(other) / luminance(one))


@pytest.mark.parametrize("theme", ["atlas", "ink"])
@pytest.mark.parametrize("biome", GROUNDS)
def test_every_side_of_a_hex_and_its_address_stand_out_on_any_ground(biome, theme):
    view = all_of(biome)
    ground, grid, addresses = (
        with_only(view, *layers, theme=theme) for layers in ((), ["grid"], ["addresses"])
    )
    lines, letters = contrast(grid, ground), contrast(addresses, ground)
    for col, row in ((3, 3), (4, 4), (5, 5), (6, 3)):
        centre = complex(*map(float, ground.layout.centre(col, row)))
        for side in centre + 27j * np.exp(np.arange(6) * np.pi / 3 * 1j):
            x, y = round(side.real), round(side.imag)
            assert lines[y - 2 : y + 2, x - 2 : x + 2].max() > 1.3
        assert (patch(letters, ground.layout, col, row, 0.5) > 3).sum() > 20


def test_a_lone_hex_keeps_its_own_colour_to_its_sides():
    view = scene(biome=lambda col, row: "Grasslands" if (col, row) == (5, 4) else "Dark Forest")
    picture = with_only(view)
    green = patch(pixels(picture), picture.layout, 5, 4, 0.33)[..., 1]
    assert (green > 170).mean() > 0.9


@pytest.mark.parametrize("biome", GROUNDS)
def test_frozen_land_is_not_green_and_has_no_fields(biome):
    view = with_columns(all_of(biome), landscape=pl.lit("Snow & Ice"))
    view = replace(view, sites=scene(sites=[site(5, 4)]).sites, site_symbols={"Town": "Town"})
    red, green, blue = np.moveaxis(pixels(with_only(view)), 2, 0)
    assert np.median(green - blue) < 16 and np.median(red) > 170
    assert (green - blue > 50).mean() < 0.001


def sign_of(kind):
    return with_only(scene(sites=[site(5, 4, "", kind, 0, hidden=True)]), "sites")


def test_wild_sites_are_grouped_by_colour_and_the_great_ones_are_larger():
    settlements = {"Village", "Town", "City / Megalopolis"}
    assert {kind for group in GROUPS[:-1] for kind in group.kinds} == set(SITE_ART) - settlements
    ground, areas, colours = with_only(scene()), {}, []
    for group in GROUPS:
        for kind in group.kinds:
            areas[kind] = changed(sign_of(kind), ground).sum()
        sign = sign_of(group.kinds[0])
        colours.append(np.percentile(patch(pixels(sign), sign.layout, 5, 4, 0.15), 15, axis=(0, 1)))
    assert min(areas[kind] for kind in GREAT) > 1.2 * max(areas[kind] for kind in set(areas) - GREAT)
    assert all(np.abs(one - other).max() > 20 for one, other in combinations(colours, 2))


@pytest.mark.parametrize("seed", ["heather", 1, 2, 3])
def test_no_settlement_has_a_smaller_name_than_a_lesser_one(seed):
    view = world_view(seed)
    labels = {label.text.replace("’", "'"): label.size for label in draw(view, bare=True).labels}
    named = view.sites.filter(pl.col("rank") > 0).select(pl.col("rank") + pl.col("capital"), "name").rows()
    for (rank, name), (greater_rank, greater) in combinations(sorted(named), 2):
        assert rank == greater_rank or labels[name] <= labels[greater]
