from dataclasses import replace
from itertools import combinations

import numpy as np
import polars as pl
import pytest

from exports.picture import draw
from exports.picture.limits import LAYERS
from exports.symbols.site_art import SITE_ART
from exports.symbols.sprites import site_places, site_symbol, terrain_symbol
from tests.picture.scenes import (
    LOOKS,
    changed,
    colour_at,
    patch,
    pixels,
    scene,
    site,
    steps,
    walk,
    with_columns,
    world_view,
)


def bare(view, **options):
    return draw(view, **{"bare": True, "hex_pixels": 56} | options)


def ink_of(layer, view, **options):
    """Where one layer changes the picture, and the picture's layout."""
    others = [name for name in LAYERS if name != layer]
    shown = bare(view, hide=others, **options)
    return changed(shown, bare(view, hide=LAYERS, **options)), shown.layout


@pytest.mark.parametrize("hex_pixels", [12, 24, 56, 120])
def test_the_coast_leaves_every_hex_centre_on_its_own_side(hex_pixels):
    def biome(col, row):
        return "Sea" if (col * 7 + row * row * 3 + col * row) % 5 < 2 else "Grasslands"

    view = scene(biome=biome)
    picture = bare(view, hex_pixels=hex_pixels, hide=LAYERS)
    for col, row, name in view.hexes.select("col", "row", "biome").iter_rows():
        red, _, blue = colour_at(picture, col, row)
        assert (blue > red) == (name == "Sea"), (col, row)


def test_the_sea_darkens_away_from_the_shore():
    picture = bare(scene(biome=lambda col, row: "Sea" if col > 2 else "Grasslands"), hide=LAYERS)
    near, middle, far = (colour_at(picture, col, 4).sum() for col in (3, 4, 8))
    assert near > middle > far


def test_slopes_that_face_north_west_are_lit():
    ridge = with_columns(scene(range(1, 14)), elevation=3000 - 500 * (pl.col("col") - 7).abs())
    picture = bare(ridge, hide=LAYERS)
    west, east = (np.mean([colour_at(picture, col, row) for row in range(1, 8)]) for col in (4, 10))
    assert west > east + 10


@pytest.mark.parametrize(
    ("biome", "landscape"), [("Grasslands", "Tundra"), ("Dark Forest", "Jungle"), ("Mountains", "Snow & Ice")]
)
def test_a_landscape_changes_the_look_of_its_biome(biome, landscape):
    usual = scene(biome=lambda col, row: biome)
    assert changed(bare(usual), bare(with_columns(usual, landscape=pl.lit(landscape)))).mean() > 0.3


def test_a_river_follows_its_hexes_and_widens_with_its_flow():
    course = steps((5, 1), (5, 2), (5, 3), (5, 4), flow=1) + steps((5, 4), (5, 5), (5, 6), (5, 7), flow=9)
    ink, layout = ink_of("rivers", replace(scene(rivers=course), looks={"Grasslands": LOOKS["Grasslands"]}))
    assert all(patch(ink, layout, 5, row).any() for row in range(1, 8))
    assert not patch(ink, layout, 4, 3).any() and not patch(ink, layout, 6, 3).any()
    assert patch(ink, layout, 5, 6, 0.45).sum() > 1.4 * patch(ink, layout, 5, 2, 0.45).sum()


def test_a_river_stops_at_the_shore():
    view = scene(
        biome=lambda col, row: "Sea" if row > 4 else "Grasslands",
        rivers=steps((5, 3), (5, 4), (5, 5), flow=4),
    )
    ink, layout = ink_of("rivers", view)
    assert patch(ink, layout, 5, 4).any() and not patch(ink, layout, 5, 5, 0.1).any()


def test_a_road_is_unbroken_from_end_to_end():
    ink, layout = ink_of("roads", scene(roads=steps((2, 2), (3, 3), (4, 3), (5, 3), (6, 2), (7, 2))))
    start, end = (round(float(layout.centre(col, 2)[0])) for col in (2, 7))
    assert ink[:, start + 6 : end - 6].any(axis=0).all()


def test_a_border_runs_between_realms_and_nowhere_else():
    view = with_columns(
        scene(), realm=pl.when(pl.col("col") < 5).then(pl.lit("West")).otherwise(pl.lit("East"))
    )
    ink, layout = ink_of("borders", view)
    across = np.flatnonzero(ink.any(axis=0))
    assert layout.centre(4, 1)[0] < across.min() < across.max() < layout.centre(5, 1)[0]
    assert ink.any(axis=1).mean() > 0.9


def test_fog_is_blank_paper_with_the_known_land_showing_through():
    view = scene(biome=lambda col, row: "Dark Forest" if abs(col - 5) + abs(row - 4) <= 2 else None)
    picture = bare(view, hide=LAYERS, theme="atlas")
    assert colour_at(picture, 5, 4).max() < 170
    assert patch(pixels(picture), picture.layout, 1, 1).min() > 185


def test_a_pin_in_the_fog_is_framed_and_shows_no_terrain():
    known = scene([5], [4], rumours=[{"name": "Old Well", "pin_col": -6, "pin_row": 12}])
    ink, layout = ink_of("rumours", known)
    assert layout.first_col < -6 and layout.last_row > 12
    assert patch(ink, layout, -6, 12).any()
    assert patch(pixels(bare(known, hide=LAYERS)), layout, -6, 12).min() > 185
    assert [label.text for label in bare(known).labels] == ["Old Well?"]


def test_a_gm_sees_pins_only_for_rumours_that_were_heard():
    view = scene(
        rumours=[{"name": name, "pin_col": col, "pin_row": 4} for name, col in (("Told", 3), ("Untold", 7))]
    )
    view = replace(view, rumours=view.rumours.with_columns(heard=pl.col("name") == "Told"))
    assert [label.text for label in bare(view).labels] == ["Told?"]


def test_a_trail_is_not_joined_across_a_jump():
    trail = walk((2, 2), (2, 3), (2, 4)) + walk((8, 4), (8, 5), leg=1, first_day=4)
    ink, layout = ink_of("trail", scene(trail=trail))
    assert patch(ink, layout, 2, 3).any() and patch(ink, layout, 8, 4).any()
    assert not ink[:, round(float(layout.centre(5, 1)[0]))].any()


def test_the_first_track_is_solid_and_the_second_dashed():
    trail = walk(*((2, row) for row in range(1, 8))) + walk(
        *((8, row) for row in range(1, 8)), track="believed"
    )
    ink, layout = ink_of("trail", scene(trail=trail))
    middle = ink[2 * layout.hex_pixels : 5 * layout.hex_pixels]
    assert middle[:, : layout.width // 2].any(axis=1).all()
    assert 0.4 < middle[:, layout.width // 2 :].any(axis=1).mean() < 0.9


def test_only_highlighted_hexes_are_tinted():
    view = scene()
    plain, lit = bare(view), bare(view, highlight=view.hexes.filter(col=3, row=5))
    assert patch(changed(plain, lit), lit.layout, 3, 5).mean() > 0.9
    assert not patch(changed(plain, lit), lit.layout, 4, 5).any()
    assert lit.image == bare(view, highlight=[(3, 5)]).image


def test_hiding_the_sites_leaves_no_trace_of_a_hidden_one():
    def forest(*sites):
        return scene(biome=lambda col, row: "Dark Forest", sites=list(sites))

    secret = forest(site(5, 4, "Grey Barrow", "Graveyard", 0, hidden=True))
    assert (
        draw(secret, hide="sites", hex_pixels=56).image == draw(forest(), hide="sites", hex_pixels=56).image
    )


def test_the_ground_is_the_picture_without_its_layers():
    view = world_view(2, (12, 10))
    assert bare(view).ground == bare(view, hide=LAYERS).image


def test_every_kind_of_site_has_a_symbol_unlike_the_others_even_in_ink():
    assert set(world_view(1).site_symbols.values()) == set(SITE_ART) and len(SITE_ART) == 31
    inked = {kind: np.asarray(site_symbol(kind, 32, "ink")).astype(float) for kind in SITE_ART}
    darkness = {kind: (255 - rgba[..., 0]) * rgba[..., 3] / 255**2 for kind, rgba in inked.items()}
    for one, other in combinations(darkness, 2):
        assert (np.abs(darkness[one] - darkness[other]) > 0.3).sum() > 60, (one, other)


def test_a_hidden_site_looks_different_from_a_found_one():
    found, hidden = (bare(scene(sites=[site(5, 4, "", "Cottage", 0, hidden)])) for hidden in (False, True))
    assert changed(found, hidden).sum() > 200


def test_sites_that_share_a_hex_stand_apart_with_the_settlement_in_the_middle():
    places = site_places(
        scene(sites=[site(5, 4, "Mill", "Windmill", 0), site(5, 4), site(5, 4, "Hut", "Cottage", 0)])
    )
    offsets = dict(zip(places["name"], places["dx"].to_numpy() + 1j * places["dy"].to_numpy(), strict=True))
    assert offsets["Ashford"] == 0
    assert all(abs(one - other) > 0.4 for one, other in combinations(offsets.values(), 2))
    assert all(abs(offset) < 0.5 for offset in offsets.values())


def test_a_terrain_symbol_fills_part_of_a_clear_square():
    opacity = np.asarray(terrain_symbol(LOOKS["Mountains"], 96).getchannel("A"))
    assert opacity.shape == (96, 96) and 0.1 < (opacity > 128).mean() < 0.7


def test_a_party_that_has_left_keeps_its_trail_but_not_its_flag():
    view = scene(trail=walk((2, 2), (3, 3), (4, 3)))
    assert [label.text for label in bare(view).labels] == ["The Four"]
    gone = bare(replace(view, absent=["The Four"]))
    assert not gone.labels and patch(changed(gone, bare(scene())), gone.layout, 3, 3).any()
